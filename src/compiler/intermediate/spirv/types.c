// OpType*.
#include "src/compiler/intermediate/handles.h"
#include "src/compiler/intermediate/spirv/reader.h"

// The depth and the parameters are SPIR-V's own limits. Optimisers make integers and vectors that OpenCL C lacks.
enum { MAX_DEPTH = 255, MAX_PARAMETERS = 4096, MAX_INTEGER_BITS = 64, MAX_VECTOR_LENGTH = 128 };
#define MAX_PARTS UINT32_MAX

static LLVMValueRef define(const pcl_spv_step *s, LLVMTypeRef type) {
  s->result->type = type;
  s->result->part_count++;
  return NULL;
}

static LLVMValueRef read_simple(pcl_spv_reader *r, const pcl_spv_step *s) {
  switch (r->inst->op) {
    case SpvOpTypeVoid: return define(s, LLVMVoidTypeInContext(r->job->context));
    case SpvOpTypeBool: return define(s, r->bool_type);
    case SpvOpTypeSampler: return define(s, pcl_sampler_type(r->job));
    case SpvOpTypeEvent: return define(s, pcl_event_type(r->job));
    default: return define(s, LLVMStructCreateNamed(r->job->context, ""));
  }
}

static LLVMValueRef read_number(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMContextRef context = r->job->context;
  const uint32_t bits = pcl_spv_word(r, 0);
  if (r->inst->op == SpvOpTypeInt) {
    if (bits > 1 && bits <= MAX_INTEGER_BITS) return define(s, LLVMIntTypeInContext(context, bits));
  } else if (r->inst->count == 1) {  // a second word names another encoding
    if (bits == 16) return define(s, LLVMHalfTypeInContext(context));
    if (bits == 32) return define(s, LLVMFloatTypeInContext(context));
    if (bits == 64) return define(s, LLVMDoubleTypeInContext(context));
  }
  pcl_spv_fail(r, "this type of %u bits is not supported", bits);
}

static LLVMValueRef read_vector(pcl_spv_reader *r, const pcl_spv_step *s) {
  const pcl_spv_entity *element = pcl_spv_type(r, pcl_spv_word(r, 0));
  const SpvOp kind = element->definition->op;
  const uint32_t length = pcl_spv_word(r, 1);
  if (kind != SpvOpTypeInt && kind != SpvOpTypeFloat && kind != SpvOpTypeBool)
    pcl_spv_fail(r, "its components are not numbers");
  if (length < 2 || length > MAX_VECTOR_LENGTH) pcl_spv_fail(r, "a length of %u is not supported", length);
  return define(s, LLVMVectorType(element->type, length));
}

static LLVMTypeRef add_members(pcl_spv_reader *r, pcl_spv_entity *whole, uint32_t index, uint64_t count) {
  const pcl_spv_entity *member = pcl_spv_type(r, pcl_spv_word(r, index));
  whole->depth = (uint32_t)pcl_max(whole->depth, member->depth + 1);
  whole->part_count = pcl_saturating_mad(count, member->part_count, whole->part_count);
  if (whole->depth > MAX_DEPTH) pcl_spv_fail(r, "it is nested past the limit of %d", MAX_DEPTH);
  if (whole->part_count > MAX_PARTS) pcl_spv_fail(r, "it has more than the limit of %u parts", MAX_PARTS);
  if (pcl_is_handle_type(member->type) && member->type != pcl_event_type(r->job))
    pcl_spv_fail(r, "it holds an image or a sampler");
  return pcl_spv_data_type(r, member);
}

static LLVMValueRef read_array(pcl_spv_reader *r, const pcl_spv_step *s) {
  const uint64_t length = pcl_spv_constant(r, 1);
  return define(s, LLVMArrayType2(add_members(r, s->result, 0, length), length));
}

static LLVMValueRef read_struct(pcl_spv_reader *r, const pcl_spv_step *s) {
  const uint32_t count = r->inst->count;
  LLVMTypeRef *members = PCL_NEW(r->job, LLVMTypeRef, count);
  for (uint32_t i = 0; i < count; i++) members[i] = add_members(r, s->result, i, 1);
  return define(s, LLVMStructTypeInContext(r->job->context, members, count, pcl_spv_has(s->result, PCL_SPV_PACKED)));
}

