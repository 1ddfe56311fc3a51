// Vectors, arrays and structs as values.
#include "src/compiler/intermediate/portable.h"
#include "src/compiler/intermediate/spirv/reader.h"

// Fails unless a value of `type` has that member.
static LLVMTypeRef member_type(const pcl_spv_reader *r, LLVMTypeRef type, uint32_t member) {
  if (pcl_is_struct(type) && member < LLVMCountStructElementTypes(type)) return LLVMStructGetTypeAtIndex(type, member);
  if ((pcl_is_vector(type) && member < LLVMGetVectorSize(type)) ||
      (LLVMGetTypeKind(type) == LLVMArrayTypeKind && member < LLVMGetArrayLength2(type)))
    return LLVMGetElementType(type);
  pcl_spv_fail(r, "the composite has no member %u", member);
}

static LLVMValueRef build_member(const pcl_spv_reader *r, LLVMValueRef whole, uint32_t member) {
  member_type(r, LLVMTypeOf(whole), member);
  return pcl_is_vector(LLVMTypeOf(whole)) ? pcl_spv_component(r, whole, member)
                                          : LLVMBuildExtractValue(r->b, whole, member, "");
}

static LLVMValueRef build_with_member(const pcl_spv_reader *r, LLVMValueRef whole, uint32_t member, LLVMValueRef part) {
  LLVMTypeRef type = LLVMTypeOf(whole);
  if (member_type(r, type, member) != LLVMTypeOf(part)) pcl_spv_fail(r, "a member has the wrong type");
  if (pcl_is_vector(type)) return pcl_spv_with_component(r, whole, member, part);
  // Folding spells out the whole array, for each member that is put in.
  if (LLVMIsAConstant(whole) && !pcl_is_struct(type) && LLVMGetArrayLength2(type) > PCL_MAX_VALUE_PARTS)
    pcl_spv_fail(r, "the array has more than the limit of %d parts", PCL_MAX_VALUE_PARTS);
  return LLVMBuildInsertValue(r->b, whole, part, member, "");
}

static LLVMValueRef read_extraction(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef part = s->operands[0];
  for (uint32_t i = 1; i < r->inst->count; i++) part = build_member(r, part, pcl_spv_word(r, i));
  return part;
}

static LLVMValueRef build_insertion(const pcl_spv_reader *r, LLVMValueRef whole, uint32_t index, LLVMValueRef part) {
  const uint32_t member = pcl_spv_word(r, index);
  if (index + 1 < r->inst->count) part = build_insertion(r, build_member(r, whole, member), index + 1, part);
  return build_with_member(r, whole, member, part);
}

static LLVMValueRef read_insertion(pcl_spv_reader *r, const pcl_spv_step *s) {
  return build_insertion(r, s->operands[1], 2, s->operands[0]);
}

// A vector may be made of shorter ones.
static LLVMValueRef read_construction(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMValueRef whole = LLVMGetUndef(s->type);
  uint32_t member = 0;
  for (uint32_t i = 0; i < r->inst->count; i++) {
    LLVMValueRef part = pcl_spv_value(r, i);
    const bool is_spread = pcl_is_vector(s->type);
    for (unsigned j = 0; j < (is_spread ? pcl_spv_length(LLVMTypeOf(part)) : 1); j++)
      whole = build_with_member(r, whole, member++, is_spread ? pcl_spv_component(r, part, j) : part);
  }
  return whole;
}

static LLVMValueRef build_shuffle(const pcl_spv_reader *r, LLVMValueRef x, LLVMValueRef y, const uint32_t *choices,
                                  unsigned count) {
  LLVMValueRef *mask = PCL_NEW(r->job, LLVMValueRef, count);
  for (unsigned i = 0; i < count; i++)
    mask[i] = choices[i] == UINT32_MAX ? LLVMGetPoison(r->i32) : pcl_i32(r->job, choices[i]);
  return LLVMBuildShuffleVector(r->b, x, y, LLVMConstVector(mask, count), "");
}

