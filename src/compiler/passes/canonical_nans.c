#include "src/compiler/passes/canonical_nans.h"

#include <math.h>

static bool is_real(LLVMValueRef value) {
  const LLVMTypeKind kind = LLVMGetTypeKind(pcl_element_type(LLVMTypeOf(value)));
  return kind == LLVMHalfTypeKind || kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind;
}

// What an instruction does with the bits of a NaN among its operands.
typedef enum role { IGNORES, PASSES_ON, SHOWS } role;

static role role_of(LLVMValueRef inst) {
  switch (pcl_opcode(inst)) {
    case LLVMFAdd:
    case LLVMFSub:
    case LLVMFMul:
    case LLVMFDiv:
    case LLVMFRem:
    case LLVMFPExt:
    case LLVMFPTrunc:
    case LLVMFPToSI:
    case LLVMFPToUI:
    case LLVMFCmp: return IGNORES;
    case LLVMFNeg:
    case LLVMFreeze:
    case LLVMPHI:
    case LLVMSelect:
    case LLVMExtractElement:
    case LLVMInsertElement:
    case LLVMShuffleVector: return PASSES_ON;
    case LLVMCall:
      if (pcl_calls(inst, "llvm.fabs")) return PASSES_ON;
      if (pcl_calls(inst, "llvm.copysign") || !LLVMIsAIntrinsicInst(inst)) return SHOWS;
      return pcl_is_pure(inst) ? IGNORES : SHOWS;
    default: return SHOWS;
  }
}

static bool is_choice(LLVMValueRef value) {
  return (LLVMIsAPHINode(value) || LLVMIsASelectInst(value)) && is_real(value);
}
static bool is_arithmetic(LLVMValueRef value) { return LLVMIsAInstruction(value) && role_of(value) == IGNORES; }

static bool is_never_nan(LLVMValueRef value) {
  LLVMBool loses_precision;
  if (LLVMIsASIToFPInst(value) || LLVMIsAUIToFPInst(value) || LLVMIsUndef(value) || LLVMIsNull(value)) return true;
  return LLVMIsAConstantFP(value) && !isnan(LLVMConstRealGetDouble(value, &loses_precision));
}

typedef struct marks {
  pcl_map members;
  pcl_values in_order;
} marks;

static bool has(const marks *set, LLVMValueRef value) { return pcl_map_get(&set->members, value); }

static void mark(pcl_job *job, marks *set, LLVMValueRef value) {
  if (has(set, value)) return;
  pcl_map_put(job, &set->members, value, value);
  pcl_values_add(job, &set->in_order, value);
}

// The instructions through which the bits of an operand can be seen.
static marks find_windows(pcl_job *job, pcl_values instructions) {
  marks windows = {0};
  PCL_EACH(inst, instructions) {
    if (role_of(inst) == SHOWS) mark(job, &windows, inst);
  }
  for (size_t next = 0; next < windows.in_order.count; next++) {
    LLVMValueRef window = windows.in_order.items[next];
    for (int i = 0; i < LLVMGetNumOperands(window); i++) {
      LLVMValueRef operand = LLVMGetOperand(window, (unsigned)i);
      if (LLVMIsAInstruction(operand) && is_real(operand) && role_of(operand) == PASSES_ON)
        mark(job, &windows, operand);
    }
  }
  return windows;
}

// The choices that may give a NaN that was not computed. The others count as arithmetic, so that a sum is made
// canonical once, after its loop.
static marks find_mixed_choices(pcl_job *job, pcl_values instructions) {
  marks mixed = {0};
  PCL_EACH(inst, instructions) {
    for (int i = 0; is_choice(inst) && i < LLVMGetNumOperands(inst); i++) {
      LLVMValueRef operand = LLVMGetOperand(inst, (unsigned)i);
      if (is_real(operand) && !is_arithmetic(operand) && !is_choice(operand) && !is_never_nan(operand))
        mark(job, &mixed, inst);
    }
  }
  for (size_t next = 0; next < mixed.in_order.count; next++) {
    PCL_EACH(user, pcl_users_of(job, mixed.in_order.items[next])) {
      if (is_choice(user)) mark(job, &mixed, user);
    }
  }
  return mixed;
}

static bool is_computed(const marks *mixed, LLVMValueRef value) {
  return is_choice(value) ? !has(mixed, value) : is_real(value) && is_arithmetic(value);
}

static LLVMValueRef build_canonical(pcl_job *job, LLVMValueRef value) {
  pcl_position_after(job, value);
  // LLVM would find that the root is a NaN anyway, and drop the selection.
  if (pcl_calls(value, "llvm.sqrt"))
    value = pcl_build_intrinsic(job, "llvm.arithmetic.fence", (LLVMTypeRef[]){LLVMTypeOf(value)}, 1, &value, 1);
  LLVMValueRef is_nan = LLVMBuildFCmp(job->builder, LLVMRealUNO, value, value, "");
  return LLVMBuildSelect(job->builder, is_nan, LLVMConstReal(LLVMTypeOf(value), NAN), value, "");
}

void pcl_make_nans_canonical(pcl_job *job, LLVMValueRef function) {
  const pcl_values instructions = pcl_instructions_of(job, function);
  const marks windows = find_windows(job, instructions), mixed = find_mixed_choices(job, instructions);
  pcl_map canonical = {0};
  PCL_EACH(window, windows.in_order) {
    for (int i = 0; !is_computed(&mixed, window) && i < LLVMGetNumOperands(window); i++) {
      LLVMValueRef operand = LLVMGetOperand(window, (unsigned)i);
      if (!is_computed(&mixed, operand)) continue;
      if (!pcl_map_get(&canonical, operand)) pcl_map_put(job, &canonical, operand, build_canonical(job, operand));
      LLVMSetOperand(window, (unsigned)i, pcl_map_get(&canonical, operand));
    }
  }
}
