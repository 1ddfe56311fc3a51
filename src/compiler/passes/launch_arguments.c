// How the scalar kernel comes by its arguments and its local memory.
#include <string.h>

#include "src/compiler/passes/passes.h"
#include "src/compiler/support/pointers.h"

// Images and samplers have opaque types. A call of this name disguises a plain value as one until it is inlined.
static const char handle_name[] = "pcl.handle";

static bool is_local_variable(LLVMValueRef value) {
  return LLVMIsAGlobalVariable(value) && pcl_space_of(value) == PCL_LOCAL_SPACE;
}

static pcl_values local_variables(const pcl_unit *unit) {
  pcl_values locals = {0};
  PCL_EACH(variable, pcl_variables_of(unit->job, unit->module)) {
    if (is_local_variable(variable)) pcl_values_add(unit->job, &locals, variable);
  }
  return locals;
}

static bool is_memory(const pcl_argument_info *argument) {
  return argument->kind == PCL_ARGUMENT_BUFFER || argument->kind == PCL_ARGUMENT_LOCAL;
}

static void declare_function(pcl_unit *unit, LLVMValueRef kernel) {
  pcl_job *job = unit->job;
  const pcl_values locals = local_variables(unit);
  const size_t most = PCL_FIRST_MEMORY_PARAMETER + unit->kernel->argument_count + locals.count;
  LLVMTypeRef *types = PCL_NEW(job, LLVMTypeRef, most);
  bool *may_alias = PCL_NEW(job, bool, most);
  unit->memory_parameters = PCL_NEW(job, pcl_memory_parameter, most);
  unsigned count = 0;
  while (count < PCL_FIRST_MEMORY_PARAMETER) types[count++] = LLVMPointerTypeInContext(job->context, 0);
  for (unsigned i = 0; i < unit->kernel->argument_count; i++) {
    const pcl_argument_info *argument = &unit->kernel->arguments[i];
    if (!is_memory(argument)) continue;
    may_alias[count] = argument->kind == PCL_ARGUMENT_BUFFER && !pcl_has_attribute(kernel, i + 1, "noalias") &&
                       !(unit->variant->facts & PCL_FACT_DISJOINT_BUFFERS);
    unit->memory_parameters[count].argument = argument;
    types[count++] = LLVMTypeOf(LLVMGetParam(kernel, i));
  }
  PCL_EACH(variable, locals) {
    unit->memory_parameters[count].scratch_offset = pcl_reserve_scratch(
        unit, LLVMABISizeOfType(unit->layout, LLVMGlobalGetValueType(variable)), LLVMGetAlignment(variable));
    types[count++] = LLVMTypeOf(variable);
  }
  unit->function =
      LLVMAddFunction(unit->module, "pcl.item", LLVMFunctionType(LLVMVoidTypeInContext(job->context), types, count, 0));
  pcl_add_attributes(job, unit->function, LLVMAttributeFunctionIndex, "convergent nounwind");
  for (unsigned i = 0; i < count; i++) {
    pcl_add_attributes(job, unit->function, i + 1, may_alias[i] ? "noundef" : "noundef noalias");
  }
  pcl_add_attribute(job, unit->function, PCL_BLOCK_PARAMETER + 1, "dereferenceable", unit->kernel->block_size);
  pcl_add_attribute(job, unit->function, PCL_BLOCK_PARAMETER + 1, "align", sizeof(uint64_t));
  pcl_add_attributes(job, unit->function, PCL_BLOCK_PARAMETER + 1, "readonly");
}

static LLVMValueRef build_handle(pcl_unit *unit, LLVMTypeRef type, LLVMValueRef content) {
  LLVMTypeRef content_type = LLVMTypeOf(content);
  LLVMValueRef function = LLVMAddFunction(unit->module, handle_name, LLVMFunctionType(type, &content_type, 1, 0));
  pcl_add_attributes(unit->job, function, LLVMAttributeFunctionIndex, "memory nounwind willreturn");
  return pcl_build_call(unit->job, function, &content, 1);
}

