#include "tools/cc/input.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/record.h"

// Unlike an included file, it may be a pipe.
static void append_file(pcl_text *text, const char *path) {
  FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
  if (!file) fail("cannot read '%s': %s", path, strerror(errno));
  char piece[1 << 16];
  while (!feof(file)) {
    const size_t size = fread(piece, 1, sizeof piece, file);
    if (ferror(file)) fail("cannot read '%s': %s", path, strerror(errno));
    if (text->size + size > PCL_MAX_FILE_SIZE) fail("the source is longer than %d MiB", PCL_MAX_FILE_SIZE >> 20);
    pcl_text_append(text, piece, size);
  }
  fclose(file);
}

static pcl_source_form form_of_file(const command *c, size_t index, pcl_bytes content) {
  const char *path = c->inputs.items[index];
  const pcl_source_form form = pcl_form_of(content);
  if (form != PCL_OPENCL_C && c->inputs.count > 1) fail("'%s' is SPIR-V or SPIR, so it must be the only input", path);
  if (form == PCL_OPENCL_C && memchr(content.data, '\0', content.size))
    fail("'%s' has a NUL byte, so it is not OpenCL C in UTF-8", path);
  return form;
}

input read_input(const command *c) {
  input in = {.command = c, .first_lines = allocate(c->inputs.count, sizeof(size_t))};
  for (size_t i = 0, line = 1, counted = 0; i < c->inputs.count; i++) {
    for (; counted < in.text.size; counted++) line += in.text.data[counted] == '\n';
    in.first_lines[i] = line;
    append_file(&in.text, c->inputs.items[i]);
    in.form = form_of_file(c, i, (pcl_bytes){pcl_text_string(&in.text) + counted, in.text.size - counted});
  }
  return in;
}

// The compiler knows only the joined text.
static void print_with_file_names(const input *in, const char *log) {
  static const char joined[] = "<source>:";
  for (const char *found; (found = strstr(log, joined));) {
    char *rest;
    const size_t line = strtoul(found + strlen(joined), &rest, 10);
    size_t index = in->command->inputs.count - 1;
    while (index && in->first_lines[index] > line) index--;
    const char *path = in->command->inputs.items[index];
    fprintf(stderr, "%.*s%s:", (int)(found - log), log, strcmp(path, "-") == 0 ? "<stdin>" : path);
    if (line) fprintf(stderr, "%zu", line - in->first_lines[index] + 1);
    log = rest;
  }
  fputs(log, stderr);
}

void check_compiler(const input *in, cl_int status, pcl_text *log) {
  if (status != CL_SUCCESS && !log->size) fail("out of memory");
  print_with_file_names(in, pcl_text_string(log));
  pcl_text_clear(log);
  if (status != CL_SUCCESS) exit(EXIT_FAILURE);
}

static void note_included_files(input *in, const pcl_manifest *manifest) {
  pcl_reader record = {.rest = whole(&manifest->record)};
  for (const char *path; (path = pcl_manifest_next_path(&record));) {
    size_t index = 0;
    while (index < in->included.count && strcmp(in->included.items[index], path) != 0) index++;
    if (index < in->included.count) continue;
    const pcl_file file = pcl_read_file(path);
    if (file.content.data) add_string(&in->included, path);
    pcl_free(file.content.data);
  }
}

pcl_module translate(input *in, const pcl_language *language) {
  pcl_manifest manifest = {0};
  const pcl_source source = {
      .text = whole(&in->text), .options = in->command->options, .manifest = &manifest, .form = in->form};
  pcl_module module = {0};
  pcl_text log = {0};
  if (in->form == PCL_SPIRV) check_compiler(in, pcl_the_compiler.inspect(language, &source, &module, &log), &log);
  check_compiler(in, pcl_the_compiler.build(language, &source, &module, &log), &log);
  if (manifest.used_clock) warn("the source uses the date or the time, so the output will differ from run to run");
  note_included_files(in, &manifest);
  return module;
}
