#include "src/compiler/frontend/writes.h"

#include <stdint.h>
#include <string.h>

#include "src/compiler/support/ir.h"

// A join is a value that the search can reach twice: a variable, a parameter, a phi or a select.
typedef struct search {
  pcl_job *job;
  pcl_map seen_joins;
} search;

static bool pointer_is_written(search *s, LLVMValueRef pointer);

static bool variable_is_written_through(search *s, LLVMValueRef variable) {
  for (LLVMUseRef use = LLVMGetFirstUse(variable); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef user = LLVMGetUser(use);
    const bool is_assignment = LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != variable;
    if (!is_assignment && (!LLVMIsALoadInst(user) || pointer_is_written(s, user))) return true;
  }
  return false;
}

static bool join_is_written(search *s, LLVMValueRef join) {
  if (pcl_map_get(&s->seen_joins, join)) return false;
  pcl_map_put(s->job, &s->seen_joins, join, join);
  return LLVMIsAAllocaInst(join) ? variable_is_written_through(s, join) : pointer_is_written(s, join);
}

static bool declaration_only_reads(LLVMValueRef function, unsigned parameter) {
  const uint64_t may_modify = 0xAAAAAAAAAAAAAAAA;  // the upper of the two bits that LLVM has for each kind of memory
  LLVMAttributeRef effects =
      LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex, pcl_attribute_kind("memory"));
  if (pcl_is_pointer(LLVMGetReturnType(LLVMGlobalGetValueType(function)))) return false;
  const char *name = pcl_name_of(function);
  return (effects && !(LLVMGetEnumAttributeValue(effects) & may_modify)) ||
         pcl_has_attribute(function, parameter + 1, "readonly") || strstr(name, "prefetch") ||
         (parameter == 1 && strstr(name, "async_work_group"));
}

static bool call_writes(search *s, LLVMValueRef call, LLVMValueRef pointer) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
    if (LLVMGetOperand(call, i) != pointer) continue;
    if (i >= LLVMCountParams(callee)) return true;
    if (LLVMIsDeclaration(callee) ? !declaration_only_reads(callee, i) : join_is_written(s, LLVMGetParam(callee, i))) {
      return true;
    }
  }
  return false;
}

static bool user_writes(search *s, LLVMValueRef user, LLVMValueRef pointer) {
  switch (LLVMGetInstructionOpcode(user)) {
    case LLVMLoad:
    case LLVMICmp: return false;
    case LLVMGetElementPtr:
    case LLVMAddrSpaceCast: return pointer_is_written(s, user);
    case LLVMPHI:
    case LLVMSelect: return join_is_written(s, user);
    case LLVMStore: return !LLVMIsAAllocaInst(LLVMGetOperand(user, 1)) || join_is_written(s, LLVMGetOperand(user, 1));
    case LLVMCall: return call_writes(s, user, pointer);
    default: return true;
  }
}

static bool pointer_is_written(search *s, LLVMValueRef pointer) {
  for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
    if (user_writes(s, LLVMGetUser(use), pointer)) return true;
  }
  return false;
}

bool pcl_may_write_through(pcl_job *job, LLVMValueRef parameter) {
  return pointer_is_written(&(search){.job = job}, parameter);
}
