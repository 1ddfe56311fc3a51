#include "src/compiler/frontend/writes.h"

#include <stdint.h>
#include <string.h>

#include "src/compiler/frontend/spir.h"

// Past this many variables and parameters holding one pointer, it is assumed to be written through.
enum { MAX_JOINS = 256 };

// A join is a value that the search can reach twice: a variable, a parameter, a phi or a select.
typedef struct search {
  LLVMValueRef joins[MAX_JOINS];
  size_t join_count;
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
  for (size_t i = 0; i < s->join_count; i++) {
    if (s->joins[i] == join) return false;
  }
  if (s->join_count == MAX_JOINS) return true;
  s->joins[s->join_count++] = join;
  return LLVMIsAAllocaInst(join) ? variable_is_written_through(s, join) : pointer_is_written(s, join);
}

static bool declaration_only_reads(LLVMValueRef function, unsigned parameter) {
  const uint64_t may_modify = 0xAAAAAAAAAAAAAAAA;  // the upper of the two bits that LLVM has for each kind of memory
  LLVMAttributeRef effects = pcl_find_attribute(function, LLVMAttributeFunctionIndex, "memory");
  const bool returns_pointer =
      LLVMGetTypeKind(LLVMGetReturnType(LLVMGlobalGetValueType(function))) == LLVMPointerTypeKind;
  if (returns_pointer) return false;
  const char *name = pcl_source_name(function);
  return (effects && !(LLVMGetEnumAttributeValue(effects) & may_modify)) ||
         pcl_find_attribute(function, parameter + 1, "readonly") || strstr(name, "prefetch") ||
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

bool pcl_may_write_through(LLVMValueRef parameter) {
  search s;
  s.join_count = 0;
  return pointer_is_written(&s, parameter);
}
