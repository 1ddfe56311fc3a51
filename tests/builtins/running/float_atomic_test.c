// cl_ext_float_atomics.
#include "tests/builtins/running/device.h"
#include "tests/builtins/running/numbers.h"

enum { GROUP = 30, GROUPS = 7, ITEMS = GROUP * GROUPS, CELLS = 7 };

static const char source[] =
    "kernel void k(global T *cells, global T *tickets) {\n"
    "  local T in_local[7];\n"
    "  global T *in_global = cells + 7 * get_group_id(0);\n"
    "  const int id = get_local_id(0);\n"
    "  if (id < 7) in_local[id] = in_global[id];\n"
    "  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n"
    "  volatile SPACE ATOMIC *p = (volatile SPACE ATOMIC *)CHOSEN;\n"
    "  tickets[get_global_id(0)] = atomic_fetch_add(p, (T)0.25f) * 4;\n"
    "  atomic_fetch_sub_explicit(p + 1, (T)id / 2, memory_order_relaxed);\n"
    "  atomic_fetch_min(p + 2, id == 4 ? (T)NAN : (T)(id - 2.5f));\n"
    "  atomic_fetch_max_explicit(p + 3, (T)(-1 - id), memory_order_relaxed, memory_scope_work_group);\n"
    "  if (id == 7) atomic_store(p + 5, atomic_exchange(p + 4, (T)1.5f) + atomic_load(p + 6));\n"
    "  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n"
    "  if (id < 7) in_global[id] = CHOSEN[id];\n"
    "}\n";

static void check_operations(const number_type *type, const char *space, const char *chosen) {
  cl_kernel kernel = build_kernel(source, format_text("-cl-std=CL3.0 -DT=%s -DATOMIC=atomic_%s -DSPACE=%s -DCHOSEN=%s",
                                                      type->name, type->name, space, chosen));
  const number initial[CELLS] = {0, 100, 5, NAN, 8, 0, 3}, expected[CELLS] = {7.5, -117.5, -2.5, -1, 1.5, 11, 3};
  double cells[CELLS * GROUPS], tickets[ITEMS] = {0};
  for (size_t i = 0; i < COUNT(cells); i++) store_number(type, cells, i, initial[i % CELLS]);
  set_buffer(kernel, 0, cells, COUNT(cells) * type->bits / 8);
  set_buffer(kernel, 1, tickets, sizeof tickets);
  run_kernel(kernel, (size_t[3]){ITEMS}, (size_t[3]){GROUP});
  for (size_t i = 0; i < COUNT(cells); i++)
    CHECK_MESSAGE(load_number(type, cells, i) == expected[i % CELLS], "%s %s cell %zu is %Lg", space, type->name, i,
                  load_number(type, cells, i));
  for (size_t first = 0; first < ITEMS; first += GROUP) {
    uint32_t taken = 0;
    for (size_t i = first; i < first + GROUP; i++) taken |= 1U << (int)load_number(type, tickets, i);
    CHECK_EQ(taken, (1 << GROUP) - 1);
  }
}

TEST_AT_BOTH_LEVELS(float_atomics) {
  for (int type = HALF; type <= DOUBLE; type++) {
    check_operations(&types[type], "global", "in_global");
    check_operations(&types[type], "local", "in_local");
    check_operations(&types[type], "generic", "in_local");
  }
}

TEST(float_atomics_hold_across_groups) {
  cl_kernel kernel =
      build_kernel("kernel void k(global atomic_double *sums) { atomic_fetch_add(sums + get_global_id(0) % 3, 0.5); }",
                   "-cl-std=CL2.0");
  enum { EACH = 1 << 16 };
  double sums[3] = {0};
  set_buffer(kernel, 0, sums, sizeof sums);
  run_kernel(kernel, (size_t[3]){COUNT(sums) * EACH}, NULL);
  for (size_t i = 0; i < COUNT(sums); i++) CHECK(2 * sums[i] == EACH);
}

TEST(float_atomics_are_reported) {
  enum { FIRST_QUERY = 0x4231, LAST_QUERY = 0x4233, ALL_GLOBAL_AND_LOCAL = 0x70007 };
  for (cl_device_info query = FIRST_QUERY; query <= LAST_QUERY; query++) {
    cl_bitfield capabilities = 0;
    CHECK_EQ(clGetDeviceInfo(test_device(), query, sizeof capabilities, &capabilities, NULL), CL_SUCCESS);
    CHECK_EQ(capabilities, ALL_GLOBAL_AND_LOCAL);
  }
}
