#include "src/compiler/targets/cpu/expand_reals.h"

#include "src/compiler/targets/cpu/expand_arithmetic.h"

LLVMTypeRef pcl_shaped_like(LLVMValueRef value, LLVMTypeRef element) {
  LLVMTypeRef type = LLVMTypeOf(value);
  return pcl_is_vector(type) ? LLVMVectorType(element, LLVMGetVectorSize(type)) : element;
}

static LLVMValueRef build_unary(pcl_job *job, const char *intrinsic, LLVMValueRef x) {
  return pcl_build_intrinsic(job, intrinsic, (LLVMTypeRef[]){LLVMTypeOf(x)}, 1, &x, 1);
}

LLVMValueRef pcl_declare_beside(LLVMValueRef call, const char *name, LLVMTypeRef type) {
  LLVMModuleRef module = LLVMGetGlobalParent(LLVMGetCalledValue(call));
  LLVMValueRef function = LLVMGetNamedFunction(module, name);
  return function ? function : LLVMAddFunction(module, name, type);
}

// Adding the first number without a fraction rounds to even. `direction` is 0 for that, or says which way to round.
static LLVMValueRef build_rounding(pcl_job *job, LLVMValueRef x, int direction) {
  LLVMBuilderRef b = job->builder;
  LLVMTypeRef type = LLVMTypeOf(x);
  LLVMValueRef whole = LLVMConstReal(type, pcl_is_of(x, LLVMFloatTypeKind) ? 0x1p23 : 0x1p52);
  LLVMValueRef has_fraction = LLVMBuildFCmp(b, LLVMRealOLT, build_unary(job, "llvm.fabs", x), whole, "");
  LLVMValueRef shift = pcl_build_binary_intrinsic(job, "llvm.copysign", whole, x);
  LLVMValueRef rounded = LLVMBuildFSub(b, LLVMBuildFAdd(b, x, shift, ""), shift, "");
  if (direction) {
    LLVMValueRef is_past = LLVMBuildFCmp(b, direction < 0 ? LLVMRealOGT : LLVMRealOLT, rounded, x, "");
    LLVMValueRef step = LLVMBuildSelect(b, is_past, LLVMConstReal(type, direction), LLVMConstNull(type), "");
    rounded = LLVMBuildFAdd(b, rounded, step, "");
  }
  return LLVMBuildSelect(b, has_fraction, pcl_build_binary_intrinsic(job, "llvm.copysign", rounded, x), x, "");
}

static LLVMValueRef expand_rounding(pcl_job *job, LLVMValueRef call) {
  LLVMValueRef x = LLVMGetOperand(call, 0);
  if (pcl_calls(call, "llvm.floor")) return build_rounding(job, x, -1);
  if (pcl_calls(call, "llvm.ceil")) return build_rounding(job, x, 1);
  if (pcl_calls(call, "llvm.rint") || pcl_calls(call, "llvm.nearbyint") || pcl_calls(call, "llvm.roundeven"))
    return build_rounding(job, x, 0);
  if (!pcl_calls(call, "llvm.trunc")) return NULL;
  return pcl_build_binary_intrinsic(job, "llvm.copysign", build_rounding(job, build_unary(job, "llvm.fabs", x), -1), x);
}

static LLVMValueRef expand_min_max(pcl_job *job, LLVMValueRef call) {
  const bool is_min = pcl_calls(call, "llvm.minnum");
  if (!is_min && !pcl_calls(call, "llvm.maxnum")) return NULL;
  LLVMBuilderRef b = job->builder;
  LLVMValueRef x = LLVMGetOperand(call, 0), y = LLVMGetOperand(call, 1);
  LLVMValueRef takes_y = LLVMBuildOr(b, LLVMBuildFCmp(b, is_min ? LLVMRealOLT : LLVMRealOGT, y, x, ""),
                                     LLVMBuildFCmp(b, LLVMRealUNE, x, x, ""), "");
  return LLVMBuildSelect(b, takes_y, y, x, "");
}

