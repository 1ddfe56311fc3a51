#include "src/base/vc4/disassemble.h"

#include <inttypes.h>

#include "src/base/vc4/names.h"

static pcl_vc4_name destination(const pcl_vc4_instruction *instruction, int alu) {
  return pcl_vc4_address_name(pcl_vc4_file_written(instruction, alu), instruction->alus[alu].write, true);
}

static pcl_vc4_name source(const pcl_vc4_instruction *instruction, int selector) {
  if (selector < PCL_VC4_FROM_A) return (pcl_vc4_name){{'r', (char)('0' + selector)}};
  const int file = selector - PCL_VC4_FROM_A;
  const bool is_immediate = file == PCL_VC4_FILE_B && instruction->signal == PCL_VC4_SMALL_IMMEDIATE;
  return is_immediate ? pcl_vc4_small_immediate_name(instruction->reads[file])
                      : pcl_vc4_address_name(file, instruction->reads[file], false);
}

static void append_branch(const pcl_vc4_instruction *instruction, pcl_text *text) {
  pcl_text_format(text, "%s%s %s, %" PRId32, instruction->is_relative ? "brr" : "bra",
                  pcl_vc4_branch_suffixes[instruction->branch_condition],
                  destination(instruction, PCL_VC4_ADD_ALU).text, (int32_t)instruction->immediate);
  if (instruction->adds_register) pcl_text_format(text, ", ra%d", instruction->branch_register);
  if (instruction->alus[PCL_VC4_MUL_ALU].write != PCL_VC4_NOWHERE) {
    pcl_text_format(text, "; link %s", destination(instruction, PCL_VC4_MUL_ALU).text);
  }
}

static bool sets_flags(const pcl_vc4_instruction *instruction, int alu) {
  return instruction->sets_flags && pcl_vc4_flags_alu(instruction) == alu;
}

static bool is_idle(const pcl_vc4_instruction *instruction, int index) {
  const pcl_vc4_alu *alu = &instruction->alus[index];
  const bool has_value = instruction->signal == PCL_VC4_LOAD && index == PCL_VC4_ADD_ALU;
  return alu->operation % PCL_VC4_MUL_NOP == PCL_VC4_NOP && alu->write == PCL_VC4_NOWHERE && !has_value &&
         !sets_flags(instruction, index);
}

static void append_alu(const pcl_vc4_instruction *instruction, int index, pcl_text *text) {
  const pcl_vc4_alu *alu = &instruction->alus[index];
  const pcl_vc4_operation_info *operation = &pcl_vc4_operations[alu->operation];
  const bool loads = instruction->signal == PCL_VC4_LOAD;
  const bool is_semaphore = loads && instruction->load == PCL_VC4_LOAD_SEMAPHORE;
  if (is_semaphore) {
    pcl_text_format(text, instruction->immediate & PCL_VC4_ACQUIRE ? "sacq" : "srel");
  } else if (loads || operation->name) {
    pcl_text_format(text, "%s", loads ? pcl_vc4_load_names[instruction->load] : operation->name);
  } else {
    pcl_text_format(text, "op%d", alu->operation);
  }
  if (is_idle(instruction, index)) return;

  const bool has_effect = alu->write != PCL_VC4_NOWHERE || sets_flags(instruction, index);
  pcl_text_format(text, "%s%s %s", has_effect ? pcl_vc4_condition_suffixes[alu->condition] : "",
                  sets_flags(instruction, index) ? ".setf" : "", destination(instruction, index).text);
  for (int i = 0; i < operation->input_count; i++) {
    pcl_text_format(text, ", %s", source(instruction, alu->inputs[i]).text);
  }
  if (is_semaphore) pcl_text_format(text, ", %" PRIu32, instruction->immediate & ~PCL_VC4_ACQUIRE);
  if (loads && !is_semaphore) pcl_text_format(text, ", 0x%" PRIx32, instruction->immediate);
}

// Naming an address has its effect even if no ALU takes the value.
static void append_unused_reads(const pcl_vc4_instruction *instruction, pcl_text *text) {
  const unsigned used = pcl_vc4_selectors(&instruction->alus[0]) | pcl_vc4_selectors(&instruction->alus[1]);
  for (int selector = PCL_VC4_FROM_A; selector <= PCL_VC4_FROM_B; selector++) {
    if (pcl_vc4_reads_file(instruction, selector - PCL_VC4_FROM_A) && !(used >> selector & 1)) {
      pcl_text_format(text, "; read %s", source(instruction, selector).text);
    }
  }
}

static void append_modes(const pcl_vc4_instruction *instruction, pcl_text *text) {
  if (pcl_vc4_rotates(instruction)) {
    const int distance = instruction->reads[PCL_VC4_FILE_B] - PCL_VC4_ROTATE;
    pcl_text_format(text, distance ? "; rotate %d" : "; rotate r5", distance);
  }
  const bool is_colour = instruction->packs_colour;
  if (instruction->unpack) {
    pcl_text_format(text, "; %s %s", is_colour ? "unpack_r4" : "unpack", pcl_vc4_pack_names[instruction->unpack]);
  }
  if (instruction->pack) {
    pcl_text_format(text, "; %s %s", is_colour ? "pack_mul" : "pack", pcl_vc4_pack_names[instruction->pack]);
  }
  const char *signal = pcl_vc4_signal_names[instruction->signal];
  if (*signal) pcl_text_format(text, "; %s", signal);
}

void pcl_vc4_disassemble(uint64_t word, pcl_text *text) {
  const pcl_vc4_instruction instruction = pcl_vc4_decode(word);
  if (instruction.signal == PCL_VC4_BRANCH) {
    append_branch(&instruction, text);
    return;
  }
  append_alu(&instruction, PCL_VC4_ADD_ALU, text);
  if (!is_idle(&instruction, PCL_VC4_MUL_ALU)) {
    pcl_text_format(text, "; ");
    append_alu(&instruction, PCL_VC4_MUL_ALU, text);
  }
  append_unused_reads(&instruction, text);
  append_modes(&instruction, text);
}

void pcl_vc4_list(const uint64_t *words, size_t count, pcl_text *text) {
  for (size_t i = 0; i < count; i++) {
    const uint32_t offset = i * PCL_VC4_INSTRUCTION_BYTES;
    pcl_text_format(text, "%04" PRIx32 "  %016" PRIx64 "  ", offset, words[i]);
    pcl_vc4_disassemble(words[i], text);
    const pcl_vc4_instruction instruction = pcl_vc4_decode(words[i]);
    if (instruction.is_relative && !instruction.adds_register) {
      pcl_text_format(text, "  # to %04" PRIx32, offset + PCL_VC4_LINK_BYTES + instruction.immediate);
    }
    pcl_text_format(text, "\n");
  }
}
