// Messages, memory and output. An error ends the tool, so nothing that lasts until then is freed.
#ifndef PCL_TOOLS_CC_SUPPORT_H_
#define PCL_TOOLS_CC_SUPPORT_H_

#include "src/base/bytes.h"
#include "src/base/text.h"

_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
void warn(const char *format, ...) __attribute__((format(printf, 1, 2)));

// These end the program if memory runs out.
void *allocate(size_t count, size_t size);
char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));
pcl_bytes whole(const pcl_text *text);

typedef struct string_list {
  const char **items;
  size_t count;
} string_list;

void add_string(string_list *list, const char *string);

bool is_same_file(const char *a, const char *b);

// "-" is the standard output. A file that cannot be written whole is removed.
void write_file(const char *path, pcl_bytes content);

#endif  // PCL_TOOLS_CC_SUPPORT_H_
