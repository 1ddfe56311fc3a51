// Statements in the shapes that the compiler has special paths for, which chance alone seldom makes.
#include "tests/random/generate.h"
#include "tests/random/random.h"

enum { MAX_RECORD_LENGTH = 16 };

static bool is_input(const array *a) { return a->space == INPUT || a->space == CONSTANT; }

static expression *row_element(const scope *s, array *a, expression *column, int field) {
  return element(a, binary(ADD, binary(MULTIPLY, read_variable(s->g->linear_id), s->g->row_pitch), column), field);
}

static void store_in_row(const scope *s, cursor *at, expression *column, expression *value) {
  for (int field = 0; field < s->g->rows->record->field_count; field++) {
    expression *target = row_element(s, s->g->rows, column, field);
    (chance(25) ? accumulate : append_assignment)(at, target, reshaped(value, target->type));
  }
}

static cursor begin_loop(cursor *at, expression *counter, expression *start, expression *condition, expression *step) {
  statement *loop = append(at, (statement){.kind = LOOP,
                                           .target = counter,
                                           .value = converted(counter->type.element, start),
                                           .condition = condition,
                                           .step = step});
  return begin_block(loop, &loop->body);
}

static expression *new_counter(const scope *s) {
  return read_variable(add_variable(s, COUNTER, scalar_type((scalar)ONE_OF(I32, I32, U32, U64))));
}

// Each work-item goes along a row of its own: a[id * pitch + k].
bool make_row_walk(const scope *s, cursor *at) {
  const generator *g = s->g;
  if (!g->rows || s->depth > 1) return false;
  scope bounds = *s;
  bounds.wants_uniform = chance(50);
  expression *k = new_counter(s), *end = literal(I32, g->row_length);
  if (chance(60)) end = with_literal(MAXIMUM, binary(SUBTRACT, end, random_small_number(&bounds)), 0);
  cursor body = begin_loop(at, k, literal(I32, chance(80) ? 0 : 1), binary(LESS, k, end), with_literal(ADD, k, 1));
  array *from = pick_array(s, is_input);
  expression *loaded = row_element(s, from, k, below(from->record->field_count));
  keep_in_variable(s, &body, loaded);
  if (chance(20)) {
    cursor leaving = begin_if(&body, random_condition(s, 0));
    append(&leaving, (statement){.kind = chance(50) ? BREAK : CONTINUE});
  }
  if (chance(60)) store_in_row(s, &body, k, chance(50) ? loaded : read_variable(pick_variable(s, ORDINARY, ORDINARY)));
  return true;
}

// Reads a short row and then writes one, as kernels do with packed pixels.
bool make_record_map(const scope *s, cursor *at) {
  const int length = s->g->row_length;
  if (!s->g->rows || s->depth > 0 || length * s->g->rows->record->component_count > 2 * MAX_RECORD_LENGTH ||
      length > MAX_RECORD_LENGTH) {
    return false;
  }
  cursor inside = chance(30) ? begin_if(at, random_condition(s, 0)) : (cursor){0};
  if (inside.last) at = &inside;
  array *from = pick_array(s, is_input);
  expression *fields[3];
  for (size_t i = 0; i < PCL_COUNT_OF(fields); i++) {
    expression *loaded = row_element(s, from, literal(I32, length <= 4 ? (int)i % length : below(length)), 0);
    fields[i] = read_variable(add_variable(s, COUNTER, loaded->type));
    append_assignment(at, fields[i], loaded);
  }
  const bool has_gaps = chance(25);
  for (int column = 0; column < length; column++) {
    if (has_gaps && chance(30)) continue;
    store_in_row(s, at, literal(I32, column), binary(ADD, fields[below(3)], fields[below(3)]));
  }
  return true;
}

static void meet(cursor *at) { append(at, (statement){.kind = BARRIER}); }

// Every work-item reads a partner's element, and after a barrier changes its own.
static void exchange(const scope *s, cursor *at, array *a, expression *id, expression *distance) {
  const bool is_scan = chance(40);
  expression *theirs = element(a, binary(is_scan ? SUBTRACT : XOR, id, distance), 0);
  expression *held = read_variable(add_variable(s, COUNTER, theirs->type));
  cursor readers = is_scan ? begin_if(at, binary(GREATER_OR_EQUAL, id, distance)) : (cursor){0};
  append_assignment(is_scan ? &readers : at, held, theirs);
  meet(at);
  accumulate(at, element(a, id, 0), held);
}

// The low work-item of each pair changes both elements.
static void cross(cursor *at, array *a, expression *id, expression *distance) {
  expression *partner = binary(XOR, id, distance);
  cursor low =
      begin_if(at, chance(50) ? binary(GREATER, partner, id) : with_literal(EQUAL, binary(AND, id, distance), 0));
  accumulate(&low, element(a, id, 0), element(a, partner, 0));
  accumulate(&low, element(a, partner, 0), element(a, id, 0));
}

// The work-items that are left lie side by side, or ever further apart.
static void fold(cursor *at, array *a, expression *id, expression *distance) {
  expression *low_bits = with_literal(SUBTRACT, with_literal(MULTIPLY, distance, 2), 1);
  cursor left =
      begin_if(at, chance(65) ? binary(LESS, id, distance) : with_literal(EQUAL, binary(AND, id, low_bits), 0));
  accumulate(&left, element(a, id, 0), element(a, binary(ADD, id, distance), 0));
}

static bool is_plain_local(const array *a) { return is_local(a) && !a->is_atomic; }

// A loop with barriers in which a distance halves or doubles, as in trees, scans and sorting networks.
bool make_butterflies(const scope *s, cursor *at) {
  const generator *g = s->g;
  if (!g->uses.butterflies || !s->is_converged || s->depth > 1) return false;
  array *a = pick_array(s, is_plain_local);
  expression *id = read_variable(g->local_id), *distance = new_counter(s);
  expression *size = chance(50) ? read_variable(g->local_size) : literal(I32, g->group_size);
  meet(at);
  cursor body =
      chance(50) ? begin_loop(at, distance, with_literal(DIVIDE, size, 2), with_literal(GREATER, distance, 0),
                              chance(50) ? with_literal(SHIFT_RIGHT, distance, 1) : with_literal(DIVIDE, distance, 2))
                 : begin_loop(at, distance, literal(I32, 1), binary(LESS, distance, size),
                              with_literal(MULTIPLY, distance, 2));
  if (chance(40)) {
    exchange(s, &body, a, id, distance);
  } else {
    (chance(40) ? cross : fold)(&body, a, id, distance);
  }
  meet(&body);
  keep_in_variable(s, at, element(a, chance(70) ? id : literal(I32, 0), 0));
  meet(at);
  return true;
}
