// Builtins through which work-items meet: atomics, collectives and copies.
#include "tests/builtins/running/device.h"
#include "tests/builtins/running/numbers.h"

enum { ITEMS = 210, GROUP = 30 };

static const char *options_for(const number_type *type) { return format_text("-cl-std=CL3.0 -DT=%s", type->name); }

static void run_groups(cl_kernel kernel) { run_kernel(kernel, (size_t[3]){ITEMS}, (size_t[3]){GROUP}); }

// Each source defines the operations on cells of the type CELL, and COMPARE_EXCHANGE, which returns the old value.
static const char *const atomic_dialects[] = {
    "#define CELL T\n#define OP(name) atom_##name\n#define EXCHANGE atom_xchg\n#define COMPARE_EXCHANGE atom_cmpxchg\n",
    "#define CELL CONCAT(atomic_, T)\n#define OP(name) atomic_fetch_##name\n#define EXCHANGE atomic_exchange\n"
    "#define COMPARE_EXCHANGE(p, old, value) ({ T seen = old; atomic_compare_exchange_strong(p, &seen, value); seen; "
    "})\n",
};

static const char atomic_source[] =
    "#define CONCAT_EXPANDED(a, b) a##b\n"
    "#define CONCAT(a, b) CONCAT_EXPANDED(a, b)\n"
    "kernel void k(global T *cells, global T *tickets) {\n"
    "  local T shared[9];\n"
    "  global T *ours = cells + 9 * get_group_id(0);\n"
    "  const T id = get_local_id(0);\n"
    "  if (id < 9) shared[id] = ours[id];\n"
    "  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n"
    "  volatile SPACE CELL *p = (volatile SPACE CELL *)(CHOSEN(shared, ours));\n"
    "  tickets[get_global_id(0)] = OP(add)(p, (T)1);\n"
    "  OP(sub)(p + 1, id), OP(min)(p + 2, id - 3), OP(max)(p + 3, id - 3);\n"
    "  OP(and)(p + 4, ~((T)1 << id % 5)), OP(or)(p + 5, (T)1 << id), OP(xor)(p + 6, id);\n"
    "  if (id == 7) EXCHANGE(p + 7, id);\n"
    "  for (T old = 0, seen; (seen = COMPARE_EXCHANGE(p + 8, old, old + 2)) != old;) old = seen;\n"
    "  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n"
    "  if (id < 9) ours[id] = CHOSEN(shared, ours)[id];\n"
    "}\n";

static void check_atomics(const number_type *type, const char *dialect, bool is_local) {
  const char *space = is_local ? "#define SPACE local\n#define CHOSEN(in_local, in_global) in_local\n"
                               : "#define SPACE global\n#define CHOSEN(in_local, in_global) in_global\n";
  cl_kernel kernel = build_kernel(format_text("%s%s%s", space, dialect, atomic_source), options_for(type));
  const number initial[] = {0, 1000, 5, 5, 255, 0, 0, 0, 0};
  const number expected[] = {GROUP,
                             565,
                             type->is_signed ? -3 : 0,
                             type->is_signed ? GROUP - 4 : highest_of(type),
                             224,
                             (1 << GROUP) - 1,
                             1,
                             7,
                             2 * GROUP};
  uint64_t cells[COUNT(initial) * ITEMS / GROUP], tickets[ITEMS] = {0};
  for (size_t i = 0; i < COUNT(cells); i++) store_number(type, cells, i, initial[i % COUNT(initial)]);
  set_buffer(kernel, 0, cells, COUNT(cells) * type->bits / 8);
  set_buffer(kernel, 1, tickets, sizeof tickets);
  run_groups(kernel);
  for (size_t i = 0; i < COUNT(cells); i++)
    CHECK_MESSAGE(load_number(type, cells, i) == expected[i % COUNT(expected)], "%s cell %zu is %.0Lf in\n%s%s",
                  type->name, i, load_number(type, cells, i), space, dialect);
  for (size_t first = 0; first < ITEMS; first += GROUP) {
    uint32_t taken = 0;
    for (size_t i = first; i < first + GROUP; i++) taken |= 1U << (int)load_number(type, tickets, i);
    CHECK_EQ(taken, (1 << GROUP) - 1);
  }
}

TEST(atomics) {
  for (int type = INT; type <= ULONG; type++)
    for (size_t dialect = 0; dialect < COUNT(atomic_dialects); dialect++)
      for (int is_local = 0; is_local < 2; is_local++) check_atomics(&types[type], atomic_dialects[dialect], is_local);
}

TEST_ON_SIMULATOR(atomics) {
  for (int type = INT; type <= UINT; type++)
    for (int is_local = 0; is_local < 2; is_local++) check_atomics(&types[type], atomic_dialects[0], is_local);
}

