#include "tests/compiler/forms/fenced.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "src/base/arithmetic.h"

// Filling more would only cost page faults: the scratch memory of a generic variant is mostly unused.
enum { JUNK = 0xA5, FENCE_SIZE = 1 << 20, MAX_JUNK = 256 << 10 };

fenced make_fenced(size_t size, edge touching) {
  const size_t page = (size_t)sysconf(_SC_PAGESIZE), page_bytes = pcl_round_up(size, page);
  uint8_t *start =
      mmap(NULL, page_bytes + 2 * (size_t)FENCE_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED || (size && mprotect(start + FENCE_SIZE, page_bytes, PROT_READ | PROT_WRITE)))
    err(EXIT_FAILURE, "mmap");
  uint8_t *pages = memset(start + FENCE_SIZE, JUNK, pcl_min(page_bytes, MAX_JUNK));
  if (page_bytes > MAX_JUNK) memset(pages + page_bytes - page, JUNK, page);
  return (fenced){pages, touching == FRONT ? pages : pages + page_bytes - size, page_bytes, size};
}

void free_fenced(fenced f) { munmap(f.pages - FENCE_SIZE, f.page_bytes + 2 * (size_t)FENCE_SIZE); }

void make_read_only(fenced f) {
  if (f.size && mprotect(f.pages, f.page_bytes, PROT_READ)) err(EXIT_FAILURE, "mprotect");
}

static bool is_junk(const uint8_t *begin, const uint8_t *end) {
  while (begin < end && *begin == JUNK) begin++;
  return begin == end;
}

bool has_intact_margins(fenced f) {
  return is_junk(f.pages, f.data) && is_junk(f.data + f.size, f.pages + f.page_bytes);
}
