#include "src/compiler/builtins/generic_pointers.h"

enum { PRIVATE = 0, LOCAL = 3, GENERIC = 4, TAG_SHIFT = 62 };

static const char *const query_names[] = {"__to_global", "__to_local", "__to_private"};
enum { QUERY_COUNT = sizeof query_names / sizeof query_names[0] };

static unsigned address_space_of(LLVMValueRef pointer) { return LLVMGetPointerAddressSpace(LLVMTypeOf(pointer)); }

static bool is_generic(LLVMValueRef value) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind && address_space_of(value) == GENERIC;
}

static LLVMValueRef constant(pcl_job *job, uint64_t value) {
  return LLVMConstInt(LLVMInt64TypeInContext(job->context), value, false);
}

// Global pointers have no tag: the host and other kernels see them too.
static uint64_t tag_of(unsigned address_space) {
  return (uint64_t)(address_space == LOCAL ? 1 : address_space == PRIVATE ? 2 : 0) << TAG_SHIFT;
}

static LLVMValueRef build_address(pcl_job *job, LLVMValueRef pointer) {
  return LLVMBuildPtrToInt(job->builder, pointer, LLVMInt64TypeInContext(job->context), "");
}

static LLVMValueRef build_untagged(pcl_job *job, LLVMValueRef pointer, LLVMTypeRef type) {
  LLVMValueRef mask = constant(job, ((uint64_t)1 << TAG_SHIFT) - 1);
  return LLVMBuildIntToPtr(job->builder, LLVMBuildAnd(job->builder, build_address(job, pointer), mask, ""), type, "");
}

static LLVMValueRef build_tagged(pcl_job *job, LLVMValueRef pointer, LLVMTypeRef type) {
  LLVMBuilderRef b = job->builder;
  LLVMValueRef address = build_address(job, pointer);
  LLVMValueRef tagged = LLVMBuildOr(b, address, constant(job, tag_of(address_space_of(pointer))), "");
  return LLVMBuildIntToPtr(b, LLVMBuildSelect(b, LLVMBuildIsNull(b, address, ""), address, tagged, ""), type, "");
}

static LLVMValueRef build_query(pcl_job *job, LLVMValueRef call) {
  LLVMBuilderRef b = job->builder;
  LLVMValueRef pointer = LLVMGetOperand(call, 0);
  LLVMValueRef tag = LLVMBuildAnd(b, build_address(job, pointer), constant(job, UINT64_MAX << TAG_SHIFT), "");
  LLVMValueRef matches = LLVMBuildICmp(b, LLVMIntEQ, tag, constant(job, tag_of(address_space_of(call))), "");
  return LLVMBuildSelect(b, matches, build_untagged(job, pointer, LLVMTypeOf(call)), LLVMConstNull(LLVMTypeOf(call)),
                         "");
}

// Clang folds the conversion of a `local` variable's address into a constant.
static void tag_constant_operands(pcl_job *job, LLVMValueRef inst) {
  for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(inst); i++) {
    LLVMValueRef operand = LLVMGetOperand(inst, i), base = operand;
    if (!is_generic(operand)) continue;
    while (LLVMIsAConstantExpr(base)) base = LLVMGetOperand(base, 0);
    if (!LLVMIsAGlobalVariable(base) || address_space_of(base) != LOCAL) continue;
    LLVMValueRef address = LLVMConstPtrToInt(operand, LLVMInt64TypeInContext(job->context));
    LLVMSetOperand(inst, i,
                   LLVMConstIntToPtr(LLVMConstAdd(address, constant(job, tag_of(LOCAL))), LLVMTypeOf(operand)));
  }
}

static bool dereferences_operand(LLVMValueRef inst, unsigned index) {
  switch (LLVMGetInstructionOpcode(inst)) {
    case LLVMLoad:
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg: return index == 0;
    case LLVMStore: return index == 1;
    default: return LLVMIsAIntrinsicInst(inst) != NULL;
  }
}

// NULL if `inst` stays.
static LLVMValueRef build_replacement(pcl_job *job, LLVMValueRef inst, const LLVMValueRef *queries) {
  if (LLVMIsAAddrSpaceCastInst(inst)) {
    LLVMValueRef source = LLVMGetOperand(inst, 0);
    if (is_generic(source)) return build_untagged(job, source, LLVMTypeOf(inst));
    return is_generic(inst) && tag_of(address_space_of(source)) ? build_tagged(job, source, LLVMTypeOf(inst)) : NULL;
  }
  for (int i = 0; i < QUERY_COUNT && LLVMIsACallInst(inst); i++)
    if (LLVMGetCalledValue(inst) == queries[i]) return build_query(job, inst);
  return NULL;
}

static void rewrite(pcl_job *job, LLVMValueRef inst, const LLVMValueRef *queries) {
  LLVMPositionBuilderBefore(job->builder, inst);
  tag_constant_operands(job, inst);
  for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(inst); i++) {
    LLVMValueRef operand = LLVMGetOperand(inst, i);
    if (is_generic(operand) && dereferences_operand(inst, i))
      LLVMSetOperand(inst, i, build_untagged(job, operand, LLVMTypeOf(operand)));
  }
  LLVMValueRef replacement = build_replacement(job, inst, queries);
  if (!replacement) return;
  LLVMReplaceAllUsesWith(inst, replacement);
  LLVMInstructionEraseFromParent(inst);
}

void pcl_lower_address_space_queries(pcl_job *job, LLVMModuleRef module) {
  LLVMValueRef queries[QUERY_COUNT];
  bool is_needed = false;
  for (int i = 0; i < QUERY_COUNT; i++) {
    queries[i] = LLVMGetNamedFunction(module, query_names[i]);
    is_needed |= queries[i] && LLVMGetFirstUse(queries[i]);
  }
  if (!is_needed) return;

  for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function)) {
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block)) {
      for (LLVMValueRef inst = LLVMGetFirstInstruction(block), next = NULL; inst; inst = next) {
        next = LLVMGetNextInstruction(inst);
        rewrite(job, inst, queries);
      }
    }
  }
}
