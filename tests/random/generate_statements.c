#include "tests/random/generate.h"
#include "tests/random/random.h"

static int random_depth(void) { return (int)ONE_OF(0, 1, 1, 2, 2, 3); }

static void assign_random_value(const scope *s, cursor *at, expression *target) {
  append_assignment(at, target, random_expression(s, target->type, random_depth()));
}

void accumulate(cursor *at, expression *target, expression *value) {
  const operation op = is_float(target->type.element) ? ADD : (operation)ONE_OF(ADD, ADD, SUBTRACT, XOR);
  append_assignment(at, target, binary(op, target, value));
}

void keep_in_variable(const scope *s, cursor *at, expression *value) {
  expression *kept = read_variable(pick_variable(s, ORDINARY, ORDINARY));
  accumulate(at, kept, reshaped(value, kept->type));
}

static bool make_assignment(const scope *s, cursor *at) {
  expression *target = read_variable(pick_variable(s, ORDINARY, ORDINARY));
  if (target->type.width > 1 && chance(30)) {
    target = new_expression((expression){.kind = SWIZZLE,
                                         .type = {target->type.element, 1},
                                         .operands = {target},
                                         .picks = {below(target->type.width)}});
  }
  scope values = *s;
  values.wants_uniform = chance(15);  // it still varies once divergent paths join
  if (chance(25)) {
    assign_random_value(&values, at, target);
  } else {
    accumulate(at, target, random_expression(&values, target->type, random_depth()));
  }
  return true;
}

static bool takes_stores(const array *a) { return a->space == PRIVATE || (a->space == OUTPUT && a->own); }

static expression *store_index(const scope *s, const array *a) {
  return a->space == PRIVATE || chance(5) ? random_index(s, a) : random_own_index(s, a);
}

static bool make_store(const scope *s, cursor *at) {
  array *a = pick_array(s, takes_stores);
  expression *index = store_index(s, a);
  assign_random_value(s, at, random_access(s, a, index));
  for (int field = 0; a->record->struct_number && field < a->record->field_count; field++) {
    if (chance(50)) assign_random_value(s, at, element(a, index, field));
  }
  for (int step = 0; step < a->own_count && a->own_count > 1; step++) {
    if (chance(60)) assign_random_value(s, at, element(a, with_literal(ADD, a->own, step), 0));
  }
  return true;
}

static bool holds_structs(const array *a) { return a->record->struct_number && a->space != OUTPUT; }

static bool make_copy(const scope *s, cursor *at) {
  array *from = pick_array(s, holds_structs), *to = pick_array(s, takes_stores);
  if (!from || from == to || from->record != to->record) return false;
  append(at, (statement){.kind = COPY,
                         .target = element(to, store_index(s, to), WHOLE_ELEMENT),
                         .value = element(from, random_index(s, from), WHOLE_ELEMENT)});
  return true;
}

static bool is_shared_output(const array *a) { return a->space == OUTPUT && !a->own && !a->is_atomic && !a->is_result; }

// To one address: by a single work-item, or of one value by many.
static bool make_uniform_store(const scope *s, cursor *at) {
  const generator *g = s->g;
  array *a = pick_array(s, is_shared_output);
  if (!a) return false;
  expression *target = element(a, literal(I32, below(a->length)), 0);
  if (chance(30)) {
    append_assignment(at, target, literal(I32, 1));
    return true;
  }
  const bool is_per_group = g->uses.groups && g->program->launch.work_dim == 1 && chance(60);
  cursor inside = begin_if(at, is_per_group ? with_literal(EQUAL, read_variable(g->local_id), below(2))
                                            : with_literal(EQUAL, read_variable(g->linear_id), below(g->item_count)));
  assign_random_value(s, &inside, is_per_group ? element(a, ask(GROUP_ID, 0), 0) : target);
  return true;
}

static bool takes_atomics(const array *a) { return a->is_atomic; }

static bool make_atomic(const scope *s, cursor *at) {
  array *a = pick_array(s, takes_atomics);
  if (!a) return false;
  scope operands = *s;
  operands.wants_uniform = chance(40);
  expression *target = element(a, with_literal(REMAINDER, converted(U32, random_index(&operands, a)), a->length), 0);
  operands.wants_uniform = chance(25);
  append(at, (statement){.kind = ATOMIC, .target = target, .value = random_expression(&operands, target->type, 1)});
  return true;
}

static bool make_advance(const scope *s, cursor *at) {
  variable *pointer = pick_variable(s, POINTER, POINTER);
  if (!pointer) return false;
  scope steps = *s;
  steps.wants_uniform = chance(70);
  expression *step = chance(30) ? read_variable(s->g->width) : random_small_number(&steps);
  append(at, (statement){.kind = ADVANCE, .target = read_variable(pointer), .value = step});
  return true;
}

