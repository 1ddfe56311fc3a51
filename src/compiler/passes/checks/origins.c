// Follows a pointer back through offsets, choices and arithmetic.
#include <string.h>

#include "src/compiler/passes/checks/checker.h"

enum { MAX_VIEW_DEPTH = 8 };

typedef struct search {
  pcl_checker *c;
  pcl_map seen;
  pcl_origins found;
} search;

LLVMValueRef pcl_base_of(LLVMValueRef pointer) {
  while (pcl_opcode(pointer) == LLVMGetElementPtr || pcl_opcode(pointer) == LLVMAddrSpaceCast)
    pointer = LLVMGetOperand(pointer, 0);
  return pointer;
}

static bool is_view(LLVMValueRef value) { return strstr(pcl_callee_name(value), "__pcl_image_view"); }

static bool get_block_offset(const pcl_checker *c, LLVMValueRef pointer, int64_t *out) {
  pcl_address_sum sum;
  if (!pcl_sum_offsets(c, pointer, LLVMGetParam(c->unit->function, PCL_BLOCK_PARAMETER), &sum)) return false;
  *out = sum.constant;
  return !sum.term_count;
}

// Only a choice among images makes an address in the launch block vary.
static bool is_in_view(const pcl_checker *c, LLVMValueRef pointer, int depth) {
  const pcl_kernel_info *kernel = c->unit->kernel;
  int64_t offset = 0;
  if (get_block_offset(c, pointer, &offset)) {
    for (const pcl_argument_info *a = kernel->arguments; a < kernel->arguments + kernel->argument_count; a++)
      if (a->kind == PCL_ARGUMENT_IMAGE && (uint64_t)offset - a->offset < a->size) return true;
    return false;
  }
  LLVMValueRef base = pcl_base_of(pointer);
  if (is_view(base) || base == LLVMGetParam(c->unit->function, PCL_BLOCK_PARAMETER)) return true;
  if (depth == MAX_VIEW_DEPTH || (!LLVMIsAPHINode(base) && !LLVMIsASelectInst(base))) return false;
  const unsigned last = (unsigned)LLVMGetNumOperands(base) - 1;
  return is_in_view(c, LLVMGetOperand(base, last), depth + 1) ||
         (last && is_in_view(c, LLVMGetOperand(base, last - 1), depth + 1));
}

static void visit(search *s, LLVMValueRef value);

static void visit_load(search *s, LLVMValueRef load) {
  int64_t offset = 0;
  if (s->c->variables && get_block_offset(s->c, pcl_address_of(load), &offset) &&
      offset == offsetof(pcl_launch_header, variables)) {
    pcl_map_put(s->c->job, &s->c->object_at, load, s->c->variables);
    pcl_values_add(s->c->job, &s->found.starts, load);
  } else if (is_in_view(s->c, pcl_address_of(load), 0)) {
    s->found.is_image = s->found.is_trusted = true;
  } else {
    s->found.is_unknown |= pcl_is_pointer(LLVMTypeOf(load));
  }
}

static void visit_operands(search *s, LLVMValueRef value, unsigned first) {
  for (unsigned i = first; i < (unsigned)LLVMGetNumOperands(value); i++) visit(s, LLVMGetOperand(value, i));
}

static void visit(search *s, LLVMValueRef value) {
  value = pcl_base_of(value);
  if (pcl_map_get(&s->seen, value)) return;
  pcl_map_put(s->c->job, &s->seen, value, value);
  if (pcl_map_get(&s->c->object_at, value)) {
    pcl_values_add(s->c->job, &s->found.starts, value);
    return;
  }
  switch (pcl_opcode(value)) {
    case LLVMPHI:
    case LLVMFreeze: visit_operands(s, value, 0); return;
    case LLVMSelect: visit_operands(s, value, 1); return;
    case LLVMLoad: visit_load(s, value); return;
    case LLVMSub:
      // The distance between two pointers belongs to neither.
      s->found.is_unknown |= pcl_opcode(LLVMGetOperand(value, 1)) == LLVMPtrToInt;
      visit(s, LLVMGetOperand(value, 0));
      return;
    case LLVMIntToPtr:
    case LLVMPtrToInt:
    case LLVMTrunc:
    case LLVMAdd:
    case LLVMAnd:
    case LLVMOr:
      s->found.has_arithmetic = true;
      visit_operands(s, value, 0);
      return;
    default: break;
  }
  if (!pcl_is_pointer(LLVMTypeOf(value))) return;
  if (LLVMIsNull(value) || LLVMIsUndef(value)) {
    s->found.may_be_null = true;
  } else if (LLVMIsAArgument(value) || LLVMIsAGlobalVariable(value) || LLVMIsAAllocaInst(value) || is_view(value)) {
    s->found.is_trusted = true;
  } else {
    s->found.is_unknown = true;
  }
}

pcl_origins pcl_trace_pointer(pcl_checker *c, LLVMValueRef pointer) {
  search s = {.c = c};
  visit(&s, pointer);
  if (s.found.has_arithmetic) s.found.is_unknown |= s.found.starts.count != 1 || s.found.may_be_null;
  return s.found;
}

pcl_object_info *pcl_only_object(const pcl_checker *c, const pcl_origins *origins) {
  if (origins->starts.count != 1 || origins->may_be_null || origins->is_unknown || origins->is_trusted) return NULL;
  return pcl_map_get(&c->object_at, origins->starts.items[0]);
}
