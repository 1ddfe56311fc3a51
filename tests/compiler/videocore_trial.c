#include "tests/compiler/videocore_trial.h"

#include "src/base/memory.h"

enum { USUAL_GROUP_SIZE = 64 };

pcl_tile_shape run_on_videocore(const videocore_trial *t) {
  subject s;
  CHECK(build_for_videocore(t->source, NULL, &s.module));
  s.kernel = s.module.table->kernels;
  s.block = pcl_allocate(s.kernel->block_size, 1);
  CHECK(s.block);
  *s.block = (pcl_launch_header){.global_size = {t->items, 1, 1},
                                 .local_size = {t->group_size ? t->group_size : USUAL_GROUP_SIZE, 1, 1},
                                 .work_dim = 1};
  count_groups(s.block);
  pcl_variant variant = variant_for(&s, t->tuning);
  if (t->buffers[0].data == t->buffers[1].data) variant.facts &= ~(uint32_t)PCL_FACT_DISJOINT_BUFFERS;
  pcl_code code;
  CHECK(generate_for_videocore(&s.module, &variant, &code));
  CHECK(simulate(&(simulated_launch){s.kernel, &code, s.block, t->buffers, t->local_size, 0, s.block->group_count[0]}));
  pcl_free(code.object.data);
  pcl_free(s.block);
  pcl_module_free(s.module);
  return code.tile;
}

static uint64_t next_random(void) {
  static uint64_t state = 1;
  state = (state * 6364136223846793005U) + 1442695040888963407U;
  return state ^ state >> 29;
}

uint64_t awkward_bits(void) {
  const uint64_t choice = next_random() >> 32, distance = choice >> 8 & 63;
  const uint64_t bits = choice & 1 ? next_random() >> distance : (UINT64_C(1) << distance) + (choice >> 16) % 3 - 1;
  return choice & 6 ? bits : -bits;
}
