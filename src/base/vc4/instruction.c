#include "src/base/vc4/instruction.h"

#include <stddef.h>

#include "src/base/arithmetic.h"

enum { COMPUTING = 1, LOADING = 2, BRANCHING = 4, ALL_FORMATS = 7, SIGNAL_SHIFT = 60 };

// A member of one byte. It holds `bias` more than the word does.
typedef struct field {
  uint8_t offset, formats, shift, width, bias;
} field;

#define AT(member) offsetof(pcl_vc4_instruction, member)
static const field fields[] = {
    {AT(signal), ALL_FORMATS, SIGNAL_SHIFT, 4, 0},
    {AT(unpack), COMPUTING, 57, 3, 0},
    {AT(load), LOADING, 57, 3, 0},
    {AT(packs_colour), COMPUTING | LOADING, 56, 1, 0},
    {AT(pack), COMPUTING | LOADING, 52, 4, 0},
    {AT(alus[PCL_VC4_ADD_ALU].condition), COMPUTING | LOADING, 49, 3, 0},
    {AT(alus[PCL_VC4_MUL_ALU].condition), COMPUTING | LOADING, 46, 3, 0},
    {AT(sets_flags), COMPUTING | LOADING, 45, 1, 0},
    {AT(branch_spare_bits), BRANCHING, 56, 4, 0},
    {AT(branch_condition), BRANCHING, 52, 4, 0},
    {AT(is_relative), BRANCHING, 51, 1, 0},
    {AT(adds_register), BRANCHING, 50, 1, 0},
    {AT(branch_register), BRANCHING, 45, 5, 0},
    {AT(swaps_files), ALL_FORMATS, 44, 1, 0},
    {AT(alus[PCL_VC4_ADD_ALU].write), ALL_FORMATS, 38, 6, 0},
    {AT(alus[PCL_VC4_MUL_ALU].write), ALL_FORMATS, 32, 6, 0},
    {AT(alus[PCL_VC4_MUL_ALU].operation), COMPUTING, 29, 3, PCL_VC4_MUL_NOP},
    {AT(alus[PCL_VC4_ADD_ALU].operation), COMPUTING, 24, 5, 0},
    {AT(reads[PCL_VC4_FILE_A]), COMPUTING, 18, 6, 0},
    {AT(reads[PCL_VC4_FILE_B]), COMPUTING, 12, 6, 0},
    {AT(alus[PCL_VC4_ADD_ALU].inputs[0]), COMPUTING, 9, 3, 0},
    {AT(alus[PCL_VC4_ADD_ALU].inputs[1]), COMPUTING, 6, 3, 0},
    {AT(alus[PCL_VC4_MUL_ALU].inputs[0]), COMPUTING, 3, 3, 0},
    {AT(alus[PCL_VC4_MUL_ALU].inputs[1]), COMPUTING, 0, 3, 0},
};

static unsigned format_of(unsigned signal) {
  return signal == PCL_VC4_BRANCH ? BRANCHING : signal == PCL_VC4_LOAD ? LOADING : COMPUTING;
}

pcl_vc4_instruction pcl_vc4_nop(void) {
  return (pcl_vc4_instruction){.signal = PCL_VC4_NO_SIGNAL,
                               .alus = {{.operation = PCL_VC4_NOP, .write = PCL_VC4_NOWHERE},
                                        {.operation = PCL_VC4_MUL_NOP, .write = PCL_VC4_NOWHERE}},
                               .reads = {PCL_VC4_NOWHERE, PCL_VC4_NOWHERE}};
}

pcl_vc4_instruction pcl_vc4_decode(uint64_t word) {
  pcl_vc4_instruction instruction = pcl_vc4_nop();
  const unsigned format = format_of(word >> SIGNAL_SHIFT);
  for (const field *f = fields; f < fields + PCL_COUNT_OF(fields); f++) {
    if (f->formats & format) ((uint8_t *)&instruction)[f->offset] = (word >> f->shift) % (1U << f->width) + f->bias;
  }
  if (format != COMPUTING) instruction.immediate = (uint32_t)word;
  return instruction;
}

bool pcl_vc4_encode(const pcl_vc4_instruction *instruction, uint64_t *word) {
  const unsigned format = format_of(instruction->signal);
  *word = format == COMPUTING ? 0 : instruction->immediate;
  for (const field *f = fields; f < fields + PCL_COUNT_OF(fields); f++) {
    if (!(f->formats & format)) continue;
    const uint64_t value = (uint64_t)((const uint8_t *)instruction)[f->offset] - f->bias;
    if (value >> f->width) return false;
    *word |= value << f->shift;
  }
  return true;
}

uint32_t pcl_vc4_small_immediate(unsigned code) {
  if (code < 16) return code;
  if (code < 32 || code >= PCL_VC4_ROTATE) return code % 16 - 16;
  const int power_of_two = (int)code - (code < 40 ? 32 : 48);
  return (uint32_t)(127 + power_of_two) << 23;
}

int pcl_vc4_find_small_immediate(uint32_t bits) {
  for (int code = 0; code < PCL_VC4_ROTATE; code++) {
    if (pcl_vc4_small_immediate(code) == bits) return code;
  }
  return -1;
}
