// Instructions that only compute.

#include "src/compiler/passes/checks/checks.h"
#include "src/compiler/passes/sub_groups.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/vectorize/shuffles.h"
#include "src/compiler/vectorize/widen.h"
#include "src/compiler/vectorize/widen_target_operations.h"

// The intrinsics that work lane by lane. Each is overloaded on its result (r) or an operand (its number).
typedef struct lanewise {
  const char *name, *overloads;
  bool second_is_flag;
} lanewise;

static const lanewise lanewise_intrinsics[] = {
    {"llvm.fma", "r", false},
    {"llvm.fabs", "r", false},
    {"llvm.sqrt", "r", false},
    {"llvm.copysign", "r", false},
    {"llvm.smin", "r", false},
    {"llvm.smax", "r", false},
    {"llvm.umin", "r", false},
    {"llvm.umax", "r", false},
    {"llvm.minnum", "r", false},
    {"llvm.maxnum", "r", false},
    {"llvm.minimum", "r", false},
    {"llvm.maximum", "r", false},
    {"llvm.minimumnum", "r", false},
    {"llvm.maximumnum", "r", false},
    {"llvm.floor", "r", false},
    {"llvm.ceil", "r", false},
    {"llvm.trunc", "r", false},
    {"llvm.rint", "r", false},
    {"llvm.nearbyint", "r", false},
    {"llvm.round", "r", false},
    {"llvm.roundeven", "r", false},
    {"llvm.canonicalize", "r", false},
    {"llvm.fshl", "r", false},
    {"llvm.fshr", "r", false},
    {"llvm.ctpop", "r", false},
    {"llvm.bswap", "r", false},
    {"llvm.bitreverse", "r", false},
    {"llvm.sadd.sat", "r", false},
    {"llvm.uadd.sat", "r", false},
    {"llvm.ssub.sat", "r", false},
    {"llvm.usub.sat", "r", false},
    {"llvm.abs", "r", true},
    {"llvm.ctlz", "r", true},
    {"llvm.cttz", "r", true},
    {"llvm.is.fpclass", "0", true},
    {"llvm.fptosi.sat", "r0", false},
    {"llvm.fptoui.sat", "r0", false},
    {"llvm.scmp", "r0", false},
    {"llvm.ucmp", "r0", false},
    {"llvm.lrint", "r0", false},
    {"llvm.sadd.with.overflow", "0", false},
    {"llvm.uadd.with.overflow", "0", false},
    {"llvm.ssub.with.overflow", "0", false},
    {"llvm.usub.with.overflow", "0", false},
    {"llvm.smul.with.overflow", "0", false},
    {"llvm.umul.with.overflow", "0", false},
};

static const lanewise *find_lanewise(LLVMValueRef call) {
  for (size_t i = 0; i < PCL_COUNT_OF(lanewise_intrinsics); i++) {
    if (pcl_calls(call, lanewise_intrinsics[i].name)) return &lanewise_intrinsics[i];
  }
  return NULL;
}

bool pcl_has_wide_form(LLVMValueRef call) { return pcl_is_target_operation(call) || find_lanewise(call); }

static LLVMValueRef build_intrinsic(pcl_widener *w, LLVMValueRef call, LLVMValueRef *operands) {
  const lanewise *intrinsic = find_lanewise(call);
  LLVMTypeRef overloads[2];
  size_t count = 0;
  for (const char *on = intrinsic->overloads; *on; on++) {
    overloads[count++] = *on == 'r' ? pcl_wide_type(w, LLVMTypeOf(call)) : LLVMTypeOf(operands[*on - '0']);
  }
  if (intrinsic->second_is_flag) operands[1] = LLVMGetOperand(call, 1);
  return pcl_build_intrinsic(w->job, intrinsic->name, overloads, count, operands, LLVMGetNumArgOperands(call));
}

static LLVMValueRef build_copy(pcl_widener *w, LLVMValueRef inst, LLVMValueRef *operands) {
  LLVMValueRef copy = LLVMInstructionClone(inst);
  for (int i = 0; i < LLVMGetNumOperands(inst); i++) LLVMSetOperand(copy, (unsigned)i, operands[i]);
  LLVMInsertIntoBuilder(w->b, copy);
  return copy;
}

