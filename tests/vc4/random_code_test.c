#include "src/base/vc4/hazards.h"
#include "src/base/vc4/setups.h"
#include "tests/vc4/assembler.h"
#include "tests/vc4/bench.h"

static uint64_t random_instruction(void) {
  for (;;) {
    const uint64_t word = random_word();
    const pcl_vc4_instruction instruction = pcl_vc4_decode(word);
    if (!pcl_vc4_check_codes(&instruction)) return word;
  }
}

// A wrong compiler can emit anything, and the host has to survive it.
static void check_ends_the_same_way_twice(void) {
  const pcl_vc4_fault fault = run_code();
  const pcl_vc4_outcome first = gpu.outcome;
  CHECK_EQ(strstr(first.message, "QPU ") != NULL, fault != PCL_VC4_NO_FAULT);
  CHECK_EQ(run_code(), fault);
  CHECK(gpu.outcome.clocks == first.clocks && gpu.outcome.instructions == first.instructions);
}

TEST(random_instructions_end_in_a_result_or_a_fault) {
  gpu.clock_limit = 10000;
  gpu.keeps_data = true;
  for (int i = 0; i < 1000; i++) {
    gpu.program_count = 1 + i % 12;
    gpu.tolerated = i % 4 ? ~0U : 0;
    for (int k = 0; k < 32; k++) gpu.code[k] = random_instruction();
    check_ends_the_same_way_twice();
  }
}

TEST(random_setups_end_in_a_result_or_a_fault) {
  gpu.tolerated = ~0U;
  gpu.keeps_data = true;
  assemble(
      "ldi vr_setup, 0|ldi vr_setup, 0|ldi vw_setup, 0|ldi vw_setup, 0|ldi vw_setup, 0|ldi vr_setup, 0|"
      "mov vpm, vpm|ldi vw_addr, 0x110000|ldi vr_addr, 0x100000" END,
      gpu.code, PCL_COUNT_OF(gpu.code));
  const uint32_t kinds[] = {PCL_VC4_SETS_LOAD_PITCH, PCL_VC4_SETS_LOAD, PCL_VC4_SETS_STORE_GAP,
                            PCL_VC4_SETS_STORE,      PCL_VC4_SETS_VPM,  PCL_VC4_SETS_VPM};
  const int widths[] = {14, 31, 17, 30, 30, 30};
  int finished = 0;
  for (int i = 0; i < 1500; i++) {
    for (int k = 0; k < 6; k++) {
      const uint32_t bits = (uint32_t)(random_word() & random_word() >> 32) >> (32 - widths[k]);
      gpu.code[k] = gpu.code[k] >> 32 << 32 | kinds[k] | bits;
    }
    check_ends_the_same_way_twice();
    finished += !*gpu.outcome.message;
  }
  CHECK(finished > 10);
}
