// A bounds check. Where its index has a pattern, scalar tests of each row's ends nearly always settle it.
#include "src/compiler/passes/checks/checks.h"
#include "src/compiler/vectorize/widen.h"

static int rows_to_check(const pcl_widener *w, LLVMValueRef check) {
  for (unsigned i = PCL_CHECKED_INDEX; i <= PCL_CHECKED_COUNT; i++)
    if (pcl_rows_of(w, LLVMGetOperand(check, i)) > 1) return w->tile->rows;
  return 1;
}

// Whether every lane passes, idle or not. NULL if scalars cannot tell.
static LLVMValueRef build_ends_pass(pcl_widener *w, LLVMValueRef check) {
  LLVMValueRef index = LLVMGetOperand(check, PCL_CHECKED_INDEX), bias = LLVMGetOperand(check, PCL_CHECKED_BIAS);
  LLVMValueRef count = LLVMGetOperand(check, PCL_CHECKED_COUNT);
  const pcl_shape *shape = pcl_shape_of(w->shapes, index);
  const int64_t low = shape->pattern ? shape->pattern->low : 0;
  const uint64_t span = shape->pattern ? (uint64_t)shape->pattern->high - (uint64_t)low : 0;
  if (shape->kind == PCL_SHAPE_VARYING || span > INT32_MAX || !pcl_is_row_uniform(pcl_shape_of(w->shapes, bias)) ||
      !pcl_is_row_uniform(pcl_shape_of(w->shapes, count)))
    return NULL;
  LLVMTypeRef type = LLVMTypeOf(index);
  LLVMValueRef all = LLVMConstAllOnes(LLVMInt1TypeInContext(w->job->context));
  for (int row = 0; row < rows_to_check(w, check); row++) {
    LLVMValueRef shift = LLVMBuildAdd(w->b, pcl_first_lane(w, bias, row), pcl_integer(type, low), "");
    LLVMValueRef room = pcl_build_binary_intrinsic(w->job, "llvm.usub.sat", pcl_first_lane(w, count, row),
                                                   pcl_integer(type, (int64_t)span));
    LLVMValueRef lowest = LLVMBuildAdd(w->b, pcl_first_lane(w, index, row), shift, "");
    all = LLVMBuildAnd(w->b, LLVMBuildICmp(w->b, LLVMIntULT, lowest, room, ""), all, "");
    LLVMValueRef holds =
        shape->kind == PCL_SHAPE_GUESS ? pcl_wide_of(w, index)->holds[row % pcl_rows_of(w, index)] : NULL;
    if (holds) all = LLVMBuildAnd(w->b, holds, all, "");
  }
  return all;
}

static const LLVMValueRef *build_failing_lanes(pcl_widener *w, LLVMValueRef check) {
  LLVMValueRef *failing = PCL_NEW(w->job, LLVMValueRef, (size_t)pcl_register_count(w));
  PCL_EACH_PLACE(at, w, w->tile->rows) {
    LLVMValueRef index = pcl_register(w, LLVMGetOperand(check, PCL_CHECKED_INDEX), at);
    index = LLVMBuildAdd(w->b, index, pcl_register(w, LLVMGetOperand(check, PCL_CHECKED_BIAS), at), "");
    LLVMValueRef fails =
        LLVMBuildICmp(w->b, LLVMIntUGE, index, pcl_register(w, LLVMGetOperand(check, PCL_CHECKED_COUNT), at), "");
    failing[pcl_register_index(w, at)] = pcl_mask_value(w, pcl_mask_and(w, pcl_live_lanes(w, at, true), fails));
  }
  return failing;
}

// The number of the tile's first failing lane.
static LLVMValueRef build_first_failure(pcl_widener *w, const LLVMValueRef *failing) {
  LLVMValueRef first = pcl_size_constant(w->job, 0);
  for (int i = pcl_register_count(w); i--;) {
    LLVMValueRef bits =
        LLVMBuildZExtOrBitCast(w->b, pcl_mask_bits(w, failing[i]), LLVMInt64TypeInContext(w->job->context), "");
    LLVMValueRef lane =
        pcl_build_binary_intrinsic(w->job, "llvm.cttz", bits, LLVMConstNull(LLVMInt1TypeInContext(w->job->context)));
    lane = LLVMBuildAdd(w->b, LLVMBuildTruncOrBitCast(w->b, lane, LLVMTypeOf(first), ""),
                        pcl_size_constant(w->job, (int64_t)i * w->tile->width), "");
    first = LLVMBuildSelect(w->b, LLVMBuildIsNotNull(w->b, bits, ""), lane, first, "");
  }
  return first;
}

