// Each target's seeds, and a few thousand seeded changes to them.
#include <stdint.h>
#include <unistd.h>

#include "tests/fuzz/target.h"
#include "tests/support/test.h"

enum { CHANGES_PER_SEED = 500, MAX_EDITS = 4 };

static const fuzz_target *target;
static unsigned state = 1;
static int refused;

static size_t below(size_t limit) { return (size_t)rand_r(&state) % limit; }

// The copy has its exact size, so that a sanitizer sees any read past its end.
static void try_change(pcl_bytes seed) {
  const size_t size = below(4) ? seed.size : 1 + below(seed.size);
  uint8_t *copy = malloc(size);
  CHECK(copy);
  memcpy(copy, seed.data, size);
  // Half of the edits fall near the start, where the headers are.
  for (size_t edits = below(MAX_EDITS + 1); edits > 0; edits--)
    copy[below(below(2) ? size : 1 + size / 16)] = below(2) ? copy[below(size)] : (uint8_t)below(256);
  refused += !target->parse((pcl_bytes){copy, size});
  free(copy);
}

static void try_seed(pcl_bytes seed) {
  CHECK(target->parse(seed));
  for (int i = 0; i < CHANGES_PER_SEED; i++) try_change(seed);
}

static void try_target(const fuzz_target *chosen) {
  target = chosen;
  target->list_seeds(try_seed);
  CHECK(refused > 0);
}

TEST(binaries_are_parsed_or_refused) { try_target(&binary_target); }

TEST(cache_entries_are_parsed_or_refused) {
  const char *folder = getenv("TEST_TMPDIR");
  CHECK(!folder || chdir(folder) == 0);
  try_target(&cache_entry_target);
}

TEST(options_are_parsed_or_refused) { try_target(&options_target); }
TEST(spir_is_screened_or_refused) { try_target(&spir_target); }
TEST(spirv_is_read_or_refused) { try_target(&spirv_target); }
TEST(printf_formats_are_parsed_or_refused) { try_target(&printf_target); }
