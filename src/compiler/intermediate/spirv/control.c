// A function's blocks, branches and calls. Producers do not all put a block after those that dominate it, so blocks
// are read as branches reach them, and the rest are dropped.
#include "src/compiler/intermediate/spirv/reader.h"
#include "src/compiler/passes/passes.h"

typedef struct edge {
  struct pcl_spv_block *from;
  struct edge *next;
} edge;

typedef struct pcl_spv_block {
  const pcl_spv_instruction *label;
  const struct pcl_spv_body *body;
  LLVMBasicBlockRef block;
  edge *entries;  // one for each time that a branch names it
  struct pcl_spv_block *next_waiting;
  bool is_reached, wants_unrolling;
  int unroll_count;
  const pcl_spv_instruction *phi;  // the last to name this block, and which of its operands is the value from here
  uint32_t phi_operand;
} block;

typedef struct pcl_spv_body {
  LLVMValueRef function;
  block *current, *waiting;
} body;

static block *find_block(const pcl_spv_reader *r, uint32_t index) {
  block *found = pcl_spv_find(r, pcl_spv_word(r, index))->block;
  if (!found || found->body != r->body) pcl_spv_fail(r, "%%%u is not a block of this function", pcl_spv_word(r, index));
  return found;
}

static void reach(body *function, block *target) {
  if (target->is_reached) return;
  target->is_reached = true;
  target->next_waiting = function->waiting;
  function->waiting = target;
}

static LLVMBasicBlockRef branch_to(pcl_spv_reader *r, uint32_t index) {
  block *target = find_block(r, index);
  edge *entry = PCL_NEW(r->job, edge, 1);
  *entry = (edge){r->body->current, target->entries};
  target->entries = entry;
  reach(r->body, target);
  return target->block;
}

static LLVMValueRef read_branch(pcl_spv_reader *r, const pcl_spv_step *s) {
  if (!s->operands[0]) return LLVMBuildBr(r->b, branch_to(r, 0));
  LLVMBasicBlockRef if_false = branch_to(r, 2);
  return LLVMBuildCondBr(r->b, s->operands[0], branch_to(r, 1), if_false);
}

static LLVMValueRef read_switch(pcl_spv_reader *r, const pcl_spv_step *s) {
  LLVMTypeRef type = LLVMTypeOf(s->operands[0]);
  const uint32_t width = LLVMGetIntTypeWidth(type) > 32 ? 2 : 1;
  LLVMValueRef choice = LLVMBuildSwitch(r->b, s->operands[0], branch_to(r, 1), r->inst->count / (width + 1));
  for (uint32_t i = 2; i < r->inst->count; i += width + 1) {
    const uint64_t value = pcl_spv_word(r, i) | (width > 1 ? (uint64_t)pcl_spv_word(r, i + 1) << 32 : 0);
    LLVMAddCase(choice, pcl_integer(type, (int64_t)value), branch_to(r, i + width));
  }
  return NULL;
}

static LLVMValueRef read_exit(pcl_spv_reader *r, const pcl_spv_step *s) {
  if (r->inst->op == SpvOpUnreachable) return LLVMBuildUnreachable(r->b);
  LLVMTypeRef type = s->operands[0] ? LLVMTypeOf(s->operands[0]) : LLVMVoidTypeInContext(r->job->context);
  if (type != LLVMGetReturnType(LLVMGlobalGetValueType(r->body->function)))
    pcl_spv_fail(r, "the function returns another type");
  return LLVMBuildRet(r->b, s->operands[0]);
}

// The literals of the controls follow in the order of their bits.
static LLVMValueRef read_loop_merge(pcl_spv_reader *r, const pcl_spv_step *s) {
  (void)s;
  enum { CONTROL = 2 };
  const uint32_t control = pcl_spv_word(r, CONTROL);
  const uint32_t earlier = control & (SpvLoopControlPartialCountMask - SpvLoopControlDependencyLengthMask);
  block *header = r->body->current;
  if (control & SpvLoopControlPartialCountMask)
    header->unroll_count =
        (int)pcl_min(pcl_spv_word(r, CONTROL + 1 + (uint32_t)__builtin_popcount(earlier)), INT16_MAX);
  header->wants_unrolling = (control & SpvLoopControlUnrollMask) || header->unroll_count;
  return NULL;
}

static LLVMValueRef read_phi(pcl_spv_reader *r, const pcl_spv_step *s) { return LLVMBuildPhi(r->b, s->type, ""); }

static LLVMValueRef read_call(pcl_spv_reader *r, const pcl_spv_step *s) {
  (void)s;
  LLVMValueRef callee = pcl_spv_find(r, pcl_spv_word(r, 0))->function;
  if (!callee) pcl_spv_fail(r, "%%%u is not a function", pcl_spv_word(r, 0));
  const unsigned count = LLVMCountParams(callee);
  if (r->inst->count != 1 + count) pcl_spv_fail(r, "the function takes %u arguments", count);
  LLVMValueRef *arguments = PCL_NEW(r->job, LLVMValueRef, count);
  for (unsigned i = 0; i < count; i++)
    arguments[i] = pcl_spv_typed_value(r, 1 + i, '=', LLVMTypeOf(LLVMGetParam(callee, i)));
  LLVMValueRef call = pcl_build_call(r->job, callee, arguments, count);
  LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(callee));
  return call;
}

