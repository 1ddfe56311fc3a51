#include "tests/random/program.h"

#include <err.h>
#include <stdlib.h>

#include "tests/random/random.h"

void *allocate(size_t count, size_t size) {
  void *memory = calloc(count ? count : 1, size);
  if (!memory) err(EXIT_FAILURE, "calloc");
  return memory;
}

int index_scale(const expression *element) {
  return element->field == WHOLE_ELEMENT
             ? 1
             : element->type.width / element->array->record->fields[element->field].type.width;
}

bool is_present(const statement *label) {
  for (const statement *s = label; s; s = s->parent) {
    if (s->kind == NOTHING) return false;
  }
  return true;
}

component_layout find_component(const array *a, size_t number) {
  const record *r = a->record;
  const int within = (int)(number % (size_t)r->component_count);
  int field = r->field_count - 1;
  while (r->fields[field].first_component > within) field--;
  const scalar s = r->fields[field].type.element;
  const int offset = r->fields[field].offset + (within - r->fields[field].first_component) * size_of_scalar(s);
  return (component_layout){s, number / (size_t)r->component_count * (size_t)r->size + (size_t)offset};
}

component initial_component(const program *p, const array *buffer, size_t number) {
  return interesting_value(find_component(buffer, number).scalar,
                           scramble(scramble(p->seed * MAX_ARRAYS + (uint64_t)buffer->number) + number));
}
