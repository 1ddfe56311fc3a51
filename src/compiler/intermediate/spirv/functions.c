// Functions' names, linkage and parameters.
#include "src/compiler/intermediate/spirv/reader.h"

static const pcl_spv_instruction *find_end(const pcl_spv_reader *r) {
  const pcl_spv_instruction *end = r->inst + 1;
  while (end < r->binary->end && end->op != SpvOpFunctionEnd && end->op != SpvOpFunction) end++;
  if (end == r->binary->end || end->op != SpvOpFunctionEnd) pcl_spv_fail(r, "it has no OpFunctionEnd");
  return end;
}

static void read_parameter(pcl_spv_reader *r, LLVMValueRef function, unsigned index) {
  const pcl_spv_entity *type = pcl_spv_type(r, r->inst->type_id);
  if (index >= LLVMCountParams(function) || LLVMTypeOf(LLVMGetParam(function, index)) != type->type)
    pcl_spv_fail(r, "the function's type has no such parameter");
  pcl_spv_entity *parameter = pcl_spv_find(r, r->inst->result_id);
  parameter->value = LLVMGetParam(function, index);
  if (!pcl_is_pointer(type->type)) return;
  if (pcl_spv_has(parameter, PCL_SPV_RESTRICT)) pcl_add_attributes(r->job, function, index + 1, "noalias");
  if (!pcl_spv_has(parameter, PCL_SPV_BY_VALUE)) return;
  LLVMTypeRef copied = pcl_spv_data_type(r, pcl_spv_type(r, type->definition->operands[1]));
  LLVMAddAttributeAtIndex(function, index + 1,
                          LLVMCreateTypeAttribute(r->job->context, pcl_attribute_kind("byval"), copied));
  pcl_add_attribute(r->job, function, index + 1, "align",
                    pcl_spv_alignment(parameter, LLVMABIAlignmentOfType(r->layout, copied)));
}

static void declare(pcl_spv_reader *r) {
  const pcl_spv_instruction *first = r->inst, *end = find_end(r);
  pcl_spv_entity *entity = pcl_spv_find(r, first->result_id);
  LLVMTypeRef type = pcl_spv_type(r, pcl_spv_word(r, 1))->type;
  if (LLVMGetTypeKind(type) != LLVMFunctionTypeKind || LLVMGetReturnType(type) != pcl_spv_type(r, first->type_id)->type)
    pcl_spv_fail(r, "its types do not agree");
  // With the id in front, a name that is only for debugging cannot be taken for another.
  const char *name = entity->linkage_name ? entity->linkage_name
                                          : pcl_job_format(r->job, "%%%u%s%s", first->result_id,
                                                           entity->name ? " " : "", entity->name ? entity->name : "");
  entity->function = pcl_declare_function(r->job, r->module, name, type);
  unsigned count = 0;
  for (r->inst++; r->inst < end && r->inst->op != SpvOpLabel; r->inst++) {
    if (r->inst->op == SpvOpFunctionParameter) read_parameter(r, entity->function, count++);
  }
  const bool has_body = r->inst < end;
  r->inst = first;
  if (count != LLVMCountParams(entity->function)) pcl_spv_fail(r, "it has too few parameters");
  if (!has_body && !entity->linkage_name) pcl_spv_fail(r, "it has no body, and is not imported");
  if (has_body) pcl_spv_link(entity, entity->function);
  entity->is_begun = has_body;
}

void pcl_spv_read_functions(pcl_spv_reader *r) {
  for (r->inst = r->binary->instructions; r->inst < r->binary->end; r->inst++) {
    if (r->inst->op == SpvOpFunction) declare(r);
  }
  for (const pcl_spv_instruction *inst = r->binary->instructions; inst < r->binary->end; inst++) {
    const pcl_spv_entity *entity = inst->op == SpvOpFunction ? pcl_spv_find(r, inst->result_id) : NULL;
    if (!entity || !entity->is_begun) continue;
    r->inst = inst;
    if (!LLVMIsDeclaration(entity->function)) pcl_spv_fail(r, "'%s' is defined twice", pcl_name_of(entity->function));
    pcl_spv_read_body(r, inst, find_end(r));
  }
}