static void read_block(pcl_spv_reader *r, block *b) {
  r->body->current = b;
  LLVMPositionBuilderAtEnd(r->b, b->block);
  for (r->inst = b->label + 1; !LLVMGetBasicBlockTerminator(b->block); r->inst++) {
    if (r->inst->op == SpvOpLabel || r->inst->op == SpvOpFunctionEnd)
      pcl_spv_fail(r, "the block before it does not end in a branch");
    if (!r->inst->result_id || !pcl_spv_find(r, r->inst->result_id)->is_declaration) pcl_spv_read(r, r->inst);
  }
}

// LLVM wants a value for each edge, where SPIR-V has one for each block.
static void complete_phi(pcl_spv_reader *r, const block *b, LLVMValueRef phi) {
  for (uint32_t i = 0; i < r->inst->count; i += 2) {
    block *from = find_block(r, i + 1);
    from->phi = r->inst;
    from->phi_operand = i;
  }
  for (const edge *entry = b->entries; entry; entry = entry->next) {
    block *from = entry->from;
    if (from->phi != r->inst) pcl_spv_fail(r, "it has no value for the block %%%u", from->label->result_id);
    LLVMPositionBuilderBefore(r->b, LLVMGetBasicBlockTerminator(from->block));
    LLVMValueRef value = pcl_spv_typed_value(r, from->phi_operand, '=', LLVMTypeOf(phi));
    LLVMAddIncoming(phi, &value, &from->block, 1);
  }
}

static void complete_block(pcl_spv_reader *r, const block *b) {
  for (r->inst = b->label + 1; r->inst->op != SpvOpLabel && r->inst->op != SpvOpFunctionEnd; r->inst++) {
    LLVMValueRef phi = r->inst->op == SpvOpPhi ? pcl_spv_find(r, r->inst->result_id)->value : NULL;
    if (phi) complete_phi(r, b, phi);
  }
  // The edge that first reached a header, which is last in its list, comes from outside the loop.
  for (const edge *entry = b->entries; b->wants_unrolling && entry && entry->next; entry = entry->next)
    pcl_mark_for_unrolling(r->job, entry->from->block, b->unroll_count);
}

void pcl_spv_read_body(pcl_spv_reader *r, const pcl_spv_instruction *first, const pcl_spv_instruction *end) {
  body *function = r->body = PCL_NEW(r->job, body, 1);
  function->function = pcl_spv_find(r, first->result_id)->function;
  r->built_in_copies = (pcl_map){0};
  for (const pcl_spv_instruction *inst = first; inst < end; inst++) {
    if (inst->op != SpvOpLabel) continue;
    block *b = pcl_spv_find(r, inst->result_id)->block = PCL_NEW(r->job, block, 1);
    *b = (block){.label = inst,
                 .body = function,
                 .block = LLVMAppendBasicBlockInContext(r->job->context, function->function, "")};
    if (!function->waiting) reach(function, b);
  }
  while (function->waiting) {
    block *next = function->waiting;
    function->waiting = next->next_waiting;
    read_block(r, next);
  }
  for (const pcl_spv_instruction *inst = first; inst < end; inst++) {
    const block *b = inst->op == SpvOpLabel ? pcl_spv_find(r, inst->result_id)->block : NULL;
    if (b && b->is_reached) complete_block(r, b);
    if (b && !b->is_reached) LLVMDeleteBasicBlock(b->block);
  }
  r->body = NULL;
}

const pcl_spv_rule pcl_spv_control_rules[] = {
    {SpvOpAssumeTrueKHR, "-B", pcl_spv_ignore, 0},
    {SpvOpBranch, "-", read_branch, 0},
    {SpvOpBranchConditional, "-B", read_branch, 0},
    {SpvOpFunctionCall, "-", read_call, 0},
    {SpvOpLine, "-", pcl_spv_ignore, 0},
    {SpvOpLoopMerge, "-", read_loop_merge, 0},
    {SpvOpNoLine, "-", pcl_spv_ignore, 0},
    {SpvOpNop, "-", pcl_spv_ignore, 0},
    {SpvOpPhi, "*", read_phi, 0},
    {SpvOpReturn, "-", read_exit, 0},
    {SpvOpReturnValue, "-*", read_exit, 0},
    {SpvOpSelectionMerge, "-", pcl_spv_ignore, 0},
    {SpvOpSwitch, "-I", read_switch, 0},
    {SpvOpUnreachable, "-", read_exit, 0},
    {0},
};
