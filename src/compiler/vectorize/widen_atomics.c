#include "src/compiler/support/pointers.h"
#include "src/compiler/vectorize/shuffles.h"
#include "src/compiler/vectorize/widen.h"

// An atomic operation whose operands can be combined first, in any order.
typedef struct combiner {
  LLVMAtomicRMWBinOp atomic;
  LLVMOpcode op;
  const char *intrinsic;  // if there is no opcode
  const char *reduction;
  bool neutral_is_ones, neutral_flips_sign;
} combiner;

static const combiner combiners[] = {
    {LLVMAtomicRMWBinOpAdd, LLVMAdd, NULL, "llvm.vector.reduce.add", false, false},
    {LLVMAtomicRMWBinOpSub, LLVMAdd, NULL, "llvm.vector.reduce.add", false, false},
    {LLVMAtomicRMWBinOpAnd, LLVMAnd, NULL, "llvm.vector.reduce.and", true, false},
    {LLVMAtomicRMWBinOpOr, LLVMOr, NULL, "llvm.vector.reduce.or", false, false},
    {LLVMAtomicRMWBinOpXor, LLVMXor, NULL, "llvm.vector.reduce.xor", false, false},
    {LLVMAtomicRMWBinOpMax, 0, "llvm.smax", "llvm.vector.reduce.smax", false, true},
    {LLVMAtomicRMWBinOpMin, 0, "llvm.smin", "llvm.vector.reduce.smin", true, true},
    {LLVMAtomicRMWBinOpUMax, 0, "llvm.umax", "llvm.vector.reduce.umax", false, false},
    {LLVMAtomicRMWBinOpUMin, 0, "llvm.umin", "llvm.vector.reduce.umin", true, false},
};

static const combiner *find_combiner(LLVMValueRef inst) {
  for (size_t i = 0; LLVMIsAAtomicRMWInst(inst) && i < PCL_COUNT_OF(combiners); i++) {
    if (combiners[i].atomic == LLVMGetAtomicRMWBinOp(inst)) return &combiners[i];
  }
  return NULL;
}

static LLVMValueRef combine(pcl_widener *w, const combiner *c, LLVMValueRef a, LLVMValueRef b) {
  return c->intrinsic ? pcl_build_binary_intrinsic(w->job, c->intrinsic, a, b) : LLVMBuildBinOp(w->b, c->op, a, b, "");
}

static LLVMValueRef apply(pcl_widener *w, const combiner *c, LLVMValueRef old, LLVMValueRef operand) {
  return c->atomic == LLVMAtomicRMWBinOpSub ? LLVMBuildSub(w->b, old, operand, "") : combine(w, c, old, operand);
}

static LLVMValueRef neutral_of(const combiner *c, LLVMTypeRef type) {
  const uint64_t sign = (uint64_t)c->neutral_flips_sign << (LLVMGetIntTypeWidth(type) - 1);
  return pcl_integer(type, (int64_t)((c->neutral_is_ones ? UINT64_MAX : 0) ^ sign));
}

// Moves the lanes up by `distance`, and fills the gap from `neutral`.
static LLVMValueRef shift_up(pcl_widener *w, LLVMValueRef lanes, LLVMValueRef neutral, int distance) {
  int picks[PCL_MAX_WIDTH];
  for (int lane = 0; lane < w->tile->width; lane++) picks[lane] = w->tile->width + lane - distance;
  return pcl_shuffle(w->job, neutral, lanes, picks, w->tile->width);
}

bool pcl_combine_atomic(pcl_widener *w, LLVMValueRef atomic) {
  const combiner *c = find_combiner(atomic);
  if (!c || !pcl_is_uniform(pcl_shape_of(w->shapes, pcl_address_of(atomic)))) return false;
  LLVMValueRef neutral = pcl_splat(w, neutral_of(c, LLVMTypeOf(atomic)));
  const bool is_used = LLVMGetFirstUse(atomic);
  LLVMValueRef before[PCL_MAX_REGISTERS] = {0};  // what the earlier lanes add up to
  LLVMValueRef total = neutral;                  // in every lane if the result is used, else spread over them
  PCL_EACH_PLACE(at, w, w->tile->rows) {
    LLVMValueRef lanes =
        pcl_blend(w, pcl_live_lanes(w, at, true), pcl_register(w, LLVMGetOperand(atomic, 1), at), neutral);
    if (is_used) {
      for (int distance = 1; distance < w->tile->width; distance *= 2) {
        lanes = combine(w, c, lanes, shift_up(w, lanes, neutral, distance));
      }
      before[pcl_register_index(w, at)] = combine(w, c, total, shift_up(w, lanes, neutral, 1));
      lanes = pcl_splat(w, LLVMBuildExtractElement(w->b, lanes, pcl_i32(w->job, w->tile->width - 1), ""));
    }
    total = combine(w, c, total, lanes);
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
  const combiner *c = find_combiner(atomic);
  const bool compares = LLVMIsAAtomicCmpXchgInst(atomic);
  const bool swaps = LLVMIsAAtomicRMWInst(atomic) && LLVMGetAtomicRMWBinOp(atomic) == LLVMAtomicRMWBinOpXchg;
  if (!(c || compares || swaps) || pcl_space_of(operands[0]) != PCL_LOCAL_SPACE) return NULL;
  const unsigned alignment = LLVMGetAlignment(atomic);
  LLVMValueRef old = pcl_build_load(w->job, LLVMTypeOf(operands[1]), operands[0], alignment);
  if (!compares) {
    pcl_build_store(w->job, c ? apply(w, c, old, operands[1]) : operands[1], operands[0], alignment);
    return old;
  }
  LLVMValueRef matches = LLVMBuildICmp(w->b, LLVMIntEQ, old, operands[1], "");
  pcl_build_store(w->job, LLVMBuildSelect(w->b, matches, operands[2], old, ""), operands[0], alignment);
  LLVMValueRef result = LLVMBuildInsertValue(w->b, LLVMGetPoison(LLVMTypeOf(atomic)), old, 0, "");
  return LLVMBuildInsertValue(w->b, result, matches, 1, "");
}
