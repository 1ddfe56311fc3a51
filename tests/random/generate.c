// The launch, the declarations, and the start and end of the kernel.
#include "tests/random/generate.h"

#include <err.h>
#include <stdlib.h>

#include "src/base/vc4/launch.h"
#include "tests/random/random.h"

enum { MAX_ITEMS = 4500, READ_ONLY_LENGTH = 70000 };  // the latter is past where a `ushort` wraps
enum { MAX_BY_VALUE_SIZE = 320, MAX_ROW_ELEMENTS = 40000 };

static features narrow_features(void) {
  return (features){.only_narrow = true,
                    .only_bytes = chance(60),
                    .vectors = chance(20),
                    .structs = chance(25),
                    .divisions = chance(15),
                    .branches = chance(50),
                    .loops = chance(30),
                    .jumps = chance(30),
                    .rows = chance(40)};
}

static features random_features(void) {
  if (chance(12)) return narrow_features();
  const int density = (int)ONE_OF(25, 50, 50, 80);
  features f = {.floats = chance(density),
                .doubles = chance(density),
                .longs = chance(density),
                .narrow_integers = chance(density),
                .vectors = chance(density),
                .structs = chance(density),
                .divisions = chance(density),
                .branches = chance(density + 30),
                .loops = chance(density + 30),
                .switches = chance(density / 2),
                .jumps = chance(density + 10),
                .gotos = chance(density / 3),
                .helpers = chance(density / 2),
                .groups = chance(60),
                .private_arrays = chance(density),
                .atomics = chance(density / 2),
                .pointers = chance(density / 2),
                .odd_indices = chance(70),
                .value_structs = chance(density / 2),
                .rows = chance(25)};
  f.barriers = f.groups && chance(65);
  f.butterflies = f.barriers && chance(35);
  return f;
}

static void choose_local_size(pcl_launch_header *launch, bool is_power_of_two) {
  static const uint64_t shapes[3][13][3] = {
      {{1}, {3}, {4}, {8}, {16}, {32}, {37}, {48}, {64}, {64}, {128}, {256}, {512}},
      {{1, 1},
       {3, 5},
       {4, 4},
       {2, 8},
       {4, 16},
       {8, 8},
       {8, 8},
       {16, 16},
       {16, 16},
       {32, 4},
       {128, 4},
       {1, 32},
       {20, 7}},
      {{1, 1, 1},
       {3, 2, 3},
       {4, 4, 4},
       {8, 8, 2},
       {16, 4, 2},
       {64, 2, 2},
       {2, 1, 16},
       {32, 4, 1},
       {17, 3, 2},
       {8, 1, 8},
       {2, 2, 2},
       {4, 4, 1},
       {1, 8, 4}},
  };
  const uint64_t *shape = shapes[launch->work_dim - 1][below(PCL_COUNT_OF(shapes[0]))];
  for (uint32_t d = 0; d < launch->work_dim; d++) launch->local_size[d] = shape[d];
  const uint64_t items = product(launch->local_size);
  if (is_power_of_two && (items < 16 || items > 256 || items & (items - 1))) choose_local_size(launch, true);
}

// Wide enough, often, for the largest tile and a remainder in each direction.
static uint64_t random_extent(uint32_t dimension, uint32_t dimensions) {
  if (dimension > 0) return (uint64_t)between(1, dimension == 1 ? 11 : 3);
  return (uint64_t)(chance(25)   ? between(1, 40)
                    : chance(25) ? ONE_OF(64, 128, 256)
                                 : between(100, dimensions == 1 ? 1100 : 290));
}

