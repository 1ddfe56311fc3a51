// Accesses that lie a constant distance apart are given one base. LLVM then joins them into wide ones, which it often
// cannot where their indices were computed and simplified one by one.
#include "src/compiler/support/pointers.h"
#include "src/compiler/targets/ptx/steps.h"

enum { MAX_TERMS = 8, MAX_STEPS = 256, MAX_BASES = 64, MAX_BRANCHES = 4, WIDEST_ACCESS = 16 };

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

static bool is_read_only_load(pcl_job *job, LLVMValueRef inst) {
  return LLVMIsALoadInst(inst) && pcl_has_metadata(job, inst, PCL_READ_ONLY_METADATA);
}

// NULL unless there is just one.
static LLVMBasicBlockRef predecessor_of(LLVMBasicBlockRef block) {
  LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block));
  return use && !LLVMGetNextUse(use) ? LLVMGetInstructionParent(LLVMGetUser(use)) : NULL;
}

// Returns whether `block` has a load whose aligned bytes hold those of `load`, which is then moved beside it.
static bool join_earlier_load(pcl_unit *unit, LLVMValueRef load, const sum *address, LLVMBasicBlockRef block) {
  const uint64_t size = LLVMStoreSizeOfType(unit->layout, LLVMTypeOf(load));
  int seen = 0;
  for (LLVMValueRef inst = LLVMGetLastInstruction(block); inst && seen++ < MAX_STEPS;
       inst = LLVMGetPreviousInstruction(inst)) {
    if (!is_read_only_load(unit->job, inst)) continue;
    const sum earlier = read_address(unit, pcl_address_of(inst));
    const uint64_t distance = address->constant - earlier.constant;
    if (earlier.is_too_long || !differ_by_constant(&earlier, address) ||
        !pcl_fits(distance, size, pcl_min(LLVMGetAlignment(inst), WIDEST_ACCESS)))
      continue;
    pcl_position_after(unit->job, inst);
    LLVMValueRef pointer = pcl_build_constant_offset(unit->job, pcl_address_of(inst), (int64_t)distance);
    LLVMValueRef moved = pcl_build_load(unit->job, LLVMTypeOf(load), pointer,
                                        pcl_alignment_at(LLVMGetAlignment(inst), (int64_t)distance));
    pcl_set_metadata(unit->job, moved, PCL_READ_ONLY_METADATA, NULL, 0);
    pcl_replace_instruction(load, moved);
    return true;
  }
  return false;
}

void pcl_load_fields_together(pcl_unit *unit) {
  PCL_EACH(load, pcl_instructions_of(unit->job, unit->function)) {
    if (!is_read_only_load(unit->job, load)) continue;
    const sum address = read_address(unit, pcl_address_of(load));
    LLVMBasicBlockRef block = LLVMGetInstructionParent(load);
    for (int back = 0; back < MAX_BRANCHES && !address.is_too_long && (block = predecessor_of(block)); back++) {
      if (join_earlier_load(unit, load, &address, block)) break;
    }
  }
}
