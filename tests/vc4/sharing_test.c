#include "tests/vc4/bench.h"

#define LONG_DELAY "|ldi r3, 200|9:|sub.setf r3, r3, 1|brr.anynz -, @9" NOP3
#define READ_BACK READ_ROW_0 "mov r0, vpm|"

TEST(twelve_programs_count_under_the_mutex) {
  gpu.program_count = 12;
  run("mov r3, 10|1:" LOCK LOAD_ROW_0 READ_BACK "add r0, r0, 1" STORE_R0 UNLOCK
      "sub.setf r3, r3, 1|brr.anynz -, @1" NOP3);
  for (int i = 0; i < 16; i++) CHECK_EQ(gpu.data[i], 1120 + i);
}

TEST(each_program_has_its_own_qpu_and_uniforms) {
  gpu.program_count = 12;
  run("shl r1, unif, 6|ldi r2, 0x100000" LOCK WRITE_ROW_0
      "mov vpm, qpu_num|ldi vw_setup, 0x80904000|add vw_addr, r1, r2|nop; read vw_wait" UNLOCK);
  unsigned numbers = 0;
  for (unsigned p = 0; p < 12; p++) {
    CHECK(gpu.data[16 * p] != p);
    numbers |= 1 << gpu.data[16 * p];
  }
  CHECK_EQ(numbers, 0xfff);
}

TEST(programs_that_spin_on_the_mutex_do_not_starve_the_last) {
  gpu.program_count = 12;
  run("sub.setf -, unif, 11|brr.allz -, @2" NOP3 "1:" LOCK LOAD_ROW_0 READ_ROW_0
      "mov.setf -, vpm|brr.anynz -, @1" NOP2 UNLOCK END "2:" LONG_DELAY LOCK "mov r0, 0" STORE_R0 UNLOCK);
  CHECK_EQ(gpu.data[0], 0);
}

TEST(a_semaphore_hands_over_the_vpm) {
  gpu.program_count = 2;
  run(OTHERS_TO_1 "sacq -, 4" STORE_ROW_0 END "1:" LONG_DELAY WRITE_ROW_0 "mov vpm, unif" READ_BACK "srel -, 4");
  CHECK_EQ(gpu.data[3], 101);
}

TEST(races_are_found_however_far_apart_in_time) {
  gpu.program_count = 2;
  static const char *const cases[][2] = {
      {OTHERS_TO_1 WRITE_ROW_0 "mov vpm, 0" READ_BACK END "1:" LONG_DELAY READ_BACK, "program 0 may still be writing"},
      {OTHERS_TO_1 READ_BACK END "1:" LONG_DELAY WRITE_ROW_0 "mov vpm, 0", "program 0 may still be reading"},
      {OTHERS_TO_1 "srel -, 0" READ_BACK END "1:" LONG_DELAY "sacq -, 0" WRITE_ROW_0 "mov vpm, 0",
       "may still be reading"},
      {OTHERS_TO_1 LOAD_ROW_0 END "1:" LONG_DELAY LOAD_ROW_0, "program 0 also uses the DMA load engine"},
      {LOCK START_LOADING_ROW_0 UNLOCK "nop; read vr_wait", "has not been waited for"},
  };
  for (size_t i = 0; i < PCL_COUNT_OF(cases); i++) expect_fault(PCL_VC4_FAULT_RACE, cases[i][1], cases[i][0]);
  expect_fault(PCL_VC4_FAULT_STALE, "TMU",
               OTHERS_TO_1 "mov r0, 0" STORE_R0 END "1:" LONG_DELAY "ldi t0s, 0x100000|nop; ldtmu0");
  expect_fault(PCL_VC4_FAULT_UNIT, "another program's",
               OTHERS_TO_1 LOAD_ROW_0 "srel -, 0" END "1:|sacq -, 0|ldi vr_addr, 0x100000");
}

TEST(the_last_two_vpm_writes_may_still_be_queued) {
  gpu.program_count = 2;
#define WRITE_THEN_READ(writes) OTHERS_TO_1 WRITE_ROW_0 writes "|srel -, 0" END "1:|sacq -, 0" READ_BACK
  expect_fault(PCL_VC4_FAULT_RACE, "may still be writing", WRITE_THEN_READ("mov vpm, 0|mov vpm, 0"));
  run(WRITE_THEN_READ("mov vpm, 0|mov vpm, 0|mov vpm, 0"));
}

TEST(a_deadlock_names_every_program_that_waits) {
  expect_fault(PCL_VC4_FAULT_DEADLOCK, "the mutex, which program 0 holds", LOCK LOCK);
  expect_fault(PCL_VC4_FAULT_DEADLOCK, "semaphore 2, which is at 15", "1:|srel -, 2|brr -, @1" NOP3);
  expect_fault(PCL_VC4_FAULT_UNIT, "without holding it", UNLOCK);
  gpu.program_count = 2;
  expect_fault(PCL_VC4_FAULT_DEADLOCK,
               "`sacq -, 5`: deadlock: it waits for semaphore 5, which is at 0\nQPU 11 (program 1)",
               LOCK "sacq -, 5" UNLOCK);
  CHECK_CONTAINS(gpu.outcome.message, "the mutex, which program 0 holds");
}
