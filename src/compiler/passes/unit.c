#include "src/compiler/passes/unit.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Error.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include "src/compiler/passes/debug/dump.h"
#include "src/compiler/support/pointers.h"

void pcl_run_passes(pcl_unit *unit, LLVMValueRef function, const char *pipeline) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error = function ? LLVMRunPassesOnFunction(function, pipeline, unit->target->machine, options)
                                : LLVMRunPasses(unit->module, pipeline, unit->target->machine, options);
  if (!error) return;
  char *message = LLVMGetErrorMessage(error);
  pcl_job_fail(unit->job, "internal: %s", message);
}

LLVMValueRef pcl_begin_like_kernel(pcl_unit *unit) {
  pcl_job *job = unit->job;
  LLVMValueRef function = LLVMAddFunction(unit->module, "pcl.region", LLVMGlobalGetValueType(unit->function));
  for (unsigned i = 1; i <= LLVMCountParams(function); i++) {
    if (pcl_has_attribute(unit->function, i, "noalias")) pcl_add_attributes(job, function, i, "noalias");
  }
  LLVMPositionBuilderAtEnd(job->builder, LLVMAppendBasicBlockInContext(job->context, function, ""));
  return function;
}

void pcl_verify(pcl_unit *unit, const char *step) {
  if (unit->tools & PCL_TOOL_DUMP) pcl_dump_ir(unit, step);
  if (!unit->variant->verify) return;
  char *message = NULL;
  const bool is_broken = LLVMVerifyModule(unit->module, LLVMReturnStatusAction, &message);
  if (is_broken) pcl_job_fail(unit->job, "internal: invalid IR after %s: %s", step, message);
}

uint64_t pcl_reserve_scratch(pcl_unit *unit, uint64_t size, uint64_t alignment) {
  if (alignment > unit->scratch_alignment) unit->scratch_alignment = alignment;
  if (alignment) unit->scratch_size = (unit->scratch_size + alignment - 1) & -alignment;
  const uint64_t offset = unit->scratch_size;
  // An odd number of units keeps equal indices of neighbouring arrays out of one cache set.
  unit->scratch_size += (((size + PCL_MAX_ALIGNMENT - 1) / PCL_MAX_ALIGNMENT) | 1) * PCL_MAX_ALIGNMENT;
  return offset;
}

bool pcl_get_known(const pcl_unit *unit, uint64_t offset, uint64_t size, uint64_t *out) {
  const pcl_variant *variant = unit->variant;
  if (!variant->known_mask || offset >= unit->kernel->block_size || size > unit->kernel->block_size - offset) {
    return false;
  }
  uint64_t value = 0;
  for (uint64_t i = 0; i < size; i++) {
    if (!variant->known_mask[offset + i]) return false;
    value |= (uint64_t)variant->known_values[offset + i] << (8 * i);
  }
  *out = value;
  return true;
}

void pcl_find_read_buffers(pcl_unit *unit) {
  PCL_EACH(inst, pcl_instructions_of(unit->job, unit->function)) {
    if (!pcl_address_of(inst) || LLVMIsAStoreInst(inst)) continue;
    LLVMValueRef root = pcl_root_of(pcl_address_of(inst));
    if (LLVMIsAArgument(root)) unit->memory_parameters[pcl_parameter_index(root)].is_read = true;
  }
}

bool pcl_is_write_only(const pcl_unit *unit, LLVMValueRef root) {
  if (!LLVMIsAArgument(root)) return LLVMIsAIntToPtrInst(root);
  const pcl_memory_parameter *parameter = &unit->memory_parameters[pcl_parameter_index(root)];
  return parameter->argument && parameter->argument->kind == PCL_ARGUMENT_BUFFER && !parameter->is_read;
}

static int known_local_size(const pcl_unit *unit, int dimension) {
  uint64_t size = 0;
  if (!(unit->variant->facts & PCL_FACT_UNIFORM_GROUPS)) return 0;
  pcl_get_known(unit, offsetof(pcl_launch_header, local_size) + (sizeof size * (size_t)dimension), sizeof size, &size);
  return size <= PCL_MAX_WORK_GROUP_SIZE ? (int)size : 0;
}

int pcl_known_group_size(const pcl_unit *unit, int dimension) {
  if (!unit->is_flat) return known_local_size(unit, dimension);
  return dimension ? 1 : known_local_size(unit, 0) * known_local_size(unit, 1) * known_local_size(unit, 2);
}
