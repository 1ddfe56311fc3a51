#include "src/compiler/builtins/printf.h"

#include <llvm-c/Target.h>

enum { ARGUMENT_ALIGNMENT = 8 };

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
  LLVMSetAlignment(buffer, ARGUMENT_ALIGNMENT);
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
      pointers |= UINT64_C(1) << (offsets[i] / ARGUMENT_ALIGNMENT % 64);
    values[i] = build_promotion(job, LLVMGetOperand(call, i + 1));
    const uint64_t size = LLVMABISizeOfType(LLVMGetModuleDataLayout(module), LLVMTypeOf(values[i]));
    offsets[i + 1] = offsets[i] + (size + ARGUMENT_ALIGNMENT - 1) / ARGUMENT_ALIGNMENT * ARGUMENT_ALIGNMENT;
  }

  LLVMTypeRef pointer = LLVMPointerTypeInContext(job->context, 0);
  LLVMValueRef buffer = count > 0 ? build_buffer(job, call, offsets[count]) : LLVMConstNull(pointer);
  LLVMPositionBuilderBefore(b, call);
  for (uint32_t i = 0; i < count; i++) {
    LLVMValueRef offset = LLVMConstInt(i32, offsets[i], false);
    LLVMValueRef slot = LLVMBuildInBoundsGEP2(b, LLVMInt8TypeInContext(job->context), buffer, &offset, 1, "");
    LLVMSetAlignment(LLVMBuildStore(b, values[i], slot), ARGUMENT_ALIGNMENT);
  }
  LLVMValueRef arguments[] = {LLVMBuildPointerCast(b, LLVMGetOperand(call, 0), pointer, ""), buffer,
                              LLVMConstInt(i32, offsets[count], false),
                              LLVMConstInt(LLVMInt64TypeInContext(job->context), pointers, false)};
  LLVMReplaceAllUsesWith(call, LLVMBuildCall2(b, LLVMGlobalGetValueType(host_printf), host_printf, arguments, 4, ""));
  LLVMInstructionEraseFromParent(call);
}

void pcl_lower_printf(pcl_job *job, LLVMModuleRef module) {
  LLVMValueRef declaration = LLVMGetNamedFunction(module, "printf");
  if (!declaration || !LLVMIsDeclaration(declaration)) return;

  LLVMTypeRef i32 = LLVMInt32TypeInContext(job->context);
  LLVMTypeRef pointer = LLVMPointerTypeInContext(job->context, 0);
  LLVMTypeRef parameters[] = {pointer, pointer, i32, LLVMInt64TypeInContext(job->context)};
  LLVMValueRef host_printf = LLVMAddFunction(module, "pcl_host_printf", LLVMFunctionType(i32, parameters, 4, false));
  for (LLVMUseRef use = LLVMGetFirstUse(declaration); use; use = LLVMGetFirstUse(declaration)) {
    LLVMValueRef call = LLVMGetUser(use);
    if (!LLVMIsACallInst(call) || LLVMTypeOf(call) != i32 || LLVMGetNumArgOperands(call) == 0 ||
        LLVMGetTypeKind(LLVMTypeOf(LLVMGetOperand(call, 0))) != LLVMPointerTypeKind)
      pcl_job_fail(job, "the builtin 'printf' is declared with the wrong type");
    lower_call(job, module, call, host_printf);
  }
  LLVMDeleteFunction(declaration);
}