static LLVMValueRef build_argument(pcl_unit *unit, LLVMValueRef kernel, unsigned index) {
  pcl_job *job = unit->job;
  const pcl_argument_info *argument = &unit->kernel->arguments[index];
  LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(kernel, index));
  LLVMValueRef at = pcl_build_constant_offset(job, LLVMGetParam(unit->function, PCL_BLOCK_PARAMETER), argument->offset);
  const unsigned alignment = pcl_alignment_at(sizeof(uint64_t), argument->offset);
  if (argument->kind == PCL_ARGUMENT_IMAGE) return build_handle(unit, type, at);
  if (argument->kind == PCL_ARGUMENT_SAMPLER) {
    return build_handle(unit, type, pcl_build_load(job, LLVMInt32TypeInContext(job->context), at, alignment));
  }
  LLVMAttributeRef by_value = LLVMGetEnumAttributeAtIndex(kernel, index + 1, pcl_attribute_kind("byval"));
  if (!by_value) return pcl_build_load(job, type, at, alignment);
  // Each work-item may change its own copy.
  LLVMValueRef copy = pcl_build_variable(job, LLVMGetTypeAttributeValue(by_value));
  LLVMSetAlignment(copy, PCL_MAX_ALIGNMENT);
  LLVMBuildMemCpy(job->builder, copy, PCL_MAX_ALIGNMENT, at, alignment, pcl_size_constant(job, argument->size));
  pcl_remove_attribute(kernel, index + 1, "byval");
  return copy;
}

void pcl_wrap_kernel(pcl_unit *unit, LLVMValueRef kernel) {
  pcl_job *job = unit->job;
  declare_function(unit, kernel);
  // Inlined, `restrict` would promise that a barrier leaves the memory alone.
  PCL_EACH(function, pcl_functions_of(job, unit->module)) {
    if (LLVMIsDeclaration(function)) continue;
    for (unsigned i = 0; i < LLVMCountParams(function); i++) pcl_remove_attribute(function, i + 1, "noalias");
  }
  LLVMPositionBuilderAtEnd(job->builder, LLVMAppendBasicBlockInContext(job->context, unit->function, ""));
  const unsigned count = unit->kernel->argument_count;
  LLVMValueRef *arguments = PCL_NEW(job, LLVMValueRef, count);
  unsigned parameter = PCL_FIRST_MEMORY_PARAMETER;
  for (unsigned i = 0; i < count; i++) {
    arguments[i] = is_memory(&unit->kernel->arguments[i]) ? LLVMGetParam(unit->function, parameter++)
                                                          : build_argument(unit, kernel, i);
  }
  pcl_build_call(job, kernel, arguments, count);
  LLVMBuildRetVoid(job->builder);
}

// Builds `constant` again as instructions if it mentions a variable that has a place; else returns it.
static LLVMValueRef bind_constant(pcl_unit *unit, const pcl_map *places, LLVMValueRef constant) {
  LLVMValueRef bound = pcl_map_get(places, constant);
  if (bound) return bound;
  if (!LLVMIsAConstantExpr(constant)) return constant;
  pcl_values operands = {0};
  bool changed = false;
  for (int i = 0; i < LLVMGetNumOperands(constant); i++) {
    LLVMValueRef operand = LLVMGetOperand(constant, (unsigned)i);
    pcl_values_add(unit->job, &operands, bind_constant(unit, places, operand));
    changed |= operands.items[i] != operand;
  }
  if (!changed) return constant;
  LLVMBuilderRef b = unit->job->builder;
  const LLVMOpcode op = pcl_opcode(constant);
  if (op == LLVMGetElementPtr) {
    return LLVMBuildGEP2(b, LLVMGetGEPSourceElementType(constant), operands.items[0], operands.items + 1,
                         (unsigned)operands.count - 1, "");
  }
  return operands.count == 1 ? LLVMBuildCast(b, op, operands.items[0], LLVMTypeOf(constant), "")
                             : LLVMBuildBinOp(b, op, operands.items[0], operands.items[1], "");
}

static void bind_variables(pcl_unit *unit) {
  pcl_job *job = unit->job;
  const pcl_values instructions = pcl_instructions_of(job, unit->function);
  LLVMPositionBuilderBefore(job->builder, instructions.items[0]);
  pcl_map places = {0};
  unsigned parameter = LLVMCountParams(unit->function) - (unsigned)local_variables(unit).count;
  PCL_EACH(variable, pcl_variables_of(job, unit->module)) {
    LLVMValueRef place = is_local_variable(variable) ? LLVMGetParam(unit->function, parameter++)
                                                     : pcl_build_variable_address(unit, variable);
    if (place) pcl_map_put(job, &places, variable, place);
  }
  if (!places.count) return;
  PCL_EACH(inst, instructions) {
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(inst); i++) {
      LLVMValueRef operand = LLVMGetOperand(inst, i);
      if (!LLVMIsAConstant(operand)) continue;
      LLVMValueRef bound = bind_constant(unit, &places, operand);
      if (bound == operand) continue;
      pcl_map_put(job, &places, operand, bound);
      LLVMSetOperand(inst, i, bound);
    }
  }
}

static bool is_handle(LLVMValueRef value) {
  return pcl_calls(value, handle_name) || pcl_calls(value, "__translate_sampler_initializer");
}

