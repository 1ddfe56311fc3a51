#include "src/base/vc4/hazards.h"

#include "src/base/text.h"
#include "tests/vc4/assembler.h"
#include "tests/vc4/bench.h"

static pcl_vc4_footprint footprint(const char *line) {
  const pcl_vc4_instruction instruction = pcl_vc4_decode(assemble_one(line));
  return pcl_vc4_footprint_of(&instruction);
}

// How many nops a scheduler has to put between the two.
static int nops_between(const char *first, const char *second) {
  const pcl_vc4_footprint before = footprint(first), after = footprint(second), nop = footprint("nop");
  int count = 0;
  pcl_vc4_pipeline pipeline = pcl_vc4_advance((pcl_vc4_pipeline){0}, &before);
  for (; !pcl_vc4_may_follow(pipeline, &after); count++) pipeline = pcl_vc4_advance(pipeline, &nop);
  CHECK(!pcl_vc4_check_sequence(pipeline, &after));
  return count;
}

TEST(instructions_keep_their_distances) {
  static const struct {
    const char *first, *second;
    int nops;
    const char *message;
  } cases[] = {
      {"mov ra1, 0", "mov r0, ra1", 1, "reads a register"},
      {"nop; mov rb31, 0", "nop; read rb31", 1, "reads a register"},
      {"ldi ra2, 0", "bra -, 0, ra2", 1, "reads a register"},
      {"mov ra1, 0", "mov r0, rb1", 0, NULL},
      {"mov rb1, 0", "mov r0, 1", 0, NULL},
      {"mov.never ra1, 0", "mov r0, ra1", 0, NULL},
      {"mov r0, 0", "mov r1, r0", 0, NULL},
      {"mov recip, 1.0", "mov r0, r4", 2, "SFU write"},
      {"mov exp, 1.0", "mov log, 1.0", 2, "SFU write"},
      {"mov recipsqrt, 1.0", "nop; ldtmu0", 2, "SFU write"},
      {"mov r0, 1", "nop; mov r1, r0; rotate 1", 1, "rotation"},
      {"mov r5rep, 1", "nop; mov r1, r0; rotate r5", 1, "rotation"},
      {"mov r0, 1", "mov r2, r0; mov r1, r3; rotate 1", 0, NULL},
      {"brr -, 0", "brr -, 0", 2, "another branch"},
      {"ldi unif_addr, 0x100000", "mov r0, unif", 2, "uniforms address"},
      {"mov tmu_noswap, 1", "ldi t1s, 0x100000", 3, "tmu_noswap"},
      {"nop; thrend", "mov r0, unif", 2, "last three"},
      {"nop; thrend", "mov rb14, 0", 2, "last three"},
      {"nop; thrend", "nop; read vw_wait", 2, "last three"},
      {"nop; thrend", "brr -, 0", 2, "last three"},
      {"nop; thrend", "nop; thrend", 2, "last three"},
  };
  for (size_t i = 0; i < PCL_COUNT_OF(cases); i++) {
    CHECK_MESSAGE(nops_between(cases[i].first, cases[i].second) == cases[i].nops, "%s|%s", cases[i].first,
                  cases[i].second);
    for (int nops = 0; nops < cases[i].nops; nops++) {
      pcl_text source = {0};
      pcl_text_format(&source, "%s%.*s|%s", cases[i].first, 4 * nops, NOP3, cases[i].second);
      expect_fault(PCL_VC4_FAULT_HAZARD, cases[i].message, source.data);
      CHECK_EQ(gpu.outcome.address, CODE + 8 * (1 + nops));
      pcl_text_clear(&source);
    }
  }
}

TEST(hazards_follow_a_branch_to_its_target) {
  expect_fault(PCL_VC4_FAULT_HAZARD, "reads a register", "brr -, @1" NOP2 "mov ra0, 1|nop|1:|mov r0, ra0");
  run("brr -, @1" NOP2 "mov ra0, 1|mov r0, ra0|1:");
}

