#include "tests/random/interpret.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_STEPS = 6000, MAX_ELEMENT_COMPONENTS = MAX_FIELDS * MAX_WIDTH };

typedef struct work_item {
  int number, steps;
  uint64_t local_id[3];
  statement *last;  // where it stopped
  statement *callers[MAX_FUNCTIONS];
  component (*variables)[MAX_WIDTH];
  cell *private_cells;
} work_item;

typedef struct machine {
  program *program;
  memory memories[MAX_ARRAYS];
  size_t private_offsets[MAX_ARRAYS], private_count;
  uint64_t group_id[3], group_size[3];
  work_item *items, *item;
  visitor visitor;
  statement *statement;
  jmp_buf restart;
} machine;

static _Noreturn void remove_statement(machine *m, statement *s) {
  s->kind = NOTHING;
  longjmp(m->restart, 1);
}

static _Noreturn void remove_load(machine *m, expression *load) {
  if (load->field == WHOLE_ELEMENT) remove_statement(m, m->statement);
  *load = (expression){.kind = LITERAL, .type = load->type};
  longjmp(m->restart, 1);
}

static void evaluate(machine *m, expression *e, component *out);

static component evaluate_scalar(machine *m, expression *e) {
  component value[MAX_WIDTH] = {0};
  evaluate(m, e, value);
  return value[0];
}

// The components that an ELEMENT names. None, if its guard stops it.
typedef struct place {
  const array *array;
  size_t first;
  int count;
} place;

static void extend(machine *m, const array *a, uint64_t end) {
  if (m->memories[a->number].extent < (int)end) m->memories[a->number].extent = (int)end;
}

static place locate(machine *m, expression *e) {
  const uint64_t scale = (uint64_t)index_scale(e);
  const uint64_t index =
      evaluate_scalar(m, e->operands[0]) + (e->variable ? m->item->variables[e->variable->number][0] : 0);
  if (index >= (uint64_t)e->array->length / scale) {
    e->is_guarded = true;
    return (place){0};
  }
  const array *a = e->operand_count > 1 && evaluate_scalar(m, e->operands[1]) ? e->array->twin : e->array;
  extend(m, a, (index + 1) * scale);
  const size_t start = index * scale * (size_t)a->record->component_count;
  if (e->field == WHOLE_ELEMENT) return (place){a, start, a->record->component_count};
  return (place){a, start + (size_t)a->record->fields[e->field].first_component, e->type.width};
}

static cell *cell_at(const machine *m, const array *a, size_t number) {
  if (a->space == PRIVATE) return &m->item->private_cells[m->private_offsets[a->number] + number];
  return &m->memories[a->number].cells[number];
}

static bool read_component(machine *m, const array *a, size_t number, visitor who, component *out) {
  cell *c = is_read_only(a) ? NULL : cell_at(m, a, number);
  const bool is_written = c && c->written.time;
  *out = is_written ? c->value : is_buffer(a) ? initial_component(m->program, a, number) : 0;
  return (is_written || is_buffer(a) || a->is_zeroed) && (!c || note_read(c, who));
}

static void load(machine *m, expression *e, place from, component *out) {
  for (int i = 0; i < from.count; i++) {
    if (!read_component(m, from.array, from.first + (size_t)i, m->visitor, &out[i])) remove_load(m, e);
  }
}

static void store(machine *m, place to, visitor who, const component *values) {
  for (int i = 0; i < to.count; i++) {
    if (!write_cell(cell_at(m, to.array, to.first + (size_t)i), who, values[i])) remove_statement(m, m->statement);
  }
}

static uint64_t answer(const machine *m, query q, int d) {
  const pcl_launch_header *launch = &m->program->launch;
  switch (q) {
    case GLOBAL_ID: return launch->global_offset[d] + m->group_id[d] * launch->local_size[d] + m->item->local_id[d];
    case GLOBAL_SIZE: return launch->global_size[d];
    case GLOBAL_OFFSET: return launch->global_offset[d];
    case LOCAL_ID: return m->item->local_id[d];
    case LOCAL_SIZE: return m->group_size[d];
    case GROUP_ID: return m->group_id[d];
    default: return launch->group_count[d];
  }
}

static component cut_short(const machine *m, const expression *e, component operand) {
  if (!cuts_operands(m->program, e)) return operand;
  if (e->kind == CONVERSION) return from_integer(I16, (int64_t)operand);
  uint32_t bits = 0;
  encode(F32, operand, &bits);
  bits = (bits & KEPT_BITS) | SET_BITS;
  return decode(F32, &bits);
}

// For the kinds that evaluate every operand, or have none.
static component compute(const machine *m, expression *e, component operands[][MAX_WIDTH], int i) {
  switch (e->kind) {
    case LITERAL: return e->literal;
    case VARIABLE: return m->item->variables[e->variable->number][i];
    case QUERY: return answer(m, e->query, e->dimension);
    case BINARY:
      return operate(e->operation, e->operands[0]->type, cut_short(m, e, operands[0][i]),
                     cut_short(m, e, operands[1][i]), &e->is_guarded);
    case NEGATION: return operands[0][i] ^ (component)1 << 63;
    case CONVERSION:
      return convert(cuts_operands(m->program, e) ? I16 : e->operands[0]->type.element, e->type.element,
                     cut_short(m, e, operands[0][i]), &e->is_guarded);
    case SWIZZLE: return operands[0][e->picks[i]];
    default: return operands[i % e->operand_count][0];
  }
}