static LLVMValueRef build_lengthened(const pcl_spv_reader *r, LLVMValueRef vector, unsigned length) {
  const unsigned own_length = pcl_spv_length(LLVMTypeOf(vector));
  if (own_length == length) return vector;
  uint32_t *choices = PCL_NEW(r->job, uint32_t, length);
  for (unsigned i = 0; i < length; i++) choices[i] = i < own_length ? i : UINT32_MAX;
  return build_shuffle(r, vector, vector, choices, length);
}

// LLVM wants two vectors of one length.
static LLVMValueRef read_shuffle(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMTypeRef first = LLVMTypeOf(s->operands[0]), second = LLVMTypeOf(s->operands[1]);
  if (LLVMGetElementType(first) != LLVMGetElementType(second))
    pcl_spv_fail(r, "the vectors' components differ in type");
  const unsigned first_length = LLVMGetVectorSize(first), count = LLVMGetVectorSize(s->type);
  const unsigned length = (unsigned)pcl_max(first_length, LLVMGetVectorSize(second));
  uint32_t *choices = PCL_NEW(r->job, uint32_t, count);
  for (unsigned i = 0; i < count; i++) {
    choices[i] = pcl_spv_word(r, 2 + i);
    if (choices[i] == UINT32_MAX || choices[i] < first_length) continue;
    member_type(r, second, choices[i] - first_length);
    choices[i] += length - first_length;
  }
  return build_shuffle(r, build_lengthened(r, s->operands[0], length), build_lengthened(r, s->operands[1], length),
                       choices, count);
}

static LLVMValueRef read_dynamic_extraction(pcl_spv_reader *r, const pcl_spv_step *s) {
  return LLVMBuildExtractElement(r->b, s->operands[0], s->operands[1], "");
}

static LLVMValueRef read_dynamic_insertion(pcl_spv_reader *r, const pcl_spv_step *s) {
  return LLVMBuildInsertElement(r->b, s->operands[0], pcl_spv_typed_value(r, 1, '=', LLVMGetElementType(s->type)),
                                s->operands[2], "");
}

// Types that match logically differ here only in how they are packed.
static LLVMValueRef build_logical_copy(const pcl_spv_reader *r, LLVMValueRef value, LLVMTypeRef type) {
  if (LLVMTypeOf(value) == type) return value;
  const bool is_array = LLVMGetTypeKind(type) == LLVMArrayTypeKind;
  if (!is_array && !pcl_is_struct(type)) pcl_spv_fail(r, "the two types do not match");
  LLVMValueRef copy = LLVMGetUndef(type);
  for (uint32_t i = 0; i < (is_array ? LLVMGetArrayLength2(type) : LLVMCountStructElementTypes(type)); i++)
    copy = build_with_member(r, copy, i, build_logical_copy(r, build_member(r, value, i), member_type(r, type, i)));
  return copy;
}

static LLVMValueRef read_copy(pcl_spv_reader *r, const pcl_spv_step *s) {
  if (pcl_spv_type(r, r->inst->type_id)->part_count > PCL_MAX_VALUE_PARTS)
    pcl_spv_fail(r, "its value has more than the limit of %d parts", PCL_MAX_VALUE_PARTS);
  s->result->sampler = pcl_spv_operand(r, 0)->sampler;
  return build_logical_copy(r, s->operands[0], s->type);
}

const pcl_spv_rule pcl_spv_composite_rules[] = {
    {SpvOpCompositeConstruct, "*", read_construction, 0},
    {SpvOpCompositeExtract, "**", read_extraction, 0},
    {SpvOpCompositeInsert, "**=", read_insertion, 0},
    {SpvOpCopyLogical, "**", read_copy, 0},
    {SpvOpCopyObject, "*=", read_copy, 0},
    {SpvOpExpectKHR, "n=", read_copy, 0},
    {SpvOpVectorExtractDynamic, "nvI", read_dynamic_extraction, 0},
    {SpvOpVectorInsertDynamic, "v=nI", read_dynamic_insertion, 0},
    {SpvOpVectorShuffle, "vvv", read_shuffle, 0},
    {0},
};
