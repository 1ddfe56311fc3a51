// Variables: a function's, the module's, and the built-in ones.
#include "src/compiler/intermediate/handles.h"
#include "src/compiler/intermediate/spirv/reader.h"

typedef enum built_in_shape { SIZES, SIZE, COUNT, MASK } built_in_shape;

typedef struct built_in {
  SpvBuiltIn number;
  built_in_shape shape;
  const char *function;
} built_in;

static const built_in built_ins[] = {
    {SpvBuiltInEnqueuedWorkgroupSize, SIZES, "get_enqueued_local_size"},
    {SpvBuiltInGlobalInvocationId, SIZES, "get_global_id"},
    {SpvBuiltInGlobalLinearId, SIZE, "get_global_linear_id"},
    {SpvBuiltInGlobalOffset, SIZES, "get_global_offset"},
    {SpvBuiltInGlobalSize, SIZES, "get_global_size"},
    {SpvBuiltInLocalInvocationId, SIZES, "get_local_id"},
    {SpvBuiltInLocalInvocationIndex, SIZE, "get_local_linear_id"},
    {SpvBuiltInNumEnqueuedSubgroups, COUNT, "get_enqueued_num_sub_groups"},
    {SpvBuiltInNumSubgroups, COUNT, "get_num_sub_groups"},
    {SpvBuiltInNumWorkgroups, SIZES, "get_num_groups"},
    {SpvBuiltInSubgroupEqMask, MASK, "get_sub_group_eq_mask"},
    {SpvBuiltInSubgroupGeMask, MASK, "get_sub_group_ge_mask"},
    {SpvBuiltInSubgroupGtMask, MASK, "get_sub_group_gt_mask"},
    {SpvBuiltInSubgroupId, COUNT, "get_sub_group_id"},
    {SpvBuiltInSubgroupLeMask, MASK, "get_sub_group_le_mask"},
    {SpvBuiltInSubgroupLocalInvocationId, COUNT, "get_sub_group_local_id"},
    {SpvBuiltInSubgroupLtMask, MASK, "get_sub_group_lt_mask"},
    {SpvBuiltInSubgroupMaxSize, COUNT, "get_max_sub_group_size"},
    {SpvBuiltInSubgroupSize, COUNT, "get_sub_group_size"},
    {SpvBuiltInWorkDim, COUNT, "get_work_dim"},
    {SpvBuiltInWorkgroupId, SIZES, "get_group_id"},
    {SpvBuiltInWorkgroupSize, SIZES, "get_local_size"},
};

static const built_in *find_built_in(const pcl_spv_reader *r, const pcl_spv_entity *variable) {
  const SpvBuiltIn number = variable->decorations[PCL_SPV_BUILT_IN];
  for (size_t i = 0; i < PCL_COUNT_OF(built_ins); i++) {
    if (built_ins[i].number == number) return &built_ins[i];
  }
  pcl_spv_refuse(r, "built-in variable", pcl_spv_BuiltIn_names, number);
}

LLVMValueRef pcl_spv_build_built_in(pcl_spv_reader *r, const pcl_spv_entity *variable, LLVMTypeRef type) {
  const built_in *wanted = find_built_in(r, variable);
  const unsigned length = wanted->shape == SIZES ? 3 : wanted->shape == MASK ? 4 : 1;
  if (!pcl_is_integer(pcl_element_type(type)) || pcl_spv_length(type) != length)
    pcl_spv_fail(r, "the variable for %s has the wrong type", wanted->function);
  if (wanted->shape != SIZES) {
    LLVMTypeRef result = wanted->shape == SIZE ? r->size_type : pcl_spv_shaped_like(r->i32, type);
    return pcl_spv_resize(r, pcl_spv_call(r, wanted->function, result, NULL, 0), type);
  }
  LLVMValueRef sizes = LLVMGetPoison(type);
  for (unsigned i = 0; i < length; i++) {
    LLVMValueRef size = PCL_SPV_CALL(r, wanted->function, r->size_type, {.value = pcl_i32(r->job, i)});
    pcl_add_attributes(r->job, LLVMGetCalledValue(size), LLVMAttributeFunctionIndex, "memory willreturn");
    sizes = pcl_spv_with_component(r, sizes, i, pcl_spv_resize(r, size, LLVMGetElementType(type)));
  }
  return sizes;
}

static LLVMTypeRef type_of_contents(pcl_spv_reader *r, const pcl_spv_entity *variable) {
  const pcl_spv_instruction *pointer = pcl_spv_type(r, variable->definition->type_id)->definition;
  return pcl_spv_data_type(r, pcl_spv_type(r, pointer->operands[1]));
}

