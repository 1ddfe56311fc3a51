// Gathers and masked loads that become whole vectors, on a buffer that ends where reading faults.
#include "tests/compiler/trial.h"

enum { ITEMS = 1024 };

static int mixed(int index) { return (int)((unsigned)(index + 1) * 2654435761U); }

static int byte_at(int at) { return (int)((unsigned)mixed(at / 4) >> (8 * (at % 4)) & 255); }

static int looked_up(int i) { return byte_at(byte_at(i % 256)) + (mixed(i * 7 & 63) ^ mixed(i % 3 + 61)); }

TEST(small_tables_of_bytes_and_words) {
  CHECK_TRIAL(KERNEL SOURCE({
                uint i = get_global_id(0);
                global const uchar *bytes = (global const uchar *)in;
                out[i] = bytes[bytes[i % 256]] + (in[i * 7 & 63] ^ in[i % 3 + 61]);
              }),
              .global = {ITEMS}, .in_length = 64, .input = mixed, .expected = looked_up);
}

// The steps grow until the lanes no longer fit a window.
static int resampled(int i) {
  const int at = i * i / 300;
  return i % 5 ? byte_at(at) + (byte_at(at + 1) << 8) + (mixed((ITEMS - 1 - i) * 3 / 5) / 4) : UNWRITTEN;
}

TEST(lanes_that_lie_close_together_in_either_direction) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0);
                global const uchar *at = (global const uchar *)in + i * i / 300;
                if (i % 5) out[i] = at[0] + (at[1] << 8) + in[(n - 1 - i) * 3 / 5] / 4;
              }),
              .global = {ITEMS}, .n = ITEMS, .in_length = ((ITEMS - 1) * (ITEMS - 1) / 300 / 4) + 1, .input = mixed,
              .expected = resampled);
}

static int shifted(int i) { return i >= 3 && i < 1003 && i % 2 ? byte_at(i - 3) + byte_at(1002 - i) : UNWRITTEN; }

TEST(idle_lanes_before_and_after_a_buffer_are_not_read) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0);
                global const uchar *bytes = (global const uchar *)in;
                if (i >= 3 & i < n & i) out[i] = bytes[i - 3] + bytes[n - 1 - i];
              }),
              .global = {ITEMS}, .n = 1003, .in_length = 250, .input = mixed, .expected = shifted);
}

static int by_rows(int i) { return scattered(i) + scattered(i ^ 1) + scattered(ITEMS - 1 - i); }

TEST(a_quotient_and_its_remainder_index_one_element) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0), below = -i;
                uint other = i ^ 1;
                out[i] = ((global const int (*)[12])in)[i / 12][i % 12] +
                         ((global const int (*)[8])in)[other / 8][other % 8] +
                         ((global const int (*)[7])(in + n))[below / 7][below % 7];
              }),
              .global = {ITEMS}, .n = ITEMS - 1, .expected = by_rows);
}