// The scope inside a construct, and for its controlling expression.
static scope nested(const scope *s, bool is_uniform) {
  scope inner = *s;
  inner.depth++;
  inner.wants_uniform = is_uniform;
  if (s->is_converged && !is_uniform)
    inner.is_converged = inner.may_break = inner.may_continue = inner.may_return = false;
  return inner;
}

static void generate_block(scope s, statement *parent, statement **out_first) {
  s.wants_uniform = false;
  cursor inside = begin_block(parent, out_first);
  generate_statements(&s, &inside, between(1, 4));
}

static bool prefers_uniform(const scope *s) { return chance(s->is_converged ? 60 : 35); }

// The same value in a form that seems to vary, as the conditions around legal barriers may.
static expression *disguised(const scope *s, expression *uniform) {
  if (!s->is_converged || chance(75)) return uniform;
  return binary(ADD, uniform, binary(DIVIDE, read_variable(s->g->local_id), read_variable(s->g->local_size)));
}

static bool make_if(const scope *s, cursor *at) {
  if (!s->g->uses.branches || s->depth == MAX_DEPTH) return false;
  const scope inner = nested(s, prefers_uniform(s));
  statement *branch =
      append(at, (statement){.kind = IF, .condition = disguised(&inner, random_condition(&inner, below(3)))});
  generate_block(inner, branch, &branch->body);
  if (chance(40)) generate_block(inner, branch, &branch->otherwise);
  return true;
}

static statement counting_loop(const scope *s, expression *counter) {
  expression *bound = disguised(s, random_small_number(s));
  if (chance(20)) {
    return (statement){.value = with_literal(SHIFT_LEFT, bound, below(3)),
                       .condition = with_literal(GREATER, counter, 0),
                       .step = with_literal(chance(50) ? SUBTRACT : SHIFT_RIGHT, counter, 1)};
  }
  expression *condition = binary(LESS, counter, bound);
  return (statement){.value = chance(75) ? literal(I32, 0) : with_literal(SUBTRACT, random_small_number(s), 2),
                     .condition = chance(20) ? logical(AND, condition, random_condition(s, 1)) : condition,
                     .step = with_literal(ADD, counter, ONE_OF(1, 1, 1, 2, 3))};
}

// Work-items take turns over a range. If the group must stay together, each gets as many turns.
static statement striding_loop(const scope *s, expression *counter) {
  const generator *g = s->g;
  const bool is_local = g->uses.groups && (s->is_converged || chance(50));
  expression *stride = is_local ? converted(I32, read_variable(g->local_size)) : literal(I32, g->item_count);
  expression *end = with_literal(MULTIPLY, stride, between(1, 4));
  return (statement){.value = read_variable(is_local ? g->local_id : g->linear_id),
                     .condition = binary(LESS, counter, s->is_converged ? end : with_literal(SUBTRACT, end, below(9))),
                     .step = binary(ADD, counter, stride)};
}

static bool make_loop(const scope *s, cursor *at) {
  if (!s->g->uses.loops || s->depth == MAX_DEPTH) return false;
  scope inner = nested(s, prefers_uniform(s));
  variable *counter = add_variable(s, COUNTER, scalar_type((scalar)ONE_OF(I32, I32, I32, U32, I64)));
  const bool strides = chance(20);
  statement head = (strides ? striding_loop : counting_loop)(&inner, read_variable(counter));
  head.kind = LOOP;
  head.target = read_variable(counter);
  head.value = converted(counter->type.element, head.value);
  head.tests_last = chance(15);
  statement *loop = append(at, head);

  // Only a barrier's legality rests on the counter being uniform.
  if (!inner.is_converged || !strides) inner.counters[inner.counter_count++] = counter;
  inner.may_break = inner.may_continue = true;
  generate_block(inner, loop, &loop->body);
  if (chance(30)) keep_in_variable(s, at, read_variable(counter));  // it varies if lanes left at different times
  return true;
}

static bool make_switch(const scope *s, cursor *at) {
  if (!s->g->uses.switches || s->depth == MAX_DEPTH) return false;
  scope inner = nested(s, prefers_uniform(s));
  statement *choice = append(at, (statement){.kind = SWITCH, .condition = random_small_number(&inner)});
  inner.wants_uniform = false;
  inner.may_break = true;
  cursor inside = begin_block(choice, &choice->body);
  const int case_count = between(2, 5), default_position = below(case_count + 2);
  for (int i = 0, number = below(2); i < case_count; i++, number += between(1, 2)) {
    append(&inside, (statement){.kind = CASE, .number = i == default_position ? -1 : number});
    generate_statements(&inner, &inside, below(3));
    if (chance(70)) append(&inside, (statement){.kind = BREAK});
  }
  return true;
}

