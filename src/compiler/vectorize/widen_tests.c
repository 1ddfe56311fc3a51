// The run-time tests behind guessed shapes. They look only at the two ends of a row, with scalar instructions.
#include "src/compiler/vectorize/widen.h"

typedef struct row_ends {
  pcl_widener *w;
  LLVMValueRef inst, *operands;
  pcl_test test;
  const pcl_shape *operand;
  LLVMValueRef low, high, other;
  LLVMValueRef span;  // high - low
} row_ends;

static LLVMValueRef compare(const row_ends *e, LLVMIntPredicate predicate, LLVMValueRef a, LLVMValueRef b) {
  return LLVMBuildICmp(e->w->b, predicate, a, b, "");
}

static LLVMValueRef constant(const row_ends *e, int64_t value) { return pcl_integer(LLVMTypeOf(e->low), value); }

static LLVMValueRef no_wrap(const row_ends *e, bool is_signed) {
  const unsigned bits = LLVMGetIntTypeWidth(LLVMTypeOf(e->low));
  LLVMValueRef largest = constant(e, is_signed ? (int64_t)((UINT64_C(1) << (bits - 1)) - 1) : -1);
  return compare(e, is_signed ? LLVMIntSLE : LLVMIntULE, e->low, LLVMBuildSub(e->w->b, largest, e->span, ""));
}

static LLVMValueRef result_for(const row_ends *e, LLVMValueRef operand) {
  LLVMValueRef operands[] = {e->operands[0], e->operands[1]};
  operands[e->test.operand] = operand;
  return pcl_rebuild(e->w, e->inst, operands, false);
}

// A quotient or a comparison only steps one way, and a remainder only falls back, so the ends tell of all between.
static LLVMValueRef ends_differ_as_predicted(const row_ends *e) {
  LLVMValueRef at_low = result_for(e, e->low);
  if (pcl_shape_of(e->w->shapes, e->inst)->pattern) at_low = LLVMBuildAdd(e->w->b, at_low, e->span, "");
  return compare(e, LLVMIntEQ, at_low, result_for(e, e->high));
}

static LLVMValueRef is_kept(const row_ends *e) {
  const LLVMIntPredicate predicate = pcl_picking_predicate(e->inst);
  return compare(e, predicate, predicate == LLVMIntSLE || predicate == LLVMIntULE ? e->high : e->low, e->other);
}

static LLVMValueRef changes_only_under_zeros(const row_ends *e, LLVMValueRef mask) {
  LLVMBuilderRef b = e->w->b;
  LLVMValueRef trailing = LLVMBuildAnd(b, LLVMBuildAdd(b, mask, constant(e, -1), ""), LLVMBuildNot(b, mask, ""), "");
  return compare(e, LLVMIntULE, LLVMBuildXor(b, e->low, e->high, ""), trailing);
}

static LLVMValueRef build_one(const row_ends *e, unsigned kind) {
  LLVMBuilderRef b = e->w->b;
  switch (kind) {
    case PCL_TEST_NO_SIGNED_WRAP: return no_wrap(e, true);
    case PCL_TEST_NO_UNSIGNED_WRAP: return no_wrap(e, false);
    case PCL_TEST_NOT_NEGATIVE: return compare(e, LLVMIntSGE, e->low, constant(e, 0));
    case PCL_TEST_KEPT: return is_kept(e);
    case PCL_TEST_ENDS: return ends_differ_as_predicted(e);
    case PCL_TEST_NOT_BETWEEN: return compare(e, LLVMIntUGT, LLVMBuildSub(b, e->other, e->low, ""), e->span);
    case PCL_TEST_UNDER_ONES: return changes_only_under_zeros(e, LLVMBuildNot(b, e->other, ""));
    case PCL_TEST_UNDER_ZEROS: return changes_only_under_zeros(e, e->other);
    case PCL_TEST_SAME_HIGH_BITS: return changes_only_under_zeros(e, constant(e, (int64_t)e->test.high_mask));
    case PCL_TEST_PHASE:
      return compare(e, LLVMIntEQ,
                     LLVMBuildAnd(b, e->operands[e->test.operand], constant(e, (int64_t)e->test.phase_mask), ""),
                     constant(e, e->operand->phase & (int64_t)e->test.phase_mask));
    case PCL_TEST_PICKED: return e->test.operand == 1 ? e->operands[0] : LLVMBuildNot(b, e->operands[0], "");
    default:
      return compare(e, LLVMIntEQ, pcl_rebuild(e->w, e->inst, e->operands, false), pcl_first_lane(e->w, e->inst, 0));
  }
}

LLVMValueRef pcl_build_test(pcl_widener *w, LLVMValueRef inst, int row) {
  row_ends e = {w, inst, pcl_first_operands(w, inst, row), .test = pcl_shape_of(w->shapes, inst)->test};
  if (!e.test.kinds) return NULL;
  e.operand = pcl_shape_of(w->shapes, LLVMGetOperand(inst, e.test.operand));
  if (e.test.kinds & ~(PCL_TEST_PICKED | PCL_TEST_ROWS_AGREE)) {
    LLVMValueRef first = e.operands[e.test.operand];
    LLVMTypeRef type = LLVMTypeOf(first);
    const pcl_pattern *pattern = e.operand->pattern;
    e.low = pattern->low ? LLVMBuildAdd(w->b, first, pcl_integer(type, pattern->low), "") : first;
    e.high = LLVMBuildAdd(w->b, first, pcl_integer(type, pattern->high), "");
    e.span = pcl_integer(type, pattern->high - pattern->low);
    if (LLVMGetNumOperands(inst) > 1) e.other = e.operands[1 - e.test.operand];
  }
  LLVMValueRef passes = NULL;
  for (unsigned kinds = e.test.kinds; kinds; kinds &= kinds - 1) {
    passes = pcl_both(w, passes, build_one(&e, kinds & -kinds));
  }
  return passes;
}
