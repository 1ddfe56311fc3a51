#include "src/base/printf_records.h"

#include <stdio.h>
#include <unistd.h>

#include "tests/support/test.h"

#define TAG(kind, size) ((size) * PCL_PRINTF_KINDS + PCL_PRINTF_##kind)
#define WORD(a, b, c) ((a) | (b) << 8 | (c) << 16)
#define FORMAT(letter) TAG(TEXT, 4), WORD('%', letter, '|')

static uint32_t buffer[PCL_PRINTF_CAPACITY + 1];

static const char *printed(uint32_t used, const uint32_t *words, size_t size) {
  buffer[0] = used;
  memcpy(buffer + 1, words, size);
  FILE *capture = tmpfile();
  CHECK(capture && fflush(stdout) == 0 && dup2(fileno(capture), STDOUT_FILENO) >= 0);
  pcl_print_records(buffer);
  CHECK_EQ(buffer[0], 0);
  static char text[64];
  memset(text, 0, sizeof text);
  CHECK(pread(fileno(capture), text, sizeof text - 1, 0) >= 0 && fclose(capture) == 0);
  return text;
}

#define PRINTED(used, ...) printed(used, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}))

TEST(records_print_in_order) {
  CHECK_STRING(PRINTED(15, 5, FORMAT('d'), TAG(BYTES, 4), -7U, 5, FORMAT('g'), TAG(FLOAT, 4), 0x3fc00000, 5,
                       FORMAT('s'), TAG(TEXT, 3), WORD('o', 'k', 0)),
               "-7|1.5|ok|");
}

TEST(records_end_where_the_buffer_overflowed) {
  CHECK_STRING(PRINTED(UINT32_MAX, 5, FORMAT('d'), TAG(BYTES, 4), 1, 0, 5, FORMAT('d'), TAG(BYTES, 4), 2), "1|");
}

TEST(records_that_make_no_sense_are_left_out) {
  CHECK_STRING(PRINTED(5, 5, FORMAT('s'), TAG(BYTES, 4), 16), "");
  CHECK_STRING(PRINTED(5, 5, FORMAT('s'), TAG(TEXT, 3), WORD('a', 'b', 'c')), "");
  CHECK_STRING(PRINTED(5, 5, FORMAT('d'), TAG(BYTES, 400), 1), "");
  CHECK_STRING(PRINTED(5, 6, FORMAT('d'), TAG(BYTES, 4), 1), "");
  CHECK_STRING(PRINTED(8, 3, TAG(BYTES, 4), 0, 5, FORMAT('d'), TAG(BYTES, 4), 2), "2|");
}
