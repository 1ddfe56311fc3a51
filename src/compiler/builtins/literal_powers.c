#include "src/compiler/builtins/literal_powers.h"

#include <string.h>

// x^n is within n - 1 ulp. The specification allows 16, and 4 for `half`. Rounding toward zero doubles the error.
enum { MAX_EXPONENT = 16, MAX_HALF_EXPONENT = 4 };

static LLVMTypeKind element_kind(LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  return LLVMGetTypeKind(LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type);
}

// Zero unless `value` is a literal number, or a vector of copies of one.
static double literal_value(LLVMValueRef value) {
  LLVMBool is_rounded = false;
  if (!LLVMIsAConstant(value)) return 0;
  if (LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind) {
    LLVMValueRef first = LLVMGetAggregateElement(value, 0);
    for (unsigned i = 1; i < LLVMGetVectorSize(LLVMTypeOf(value)); i++)
      if (LLVMGetAggregateElement(value, i) != first) return 0;
    value = first;
  }
  if (LLVMIsAConstantInt(value)) return (double)LLVMConstIntGetSExtValue(value);
  return LLVMIsAConstantFP(value) ? LLVMConstRealGetDouble(value, &is_rounded) : 0;
}

static LLVMValueRef build_power(LLVMBuilderRef b, LLVMValueRef x, int exponent) {
  if (exponent == 1) return x;
  LLVMValueRef root = build_power(b, x, exponent / 2);
  LLVMValueRef square = LLVMBuildFMul(b, root, root, "");
  return exponent % 2 ? LLVMBuildFMul(b, square, x, "") : square;
}

static void expand_call(pcl_job *job, LLVMValueRef call, bool may_truncate) {
  if (!LLVMIsACallInst(call) || LLVMGetNumArgOperands(call) != 2) return;
  LLVMValueRef x = LLVMGetOperand(call, 0);
  const double exponent = literal_value(LLVMGetOperand(call, 1));
  const int limit = (element_kind(x) == LLVMHalfTypeKind ? MAX_HALF_EXPONENT : MAX_EXPONENT) >> may_truncate;
  if (LLVMTypeOf(x) != LLVMTypeOf(call) || !(exponent >= 1 && exponent <= limit) || exponent != (int)exponent) return;
  LLVMPositionBuilderBefore(job->builder, call);
  LLVMReplaceAllUsesWith(call, build_power(job->builder, x, (int)exponent));
  LLVMInstructionEraseFromParent(call);
}

void pcl_expand_literal_powers(pcl_job *job, LLVMValueRef function, bool may_truncate) {
  size_t length = 0;
  const char *name = LLVMGetValueName2(function, &length);
  if (strncmp(name, "_Z3pow", strlen("_Z3pow")) != 0 && strncmp(name, "_Z4pown", strlen("_Z4pown")) != 0) return;
  for (LLVMUseRef use = LLVMGetFirstUse(function), next = NULL; use; use = next) {
    next = LLVMGetNextUse(use);
    expand_call(job, LLVMGetUser(use), may_truncate);
  }
}
