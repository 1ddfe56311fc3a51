#include "tests/cuda/fixture.h"

void set_up_card(cl_uint threads) {
  OK(portablecl_set_devices("cuda,cpu"));
  set_up_context(CL_DEVICE_TYPE_ALL, threads);
}

static cu_result increment(card_launch *launch) {
  int *values;
  memcpy((void *)&values, launch->block + 1, sizeof values);
  for (uint64_t i = 0; i < launch->block->global_size[0]; i++) values[i]++;
  return CU_SUCCESS;
}

cl_kernel make_incrementer(cl_mem buffer) {
  stand_in.run_kernel = increment;
  return build_kernel("kernel void k(global int *a) { a[get_global_id(0)]++; }", buffer);
}
