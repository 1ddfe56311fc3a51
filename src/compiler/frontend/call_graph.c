#include "src/compiler/frontend/call_graph.h"

#include <llvm-c/Target.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/compiler/builtins/builtins.h"
#include "src/compiler/frontend/spir.h"

typedef struct variable_list {
  LLVMValueRef variable;
  const struct variable_list *next;
} variable_list;

typedef struct node {
  LLVMValueRef function;
  enum { UNSEEN, ON_THE_PATH, CHECKED } state;
  // These include the callees.
  const variable_list *local_variables;
  uint64_t private_size;
  bool observes_group;
} node;

struct pcl_call_graph {
  pcl_job *job;
  LLVMTargetDataRef layout;
  node *nodes;  // sorted by `function`
  size_t count;
};

static int compare_nodes(const void *a, const void *b) {
  const uintptr_t x = (uintptr_t)((const node *)a)->function, y = (uintptr_t)((const node *)b)->function;
  return (x > y) - (x < y);
}

pcl_call_graph *pcl_make_call_graph(pcl_job *job, LLVMModuleRef module) {
  pcl_call_graph *graph = PCL_NEW(job, pcl_call_graph, 1);
  *graph = (pcl_call_graph){.job = job, .layout = LLVMGetModuleDataLayout(module)};
  for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) graph->count++;
  node *next = graph->nodes = PCL_NEW(job, node, graph->count);
  for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) (next++)->function = f;
  qsort(graph->nodes, graph->count, sizeof(node), compare_nodes);
  return graph;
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
  for (const variable_list *known = user->local_variables; known; known = known->next) {
    if (known->variable == variable) return;
  }
  variable_list *added = PCL_NEW(job, variable_list, 1);
  *added = (variable_list){variable, user->local_variables};
  user->local_variables = added;
}

static void find_local_variables(pcl_job *job, node *user, LLVMValueRef value) {
  for (int i = 0, count = LLVMGetNumOperands(value); i < count; i++) {
    LLVMValueRef operand = LLVMGetOperand(value, (unsigned)i);
    if (LLVMIsAConstantExpr(operand)) find_local_variables(job, user, operand);
    if (LLVMIsAGlobalVariable(operand) && LLVMGetPointerAddressSpace(LLVMTypeOf(operand)) == PCL_SPIR_LOCAL) {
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
    pcl_job_fail(graph->job, "'%s' calls '%s' with other types than it is defined with", caller,
                 pcl_source_name(callee));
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

static void check_body(pcl_call_graph *graph, node *self) {
  const char *name = pcl_source_name(self->function);
  uint64_t deepest_callee = 0;
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(self->function); block; block = LLVMGetNextBasicBlock(block)) {
    for (LLVMValueRef inst = LLVMGetFirstInstruction(block); inst; inst = LLVMGetNextInstruction(inst)) {
      find_local_variables(graph->job, self, inst);
      const LLVMOpcode opcode = LLVMGetInstructionOpcode(inst);
      if (opcode == LLVMIndirectBr) pcl_job_fail(graph->job, "'%s' uses a computed goto, which is not supported", name);
      if (opcode == LLVMAlloca)
        self->private_size = pcl_saturating_mad(1, self->private_size, variable_size(graph, inst, name));
      if (opcode != LLVMCall && opcode != LLVMCallBr) continue;

      const node *callee = check_call(graph, inst, name);
      self->observes_group |= callee->observes_group;
      deepest_callee = pcl_max(deepest_callee, callee->private_size);
      for (const variable_list *used = callee->local_variables; used; used = used->next) {
        add_local_variable(graph->job, self, used->variable);
      }
    }
  }
  self->private_size = pcl_saturating_mad(1, self->private_size, deepest_callee);
}

static const node *check_function(pcl_call_graph *graph, LLVMValueRef function, const char *caller) {
  node *self = bsearch(&(node){.function = function}, graph->nodes, graph->count, sizeof(node), compare_nodes);
  if (self->state == CHECKED) return self;
  const char *name = pcl_source_name(function);
  if (self->state == ON_THE_PATH) {
    pcl_job_fail(graph->job, "'%s' is called recursively from '%s', which OpenCL C forbids", name, caller);
  }

  self->state = ON_THE_PATH;
  if (!LLVMIsDeclaration(function)) {
    check_body(graph, self);
  } else if (!LLVMGetIntrinsicID(function)) {
    if (!pcl_is_builtin(name)) pcl_job_fail(graph->job, "undefined function '%s', called from '%s'", name, caller);
    self->observes_group = builtin_observes_group(name);
  }
  self->state = CHECKED;
  return self;
}

pcl_needs pcl_check_kernel_calls(pcl_call_graph *graph, LLVMValueRef kernel) {
  const node *root = check_function(graph, kernel, "");
  pcl_needs needs = {.private_memory_size = root->private_size,
                     .observes_group = root->observes_group || root->local_variables};
  for (const variable_list *used = root->local_variables; used; used = used->next) {
    const uint64_t size = LLVMABISizeOfType(graph->layout, LLVMGlobalGetValueType(used->variable));
    needs.local_memory_size = pcl_saturating_mad(1, needs.local_memory_size, size);
  }
  return needs;
}