static pcl_launch_header random_launch(const features *uses, bool has_whole_groups) {
  pcl_launch_header launch = {
      .global_size = {1, 1, 1}, .local_size = {1, 1, 1}, .work_dim = (uint32_t)ONE_OF(1, 1, 2, 2, 3)};
  const bool has_local_size = uses->groups || chance(30), has_offset = chance(35);
  if (has_local_size) choose_local_size(&launch, uses->butterflies);
  for (uint32_t d = 0; d < launch.work_dim; d++) {
    uint64_t size = random_extent(d, launch.work_dim);
    if (!has_local_size) launch.local_size[d] = chance(60) ? size : (uint64_t)between(1, (int)size);
    if (d > 0 && has_local_size && chance(50)) size += launch.local_size[d];
    if (has_whole_groups) size += (launch.local_size[d] - size % launch.local_size[d]) % launch.local_size[d];
    launch.global_size[d] = size;
    if (has_offset)
      launch.global_offset[d] = (uint64_t)(chance(85) ? below(40) : ONE_OF(1LL << 31, 1LL << 32) - between(1, 70));
  }
  count_groups(&launch);
  return product(launch.global_size) <= MAX_ITEMS ? launch : random_launch(uses, has_whole_groups);
}

static void swap(uint64_t *sizes, int dimension) {
  const uint64_t first = sizes[0];
  sizes[0] = sizes[dimension];
  sizes[dimension] = first;
}

// Makes that dimension the long one, along which memory is contiguous.
static void turn_range(generator *g, int dimension) {
  pcl_launch_header *launch = &g->program->launch;
  for (int d = 0; d < 3; d++) g->dimensions[d] = d == 0 ? dimension : d == dimension ? 0 : d;
  swap(launch->global_size, dimension);
  swap(launch->local_size, dimension);
  count_groups(launch);
}

variable *add_variable(const scope *s, role role, type t) {
  program *p = s->g->program;
  if (p->variable_count == MAX_VARIABLES) errx(EXIT_FAILURE, "MAX_VARIABLES is too small");
  variable *v = allocate(1, sizeof *v);
  *v = (variable){.number = p->variable_count, .role = role, .type = t, .function = s->function};
  return p->variables[p->variable_count++] = v;
}

static variable *add_int_argument(const scope *s, int value) {
  variable *v = add_variable(s, ARGUMENT, scalar_type(I32));
  v->argument[0] = from_integer(I32, value);
  return v;
}

static void declare_shared_variables(const scope *s) {
  generator *g = s->g;
  g->width = add_int_argument(s, (int)g->program->launch.global_size[g->dimensions[0]]);
  g->limit = add_int_argument(s, g->item_count - (chance(30) ? 0 : below(g->item_count < 40 ? g->item_count : 40)));
  g->small = add_int_argument(s, between(1, 9));
  for (int count = between(1, 2); count > 0; count--) {
    variable *v = add_variable(s, ARGUMENT, random_type(g));
    for (int i = 0; i < v->type.width; i++) v->argument[i] = interesting_value(v->type.element, random_bits());
  }
  const type id_type = scalar_type((scalar)ONE_OF(I32, I32, I32, U32, U32, U64));
  for (int d = 0; d < 3; d++) g->ids[d] = add_variable(s, IDENTITY, id_type);
  g->linear_id = add_variable(s, IDENTITY, id_type);
  if (!g->uses.groups) return;
  g->local_id = add_variable(s, IDENTITY, id_type);
  g->local_size = add_variable(s, IDENTITY, id_type);
}

static array *add_array(program *p, array a) {
  array *added = allocate(1, sizeof a);
  *added = a;
  added->number = p->array_count;
  return p->arrays[p->array_count++] = added;
}

static const record *plain_record(type t) { return new_record(0, &t, 1); }

static const record *random_record(const generator *g) {
  const program *p = g->program;
  return p->struct_count && chance(50) ? p->structs[below(p->struct_count)] : plain_record(random_type(g));
}

static void declare_structs(const generator *g) {
  program *p = g->program;
  for (int count = g->uses.structs ? between(1, MAX_RECORDS) : 0; p->struct_count < count; p->struct_count++) {
    type fields[MAX_FIELDS] = {random_type(g)};
    const bool is_mixed = chance(50);
    for (int i = 1; i < MAX_FIELDS; i++) fields[i] = is_mixed ? random_type(g) : fields[0];
    p->structs[p->struct_count] = new_record(p->struct_count + 1, fields, between(2, MAX_FIELDS));
  }
}

static void add_with_twin(const generator *g, array a) {
  array *first = add_array(g->program, a);
  if (g->uses.pointers && chance(50)) first->twin = add_array(g->program, a);
}