static LLVMValueRef build_call(pcl_widener *w, LLVMValueRef call, LLVMValueRef *operands, bool is_wide) {
  if (pcl_is_target_operation(call)) return pcl_widen_target_operation(w->unit, call, operands);
  if (is_wide) return build_intrinsic(w, call, operands);
  return pcl_build_call(w->job, LLVMGetCalledValue(call), operands, LLVMGetNumArgOperands(call));
}

// Flags like nsw are left behind: they speak only of live lanes.
LLVMValueRef pcl_rebuild(pcl_widener *w, LLVMValueRef inst, LLVMValueRef *operands, bool is_wide) {
  LLVMBuilderRef b = w->b;
  const LLVMOpcode op = pcl_opcode(inst);
  if (pcl_is_division(inst)) return pcl_build_division(w, inst, operands[0], operands[1], is_wide);
  if (op == LLVMOr && LLVMGetIsDisjoint(inst) && pcl_shape_of(w->shapes, inst)->kind != PCL_SHAPE_VARYING) {
    return LLVMBuildAdd(b, operands[0], operands[1], "");
  }
  if (LLVMIsABinaryOperator(inst)) return LLVMBuildBinOp(b, op, operands[0], operands[1], "");
  if (LLVMIsACastInst(inst)) {
    return LLVMBuildCast(b, op == LLVMUIToFP && LLVMGetNNeg(inst) ? LLVMSIToFP : op, operands[0],
                         is_wide ? pcl_wide_type(w, LLVMTypeOf(inst)) : LLVMTypeOf(inst), "");
  }
  switch (op) {
    case LLVMFNeg: return LLVMBuildFNeg(b, operands[0], "");
    case LLVMFreeze: return LLVMIsAConstantInt(operands[0]) ? operands[0] : LLVMBuildFreeze(b, operands[0], "");
    case LLVMICmp: return LLVMBuildICmp(b, LLVMGetICmpPredicate(inst), operands[0], operands[1], "");
    case LLVMFCmp: return LLVMBuildFCmp(b, LLVMGetFCmpPredicate(inst), operands[0], operands[1], "");
    case LLVMSelect: return pcl_blend(w, operands[0], operands[1], operands[2]);
    case LLVMGetElementPtr:
      return LLVMBuildGEP2(b, LLVMGetGEPSourceElementType(inst), operands[0], operands + 1,
                           (unsigned)LLVMGetNumOperands(inst) - 1, "");
    case LLVMCall: return build_call(w, inst, operands, is_wide);
    case LLVMLoad:
      if (!pcl_is_plain_access(inst) || LLVMGetVolatile(inst)) break;
      return pcl_build_load(w->job, LLVMTypeOf(inst), operands[0], LLVMGetAlignment(inst));
    case LLVMExtractValue:
      if (!is_wide) break;
      return LLVMBuildExtractValue(b, operands[0], *LLVMGetIndices(inst), "");
    case LLVMInsertValue:
      if (!is_wide) break;
      return LLVMBuildInsertValue(b, operands[0], operands[1], *LLVMGetIndices(inst), "");
    default: break;
  }
  LLVMValueRef unlocked = pcl_build_unlocked(w, inst, operands);
  return unlocked ? unlocked : build_copy(w, inst, operands);
}

LLVMValueRef *pcl_first_operands(pcl_widener *w, LLVMValueRef inst, int row) {
  const unsigned count = (unsigned)LLVMGetNumOperands(inst);
  LLVMValueRef *operands = PCL_NEW(w->job, LLVMValueRef, count);
  for (unsigned i = 0; i < count; i++) operands[i] = pcl_first_lane(w, LLVMGetOperand(inst, i), row);
  return operands;
}

static bool may_stay_scalar(LLVMValueRef inst, unsigned operand) {
  return LLVMIsAGetElementPtrInst(inst) || (pcl_is_division(inst) && operand == 1) ||
         (LLVMIsACallInst(inst) && operand == LLVMGetNumArgOperands(inst));
}

static void compute_registers(pcl_widener *w, LLVMValueRef inst) {
  if (LLVMIsACallInst(inst) && !pcl_has_wide_form(inst)) {
    pcl_serialise(w, inst);
    return;
  }
  const unsigned count = (unsigned)LLVMGetNumOperands(inst);
  LLVMValueRef *operands = PCL_NEW(w->job, LLVMValueRef, count);
  PCL_EACH_PLACE(at, w, pcl_rows_of(w, inst)) {
    for (unsigned i = 0; i < count; i++) {
      LLVMValueRef operand = LLVMGetOperand(inst, i);
      const bool is_scalar = may_stay_scalar(inst, i) && pcl_is_row_uniform(pcl_shape_of(w->shapes, operand));
      operands[i] = is_scalar ? pcl_first_lane(w, operand, at.row) : pcl_register(w, operand, at);
    }
    pcl_set_register(w, inst, at, pcl_rebuild(w, inst, operands, true));
  }
}

