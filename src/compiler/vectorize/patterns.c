// What each operation makes of its operands' patterns. Arithmetic is unsigned here because it may wrap.
#include <string.h>

#include "src/compiler/support/pointers.h"
#include "src/compiler/vectorize/shapes.h"

typedef struct prediction {
  const pcl_shapes *shapes;
  LLVMValueRef inst;
  int lanes;
  unsigned bits;
  unsigned moving;           // the first operand whose lanes differ
  const pcl_shape *operand;  // its shape
  LLVMValueRef other;        // of a binary operation, if it is the same in all lanes
} prediction;

static const pcl_shape varying = {.kind = PCL_SHAPE_VARYING};

static int64_t sign_extend(uint64_t value, unsigned bits) { return (int64_t)(value << (64 - bits)) >> (64 - bits); }

// 0 for a type that has no pattern.
static unsigned bits_of(const pcl_shapes *shapes, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  if (pcl_is_pointer(type)) return pcl_size_bits(shapes->unit->job);
  return pcl_is_integer(type) && LLVMGetIntTypeWidth(type) <= 64 ? LLVMGetIntTypeWidth(type) : 0;
}

const pcl_pattern *pcl_make_pattern(const pcl_shapes *shapes, const int64_t *values, unsigned bits) {
  const int lanes = pcl_row_lanes(&shapes->tile);
  pcl_pattern *pattern = pcl_job_allocate(shapes->unit->job, 1, sizeof *pattern + ((size_t)lanes * sizeof(int64_t)));
  for (int lane = 0; lane < lanes; lane++) {
    const int64_t offset = sign_extend((uint64_t)values[lane] - (uint64_t)values[0], bits);
    pattern->offsets[lane] = offset;
    if (offset < pattern->low) pattern->low = offset;
    if (offset > pattern->high) pattern->high = offset;
  }
  return pattern->low == pattern->high ? NULL : pattern;
}

bool pcl_same_pattern(const pcl_shapes *shapes, const pcl_pattern *a, const pcl_pattern *b) {
  if (!a || !b || a == b) return a == b;
  return !memcmp(a->offsets, b->offsets, (size_t)pcl_row_lanes(&shapes->tile) * sizeof(int64_t));
}

LLVMIntPredicate pcl_picking_predicate(LLVMValueRef inst) {
  if (pcl_calls(inst, "llvm.smin")) return LLVMIntSLE;
  if (pcl_calls(inst, "llvm.smax")) return LLVMIntSGE;
  if (pcl_calls(inst, "llvm.umin")) return LLVMIntULE;
  return pcl_calls(inst, "llvm.umax") || pcl_calls(inst, "llvm.usub.sat") ? LLVMIntUGE : 0;
}

static uint64_t span_of(const pcl_pattern *pattern) { return (uint64_t)pattern->high - (uint64_t)pattern->low; }

static pcl_shape linear_sum(const prediction *p, const pcl_term *terms, unsigned count) {
  int64_t values[PCL_MAX_ROW_LANES];
  memset(values, 0, (size_t)p->lanes * sizeof *values);
  for (const pcl_term *term = terms; term < terms + count; term++) {
    const pcl_pattern *pattern = pcl_shape_of(p->shapes, term->index)->pattern;
    for (int lane = 0; pattern && lane < p->lanes; lane++) {
      values[lane] = (int64_t)((uint64_t)values[lane] + ((uint64_t)pattern->offsets[lane] * (uint64_t)term->scale));
    }
  }
  return (pcl_shape){.kind = PCL_SHAPE_PATTERN, .pattern = pcl_make_pattern(p->shapes, values, p->bits)};
}

static pcl_shape scaled(const prediction *p, int64_t scale) {
  return linear_sum(p, &(pcl_term){LLVMGetOperand(p->inst, p->moving), scale}, 1);
}

static pcl_shape sum(const prediction *p, int64_t sign) {
  return linear_sum(p, (pcl_term[]){{LLVMGetOperand(p->inst, 0), 1}, {LLVMGetOperand(p->inst, 1), sign}}, 2);
}