TEST(atomics_hold_across_groups) {
  cl_kernel kernel = build_kernel(
      "kernel void k(global int *counts, global atomic_float *sum, global atomic_flag *flag) {"
      "  atomic_inc(counts), atomic_dec(counts + 1);"
      "  float old = atomic_load_explicit(sum, memory_order_relaxed);"
      "  while (!atomic_compare_exchange_weak(sum, &old, old + 0.5f)) {}"
      "  if (!atomic_flag_test_and_set(flag)) atomic_store((global atomic_int *)counts + 3, atomic_add(counts + 2, 1) "
      "+ 9);"
      "}",
      "-cl-std=CL3.0");
  enum { MANY = 1 << 17 };
  int counts[4] = {0}, flag = 0;
  float sum = 0;
  set_buffer(kernel, 0, counts, sizeof counts);
  set_buffer(kernel, 1, &sum, sizeof sum);
  set_buffer(kernel, 2, &flag, sizeof flag);
  run_kernel(kernel, (size_t[3]){MANY}, NULL);
  CHECK(counts[0] == MANY && counts[1] == -MANY && counts[2] == 1 && counts[3] == 9);
  CHECK(2 * sum == MANY);
}

static void check_collectives(const number_type *type) {
  cl_kernel kernel = build_kernel(
      "kernel void k(global const T *in, global T *out) {"
      "  const size_t i = get_group_id(0) * 30 + get_local_linear_id();"
      "  const T x = in[i];"
      "  out += 8 * i;"
      "  out[0] = work_group_reduce_add(x), out[1] = work_group_reduce_min(x);"
      "  out[2] = work_group_scan_inclusive_add(x), out[3] = work_group_scan_exclusive_add(x);"
      "  out[4] = work_group_scan_inclusive_max(x), out[5] = work_group_scan_exclusive_min(x);"
      "  out[6] = work_group_broadcast(x, 3, 2, 1);"
      "  out[7] = 2 * !!work_group_any(x == 7) + !!work_group_all(x != 9);"
      "}",
      options_for(type));
  uint64_t in[ITEMS], out[8 * ITEMS] = {0};
  for (size_t i = 0; i < ITEMS; i++) store_number(type, in, i, random_bits() % 50);
  set_buffer(kernel, 0, in, ITEMS * type->bits / 8);
  set_buffer(kernel, 1, out, sizeof out);
  run_kernel(kernel, (size_t[3]){5 * ITEMS / GROUP, 3, 2}, (size_t[3]){5, 3, 2});

  for (size_t i = 0; i < ITEMS; i++) {
    const size_t first = i - i % GROUP;
    number expected[8] = {
        0, INFINITY, 0, 0, 0, type->precision ? INFINITY : highest_of(type), load_number(type, in, first + 28)};
    bool has_seven = false, has_nine = false;
    for (size_t j = first; j < first + GROUP; j++) {
      const number x = load_number(type, in, j);
      expected[0] += x, expected[1] = fminl(expected[1], x);
      if (j <= i) expected[2] += x, expected[4] = fmaxl(expected[4], x);
      if (j < i) expected[3] += x, expected[5] = fminl(expected[5], x);
      has_seven |= x == 7, has_nine |= x == 9;
    }
    expected[7] = 2 * has_seven + !has_nine;
    for (size_t k = 0; k < 8; k++)
      CHECK_MESSAGE(load_number(type, out, 8 * i + k) == expected[k], "%s result %zu of item %zu is %Lg, not %Lg",
                    type->name, k, i, load_number(type, out, 8 * i + k), expected[k]);
  }
}

TEST(work_group_collectives) {
  for (int type = INT; type <= DOUBLE; type++) check_collectives(&types[type]);
}

// `body` sets bits of `wrong`.
static void check_in_kernel(const char *body, const char *options) {
  cl_kernel kernel = build_kernel(format_text("#define EXPECT(condition) wrong |= !(condition) << __COUNTER__\n"
                                              "kernel void k(global int *out) { const int id = get_local_id(0); int "
                                              "wrong = 0; %s; out[get_global_id(0)] = wrong; }",
                                              body),
                                  options);
  int wrong[ITEMS];
  memset(wrong, -1, sizeof wrong);
  set_buffer(kernel, 0, wrong, sizeof wrong);
  run_groups(kernel);
  for (size_t i = 0; i < ITEMS; i++) CHECK_MESSAGE(!wrong[i], "item %zu fails the expectations 0x%x", i, wrong[i]);
}

