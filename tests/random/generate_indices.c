// Indices that are affine in the work-item's id, nearly so, or only appear to be.
#include "tests/random/generate.h"
#include "tests/random/random.h"

static expression *random_counter(const scope *s) {
  return s->counter_count ? read_variable(s->counters[below(s->counter_count)]) : read_variable(s->g->small);
}

// The same for the whole group.
static expression *random_offset(const scope *s) {
  if (chance(s->counter_count ? 50 : 20)) return random_counter(s);
  return literal(I32, chance(80) ? below(9) : ONE_OF(15, 16, 31, 33, 64, 127));
}

static expression *random_bound(const scope *s) {
  const generator *g = s->g;
  if (chance(40)) return literal(I32, ONE_OF(1, 3, 5, 8, 12, 16, 24, 32, 100, 128));
  return read_variable(chance(30) ? g->small : chance(50) ? g->width : g->limit);
}

static expression *random_id(const scope *s) {
  const generator *g = s->g;
  const int dimensions = (int)g->program->launch.work_dim;
  if (s->wants_uniform) return g->uses.groups && chance(50) ? ask(GROUP_ID, below(dimensions)) : random_offset(s);
  switch (below(10)) {
    case 0: return ask(GLOBAL_ID, below(dimensions));
    case 1: return read_variable(g->uses.groups ? g->local_id : g->linear_id);
    case 2: return converted(I32, ask(g->uses.groups ? LOCAL_ID : GLOBAL_ID, below(dimensions)));
    case 3:
    case 4: return read_variable(g->ids[below(dimensions)]);
    case 5:
    case 6: return read_variable(g->ids[0]);
    default: return read_variable(g->linear_id);
  }
}

static expression *affine_step(const scope *s, expression *id) {
  expression *width = read_variable(s->g->width);
  switch (below(8)) {
    case 0: return binary(SUBTRACT, id, random_offset(s));
    case 1: return binary(ADD, with_literal(MULTIPLY, id, ONE_OF(2, 2, 3, 4, 4, 5, 8)), random_offset(s));
    case 2: return binary(ADD, binary(MULTIPLY, id, chance(50) ? width : random_bound(s)), random_offset(s));
    case 3: return binary(ADD, id, binary(MULTIPLY, width, random_offset(s)));
    case 4: return binary(SUBTRACT, converted(id->type.element, random_bound(s)), id);
    case 5: return binary(ADD, binary(MULTIPLY, width, s->wants_uniform ? id : read_variable(s->g->ids[1])), id);
    default: return binary(ADD, id, random_offset(s));
  }
}

// Wraps between two neighbouring work-items, and for signed types goes negative, so is brought back into range.
static expression *wrapping_step(expression *id) {
  const int distance = between(1, 40);
  switch (below(5)) {
    case 0: return converted(U8, with_literal(ADD, id, 256 - distance));
    case 1: return with_literal(ADD, converted(I32, converted(I8, with_literal(ADD, id, 128 - distance))), 128);
    case 2: return converted(U16, with_literal(SUBTRACT, id, distance));
    case 3: return with_literal(ADD, converted(I32, converted(I16, with_literal(ADD, id, 32768 - distance))), 32768);
    default: return with_literal(SUBTRACT, converted(U32, id), distance);
  }
}

static expression *saturating_step(expression *id, expression *offset) {
  return binary(SUBTRACT, binary(MAXIMUM, id, offset), offset);
}

static bool holds_integers_only(const array *a) {
  const type t = a->record->fields[0].type;
  return is_read_only(a) && t.width == 1 && !is_float(t.element);
}

static expression *indirect_step(const scope *s, expression *id) {
  array *table = pick_array(s, holds_integers_only);
  if (!table) return id;
  expression *entry = with_literal(AND, converted(I32, element(table, id, 0)), ONE_OF(1, 7, 255));
  return chance(50) ? entry : binary(ADD, id, entry);
}

