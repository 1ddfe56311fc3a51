#include "src/compiler/support/atomics.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/vectorize/shuffles.h"
#include "src/compiler/vectorize/widen.h"

static LLVMValueRef apply(pcl_widener *w, const pcl_combiner *c, LLVMValueRef old, LLVMValueRef operand) {
  return c->atomic == LLVMAtomicRMWBinOpSub ? LLVMBuildSub(w->b, old, operand, "")
                                            : pcl_build_combined(w->job, c, old, operand);
}

static bool does(LLVMValueRef inst, LLVMAtomicRMWBinOp op) {
  return LLVMIsAAtomicRMWInst(inst) && LLVMGetAtomicRMWBinOp(inst) == op;
}

// Moves the lanes up by `distance`, and fills the gap from `neutral`.
static LLVMValueRef shift_up(pcl_widener *w, LLVMValueRef lanes, LLVMValueRef neutral, int distance) {
  int picks[PCL_MAX_WIDTH];
  for (int lane = 0; lane < w->tile->width; lane++) picks[lane] = w->tile->width + lane - distance;
  return pcl_shuffle(w->job, neutral, lanes, picks, w->tile->width);
}

// Floats round, so the lanes are added to what memory holds one by one, and the total is swapped in.
static void add_floats_in_order(pcl_widener *w, LLVMValueRef atomic) {
  LLVMBuilderRef b = w->b;
  LLVMTypeRef real = LLVMTypeOf(atomic);
  LLVMTypeRef bits = LLVMIntTypeInContext(w->job->context, (unsigned)LLVMSizeOfTypeInBits(w->unit->layout, real));
  LLVMValueRef address = pcl_first_lane(w, pcl_address_of(atomic), 0);
  LLVMBasicBlockRef again = pcl_append_block(w->job, "add");
  LLVMBasicBlockRef done = pcl_append_block(w->job, "added");
  LLVMBuildBr(b, again);
  LLVMPositionBuilderAtEnd(b, again);
  LLVMValueRef old = pcl_build_load(w->job, bits, address, LLVMGetAlignment(atomic));
  LLVMSetOrdering(old, LLVMAtomicOrderingMonotonic);
  LLVMValueRef total = LLVMBuildBitCast(b, old, real, "");
  PCL_EACH_PLACE(at, w, w->tile->rows) {
    LLVMValueRef lanes = pcl_blend(w, pcl_live_lanes(w, at, true), pcl_register(w, LLVMGetOperand(atomic, 1), at),
                                   pcl_splat(w, LLVMConstReal(real, -0.0)));
    total = pcl_build_intrinsic(w->job, "llvm.vector.reduce.fadd", (LLVMTypeRef[]){LLVMTypeOf(lanes)}, 1,
                                (LLVMValueRef[]){total, lanes}, 2);
  }
  LLVMValueRef swap = LLVMBuildAtomicCmpXchg(b, address, old, LLVMBuildBitCast(b, total, bits, ""),
                                             LLVMGetOrdering(atomic), LLVMAtomicOrderingMonotonic, false);
  LLVMBuildCondBr(b, LLVMBuildExtractValue(b, swap, 1, ""), done, again);
  LLVMPositionBuilderAtEnd(b, done);
}

bool pcl_combine_atomic(pcl_widener *w, LLVMValueRef atomic) {
  const pcl_combiner *c = pcl_combiner_of(atomic);
  const bool adds_floats = does(atomic, LLVMAtomicRMWBinOpFAdd) && !LLVMGetFirstUse(atomic);
  if (!(c || adds_floats) || !pcl_is_uniform(pcl_shape_of(w->shapes, pcl_address_of(atomic)))) return false;
  if (adds_floats) {
    add_floats_in_order(w, atomic);
    return true;
  }
  LLVMValueRef neutral = pcl_splat(w, pcl_neutral_of(c, LLVMTypeOf(atomic)));
  const bool is_used = LLVMGetFirstUse(atomic);
  LLVMValueRef before[PCL_MAX_REGISTERS] = {0};  // what the earlier lanes add up to
  LLVMValueRef total = neutral;                  // in every lane if the result is used, else spread over them
  PCL_EACH_PLACE(at, w, w->tile->rows) {
    LLVMValueRef lanes =
        pcl_blend(w, pcl_live_lanes(w, at, true), pcl_register(w, LLVMGetOperand(atomic, 1), at), neutral);
    if (is_used) {
      for (int distance = 1; distance < w->tile->width; distance *= 2) {
        lanes = pcl_build_combined(w->job, c, lanes, shift_up(w, lanes, neutral, distance));
      }
      before[pcl_register_index(w, at)] = pcl_build_combined(w->job, c, total, shift_up(w, lanes, neutral, 1));
      lanes = pcl_splat(w, LLVMBuildExtractElement(w->b, lanes, pcl_i32(w->job, w->tile->width - 1), ""));
    }
    total = pcl_build_combined(w->job, c, total, lanes);
  }
  LLVMValueRef operands[] = {
      pcl_first_lane(w, pcl_address_of(atomic), 0),
      is_used ? LLVMBuildExtractElement(w->b, total, pcl_i32(w->job, 0), "")
              : pcl_build_intrinsic(w->job, c->reduction, (LLVMTypeRef[]){LLVMTypeOf(total)}, 1, &total, 1)};
  LLVMValueRef old = pcl_rebuild(w, atomic, operands, false);
  PCL_EACH_PLACE(at, w, is_used ? w->tile->rows : 0) {
    pcl_set_register(w, atomic, at, apply(w, c, pcl_splat(w, old), before[pcl_register_index(w, at)]));
  }
  return true;
}

LLVMValueRef pcl_build_unlocked(pcl_widener *w, LLVMValueRef atomic, const LLVMValueRef *operands) {
  const pcl_combiner *c = pcl_combiner_of(atomic);
  const bool compares = LLVMIsAAtomicCmpXchgInst(atomic);
  const bool adds_floats = does(atomic, LLVMAtomicRMWBinOpFAdd);
  if (!(c || compares || adds_floats || does(atomic, LLVMAtomicRMWBinOpXchg)) ||
      pcl_space_of(operands[0]) != PCL_LOCAL_SPACE)
    return NULL;
  const unsigned alignment = LLVMGetAlignment(atomic);
  LLVMValueRef old = pcl_build_load(w->job, LLVMTypeOf(operands[1]), operands[0], alignment);
  if (!compares) {
    LLVMValueRef value = adds_floats ? LLVMBuildFAdd(w->b, old, operands[1], "") : operands[1];
    pcl_build_store(w->job, c ? apply(w, c, old, value) : value, operands[0], alignment);
    return old;
  }
  LLVMValueRef matches = LLVMBuildICmp(w->b, LLVMIntEQ, old, operands[1], "");
  pcl_build_store(w->job, LLVMBuildSelect(w->b, matches, operands[2], old, ""), operands[0], alignment);
  LLVMValueRef result = LLVMBuildInsertValue(w->b, LLVMGetPoison(LLVMTypeOf(atomic)), old, 0, "");
  return LLVMBuildInsertValue(w->b, result, matches, 1, "");
}
