// The arguments and variables that pointers may point into.
#include "src/compiler/passes/checks/checker.h"

static pcl_object_info *add_object(pcl_checker *c, LLVMValueRef start, pcl_check_object facts, const char *name) {
  pcl_object_info *object = PCL_NEW(c->job, pcl_object_info, 1);
  facts.space = pcl_space_of(start);
  *object = (pcl_object_info){facts, name, start, .next = c->objects};
  pcl_map_put(c->job, &c->object_at, start, object);
  return c->objects = object;
}

static pcl_object_info *add_variable(pcl_checker *c, LLVMValueRef start, LLVMTypeRef type, const char *name) {
  const pcl_check_object facts = {LLVMABISizeOfType(c->unit->layout, type), PCL_NOT_AN_ARGUMENT, 0};
  return add_object(c, start, facts, name);
}

// Before pcl_bind_memory the code uses the variables themselves, and afterwards a parameter for each `local` one.
static void add_module_variables(pcl_checker *c, unsigned parameter) {
  const pcl_unit *unit = c->unit;
  PCL_EACH(variable, pcl_variables_of(c->job, unit->module)) {
    LLVMValueRef start = variable;
    if (pcl_space_of(variable) == PCL_LOCAL_SPACE) {
      LLVMValueRef bound = LLVMGetParam(unit->function, parameter++);
      if (LLVMGetFirstUse(bound)) start = bound;
    }
    const char *name = pcl_map_get(&c->names, variable);
    if (!name || !LLVMGetFirstUse(start)) continue;
    add_variable(c, start, LLVMGlobalGetValueType(variable), name)->is_read_only =
        pcl_space_of(variable) == PCL_CONSTANT_SPACE;
  }
}

void pcl_find_objects(pcl_checker *c) {
  const pcl_unit *unit = c->unit;
  c->objects = c->variables = NULL;
  c->object_at = c->choices = (pcl_map){0};
  unsigned parameter = PCL_FIRST_MEMORY_PARAMETER;
  for (; parameter < LLVMCountParams(unit->function) && unit->memory_parameters[parameter].argument; parameter++) {
    const int32_t argument = (int32_t)(unit->memory_parameters[parameter].argument - unit->kernel->arguments);
    add_object(c, LLVMGetParam(unit->function, parameter), (pcl_check_object){.argument = argument}, "");
  }
  add_module_variables(c, parameter);
  PCL_EACH_INSTRUCTION(inst, LLVMGetEntryBasicBlock(unit->function)) {
    if (LLVMIsAAllocaInst(inst)) add_variable(c, inst, LLVMGetAllocatedType(inst), "");
  }
  if (unit->tools & PCL_TOOL_CHECK_ALL) return;
  // After optimisation, the program-scope variables are one piece of memory.
  LLVMPositionBuilderBefore(c->b, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(unit->function)));
  LLVMValueRef field = pcl_build_constant_offset(c->job, LLVMGetParam(unit->function, PCL_BLOCK_PARAMETER),
                                                 offsetof(pcl_launch_header, variables));
  LLVMTypeRef pointer = LLVMPointerTypeInContext(c->job->context, PCL_GLOBAL_SPACE);
  c->variables = add_object(c, pcl_build_load(c->job, pointer, field, sizeof(uint64_t)),
                            (pcl_check_object){.argument = (int32_t)unit->kernel->argument_count}, "");
}

LLVMValueRef pcl_describe_object(pcl_checker *c, pcl_object_info *object) {
  if (!object->description) object->description = pcl_add_description(c, PCL_BYTES_OF(object->facts), object->name);
  return object->description;
}

LLVMValueRef pcl_build_limit(pcl_checker *c, const pcl_object_info *object, size_t field) {
  const bool is_local = object->facts.space == PCL_IN_LOCAL;
  if (object->facts.argument == PCL_NOT_AN_ARGUMENT) {
    const pcl_check_limits limits = {0, object->facts.size, object->is_read_only ? 0 : object->facts.size, true};
    return pcl_size_constant(c->job, (int64_t)*(const uint64_t *)((const char *)&limits + field));
  }
  if (is_local && field == offsetof(pcl_check_limits, before)) return pcl_size_constant(c->job, 0);
  if (is_local && field == offsetof(pcl_check_limits, writable)) field = offsetof(pcl_check_limits, readable);
  uint64_t size = 0;
  if (is_local && field == offsetof(pcl_check_limits, readable)) {
    const uint32_t slot = c->unit->kernel->arguments[object->facts.argument].offset;
    if (pcl_get_known(c->unit, slot + PCL_LOCAL_SIZE_IN_SLOT, sizeof(uint32_t), &size) && size)
      return pcl_size_constant(c->job, (int64_t)size);
  }
  const size_t at =
      c->link_offset + sizeof(pcl_check_link) + (size_t)object->facts.argument * sizeof(pcl_check_limits) + field;
  LLVMValueRef block = LLVMGetParam(c->unit->function, PCL_BLOCK_PARAMETER);
  return pcl_build_load(c->job, pcl_size_type(c->job), pcl_build_constant_offset(c->job, block, (int64_t)at),
                        sizeof(uint64_t));
}
