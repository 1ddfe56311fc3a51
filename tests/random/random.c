// Steele, Lea and Flood's SplitMix64.
#include "tests/random/random.h"

static uint64_t state;

uint64_t scramble(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

void seed_random(uint64_t seed) { state = scramble(seed); }
uint64_t random_bits(void) { return scramble(state += 0x9E3779B97F4A7C15); }
int below(int limit) { return (int)(random_bits() % (uint64_t)limit); }
int between(int least, int most) { return least + below(most - least + 1); }
bool chance(int percent) { return below(100) < percent; }
