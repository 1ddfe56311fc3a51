#include "src/base/vc4/names.h"
#include "tests/vc4/bench.h"

TEST(three_instructions_run_after_a_branch) {
  CHECK_LANES("mov r0, 0|brr -, @1|or r0, r0, 1|or r0, r0, 2|or r0, r0, 4|or r0, r0, 8|1:", 7);
}

TEST(two_instructions_run_after_the_end) {
  CHECK_EQ(try_program("mov irq, 0|nop; thrend|mov irq, 1|mov irq, 1|mov irq, 1"), PCL_VC4_NO_FAULT);
  CHECK_EQ(gpu.outcome.interrupts, 2);
  CHECK_EQ(gpu.outcome.instructions, 4);
}

TEST(branches_test_all_lanes_or_any) {
  // For each flag, what sets it in no lane, in some and in all.
  static const char *const setters[3][3] = {
      {"mov.setf -, 1", "mov.setf -, elem_num", "mov.setf -, 0"},
      {"mov.setf -, 1", "sub.setf -, elem_num, 3", "mov.setf -, -1"},
      {"max.setf -, elem_num, 15", "max.setf -, elem_num, 7", "max.setf -, elem_num, -1"}};
  static const bool is_taken[4][3] = {{0, 0, 1}, {1, 0, 0}, {0, 1, 1}, {1, 1, 0}};
  for (int condition = 0; condition < 12; condition++) {
    for (int lanes = 0; lanes < 3; lanes++) {
      run("mov r0, 1|%s|brr%s -, @1" NOP3 "mov r0, 0|1:" STORE_R0, setters[condition / 4][lanes],
          pcl_vc4_branch_suffixes[condition]);
      CHECK_EQ(gpu.data[0], is_taken[condition % 4][lanes]);
    }
  }
}

TEST(a_call_returns_through_its_link) {
  CHECK_LANES("mov r0, 1|brr ra2, @1" NOP3 "brr -, @2|shl r0, r0, 1" NOP2 "1:|bra -, 0, ra2|add r0, r0, 2" NOP2 "2:",
              6);
  CHECK_LANES("bra -, 0x10020; link r0" NOP3, CODE + 32);
  CHECK_LANES("mov.setf r0, 1|brr.allz r0, 0" NOP3, 1);
}

TEST(a_branch_in_the_last_delay_slot_runs_three_instructions_of_the_first_target) {
  CHECK_LANES(
      "mov r0, 0|brr -, @1" NOP2 "brr -, @2|mov r0, -1|1:|or r0, r0, 1|or r0, r0, 2|or r0, r0, 4|or r0, r0, 8|2:", 7);
}

TEST(undefined_values_may_be_carried_but_not_used) {
  expect_fault(PCL_VC4_FAULT_RUBBISH_USED, "flag is undefined", "brr.allz -, 0" NOP3);
  expect_fault(PCL_VC4_FAULT_RUBBISH_USED, "flag is undefined", "nop; mul24.setf -, 1, 1|brr.allc -, 0" NOP3);
  expect_fault(PCL_VC4_FAULT_RUBBISH_USED, "flag is undefined", "mov.setf ra0, 1; pack 8a|brr.allz -, 0" NOP3);
  expect_fault(PCL_VC4_FAULT_RUBBISH_USED, "register is undefined", "bra -, 0, ra0" NOP3);
  expect_fault(PCL_VC4_FAULT_RUBBISH_USED, "setup is undefined", "add vw_setup, rb3, r0");
  expect_fault(PCL_VC4_FAULT_RUBBISH_USED, "DMA address is undefined", "mov vr_addr, ra39");
  expect_fault(PCL_VC4_FAULT_RUBBISH_USED, "TMU's address is undefined in lane 3",
               "sub.setf -, elem_num, 1|ldi.ifnz r0, 0x100000|nop|nop; mov t0s, r0; rotate 2");
  expect_fault(PCL_VC4_FAULT_RUBBISH_STORED, "at 0x00100000", "mov r0, 0|mov.ifz r0, 1" STORE_R0);
  expect_fault(PCL_VC4_FAULT_RUBBISH_STORED, "at 0x00100000",
               "ldi r0, 0x70000000|add ra0, r0, r0; pack 16as|nop|mov r0, ra0" STORE_R0);
  expect_fault(PCL_VC4_FAULT_RUBBISH_STORED, "at 0x00100000", STORE_ROW_0);

  CHECK_LANES("fadd r1, r2, r3|and r0, r1, 0", 0);
  CHECK_LANES("or r0, r1, -1", -1);
  CHECK_LANES("xor r0, ra5, ra5", 0);
  CHECK_LANES("mov.setf -, elem_num|mov.ifz r1, 0|mov.setf -, r1|brr.anyz -, @1|mov r0, 1" NOP2 "mov r0, 2|1:", 1);
}