// An array in which each of `count` work-items has elements of its own.
static array owned_array(const generator *g, space space, variable *id, int count) {
  const int own_count = (int)ONE_OF(1, 1, 1, 2, 3, 4);
  expression *own = random_permutation(g, id, count);
  return (array){.space = space,
                 .record = random_record(g),
                 .length = (count + 16) * (space == OUTPUT ? MAX_WIDTH : own_count),
                 .own = own_count > 1 ? with_literal(MULTIPLY, own, own_count) : own,
                 .own_count = own_count};
}

static void add_atomic_array(const generator *g, space space) {
  const array witness = {.space = OUTPUT, .record = plain_record(scalar_type(U32)), .length = 1, .is_result = true};
  add_array(g->program,
            (array){.space = space,
                    .record = plain_record(scalar_type((scalar)between(I32, U32))),
                    .length = (int)ONE_OF(1, 1, 4, 13, 64),
                    .is_atomic = true,
                    .atomic_operation = (operation)ONE_OF(ADD, ADD, ADD, SUBTRACT, AND, OR, XOR, MINIMUM, MAXIMUM),
                    .witness = chance(50) ? add_array(g->program, witness) : NULL});
}

static void declare_value_struct(const generator *g) {
  array a = {.space = BY_VALUE, .record = random_record(g), .length = (int)ONE_OF(1, 1, 2, 3, 9, 70)};
  while (a.length > 1 && a.length * a.record->size > MAX_BY_VALUE_SIZE) a.length /= 2;
  add_with_twin(g, a);
}

// Short rows are records, like the three bytes of a pixel. A long pitch makes rows share cache sets.
static void declare_rows(const scope *s) {
  generator *g = s->g;
  int pitch;
  do {
    g->row_length = (int)(g->uses.only_narrow || chance(30) ? ONE_OF(2, 3, 3, 3, 4, 5, 6, 8, 12, 16) : between(4, 70));
    pitch = chance(70) ? g->row_length : chance(50) ? g->row_length + between(1, 3) : (int)ONE_OF(256, 1024);
  } while (pitch * g->item_count > MAX_ROW_ELEMENTS);
  g->row_pitch = g->uses.only_narrow || chance(50) ? literal(I32, pitch) : read_variable(add_int_argument(s, pitch));
  g->rows = add_array(
      g->program,
      (array){.space = OUTPUT, .record = random_record(g), .length = pitch * g->item_count, .is_result = true});
}

static void declare_arrays(const generator *g) {
  for (int count = between(1, 3); count > 0; count--) {
    add_with_twin(
        g, (array){.space = chance(85) ? INPUT : CONSTANT, .record = random_record(g), .length = READ_ONLY_LENGTH});
  }
  for (int count = between(1, 2); count > 0; count--)
    add_with_twin(g, owned_array(g, OUTPUT, g->linear_id, g->item_count));
  if (chance(30))
    add_array(g->program, (array){.space = OUTPUT, .record = plain_record(scalar_type(U32)), .length = 64});
  for (int count = g->uses.barriers ? between(1, 2) : 0; count > 0; count--) {
    add_array(g->program, owned_array(g, chance(70) ? LOCAL : LOCAL_ARGUMENT, g->local_id, g->group_size));
  }
  for (int count = g->uses.private_arrays ? between(1, 2) : 0; count > 0; count--) {
    add_with_twin(g, (array){.space = PRIVATE,
                             .record = random_record(g),
                             .length = (int)ONE_OF(1, 2, 4, 5, 8, 19),
                             .is_zeroed = chance(40)});
  }
  if (g->uses.value_structs) declare_value_struct(g);
  if (g->uses.atomics) add_atomic_array(g, OUTPUT);
  if (g->uses.atomics && g->uses.barriers) add_atomic_array(g, chance(70) ? LOCAL : LOCAL_ARGUMENT);
}