// What is inside an image or a sampler, which the kernel may have chosen among several.
static LLVMValueRef content_of(pcl_job *job, pcl_map *contents, LLVMValueRef handle, LLVMTypeRef type) {
  LLVMValueRef content = pcl_map_get(contents, handle);
  if (content) return content;
  if (LLVMIsAPHINode(handle)) {
    LLVMPositionBuilderBefore(job->builder, handle);
    content = LLVMBuildPhi(job->builder, type, "");
    pcl_map_put(job, contents, handle, content);
    for (unsigned i = 0; i < LLVMCountIncoming(handle); i++) {
      LLVMValueRef value = content_of(job, contents, LLVMGetIncomingValue(handle, i), type);
      LLVMAddIncoming(content, &value, (LLVMBasicBlockRef[]){LLVMGetIncomingBlock(handle, i)}, 1);
    }
    return content;
  }
  if (LLVMIsASelectInst(handle)) {
    LLVMValueRef if_true = content_of(job, contents, LLVMGetOperand(handle, 1), type);
    LLVMValueRef if_false = content_of(job, contents, LLVMGetOperand(handle, 2), type);
    LLVMPositionBuilderBefore(job->builder, handle);
    content = LLVMBuildSelect(job->builder, LLVMGetOperand(handle, 0), if_true, if_false, "");
  } else if (is_handle(handle)) {
    LLVMPositionBuilderBefore(job->builder, handle);
    content = LLVMBuildPointerCast(job->builder, LLVMGetOperand(handle, 0), type, "");
  } else {
    content = LLVMConstNull(type);  // it was never given a value
  }
  pcl_map_put(job, contents, handle, content);
  return content;
}

static void unpack_handles(pcl_unit *unit) {
  pcl_job *job = unit->job;
  pcl_values handles = {0};
  pcl_map contents = {0};
  PCL_EACH(inst, pcl_instructions_of(job, unit->function)) {
    const char *callee = pcl_callee_name(inst);
    // Machine code cannot move a handle that has stayed in memory, and content_of gives it no value.
    if (LLVMIsAStoreInst(inst) && LLVMGetTypeKind(pcl_accessed_type(inst)) == LLVMTargetExtTypeKind) {
      LLVMInstructionEraseFromParent(inst);
      continue;
    }
    const bool is_choice = LLVMIsAPHINode(inst) || LLVMIsASelectInst(inst) || LLVMIsALoadInst(inst);
    if (is_handle(inst) || (is_choice && LLVMGetTypeKind(LLVMTypeOf(inst)) == LLVMTargetExtTypeKind))
      pcl_values_add(job, &handles, inst);
    if (strstr(callee, "__pcl_image_view") || strstr(callee, "__pcl_sampler_bits"))
      pcl_replace_instruction(inst, content_of(job, &contents, LLVMGetOperand(inst, 0), LLVMTypeOf(inst)));
  }
  PCL_EACH(handle, handles) pcl_replace_instruction(handle, LLVMGetPoison(LLVMTypeOf(handle)));
}

void pcl_bind_memory(pcl_unit *unit) {
  bind_variables(unit);
  unpack_handles(unit);
}

void pcl_fold_known_bytes(pcl_unit *unit) {
  pcl_job *job = unit->job;
  LLVMValueRef block = LLVMGetParam(unit->function, PCL_BLOCK_PARAMETER);
  PCL_EACH(load, pcl_instructions_of(job, unit->function)) {
    if (!LLVMIsALoadInst(load)) continue;
    int64_t offset = 0;
    LLVMValueRef base = pcl_strip_constant_offsets(job, unit->layout, pcl_address_of(load), &offset);
    while (LLVMIsAAddrSpaceCastInst(base)) {
      base = pcl_strip_constant_offsets(job, unit->layout, LLVMGetOperand(base, 0), &offset);
    }
    if (base != block) continue;
    LLVMPositionBuilderBefore(job->builder, load);
    LLVMTypeRef type = LLVMTypeOf(load);
    const uint64_t size = LLVMStoreSizeOfType(unit->layout, type);
    const bool is_number = !pcl_is_pointer(type) && !LLVMGetNumContainedTypes(type) &&
                           LLVMSizeOfTypeInBits(unit->layout, type) == 8 * size;
    uint64_t value = 0;
    if (is_number && size <= sizeof value && pcl_get_known(unit, (uint64_t)offset, size, &value)) {
      LLVMValueRef bits = LLVMConstInt(LLVMIntTypeInContext(job->context, 8 * (unsigned)size), value, false);
      pcl_replace_instruction(load, LLVMConstBitCast(bits, type));
    } else {
      LLVMSetOperand(load, 0, pcl_build_constant_offset(job, block, offset));
    }
  }
}
