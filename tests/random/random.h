// Seeded random numbers, from one stream for the whole process.
#ifndef PCL_TESTS_RANDOM_RANDOM_H_
#define PCL_TESTS_RANDOM_RANDOM_H_

#include <stdbool.h>
#include <stdint.h>

#include "src/base/arithmetic.h"

// One of the listed integers.
#define ONE_OF(...) (((const int64_t[]){__VA_ARGS__})[below(PCL_COUNT_OF(((const int64_t[]){__VA_ARGS__})))])

uint64_t scramble(uint64_t bits);

void seed_random(uint64_t seed);
uint64_t random_bits(void);
int below(int limit);
int between(int least, int most);
bool chance(int percent);

#endif  // PCL_TESTS_RANDOM_RANDOM_H_
