#include "src/compiler/builtins/componentwise.h"

#include "src/compiler/builtins/signature.h"

static LLVMValueRef build_component(pcl_job *job, LLVMValueRef argument, const pcl_parameter_type *type,
                                    uint32_t component) {
  LLVMTypeRef i32 = LLVMInt32TypeInContext(job->context);
  if (type->is_pointer) {
    LLVMValueRef offset = LLVMConstInt(i32, (uint64_t)component * pcl_element_size(type), false);
    return LLVMBuildInBoundsGEP2(job->builder, LLVMInt8TypeInContext(job->context), argument, &offset, 1, "");
  }
  if (type->width == 0) return argument;
  return LLVMBuildExtractElement(job->builder, argument, LLVMConstInt(i32, component, false), "");
}

void pcl_define_componentwise(pcl_job *job, LLVMValueRef function, LLVMValueRef scalar) {
  size_t length = 0;
  const char *name = LLVMGetValueName2(function, &length);
  LLVMTypeRef result_type = LLVMGetReturnType(LLVMGlobalGetValueType(function));
  LLVMTypeRef scalar_type = LLVMGlobalGetValueType(scalar);
  pcl_signature signature;
  if (!pcl_parse_signature(name, &signature) || LLVMCountParams(function) != signature.parameter_count ||
      LLVMGetTypeKind(result_type) != LLVMVectorTypeKind ||
      LLVMGetElementType(result_type) != LLVMGetReturnType(scalar_type))
    pcl_job_fail(job, "the builtin '%s' is declared with the wrong type", name);

  LLVMBuilderRef b = job->builder;
  LLVMPositionBuilderAtEnd(b, LLVMAppendBasicBlockInContext(job->context, function, ""));
  LLVMSetCurrentDebugLocation2(b, NULL);
  LLVMValueRef result = LLVMGetPoison(result_type);
  for (uint32_t component = 0; component < LLVMGetVectorSize(result_type); component++) {
    LLVMValueRef arguments[PCL_MAX_BUILTIN_PARAMETERS];
    for (uint32_t i = 0; i < signature.parameter_count; i++)
      arguments[i] = build_component(job, LLVMGetParam(function, i), &signature.parameters[i], component);
    LLVMValueRef call = LLVMBuildCall2(b, scalar_type, scalar, arguments, signature.parameter_count, "");
    LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(scalar));
    LLVMValueRef index = LLVMConstInt(LLVMInt32TypeInContext(job->context), component, false);
    result = LLVMBuildInsertElement(b, result, call, index, "");
  }
  LLVMBuildRet(b, result);
  LLVMSetLinkage(function, LLVMInternalLinkage);
}