// For any use but a plain load, the function gets a private copy when it starts.
LLVMValueRef pcl_spv_address_of_built_in(pcl_spv_reader *r, const pcl_spv_entity *variable) {
  if (!r->body) pcl_spv_fail(r, "the address of a built-in variable is not a constant");
  LLVMValueRef copy = pcl_map_get(&r->built_in_copies, variable);
  if (copy) return copy;
  LLVMBasicBlockRef block = LLVMGetInsertBlock(r->b);
  LLVMTypeRef type = type_of_contents(r, variable);
  copy = pcl_build_variable(r->job, type);
  LLVMPositionBuilder(r->b, LLVMGetInstructionParent(copy), LLVMGetNextInstruction(copy));
  LLVMBuildStore(r->b, pcl_spv_build_built_in(r, variable, type), copy);
  LLVMPositionBuilder(r->b, block, LLVMGetBasicBlockTerminator(block));
  pcl_map_put(r->job, &r->built_in_copies, variable, copy);
  return copy;
}

static LLVMValueRef read_private_variable(pcl_spv_reader *r, const pcl_spv_step *s, LLVMTypeRef type) {
  LLVMValueRef variable = pcl_build_variable(r->job, type);
  const unsigned alignment = pcl_spv_alignment(s->result, LLVMABIAlignmentOfType(r->layout, type));
  LLVMSetAlignment(variable, alignment);
  if (r->inst->count < 2) return variable;
  LLVMValueRef value = pcl_spv_typed_value(r, 1, '=', type);
  if (!LLVMIsAConstant(value) || (!pcl_is_struct(type) && LLVMGetTypeKind(type) != LLVMArrayTypeKind)) {
    LLVMBuildStore(r->b, value, variable);
    return variable;
  }
  LLVMValueRef image = LLVMAddGlobalInAddressSpace(r->module, type, "", PCL_CONSTANT_SPACE);
  LLVMSetInitializer(image, value);
  LLVMSetGlobalConstant(image, true);
  LLVMSetLinkage(image, LLVMPrivateLinkage);
  LLVMSetAlignment(image, alignment);
  LLVMBuildMemCpy(r->b, variable, alignment, image, alignment,
                  pcl_integer(r->size_type, (int64_t)LLVMABISizeOfType(r->layout, type)));
  return variable;
}

static LLVMValueRef read_module_variable(pcl_spv_reader *r, const pcl_spv_step *s, LLVMTypeRef type) {
  pcl_spv_entity *entity = s->result;
  const unsigned space = LLVMGetPointerAddressSpace(s->type);
  // Optimisers put their tables among the private variables.
  const bool is_constant =
      space == PCL_CONSTANT_SPACE || (space != PCL_LOCAL_SPACE && pcl_spv_has(entity, PCL_SPV_CONSTANT));
  if (space == PCL_GENERIC_SPACE || (space == PCL_PRIVATE_SPACE && !is_constant))
    pcl_spv_refuse(r, "variable outside a function in", pcl_spv_StorageClass_names, pcl_spv_word(r, 0));
  if (pcl_is_handle_type(type)) pcl_spv_fail(r, "only a function's variable may hold an image, a sampler or an event");
  const char *name = entity->linkage_name ? entity->linkage_name : "";
  if (*name && LLVMGetNamedGlobal(r->module, name)) pcl_spv_fail(r, "'%s' is declared twice", name);
  LLVMValueRef variable = LLVMAddGlobalInAddressSpace(r->module, type, name, space);
  LLVMSetAlignment(variable, pcl_spv_alignment(entity, LLVMABIAlignmentOfType(r->layout, type)));
  LLVMSetGlobalConstant(variable, is_constant);
  pcl_spv_link(entity, variable);
  if (entity->linkage_name && entity->decorations[PCL_SPV_LINKAGE] == SpvLinkageTypeImport) return variable;

  // Its initial value may hold its address.
  entity->value = variable;
  entity->is_read = true;
  LLVMValueRef value = space == PCL_LOCAL_SPACE ? LLVMGetUndef(type)
                       : r->inst->count > 1     ? pcl_spv_typed_value(r, 1, '=', type)
                                                : LLVMConstNull(type);
  if (!LLVMIsAConstant(value)) pcl_spv_fail(r, "its initial value is not a constant");
  LLVMSetInitializer(variable, value);
  return variable;
}

static LLVMValueRef read_variable(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMTypeRef type = type_of_contents(r, s->result);
  if (!pcl_spv_is_built_in(s->result))
    return s->result->is_declaration ? read_module_variable(r, s, type) : read_private_variable(r, s, type);
  find_built_in(r, s->result);
  return LLVMGetUndef(LLVMPointerTypeInContext(r->job->context, PCL_PRIVATE_SPACE));  // which no use sees
}

const pcl_spv_rule pcl_spv_variable_rules[] = {{SpvOpVariable, "p", read_variable, 0}, {0}};
