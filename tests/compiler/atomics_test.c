// Atomic operations that are combined, skipped, tallied or recognised in a loop still give what they must.
#include "tests/compiler/trial.h"

enum { ITEMS = 1000, BINS = 5000 };  // more than a tally holds

static int bin_of(int item) { return (scattered(item) * 50) + (item % 3); }

static int counted(int bin) {
  int total = 0;
  for (int i = 0; i < ITEMS; i++) total += ((bin_of(i) == bin) * i) - (bin == 7 && scattered(i) < 50);
  return total;
}

TEST(a_histogram_has_every_count_inside_its_tally_and_beyond) {
  CHECK_TRIAL(KERNEL SOURCE({
                int i = get_global_id(0);
                atomic_add(out + in[i] * 50 + i % 3, i);
                if (in[i] < 50) atomic_dec(out + 7);
              }),
              .global = {ITEMS}, .local = {200}, .out_length = BINS, .starts_at_zero = true, .expected = counted);
}

static int largest(int bin) {
  int most = 0;
  for (int i = 0; i < ITEMS; i++) most = i % 10 == bin && scattered(i) - 20 > most ? scattered(i) - 20 : most;
  return most;
}

TEST(a_maximum_is_skipped_only_where_it_changes_nothing) {
  CHECK_TRIAL(KERNEL SOURCE({ atomic_max(out + get_global_id(0) % 10, in[get_global_id(0)] - 20); }), .global = {ITEMS},
              .out_length = 10, .starts_at_zero = true, .expected = largest);
}

// The values are small whole numbers, so the order of the additions does not show.
static int float_sums(int bin) {
  union {
    float value;
    int bits;
  } sum = {0};
  for (int i = 0; i < ITEMS; i++) sum.value += (float)(bin == 4 ? i % 2 : (i % 4 == bin) * scattered(i));
  return sum.bits;
}

TEST(loops_that_add_floats_lose_nothing) {
  CHECK_TRIAL(SOURCE(
                  void reread(volatile global int *p, float x) {
                    int old;
                    do old = *p;
                    while (atomic_cmpxchg(p, old, as_int(as_float(old) + x)) != old);
                  } void carry(volatile global int *p, float x) {
                    int old, found = *p;
                    do found = atomic_cmpxchg(p, old = found, as_int(x + as_float(found)));
                    while (found != old);
                  }) KERNEL SOURCE({
                int i = get_global_id(0);
                reread(out + i % 4, in[i]);
                if (i % 2) carry(out + 4, 1);
              }),
              .global = {ITEMS}, .out_length = 5, .starts_at_zero = true, .expected = float_sums);
}

static int raised_once(int index) { return index < 10 ? 5 : index == 10 ? 10 : 0; }

TEST(a_skipped_maximum_still_returns_the_old_value) {
  CHECK_TRIAL(KERNEL SOURCE({
                if (atomic_max(out + get_global_id(0) % 10, n) < n) atomic_inc(out + 10);
              }),
              .global = {ITEMS}, .n = 5, .out_length = 12, .starts_at_zero = true, .expected = raised_once);
}
