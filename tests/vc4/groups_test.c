#include "src/devices/common/groups.h"

#include "src/devices/vc4/groups.h"
#include "tests/support/test.h"

static const pcl_code looping = {.tile = {{16, 1, 1}, {0, 1, 2}}};

static pcl_launch_header regrouped(uint64_t width, uint64_t height, const pcl_code *code) {
  pcl_launch_header header = {.global_size = {width, height, 1}};
  pcl_vc4_regroup(&header, code);
  return header;
}

TEST(groups_of_our_choosing_are_whole_tiles_and_keep_the_qpus_busy) {
  const pcl_code two_rows = {.most_steps = 10, .tile = {{32, 2, 1}, {0, 1, 2}}};
  const uint64_t ranges[][2] = {{768, 1}, {4096, 1}, {1000003, 1}, {96, 96}, {1920, 1080}, {16, 5000}, {0xfffffff0, 1}};
  for (size_t i = 0; i < 2 * PCL_COUNT_OF(ranges); i++) {
    const uint64_t width = ranges[i / 2][0], height = ranges[i / 2][1];
    const pcl_code *code = i % 2 ? &two_rows : &looping;
    const pcl_launch_header header = regrouped(width, height, code);
    const uint64_t *local = header.local_size;
    CHECK(local[0] == width || local[0] % code->tile.extents[0] == 0);
    CHECK(local[1] == height || local[1] % code->tile.extents[1] == 0);
    CHECK(code->most_steps || local[0] * local[1] <= 256);
    const uint64_t busiest = pcl_divide_up(pcl_group_count(&header), 12) * local[0] * local[1];
    CHECK_MESSAGE(busiest * 12 <= width * height * 9 / 8, "range %zu is shared unevenly", i / 2);
  }
}

TEST(runs_shrink_to_the_time_that_they_take_and_stay_small_where_groups_loop) {
  const pcl_launch_header header = regrouped(1920, 1080, &looping);
  uint64_t groups = pcl_vc4_first_run(&header, &looping);
  CHECK_EQ(groups, 12);
  for (int run = 0; run < 10; run++) groups = pcl_vc4_next_run(&header, &looping, groups, 1000);
  CHECK(groups > 12 && groups % 12 == 0 && groups * header.local_size[0] * header.local_size[1] <= 12 * 4096);
  CHECK_EQ(pcl_vc4_next_run(&header, &looping, groups, 700 * 1000 * 1000), 12);
}