static LLVMValueRef build_value_in(pcl_widener *w, LLVMValueRef value, LLVMValueRef lane) {
  if (pcl_is_uniform(pcl_shape_of(w->shapes, value))) return pcl_first_lane(w, value, 0);
  LLVMValueRef width = pcl_size_constant(w->job, w->tile->width), number = LLVMBuildUDiv(w->b, lane, width, "");
  LLVMValueRef lanes = NULL;
  PCL_EACH_PLACE(at, w, w->tile->rows) {
    LLVMValueRef own = pcl_register(w, value, at);
    LLVMValueRef is_here =
        LLVMBuildICmp(w->b, LLVMIntEQ, number, pcl_size_constant(w->job, pcl_register_index(w, at)), "");
    lanes = lanes ? LLVMBuildSelect(w->b, is_here, own, lanes, "") : own;
  }
  return LLVMBuildExtractElement(w->b, lanes, LLVMBuildURem(w->b, lane, width, ""), "");
}

static void report_and_leave(pcl_widener *w, LLVMValueRef check, const LLVMValueRef *failing) {
  LLVMValueRef lane = build_first_failure(w, failing), line = pcl_size_constant(w->job, pcl_tile_extent(w->tile, 0));
  LLVMValueRef local_id[3];
  for (int axis = 0; axis < 3; axis++) {
    LLVMValueRef first = w->site->local_id[w->tile->dimensions[axis]];
    if (axis < 2)
      first = LLVMBuildAdd(w->b, first, LLVMBuildBinOp(w->b, axis ? LLVMUDiv : LLVMURem, lane, line, ""), "");
    local_id[w->tile->dimensions[axis]] = first;
  }
  LLVMValueRef object = build_value_in(w, LLVMGetOperand(check, PCL_CHECKED_OBJECT), lane);
  LLVMValueRef index = build_value_in(w, LLVMGetOperand(check, PCL_CHECKED_INDEX), lane);
  pcl_build_bounds_report(w->unit, w->site->parameters[PCL_BLOCK_PARAMETER], w->site->group_id, local_id,
                          LLVMGetOperand(check, PCL_CHECKED_SITE), object, index);
  LLVMBuildRetVoid(w->b);
}

void pcl_widen_check(pcl_widener *w, LLVMValueRef check) {
  LLVMBasicBlockRef passed = pcl_append_block(w->job, "in_bounds");
  LLVMValueRef ends_pass = build_ends_pass(w, check);
  const bool is_certain =
      !w->masks && pcl_shape_of(w->shapes, LLVMGetOperand(check, PCL_CHECKED_INDEX))->kind == PCL_SHAPE_PATTERN;
  // The narrow tiles then make the report, which saves a wide one much code.
  const bool gives_up = pcl_may_give_up_at(w->shapes, check);
  if (ends_pass) {
    LLVMBasicBlockRef doubt = gives_up && is_certain ? w->site->give_up : pcl_append_block(w->job, "check_lanes");
    pcl_build_likely_branch(w->job, ends_pass, passed, doubt);
    LLVMPositionBuilderAtEnd(w->b, doubt);
  }
  if (!(ends_pass && gives_up && is_certain)) {
    const LLVMValueRef *failing = build_failing_lanes(w, check);
    LLVMBasicBlockRef failed = gives_up ? w->site->give_up : pcl_append_block(w->job, "out_of_bounds");
    pcl_build_likely_branch(w->job, LLVMBuildNot(w->b, pcl_any_lane(w, failing, pcl_register_count(w)), ""), passed,
                            failed);
    LLVMPositionBuilderAtEnd(w->b, failed);
    if (!gives_up) report_and_leave(w, check, failing);
  }
  LLVMPositionBuilderAtEnd(w->b, passed);
}
