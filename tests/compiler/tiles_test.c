// Kernels really get lanes: a silent fall back to one work-item at a time would pass every other test.
#include "tests/compiler/trial.h"

// Checks the quick and the first tuned form.
static void check_lanes_along(int dimension, const trial *t) {
  static const uint32_t lanes[] = {
      [PCL_CPU_X86_64] = 4, [PCL_CPU_X86_64_V2] = 4, [PCL_CPU_X86_64_V3] = 8, [PCL_CPU_X86_64_V4] = 16};
  const subject s = build_subject(t);
  pcl_cpu_level levels[MAX_LEVELS];
  const int count = runnable_levels(levels);
  for (int i = 0; i < count; i++) {
    const uint32_t least = lanes[levels[i] == PCL_CPU_NATIVE ? levels[count - 1] : levels[i]];
    for (int tuning = QUICK; tuning <= FIRST_TUNED; tuning++) {
      const pcl_variant variant = variant_for(&s, tuning);
      runnable r;
      CHECK(make_runnable(&s.module, levels[i], &variant, &r));
      const pcl_tile_shape *tile = &r.code.tile;
      CHECK_EQ(tile->order[0], dimension);
      CHECK_MESSAGE(tile->extents[dimension] >= least, "%s has %u lanes", describe_form((form){levels[i], tuning}),
                    tile->extents[dimension]);
      free_runnable(&r);
    }
  }
}

TEST(vector_types_and_builtins_get_whole_registers) {
  check_lanes_along(0, &(trial){KERNEL SOURCE({
                                  size_t i = get_global_id(0);
                                  float4 v = convert_float4(vload4(i, in));
                                  out[i] = convert_int_sat(exp(length(v)));
                                }),
                                .global = {4096}});
}

TEST(barriers_and_divergent_loops_get_whole_registers) {
  check_lanes_along(0, &(trial){KERNEL SOURCE({
                                  local int shared[64];
                                  int l = get_local_id(0), steps = 0;
                                  for (int v = in [get_global_id(0)]; v > 1; steps++) v = v % 2 ? 3 * v + 1 : v / 2;
                                  shared[l] = steps;
                                  barrier(CLK_LOCAL_MEM_FENCE);
                                  out[get_global_id(0)] = shared[63 - l];
                                }),
                                .global = {4096}, .local = {64}});
}

TEST(lanes_follow_the_contiguous_dimension) {
  check_lanes_along(1, &(trial){KERNEL SOURCE({
                                  int i = get_global_id(0) * n + get_global_id(1);
                                  out[i] = in[i] + 1;
                                }),
                                .global = {256, 256}, .n = 256});
}