static expression *irregular_step(const scope *s, expression *id) {
  switch (below(17)) {
    case 0: return with_literal(DIVIDE, id, ONE_OF(2, 2, 3, 4, 8));
    case 1: return with_literal(SHIFT_RIGHT, id, between(1, 5));
    case 2: return with_literal(AND, id, ONE_OF(1, 3, 7, 15, 31, 63, 255, -2, -4, -16, 0x55));
    case 3: return binary(chance(70) ? XOR : OR, id, random_offset(s));
    case 4: return binary(REMAINDER, id, random_bound(s));
    case 5: return binary(DIVIDE, id, random_bound(s));
    case 6: return binary(MINIMUM, with_literal(MAXIMUM, binary(SUBTRACT, id, random_offset(s)), 0), random_bound(s));
    case 7: return binary(chance(50) ? MINIMUM : MAXIMUM, id, random_bound(s));
    case 8:
      return conditional(binary(LESS, id, random_bound(s)), id, chance(50) ? random_offset(s) : affine_step(s, id));
    case 9: return with_literal(SHIFT_LEFT, id, between(1, 3));
    case 10: return converted((scalar)between(I32, U64), id);
    case 11: return indirect_step(s, id);
    case 12:
    case 13: return with_literal((operation)between(AND, XOR), id, chance(70) ? below(512) : ~below(512) & 0xFFFF);
    case 14: return saturating_step(converted(U32, id), random_offset(s));
    default: return wrapping_step(id);
  }
}

static expression *index_from_variable(const scope *s) {
  variable *v = s->wants_uniform ? NULL : pick_variable(s, PARAMETER, ORDINARY);
  if (!v || v->type.width > 1 || v->role == POINTER) return random_offset(s);
  return v->role == COUNTER && !is_float(v->type.element) ? read_variable(v)
                                                          : with_literal(AND, converted(I32, read_variable(v)), 63);
}

// Neighbouring work-items are at most a few elements apart.
static expression *regular_index(const scope *s) {
  if (s->wants_uniform) return random_offset(s);
  expression *id = read_variable(s->g->linear_id);
  return binary(ADD, chance(70) ? id : with_literal(MULTIPLY, id, between(2, 4)), random_offset(s));
}

static expression *any_index(const scope *s) {
  expression *index = chance(15) ? random_offset(s) : chance(12) ? index_from_variable(s) : random_id(s);
  for (int steps = (int)ONE_OF(0, 1, 1, 1, 2, 2, 3); steps > 0; steps--) {
    index = s->g->uses.odd_indices && chance(55) ? irregular_step(s, index) : affine_step(s, index);
  }
  return index;
}

expression *random_index(const scope *s, const array *a) {
  expression *index = s->g->uses.only_narrow ? regular_index(s) : any_index(s);
  if (!a || (is_buffer(a) && a->space != BY_VALUE) || (is_local(a) && chance(50))) return index;
  if (chance(a->space == BY_VALUE ? 60 : 25)) return literal(I32, below(a->length));
  return with_literal(REMAINDER, converted(U32, index), a->length);
}

expression *random_own_index(const scope *s, const array *a) {
  if (a->own_count == 1) return a->own;
  expression *step = chance(70) ? literal(U32, below(a->own_count))
                                : with_literal(REMAINDER, converted(U32, random_small_number(s)), a->own_count);
  return binary(ADD, a->own, step);
}

expression *random_permutation(const generator *g, variable *id, int count) {
  expression *e = read_variable(id);
  switch (below(g->uses.odd_indices ? 9 : 5)) {
    case 0: return with_literal(ADD, e, between(1, 9));
    case 1: return binary(SUBTRACT, literal(e->type.element, count - 1), e);
    case 5: return with_literal(XOR, e, ONE_OF(1, 2, 5, 8, 15));
    case 6: return with_literal(REMAINDER, with_literal(ADD, e, below(count)), count);
    case 7:
      return binary(ADD, with_literal(MULTIPLY, with_literal(REMAINDER, e, 8), (count + 7) / 8),
                    with_literal(DIVIDE, e, 8));
    case 8: return count <= 256 ? converted(I32, converted(U8, with_literal(ADD, e, 250))) : e;
    default: return e;
  }
}
