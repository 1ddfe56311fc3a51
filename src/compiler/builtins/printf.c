#include "src/compiler/builtins/printf.h"

#include <llvm-c/Target.h>

#include "src/base/printf.h"

// Clang leaves `half` unpromoted, and `float` too where the device has no doubles.
static LLVMValueRef build_promotion(pcl_job *job, LLVMValueRef value) {
  switch (LLVMGetTypeKind(LLVMTypeOf(value))) {
    case LLVMHalfTypeKind:
    case LLVMFloatTypeKind: return LLVMBuildFPExt(job->builder, value, LLVMDoubleTypeInContext(job->context), "");
    case LLVMPointerTypeKind: return LLVMBuildPtrToInt(job->builder, value, LLVMInt64TypeInContext(job->context), "");
    default: return value;
  }
}

static LLVMValueRef build_buffer(pcl_job *job, LLVMValueRef call, uint64_t size) {
  LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(call));
  LLVMPositionBuilderBefore(job->builder, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
  LLVMValueRef buffer = LLVMBuildAlloca(job->builder, LLVMArrayType2(LLVMInt8TypeInContext(job->context), size), "");
  LLVMSetAlignment(buffer, PCL_PRINTF_ALIGNMENT);
  return buffer;
}

static void lower_call(pcl_job *job, LLVMModuleRef module, LLVMValueRef call, LLVMValueRef host_printf) {
  LLVMBuilderRef b = job->builder;
  LLVMTypeRef i32 = LLVMInt32TypeInContext(job->context);
  const uint32_t count = LLVMGetNumArgOperands(call) - 1;
  LLVMValueRef *values = PCL_NEW(job, LLVMValueRef, count + 1);
  uint64_t *offsets = PCL_NEW(job, uint64_t, count + 1);
  uint64_t pointers = 0;
  LLVMPositionBuilderBefore(b, call);
  for (uint32_t i = 0; i < count; i++) {
    if (LLVMGetTypeKind(LLVMTypeOf(LLVMGetOperand(call, i + 1))) == LLVMPointerTypeKind)
      pointers |= UINT64_C(1) << (offsets[i] / PCL_PRINTF_ALIGNMENT % 64);
    values[i] = build_promotion(job, LLVMGetOperand(call, i + 1));
    const uint64_t size = LLVMABISizeOfType(LLVMGetModuleDataLayout(module), LLVMTypeOf(values[i]));
    offsets[i + 1] = offsets[i] + (size + PCL_PRINTF_ALIGNMENT - 1) / PCL_PRINTF_ALIGNMENT * PCL_PRINTF_ALIGNMENT;
  }

  LLVMTypeRef pointer = LLVMPointerTypeInContext(job->context, 0);
  LLVMValueRef buffer = count > 0 ? build_buffer(job, call, offsets[count]) : LLVMConstNull(pointer);
  LLVMPositionBuilderBefore(b, call);
  for (uint32_t i = 0; i < count; i++) {
    LLVMValueRef offset = LLVMConstInt(i32, offsets[i], false);
    LLVMValueRef slot = LLVMBuildInBoundsGEP2(b, LLVMInt8TypeInContext(job->context), buffer, &offset, 1, "");
    LLVMSetAlignment(LLVMBuildStore(b, values[i], slot), PCL_PRINTF_ALIGNMENT);
  }
  LLVMValueRef arguments[] = {LLVMBuildPointerCast(b, LLVMGetOperand(call, 0), pointer, ""), buffer,
                              LLVMConstInt(i32, offsets[count], false),
                              LLVMConstInt(LLVMInt64TypeInContext(job->context), pointers, false)};
  LLVMReplaceAllUsesWith(call, LLVMBuildCall2(b, LLVMGlobalGetValueType(host_printf), host_printf, arguments, 4, ""));
  LLVMInstructionEraseFromParent(call);
}

pcl_values pcl_printf_calls(pcl_job *job, LLVMModuleRef module) {
  LLVMValueRef declaration = LLVMGetNamedFunction(module, "printf");
  if (!declaration || !LLVMIsDeclaration(declaration)) return (pcl_values){0};
  const pcl_values calls = pcl_users_of(job, declaration);
  PCL_EACH(call, calls) {
    if (!LLVMIsACallInst(call) || LLVMTypeOf(call) != LLVMInt32TypeInContext(job->context) ||
        LLVMGetNumArgOperands(call) == 0 || !pcl_is_pointer(LLVMTypeOf(LLVMGetOperand(call, 0))))
      pcl_job_fail(job, "the builtin 'printf' is declared with the wrong type");
  }
  return calls;
}

void pcl_lower_printf(pcl_job *job, LLVMModuleRef module) {
  const pcl_values calls = pcl_printf_calls(job, module);
  if (!calls.count) return;
  LLVMTypeRef i32 = LLVMInt32TypeInContext(job->context);
  LLVMTypeRef pointer = LLVMPointerTypeInContext(job->context, 0);
  LLVMTypeRef parameters[] = {pointer, pointer, i32, LLVMInt64TypeInContext(job->context)};
  LLVMValueRef host_printf = LLVMAddFunction(module, "pcl_host_printf", LLVMFunctionType(i32, parameters, 4, false));
  PCL_EACH(call, calls) lower_call(job, module, call, host_printf);
}