TEST(nothing_survives_from_the_last_launch) {
  run("mov r0, 1" STORE_R0);
  expect_fault(PCL_VC4_FAULT_RUBBISH_STORED, "undefined", STORE_R0);
  expect_fault(PCL_VC4_FAULT_RUBBISH_STORED, "undefined", STORE_ROW_0);
}

TEST(a_program_must_finish_what_it_starts) {
  expect_fault(PCL_VC4_FAULT_UNFINISHED, "TMU result unread", "ldi t1s, 0x100000");
  expect_fault(PCL_VC4_FAULT_UNFINISHED, "VPM reads", READ_ROW_0);
  expect_fault(PCL_VC4_FAULT_UNFINISHED, "not waited for", START_LOADING_ROW_0);
  expect_fault(PCL_VC4_FAULT_UNFINISHED, "not waited for", LOAD_ROW_0 START_STORING_ROW_0);
  expect_fault(PCL_VC4_FAULT_UNFINISHED, "mutex held", LOCK);
  expect_fault(PCL_VC4_FAULT_UNFINISHED, "`srel -, 3`: it leaves semaphore 3 at 1", "srel -, 3");
}

TEST(an_endless_loop_meets_the_limit) {
  gpu.clock_limit = 1000;
  expect_fault(PCL_VC4_FAULT_TIMEOUT, "after 1000 clocks", "1:|brr -, @1" NOP3);
}

TEST(a_fault_names_the_qpu_the_instruction_and_the_cause) {
  gpu.program_count = 2;
  CHECK_EQ(try_program(OTHERS_TO_1 END "1:|mov ra3, 1|add r0, ra3, 2"), PCL_VC4_FAULT_HAZARD);
  CHECK_STRING(
      gpu.outcome.message,
      "QPU 11 (program 1) at 0x00010048 `add r0, ra3, 2`: it reads a register that the instruction before it wrote");
  CHECK(gpu.outcome.program == 1 && gpu.outcome.address == CODE + 0x48);
  run("nop");
  CHECK_STRING(gpu.outcome.message, "");
}

TEST(only_some_faults_can_be_tolerated) {
  gpu.tolerated = 1 << PCL_VC4_FAULT_HAZARD;
  CHECK_LANES("mov ra0, 3|mov r0, ra0", 3);
  expect_fault(PCL_VC4_FAULT_UNFINISHED, "mutex", LOCK);
  gpu.tolerated = ~0U;
  expect_fault(PCL_VC4_FAULT_ADDRESS, "not mapped", "mov t0s, 0");
}

TEST(a_launch_has_one_to_twelve_programs) {
  run("nop");
  const pcl_vc4_program programs[13] = {{0}};
  for (size_t count = 0; count <= 13; count += 13) {
    const pcl_vc4_launch launch = {.programs = programs, .program_count = count};
    CHECK_EQ(pcl_vc4_simulate(gpu.simulator, &launch, &gpu.outcome), PCL_VC4_FAULT_LAUNCH);
    CHECK_CONTAINS(gpu.outcome.message, "1 to 12 programs");
  }
}
