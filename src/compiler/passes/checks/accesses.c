// What memory an instruction touches.
#include "src/compiler/passes/checks/checker.h"

enum { MAX_DEPTH = 4 };

static uint8_t kind_of(LLVMValueRef inst) {
  const LLVMAtomicOrdering order =
      LLVMIsAAtomicCmpXchgInst(inst) ? LLVMGetCmpXchgSuccessOrdering(inst) : LLVMGetOrdering(inst);
  const bool is_used = LLVMGetFirstUse(inst);
  const bool only_replaces = LLVMIsAStoreInst(inst) || (!is_used && LLVMIsAAtomicRMWInst(inst) &&
                                                        LLVMGetAtomicRMWBinOp(inst) == LLVMAtomicRMWBinOpXchg);
  const unsigned kind = (only_replaces ? 0 : PCL_ACCESS_READS) | (LLVMIsALoadInst(inst) ? 0 : PCL_ACCESS_WRITES);
  if (order == LLVMAtomicOrderingNotAtomic) return (uint8_t)kind;
  return (uint8_t)(kind | PCL_ACCESS_IS_ATOMIC | (order > LLVMAtomicOrderingMonotonic ? PCL_ACCESS_IS_ORDERED : 0) |
                   (is_used ? PCL_ACCESS_IS_OBSERVED : 0));
}

static pcl_access side_of_copy(const pcl_checker *c, LLVMValueRef call, unsigned operand, uint8_t kind) {
  LLVMValueRef size = LLVMBuildIntCast2(c->b, LLVMGetOperand(call, 2), pcl_size_type(c->job), false, "");
  return (pcl_access){call, LLVMGetOperand(call, operand), size, (unsigned)pcl_argument_alignment(call, operand),
                      kind | PCL_ACCESS_HAS_PADDING};
}

int pcl_accesses_of(const pcl_checker *c, LLVMValueRef inst, pcl_access out[2]) {
  int count = 0;
  if (pcl_address_of(inst)) {
    const uint64_t size = LLVMStoreSizeOfType(c->unit->layout, pcl_accessed_type(inst));
    out[count++] = (pcl_access){inst, pcl_address_of(inst), pcl_size_constant(c->job, (int64_t)size),
                                LLVMGetAlignment(inst), kind_of(inst)};
  } else if (LLVMIsAMemIntrinsic(inst)) {
    LLVMPositionBuilderBefore(c->b, inst);
    if (!LLVMIsAMemSetInst(inst)) out[count++] = side_of_copy(c, inst, 1, PCL_ACCESS_READS);
    out[count++] = side_of_copy(c, inst, 0, PCL_ACCESS_WRITES);
  }
  return count;
}

// Clang assigns to `p->x` by loading the whole vector, changing it and storing it back.
static bool is_written_back(LLVMValueRef store, LLVMValueRef vector) {
  if (!LLVMIsALoadInst(vector) || pcl_address_of(vector) != pcl_address_of(store)) return false;
  LLVMValueRef inst = LLVMGetNextInstruction(vector);
  while (inst && inst != store && pcl_is_pure(inst)) inst = LLVMGetNextInstruction(inst);
  return inst == store;
}

static bool get_position(LLVMValueRef value, int64_t *out) {
  return pcl_get_constant(value, out) && (uint64_t)*out < 32;
}

static uint32_t changed_elements(LLVMValueRef store) {
  LLVMValueRef value = LLVMGetOperand(store, 0);
  int64_t position = 0;
  if (LLVMIsAInsertElementInst(value) && is_written_back(store, LLVMGetOperand(value, 0)) &&
      get_position(LLVMGetOperand(value, 2), &position))
    return UINT32_C(1) << position;
  uint32_t changed = UINT32_MAX;
  for (unsigned i = 0; i < LLVMGetVectorSize(LLVMTypeOf(value)); i++) {
    bool stays = LLVMIsAConstantVector(value) && LLVMIsUndef(LLVMGetOperand(value, i));
    if (LLVMIsAShuffleVectorInst(value)) {
      const int from = LLVMGetMaskValue(value, i);
      LLVMValueRef first = LLVMGetOperand(value, 0);
      const bool is_second = from >= (int)LLVMGetVectorSize(LLVMTypeOf(first));
      stays = from < 0 || LLVMIsUndef(LLVMGetOperand(value, is_second)) ||
              (from == (int)i && is_written_back(store, first));
    }
    if (stays) changed &= ~(UINT32_C(1) << i);
  }
  return changed;
}

static uint32_t needed_elements(LLVMValueRef vector, int depth);

static uint32_t needed_by_shuffle(LLVMValueRef shuffle, LLVMValueRef vector, uint32_t results) {
  const int length = (int)LLVMGetVectorSize(LLVMTypeOf(vector));
  uint32_t needed = 0;
  for (unsigned i = 0; i < LLVMGetNumMaskElements(shuffle); i++) {
    const int from = LLVMGetMaskValue(shuffle, i);
    if (from >= 0 && (results >> i & 1) && LLVMGetOperand(shuffle, from >= length) == vector)
      needed |= UINT32_C(1) << (from % length);
  }
  return needed;
}

static uint32_t needed_by(LLVMValueRef user, LLVMValueRef vector, int depth) {
  int64_t position = 0;
  // The copy of a variable that a debugger sees needs nothing.
  if (LLVMIsAStoreInst(user))
    return LLVMGetVolatile(user) && LLVMIsAAllocaInst(pcl_address_of(user)) ? 0 : changed_elements(user);
  if (LLVMIsAExtractElementInst(user) && get_position(LLVMGetOperand(user, 1), &position))
    return UINT32_C(1) << position;
  if (depth == MAX_DEPTH) return UINT32_MAX;
  if (LLVMIsAShuffleVectorInst(user)) return needed_by_shuffle(user, vector, needed_elements(user, depth + 1));
  if (LLVMIsAInsertElementInst(user) && get_position(LLVMGetOperand(user, 2), &position))
    return needed_elements(user, depth + 1) & ~(UINT32_C(1) << position);
  const bool is_by_element = LLVMIsABinaryOperator(user) || LLVMIsAPHINode(user) || pcl_calls(user, "llvm.fma");
  return is_by_element ? needed_elements(user, depth + 1) : UINT32_MAX;
}

static uint32_t needed_elements(LLVMValueRef vector, int depth) {
  uint32_t needed = 0;
  for (LLVMUseRef use = LLVMGetFirstUse(vector); use && needed != UINT32_MAX; use = LLVMGetNextUse(use))
    needed |= needed_by(LLVMGetUser(use), vector, depth);
  return needed;
}

uint32_t pcl_live_elements(LLVMValueRef access) {
  if (!pcl_address_of(access) || !pcl_is_vector(pcl_accessed_type(access))) return UINT32_MAX;
  const unsigned length = LLVMGetVectorSize(pcl_accessed_type(access));
  if (length > 16) return UINT32_MAX;
  const uint32_t live = LLVMIsAStoreInst(access) ? changed_elements(access) : needed_elements(access, 0);
  const uint32_t all = (UINT32_C(1) << length) - 1;
  return (live & all) == all ? UINT32_MAX : live & all;
}