TEST(paths_that_meet_keep_the_hazards_of_both) {
  const pcl_vc4_footprint left = footprint("mov ra0, 0"), right = footprint("mov exp, 0");
  const pcl_vc4_pipeline merged = pcl_vc4_merge(left.forbids, right.forbids);
  const pcl_vc4_footprint next[] = {footprint("mov r0, ra0"), footprint("mov r0, r4"), footprint("mov r0, ra1")};
  for (int i = 0; i < 3; i++) CHECK_EQ(pcl_vc4_may_follow(merged, &next[i]), i == 2);
}

TEST(some_things_cannot_share_an_instruction) {
  static const char *const cases[][2] = {
      {"mov t0s, r0; ldtmu0", "only one use"},
      {"mov t0s, r0; mov recip, r0", "only one use"},
      {"mov t1s, mutex", "only one use"},
      {"sacq exp, 1", "only one use"},
      {"mov vpm, r0; ldtmu1", "only a VPM read and a VPM write"},
      {"mov vr_setup, r0; mov vw_setup, r0", "only a VPM read and a VPM write"},
      {"mov vpm, vpm; mov vw_setup, r0", "only a VPM read and a VPM write"},
      {"mov.ifz irq, r0; mov.ifnz irq, r1", "one peripheral"},
      {"mov r0, r1; mov r0, r2", "one accumulator"},
      {"mov.ifz r0, r1; mov.ifnn r0, r2", "one accumulator"},
      {"mov.ifz t0s, r0", "conditional"},
      {"nop; mov.never vpm, r0", "conditional"},
      {"nop; nop r0", "nop has a destination"},
      {"mov.never.setf -, r0; mov r1, r0", "idle ALU"},
      {"nop; fmul vpm, r0, r0; pack_mul 8a", "packed"},
      {"mov r0, r1; pack 16a", "packed"},
      {"mov r0, unif; unpack 8a", "unpacked"},
      {"bra -, 0, ra1", "odd register"},
      {"mov rb0, r0; thrend", "writes a register"},
      {"mov r0, unif; thrend", "last three"},
      {"ldi t0s, 0x100000|mov tmu_noswap, 1", "after using a TMU"},
      {"mov ra0, elem_num|nop|bra -, 0, ra0", "lanes 0 and 15"},
  };
  for (size_t i = 0; i < PCL_COUNT_OF(cases); i++) expect_fault(PCL_VC4_FAULT_HAZARD, cases[i][1], cases[i][0]);

  pcl_vc4_instruction twice = pcl_vc4_nop();
  twice.reads[PCL_VC4_FILE_A] = twice.reads[PCL_VC4_FILE_B] = PCL_VC4_UNIFORM;
  CHECK_CONTAINS(pcl_vc4_check_combination(&twice), "both files");
}

TEST(reserved_codes_are_refused) {
  static const char *const cases[][2] = {
      {"nop; bkpt", "signal"},
      {"nop; thrsw", "signal"},
      {"load2 r0, 0", "kind of load"},
      {"brr.if12 -, 0", "branch condition"},
      {"mov r0, ra35", "reads an"},
      {"mov r0, vw_busy", "busy"},
      {"mov rb46, r0", "writes an"},
      {"mov ra57, r0", "writes an"},
      {"nop; fmul r0, r0, r0; pack_mul 16a", "pack mode"},
  };
  for (size_t i = 0; i < PCL_COUNT_OF(cases); i++) expect_fault(PCL_VC4_FAULT_INSTRUCTION, cases[i][1], cases[i][0]);
  gpu.code[0] = assemble_one("nop") | 9 << 24;
  CHECK_EQ(run_code(), PCL_VC4_FAULT_INSTRUCTION);
  CHECK_CONTAINS(gpu.outcome.message, "operation is reserved");
}
