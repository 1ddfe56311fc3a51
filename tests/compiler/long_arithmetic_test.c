// Lanes divide longs through doubles and multiply them by halves, which must be exact at every magnitude.
#include "tests/compiler/trial.h"

enum { ITEMS = 64 * 64, RESULTS = 8 };

#define MIX(i) ((uint64_t)((i) + 1) * 0x9E3779B97F4A7C15)

// Exact multiples and their neighbours are where an estimate is off by one.
static void operands_of(int item, uint64_t *x, uint64_t *y) {
  *y = (MIX(item) >> item % 64) | 1;
  *x = MIX(item + ITEMS) >> item / 64;
  if (item % 3 < 2) *x -= (*x % *y) + (uint64_t)(item % 3);
}

static int input(int index) {
  uint64_t operands[2];
  operands_of(index / 4, &operands[0], &operands[1]);
  return (int)(operands[index / 2 % 2] >> (32 * (index % 2)));
}

static int expected(int index) {
  uint64_t x, y;
  operands_of(index / (2 * RESULTS), &x, &y);
  const uint64_t results[RESULTS] = {x / y,
                                     x % y,
                                     (uint64_t)((int64_t)x / (int64_t)y),
                                     (uint64_t)((int64_t)-x % (int64_t)y),
                                     x / 1000000007,
                                     (uint64_t)((int64_t)x / -3),
                                     (uint64_t)((int64_t)x % 12345),
                                     (uint64_t)((unsigned __int128)x * y >> 64)};
  return (int)(results[index / 2 % RESULTS] >> (32 * (index % 2)));
}

TEST(quotients_remainders_and_high_products_of_longs_are_exact) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0);
                ulong x = ((global ulong *)in)[2 * i], y = ((global ulong *)in)[2 * i + 1];
                ((global ulong8 *)out)[i] = (ulong8)(x / y, x % y, (long)x / (long)y, (long)-x % (long)y,
                                                     x / 1000000007, (long)x / -3, (long)x % n, mul_hi(x, y));
              }),
              .global = {ITEMS}, .n = 12345, .in_length = 4 * ITEMS, .out_length = 2 * RESULTS * ITEMS, .input = input,
              .expected = expected);
}
