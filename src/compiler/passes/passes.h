// From the portable module to one scalar kernel with no calls, vector types or work-item functions left.
#ifndef PCL_COMPILER_PASSES_PASSES_H_
#define PCL_COMPILER_PASSES_PASSES_H_

#include "src/compiler/passes/unit.h"

// On a kernel that was built with -cl-opt-disable.
#define PCL_UNOPTIMISED_ATTRIBUTE "pcl-opt-disable"

#define PCL_BARRIER_BUILTIN "_Z7barrierj"

// Runs the passes below, in this order, with LLVM's between them.
void pcl_make_scalar_kernel(pcl_unit *unit, pcl_bytes bitcode);

// Makes the unit's module from the kernel, what it calls and their builtins, for the target. Returns the kernel.
LLVMValueRef pcl_isolate_kernel(pcl_unit *unit, pcl_bytes bitcode);

// Before the kernel is cut out of the program: marks the variables that kernels share, and makes their initialiser
// if that is the kernel asked for.
void pcl_share_variables(pcl_unit *unit, LLVMModuleRef program);

// Leaves no division that can trap, no conversion that is poison, and no float operation whose result depends on how it
// is optimised.
void pcl_define_arithmetic(pcl_unit *unit, LLVMValueRef function);

// Makes the unit's function, which reads the launch block and calls `kernel`.
void pcl_wrap_kernel(pcl_unit *unit, LLVMValueRef kernel);

// After inlining: gives `local` and program-scope variables their places, and unpacks images and samplers.
void pcl_bind_memory(pcl_unit *unit);

// If the target has a buffer for printf: before the builtins are linked, makes each call append a record to it; and
// after inlining, reads its address.
void pcl_record_printf(pcl_unit *unit);
void pcl_bind_printf_buffer(pcl_unit *unit);

// Answers the calls of to_global, to_local and to_private that remain, as they do with 32-bit pointers.
void pcl_locate_pointers(pcl_unit *unit);

// Lets lanes span groups, if those are small and cannot tell.
void pcl_merge_groups(pcl_unit *unit);

// After inlining: turns the work-item functions and barriers into primitives and reads of the launch block.
void pcl_lower_work_items(pcl_unit *unit);
// Whether it is one of the calls that the pass lowers, and its answer depends on how the range is grouped.
bool pcl_asks_about_group(LLVMValueRef inst);

// Replaces the loads of bytes that the variant fixes.
void pcl_fold_known_bytes(pcl_unit *unit);

// Turns memcpy, memmove and memset into loads and stores.
void pcl_expand_copies(pcl_unit *unit);

// Splits vector types into scalars; small elements go to and from memory as whole words.
void pcl_split_vectors(pcl_unit *unit);

// Asks for the full unrolling of loops that index private arrays, so that those can live in registers.
// Also of those that halve or double a distance between barriers. Returns whether that may reveal more such loops.
bool pcl_request_unrolling(pcl_unit *unit);

// Computes in 16 bits what is made of bytes and fits them.
void pcl_narrow_integers(pcl_unit *unit);

// Last of all: replaces atomic operations, and loops of them, with cheaper ones.
void pcl_cheapen_atomics(pcl_unit *unit);

// Helpers, some of which the vectoriser uses too.

// Where a variable that kernels share lies; NULL for any other.
LLVMValueRef pcl_build_variable_address(pcl_unit *unit, LLVMValueRef variable);

// Builds a division or remainder, of scalars or vectors, that cannot trap.
LLVMValueRef pcl_build_safe_division(pcl_job *job, LLVMOpcode op, LLVMValueRef x, LLVMValueRef y);

// Asks for the loop to be unrolled `count` times, or fully if that is 0.
void pcl_mark_for_unrolling(pcl_job *job, LLVMBasicBlockRef latch, int count);

#endif  // PCL_COMPILER_PASSES_PASSES_H_