// (z * height + y) * width + x
static expression *linear(expression *const ids[3], expression *width, expression *height, uint32_t dimensions) {
  if (dimensions == 1) return ids[0];
  expression *row = dimensions == 2 ? ids[1] : binary(ADD, binary(MULTIPLY, ids[2], height), ids[1]);
  return binary(ADD, binary(MULTIPLY, row, width), ids[0]);
}

static void set_identities(const generator *g, cursor *at) {
  const pcl_launch_header *launch = &g->program->launch;
  expression *ids[3], *local_ids[3], *group_size = ask(LOCAL_SIZE, 0);
  const int *dimensions = g->dimensions;
  for (int axis = 0; axis < 3; axis++) {
    const int d = dimensions[axis];
    ids[axis] = read_variable(g->ids[axis]);
    local_ids[axis] = converted(ids[axis]->type.element, ask(LOCAL_ID, d));
    if (d >= (int)launch->work_dim) continue;
    expression *id = ask(GLOBAL_ID, d);
    append_assignment(at, ids[axis], launch->global_offset[d] ? binary(SUBTRACT, id, ask(GLOBAL_OFFSET, d)) : id);
    if (d > 0) group_size = binary(MULTIPLY, group_size, ask(LOCAL_SIZE, d));
  }
  expression *width = chance(50) ? read_variable(g->width) : ask(GLOBAL_SIZE, dimensions[0]);
  append_assignment(at, read_variable(g->linear_id),
                    linear(ids, width, ask(GLOBAL_SIZE, dimensions[1]), launch->work_dim));
  if (!g->uses.groups) return;
  append_assignment(
      at, read_variable(g->local_id),
      linear(local_ids, ask(LOCAL_SIZE, dimensions[0]), ask(LOCAL_SIZE, dimensions[1]), launch->work_dim));
  append_assignment(at, read_variable(g->local_size), group_size);
}

// A loop over the array, which the group shares if it is local. Returns the loop's body.
static cursor begin_sweep(const scope *s, cursor *at, const array *a, expression **out_index) {
  expression *i = *out_index = read_variable(add_variable(s, COUNTER, scalar_type(I32)));
  statement *loop =
      append(at, (statement){.kind = LOOP,
                             .target = i,
                             .value = is_local(a) ? converted(I32, read_variable(s->g->local_id)) : literal(I32, 0),
                             .condition = with_literal(LESS, i, a->length),
                             .step = binary(ADD, i, is_local(a) ? read_variable(s->g->local_size) : literal(I32, 1))});
  return begin_block(loop, &loop->body);
}

static void fill_arrays(const scope *s, cursor *at) {
  const program *p = s->g->program;
  for (int n = 0; n < p->array_count; n++) {
    array *a = p->arrays[n];
    if (is_buffer(a) || a->is_zeroed) continue;
    expression *index;
    cursor inside = begin_sweep(s, at, a, &index);
    for (int field = 0; field < a->record->field_count; field++) {
      expression *target = element(a, index, field);
      expression *value = chance(50) ? index : binary(XOR, index, read_variable(s->g->linear_id));
      append_assignment(&inside, target, reshaped(value, target->type));
    }
  }
  if (s->g->uses.barriers) append(at, (statement){.kind = BARRIER});
}

static void store_results(const scope *s, cursor *at) {
  program *p = s->g->program;
  for (int n = 0; n < p->variable_count; n++) {
    variable *v = p->variables[n];
    if (v->function != s->function || v->role != ORDINARY) continue;
    array *result = add_array(
        p, (array){.space = OUTPUT, .record = plain_record(v->type), .length = s->g->item_count, .is_result = true});
    append_assignment(at, element(result, read_variable(s->g->linear_id), 0), read_variable(v));
  }
}

static scope begin_function(generator *g, bool has_barriers, cursor *out) {
  program *p = g->program;
  statement *function = allocate(1, sizeof *function);
  *function = (statement){.kind = FUNCTION, .number = p->function_count};
  g->function_has_barriers[function->number] = has_barriers;
  p->functions[p->function_count++] = function;
  *out = begin_block(function, &function->body);
  return (scope){.g = g, .function = function, .is_converged = has_barriers, .may_return = true};
}

