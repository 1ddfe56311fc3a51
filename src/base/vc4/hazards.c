#include "src/base/vc4/hazards.h"

#include "src/base/vc4/effects.h"

#define AT_REGISTERS PCL_VC4_BETWEEN(0, PCL_VC4_REGISTERS - 1)
#define AT_STORAGE PCL_VC4_BETWEEN(0, PCL_VC4_WRITE_R0 + 3)

static bool is_among(unsigned address, uint64_t addresses) { return addresses >> address & 1; }

static int count_among(const uint64_t by_file[2], uint64_t addresses) {
  return ((by_file[PCL_VC4_FILE_A] & addresses) != 0) + ((by_file[PCL_VC4_FILE_B] & addresses) != 0);
}

static const char barred_at_end[] =
    "a program's last three instructions must not branch, end again, or touch uniforms, the VPM, DMA, ra14 or rb14";

static bool is_barred_at_end(const pcl_vc4_effects *effects) {
  return pcl_vc4_touches_any(effects, PCL_VC4_AT(14) | PCL_VC4_AT_VPM_OR_DMA | PCL_VC4_AT(PCL_VC4_UNIFORMS_ADDRESS)) ||
         pcl_vc4_reads_any(effects, PCL_VC4_AT(PCL_VC4_UNIFORM));
}

static const char *check_addresses(const pcl_vc4_instruction *instruction) {
  const pcl_vc4_effects effects = pcl_vc4_effects_of(instruction);
  if (pcl_vc4_reads_any(&effects, PCL_VC4_AT(PCL_VC4_VPM_SETUP))) return "the DMA engines' busy flags are unreliable";
  const uint64_t readable = AT_REGISTERS | PCL_VC4_AT(PCL_VC4_UNIFORM) | PCL_VC4_AT(PCL_VC4_NUMBER) |
                            PCL_VC4_BETWEEN(PCL_VC4_VPM, PCL_VC4_MUTEX);
  if (pcl_vc4_reads_any(&effects, ~readable)) return "it reads an address that is reserved or for graphics";
  const uint64_t writable =
      PCL_VC4_BETWEEN(0, PCL_VC4_UNIFORMS_ADDRESS) | PCL_VC4_BETWEEN(PCL_VC4_VPM, PCL_VC4_SFU_LOG2) | PCL_VC4_AT_TMU;
  return pcl_vc4_writes_any(&effects, ~writable) ? "it writes an address that is for graphics" : NULL;
}

const char *pcl_vc4_check_codes(const pcl_vc4_instruction *instruction) {
  const unsigned signal = instruction->signal, pack = instruction->pack;
  if (signal != PCL_VC4_NO_SIGNAL && signal != PCL_VC4_END && signal != PCL_VC4_LOAD_TMU0 &&
      signal != PCL_VC4_LOAD_TMU1 && signal < PCL_VC4_SMALL_IMMEDIATE) {
    return "its signal is for graphics or debugging";
  }
  if (!pcl_vc4_operations[instruction->alus[PCL_VC4_ADD_ALU].operation].name) return "its operation is reserved";
  if (instruction->load == 2 || instruction->load > PCL_VC4_LOAD_SEMAPHORE) return "its kind of load is reserved";
  if (instruction->branch_condition >= PCL_VC4_FLAGS * PCL_VC4_BRANCH_PER_FLAG &&
      instruction->branch_condition != PCL_VC4_BRANCH_ALWAYS) {
    return "its branch condition is reserved";
  }
  if (instruction->packs_colour && pack && (pack < PCL_VC4_EVERY_BYTE || pack >= PCL_VC4_SATURATE)) {
    return "its pack mode is reserved";
  }
  return check_addresses(instruction);
}

static const char *check_units(const pcl_vc4_effects *effects) {
  const uint64_t mutex = PCL_VC4_AT(PCL_VC4_MUTEX), vpm = PCL_VC4_AT(PCL_VC4_VPM);
  if (count_among(effects->writes, PCL_VC4_AT_TMU | PCL_VC4_AT_SFU | mutex) + count_among(effects->reads, mutex) +
          effects->loads_tmu + effects->uses_semaphore >
      1) {
    return "one instruction has room for only one use of a TMU, the SFU, the mutex or a semaphore";
  }
  const bool copies_in_vpm = pcl_vc4_reads_any(effects, vpm) && pcl_vc4_writes_any(effects, vpm);
  if (count_among(effects->reads, PCL_VC4_AT_VPM_OR_DMA) + count_among(effects->writes, PCL_VC4_AT_VPM_OR_DMA) +
          effects->loads_tmu >
      1 + copies_in_vpm) {
    return "of VPM accesses, DMA accesses and TMU loads, only a VPM read and a VPM write may share an instruction";
  }
  return count_among(effects->reads, PCL_VC4_AT(PCL_VC4_UNIFORM)) > 1 ? "both files read a uniform" : NULL;
}

