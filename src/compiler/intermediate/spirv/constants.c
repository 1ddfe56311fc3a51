// Constants, and specialisation constants with the values that the application gave them.
#include "src/compiler/intermediate/handles.h"
#include "src/compiler/intermediate/spirv/reader.h"

static uint64_t specialise(const pcl_spv_reader *r, const pcl_spv_entity *constant, uint64_t default_value) {
  if (!pcl_spv_has(constant, PCL_SPV_SPEC_ID)) return default_value;
  const pcl_specialization *given =
      pcl_map_get(&r->specializations, pcl_spv_key(constant->decorations[PCL_SPV_SPEC_ID]));
  return given ? given->value : default_value;
}

static LLVMValueRef read_truth(pcl_spv_reader *r, const pcl_spv_step *s) {
  return LLVMConstInt(s->type, specialise(r, s->result, (uint64_t)s->code) != 0, false);
}

static LLVMValueRef read_number(pcl_spv_reader *r, const pcl_spv_step *s) {
  if (pcl_is_vector(s->type)) pcl_spv_fail(r, "its type is not a scalar");
  const unsigned bits = (unsigned)LLVMSizeOfTypeInBits(r->layout, s->type);
  const uint64_t literal = pcl_spv_word(r, 0) | (bits > 32 ? (uint64_t)pcl_spv_word(r, 1) << 32 : 0);
  LLVMTypeRef integer = LLVMIntTypeInContext(r->job->context, bits);
  return LLVMConstBitCast(pcl_integer(integer, (int64_t)specialise(r, s->result, literal)), s->type);
}

static LLVMValueRef read_composite(pcl_spv_reader *r, const pcl_spv_step *s) {
  const uint32_t count = r->inst->count;
  const bool is_array = LLVMGetTypeKind(s->type) == LLVMArrayTypeKind, is_struct = pcl_is_struct(s->type);
  if (!is_array && !is_struct && !pcl_is_vector(s->type)) pcl_spv_fail(r, "its type is not a composite");
  const uint64_t wanted = is_array    ? LLVMGetArrayLength2(s->type)
                          : is_struct ? LLVMCountStructElementTypes(s->type)
                                      : LLVMGetVectorSize(s->type);
  if (count != wanted) pcl_spv_fail(r, "it has the wrong number of constituents");
  LLVMValueRef *parts = PCL_NEW(r->job, LLVMValueRef, count);
  for (uint32_t i = 0; i < count; i++) {
    parts[i] =
        pcl_spv_typed_value(r, i, '=', is_struct ? LLVMStructGetTypeAtIndex(s->type, i) : LLVMGetElementType(s->type));
    if (!LLVMIsAConstant(parts[i])) pcl_spv_fail(r, "%%%u is not a constant", pcl_spv_word(r, i));
  }
  if (is_struct) return LLVMConstNamedStruct(s->type, parts, count);
  return is_array ? LLVMConstArray2(LLVMGetElementType(s->type), parts, count) : LLVMConstVector(parts, count);
}

static LLVMValueRef read_null(pcl_spv_reader *r, const pcl_spv_step *s) {
  return pcl_image_kind_of(r->job, s->type) ? LLVMGetUndef(s->type) : LLVMConstNull(s->type);
}

static LLVMValueRef read_undefined(pcl_spv_reader *r, const pcl_spv_step *s) {
  (void)r;
  return LLVMTypeIsSized(s->type) ? LLVMGetUndef(s->type) : NULL;
}

// Each use makes the sampler anew, with pcl_spv_build_sampler.
static LLVMValueRef read_sampler(pcl_spv_reader *r, const pcl_spv_step *s) {
  (void)s;
  if (pcl_spv_word(r, 0) > SpvSamplerAddressingModeRepeatMirrored || pcl_spv_word(r, 2) > SpvSamplerFilterModeLinear)
    pcl_spv_fail(r, "its mode is unknown");
  return LLVMGetUndef(pcl_sampler_type(r->job));
}

static bool is_between(SpvOp op, SpvOp first, SpvOp last) { return op >= first && op <= last; }

// The ordinary rule does the work, as the builder folds constants.
static LLVMValueRef read_operation(pcl_spv_reader *r, const pcl_spv_step *s) {
  (void)s;
  pcl_spv_instruction *operation = PCL_NEW(r->job, pcl_spv_instruction, 1);
  *operation = *r->inst;
  operation->op = pcl_spv_word(r, 0);
  operation->operands++;
  operation->count--;
  if (!is_between(operation->op, SpvOpAccessChain, SpvOpInBoundsPtrAccessChain) &&
      !is_between(operation->op, SpvOpVectorShuffle, SpvOpCompositeInsert) &&
      !is_between(operation->op, SpvOpConvertFToU, SpvOpNot))
    pcl_spv_refuse(r, "operation", pcl_spv_Op_names, operation->op);
  pcl_spv_read(r, operation);
  return NULL;
}

const pcl_spv_rule pcl_spv_constant_rules[] = {
    {SpvOpConstant, "n", read_number, 0},
    {SpvOpConstantComposite, "*", read_composite, 0},
    {SpvOpConstantFalse, "B", read_truth, false},
    {SpvOpConstantNull, "*", read_null, 0},
    {SpvOpConstantSampler, "*", read_sampler, 0},
    {SpvOpConstantTrue, "B", read_truth, true},
    {SpvOpSpecConstant, "n", read_number, 0},
    {SpvOpSpecConstantComposite, "*", read_composite, 0},
    {SpvOpSpecConstantFalse, "B", read_truth, false},
    {SpvOpSpecConstantOp, "*", read_operation, 0},
    {SpvOpSpecConstantTrue, "B", read_truth, true},
    {SpvOpUndef, "-", read_undefined, 0},
    {0},
};
