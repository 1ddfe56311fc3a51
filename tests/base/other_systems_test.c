// The parts of other systems' layers that can run here.
#define PCL_TESTS_OTHER_SYSTEMS
#include <stdlib.h>

#include "src/base/system/waiting_rooms.c"  // NOLINT(bugprone-suspicious-include)
#include "src/base/system/windows_fma.c"    // NOLINT(bugprone-suspicious-include)
#include "tests/support/test.h"

enum { PLAYERS = 3, TURNS = 3000 };

static atomic_uint turn;

static void *take_turns(void *first) {
  for (unsigned mine = (unsigned)(uintptr_t)first; mine < TURNS; mine += PLAYERS) {
    for (unsigned seen; (seen = atomic_load(&turn)) != mine;) pcl_wait_in_room(&turn, seen);
    atomic_store(&turn, mine + 1);
    pcl_wake_room(&turn);
  }
  return NULL;
}

TEST(waiting_rooms_lose_no_wake_up) {
  pthread_t threads[PLAYERS];
  for (uintptr_t i = 0; i < PLAYERS; i++) CHECK_EQ(pthread_create(&threads[i], NULL, take_turns, (void *)i), 0);
  for (int i = 0; i < PLAYERS; i++) pthread_join(threads[i], NULL);
  CHECK_EQ(turn, TURNS);
}

// Few bits make ties, and the exponents reach overflow and the denormals.
static double random_double(int exponent) {
  const double special[] = {0, -0.0, INFINITY, NAN};
  if (lrand48() % 100 == 0) return special[lrand48() % 4];
  const double fraction = lrand48() % 2 ? drand48() + drand48() * 0x1p-48 : ldexp(1, -(int)(lrand48() % 54));
  return ldexp(lrand48() % 2 ? 1 + fraction : fraction - 2, exponent);
}

TEST(the_fma_for_windows_agrees_with_glibcs) {
  srand48(1);
  for (int i = 0; i < 500000; i++) {
    const int scale = (int)(lrand48() % 2300) - 1200, spread = i % 2 ? 8 : 300;
    const double a = random_double(scale / 2), b = random_double(scale / 2);
    const double c = i % 5 ? random_double(scale + (int)(lrand48() % spread) - spread / 2) : -(a * b);
    const double actual = portablecl_kernel_fma(a, b, c), expected = fma(a, b, c);
    CHECK_MESSAGE(isnan(expected) ? isnan(actual) : actual == expected && !signbit(actual) == !signbit(expected),
                  "fma(%a, %a, %a) is %a, not %a", a, b, c, actual, expected);
  }
}
