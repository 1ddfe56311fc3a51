#include "src/base/text.h"

#include <stdio.h>
#include <string.h>

#include "src/base/memory.h"

static bool reserve(pcl_text *text, size_t extra) {
  const size_t needed = text->size + extra + 1;
  if (needed <= text->capacity) return true;
  char *grown = pcl_reallocate(text->data, 2 * needed);
  if (!grown) {
    text->truncated = true;
    return false;
  }
  text->data = grown;
  text->capacity = 2 * needed;
  return true;
}

void pcl_text_append(pcl_text *text, const char *data, size_t size) {
  if (!size || !reserve(text, size)) return;
  memcpy(text->data + text->size, data, size);
  text->size += size;
  text->data[text->size] = '\0';
}

void pcl_text_vformat(pcl_text *text, const char *format, va_list arguments) {
  va_list for_measuring;
  va_copy(for_measuring, arguments);
  const int size = vsnprintf(NULL, 0, format, for_measuring);
  va_end(for_measuring);
  if (size <= 0 || !reserve(text, (size_t)size)) return;
  text->size += (size_t)vsnprintf(text->data + text->size, (size_t)size + 1, format, arguments);
}

void pcl_text_format(pcl_text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  pcl_text_vformat(text, format, arguments);
  va_end(arguments);
}

const char *pcl_text_string(const pcl_text *text) { return text->data ? text->data : ""; }

void pcl_text_clear(pcl_text *text) {
  pcl_free(text->data);
  *text = (pcl_text){0};
}
