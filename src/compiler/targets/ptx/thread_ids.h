// Which work-items a thread has.
#ifndef PCL_COMPILER_TARGETS_PTX_THREAD_IDS_H_
#define PCL_COMPILER_TARGETS_PTX_THREAD_IDS_H_

#include "src/compiler/targets/ptx/steps.h"

// Whether `value` is an id, PCL_IS_INSIDE_PRIMITIVE or a parameter: what the scalar kernel starts from.
bool pcl_is_source(LLVMValueRef value);

// The bits of a work-item's number in its thread on which a source depends.
unsigned pcl_source_variation(const pcl_unit *unit, const pcl_ptx_form *form, LLVMValueRef source);

// Builds a source's value for one work-item, in the thread's function, which must be the unit's by now.
LLVMValueRef pcl_build_source_for(pcl_unit *unit, const pcl_ptx_form *form, LLVMValueRef source, int item);

// The threads of a block if the variant fixes them, else zero.
int pcl_known_block_size(const pcl_unit *unit, const pcl_ptx_form *form);

// An array of the launch header in one dimension if the variant fixes it, else zero.
#define PCL_KNOWN_FIELD(unit, field, dimension) pcl_known_field((unit), offsetof(pcl_launch_header, field), (dimension))
uint64_t pcl_known_field(const pcl_unit *unit, size_t offset, int dimension);

// The same word or float, where the driver's compiler cannot tell what it is.
LLVMValueRef pcl_build_hidden(const pcl_unit *unit, LLVMValueRef value);

// Reads a special register, such as "tid.x".
LLVMValueRef pcl_build_special_register(pcl_job *job, const char *name);

#endif  // PCL_COMPILER_TARGETS_PTX_THREAD_IDS_H_
