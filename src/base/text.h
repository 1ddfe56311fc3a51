// A string that grows.
#ifndef PCL_BASE_TEXT_H_
#define PCL_BASE_TEXT_H_

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

// All zeros is the empty text. Appending cannot fail loudly: without memory it sets `truncated`.
typedef struct pcl_text {
  char *data;  // NULL or terminated
  size_t size, capacity;
  bool truncated;
} pcl_text;

void pcl_text_append(pcl_text *text, const char *data, size_t size);
void pcl_text_format(pcl_text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void pcl_text_vformat(pcl_text *text, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));

// Never NULL; valid until the text changes.
const char *pcl_text_string(const pcl_text *text);

// Frees the text and leaves it empty.
void pcl_text_clear(pcl_text *text);

#endif  // PCL_BASE_TEXT_H_
