// A failed check ends the launch, so it may come before whatever precedes it in its block.
#include <string.h>

#include "src/compiler/passes/checks/checks.h"
#include "src/compiler/passes/primitives.h"
#include "src/compiler/support/pointers.h"

enum { MAX_TERMS = 6, MAX_DEPTH = 6, MAX_RUNS = 32, MAX_RUN_LENGTH = 1 << 20 };

// An index as a sum, in wrapping arithmetic.
typedef struct linear_form {
  pcl_term terms[MAX_TERMS];
  int count;
  uint64_t constant;
} linear_form;

// Checks whose indices differ only by constants.
typedef struct run {
  linear_form form;  // of the first
  LLVMValueRef lowest, highest;
  int64_t low, high;
} run;

// The place after an instruction that cannot move, or the start of the block.
typedef struct anchor {
  size_t order;
  LLVMValueRef last;  // of what has been put there; NULL for nothing
} anchor;

typedef struct hoister {
  pcl_unit *unit;
  LLVMBasicBlockRef block;
  pcl_map anchors;  // by instruction, where its value is known
  anchor start, *last_stop;
  run runs[MAX_RUNS];
  int run_count;
} hoister;

// Within a sign extension, only what cannot overflow is taken apart. Returns false if there are too many terms.
static bool add_term(linear_form *form, LLVMValueRef value, uint64_t scale, bool is_extended, int depth) {
  int64_t constant = 0;
  if (pcl_get_constant(value, &constant)) {
    form->constant += (uint64_t)constant * scale;
    return true;
  }
  const LLVMOpcode op = depth < MAX_DEPTH ? LLVMGetInstructionOpcode(value) : 0;
  if (op == LLVMSExt || (op == LLVMZExt && LLVMGetNNeg(value)))
    return add_term(form, LLVMGetOperand(value, 0), scale, true, depth + 1);
  const bool is_exact = (op == LLVMAdd || op == LLVMMul || op == LLVMShl) && (!is_extended || LLVMGetNSW(value));
  if ((is_exact && op == LLVMAdd) || (op == LLVMOr && LLVMGetIsDisjoint(value))) {
    return add_term(form, LLVMGetOperand(value, 0), scale, is_extended, depth + 1) &&
           add_term(form, LLVMGetOperand(value, 1), scale, is_extended, depth + 1);
  }
  if (is_exact && pcl_get_constant(LLVMGetOperand(value, 1), &constant)) {
    scale = op == LLVMMul ? scale * (uint64_t)constant : scale << (constant & 63);
    return add_term(form, LLVMGetOperand(value, 0), scale, is_extended, depth + 1);
  }
  if (form->count == MAX_TERMS) return false;
  int at = form->count++;
  for (; at && (uintptr_t)form->terms[at - 1].index > (uintptr_t)value; at--) form->terms[at] = form->terms[at - 1];
  form->terms[at] = (pcl_term){value, (int64_t)scale};
  return true;
}

static bool continues(const run *r, LLVMValueRef check, const linear_form *form) {
  for (unsigned i = PCL_CHECKED_BIAS; i <= PCL_CHECKED_OBJECT; i++)
    if (LLVMGetOperand(check, i) != LLVMGetOperand(r->lowest, i)) return false;
  for (int i = 0; i < form->count; i++)
    if (r->form.terms[i].index != form->terms[i].index || r->form.terms[i].scale != form->terms[i].scale) return false;
  return r->form.count == form->count && form->constant - r->form.constant + MAX_RUN_LENGTH < 2 * MAX_RUN_LENGTH;
}

static void join_run(run *r, LLVMValueRef check, int64_t distance) {
  LLVMValueRef needless = check;
  if (distance < r->low || distance > r->high) {
    LLVMValueRef *end = distance < r->low ? &r->lowest : &r->highest;
    needless = r->lowest == r->highest ? NULL : *end;
    *end = check;
    *(distance < r->low ? &r->low : &r->high) = distance;
  }
  if (needless)
    LLVMSetOperand(needless, PCL_CHECKED_HOLDS, LLVMConstAllOnes(LLVMInt1TypeInContext(LLVMGetValueContext(check))));
}

// Marks the check, or an earlier one, as holding if the others of their run imply it.
static void merge(hoister *h, LLVMValueRef check) {
  linear_form form = {0};
  if (!add_term(&form, LLVMGetOperand(check, PCL_CHECKED_INDEX), 1, false, 0)) return;
  for (run *r = h->runs; r < h->runs + pcl_min(h->run_count, MAX_RUNS); r++) {
    if (!continues(r, check, &form)) continue;
    join_run(r, check, (int64_t)(form.constant - r->form.constant));
    return;
  }
  h->runs[h->run_count++ % MAX_RUNS] = (run){form, check, check, 0, 0};
}

static void move_to(const hoister *h, LLVMValueRef inst, anchor *place) {
  LLVMValueRef next = place->last ? LLVMGetNextInstruction(place->last) : LLVMGetFirstInstruction(h->block);
  place->last = inst;
  if (next == inst) return;
  LLVMPositionBuilderBefore(h->unit->job->builder, next);
  LLVMInstructionRemoveFromParent(inst);
  pcl_insert(h->unit->job, inst);
}

// Moves an instruction of the block up behind its operands, which go first, but not above `place`.
static anchor *raise(hoister *h, LLVMValueRef value, anchor *place) {
  if (!LLVMIsAInstruction(value) || LLVMGetInstructionParent(value) != h->block) return &h->start;
  anchor *known = pcl_map_get(&h->anchors, value);
  if (known) return known;
  for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(value); i++) {
    anchor *operand = raise(h, LLVMGetOperand(value, i), &h->start);
    if (operand->order > place->order) place = operand;
  }
  move_to(h, value, place);
  pcl_map_put(h->unit->job, &h->anchors, value, place);
  return place;
}

static void hoist_in_block(pcl_unit *unit, LLVMBasicBlockRef block) {
  pcl_job *job = unit->job;
  hoister h = {.unit = unit, .block = block};
  h.last_stop = &h.start;
  pcl_values instructions = {0};
  PCL_EACH_INSTRUCTION(inst, block) pcl_values_add(job, &instructions, inst);
  size_t order = 0;
  PCL_EACH(inst, instructions) {
    if (pcl_is_bounds_check(unit, inst)) {
      raise(&h, inst, h.last_stop);
      merge(&h, inst);
    } else if (LLVMIsAPHINode(inst)) {
      h.start.last = inst;
      pcl_map_put(job, &h.anchors, inst, &h.start);
    } else if (!pcl_is_pure(inst) && !pcl_is_invariant_load(unit, inst)) {
      anchor *own = PCL_NEW(job, anchor, 1);
      *own = (anchor){++order, inst};
      pcl_map_put(job, &h.anchors, inst, own);
      if (pcl_is_plain_access(inst)) continue;
      // What a kernel prints before its fault should still appear.
      h.last_stop = own;
      h.run_count = 0;
    }
  }
  PCL_EACH(inst, instructions) {
    if (pcl_is_bounds_check(unit, inst) && !LLVMIsNull(LLVMGetOperand(inst, PCL_CHECKED_HOLDS)))
      LLVMInstructionEraseFromParent(inst);
  }
}

void pcl_hoist_checks(pcl_unit *unit, LLVMValueRef function) {
  PCL_EACH_BLOCK(block, function) hoist_in_block(unit, block);
  pcl_run_passes(unit, function, "dce");
}
