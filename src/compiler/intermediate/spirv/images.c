// Images and samplers.
#include "src/compiler/intermediate/handles.h"
#include "src/compiler/intermediate/spirv/reader.h"

LLVMValueRef pcl_spv_build_sampler(pcl_spv_reader *r, const pcl_spv_entity *constant) {
  static const uint32_t modes[] = {[SpvSamplerAddressingModeNone] = PCL_SAMPLER_ADDRESS_NONE,
                                   [SpvSamplerAddressingModeClampToEdge] = PCL_SAMPLER_ADDRESS_CLAMP_TO_EDGE,
                                   [SpvSamplerAddressingModeClamp] = PCL_SAMPLER_ADDRESS_CLAMP,
                                   [SpvSamplerAddressingModeRepeat] = PCL_SAMPLER_ADDRESS_REPEAT,
                                   [SpvSamplerAddressingModeRepeatMirrored] = PCL_SAMPLER_ADDRESS_MIRRORED_REPEAT};
  const uint32_t *operands = constant->definition->operands;
  LLVMValueRef bits = pcl_i32(r->job, modes[operands[0]] | (operands[1] ? PCL_SAMPLER_NORMALIZED : 0) |
                                          (operands[2] ? PCL_SAMPLER_FILTER_LINEAR : PCL_SAMPLER_FILTER_NEAREST));
  return pcl_build_named_call(r->job, PCL_SAMPLER_INITIALISER, pcl_sampler_type(r->job), &bits, 1);
}

// Also OpImage, which leaves the sampler behind.
static LLVMValueRef read_sampled_image(pcl_spv_reader *r, const pcl_spv_step *s) {
  if (r->inst->op == SpvOpSampledImage) s->result->sampler = pcl_spv_typed_value(r, 1, '=', pcl_sampler_type(r->job));
  return s->operands[0];
}

// Drops components, or adds zeros.
static LLVMValueRef build_with_length(const pcl_spv_reader *r, LLVMValueRef value, unsigned length) {
  LLVMTypeRef type = LLVMTypeOf(value), element = pcl_element_type(type);
  if (pcl_spv_length(type) == length) return value;
  LLVMValueRef result = LLVMConstNull(length > 1 ? LLVMVectorType(element, length) : element);
  for (unsigned i = 0; i < pcl_min(length, pcl_spv_length(type)); i++)
    result = pcl_spv_with_component(r, result, i, pcl_spv_component(r, value, i));
  return result;
}

static pcl_builtin_argument coordinate_argument(const pcl_spv_reader *r, const pcl_spv_step *s) {
  const pcl_image_kind *kind = pcl_image_kind_of(r->job, LLVMTypeOf(s->operands[0]));
  LLVMValueRef at = build_with_length(r, s->operands[1], kind->coordinate_count);
  if (pcl_is_integer(pcl_element_type(LLVMTypeOf(at))))
    at = LLVMBuildIntCast2(r->b, at, pcl_spv_shaped_like(r->i32, LLVMTypeOf(at)), true, "");
  return (pcl_builtin_argument){.value = at, .is_signed = true};
}

// There is one level of detail, and the format says whether integers are signed.
static void check_image_operands(const pcl_spv_reader *r, uint32_t index) {
  const uint32_t harmless = SpvImageOperandsLodMask | SpvImageOperandsSignExtendMask | SpvImageOperandsZeroExtendMask;
  const uint32_t others = index < r->inst->count ? pcl_spv_word(r, index) & ~harmless : 0;
  if (others) pcl_spv_fail(r, "the image operands %#x are not supported", others);
}

static const char *name_for(const pcl_spv_reader *r, const char *verb, LLVMTypeRef texel) {
  const LLVMTypeKind kind = LLVMGetTypeKind(pcl_element_type(texel));
  if (kind != LLVMFloatTypeKind && kind != LLVMHalfTypeKind && pcl_element_type(texel) != r->i32)
    pcl_spv_fail(r, "its texel has the wrong type");
  return pcl_job_format(r->job, "%s_image%s", verb,
                        kind == LLVMFloatTypeKind  ? "f"
                        : kind == LLVMHalfTypeKind ? "h"
                                                   : "ui");
}