static pcl_shape address(const prediction *p) {
  const pcl_address_sum gep = pcl_read_gep(p->shapes->unit->job, p->shapes->unit->layout, p->inst);
  for (unsigned i = 0; i < gep.term_count; i++) {
    if (bits_of(p->shapes, gep.terms[i].index) < p->bits && pcl_shape_of(p->shapes, gep.terms[i].index)->pattern)
      return varying;
  }
  gep.terms[gep.term_count] = (pcl_term){gep.base, 1};
  return linear_sum(p, gep.terms, gep.term_count + 1);
}

static pcl_shape tested(const prediction *p, pcl_shape shape, unsigned kinds) {
  // Tests reason about a range that covers less than half of the type.
  const unsigned bits = bits_of(p->shapes, LLVMGetOperand(p->inst, p->moving));
  if (!bits || span_of(p->operand->pattern) >> (bits - 1)) return varying;
  shape.test.kinds |= kinds;
  shape.test.operand = p->moving;
  return shape;
}

static uint64_t evaluate(LLVMOpcode op, uint64_t x, uint64_t y) {
  switch (op) {
    case LLVMAdd: return x + y;
    case LLVMSub: return x - y;
    case LLVMMul: return x * y;
    case LLVMAnd: return x & y;
    case LLVMOr: return x | y;
    case LLVMXor: return x ^ y;
    case LLVMShl: return x << (y & 63);
    case LLVMLShr:
    case LLVMAShr: return (uint64_t)((int64_t)x >> (y & 63));
    default: return x;
  }
}

// An operation with a constant that repeats every `period`, a power of two: the low bits decide its pattern.
static pcl_shape periodic(const prediction *p, LLVMOpcode op, uint64_t constant, uint64_t period, unsigned kinds) {
  int64_t values[PCL_MAX_ROW_LANES];
  const uint64_t phase = (uint64_t)p->operand->phase & (period - 1);
  for (int lane = 0; lane < p->lanes; lane++) {
    values[lane] = (int64_t)evaluate(op, phase + (uint64_t)p->operand->pattern->offsets[lane], constant);
  }
  const pcl_shape shape = {.kind = PCL_SHAPE_PATTERN,
                           .pattern = pcl_make_pattern(p->shapes, values, p->bits),
                           .test.phase_mask = period - 1};
  return tested(p, shape, kinds | PCL_TEST_PHASE);
}

// The power of two above `value`, or 0 if that is 2^64.
static uint64_t power_above(uint64_t value) { return value ? UINT64_C(2) << (63 - __builtin_clzll(value)) : 1; }

static bool is_low_mask(LLVMValueRef value) {
  int64_t addend = 0;
  if (pcl_opcode(value) == LLVMZExt || pcl_opcode(value) == LLVMSExt) value = LLVMGetOperand(value, 0);
  const bool may_be = pcl_opcode(value) == LLVMAdd || pcl_opcode(value) == LLVMXor;
  return may_be && pcl_get_constant(LLVMGetOperand(value, 1), &addend) && addend == -1;
}

// The constant has ones and zeros where lanes differ. Above that, it acts alike until its bits next change.
static pcl_shape with_mixed_bits(const prediction *p, int64_t constant) {
  const uint64_t block = power_above(span_of(p->operand->pattern));
  const bool continues_in_ones = (uint64_t)constant & block;
  const uint64_t changes = (uint64_t)(continues_in_ones ? ~constant : constant) & -block;
  const uint64_t simple = continues_in_ones ? (uint64_t)constant | -block : (uint64_t)constant & ~-block;
  pcl_shape shape = periodic(p, pcl_opcode(p->inst), simple, power_above(continues_in_ones ? ~simple : simple), 0);
  if (changes && shape.kind == PCL_SHAPE_PATTERN) {
    shape.test.kinds |= PCL_TEST_SAME_HIGH_BITS;
    shape.test.high_mask = -(changes & -changes);
  }
  shape.is_pinned = pcl_opcode(p->inst) == LLVMAnd && !continues_in_ones && !changes;
  return shape;
}

