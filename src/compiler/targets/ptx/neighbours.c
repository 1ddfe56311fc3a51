// Accesses that lie a constant distance apart are given one base. LLVM then joins them into wide ones, which it often
// cannot where their indices were computed and simplified one by one.
#include "src/compiler/support/pointers.h"
#include "src/compiler/targets/ptx/steps.h"

enum { MAX_TERMS = 8, MAX_STEPS = 256, MAX_BASES = 64 };

// How a narrow index gets to 64 bits.
typedef enum extension { FULL_WIDTH, BY_SIGN, BY_ZEROS } extension;

typedef struct term {
  LLVMValueRef value;
  extension extension;
  uint64_t scale;
} term;

typedef struct sum {
  LLVMValueRef root;
  uint64_t constant;
  term terms[MAX_TERMS];
  int count, steps;
  bool is_too_long;
} sum;

static void add_whole(sum *s, term t) {
  for (term *known = s->terms; known < s->terms + s->count; known++) {
    if (known->value != t.value || known->extension != t.extension) continue;
    known->scale += t.scale;
    return;
  }
  s->is_too_long |= s->count == MAX_TERMS;
  if (!s->is_too_long) s->terms[s->count++] = t;
}

// Whether extending the operands gives the same as extending the result.
static bool is_exact(term t) {
  if (pcl_opcode(t.value) == LLVMOr) return LLVMGetIsDisjoint(t.value);
  return t.extension == FULL_WIDTH || (t.extension == BY_SIGN ? LLVMGetNSW(t.value) : LLVMGetNUW(t.value));
}

static uint64_t value_of(LLVMValueRef constant, extension e) {
  return e == BY_ZEROS ? LLVMConstIntGetZExtValue(constant) : (uint64_t)LLVMConstIntGetSExtValue(constant);
}

static void add_term(sum *s, term t) {
  if (LLVMIsAConstantInt(t.value)) {
    s->constant += t.scale * value_of(t.value, t.extension);
    return;
  }
  const LLVMOpcode op = LLVMIsAInstruction(t.value) && s->steps++ < MAX_STEPS ? pcl_opcode(t.value) : 0;
  LLVMValueRef x = op && LLVMGetNumOperands(t.value) > 0 ? LLVMGetOperand(t.value, 0) : NULL;
  LLVMValueRef y = op && LLVMGetNumOperands(t.value) > 1 ? LLVMGetOperand(t.value, 1) : NULL;
  if (op == LLVMZExt) {
    add_term(s, (term){x, LLVMGetNNeg(t.value) ? BY_SIGN : BY_ZEROS, t.scale});
  } else if (op == LLVMSExt && t.extension != BY_ZEROS) {
    add_term(s, (term){x, BY_SIGN, t.scale});
  } else if ((op == LLVMAdd || op == LLVMSub || op == LLVMOr) && is_exact(t)) {
    add_term(s, (term){x, t.extension, t.scale});
    add_term(s, (term){y, t.extension, op == LLVMSub ? -t.scale : t.scale});
  } else if ((op == LLVMMul || op == LLVMShl) && LLVMIsAConstantInt(y) && is_exact(t)) {
    const uint64_t factor = value_of(y, t.extension);
    add_term(s, (term){x, t.extension, op == LLVMMul ? t.scale * factor : t.scale << factor % 64});
  } else {
    add_whole(s, t);
  }
}

static sum read_address(const pcl_unit *unit, LLVMValueRef pointer) {
  sum s = {.root = pointer};
  while (LLVMIsAGetElementPtrInst(s.root)) {
    const pcl_address_sum step = pcl_read_gep(unit->job, unit->layout, s.root);
    s.root = step.base;
    s.constant += (uint64_t)step.constant;
    for (const pcl_term *t = step.terms; t < step.terms + step.term_count; t++) {
      const unsigned bits = LLVMGetIntTypeWidth(LLVMTypeOf(t->index));
      s.is_too_long |= bits > 64;
      if (!s.is_too_long) add_term(&s, (term){t->index, bits < 64 ? BY_SIGN : FULL_WIDTH, (uint64_t)t->scale});
    }
  }
  return s;
}

static bool differ_by_constant(const sum *a, const sum *b) {
  int matches = 0;
  for (const term *x = a->terms; a->root == b->root && x < a->terms + a->count; x++) {
    for (const term *y = b->terms; y < b->terms + b->count; y++)
      matches += x->value == y->value && x->extension == y->extension && x->scale == y->scale;
  }
  return a->root == b->root && matches == a->count && matches == b->count;
}

void pcl_share_bases(pcl_unit *unit) {
  struct base {
    sum sum;
    LLVMValueRef pointer;
  } *bases = PCL_NEW(unit->job, struct base, MAX_BASES);
  PCL_EACH_BLOCK(block, unit->function) {
    uint64_t count = 0;
    PCL_EACH_INSTRUCTION(inst, block) {
      LLVMValueRef pointer = pcl_address_of(inst);
      const sum s = pointer ? read_address(unit, pointer) : (sum){0};
      if (!s.count || s.is_too_long) continue;
      const struct base *base = bases, *end = bases + pcl_min(count, MAX_BASES);
      while (base < end && !differ_by_constant(&base->sum, &s)) base++;
      if (base == end) {
        bases[count++ % MAX_BASES] = (struct base){s, pointer};
        continue;
      }
      LLVMPositionBuilderBefore(unit->job->builder, inst);
      LLVMSetOperand(inst, pcl_address_operand(inst),
                     pcl_build_constant_offset(unit->job, base->pointer, (int64_t)(s.constant - base->sum.constant)));
    }
  }
}