static void evaluate(machine *m, expression *e, component *out) {
  if (e->kind == ELEMENT) {
    memset(out, 0, (size_t)e->type.width * sizeof *out);
    load(m, e, locate(m, e), out);
  } else if (e->kind == CONDITIONAL) {
    evaluate(m, e->operands[evaluate_scalar(m, e->operands[0]) ? 1 : 2], out);
  } else if (e->kind == LOGICAL) {
    const bool first = evaluate_scalar(m, e->operands[0]);
    *out = first == (e->operation == OR) ? first : evaluate_scalar(m, e->operands[1]) != 0;
  } else {
    component operands[MAX_OPERANDS][MAX_WIDTH];
    for (int i = 0; i < e->operand_count; i++) evaluate(m, e->operands[i], operands[i]);
    for (int i = 0; i < e->type.width; i++) out[i] = compute(m, e, operands, i);
  }
}

static void set_variable(machine *m, const expression *target, const component *values) {
  const bool is_part = target->kind == SWIZZLE;
  component *all = m->item->variables[(is_part ? target->operands[0] : target)->variable->number];
  memcpy(is_part ? &all[target->picks[0]] : all, values, (size_t)target->type.width * sizeof *values);
}

static void assign(machine *m, expression *target, expression *value) {
  component values[MAX_WIDTH];
  const place to = target->kind == ELEMENT ? locate(m, target) : (place){0};
  if (target->kind == ELEMENT && !to.count) return;
  evaluate(m, value, values);
  if (to.count) {
    store(m, to, m->visitor, values);
  } else {
    set_variable(m, target, values);
  }
}

static void copy(machine *m, const statement *s) {
  const place to = locate(m, s->target);
  const place from = to.count ? locate(m, s->value) : to;
  component values[MAX_ELEMENT_COMPONENTS] = {0};
  load(m, s->value, from, values);
  if (from.count) store(m, to, m->visitor, values);
}

static void advance(machine *m, statement *s) {
  const variable *pointer = s->target->variable;
  const component step = evaluate_scalar(m, s->value);
  component *index = m->item->variables[pointer->number];
  *index += step;
  if (*index > (component)pointer->points_into->length) remove_statement(m, s);
  extend(m, pointer->points_into, *index);
}

// Returns the rise in the square of the value.
static component update_atomically(machine *m, place at, component operand) {
  visitor who = m->visitor;
  who.now.item = ATOMICALLY;
  component old;
  if (!read_component(m, at.array, at.first, who, &old)) remove_statement(m, m->statement);
  const component new = operate(at.array->atomic_operation, at.array->record->fields[0].type, old, operand, &(bool){0});
  store(m, at, who, &new);
  return new * new - old * old;
}

static void run_atomic(machine *m, const statement *s) {
  const place at = locate(m, s->target);
  if (!at.count) return;
  const component rise = update_atomically(m, at, evaluate_scalar(m, s->value));
  if (at.array->witness) update_atomically(m, (place){at.array->witness, 0, 1}, rise);
}

static statement *enclosing(statement *s, int kind, int other_kind) {
  while (s && (int)s->kind != kind && (int)s->kind != other_kind) s = s->parent;
  return s;
}

static statement *after(machine *m, statement *s);

static statement *test_loop(machine *m, statement *loop) {
  return evaluate_scalar(m, loop->condition) ? loop->body : after(m, loop);
}

static statement *repeat_loop(machine *m, statement *loop) {
  m->statement = loop;
  assign(m, loop->target, loop->step);
  return test_loop(m, loop);
}

static statement *leave_function(machine *m, const statement *function, expression *value) {
  statement *caller = m->item->callers[function->number];
  if (!caller) return NULL;
  component result[MAX_WIDTH] = {0};
  if (value) evaluate(m, value, result);
  set_variable(m, caller->target, result);
  return after(m, caller);
}

static statement *after(machine *m, statement *s) {
  if (s->next) return s->next;
  if (s->parent->kind == FUNCTION) return leave_function(m, s->parent, NULL);
  return s->parent->kind == LOOP ? repeat_loop(m, s->parent) : after(m, s->parent);
}

static statement *enter_function(machine *m, statement *call) {
  const statement *function = call->destination;
  component argument[MAX_WIDTH];
  evaluate(m, call->value, argument);
  for (int i = 0; i < m->program->variable_count; i++) {
    if (m->program->variables[i]->function == function) memset(m->item->variables[i], 0, sizeof m->item->variables[i]);
  }
  set_variable(m, function->target, argument);
  m->item->callers[function->number] = call;
  return function->body;
}