// Rounding to odd makes a second, coarser rounding harmless. `excess` is zero or NaN if `nearest` is exact, and
// negative if it is too far from zero.
static LLVMValueRef build_rounding_to_odd(pcl_job *job, LLVMValueRef nearest, LLVMValueRef excess) {
  LLVMBuilderRef b = job->builder;
  LLVMTypeRef integers =
      pcl_shaped_like(nearest, LLVMIntTypeInContext(job->context, pcl_is_of(nearest, LLVMFloatTypeKind) ? 32 : 64));
  LLVMValueRef zero = LLVMConstNull(LLVMTypeOf(excess)), bits = LLVMBuildBitCast(b, nearest, integers, "");
  bits = LLVMBuildAdd(b, bits, LLVMBuildSExt(b, LLVMBuildFCmp(b, LLVMRealOLT, excess, zero, ""), integers, ""), "");
  bits = LLVMBuildOr(b, bits, LLVMBuildZExt(b, LLVMBuildFCmp(b, LLVMRealONE, excess, zero, ""), integers, ""), "");
  return LLVMBuildBitCast(b, bits, LLVMTypeOf(nearest), "");
}

LLVMValueRef pcl_build_odd_float(pcl_job *job, LLVMValueRef whole) {
  LLVMBuilderRef b = job->builder;
  LLVMValueRef nearest = LLVMBuildFPTrunc(b, whole, pcl_shaped_like(whole, LLVMFloatTypeInContext(job->context)), "");
  LLVMValueRef back = build_unary(job, "llvm.fabs", LLVMBuildFPExt(b, nearest, LLVMTypeOf(whole), ""));
  return build_rounding_to_odd(job, nearest, LLVMBuildFSub(b, build_unary(job, "llvm.fabs", whole), back, ""));
}

// A double holds the product exactly, and the error of the sum is found as Knuth does.
static LLVMValueRef build_float_fma(pcl_job *job, LLVMValueRef call) {
  LLVMBuilderRef b = job->builder;
  LLVMTypeRef doubles = pcl_shaped_like(call, LLVMDoubleTypeInContext(job->context));
  LLVMValueRef wide[3];
  for (unsigned i = 0; i < 3; i++) wide[i] = LLVMBuildFPExt(b, LLVMGetOperand(call, i), doubles, "");
  LLVMValueRef product = LLVMBuildFMul(b, wide[0], wide[1], ""), sum = LLVMBuildFAdd(b, product, wide[2], "");
  LLVMValueRef added = LLVMBuildFSub(b, sum, product, "");
  LLVMValueRef error = LLVMBuildFAdd(b, LLVMBuildFSub(b, product, LLVMBuildFSub(b, sum, added, ""), ""),
                                     LLVMBuildFSub(b, wide[2], added, ""), "");
  return LLVMBuildFPTrunc(b, build_rounding_to_odd(job, sum, LLVMBuildFMul(b, sum, error, "")), LLVMTypeOf(call), "");
}

static LLVMValueRef call_our_fma(pcl_job *job, LLVMValueRef call) {
  static const char name[] = "portablecl_kernel_fma";
  LLVMBuilderRef b = job->builder;
  LLVMTypeRef type = LLVMTypeOf(call), real = pcl_element_type(type),
              lanes = pcl_is_vector(type) ? type : LLVMVectorType(real, 1);
  LLVMValueRef function =
      pcl_declare_beside(call, name, LLVMFunctionType(real, (LLVMTypeRef[]){real, real, real}, 3, false));
  LLVMValueRef result = LLVMGetPoison(lanes);
  for (unsigned lane = 0; lane < LLVMGetVectorSize(lanes); lane++) {
    LLVMValueRef index = pcl_i32(job, lane), operands[3];
    for (unsigned i = 0; i < 3; i++)
      operands[i] = LLVMBuildExtractElement(b, LLVMBuildBitCast(b, LLVMGetOperand(call, i), lanes, ""), index, "");
    result = LLVMBuildInsertElement(b, result, pcl_build_call(job, function, operands, 3), index, "");
  }
  return LLVMBuildBitCast(b, result, type, "");
}

LLVMValueRef pcl_expand_real_call(pcl_job *job, LLVMValueRef call, unsigned lacks) {
  if (!LLVMIsACallInst(call) || !(pcl_is_of(call, LLVMFloatTypeKind) || pcl_is_of(call, LLVMDoubleTypeKind)))
    return NULL;
  if (pcl_calls(call, "llvm.fma") && (lacks & PCL_LACKS_FMA)) {
    if (pcl_is_of(call, LLVMFloatTypeKind)) return build_float_fma(job, call);
    return lacks & PCL_LACKS_LIBRARY_FMA ? call_our_fma(job, call) : NULL;
  }
  LLVMValueRef expanded = lacks & PCL_LACKS_ROUNDING ? expand_rounding(job, call) : NULL;
  return !expanded && (lacks & PCL_LACKS_MIN_MAX) ? expand_min_max(job, call) : expanded;
}
