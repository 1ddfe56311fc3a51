// to_global, to_local and to_private where a pointer has no bits to spare for a tag: its address decides.
#include "src/compiler/passes/passes.h"
#include "src/compiler/support/pointers.h"

static LLVMValueRef build_address(const pcl_unit *unit, LLVMValueRef pointer) {
  return LLVMBuildPtrToInt(unit->job->builder, pointer, LLVMIntPtrTypeInContext(unit->job->context, unit->layout), "");
}

// The end counts too, as a pointer may rest there.
static LLVMValueRef build_is_between(const pcl_unit *unit, LLVMValueRef pointer, LLVMValueRef start, LLVMValueRef end) {
  LLVMBuilderRef b = unit->job->builder;
  LLVMValueRef base = build_address(unit, start);
  return LLVMBuildICmp(b, LLVMIntULE, LLVMBuildSub(b, build_address(unit, pointer), base, ""),
                       LLVMBuildSub(b, build_address(unit, end), base, ""), "");
}

// Scratch memory follows the `local` arguments, and so far holds only the `local` variables.
static LLVMValueRef build_is_local(const pcl_unit *unit, LLVMValueRef pointer, uint64_t scratch_size) {
  LLVMValueRef scratch = LLVMGetParam(unit->function, PCL_SCRATCH_PARAMETER), start = scratch;
  for (unsigned i = LLVMCountParams(unit->function); i-- > PCL_FIRST_MEMORY_PARAMETER;) {
    const pcl_argument_info *argument = unit->memory_parameters[i].argument;
    if (argument && argument->kind == PCL_ARGUMENT_LOCAL) start = LLVMGetParam(unit->function, i);
  }
  return build_is_between(unit, pointer, start, pcl_build_constant_offset(unit->job, scratch, (int64_t)scratch_size));
}

static LLVMValueRef build_is_private(const pcl_unit *unit, LLVMValueRef pointer) {
  pcl_job *job = unit->job;
  LLVMValueRef found = LLVMConstNull(LLVMInt1TypeInContext(job->context));
  PCL_EACH_INSTRUCTION(inst, LLVMGetEntryBasicBlock(unit->function)) {
    if (!LLVMIsAAllocaInst(inst)) continue;
    const int64_t size = (int64_t)LLVMABISizeOfType(unit->layout, LLVMGetAllocatedType(inst));
    LLVMValueRef is_inside = build_is_between(unit, pointer, inst, pcl_build_constant_offset(job, inst, size));
    found = LLVMBuildOr(job->builder, found, is_inside, "");
  }
  return found;
}

static LLVMValueRef build_is_in(const pcl_unit *unit, unsigned space, LLVMValueRef pointer, uint64_t scratch_size) {
  if (space == PCL_LOCAL_SPACE) return build_is_local(unit, pointer, scratch_size);
  LLVMValueRef is_private = build_is_private(unit, pointer);
  if (space == PCL_PRIVATE_SPACE) return is_private;
  LLVMBuilderRef b = unit->job->builder;
  return LLVMBuildNot(b, LLVMBuildOr(b, is_private, build_is_local(unit, pointer, scratch_size), ""), "");
}

void pcl_locate_pointers(pcl_unit *unit) {
  static const char *const queries[] = {"__to_global", "__to_local", "__to_private"};
  LLVMBuilderRef b = unit->job->builder;
  const uint64_t scratch_size = unit->scratch_size;
  for (size_t i = 0; i < PCL_COUNT_OF(queries); i++) {
    LLVMValueRef query = LLVMGetNamedFunction(unit->module, queries[i]);
    if (!query) continue;
    PCL_EACH(call, pcl_users_of(unit->job, query)) {
      if (LLVMGetBasicBlockParent(LLVMGetInstructionParent(call)) != unit->function) continue;
      // A gap keeps the end of the `local` variables apart from the private ones.
      if (unit->scratch_size == scratch_size) pcl_reserve_scratch(unit, 1, 1);
      LLVMPositionBuilderBefore(b, call);
      LLVMValueRef pointer = LLVMGetOperand(call, 0);
      LLVMValueRef is_there = build_is_in(unit, pcl_space_of(call), pointer, scratch_size);
      LLVMValueRef converted = LLVMBuildAddrSpaceCast(b, pointer, LLVMTypeOf(call), "");
      pcl_replace_instruction(call, LLVMBuildSelect(b, is_there, converted, LLVMConstNull(LLVMTypeOf(call)), ""));
    }
  }
}