static pcl_shape bitwise(const prediction *p) {
  const LLVMOpcode op = pcl_opcode(p->inst);
  const uint64_t span = span_of(p->operand->pattern);
  int64_t constant = 0;
  bool under_ones = is_low_mask(p->other);
  if (pcl_get_constant(p->other, &constant)) {
    if (constant == 0 || constant == -1)
      return scaled(p, (int64_t)(evaluate(op, 1, (uint64_t)constant) - evaluate(op, 0, (uint64_t)constant)));
    under_ones = constant & 1;
    const uint64_t flipped = (uint64_t)(under_ones ? ~constant : constant);
    if ((flipped & -flipped) <= span) return with_mixed_bits(p, constant);
  }
  int64_t scale = 0;
  if (op == LLVMXor) scale = under_ones ? -1 : 1;
  if (op != LLVMXor && under_ones == (op == LLVMAnd)) scale = 1;
  return tested(p, scaled(p, scale), under_ones ? PCL_TEST_UNDER_ONES : PCL_TEST_UNDER_ZEROS);
}

static pcl_shape quotient_or_remainder(const prediction *p) {
  const LLVMOpcode op = pcl_opcode(p->inst);
  const bool is_shift = op == LLVMLShr || op == LLVMAShr;
  const bool is_remainder = op == LLVMURem || op == LLVMSRem;
  const bool is_signed = op == LLVMAShr || op == LLVMSDiv || op == LLVMSRem;
  const unsigned no_wrap = is_signed ? PCL_TEST_NO_SIGNED_WRAP : PCL_TEST_NO_UNSIGNED_WRAP;
  int64_t constant = 0;
  if (pcl_get_constant(p->other, &constant)) {
    if (constant <= 0 || (is_shift && constant >= (int64_t)p->bits)) return varying;
    const uint64_t divisor = is_shift ? UINT64_C(1) << constant : (uint64_t)constant;
    if (divisor <= span_of(p->operand->pattern)) {
      if (divisor & (divisor - 1)) return varying;
      const unsigned kinds = no_wrap | (is_signed && !is_shift ? PCL_TEST_NOT_NEGATIVE : 0);
      return is_remainder ? periodic(p, LLVMAnd, divisor - 1, divisor, kinds)
                          : periodic(p, LLVMAShr, (uint64_t)__builtin_ctzll(divisor), divisor, kinds);
    }
  }
  return tested(p, scaled(p, is_remainder), no_wrap | PCL_TEST_ENDS);
}

static pcl_shape comparison(const prediction *p) {
  const LLVMIntPredicate predicate = LLVMGetICmpPredicate(p->inst);
  const pcl_shape uniform = {.kind = PCL_SHAPE_PATTERN};
  if (!pcl_is_integer(LLVMTypeOf(p->other))) return varying;
  if (predicate == LLVMIntEQ || predicate == LLVMIntNE) return tested(p, uniform, PCL_TEST_NOT_BETWEEN);
  return tested(p, uniform,
                PCL_TEST_ENDS | (predicate >= LLVMIntSGT ? PCL_TEST_NO_SIGNED_WRAP : PCL_TEST_NO_UNSIGNED_WRAP));
}

// An edge case like `x < 0 ? 0 : x` is guessed to leave x as it is.
static pcl_shape selection(const prediction *p) {
  if (p->moving == 0) return varying;
  const pcl_pattern *if_true = pcl_shape_of(p->shapes, LLVMGetOperand(p->inst, 1))->pattern;
  const pcl_pattern *if_false = pcl_shape_of(p->shapes, LLVMGetOperand(p->inst, 2))->pattern;
  if (pcl_same_pattern(p->shapes, if_true, if_false)) return (pcl_shape){.kind = PCL_SHAPE_PATTERN, .pattern = if_true};
  if (!pcl_shape_of(p->shapes, LLVMGetOperand(p->inst, 0))->is_assumed) return varying;
  const bool picks_true = if_true && (!if_false || if_true->high > if_false->high);
  return (pcl_shape){.kind = PCL_SHAPE_PATTERN,
                     .pattern = picks_true ? if_true : if_false,
                     .test = {.kinds = PCL_TEST_PICKED, .operand = picks_true ? 1 : 2}};
}

