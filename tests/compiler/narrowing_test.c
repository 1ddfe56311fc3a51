// Arithmetic on bytes is done in 16 bits only where that gives the same result.
#include <stdlib.h>

#include "tests/compiler/trial.h"

enum { ITEMS = 4096 };

// Mostly the bytes at which ranges end.
static int byte_at(int at) {
  static const int ends[] = {0, 255, 127, 128, 1};
  const unsigned mixed = (unsigned)(at + 1) * 2654435761U >> 12;
  return mixed % 7 < 5 ? ends[mixed % 7] : (int)(mixed >> 8 & 255);
}

static int input(int index) {
  unsigned word = 0;
  for (int i = 0; i < 4; i++) word |= (unsigned)byte_at((4 * index) + i) << (8 * i);
  return (int)word;
}

static int expected(int i) {
  const int a = byte_at(i), b = byte_at(i + ITEMS), c = byte_at(i + (2 * ITEMS)),
            s = (byte_at(i + (3 * ITEMS)) ^ 128) - 128;
  const int luma = ((77 * a) + (150 * b) + (29 * c) + 128) >> 8, edge = abs(a + (2 * b) - (3 * c));
  const int product = (s * a - b + 127) >> 3, too_large = (a * b * 2) + c;
  return (luma < edge ? luma : edge) + (product * 1000) + (((a * b) + c) / 25 * 7) +
         ((i % 2 ? a - b : s * 99) ^ too_large);
}

TEST(sums_and_products_of_bytes_keep_their_values) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0);
                global const uchar *bytes = (global const uchar *)in + i;
                int a = bytes[0], b = bytes[n], c = bytes[2 * n], s = (char)bytes[3 * n];
                int luma = (77 * a + 150 * b + 29 * c + 128) >> 8, edge = abs(a + 2 * b - 3 * c);
                int product = (s * a - b + 127) >> 3, too_large = a * b * 2 + c;
                out[i] =
                    min(luma, edge) + product * 1000 + (a * b + c) / 25 * 7 + ((i % 2 ? a - b : s * 99) ^ too_large);
              }),
              .global = {ITEMS}, .n = ITEMS, .input = input, .expected = expected);
}

static int spread(int index) {
  unsigned word = (unsigned)UNWRITTEN & 0xFF00FF00;
  for (int i = 0; i < 2; i++)
    word |= (unsigned)(uint8_t)((byte_at((2 * index) + i) * 3 / 5) ^ (byte_at((2 * index) + i + 1) * 7 / 9))
            << (16 * i);
  return (int)word;
}

TEST(truncated_results_can_be_stored_to_every_other_byte) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0);
                global const uchar *bytes = (global const uchar *)in + i;
                ((global uchar *)out)[2 * i] = (uchar)(bytes[0] * 3 / 5) ^ (uchar)(bytes[1] * 7 / 9);
              }),
              .global = {ITEMS}, .out_length = ITEMS / 2, .input = input, .expected = spread);
}
