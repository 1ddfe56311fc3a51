// Loads, stores, copies and addresses.
#include "src/compiler/intermediate/spirv/reader.h"

typedef struct access {
  unsigned alignment;
  bool is_volatile;
} access;

// For the pointer at `pointer`, by the memory operands at *index if there are any. `type` may be NULL, for bytes.
static access read_access(pcl_spv_reader *r, uint32_t pointer, LLVMTypeRef type, uint32_t *index) {
  const pcl_spv_entity *entity = pcl_spv_operand(r, pointer);
  const uint32_t mask = *index < r->inst->count ? pcl_spv_word(r, (*index)++) : 0;
  const bool is_natural = type && !pcl_spv_has(entity, PCL_SPV_PACKED);
  access result = {is_natural ? LLVMABIAlignmentOfType(r->layout, type) : 1,
                   (mask & SpvMemoryAccessVolatileMask) || pcl_spv_has(entity, PCL_SPV_VOLATILE)};
  if (mask & SpvMemoryAccessAlignedMask)
    result.alignment = (unsigned)pcl_max(pcl_spv_lowest_bit(pcl_spv_word(r, (*index)++)), 1);
  return result;
}

static LLVMValueRef read_load(pcl_spv_reader *r, const pcl_spv_step *s) {
  const pcl_spv_entity *source = pcl_spv_operand(r, 0);
  if (pcl_spv_is_built_in(source)) return pcl_spv_build_built_in(r, source, s->type);
  const access how = read_access(r, 0, s->type, &(uint32_t){1});
  LLVMValueRef load = pcl_build_load(r->job, s->type, pcl_spv_typed_value(r, 0, 'p', NULL), how.alignment);
  LLVMSetVolatile(load, how.is_volatile);
  return load;
}

static LLVMValueRef read_store(pcl_spv_reader *r, const pcl_spv_step *s) {
  const access how = read_access(r, 0, LLVMTypeOf(s->operands[1]), &(uint32_t){2});
  LLVMSetVolatile(pcl_build_store(r->job, s->operands[1], s->operands[0], how.alignment), how.is_volatile);
  return NULL;
}

// One set of memory operands is for both pointers; a second is for the source.
static LLVMValueRef read_copy(pcl_spv_reader *r, const pcl_spv_step *s) {
  enum { VOLATILE_ARGUMENT = 3 };
  const bool is_sized = r->inst->op == SpvOpCopyMemorySized;
  LLVMTypeRef type = is_sized ? NULL : pcl_spv_data_type(r, pcl_spv_pointee(r, 0));
  LLVMValueRef size = is_sized ? pcl_spv_resize(r, s->operands[2], r->size_type)
                               : pcl_integer(r->size_type, (int64_t)LLVMABISizeOfType(r->layout, type));
  uint32_t first = is_sized ? 3 : 2, index = first;
  const access to = read_access(r, 0, type, &index);
  const access from = read_access(r, 1, type, index < r->inst->count ? &index : &first);
  LLVMValueRef copy = LLVMBuildMemCpy(r->b, s->operands[0], to.alignment, s->operands[1], from.alignment, size);
  LLVMSetOperand(copy, VOLATILE_ARGUMENT, LLVMConstInt(r->bool_type, to.is_volatile || from.is_volatile, false));
  return NULL;
}

// Steps from *type into the member that the operand chooses, and returns LLVM's index for it.
static LLVMValueRef enter_member(pcl_spv_reader *r, const pcl_spv_entity **type, uint32_t index) {
  const pcl_spv_instruction *outer = (*type)->definition;
  if (outer->op == SpvOpTypeArray || outer->op == SpvOpTypeVector) {
    *type = pcl_spv_type(r, outer->operands[0]);
    return pcl_spv_typed_value(r, index, 'I', NULL);
  }
  if (outer->op != SpvOpTypeStruct) pcl_spv_fail(r, "it has too many indices");
  const uint64_t member = pcl_spv_constant(r, index);
  if (member >= outer->count) pcl_spv_fail(r, "the struct %%%u has no such member", outer->result_id);
  *type = pcl_spv_type(r, outer->operands[member]);
  return pcl_i32(r->job, (int64_t)member);
}

