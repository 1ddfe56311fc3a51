#include "tools/cc/dependencies.h"

#include <string.h>

void add_path_for_make(pcl_text *text, const char *path) {
  if (strchr(path, '\n')) fail("a dependency file cannot name '%s', which has a line break", path);
  while (strncmp(path, "./", 2) == 0) path += 1 + strspn(path + 1, "/");
  if (text->size) pcl_text_format(text, " ");
  for (const char *at = path; *at; at++) {
    // Backslashes are ordinary, except before a character that one would escape.
    const char next = at[strspn(at, "\\")];
    if (next && strchr(" \t#:", next)) pcl_text_format(text, "\\");
    pcl_text_format(text, *at == '$' ? "$%c" : "%c", *at);
  }
}

void write_dependencies(const command *c, const string_list *included) {
  pcl_text rules = {0};
  pcl_text_format(&rules, "%s:", pcl_text_string(&c->dependencies.targets));
  for (size_t i = 0; i < c->inputs.count; i++)
    if (strcmp(c->inputs.items[i], "-") != 0) add_path_for_make(&rules, c->inputs.items[i]);
  for (size_t i = 0; i < included->count; i++) {
    pcl_text_format(&rules, " \\\n ");
    add_path_for_make(&rules, included->items[i]);
  }
  pcl_text_format(&rules, "\n");
  for (size_t i = 0; c->dependencies.adds_empty_rules && i < included->count; i++) {
    pcl_text target = {0};
    add_path_for_make(&target, included->items[i]);
    pcl_text_format(&rules, "%s:\n", (const char *)whole(&target).data);
  }
  write_file(c->dependencies.path, whole(&rules));
}
