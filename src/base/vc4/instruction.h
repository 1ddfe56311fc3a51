// The fields of a VideoCore IV instruction, and their place in its 64-bit word.
#ifndef PCL_BASE_VC4_INSTRUCTION_H_
#define PCL_BASE_VC4_INSTRUCTION_H_

#include <stdbool.h>
#include <stdint.h>

#include "src/base/vc4/operations.h"

enum {
  PCL_VC4_QPUS = 12,
  PCL_VC4_LANES = 16,
  PCL_VC4_REGISTERS = 32,  // in each file
  PCL_VC4_ACCUMULATORS = 6,
  PCL_VC4_SEMAPHORES = 16,
  PCL_VC4_TMU_REQUESTS = 4,  // for each QPU and TMU. There is room for 8, but then results are wrong
  PCL_VC4_INSTRUCTION_BYTES = 8,
  PCL_VC4_DELAY_SLOTS = 3,  // instructions that run after a branch, taken or not
  PCL_VC4_END_SLOTS = 2,    // and after PCL_VC4_END
  // From a branch to its link address, which is also what a relative target is added to.
  PCL_VC4_LINK_BYTES = (1 + PCL_VC4_DELAY_SLOTS) * PCL_VC4_INSTRUCTION_BYTES,
};

enum { PCL_VC4_ADD_ALU, PCL_VC4_MUL_ALU };
enum { PCL_VC4_FILE_A, PCL_VC4_FILE_B };

// The signals that programs outside the graphics pipeline use. The last three also choose the format.
enum {
  PCL_VC4_NO_SIGNAL = 1,
  PCL_VC4_END = 3,
  PCL_VC4_LOAD_TMU0 = 10,
  PCL_VC4_LOAD_TMU1,
  PCL_VC4_SMALL_IMMEDIATE = 13,
  PCL_VC4_LOAD,
  PCL_VC4_BRANCH,
};

// What an ALU's input selects. 0 to 5 are the accumulators.
enum { PCL_VC4_R4 = 4, PCL_VC4_R5, PCL_VC4_FROM_A, PCL_VC4_FROM_B };

// Addresses past the 32 registers. Where the files differ, the comment gives A and then B.
enum {
  PCL_VC4_UNIFORM = 32,      // read
  PCL_VC4_WRITE_R0 = 32,     // to r3
  PCL_VC4_TMU_NO_SWAP = 36,  // written
  PCL_VC4_WRITE_R5,          // each quad gets its first lane; all get lane 0
  PCL_VC4_NUMBER,            // read: the lane's; the QPU's
  PCL_VC4_INTERRUPT = 38,    // written
  PCL_VC4_NOWHERE,
  PCL_VC4_UNIFORMS_ADDRESS,  // written
  PCL_VC4_VPM = 48,
  PCL_VC4_VPM_SETUP,       // written: for VPM reads and DMA loads; for VPM writes and DMA stores
  PCL_VC4_DMA,             // a load; a store. Writing the address starts it, and reading waits for it
  PCL_VC4_MUTEX,           // reading acquires it, and writing releases it
  PCL_VC4_SFU_RECIPROCAL,  // written, like all that follow
  PCL_VC4_SFU_RSQRT,
  PCL_VC4_SFU_EXP2,
  PCL_VC4_SFU_LOG2,
  PCL_VC4_TMU0,
  PCL_VC4_TMU1 = 60,
};

enum { PCL_VC4_FLAG_Z, PCL_VC4_FLAG_N, PCL_VC4_FLAG_C, PCL_VC4_FLAGS };

// Which lanes an ALU writes. After the first two, each flag has a pair.
enum {
  PCL_VC4_NEVER,
  PCL_VC4_ALWAYS,
  PCL_VC4_IF_Z,
  PCL_VC4_IF_NOT_Z,
  PCL_VC4_IF_N,
  PCL_VC4_IF_NOT_N,
  PCL_VC4_IF_C,
  PCL_VC4_IF_NOT_C,
};

// A branch's condition is a flag times PCL_VC4_BRANCH_PER_FLAG, plus either or both of the first two.
enum {
  PCL_VC4_BRANCH_IF_CLEAR = 1,
  PCL_VC4_BRANCH_IF_ANY = 2,  // rather than all lanes
  PCL_VC4_BRANCH_PER_FLAG = 4,
  PCL_VC4_BRANCH_ALWAYS = 15,
};

// Modes of both packing and unpacking. A pack may add PCL_VC4_SATURATE.
enum {
  PCL_VC4_WHOLE,
  PCL_VC4_LOW_HALF,
  PCL_VC4_HIGH_HALF,
  PCL_VC4_EVERY_BYTE,
  PCL_VC4_BYTE_0,  // to byte 3
  PCL_VC4_SATURATE = 8,
};

