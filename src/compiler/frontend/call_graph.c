#include "src/compiler/frontend/call_graph.h"

#include <string.h>

#include "src/base/arithmetic.h"
#include "src/compiler/builtins/builtins.h"
#include "src/compiler/frontend/operations.h"
#include "src/compiler/intermediate/handles.h"

// Each field includes the callees.
typedef struct node {
  bool is_checked;  // until then, the function is on the path from the kernel
  pcl_values local_variables;
  uint64_t private_size, inlined_size;
  bool observes_group;
} node;

// Clang makes the body of each kernel a function of its own.
static const char *source_name(LLVMValueRef function) {
  static const char body_prefix[] = "__clang_ocl_kern_imp_";
  const char *name = pcl_name_of(function);
  return strncmp(name, body_prefix, strlen(body_prefix)) == 0 ? name + strlen(body_prefix) : name;
}

static bool builtin_observes_group(const char *name) {
  static const char *const parts[] = {"get_local_", "get_group_id", "get_num_groups", "get_enqueued_",
                                      "barrier",    "work_group",   "sub_group"};
  for (size_t i = 0; i < PCL_COUNT_OF(parts); i++) {
    if (strstr(name, parts[i])) return true;
  }
  return false;
}

static void add_local_variable(pcl_job *job, node *user, LLVMValueRef variable) {
  PCL_EACH(known, user->local_variables) {
    if (known == variable) return;
  }
  pcl_values_add(job, &user->local_variables, variable);
}

static void find_local_variables(pcl_job *job, node *user, LLVMValueRef value) {
  for (int i = 0, count = LLVMGetNumOperands(value); i < count; i++) {
    LLVMValueRef operand = LLVMGetOperand(value, (unsigned)i);
    if (LLVMIsAConstantExpr(operand)) find_local_variables(job, user, operand);
    if (LLVMIsAGlobalVariable(operand) && LLVMGetPointerAddressSpace(LLVMTypeOf(operand)) == PCL_LOCAL_SPACE) {
      add_local_variable(job, user, operand);
    }
  }
}

static const node *check_function(pcl_call_graph *graph, LLVMValueRef function, const char *caller);

static const node *check_call(pcl_call_graph *graph, LLVMValueRef call, const char *caller) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  if (LLVMIsAInlineAsm(callee)) pcl_job_fail(graph->job, "'%s' uses inline assembly, which is not supported", caller);
  if (!LLVMIsAFunction(callee)) {
    pcl_job_fail(graph->job, "'%s' calls through a pointer or an alias, which is not supported", caller);
  }
  if (LLVMGetCalledFunctionType(call) != LLVMGlobalGetValueType(callee)) {
    pcl_job_fail(graph->job, "'%s' calls '%s' with other types than it is defined with", caller, source_name(callee));
  }
  return check_function(graph, callee, caller);
}

static uint64_t variable_size(const pcl_call_graph *graph, LLVMValueRef alloca, const char *function) {
  LLVMValueRef count = LLVMGetOperand(alloca, 0);
  if (!LLVMIsAConstantInt(count) || LLVMConstIntGetZExtValue(count) != 1) {
    pcl_job_fail(graph->job, "'%s' allocates private memory at run time, which is not supported", function);
  }
  return LLVMABISizeOfType(graph->layout, LLVMGetAllocatedType(alloca));
}

static void check_body(pcl_call_graph *graph, LLVMValueRef function, node *self) {
  const char *name = source_name(function);
  uint64_t deepest_callee = 0;
  PCL_EACH_BLOCK(block, function) {
    PCL_EACH_INSTRUCTION(inst, block) {
      pcl_check_operation(graph->job, inst, name);
      find_local_variables(graph->job, self, inst);
      self->inlined_size = pcl_saturating_mad(1, self->inlined_size, 1);
      const LLVMOpcode opcode = LLVMGetInstructionOpcode(inst);
      if (opcode == LLVMAlloca)
        self->private_size = pcl_saturating_mad(1, self->private_size, variable_size(graph, inst, name));
      if (opcode != LLVMCall && opcode != LLVMCallBr) continue;

      const node *callee = check_call(graph, inst, name);
      self->observes_group |= callee->observes_group;
      self->inlined_size = pcl_saturating_mad(1, self->inlined_size, callee->inlined_size);
      deepest_callee = pcl_max(deepest_callee, callee->private_size);
      PCL_EACH(variable, callee->local_variables) add_local_variable(graph->job, self, variable);
    }
  }
  self->private_size = pcl_saturating_mad(1, self->private_size, deepest_callee);
}

static const node *check_function(pcl_call_graph *graph, LLVMValueRef function, const char *caller) {
  node *self = pcl_map_get(&graph->nodes, function);
  if (self && self->is_checked) return self;
  const char *name = source_name(function);
  if (self) pcl_job_fail(graph->job, "'%s' is called recursively from '%s', which OpenCL C forbids", name, caller);

  self = PCL_NEW(graph->job, node, 1);
  pcl_map_put(graph->job, &graph->nodes, function, self);
  if (!LLVMIsDeclaration(function)) {
    check_body(graph, function, self);
  } else if (!LLVMGetIntrinsicID(function) && !pcl_converts_handles(function)) {
    if (!pcl_is_builtin(name)) pcl_job_fail(graph->job, "undefined function '%s', called from '%s'", name, caller);
    self->observes_group = builtin_observes_group(name);
  }
  self->is_checked = true;
  return self;
}

pcl_needs pcl_check_kernel_calls(pcl_call_graph *graph, LLVMValueRef kernel) {
  const node *root = check_function(graph, kernel, "");
  pcl_needs needs = {.private_memory_size = root->private_size,
                     .inlined_size = root->inlined_size,
                     .observes_group = root->observes_group || root->local_variables.count};
  PCL_EACH(variable, root->local_variables) {
    const uint64_t size = LLVMABISizeOfType(graph->layout, LLVMGlobalGetValueType(variable));
    needs.local_memory_size = pcl_saturating_mad(1, needs.local_memory_size, size);
  }
  return needs;
}
