// The steps from a scalar kernel to the function of a CUDA thread, which does the work of one work-item or several.
#ifndef PCL_COMPILER_TARGETS_PTX_STEPS_H_
#define PCL_COMPILER_TARGETS_PTX_STEPS_H_

#include "src/base/ptx.h"
#include "src/compiler/passes/unit.h"

// A call of "pcl.ptx.NAME" stands for the instruction NAME.
#define PCL_INSTRUCTION_PREFIX "pcl.ptx."

// Whether the work-item exists. Where it does not, the scalar kernel returns at once.
#define PCL_IS_INSIDE_PRIMITIVE "pcl.is_inside"

// What a thread does. Its work-items are numbered with x fastest, then y, then the group.
typedef struct pcl_ptx_form {
  int items[2], groups;  // powers of two
  bool is_strided;       // within a group, a thread's work-items are as far apart as can be, and not neighbours
  int unrolled_size;     // the instructions up to which inner loops are unrolled
} pcl_ptx_form;

static inline int pcl_items_per_thread(const pcl_ptx_form *form) {
  return form->items[0] * form->items[1] * form->groups;
}

// Whether results cannot depend on how work-items are grouped.
static inline bool pcl_is_free_of_groups(const pcl_unit *unit) {
  return !unit->kernel->observes_group || unit->merged_group_size[0];
}

#define PCL_READ_ONLY_METADATA "invariant.load"

static inline bool pcl_has_metadata(pcl_job *job, LLVMValueRef inst, const char *name) {
  return LLVMGetMetadata(inst, pcl_metadata_kind(job, name));
}

// Calls a function without effects, whose result has the type of the first of its one or two operands.
LLVMValueRef pcl_build_pure_call(pcl_unit *unit, const char *name, LLVMValueRef *operands, unsigned count);

// See pcl_target.adapt_program.
void pcl_adapt_program_to_ptx(pcl_unit *unit);

// Makes the scalar kernel start with a test of PCL_IS_INSIDE_PRIMITIVE.
void pcl_guard_range(pcl_unit *unit);

// Whether the range is known to have too few threads for them to hide each other's latency.
bool pcl_has_few_threads(const pcl_unit *unit, const pcl_ptx_form *form);

// Lists the forms worth timing, the most promising first, and returns their number. The first has one work-item.
uint32_t pcl_list_ptx_forms(pcl_unit *unit, pcl_ptx_form out[PCL_PTX_MAX_FORMS]);

// Replaces the unit's function with a thread's. Its second parameter points to the pcl_ptx_extras.
void pcl_coarsen(pcl_unit *unit, const pcl_ptx_form *form);
enum { PCL_EXTRAS_PARAMETER = PCL_SCRATCH_PARAMETER };

// Leaves no use of the `constant` and generic address spaces, whose numbers mean other things to NVPTX.
void pcl_renumber_address_spaces(pcl_unit *unit);

// Tells LLVM how buffers and images are aligned, and which loads read what no work-item writes.
void pcl_describe_memory(pcl_unit *unit);

// Asks for inner loops to be unrolled, which is how a thread gets several loads under way.
void pcl_unroll_for_latency(pcl_unit *unit, int unrolled_size);

// Writes addresses that differ by a constant as offsets from the first of them.
void pcl_share_bases(pcl_unit *unit);

// Loads a field that only some paths need along with its neighbour, where one aligned access can take both.
void pcl_load_fields_together(pcl_unit *unit);

// Has loops load the next trip's values from read-only buffers during this one.
void pcl_load_ahead(pcl_unit *unit);

// After the last simplification, which would undo it: picks cheaper instructions.
void pcl_cheapen_ptx_arithmetic(pcl_unit *unit);

// Replaces the unit's function with the PTX kernel, which has the thread's inlined.
void pcl_make_ptx_entry(pcl_unit *unit, const pcl_ptx_form *form);

// Has the kernel itself wait for the one before it, which saves the card a step between them. False if it would lose
// more than it gains.
bool pcl_await_predecessor(pcl_unit *unit);

// Gives fences and atomic operations their scope and their order.
void pcl_settle_atomics(pcl_unit *unit);

// Turns the primitives that are left into what NVPTX knows.
void pcl_select_ptx_instructions(pcl_unit *unit, const pcl_ptx_form *form);

#endif  // PCL_COMPILER_TARGETS_PTX_STEPS_H_