static unsigned texel_length(const pcl_spv_reader *r, LLVMValueRef image) {
  return pcl_image_kind_of(r->job, LLVMTypeOf(image))->is_depth ? 1 : 4;
}

static LLVMValueRef read_texel(pcl_spv_reader *r, const pcl_spv_step *s) {
  check_image_operands(r, 2);
  pcl_builtin_argument arguments[3] = {{.value = s->operands[0]}};
  unsigned count = 1;
  if (r->inst->op == SpvOpImageSampleExplicitLod) {
    arguments[count].value = pcl_spv_operand(r, 0)->sampler;
    if (!arguments[count++].value) pcl_spv_fail(r, "its image does not come straight from an OpSampledImage");
  }
  arguments[count++] = coordinate_argument(r, s);
  LLVMTypeRef element = pcl_element_type(s->type);
  const unsigned length = texel_length(r, s->operands[0]);
  LLVMValueRef texel = pcl_spv_call(r, name_for(r, "read", element),
                                    length > 1 ? LLVMVectorType(element, length) : element, arguments, count);
  return build_with_length(r, texel, pcl_spv_length(s->type));
}

static LLVMValueRef read_write(pcl_spv_reader *r, const pcl_spv_step *s) {
  check_image_operands(r, 3);
  LLVMValueRef texel = build_with_length(r, s->operands[2], texel_length(r, s->operands[0]));
  return PCL_SPV_CALL(r, name_for(r, "write", LLVMTypeOf(texel)), LLVMVoidTypeInContext(r->job->context),
                      {.value = s->operands[0]}, coordinate_argument(r, s), {.value = texel});
}

static LLVMValueRef read_size(pcl_spv_reader *r, const pcl_spv_step *s) {
  static const char *const extents[] = {"get_image_width", "get_image_height", "get_image_depth"};
  const pcl_builtin_argument image = {.value = s->operands[0]};
  const pcl_image_kind *kind = pcl_image_kind_of(r->job, LLVMTypeOf(image.value));
  LLVMValueRef sizes = LLVMConstNull(s->type);
  for (unsigned i = 0; i < pcl_min(pcl_min(kind->size_count, PCL_COUNT_OF(extents)), pcl_spv_length(s->type)); i++) {
    LLVMValueRef size = kind->is_array && i + 1 == kind->size_count
                            ? pcl_spv_call(r, "get_image_array_size", r->size_type, &image, 1)
                            : pcl_spv_call(r, extents[i], r->i32, &image, 1);
    sizes = pcl_spv_with_component(r, sizes, i, pcl_spv_resize(r, size, pcl_element_type(s->type)));
  }
  return sizes;
}

// SPIR-V numbers the orders and the types as OpenCL does, but from zero.
static LLVMValueRef read_format(pcl_spv_reader *r, const pcl_spv_step *s) {
  const char *name = r->inst->op == SpvOpImageQueryOrder ? "get_image_channel_order" : "get_image_channel_data_type";
  LLVMValueRef number = PCL_SPV_CALL(r, name, r->i32, {.value = s->operands[0]});
  return pcl_spv_resize(r, LLVMBuildSub(r->b, number, pcl_i32(r->job, s->code), ""), s->type);
}

static LLVMValueRef read_level_count(pcl_spv_reader *r, const pcl_spv_step *s) {
  (void)r;
  return pcl_integer(s->type, 1);
}

const pcl_spv_rule pcl_spv_image_rules[] = {
    {SpvOpImage, "h=", read_sampled_image, 0},
    {SpvOpImageFetch, "nhn", read_texel, 0},
    {SpvOpImageQueryFormat, "Ih", read_format, CL_SNORM_INT8},
    {SpvOpImageQueryLevels, "Ih", read_level_count, 0},
    {SpvOpImageQueryOrder, "Ih", read_format, CL_R},
    {SpvOpImageQuerySize, "ih", read_size, 0},
    {SpvOpImageQuerySizeLod, "ih", read_size, 0},
    {SpvOpImageRead, "nhn", read_texel, 0},
    {SpvOpImageSampleExplicitLod, "nhn", read_texel, 0},
    {SpvOpImageWrite, "-hnn", read_write, 0},
    {SpvOpSampledImage, "h=", read_sampled_image, 0},
    {0},
};
