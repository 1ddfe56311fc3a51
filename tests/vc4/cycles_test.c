#include "src/base/text.h"
#include "tests/vc4/bench.h"

// The simulated clocks for one more turn of a loop, without those of its 5 instructions of overhead. r3 counts down.
static int64_t clocks_per_turn(const char *body) {
  uint64_t clocks[2];
  for (int i = 0; i < 2; i++) {
    clocks[i] = run(LANE_ADDRESSES "ldi r3, %d|1:|%s|sub.setf r3, r3, 1|brr.anynz -, @1" NOP3, 100 << i, body);
  }
  return (int64_t)(clocks[1] - clocks[0]) / 100 - 5 * 4;
}

TEST(an_instruction_takes_four_clocks_on_any_number_of_qpus) {
  for (gpu.program_count = 1; gpu.program_count <= 12; gpu.program_count += 11) {
    CHECK_EQ(clocks_per_turn("fadd r1, r1, r1; fmul r2, r1, r1"), 4);
  }
}

TEST(a_gather_takes_9_12_or_20_instructions) {
  CHECK_EQ(clocks_per_turn("mov t0s, r0|nop; ldtmu0"), 4 * (9 + 1));
  CHECK_EQ(clocks_per_turn("ldi r1, 4096|xor r0, r0, r1|mov t0s, r0|nop; ldtmu0"), 4 * (2 + 12 + 1));
  CHECK_EQ(clocks_per_turn("ldi r1, 64|add r0, r0, r1|mov t0s, r0|nop; ldtmu0"), 4 * (2 + 20 + 1));
}

TEST(work_hides_latency) {
  CHECK_EQ(clocks_per_turn("mov t0s, r0" NOP3 NOP3 "nop; ldtmu0"), clocks_per_turn("mov t0s, r0|nop; ldtmu0"));
  CHECK_EQ(clocks_per_turn(START_LOADING_ROW_0 NOP3 "nop; read vr_wait"), clocks_per_turn(LOAD_ROW_0));
}

TEST(shared_units_make_qpus_queue) {
  const char *gathers =
      "mov t0s, r0|mov t0s, r0|mov t0s, r0|mov t0s, r0|nop; ldtmu0|nop; ldtmu0|nop; ldtmu0|nop; ldtmu0";
  const int64_t alone = clocks_per_turn(gathers), locked_alone = clocks_per_turn(LOCK LOAD_ROW_0 UNLOCK);
  gpu.program_count = 12;
  CHECK(clocks_per_turn(gathers) > alone);
  CHECK_EQ(clocks_per_turn(LOCK LOAD_ROW_0 UNLOCK) + 5 * 4, 12 * locked_alone);
}

TEST(a_loop_that_outgrows_the_instruction_cache_is_slower) {
  pcl_text body = {0};
  for (int i = 0; i < 480; i++) pcl_text_format(&body, "nop|");
  CHECK_EQ(clocks_per_turn(body.data), 4 * 480);
  for (int i = 0; i < 480; i++) pcl_text_format(&body, "nop|");
  CHECK(clocks_per_turn(body.data) > 5 * 960);
}