static LLVMValueRef build_id(pcl_widener *w, pcl_id id, int row) {
  if (id.kind == PCL_LANE_ID) return pcl_size_constant(w->job, (int64_t)row * pcl_row_lanes(w->tile));
  if (id.kind == PCL_SUB_GROUP_LANE_ID) return pcl_size_constant(w->job, 0);
  if (id.kind == PCL_GROUP_ID) return w->site->group_id[id.dimension];
  LLVMValueRef first = w->site->local_id[id.dimension];
  if (id.kind == PCL_GLOBAL_ID) first = LLVMBuildAdd(w->b, w->site->group_origin[id.dimension], first, "");
  return row ? LLVMBuildAdd(w->b, first, pcl_size_constant(w->job, row), "") : first;
}

static void give_up_unless(pcl_widener *w, LLVMValueRef passes) {
  if (!passes) return;
  LLVMBasicBlockRef go_on = pcl_append_block(w->job, "passed");
  pcl_build_likely_branch(w->job, passes, go_on, w->site->give_up);
  LLVMPositionBuilderAtEnd(w->b, go_on);
}

static void compute_firsts(pcl_widener *w, LLVMValueRef inst, const pcl_shape *shape) {
  pcl_wide *wide = pcl_wide_of(w, inst);
  const pcl_id id = pcl_id_of(inst);
  for (int row = 0; row < pcl_rows_of(w, inst); row++) {
    wide->firsts[row] = id.kind ? LLVMBuildTruncOrBitCast(w->b, build_id(w, id, row), LLVMTypeOf(inst), "")
                                : pcl_rebuild(w, inst, pcl_first_operands(w, inst, row), false);
    if (shape->kind != PCL_SHAPE_GUESS) continue;
    wide->holds[row] = pcl_build_test(w, inst, row);
    for (int i = 0; i < LLVMGetNumOperands(inst); i++) {
      LLVMValueRef operand = LLVMGetOperand(inst, (unsigned)i);
      if (pcl_shape_of(w->shapes, operand)->kind != PCL_SHAPE_GUESS) continue;
      wide->holds[row] = pcl_both(w, wide->holds[row], pcl_wide_of(w, operand)->holds[row % pcl_rows_of(w, operand)]);
    }
  }
  if (shape->kind == PCL_SHAPE_GUESS || !shape->test.kinds) return;
  const int rows = shape->test.kinds & PCL_TEST_ROWS_AGREE ? w->tile->rows : pcl_rows_of(w, inst);
  LLVMValueRef passes = NULL;
  for (int row = 0; row < rows; row++) passes = pcl_both(w, passes, pcl_build_test(w, inst, row));
  give_up_unless(w, passes);
}

void pcl_widen_instruction(pcl_widener *w, LLVMValueRef inst) {
  const pcl_shape *shape = pcl_shape_of(w->shapes, inst);
  if (pcl_is_hint(inst) || pcl_is_barrier_of(inst, PCL_SUB_GROUP_BARRIER)) return;
  if (pcl_is_barrier(inst) && !w->site->keeps_barriers) return;
  if (pcl_is_bounds_check(w->unit, inst)) {
    pcl_widen_check(w, inst);
  } else if (pcl_exchange_of(inst)) {
    pcl_widen_exchange(w, inst);
  } else if (LLVMIsAFenceInst(inst) || pcl_is_barrier(inst)) {
    build_copy(w, inst, pcl_first_operands(w, inst, 0));
  } else if (pcl_is_pure(inst) || pcl_tile_lanes(w->tile) == 1) {
    if (shape->kind != PCL_SHAPE_VARYING) compute_firsts(w, inst, shape);
    if (shape->kind != PCL_SHAPE_PATTERN) compute_registers(w, inst);
  } else if (pcl_is_plain_access(inst) || (LLVMIsALoadInst(inst) && pcl_is_row_uniform(shape))) {
    pcl_widen_access(w, inst);
  } else if (!pcl_combine_atomic(w, inst)) {
    pcl_serialise(w, inst);
  }
}
