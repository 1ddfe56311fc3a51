// One kernel on its way from the portable module to a target's code.
#ifndef PCL_COMPILER_PASSES_UNIT_H_
#define PCL_COMPILER_PASSES_UNIT_H_

#include <llvm-c/TargetMachine.h>

#include "src/compiler/compiler.h"
#include "src/compiler/support/ir.h"

struct pcl_unit;

// What the passes and the vectoriser know of the machine.
typedef struct pcl_target {
  LLVMTargetMachineRef machine;  // NULL if LLVM does not know it
  const char *builtins;          // its flavour of them, or NULL
  int lanes, registers;          // 32-bit lanes in a vector register, and how many of those there are
  int max_tile_registers;        // with word lanes
  uint32_t max_group_size;       // if below PCL_MAX_WORK_GROUP_SIZE
  // Where the launch block, or what follows it, has the address of a buffer for printf. Zero to call the host.
  uint32_t printf_offset;
  bool has_fma, flushes_denormals;
  bool is_scalar;         // its registers have no lanes, which only a sub-group is then given
  bool has_masks;         // mask registers, which make masked memory access cheap at every element size
  bool has_permutes;      // one instruction picks any lanes of two registers
  bool converts_longs;    // vectors of 64-bit integers, to and from doubles
  bool has_masked_words;  // masked loads and stores of 32- and 64-bit elements, if slow ones
  // A register has all its lanes whatever their type, and a scalar takes a whole register. The machine has no stack and
  // no vector loads, and each estimate of builtins/library/target.h is an instruction.
  bool has_word_lanes;
  bool has_threads;  // each work-item is a thread of the hardware's, with 32-bit registers
  // Every operation of builtins/library/target.h. Without them, it has only the estimate of a float's rsqrt.
  bool has_maths_operations;
  // Builds the target operation `call` on a whole register of each operand.
  LLVMValueRef (*build_operation)(pcl_job *job, LLVMValueRef call, LLVMValueRef *registers);
  // Picks words of `low`, or of `low` and `high`, by the low bits of the indices. NULL if that is not cheap.
  LLVMValueRef (*build_permutation)(pcl_job *job, LLVMValueRef low, LLVMValueRef high, LLVMValueRef indices);
  // Sees the kernel and the program's functions that it calls, before their builtins are linked. May be NULL.
  void (*adapt_program)(struct pcl_unit *unit);
  // Sees the scalar kernel before it is given lanes. May be NULL.
  void (*prepare)(struct pcl_unit *unit);
} pcl_target;

// The scalar kernel takes these pointers, and then one for each buffer, `local` argument and `local` variable.
enum {
  PCL_BLOCK_PARAMETER,
  PCL_SCRATCH_PARAMETER,
  PCL_SHARED_IN_PARAMETER,   // values that a whole group shares, as they were at the last barrier
  PCL_SHARED_OUT_PARAMETER,  // and as they will be at the next
  PCL_FIRST_MEMORY_PARAMETER,
};

// What a launch does to memory, as far as a cache is concerned that never sees its stores.
typedef enum pcl_stability { PCL_UNSTABLE, PCL_READ_BEFORE_WRITTEN, PCL_NEVER_WRITTEN } pcl_stability;

typedef struct pcl_memory_parameter {
  const pcl_argument_info *argument;  // NULL for a `local` variable
  uint64_t scratch_offset;            // of a `local` variable
  bool is_read;                       // set by pcl_find_read_buffers
  pcl_stability stability;            // set by a target that has such a cache
} pcl_memory_parameter;

// Scratch memory starts with this many bytes that idle lanes may read and write.
enum { PCL_IDLE_AREA_SIZE = PCL_MAX_ALIGNMENT };

typedef struct pcl_unit {
  pcl_job *job;
  const pcl_kernel_info *kernel;
  const pcl_variant *variant;
  const pcl_target *target;
  LLVMModuleRef module;
  LLVMTargetDataRef layout;
  LLVMValueRef function;  // the scalar kernel: what one work-item does
  pcl_memory_parameter *memory_parameters;
  uint64_t scratch_size, scratch_alignment;
  uint64_t lane_area;  // in scratch, for values that pass between registers and single lanes; 0 until it is needed
  int merged_group_size[3];  // the application's local size where lanes span its groups, else zeros
  struct pcl_tally *tallies;
  uint32_t tools;  // PCL_TOOL_ bits, which the target sets. The next are their state, or zeros.
  struct pcl_checker *checker;
  struct pcl_debugging *debugging;
  const char *dump_prefix;
  int dump_count;
  unsigned longest_vector;  // of the kernel's own vector types, in elements; 0 if it has none
  bool keeps_vectors;       // those are not split, so it can run only one work-item at a time
  bool has_sub_groups;      // the kernel uses them
  bool is_flat;             // groups are tiled as one line, so the first local id is the linear one
  bool is_per_sub_group;    // the function is wide already, and the first local id counts sub-groups
  bool is_unoptimised;      // built with -cl-opt-disable
  bool has_same_bits;       // built with -cl-portablecl-same-bits
} pcl_unit;

// Runs LLVM's passes on one function, or on the module if `function` is NULL.
void pcl_run_passes(pcl_unit *unit, LLVMValueRef function, const char *pipeline);

// Adds a function with the parameters of the unit's, and puts the builder at its start.
LLVMValueRef pcl_begin_like_kernel(pcl_unit *unit);

// Dumps the IR if asked to. In a build for tests, fails the job if the step just done has left it invalid.
void pcl_verify(pcl_unit *unit, const char *step);

// Returns the offset of `size` more bytes of scratch memory, aligned to at least PCL_MAX_ALIGNMENT.
uint64_t pcl_reserve_scratch(pcl_unit *unit, uint64_t size, uint64_t alignment);

// Whether the variant fixes `size` (up to 8) bytes of the launch block, which are then stored in *out.
bool pcl_get_known(const pcl_unit *unit, uint64_t offset, uint64_t size, uint64_t *out);

void pcl_find_read_buffers(pcl_unit *unit);

// Whether `root` seems to be an image, or a buffer that the kernel never reads. Only speed depends on it.
bool pcl_is_write_only(const pcl_unit *unit, LLVMValueRef root);

// Whether every register of a tile must have the same number of lanes.
static inline bool pcl_has_fixed_width(const pcl_unit *unit) {
  return unit->has_sub_groups || unit->target->has_word_lanes;
}

// A group's extent in a dimension, as it is tiled, if the variant fixes it for every group, else 0.
int pcl_known_group_size(const pcl_unit *unit, int dimension);

#endif  // PCL_COMPILER_PASSES_UNIT_H_
