#include "tests/vc4/bench.h"

TEST(uniforms_stream_from_an_address_that_can_change) {
  CHECK_LANES("nop; read unif|add r0, unif, unif|sub r0, r0, unif|add r0, r0, unif", 300);
  CHECK_LANES("ldi unif_addr, 0x100100" NOP2 "nop; read unif|mov r0, unif", 1065);
}

TEST(each_tmu_answers_in_order_in_the_next_instruction) {
  CHECK_LANES(LANE_ADDRESSES "add t0s, r0, 3|nop; ldtmu0|mov r0, r4", 1000 + i);
  CHECK_LANES(LANE_ADDRESSES
              "add t0s, r0, 4|add t1s, r0, 12|add t0s, r0, 8|nop; ldtmu1|mov r0, r4; ldtmu0|"
              "sub r0, r0, r4; ldtmu0|add r0, r0, r4",
              1004 + i);
  CHECK_LANES("ldi t0s, 0xc0100008|nop; ldtmu0|mov r0, r4", 1002);
}

TEST(a_tmu_holds_four_requests) {
  expect_fault(PCL_VC4_FAULT_UNIT, "TMU 1 has no request", "ldi t0s, 0x100000|nop; ldtmu1");
  expect_fault(PCL_VC4_FAULT_UNIT, "already has 4",
               "ldi r0, 0x100000|mov t0s, r0|mov t0s, r0|mov t0s, r0|mov t0s, r0|mov t0s, r0");
  CHECK_EQ(gpu.outcome.address, CODE + 5 * 8);
}

TEST(stray_addresses_are_faults) {
  static const char *const cases[][2] = {
      {"ldi r0, 0x11ffe0|shl r1, elem_num, 2|add t0s, r0, r1", "lane 8's TMU address 0x00120000 is not mapped"},
      {"mov unif_addr, 0" NOP2 "mov r0, unif", "uniform's address 0x00000000 is not mapped"},
      {"ldi unif_addr, 0x100002" NOP2 "mov r0, unif", "misaligned"},
      {"bra -, 0x5000" NOP3, "at 0x00005000: the instruction's address 0x00005000 is not mapped"},
      {"brr -, 4" NOP3, "misaligned"},
      {"ldi vr_setup, 0x83021000|ldi vr_addr, 0x11ffbc|nop; read vr_wait|ldi vr_addr, 0x11ffc0",
       "row 1 of the DMA load"},
      {"ldi vr_setup, 0x83011000|ldi vr_addr, 0x100002", "misaligned"},
      {"ldi vr_setup, 0x830213f0|ldi vr_addr, 0x100000", "VPM's last row"},
      {LOAD_ROW_0 "ldi vw_setup, 0x80904000|ldi vw_addr, 0x10000", "read-only"},
      {LOAD_ROW_0 "ldi vw_setup, 0x80904000|ldi vw_addr, 0x11ffc4", "64 bytes at 0x0011ffc4, is not mapped"},
  };
  for (size_t i = 0; i < PCL_COUNT_OF(cases); i++) expect_fault(PCL_VC4_FAULT_ADDRESS, cases[i][1], cases[i][0]);
}

#define GATHER(address) "|ldi t0s, " #address "|nop; ldtmu0|"
#define STORE_7_IN_WORD_0 WRITE_ROW_0 "mov vpm, 7|ldi vw_setup, 0x80814000|ldi vw_addr, 0x100000|"
#define WAIT "|nop; read vw_wait|"

TEST(a_word_is_stale_if_its_line_may_have_been_cached_before_its_store) {
  expect_fault(PCL_VC4_FAULT_STALE, "the TMU reads 0x00100000",
               GATHER(0x10003c) STORE_7_IN_WORD_0 WAIT GATHER(0x100000));
  expect_fault(PCL_VC4_FAULT_STALE, "TMU", STORE_7_IN_WORD_0 GATHER(0x100000) WAIT);
  expect_fault(PCL_VC4_FAULT_STALE, "TMU", STORE_7_IN_WORD_0 GATHER(0x100004) WAIT GATHER(0x100000));
  expect_fault(PCL_VC4_FAULT_STALE, "uniform",
               GATHER(0x100000) STORE_7_IN_WORD_0 WAIT "ldi unif_addr, 0x100000" NOP2 "mov r0, unif");
  // The uniform stream reads ahead into the next line.
  expect_fault(PCL_VC4_FAULT_STALE, "TMU",
               "ldi unif_addr, 0x100038" NOP2 "mov r1, unif" LOAD_ROW_0
               "ldi vw_setup, 0x80904000|ldi vw_addr, 0x100040" WAIT GATHER(0x100040));

  CHECK_LANES(STORE_7_IN_WORD_0 WAIT GATHER(0x100000) "mov r0, r4", 7);
  CHECK_LANES(GATHER(0x100040) STORE_7_IN_WORD_0 WAIT GATHER(0x100000) "mov r0, r4", 7);
  CHECK_LANES(GATHER(0x100000) STORE_7_IN_WORD_0 WAIT GATHER(0x100004) "mov r0, r4", 1001);
  CHECK_LANES(GATHER(0x100000) STORE_7_IN_WORD_0 WAIT LOAD_ROW_0 READ_ROW_0 "mov r0, vpm", i ? 1000 + i : 7);
}

TEST(mappings_are_aligned_and_apart) {
  static char memory[256];
  pcl_vc4_simulator *simulator = pcl_vc4_simulator_create();
  CHECK(pcl_vc4_simulator_map(simulator, 0x1000, memory, 65, true));
  CHECK(!pcl_vc4_simulator_map(simulator, 0x2004, memory, 4, true));
  CHECK(!pcl_vc4_simulator_map(simulator, 0x2000, memory, 0, true));
  CHECK(!pcl_vc4_simulator_map(simulator, 0xc0001040, memory, 4, true));
  CHECK(!pcl_vc4_simulator_map(simulator, 0xfc0, memory, 65, true));
  CHECK(!pcl_vc4_simulator_map(simulator, 0x3fffffc0, memory, 65, true));
  for (uint32_t address = 0; address < 0x1000; address += 64)
    CHECK(pcl_vc4_simulator_map(simulator, address, memory, 64, false));
  CHECK(!pcl_vc4_simulator_unmap(simulator, 0x1040));
  CHECK(pcl_vc4_simulator_unmap(simulator, 0x1000));
  CHECK(pcl_vc4_simulator_map(simulator, 0x1040, memory, 4, true));
  pcl_vc4_simulator_destroy(simulator);

  run(GATHER(0x100000));
  CHECK(pcl_vc4_simulator_unmap(gpu.simulator, DATA));
  expect_fault(PCL_VC4_FAULT_ADDRESS, "not mapped", GATHER(0x100000));
}
