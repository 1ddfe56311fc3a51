// Has each kind of section and of relocation.
#include <math.h>
#include <stddef.h>

static const char *const words[] = {"x", "y", "z"};
static int initialized = 40, zeroed;

void pcl_entry(const void *block, size_t word, size_t divisor, void *unused, float *results) {
  (void)block, (void)unused;
  float (*volatile through_pointer)(float) = floorf;
  results[0] = fmodf(results[0], (float)divisor);
  results[1] = words[word][0];
  results[2] = (float)++initialized;
  results[3] = through_pointer((float)++zeroed + 0.5f);
}
