#include "src/compiler/builtins/componentwise.h"

#include "src/compiler/builtins/builtins.h"
#include "src/compiler/builtins/signature.h"
#include "src/compiler/support/ir.h"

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

static bool only_computes(LLVMValueRef function) {
  if (LLVMCountBasicBlocks(function) != 1) return false;
  PCL_EACH_INSTRUCTION(inst, LLVMGetEntryBasicBlock(function)) {
    LLVMValueRef callee = LLVMIsACallInst(inst) ? LLVMGetCalledValue(inst) : NULL;
    const bool computes =
        callee && !LLVMIsDeclaration(callee) ? only_computes(callee) : pcl_is_pure(inst) || LLVMIsAReturnInst(inst);
    if (!computes || pcl_is_vector(LLVMTypeOf(inst))) return false;
  }
  return true;
}

static LLVMValueRef retype(pcl_job *job, LLVMModuleRef module, LLVMValueRef value, LLVMTypeRef type) {
  LLVMTypeRef from = LLVMTypeOf(value);
  if (from == type) return value;
  LLVMValueRef function = LLVMAddFunction(module, PCL_RETYPE, LLVMFunctionType(type, &from, 1, false));
  pcl_add_attributes(job, function, LLVMAttributeFunctionIndex, "memory nounwind willreturn");
  return pcl_build_call(job, function, &value, 1);
}

static LLVMValueRef call_scalar(pcl_job *job, LLVMValueRef scalar, LLVMValueRef *arguments) {
  LLVMValueRef call = pcl_build_call(job, scalar, arguments, LLVMCountParams(scalar));
  LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(scalar));
  return call;
}

static LLVMValueRef build_at_once(pcl_job *job, LLVMValueRef function, LLVMValueRef scalar, LLVMTypeRef type) {
  LLVMModuleRef module = LLVMGetGlobalParent(function);
  LLVMValueRef arguments[PCL_MAX_BUILTIN_PARAMETERS];
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    arguments[i] = retype(job, module, LLVMGetParam(function, i), LLVMTypeOf(LLVMGetParam(scalar, i)));
  return retype(job, module, call_scalar(job, scalar, arguments), type);
}

void pcl_define_componentwise(pcl_job *job, LLVMValueRef function, LLVMValueRef scalar, unsigned register_width) {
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
  const bool is_at_once = LLVMGetVectorSize(result_type) == register_width && only_computes(scalar);
  LLVMValueRef result = is_at_once ? build_at_once(job, function, scalar, result_type) : LLVMGetPoison(result_type);
  for (uint32_t component = 0; !is_at_once && component < LLVMGetVectorSize(result_type); component++) {
    LLVMValueRef arguments[PCL_MAX_BUILTIN_PARAMETERS];
    for (uint32_t i = 0; i < signature.parameter_count; i++)
      arguments[i] = build_component(job, LLVMGetParam(function, i), &signature.parameters[i], component);
    LLVMValueRef index = LLVMConstInt(LLVMInt32TypeInContext(job->context), component, false);
    result = LLVMBuildInsertElement(b, result, call_scalar(job, scalar, arguments), index, "");
  }
  LLVMBuildRet(b, result);
  LLVMSetLinkage(function, LLVMInternalLinkage);
}
