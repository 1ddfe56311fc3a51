#include "tests/random/generate.h"
#include "tests/random/random.h"

array *pick_array(const scope *s, bool (*is_suitable)(const array *)) {
  const program *p = s->g->program;
  array *picked = NULL;
  for (int i = 0, seen = 0; i < p->array_count; i++) {
    if (is_suitable(p->arrays[i]) && below(++seen) == 0) picked = p->arrays[i];
  }
  return picked;
}

variable *pick_variable(const scope *s, role least, role most) {
  const program *p = s->g->program;
  variable *picked = NULL;
  for (int i = 0, seen = 0; i < p->variable_count; i++) {
    variable *v = p->variables[i];
    const bool is_visible = v->role <= IDENTITY || v->function == s->function;
    if (is_visible && v->role >= least && v->role <= most && below(++seen) == 0) picked = v;
  }
  return picked;
}

scalar random_integer_type(const generator *g) {
  if (g->uses.only_narrow) return (scalar)between(I8, g->uses.only_bytes ? U8 : U16);
  if (g->uses.narrow_integers && chance(35)) return (scalar)between(I8, U16);
  return (scalar)(g->uses.longs && chance(35) ? between(I64, U64) : between(I32, U32));
}

static scalar random_scalar_type(const generator *g) {
  if (g->uses.floats && chance(40)) return g->uses.doubles && chance(40) ? F64 : F32;
  return random_integer_type(g);
}

static scalar unsigned_form(scalar s) { return is_signed(s) ? (scalar)(s + 1) : s; }
static int random_width(void) { return (int)ONE_OF(2, 2, 3, 3, 4, 4, 4, 8); }

type random_type(const generator *g) {
  const scalar element = random_scalar_type(g);
  return g->uses.vectors && chance(35) ? (type){unsigned_form(element), random_width()} : scalar_type(element);
}

expression *reshaped(expression *e, type t) {
  if (e->type.width == 1) {
    e = converted(t.element, e);
    return t.width == 1 ? e : new_expression((expression){.kind = COMPOSITION, .type = t, .operands = {e}});
  }
  // Vectors have no conversion from floats here: it would be undefined for too many of them.
  const bool goes_through_scalar = is_float(e->type.element) && !is_float(t.element) && t.width > 1;
  if (e->type.width == t.width && !goes_through_scalar && chance(75)) return converted(t.element, e);
  expression swizzle = {.kind = SWIZZLE, .type = {e->type.element, goes_through_scalar ? 1 : t.width}, .operands = {e}};
  for (int i = 0; i < swizzle.type.width; i++) swizzle.picks[i] = below(e->type.width);
  return goes_through_scalar ? reshaped(new_expression(swizzle), t) : converted(t.element, new_expression(swizzle));
}

expression *random_access(const scope *s, array *a, expression *index) {
  expression *access = element(a, index, below(a->record->field_count));
  const bool is_plain = !a->record->struct_number && access->type.width == 1 && !is_signed(access->type.element);
  variable *pointer = s->wants_uniform ? NULL : pick_variable(s, POINTER, POINTER);
  if (pointer && pointer->points_into == a && chance(70)) {
    access->variable = pointer;
    access->operands[0] = chance(70) ? literal(I32, below(3)) : random_small_number(s);
  } else if (a->twin && chance(40)) {
    access->operands[access->operand_count++] = random_condition(s, 0);
  } else if (is_plain && is_buffer(a) && a->own_count <= 1 && s->g->uses.vectors && chance(25)) {
    access->type.width = random_width();
  }
  return access;
}

static bool is_unshared(const array *a) { return a->space == OUTPUT ? a->own != NULL : !is_local(a); }
static bool is_readable(const array *a) { return is_unshared(a) || (is_local(a) && !a->is_atomic); }

static expression *random_load(const scope *s) {
  array *a = pick_array(s, s->wants_uniform || chance(40) ? is_read_only
                           : s->avoids_local_memory       ? is_unshared
                                                          : is_readable);
  return random_access(s, a, a->space == OUTPUT ? random_own_index(s, a) : random_index(s, a));
}

static expression *random_query(const scope *s) {
  const bool groups = s->g->uses.groups;
  const query q = s->wants_uniform
                      ? (query)(groups ? ONE_OF(GLOBAL_SIZE, LOCAL_SIZE, GROUP_ID, GROUP_COUNT) : GLOBAL_SIZE)
                      : (query)between(GLOBAL_ID, groups ? GROUP_COUNT : GLOBAL_OFFSET);
  return ask(q, below(chance(90) ? (int)s->g->program->launch.work_dim : 3));
}