static unsigned address_space(const pcl_spv_reader *r, SpvStorageClass storage) {
  switch (storage) {
    case SpvStorageClassFunction:
    case SpvStorageClassInput:
    case SpvStorageClassPrivate: return PCL_PRIVATE_SPACE;
    case SpvStorageClassCrossWorkgroup: return PCL_GLOBAL_SPACE;
    case SpvStorageClassUniformConstant: return PCL_CONSTANT_SPACE;
    case SpvStorageClassWorkgroup: return PCL_LOCAL_SPACE;
    case SpvStorageClassGeneric: return PCL_GENERIC_SPACE;
    default: pcl_spv_refuse(r, "storage class", pcl_spv_StorageClass_names, storage);
  }
}

// What it points to may be declared later, or hold the pointer, and is looked up when it is needed.
static LLVMValueRef read_pointer(pcl_spv_reader *r, const pcl_spv_step *s) {
  pcl_spv_find(r, pcl_spv_word(r, 1));
  return define(s, LLVMPointerTypeInContext(r->job->context, address_space(r, pcl_spv_word(r, 0))));
}

static LLVMValueRef read_function(pcl_spv_reader *r, const pcl_spv_step *s) {
  const pcl_spv_entity *result = pcl_spv_type(r, pcl_spv_word(r, 0));
  if (result->definition->op != SpvOpTypeVoid) pcl_spv_data_type(r, result);
  const uint32_t count = r->inst->count - 1;
  if (count > MAX_PARAMETERS) pcl_spv_fail(r, "it has more than the limit of %d parameters", MAX_PARAMETERS);
  LLVMTypeRef *parameters = PCL_NEW(r->job, LLVMTypeRef, count);
  for (uint32_t i = 0; i < count; i++) parameters[i] = pcl_spv_data_type(r, pcl_spv_type(r, pcl_spv_word(r, i + 1)));
  return define(s, LLVMFunctionType(result->type, parameters, count, false));
}

static LLVMValueRef read_image(pcl_spv_reader *r, const pcl_spv_step *s) {
  enum { DIMENSIONALITY = 1, DEPTH, ARRAYED, MULTISAMPLED, ACCESS = 7 };
  const uint32_t access = r->inst->count > ACCESS ? pcl_spv_word(r, ACCESS) : SpvAccessQualifierReadOnly;
  for (const pcl_image_kind *kind = pcl_image_kinds; kind < pcl_image_kinds + PCL_IMAGE_KIND_COUNT; kind++) {
    if (kind->dimensionality == pcl_spv_word(r, DIMENSIONALITY) && kind->is_depth == (pcl_spv_word(r, DEPTH) == 1) &&
        kind->is_array == pcl_spv_word(r, ARRAYED) && !pcl_spv_word(r, MULTISAMPLED) && access < PCL_IMAGE_ACCESS_COUNT)
      return define(s, pcl_image_type(r->job, kind, access));
  }
  pcl_spv_fail(r, "this kind of image is not supported");
}

// Its sampler travels beside it, in pcl_spv_entity.sampler.
static LLVMValueRef read_sampled_image(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMTypeRef image = pcl_spv_type(r, pcl_spv_word(r, 0))->type;
  if (!pcl_image_kind_of(r->job, image)) pcl_spv_fail(r, "it is not made from an image");
  return define(s, image);
}

const pcl_spv_rule pcl_spv_type_rules[] = {
    {SpvOpTypeArray, "-", read_array, 0},
    {SpvOpTypeBool, "-", read_simple, 0},
    {SpvOpTypeEvent, "-", read_simple, 0},
    {SpvOpTypeFloat, "-", read_number, 0},
    {SpvOpTypeFunction, "-", read_function, 0},
    {SpvOpTypeImage, "-", read_image, 0},
    {SpvOpTypeInt, "-", read_number, 0},
    {SpvOpTypeOpaque, "-", read_simple, 0},
    {SpvOpTypePointer, "-", read_pointer, 0},
    {SpvOpTypeSampledImage, "-", read_sampled_image, 0},
    {SpvOpTypeSampler, "-", read_simple, 0},
    {SpvOpTypeStruct, "-", read_struct, 0},
    {SpvOpTypeVector, "-", read_vector, 0},
    {SpvOpTypeVoid, "-", read_simple, 0},
    {0},
};