static statement *enter_switch(machine *m, statement *choice) {
  const int number = (int)evaluate_scalar(m, choice->condition);
  statement *fallback = NULL;
  for (statement *s = choice->body; s; s = s->next) {
    if (s->kind == CASE && s->number < 0) fallback = s;
    if (s->kind == CASE && s->number == number) return s;
  }
  return fallback ? fallback : after(m, choice);
}

// Returns the statement that comes next.
static statement *execute(machine *m, statement *s) {
  switch (s->kind) {
    case ASSIGN: assign(m, s->target, s->value); break;
    case COPY: copy(m, s); break;
    case ADVANCE: advance(m, s); break;
    case ATOMIC: run_atomic(m, s); break;
    case BLOCK: return s->body;
    case IF: return evaluate_scalar(m, s->condition) ? s->body : s->otherwise ? s->otherwise : after(m, s);
    case LOOP: assign(m, s->target, s->value); return s->tests_last ? s->body : test_loop(m, s);
    case SWITCH: return enter_switch(m, s);
    case BREAK: return after(m, enclosing(s, LOOP, SWITCH));
    case CONTINUE: return repeat_loop(m, enclosing(s, LOOP, LOOP));
    case GOTO: return is_present(s->destination) ? s->destination : after(m, s);
    case CALL: return enter_function(m, s);
    case RETURN: return leave_function(m, enclosing(s, FUNCTION, FUNCTION), s->value);
    default: break;
  }
  return after(m, s);
}

// Returns the barrier that it stopped at, or NULL at the end.
static statement *run_to_barrier(machine *m, work_item *item) {
  m->item = item;
  m->visitor.now.item = item->number;
  for (statement *s = after(m, item->last); s; s = execute(m, s)) {
    m->statement = s;
    statement *culprit = ++item->steps > MAX_STEPS ? enclosing(s, LOOP, GOTO) : NULL;
    if (culprit) remove_statement(m, culprit);
    if (s->kind == BARRIER) return item->last = s;
  }
  return NULL;
}

static size_t cell_count(const array *a) { return (size_t)a->length * (size_t)a->record->component_count; }

static void start_item(machine *m, work_item *item, uint64_t index, int number) {
  const program *p = m->program;
  const uint64_t *size = m->group_size;
  *item = (work_item){
      .number = number,
      .local_id = {index % size[0], index / size[0] % size[1], index / size[0] / size[1]},
      .last = kernel_of(p)->body,
      .variables = item->variables ? item->variables : allocate((size_t)p->variable_count, sizeof *item->variables),
      .private_cells = item->private_cells ? item->private_cells : allocate(m->private_count, sizeof(cell))};
  for (int i = 0; i < p->variable_count; i++)
    memcpy(item->variables[i], p->variables[i]->argument, sizeof *item->variables);
  memset(item->private_cells, 0, m->private_count * sizeof(cell));
}

static void clear_arrays(machine *m, bool (*is_cleared)(const array *)) {
  for (int i = 0; i < m->program->array_count; i++) {
    const array *a = m->program->arrays[i];
    if (is_cleared(a) && m->memories[i].cells) memset(m->memories[i].cells, 0, cell_count(a) * sizeof(cell));
  }
}

static void run_group(machine *m, uint64_t group) {
  const pcl_launch_header *launch = &m->program->launch;
  uint64_t rest = group;
  for (int d = 0; d < 3; d++) {
    m->group_id[d] = rest % launch->group_count[d];
    rest /= launch->group_count[d];
    const uint64_t left = launch->global_size[d] - m->group_id[d] * launch->local_size[d];
    m->group_size[d] = left < launch->local_size[d] ? left : launch->local_size[d];
  }
  const uint64_t count = product(m->group_size);
  for (uint64_t i = 0; i < count; i++) start_item(m, &m->items[i], i, (int)(group * product(launch->local_size) + i));
  clear_arrays(m, is_local);

  m->visitor.group_start = m->visitor.now.time + 1;
  statement *barrier;
  do {
    m->visitor.now.time++;
    barrier = run_to_barrier(m, &m->items[0]);
    for (uint64_t i = 1; i < count; i++) {
      statement *reached = run_to_barrier(m, &m->items[i]);
      if (reached != barrier) remove_statement(m, reached ? reached : barrier);
    }
  } while (barrier);
}

const memory *interpret_and_mend(program *p) {
  machine *m = allocate(1, sizeof *m);
  m->program = p;
  m->items = allocate(product(p->launch.local_size), sizeof *m->items);
  for (int i = 0; i < p->array_count; i++) {
    const array *a = p->arrays[i];
    m->private_offsets[i] = m->private_count;
    if (a->space == PRIVATE) m->private_count += cell_count(a);
    if (a->space == OUTPUT || is_local(a)) m->memories[i].cells = allocate(cell_count(a), sizeof(cell));
  }

  if (setjmp(m->restart)) clear_arrays(m, is_buffer);
  for (int i = 0; i < p->array_count; i++) m->memories[i].extent = 1;
  for (uint64_t group = 0; group < product(p->launch.group_count); group++) run_group(m, group);
  return m->memories;
}