// These hold at any sub-group size.
TEST(sub_groups_agree_with_their_size) {
  check_in_kernel(
      "const int size = get_sub_group_size(), lane = get_sub_group_local_id(), first = id - lane;"
      "EXPECT(get_sub_group_id() * get_max_sub_group_size() + lane == id);"
      "EXPECT(get_num_sub_groups() == (29 + get_max_sub_group_size()) / get_max_sub_group_size());"
      "EXPECT(get_enqueued_num_sub_groups() == get_num_sub_groups());"
      "EXPECT(sub_group_reduce_add(2) == 2 * size && sub_group_reduce_min(id) == first);"
      "EXPECT(sub_group_scan_exclusive_add(3) == 3 * lane && sub_group_scan_inclusive_max(id) == id);"
      "EXPECT(sub_group_scan_exclusive_min((float)id) == (lane ? first : INFINITY));"
      "EXPECT(all(sub_group_broadcast((int3)id, 0) == first) && sub_group_shuffle(id, 0) == first);"
      "EXPECT(sub_group_ballot_bit_count(sub_group_ballot(1)) == size && !sub_group_elect() == !!lane);"
      "EXPECT(sub_group_all(id >= 0) && !sub_group_any(id < 0) && sub_group_inverse_ballot(get_sub_group_eq_mask()));"
      "EXPECT(get_global_linear_id() == get_global_id(0))",
      "-cl-std=CL3.0");
}

TEST(generic_pointers_know_their_address_space) {
  check_in_kernel(
      "local int shared[30]; int own[2] = {0};"
      "global int *const mine = out + get_global_id(0);"
      "int *const choices[] = {mine, shared + id, own + 1}, *p = choices[id % 3], *fixed = &shared[4];"
      "*p = id; float whole; fract(id + 0.5f, &whole);"
      "EXPECT(to_global(p) == (id % 3 == 0 ? mine : NULL));"
      "EXPECT(to_local(p) == (id % 3 == 1 ? shared + id : NULL));"
      "EXPECT(to_private(p) == (id % 3 == 2 ? own + 1 : NULL));"
      "EXPECT((id % 3 == 0 ? *mine : id % 3 == 1 ? shared[id] : own[1]) == id && whole == id);"
      "EXPECT(to_local(fixed) == shared + 4 && !to_global(fixed) && (local int *)fixed == shared + 4);"
      "EXPECT(!to_private((int *)(own[0] ? own : (private int *)NULL)))",
      "-cl-std=CL3.0");
}

// The step is the same in the whole group at each barrier, though work-items leave the loop at different steps.
TEST_ON_SIMULATOR(a_loop_goes_on_unevenly_after_its_last_barrier) {
  check_in_kernel(
      "local int box[30]; const int steps = get_num_groups(0); int sum = 0;"
      "for (int step = 0; step < steps + id % 3; step++) {"
      "  if (step < steps) {"
      "    box[id] = step;"
      "    barrier(CLK_LOCAL_MEM_FENCE);"
      "    sum += box[29 - id];"
      "    barrier(CLK_LOCAL_MEM_FENCE);"
      "  }"
      "  sum -= step;"
      "}"
      "EXPECT(sum == -(id % 3) * steps - (id % 3 == 2))",
      NULL);
}

static void check_async_copies(void) {
  cl_kernel kernel = build_kernel(
      "kernel void k(global const short3 *in, global short3 *out) {"
      "  local short3 gathered[50], plain[50];"
      "  in += 100 * get_group_id(0), out += 200 * get_group_id(0);"
      "  prefetch(in, 100);"
      "  event_t events[] = {async_work_group_strided_copy(gathered, in, 50, 2, 0), async_work_group_copy(plain, in, "
      "50, 0)};"
      "  wait_group_events(2, events);"
      "  event_t event = async_work_group_copy(out, gathered, 50, 0);"
      "  event = async_work_group_strided_copy(out + 50, plain, 50, 3, event);"
      "  wait_group_events(1, &event);"
      "}",
      NULL);
  static short in[ITEMS / GROUP][100][4], out[ITEMS / GROUP][200][4], expected[ITEMS / GROUP][200][4];
  for (size_t i = 0; i < sizeof in / sizeof(short); i++) ((short *)in)[i] = (short)(i + 1);
  for (size_t group = 0; group < COUNT(in); group++) {
    for (size_t i = 0; i < 50; i++) {
      memcpy(expected[group][i], in[group][2 * i], sizeof in[0][0]);
      memcpy(expected[group][50 + 3 * i], in[group][i], sizeof in[0][0]);
    }
  }
  set_buffer(kernel, 0, in, sizeof in);
  set_buffer(kernel, 1, out, sizeof out);
  run_groups(kernel);
  CHECK(memcmp(out, expected, sizeof out) == 0);
}

TEST(async_copies) { check_async_copies(); }
TEST_ON_SIMULATOR(async_copies) { check_async_copies(); }