static pcl_shape intrinsic(const prediction *p) {
  if (pcl_calls(p->inst, "llvm.abs")) return tested(p, scaled(p, 1), PCL_TEST_NO_SIGNED_WRAP | PCL_TEST_NOT_NEGATIVE);
  const LLVMIntPredicate predicate = pcl_picking_predicate(p->inst);
  if (!predicate || !p->other || (p->moving && pcl_calls(p->inst, "llvm.usub.sat"))) return varying;
  return tested(p, scaled(p, 1),
                PCL_TEST_KEPT | (predicate >= LLVMIntSGT ? PCL_TEST_NO_SIGNED_WRAP : PCL_TEST_NO_UNSIGNED_WRAP));
}

static pcl_shape predict_moving(const prediction *p) {
  int64_t constant = 0;
  const bool by_constant = p->other && pcl_get_constant(p->other, &constant);
  const LLVMOpcode op = pcl_opcode(p->inst);
  if (op == LLVMICmp) return p->other ? comparison(p) : varying;
  if (p->bits < 8) return varying;
  switch (op) {
    case LLVMAdd: return sum(p, 1);
    case LLVMSub: return sum(p, -1);
    case LLVMMul: return by_constant ? scaled(p, constant) : varying;
    case LLVMShl:
      return by_constant && !p->moving && (uint64_t)constant < p->bits ? scaled(p, (int64_t)(UINT64_C(1) << constant))
                                                                       : varying;
    case LLVMOr:
    case LLVMAnd:
    case LLVMXor:
      if (op == LLVMOr && LLVMGetIsDisjoint(p->inst)) return sum(p, 1);
      return p->other ? bitwise(p) : varying;
    case LLVMLShr:
    case LLVMAShr:
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMURem:
    case LLVMSRem: return p->other && !p->moving ? quotient_or_remainder(p) : varying;
    case LLVMTrunc:
    case LLVMFreeze:
    case LLVMAddrSpaceCast: return scaled(p, 1);
    case LLVMPtrToInt:
    case LLVMIntToPtr: return bits_of(p->shapes, LLVMGetOperand(p->inst, 0)) >= p->bits ? scaled(p, 1) : varying;
    case LLVMSExt:
    case LLVMZExt:
      if (pcl_id_of(LLVMGetOperand(p->inst, 0)).kind) return scaled(p, 1);
      return tested(p, scaled(p, 1), op == LLVMSExt ? PCL_TEST_NO_SIGNED_WRAP : PCL_TEST_NO_UNSIGNED_WRAP);
    case LLVMGetElementPtr: return address(p);
    case LLVMSelect: return selection(p);
    case LLVMCall: return intrinsic(p);
    default: return varying;
  }
}

static int64_t predict_phase(const pcl_shapes *shapes, LLVMValueRef inst, unsigned count) {
  if (!count) return 0;
  const uint64_t x = (uint64_t)pcl_shape_of(shapes, LLVMGetOperand(inst, count > 2))->phase;
  const uint64_t y = count == 2 ? (uint64_t)pcl_shape_of(shapes, LLVMGetOperand(inst, 1))->phase : 0;
  return (int64_t)evaluate(pcl_opcode(inst), x, y);
}

pcl_shape pcl_predict_shape(const pcl_shapes *shapes, LLVMValueRef inst) {
  prediction p = {shapes, inst, pcl_row_lanes(&shapes->tile), bits_of(shapes, inst), 0, NULL, NULL};
  const unsigned count = (unsigned)LLVMGetNumOperands(inst) - (LLVMIsACallInst(inst) != NULL);
  while (p.moving < count && !pcl_shape_of(shapes, LLVMGetOperand(inst, p.moving))->pattern) p.moving++;
  pcl_shape shape = {.kind = PCL_SHAPE_PATTERN};
  if (p.moving < count) {
    p.operand = pcl_shape_of(shapes, LLVMGetOperand(inst, p.moving));
    if (count == 2 && !pcl_shape_of(shapes, LLVMGetOperand(inst, 1 - p.moving))->pattern) {
      p.other = LLVMGetOperand(inst, 1 - p.moving);
    }
    shape = predict_moving(&p);
  }
  shape.phase = predict_phase(shapes, inst, count);
  return shape;
}