static void add_ordinary_variables(const scope *s, cursor *at, int count) {
  for (int i = 0; i < count; i++) {
    const type t = random_type(s->g);
    expression *value = random_expression(s, t, 1);
    append_assignment(at, read_variable(add_variable(s, ORDINARY, t)), value);
  }
}

static void generate_helper(generator *g) {
  cursor at;
  const scope s = begin_function(g, g->uses.barriers && chance(40), &at);
  const type t = random_type(g);
  s.function->target = read_variable(add_variable(&s, PARAMETER, t));
  add_ordinary_variables(&s, &at, 1);
  expression *result = read_variable(pick_variable(&s, ORDINARY, ORDINARY));
  g->statements_left = between(1, 5);
  generate_statements(&s, &at, g->statements_left);
  append(&at, (statement){.kind = RETURN, .value = binary(ADD, s.function->target, reshaped(result, t))});
}

static void add_pointer(const scope *s, cursor *at) {
  expression *start = converted(I32, random_index(s, NULL));
  variable *pointer = add_variable(s, POINTER, scalar_type(I64));
  pointer->points_into = pick_array(s, is_read_only);
  append(at, (statement){.kind = ADVANCE, .target = read_variable(pointer), .value = start});
}

static void generate_kernel(generator *g) {
  cursor at;
  scope s = begin_function(g, g->uses.barriers, &at);
  set_identities(g, &at);
  fill_arrays(&s, &at);
  if (g->uses.pointers) add_pointer(&s, &at);
  add_ordinary_variables(&s, &at, between(1, 4));
  if (g->uses.rows) (chance(g->uses.only_narrow ? 20 : 70) ? make_row_walk : make_record_map)(&s, &at);
  make_butterflies(&s, &at);
  s.may_return = chance(50);
  g->statements_left = (int)ONE_OF(1, 3, 5, 8, 8, 12, 12, 24);
  generate_statements(&s, &at, g->statements_left);
  if (s.is_converged) {  // past the last barrier, work-items may leave one by one
    s.is_converged = false;
    g->statements_left = below(4);
    generate_statements(&s, &at, g->statements_left);
  }
  store_results(&s, &at);
}

static bool suits_device(const program *p, const features *uses) {
  const pcl_launch_header *launch = &p->launch;
  for (int d = 0; d < 3 && has_short_ids(p); d++) {
    if (launch->global_offset[d] + launch->global_size[d] > UINT32_MAX) return false;
  }
  return !p->is_for_videocore || !uses->groups || product(launch->local_size) <= PCL_VC4_MAX_WORK_GROUP_SIZE;
}

program *generate_program(uint64_t seed, bool is_for_videocore) {
  seed_random(seed);
  program *p = allocate(1, sizeof *p);
  generator g = {.program = p, .uses = random_features()};
  const bool has_whole_groups = g.uses.butterflies || chance(g.uses.groups ? 80 : 40);
  p->seed = seed;
  p->is_for_videocore = is_for_videocore;
  g.uses.doubles &= !is_for_videocore;
  do {
    p->launch = random_launch(&g.uses, has_whole_groups);
    turn_range(&g, chance(30) ? below((int)p->launch.work_dim) : 0);
  } while (!suits_device(p, &g.uses));
  p->options = g.uses.groups && !has_whole_groups ? "-w -cl-std=CL3.0" : chance(3) ? "-w -cl-opt-disable" : "-w";
  g.item_count = (int)product(p->launch.global_size);
  g.group_size = (int)product(p->launch.local_size);

  declare_shared_variables(&(scope){.g = &g});
  declare_structs(&g);
  declare_arrays(&g);
  if (g.uses.rows) declare_rows(&(scope){.g = &g});
  for (int count = g.uses.helpers ? between(1, MAX_FUNCTIONS - 1) : 0; count > 0; count--) generate_helper(&g);
  generate_kernel(&g);
  for (int i = 0; i < p->array_count; i++) {
    const bool may_use_vload = g.uses.vectors && p->arrays[i]->record->component_count == 1;
    p->arrays[i]->is_volatile = chance(4) && !may_use_vload;
    p->arrays[i]->retries_exchanges = chance(35);
  }
  return p;
}
