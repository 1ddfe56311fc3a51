#include "src/compiler/support/pointers.h"

pcl_address_sum pcl_read_gep(pcl_job *job, LLVMTargetDataRef layout, LLVMValueRef gep) {
  const unsigned count = (unsigned)LLVMGetNumOperands(gep);
  pcl_address_sum sum = {.base = LLVMGetOperand(gep, 0), .terms = PCL_NEW(job, pcl_term, count)};
  LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
  uint64_t constant = 0;
  for (unsigned i = 1; i < count; i++) {
    LLVMValueRef index = LLVMGetOperand(gep, i);
    int64_t value = 0;
    const bool is_constant = pcl_get_constant(index, &value);
    if (i > 1 && pcl_is_struct(type)) {
      constant += LLVMOffsetOfElement(layout, type, (unsigned)value);
      type = LLVMStructGetTypeAtIndex(type, (unsigned)value);
      continue;
    }
    if (i > 1) type = LLVMGetElementType(type);
    const uint64_t scale = LLVMABISizeOfType(layout, type);
    constant += (uint64_t)value * scale;
    if (!is_constant) sum.terms[sum.term_count++] = (pcl_term){index, (int64_t)scale};
  }
  sum.constant = (int64_t)constant;
  return sum;
}

LLVMValueRef pcl_build_sum(pcl_job *job, pcl_address_sum sum, LLVMValueRef start) {
  LLVMBuilderRef b = job->builder;
  LLVMTypeRef type = LLVMTypeOf(start);
  for (const pcl_term *term = sum.terms; term < sum.terms + sum.term_count; term++) {
    LLVMValueRef index = LLVMBuildIntCast2(b, term->index, type, true, "");
    start = LLVMBuildNSWAdd(b, start, LLVMBuildNSWMul(b, index, pcl_integer(type, term->scale), ""), "");
  }
  return LLVMBuildNSWAdd(b, start, pcl_integer(type, sum.constant), "");
}

LLVMValueRef pcl_strip_constant_offsets(pcl_job *job, LLVMTargetDataRef layout, LLVMValueRef pointer, int64_t *offset) {
  while (pcl_opcode(pointer) == LLVMGetElementPtr) {
    const pcl_address_sum sum = pcl_read_gep(job, layout, pointer);
    if (sum.term_count) break;
    *offset = (int64_t)((uint64_t)*offset + (uint64_t)sum.constant);
    pointer = sum.base;
  }
  return pointer;
}

static LLVMValueRef strip_offsets(LLVMValueRef pointer) {
  while (pcl_opcode(pointer) == LLVMGetElementPtr || pcl_opcode(pointer) == LLVMAddrSpaceCast) {
    pointer = LLVMGetOperand(pointer, 0);
  }
  return pointer;
}

LLVMValueRef pcl_root_of(LLVMValueRef pointer) {
  LLVMValueRef root = strip_offsets(pointer);
  if (!LLVMIsAPHINode(root) || LLVMCountIncoming(root) != 2) return root;
  LLVMValueRef first = strip_offsets(LLVMGetIncomingValue(root, 0));
  LLVMValueRef second = strip_offsets(LLVMGetIncomingValue(root, 1));
  if (first == root) return second;
  return second == root || second == first ? first : root;
}

unsigned pcl_address_operand(LLVMValueRef access) { return LLVMIsAStoreInst(access) ? 1 : 0; }

LLVMValueRef pcl_address_of(LLVMValueRef inst) {
  const LLVMOpcode op = pcl_opcode(inst);
  const bool is_access = op == LLVMLoad || op == LLVMStore || op == LLVMAtomicRMW || op == LLVMAtomicCmpXchg;
  return is_access ? LLVMGetOperand(inst, pcl_address_operand(inst)) : NULL;
}

LLVMTypeRef pcl_accessed_type(LLVMValueRef access) {
  return LLVMTypeOf(LLVMIsALoadInst(access) ? access : LLVMGetOperand(access, 1 - pcl_address_operand(access)));
}

unsigned pcl_space_of(LLVMValueRef pointer) {
  return LLVMGetPointerAddressSpace(pcl_element_type(LLVMTypeOf(pointer)));
}

bool pcl_is_plain_access(LLVMValueRef inst) {
  if (!LLVMIsALoadInst(inst) && !LLVMIsAStoreInst(inst)) return false;
  LLVMTypeRef type = pcl_accessed_type(inst);
  const unsigned bits = pcl_is_integer(type) ? LLVMGetIntTypeWidth(type) : 8;
  if (bits < 8 || bits > 64 || (bits & (bits - 1)) || LLVMGetNumContainedTypes(type)) return false;
  const unsigned space = pcl_space_of(pcl_address_of(inst));
  if (space == PCL_PRIVATE_SPACE || space == PCL_LOCAL_SPACE) return true;
  return LLVMGetOrdering(inst) == LLVMAtomicOrderingNotAtomic;
}

bool pcl_is_signal(LLVMValueRef access) {
  const unsigned space = pcl_space_of(pcl_address_of(access));
  return LLVMGetVolatile(access) && space != PCL_PRIVATE_SPACE && space != PCL_LOCAL_SPACE;
}

unsigned pcl_alignment_at(unsigned alignment, int64_t offset) {
  const uint64_t bits = alignment | (uint64_t)offset;
  return (unsigned)(bits & -bits);
}
