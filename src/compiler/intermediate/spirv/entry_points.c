// Entry points and their execution modes, as kernels.
#include "src/compiler/intermediate/handles.h"
#include "src/compiler/intermediate/kernels.h"
#include "src/compiler/intermediate/spirv/reader.h"
#include "src/compiler/support/type_names.h"

// What an application is told of a type. SPIR-V does not say whether integers are signed, and handles name themselves.
static const char *type_name(pcl_spv_reader *r, const pcl_spv_entity *type, bool may_point) {
  switch (type->definition->op) {
    case SpvOpTypeFloat:
    case SpvOpTypeInt:
    case SpvOpTypeVector: return pcl_number_type_name(r->job, type->type, true);
    case SpvOpTypePointer:
      return pcl_job_format(r->job, "%s*",
                            may_point ? type_name(r, pcl_spv_type(r, type->definition->operands[1]), false) : "void");
    default: return pcl_is_handle_type(type->type) ? "" : type->name ? type->name : "void";
  }
}

static pcl_kernel_parameter describe_parameter(pcl_spv_reader *r, const pcl_spv_instruction *inst) {
  const pcl_spv_entity *parameter = pcl_spv_find(r, inst->result_id), *type = pcl_spv_type(r, inst->type_id);
  const bool is_pointer = pcl_is_pointer(type->type),
             is_copied = is_pointer && pcl_spv_has(parameter, PCL_SPV_BY_VALUE);
  pcl_kernel_parameter result = {
      .name = parameter->name ? parameter->name : "",
      .type_name = type_name(r, is_copied ? pcl_spv_type(r, type->definition->operands[1]) : type, true),
      .qualifiers = ""};
  if (!is_pointer || is_copied) return result;
  const bool is_constant =
      pcl_spv_has(parameter, PCL_SPV_NO_WRITE) || LLVMGetPointerAddressSpace(type->type) == PCL_CONSTANT_SPACE;
  result.qualifiers = pcl_job_format(r->job, "%s%s%s", is_constant ? "const " : "",
                                     pcl_spv_has(parameter, PCL_SPV_RESTRICT) ? "restrict " : "",
                                     pcl_spv_has(parameter, PCL_SPV_VOLATILE) ? "volatile " : "");
  return result;
}

static void read_size(pcl_spv_reader *r, uint32_t out[3]) {
  for (uint32_t i = 0; i < 3; i++) {
    out[i] = r->inst->op == SpvOpExecutionModeId ? (uint32_t)pcl_min(pcl_spv_constant(r, 2 + i), UINT32_MAX)
                                                 : pcl_spv_word(r, 2 + i);
  }
}

static LLVMTypeRef read_hinted_type(const pcl_spv_reader *r) {
  LLVMContextRef context = r->job->context;
  LLVMTypeRef types[] = {
      LLVMInt8TypeInContext(context),  LLVMInt16TypeInContext(context), r->i32,
      LLVMInt64TypeInContext(context), LLVMHalfTypeInContext(context),  LLVMFloatTypeInContext(context),
      LLVMDoubleTypeInContext(context)};
  const uint32_t kind = pcl_spv_word(r, 2) & 0xFFFF, length = pcl_spv_word(r, 2) >> 16;
  return kind >= PCL_COUNT_OF(types) ? NULL : length > 1 ? LLVMVectorType(types[kind], length) : types[kind];
}

static void read_mode(pcl_spv_reader *r, pcl_kernel_outline *outline) {
  const SpvExecutionMode mode = pcl_spv_word(r, 1);
  switch (mode) {
    case SpvExecutionModeLocalSize:
    case SpvExecutionModeLocalSizeId: read_size(r, outline->required_size); break;
    case SpvExecutionModeLocalSizeHint:
    case SpvExecutionModeLocalSizeHintId: read_size(r, outline->size_hint); break;
    case SpvExecutionModeVecTypeHint: outline->hinted_type = read_hinted_type(r); break;
    case SpvExecutionModeContractionOff: break;  // only `mad` is ever contracted
    case SpvExecutionModeSubgroupSize:
      if (pcl_spv_word(r, 2) != PCL_SUB_GROUP_SIZE) pcl_spv_fail(r, "the SubgroupSize must be %d", PCL_SUB_GROUP_SIZE);
      break;
    default: pcl_spv_refuse(r, "execution mode", pcl_spv_ExecutionMode_names, mode);
  }
}

// Entry points that share a function share its outline.
static pcl_kernel_outline *outline_of(pcl_spv_reader *r, pcl_map *outlines, uint32_t index) {
  const pcl_spv_entity *entity = pcl_spv_find(r, pcl_spv_word(r, index));
  pcl_kernel_outline *outline = pcl_map_get(outlines, entity);
  if (outline) return outline;
  if (!entity->function || LLVMIsDeclaration(entity->function))
    pcl_spv_fail(r, "%%%u is not a function with a body", pcl_spv_word(r, index));
  const unsigned count = LLVMCountParams(entity->function);
  outline = PCL_NEW(r->job, pcl_kernel_outline, 1);
  *outline = (pcl_kernel_outline){
      .body = entity->function, .parameters = PCL_NEW(r->job, pcl_kernel_parameter, count), .hint_is_signed = true};
  const pcl_spv_instruction *inst = entity->definition;
  for (unsigned i = 0; i < count; inst++) {
    if (inst->op == SpvOpFunctionParameter) outline->parameters[i++] = describe_parameter(r, inst);
  }
  pcl_map_put(r->job, outlines, entity, outline);
  return outline;
}

void pcl_spv_add_kernels(pcl_spv_reader *r) {
  pcl_map outlines = {0};
  for (r->inst = r->binary->instructions; r->inst < r->binary->end; r->inst++) {
    if (r->inst->op == SpvOpExecutionMode || r->inst->op == SpvOpExecutionModeId)
      read_mode(r, outline_of(r, &outlines, 0));
  }
  for (r->inst = r->binary->instructions; r->inst < r->binary->end; r->inst++) {
    if (r->inst->op != SpvOpEntryPoint) continue;
    if (pcl_spv_word(r, 0) != SpvExecutionModelKernel)
      pcl_spv_refuse(r, "execution model", pcl_spv_ExecutionModel_names, pcl_spv_word(r, 0));
    pcl_kernel_outline *outline = outline_of(r, &outlines, 1);
    outline->name = pcl_spv_string(r, &(uint32_t){2});
    pcl_add_kernel(r->job, outline);
  }
}