static bool make_jump(const scope *s, cursor *at) {
  if (!s->g->uses.jumps) return false;
  const scope inner = nested(s, s->is_converged || chance(20));
  const int kind = (int)ONE_OF(BREAK, BREAK, CONTINUE, CONTINUE, RETURN);
  if (!(kind == BREAK ? s->may_break : kind == CONTINUE ? s->may_continue : s->may_return)) return false;
  expression *condition = random_condition(&inner, 0);
  cursor inside = begin_if(at, kind == RETURN ? logical(AND, condition, random_condition(&inner, 0)) : condition);
  if (chance(40)) make_assignment(s, &inside);
  statement *jump = append(&inside, (statement){.kind = kind});
  if (kind == RETURN && s->function->target) jump->value = random_expression(s, s->function->target->type, 1);
  return true;
}

// A place after any statement inside `parent`, however deep.
static void pick_place(statement *parent, int *seen, cursor *out) {
  for (int arm = 0; arm < 2; arm++) {
    for (statement *s = arm ? parent->otherwise : parent->body; s; s = s->next) {
      if (below(++*seen) == 0) out->last = s;
      pick_place(s, seen, out);
    }
  }
}

// Jumps go anywhere in a block, into its loops too, which makes them irreducible. Each is taken only a few times.
static bool make_gotos(const scope *s, cursor *at) {
  if (!s->g->uses.gotos || s->depth == MAX_DEPTH) return false;
  const scope inner = nested(s, false);
  statement *region = append(at, (statement){.kind = BLOCK});
  generate_block(inner, region, &region->body);
  for (int count = between(1, 3); count > 0; count--) {
    cursor from = {region->body}, to = from;
    pick_place(region, &(int){0}, &to);
    statement *label = append(&to, (statement){.kind = LABEL, .number = s->g->label_count++});
    pick_place(region, &(int){0}, &from);
    expression *taken = read_variable(add_variable(s, COUNTER, scalar_type(I32)));
    cursor inside =
        begin_if(&from, logical(AND, with_literal(LESS, taken, between(1, 3)), random_condition(&inner, 0)));
    append_assignment(&inside, taken, with_literal(ADD, taken, 1));
    append(&inside, (statement){.kind = GOTO, .destination = label});
  }
  return true;
}

static bool make_call(const scope *s, cursor *at) {
  if (s->function->number == 0) return false;
  statement *callee = s->g->program->functions[below(s->function->number)];
  if (s->g->function_has_barriers[callee->number] && !s->is_converged) return false;
  variable *result = add_variable(s, COUNTER, callee->target->type);
  append(at, (statement){.kind = CALL,
                         .target = read_variable(result),
                         .destination = callee,
                         .value = random_expression(s, result->type, 1)});
  keep_in_variable(s, at, read_variable(result));
  return true;
}

// Work-items write local memory, meet, and read what the others wrote.
static bool make_exchange(const scope *s, cursor *at) {
  if (!s->is_converged) return false;
  array *a = pick_array(s, is_local);
  if (chance(85)) append(at, (statement){.kind = BARRIER});
  if (a->own) {
    cursor writers = chance(40) ? begin_if(at, random_condition(s, 0)) : *at;
    const bool is_conditional = writers.last != at->last;
    scope values = *s;
    values.avoids_local_memory = chance(90);
    assign_random_value(&values, is_conditional ? &writers : at,
                        element(a, random_own_index(s, a), below(a->record->field_count)));
  }
  append(at, (statement){.kind = BARRIER});
  keep_in_variable(s, at, random_access(s, a, random_index(s, a)));
  if (a->is_atomic) append(at, (statement){.kind = BARRIER});
  return true;
}

// One step of a tree reduction: the first work-items fold in the elements of the next as many.
static bool make_fold(const scope *s, cursor *at) {
  array *a = s->is_converged ? pick_array(s, is_local) : NULL;
  if (!a || a->is_atomic) return false;
  expression *id = read_variable(s->g->local_id);
  expression *half = s->counter_count ? read_variable(s->counters[s->counter_count - 1]) : literal(I32, between(1, 33));
  append(at, (statement){.kind = BARRIER});
  cursor inside = begin_if(at, binary(LESS, id, half));
  accumulate(&inside, element(a, id, 0), element(a, binary(ADD, id, half), 0));
  append(at, (statement){.kind = BARRIER});
  return true;
}

static statement_maker *const makers[] = {
    make_assignment, make_assignment, make_assignment,    make_assignment, make_store,       make_store,
    make_copy,       make_copy,       make_uniform_store, make_atomic,     make_atomic,      make_atomic,
    make_jump,       make_jump,       make_jump,          make_advance,    make_if,          make_if,
    make_if,         make_loop,       make_loop,          make_loop,       make_switch,      make_jump,
    make_jump,       make_jump,       make_gotos,         make_call,       make_exchange,    make_exchange,
    make_exchange,   make_fold,       make_row_walk,      make_record_map, make_butterflies,
};

void generate_statements(const scope *s, cursor *at, int count) {
  for (int i = 0; i < count; i++) {
    if (s->g->statements_left-- <= 0) {
      if (s->depth > 0) make_assignment(s, at);
      return;
    }
    while (!makers[below(PCL_COUNT_OF(makers))](s, at)) continue;
  }
}
