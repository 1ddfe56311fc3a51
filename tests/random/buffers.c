#include "tests/random/buffers.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static size_t component_count(const array *a, int element_count) {
  return (size_t)element_count * (size_t)a->record->component_count;
}

void fill_initially(const program *p, const array *a, int element_count, uint8_t *out) {
  for (size_t i = 0; i < component_count(a, element_count); i++) {
    const component_layout layout = find_component(a, i);
    encode(layout.scalar, initial_component(p, a, i), out + layout.offset);
  }
}

fenced make_buffer(const program *p, const array *a, const memory *expected, edge touching) {
  const fenced buffer = make_fenced((size_t)expected->extent * (size_t)a->record->size, touching);
  fill_initially(p, a, expected->extent, buffer.data);
  if (is_read_only(a)) make_read_only(buffer);
  return buffer;
}

static bool is_equal(scalar s, component a, component b) {
  return a == b || (is_float(s) && isnan(as_double(a)) && isnan(as_double(b)));
}

bool has_expected_contents(const program *p, const array *a, const memory *expected, fenced buffer) {
  if (is_read_only(a)) return true;
  for (size_t i = 0; i < component_count(a, expected->extent); i++) {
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
  if (has_intact_margins(buffer)) return true;
  printf("memory beside a%d was written\n", a->number);
  return false;
}
