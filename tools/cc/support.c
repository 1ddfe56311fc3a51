#include "tools/cc/support.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "src/base/memory.h"

static void report(const char *kind, const char *format, va_list arguments) {
  fprintf(stderr, "portablecl-cc: %s: ", kind);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
}

void fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report("error", format, arguments);
  va_end(arguments);
  exit(EXIT_FAILURE);
}

void warn(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report("warning", format, arguments);
  va_end(arguments);
}

static void *required(void *memory) {
  if (!memory) fail("out of memory");
  return memory;
}

void *allocate(size_t count, size_t size) { return required(pcl_allocate(count, size)); }

char *formatted(const char *format, ...) {
  pcl_text text = {0};
  va_list arguments;
  va_start(arguments, format);
  pcl_text_vformat(&text, format, arguments);
  va_end(arguments);
  return whole(&text).size ? text.data : allocate(1, 1);
}

pcl_bytes whole(const pcl_text *text) {
  if (text->truncated) fail("out of memory");
  return (pcl_bytes){pcl_text_string(text), text->size};
}

void add_string(string_list *list, const char *string) {
  list->items = (const char **)required(pcl_reallocate((void *)list->items, (list->count + 1) * sizeof *list->items));
  list->items[list->count++] = string;
}

static bool is_regular_file(const char *path, struct stat *out) {
  return strcmp(path, "-") != 0 && stat(path, out) == 0 && S_ISREG(out->st_mode);
}

bool is_same_file(const char *a, const char *b) {
  struct stat x, y;
  return is_regular_file(a, &x) && is_regular_file(b, &y) && x.st_dev == y.st_dev && x.st_ino == y.st_ino;
}

void write_file(const char *path, pcl_bytes content) {
  const bool is_standard = strcmp(path, "-") == 0;
  FILE *file = is_standard ? stdout : fopen(path, "wb");
  if (file && fwrite(content.data, 1, content.size, file) == content.size && (is_standard ? fflush : fclose)(file) == 0)
    return;
  const int error = errno;
  if (file && is_regular_file(path, &(struct stat){0})) remove(path);
  fail("cannot write '%s': %s", path, strerror(error));
}
