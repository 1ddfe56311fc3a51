#include "src/compiler/frontend/operations.h"

#include <string.h>

#include "src/base/words.h"

// Each becomes instructions, or calls to functions that the loader lists.
static const char supported_intrinsics[] =
    // Hints and memory.
    "annotation arithmetic.fence assume debugtrap expect invariant is.constant lifetime memcpy memmove memset "
    "objectsize prefetch ptr.annotation ptrmask trap var.annotation "
    // Integers.
    "abs bitreverse bswap ctlz ctpop cttz fshl fshr sadd scmp smax smin smul.with.overflow ssub uadd ucmp umax "
    "umin umul.with.overflow usub "
    // Floating point.
    "canonicalize ceil copysign cos exp exp10 exp2 fabs floor fma fmuladd frexp is.fpclass ldexp log log10 log2 "
    "maximum maximumnum maxnum minimum minimumnum minnum modf nearbyint pow powi rint round roundeven sin sincos sqrt "
    "tan trunc "
    // Vectors.
    "vector.reduce";

static const char intrinsic_prefix[] = "llvm.";

// A listed name stands for all that add suffixes to it.
static bool is_supported_intrinsic(const char *name) {
  const char *list = supported_intrinsics;
  for (pcl_word word; pcl_next_word(&list, &word);) {
    if (strncmp(name, word.start, word.size) == 0 && (name[word.size] == '\0' || name[word.size] == '.')) return true;
  }
  return false;
}

static bool is_foreign_float(LLVMTypeRef type) {
  const LLVMTypeKind kind = LLVMGetTypeKind(pcl_element_type(type));
  return kind == LLVMBFloatTypeKind || kind == LLVMFP128TypeKind;
}

static bool is_long_integer(LLVMTypeRef type) {
  LLVMTypeRef element = pcl_element_type(type);
  return pcl_is_integer(element) && LLVMGetIntTypeWidth(element) > 64;
}

static bool involves(LLVMValueRef inst, bool (*is_such)(LLVMTypeRef type)) {
  for (int i = 0, count = LLVMGetNumOperands(inst); i < count; i++) {
    if (is_such(LLVMTypeOf(LLVMGetOperand(inst, (unsigned)i)))) return true;
  }
  return is_such(LLVMTypeOf(inst));
}

// What the instruction does that is not supported, or NULL.
static const char *find_problem(pcl_job *job, LLVMValueRef inst) {
  if (involves(inst, is_foreign_float)) return "uses a floating-point type other than half, float and double";
  switch (LLVMGetInstructionOpcode(inst)) {
    case LLVMIndirectBr: return "uses a computed goto";
    case LLVMVAArg: return "reads variable arguments";
    case LLVMFPToSI:
    case LLVMFPToUI:
    case LLVMSIToFP:
    case LLVMUIToFP:
      return involves(inst, is_long_integer) ? "converts between floating point and an integer of over 64 bits" : NULL;
    default: break;
  }
  if (!LLVMIsAIntrinsicInst(inst)) return NULL;
  const char *name = pcl_callee_name(inst) + strlen(intrinsic_prefix);
  return is_supported_intrinsic(name) ? NULL : pcl_job_format(job, "uses the Clang builtin for '%s'", name);
}

void pcl_check_operation(pcl_job *job, LLVMValueRef inst, const char *function) {
  const char *problem = find_problem(job, inst);
  if (problem) pcl_job_fail(job, "'%s' %s, which is not supported", function, problem);
}
