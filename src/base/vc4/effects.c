#include "src/base/vc4/effects.h"

enum { ACCUMULATOR_BITS = (1 << PCL_VC4_ACCUMULATORS) - 1 };

static void add_alu(pcl_vc4_effects *effects, const pcl_vc4_instruction *instruction, int index) {
  const pcl_vc4_alu *alu = &instruction->alus[index];
  effects->accumulators_read |= pcl_vc4_selectors(alu) & ACCUMULATOR_BITS;
  effects->reads_flags |= alu->condition > PCL_VC4_ALWAYS;
  if (alu->write == PCL_VC4_NOWHERE || !pcl_vc4_is_active(instruction, index)) return;

  const uint64_t address = PCL_VC4_AT(alu->write);
  effects->writes[pcl_vc4_file_written(instruction, index)] = address;
  effects->accumulators_written |= (address >> PCL_VC4_WRITE_R0) & ACCUMULATOR_BITS & ~(1U << PCL_VC4_R4);
}

pcl_vc4_effects pcl_vc4_effects_of(const pcl_vc4_instruction *instruction) {
  const unsigned signal = instruction->signal;
  pcl_vc4_effects effects = {
      .reads_flags = signal == PCL_VC4_BRANCH && instruction->branch_condition != PCL_VC4_BRANCH_ALWAYS,
      .sets_flags = instruction->sets_flags,
      .loads_tmu = signal == PCL_VC4_LOAD_TMU0 || signal == PCL_VC4_LOAD_TMU1,
      .uses_semaphore = signal == PCL_VC4_LOAD && instruction->load == PCL_VC4_LOAD_SEMAPHORE};
  for (int i = 0; i < 2; i++) {
    if (pcl_vc4_reads_file(instruction, i)) effects.reads[i] = PCL_VC4_AT(instruction->reads[i]);
    add_alu(&effects, instruction, i);
  }
  if (instruction->adds_register) effects.reads[PCL_VC4_FILE_A] = PCL_VC4_AT(instruction->branch_register);
  if (effects.loads_tmu || pcl_vc4_writes_any(&effects, PCL_VC4_AT_SFU)) {
    effects.accumulators_written |= 1 << PCL_VC4_R4;
  }
  if (pcl_vc4_rotates(instruction)) {
    effects.accumulators_rotated = pcl_vc4_selectors(&instruction->alus[PCL_VC4_MUL_ALU]) & ACCUMULATOR_BITS;
    if (instruction->reads[PCL_VC4_FILE_B] == PCL_VC4_ROTATE) effects.accumulators_rotated |= 1 << PCL_VC4_R5;
    effects.accumulators_read |= effects.accumulators_rotated;
  }
  return effects;
}