static expression *random_leaf(const scope *s, type t) {
  const int roll = below(100);
  if (roll < 15) {
    return new_expression(
        (expression){.kind = LITERAL, .type = t, .literal = interesting_value(t.element, random_bits())});
  }
  if (s->g->uses.only_narrow && roll < 28) return reshaped(random_load(s), t);
  if (roll < 20) return reshaped(random_query(s), t);
  if (roll < 28) return reshaped(random_index(s, NULL), t);
  if (roll < 50) return reshaped(random_load(s), t);
  variable *v = s->wants_uniform || roll < 58 ? NULL : pick_variable(s, chance(70) ? ORDINARY : IDENTITY, ORDINARY);
  return reshaped(read_variable(v && v->role != POINTER ? v : pick_variable(s, ARGUMENT, ARGUMENT)), t);
}

static expression *random_division(const scope *s, type t, int depth) {
  scope divisors = *s;
  divisors.wants_uniform |= chance(40);
  expression *e = binary((operation)between(DIVIDE, REMAINDER), random_expression(s, t, depth),
                         random_expression(&divisors, t, below(depth + 1)));
  e->guard_comes_last = chance(50);
  return e;
}

static expression *random_composition(const scope *s, type t, int depth) {
  expression e = {.kind = COMPOSITION, .type = t};
  for (int i = 0; i < t.width && i < MAX_OPERANDS; i++)
    e.operands[i] = random_expression(s, scalar_type(t.element), depth / 2);
  return new_expression(e);
}

expression *random_expression(const scope *s, type t, int depth) {
  if (depth == 0 || chance(15)) return random_leaf(s, t);
  depth--;
  const int roll = below(100);
  if (roll < 10) return reshaped(random_expression(s, random_type(s->g), depth), t);
  if (roll < 18 && s->g->uses.branches) {
    return conditional(random_condition(s, depth), random_expression(s, t, depth), random_expression(s, t, depth));
  }
  if (roll < 22) return reshaped(random_condition(s, depth), t);
  if (roll < 28 && is_float(t.element))
    return new_expression((expression){.kind = NEGATION, .type = t, .operands = {random_expression(s, t, depth)}});
  if (roll < 36 && t.width > 1) return random_composition(s, t, depth);
  if (roll < 36 && !is_float(t.element) && s->g->uses.divisions) return random_division(s, t, depth);
  const operation op = (operation)(is_float(t.element) || chance(40) ? between(ADD, MULTIPLY) : between(ADD, MAXIMUM));
  return binary(op, random_expression(s, t, depth), random_expression(s, t, depth));
}

// True for a run of work-items, so that some registers have every lane live and others none.
static expression *random_id_test(const scope *s) {
  const generator *g = s->g;
  const operation op = (operation)(chance(55) ? LESS : between(LESS, NOT_EQUAL));
  switch (below(g->uses.groups ? 5 : 3)) {
    case 0: return binary(op, read_variable(g->linear_id), read_variable(g->limit));
    case 1: return binary(op, read_variable(g->ids[0]), with_literal(SUBTRACT, read_variable(g->width), below(20)));
    case 2: return with_literal(op, random_index(s, NULL), below(chance(50) ? 40 : g->item_count));
    case 3: return with_literal(op, ask(LOCAL_ID, below((int)g->program->launch.work_dim)), below(chance(50) ? 2 : 20));
    default: {
      scope uniform = *s;
      uniform.wants_uniform = true;
      return binary(op, read_variable(g->local_id), random_index(&uniform, NULL));
    }
  }
}

expression *random_condition(const scope *s, int depth) {
  if (depth > 0 && chance(25)) {
    return logical((operation)between(AND, OR), random_condition(s, depth - 1), random_condition(s, depth - 1));
  }
  if (!s->wants_uniform && chance(35)) return random_id_test(s);
  if (chance(35)) {
    expression *bits = with_literal(AND, random_expression(s, scalar_type(U32), depth), ONE_OF(1, 2, 3, 8, 15));
    return with_literal((operation)between(EQUAL, NOT_EQUAL), bits, 0);
  }
  const type t = scalar_type(random_scalar_type(s->g));
  return binary((operation)between(LESS, chance(75) ? GREATER_OR_EQUAL : NOT_EQUAL), random_expression(s, t, depth),
                random_expression(s, t, depth / 2));
}

expression *random_small_number(const scope *s) {
  if (chance(s->wants_uniform ? 60 : 10)) return chance(50) ? literal(I32, below(10)) : read_variable(s->g->small);
  return with_literal(AND, random_expression(s, scalar_type(I32), below(2)), ONE_OF(3, 7));
}
