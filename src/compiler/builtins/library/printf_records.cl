// What passes/record_printf.c builds a record with.
#include "src/base/printf_records.h"
#include "src/compiler/builtins/library/builtin.h"

__attribute__((const)) global uint *__pcl_printf_buffer(void);

HELPER const constant char *or_null(const constant char *text) { return text ? text : "(null)"; }

// With the terminator. A text that cannot fit is not read to its end.
HELPER uint size_of(const constant char *text) {
  uint length = 0;
  while (length < PCL_PRINTF_BUFFER_SIZE && text[length]) length++;
  return length + 1;
}

BUILTIN uint __pcl_text_words(const constant char *text) { return 1 + (size_of(or_null(text)) + 3) / 4; }

// Returns the place for the next item.
BUILTIN global uint *__pcl_put_text(global uint *at, const constant char *text) {
  text = or_null(text);
  const uint size = size_of(text);
  *at++ = size * PCL_PRINTF_KINDS + PCL_PRINTF_TEXT;
#pragma nounroll
  for (uint i = 0; i < size; i += 4) {
    uint word = 0;
    UNROLLED_FOR (uint k = 0; k < 4; k++) word |= (uint)(uchar)text[MIN(i + k, size - 1)] << 8 * k;
    *at++ = word;
  }
  return at;
}

// Returns the place for the first item, or NULL if the buffer has no room.
BUILTIN global uint *__pcl_begin_record(uint item_words) {
  global uint *const used = __pcl_printf_buffer(), *const records = used + 1;
  if (item_words >= PCL_PRINTF_CAPACITY) return NULL;
  const uint words = 1 + item_words, start = __atomic_fetch_add(used, words, __ATOMIC_RELAXED);
  const bool fits = start <= PCL_PRINTF_CAPACITY - words;
  if (start < PCL_PRINTF_CAPACITY) records[start] = fits ? words : 0;
  if (fits) return records + start + 1;
  // However many calls fail, the count must not wrap around.
  __atomic_fetch_min(used, PCL_PRINTF_CAPACITY, __ATOMIC_RELAXED);
  return NULL;
}