static const char *check_writes(const pcl_vc4_instruction *instruction, const pcl_vc4_effects *effects) {
  const pcl_vc4_alu *add = &instruction->alus[PCL_VC4_ADD_ALU], *mul = &instruction->alus[PCL_VC4_MUL_ALU];
  if (effects->writes[PCL_VC4_FILE_A] & effects->writes[PCL_VC4_FILE_B] & ~AT_REGISTERS) {
    if (!is_among(add->write, AT_STORAGE)) return "both ALUs write one peripheral";
    if ((add->condition ^ mul->condition) != 1) return "both ALUs write one accumulator, and not in opposite lanes";
  }
  if (instruction->signal == PCL_VC4_END && pcl_vc4_writes_any(effects, AT_REGISTERS)) {
    return "the instruction that signals the end writes a register";
  }
  const uint64_t maskable = AT_STORAGE | PCL_VC4_AT(PCL_VC4_INTERRUPT) | PCL_VC4_AT(PCL_VC4_NOWHERE);
  for (int i = 0; i < 2; i++) {
    const pcl_vc4_alu *alu = &instruction->alus[i];
    if (alu->condition != PCL_VC4_ALWAYS && !is_among(alu->write, maskable)) {
      return "a write to r5 or to a peripheral is conditional";
    }
    if (pcl_vc4_is_active(instruction, i)) continue;
    if (alu->condition != PCL_VC4_NEVER && alu->write != PCL_VC4_NOWHERE) return "a nop has a destination";
    // The guide then takes the mul ALU's flags, but the hardware was seen not to.
    if (instruction->sets_flags && pcl_vc4_flags_alu(instruction) == i) return "its flags come from an idle ALU";
  }
  return NULL;
}

static const char *check_packing(const pcl_vc4_instruction *instruction) {
  const unsigned packed = instruction->alus[pcl_vc4_packed_alu(instruction)].write;
  if (instruction->packs_colour) {
    return instruction->pack && !is_among(packed, AT_STORAGE) ? "a write to a peripheral is packed" : NULL;
  }
  if (instruction->pack && packed >= PCL_VC4_REGISTERS) return "only a write to a register of file A can be packed";
  if (instruction->unpack && instruction->reads[PCL_VC4_FILE_A] >= PCL_VC4_REGISTERS) {
    return "only a register of file A can be unpacked";
  }
  return NULL;
}

const char *pcl_vc4_check_combination(const pcl_vc4_instruction *instruction) {
  if (instruction->branch_register % 2) {
    return "a branch that names an odd register also sets the flags";
  }
  const pcl_vc4_effects effects = pcl_vc4_effects_of(instruction);
  if (instruction->signal == PCL_VC4_END && is_barred_at_end(&effects)) return barred_at_end;
  const char *cause = check_units(&effects);
  if (!cause) cause = check_writes(instruction, &effects);
  if (!cause) cause = check_packing(instruction);
  return cause;
}

// What an instruction does that an earlier one can forbid.
enum {
  ROTATING = (1 << PCL_VC4_ACCUMULATORS) - 1,  // a bit for each accumulator
  USING_R4 = 1 << PCL_VC4_ACCUMULATORS,
  BRANCHING = USING_R4 << 1,
  READING_UNIFORM = USING_R4 << 2,
  WRITING_TMU = USING_R4 << 3,
  OUTLASTING_END = USING_R4 << 4,
};

static uint64_t for_next(int count, uint64_t acts) {
  uint64_t all = 0;
  for (int i = 0; i < count; i++) all |= acts << i * PCL_VC4_BITS_PER_DISTANCE;
  return all;
}

static uint64_t registers_among(const uint64_t by_file[2]) {
  return (by_file[PCL_VC4_FILE_A] & AT_REGISTERS) | by_file[PCL_VC4_FILE_B] << PCL_VC4_REGISTERS;
}

pcl_vc4_footprint pcl_vc4_footprint_of(const pcl_vc4_instruction *instruction) {
  const pcl_vc4_effects effects = pcl_vc4_effects_of(instruction);
  pcl_vc4_pipeline needs = {registers_among(effects.reads), effects.accumulators_rotated};
  pcl_vc4_pipeline forbids = {registers_among(effects.writes), effects.accumulators_written};

  if ((effects.accumulators_read | effects.accumulators_written) >> PCL_VC4_R4 & 1) needs.acts |= USING_R4;
  if (pcl_vc4_writes_any(&effects, PCL_VC4_AT_SFU)) forbids.acts |= for_next(2, USING_R4);

  if (pcl_vc4_reads_any(&effects, PCL_VC4_AT(PCL_VC4_UNIFORM))) needs.acts |= READING_UNIFORM;
  if (pcl_vc4_writes_any(&effects, PCL_VC4_AT(PCL_VC4_UNIFORMS_ADDRESS))) forbids.acts |= for_next(2, READING_UNIFORM);

  if (pcl_vc4_writes_any(&effects, PCL_VC4_AT_TMU)) needs.acts |= WRITING_TMU;
  if (pcl_vc4_writes_any(&effects, PCL_VC4_AT(PCL_VC4_TMU_NO_SWAP))) forbids.acts |= for_next(3, WRITING_TMU);

  if (instruction->signal == PCL_VC4_BRANCH) {
    needs.acts |= BRANCHING | OUTLASTING_END;
    forbids.acts |= for_next(2, BRANCHING);
  }
  if (is_barred_at_end(&effects)) needs.acts |= OUTLASTING_END;
  if (instruction->signal == PCL_VC4_END) {
    needs.acts |= OUTLASTING_END;
    forbids.acts |= for_next(PCL_VC4_END_SLOTS, OUTLASTING_END);
  }
  return (pcl_vc4_footprint){needs, forbids};
}

const char *pcl_vc4_check_sequence(pcl_vc4_pipeline pipeline, const pcl_vc4_footprint *next) {
  if (pipeline.registers & next->needs.registers) return "it reads a register that the instruction before it wrote";
  const uint64_t acts = pipeline.acts & next->needs.acts;
  if (acts & USING_R4) return "it uses r4 or the SFU within two instructions of an SFU write";
  if (acts & ROTATING) return "its rotation uses an accumulator that the instruction before it wrote";
  if (acts & BRANCHING) return "it branches within two instructions of another branch";
  if (acts & READING_UNIFORM) return "it reads a uniform within two instructions of a write of the uniforms address";
  if (acts & WRITING_TMU) return "it writes to a TMU within three instructions of a write of tmu_noswap";
  return acts & OUTLASTING_END ? barred_at_end : NULL;
}
