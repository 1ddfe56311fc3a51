#include "tests/random/buffers.h"

#include <err.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "src/base/arithmetic.h"

enum { JUNK = 0xA5, FENCE_SIZE = 1 << 20 };

fenced make_fenced(size_t size, edge touching) {
  const size_t page = (size_t)sysconf(_SC_PAGESIZE), page_bytes = pcl_round_up(size, page);
  uint8_t *start = mmap(NULL, page_bytes + 2 * (size_t)FENCE_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED || mprotect(start + FENCE_SIZE, page_bytes, PROT_READ | PROT_WRITE))
    err(EXIT_FAILURE, "mmap");
  uint8_t *pages = memset(start + FENCE_SIZE, JUNK, page_bytes);
  return (fenced){pages, touching == FRONT ? pages : pages + page_bytes - size, page_bytes, size};
}

void free_fenced(fenced f) { munmap(f.pages - FENCE_SIZE, f.page_bytes + 2 * (size_t)FENCE_SIZE); }

static size_t component_count(const array *a, const memory *expected) {
  return (size_t)expected->extent * (size_t)a->record->component_count;
}

fenced make_buffer(const program *p, const array *a, const memory *expected, edge touching) {
  const fenced buffer = make_fenced((size_t)expected->extent * (size_t)a->record->size, touching);
  for (size_t i = 0; i < component_count(a, expected); i++) {
    const component_layout layout = find_component(a, i);
    encode(layout.scalar, initial_component(p, a, i), buffer.data + layout.offset);
  }
  if (is_read_only(a) && mprotect(buffer.pages, buffer.page_bytes, PROT_READ)) err(EXIT_FAILURE, "mprotect");
  return buffer;
}

static bool is_equal(scalar s, component a, component b) {
  return a == b || (is_float(s) && isnan(as_double(a)) && isnan(as_double(b)));
}

static bool is_junk(const uint8_t *begin, const uint8_t *end) {
  while (begin < end && *begin == JUNK) begin++;
  return begin == end;
}

bool has_expected_contents(const program *p, const array *a, const memory *expected, fenced buffer) {
  if (is_read_only(a)) return true;
  for (size_t i = 0; i < component_count(a, expected); i++) {
    const component_layout layout = find_component(a, i);
    const bool is_written = expected->cells[i].written.time;
    const component right = is_written ? expected->cells[i].value : initial_component(p, a, i);
    const component found = decode(layout.scalar, buffer.data + layout.offset);
    if (is_equal(layout.scalar, found, right)) continue;
    const size_t per_element = (size_t)a->record->component_count;
    printf("a%d[%zu], component %zu, ", a->number, i / per_element, i % per_element);
    if (is_float(layout.scalar)) {
      printf("is %a, not %a", as_double(found), as_double(right));
    } else {
      printf("is %" PRId64 ", not %" PRId64, (int64_t)found, (int64_t)right);
    }
    printf("%s\n", !is_written                           ? " (no work-item writes it)"
                   : found == initial_component(p, a, i) ? " (as it was)"
                                                         : "");
    return false;
  }
  if (is_junk(buffer.pages, buffer.data) && is_junk(buffer.data + buffer.size, buffer.pages + buffer.page_bytes))
    return true;
  printf("memory beside a%d was written\n", a->number);
  return false;
}
