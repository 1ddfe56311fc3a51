#include "src/compiler/builtins/sizes.h"

#include <string.h>

#include "src/compiler/support/ir.h"

bool pcl_has_narrow_sizes(LLVMModuleRef module) { return LLVMPointerSize(LLVMGetModuleDataLayout(module)) == 4; }

static bool is_size(LLVMTypeRef type) { return pcl_is_integer(type) && LLVMGetIntTypeWidth(type) >= 32; }

static bool corresponds(LLVMTypeRef a, LLVMTypeRef b) { return a == b || (is_size(a) && is_size(b)); }

static LLVMTypeRef result_type(LLVMValueRef function) { return LLVMGetReturnType(LLVMGlobalGetValueType(function)); }

// An offset that has wrapped around must still lead backwards, so the sign is extended.
static LLVMValueRef build_conversion(pcl_job *job, LLVMValueRef value, LLVMTypeRef type) {
  return LLVMTypeOf(value) == type ? value : LLVMBuildIntCast2(job->builder, value, type, true, "");
}

bool pcl_define_with_other_sizes(pcl_job *job, LLVMValueRef function, LLVMValueRef callee) {
  const unsigned count = LLVMCountParams(function);
  if (count != LLVMCountParams(callee) || !corresponds(result_type(function), result_type(callee))) return false;
  for (unsigned i = 0; i < count; i++)
    if (!corresponds(LLVMTypeOf(LLVMGetParam(function, i)), LLVMTypeOf(LLVMGetParam(callee, i)))) return false;

  LLVMPositionBuilderAtEnd(job->builder, LLVMAppendBasicBlockInContext(job->context, function, ""));
  LLVMSetCurrentDebugLocation2(job->builder, NULL);
  LLVMValueRef *arguments = PCL_NEW(job, LLVMValueRef, count);
  for (unsigned i = 0; i < count; i++)
    arguments[i] = build_conversion(job, LLVMGetParam(function, i), LLVMTypeOf(LLVMGetParam(callee, i)));
  LLVMValueRef call = pcl_build_call(job, callee, arguments, count);
  LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(callee));
  if (LLVMGetTypeKind(LLVMTypeOf(call)) == LLVMVoidTypeKind) {
    LLVMBuildRetVoid(job->builder);
  } else {
    LLVMBuildRet(job->builder, build_conversion(job, call, result_type(function)));
  }
  LLVMSetLinkage(function, LLVMInternalLinkage);
  return true;
}

void pcl_narrow_work_item_queries(pcl_job *job, LLVMModuleRef library) {
  LLVMTypeRef i32 = LLVMInt32TypeInContext(job->context), i64 = LLVMInt64TypeInContext(job->context);
  PCL_EACH(wide, pcl_functions_of(job, library)) {
    if (!LLVMIsDeclaration(wide) || LLVMGlobalGetValueType(wide) != LLVMFunctionType(i64, &i32, 1, false) ||
        !strstr(pcl_name_of(wide), "get_"))
      continue;
    const char *name = pcl_job_format(job, "%s", pcl_name_of(wide));
    LLVMSetValueName2(wide, "", 0);
    LLVMValueRef narrow = LLVMAddFunction(library, name, LLVMFunctionType(i32, &i32, 1, false));
    LLVMSetFunctionCallConv(narrow, LLVMGetFunctionCallConv(wide));
    pcl_add_attributes(job, narrow, LLVMAttributeFunctionIndex, "memory nounwind willreturn");
    PCL_EACH(call, pcl_users_of(job, wide)) {
      LLVMPositionBuilderBefore(job->builder, call);
      LLVMValueRef dimension = LLVMGetOperand(call, 0), answer = pcl_build_call(job, narrow, &dimension, 1);
      LLVMSetInstructionCallConv(answer, LLVMGetFunctionCallConv(narrow));
      pcl_replace_instruction(call, LLVMBuildZExt(job->builder, answer, i64, ""));
    }
    LLVMDeleteFunction(wide);
  }
}