// What a PCL_VC4_LOAD makes of its immediate. By lane, lane i gets bits 16 + i and i.
enum { PCL_VC4_LOAD_WORD, PCL_VC4_LOAD_SIGNED_BY_LANE, PCL_VC4_LOAD_UNSIGNED_BY_LANE = 3, PCL_VC4_LOAD_SEMAPHORE };
enum { PCL_VC4_ACQUIRE = 16 };  // added to a semaphore's number

// Small immediates from here on also rotate the mul ALU's result towards higher lanes: by r5, then by 1 to 15.
enum { PCL_VC4_ROTATE = 48 };

typedef struct pcl_vc4_alu {
  uint8_t operation;  // a pcl_vc4_operation
  uint8_t condition;
  uint8_t write;      // an address
  uint8_t inputs[2];  // selectors
} pcl_vc4_alu;

// Fields that a format lacks are as in pcl_vc4_nop.
typedef struct pcl_vc4_instruction {
  uint8_t signal;
  pcl_vc4_alu alus[2];
  uint8_t reads[2];  // an address in each file. B's may be the code of a small immediate
  uint8_t unpack, pack;
  bool packs_colour;  // unpack r4 and pack the mul ALU's result, rather than file A's read and write
  bool sets_flags;
  bool swaps_files;  // the add ALU writes to file B and the mul ALU to file A
  uint8_t load;
  uint8_t branch_condition, branch_register, branch_spare_bits;
  bool is_relative, adds_register;  // a branch adds its link address, and its register of file A, to `immediate`
  uint32_t immediate;
} pcl_vc4_instruction;

pcl_vc4_instruction pcl_vc4_nop(void);

// Every word decodes, and encodes back to itself. Whether it may run is for hazards.h to say.
pcl_vc4_instruction pcl_vc4_decode(uint64_t word);
// Fails if a field's value does not fit.
bool pcl_vc4_encode(const pcl_vc4_instruction *instruction, uint64_t *word);

uint32_t pcl_vc4_small_immediate(unsigned code);
// The code that gives these bits and no rotation, or -1.
int pcl_vc4_find_small_immediate(uint32_t bits);

static inline bool pcl_vc4_computes(const pcl_vc4_instruction *instruction) {
  return instruction->signal < PCL_VC4_LOAD;
}

static inline bool pcl_vc4_reads_file(const pcl_vc4_instruction *instruction, int file) {
  if (file == PCL_VC4_FILE_B && instruction->signal == PCL_VC4_SMALL_IMMEDIATE) return false;
  return pcl_vc4_computes(instruction) && instruction->reads[file] != PCL_VC4_NOWHERE;
}

static inline bool pcl_vc4_rotates(const pcl_vc4_instruction *instruction) {
  return instruction->signal == PCL_VC4_SMALL_IMMEDIATE && instruction->reads[PCL_VC4_FILE_B] >= PCL_VC4_ROTATE;
}

static inline int pcl_vc4_file_written(const pcl_vc4_instruction *instruction, int alu) {
  return alu ^ instruction->swaps_files;
}

// The ALU that `pack` acts on.
static inline int pcl_vc4_packed_alu(const pcl_vc4_instruction *instruction) {
  return instruction->packs_colour || instruction->swaps_files ? PCL_VC4_MUL_ALU : PCL_VC4_ADD_ALU;
}

// The ALU whose result and condition `sets_flags` uses.
static inline int pcl_vc4_flags_alu(const pcl_vc4_instruction *instruction) {
  const bool adds_nothing = instruction->alus[PCL_VC4_ADD_ALU].operation == PCL_VC4_NOP;
  return pcl_vc4_computes(instruction) && adds_nothing ? PCL_VC4_MUL_ALU : PCL_VC4_ADD_ALU;
}

// Whether the ALU has a result, in some lanes at least.
static inline bool pcl_vc4_is_active(const pcl_vc4_instruction *instruction, int index) {
  const pcl_vc4_alu *alu = &instruction->alus[index];
  if (instruction->signal == PCL_VC4_BRANCH) return true;
  return alu->condition != PCL_VC4_NEVER &&
         (instruction->signal == PCL_VC4_LOAD || pcl_vc4_operations[alu->operation].input_count);
}

// A bit for each selector that the ALU's operation uses.
static inline unsigned pcl_vc4_selectors(const pcl_vc4_alu *alu) {
  const int count = pcl_vc4_operations[alu->operation].input_count;
  return (count > 0 ? 1U << alu->inputs[0] : 0) | (count > 1 ? 1U << alu->inputs[1] : 0);
}

#endif  // PCL_BASE_VC4_INSTRUCTION_H_
