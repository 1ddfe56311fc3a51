#include "src/compiler/builtins/group_slots.h"

#include "src/base/launch.h"

void pcl_define_group_slots(pcl_job *job, LLVMModuleRef module, uint64_t max_group_size) {
  LLVMValueRef function = LLVMGetNamedFunction(module, "__pcl_group_slots");
  if (!function || !LLVMIsDeclaration(function)) return;

  LLVMTypeRef type = LLVMArrayType2(LLVMInt64TypeInContext(job->context), max_group_size);
  const unsigned local = LLVMGetPointerAddressSpace(LLVMGetReturnType(LLVMGlobalGetValueType(function)));
  LLVMValueRef slots = LLVMAddGlobalInAddressSpace(module, type, "group_slots", local);
  LLVMSetInitializer(slots, LLVMGetUndef(type));
  LLVMSetLinkage(slots, LLVMInternalLinkage);
  LLVMSetAlignment(slots, PCL_MAX_ALIGNMENT);

  LLVMPositionBuilderAtEnd(job->builder, LLVMAppendBasicBlockInContext(job->context, function, ""));
  LLVMSetCurrentDebugLocation2(job->builder, NULL);
  LLVMBuildRet(job->builder, slots);
  LLVMSetLinkage(function, LLVMInternalLinkage);
}