enum { HAS_ELEMENT = 1, IS_IN_BOUNDS = 2 };

static LLVMValueRef read_access_chain(pcl_spv_reader *r, const pcl_spv_step *s) {
  const uint32_t packed = 1U << PCL_SPV_PACKED;
  const pcl_spv_entity *type = pcl_spv_pointee(r, 0);
  LLVMTypeRef outermost = pcl_spv_data_type(r, type);
  LLVMValueRef *indices = PCL_NEW(r->job, LLVMValueRef, r->inst->count);
  unsigned count = 0;
  indices[count++] = s->code & HAS_ELEMENT ? s->operands[1] : pcl_i32(r->job, 0);
  s->result->decorated |= pcl_spv_operand(r, 0)->decorated & (packed | 1U << PCL_SPV_VOLATILE);
  for (uint32_t i = s->code & HAS_ELEMENT ? 2 : 1; i < r->inst->count; i++) {
    s->result->decorated |= type->decorated & packed;
    indices[count++] = enter_member(r, &type, i);
  }
  return LLVMBuildGEPWithNoWrapFlags(r->b, outermost, s->operands[0], indices, count, "",
                                     s->code & IS_IN_BOUNDS ? LLVMGEPFlagInBounds : 0);
}

static LLVMValueRef build_size(const pcl_spv_reader *r, const pcl_spv_entity *type, LLVMTypeRef result) {
  return pcl_integer(result, (int64_t)LLVMABISizeOfType(r->layout, pcl_spv_data_type(r, type)));
}

static LLVMValueRef read_size(pcl_spv_reader *r, const pcl_spv_step *s) {
  return build_size(r, pcl_spv_pointee(r, 0), s->type);
}

static LLVMValueRef read_difference(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef bytes = LLVMBuildSub(r->b, LLVMBuildPtrToInt(r->b, s->operands[0], r->size_type, ""),
                                    LLVMBuildPtrToInt(r->b, s->operands[1], r->size_type, ""), "");
  LLVMValueRef count = LLVMBuildExactSDiv(r->b, bytes, build_size(r, pcl_spv_pointee(r, 0), r->size_type), "");
  return LLVMBuildIntCast2(r->b, count, s->type, true, "");
}

// As with get_fence: both kinds of memory are right for any pointer.
static LLVMValueRef read_semantics(pcl_spv_reader *r, const pcl_spv_step *s) {
  (void)r;
  return pcl_integer(s->type, SpvMemorySemanticsWorkgroupMemoryMask | SpvMemorySemanticsCrossWorkgroupMemoryMask);
}

const pcl_spv_rule pcl_spv_memory_rules[] = {
    {SpvOpAccessChain, "pp", read_access_chain, 0},
    {SpvOpCopyMemory, "-pp", read_copy, 0},
    {SpvOpCopyMemorySized, "-ppI", read_copy, 0},
    {SpvOpGenericPtrMemSemantics, "Ip", read_semantics, 0},
    {SpvOpInBoundsAccessChain, "pp", read_access_chain, IS_IN_BOUNDS},
    {SpvOpInBoundsPtrAccessChain, "ppI", read_access_chain, HAS_ELEMENT | IS_IN_BOUNDS},
    {SpvOpLifetimeStart, "-", pcl_spv_ignore, 0},
    {SpvOpLifetimeStop, "-", pcl_spv_ignore, 0},
    {SpvOpLoad, "*", read_load, 0},
    {SpvOpPtrAccessChain, "ppI", read_access_chain, HAS_ELEMENT},
    {SpvOpPtrDiff, "Ip^", read_difference, 0},
    {SpvOpSizeOf, "I", read_size, 0},
    {SpvOpStore, "-p*", read_store, 0},
    {0},
};
