// Hands one target, which the build names in TARGET, to libFuzzer. The last argument is the folder for its corpus.
#include <stdint.h>
#include <sys/stat.h>

#include "tests/fuzz/target.h"

#ifndef TARGET
#define TARGET printf_target
#endif

static const char *corpus;

static void write_seed(pcl_bytes seed) {
  static int count;
  char path[4096];
  snprintf(path, sizeof path, "%s/seed-%d", corpus, count++);
  FILE *file = fopen(path, "wb");
  REQUIRE(file && fwrite(seed.data, 1, seed.size, file) == seed.size && fclose(file) == 0);
}

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
  corpus = (*argv)[*argc - 1];
  struct stat status;
  if (stat(corpus, &status) == 0 && S_ISDIR(status.st_mode)) TARGET.list_seeds(write_seed);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  TARGET.parse((pcl_bytes){data, size});
  return 0;
}
