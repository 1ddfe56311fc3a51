// What has no vector form runs in a loop over the lanes, with its operands and results in arrays on the stack.
#include "src/compiler/vectorize/widen.h"

enum { UNROLLED_LANES = 8 };

// An array for each field of a value; i1 is kept as a byte.
typedef struct lane_arrays {
  LLVMTypeRef type;
  LLVMValueRef *fields;
} lane_arrays;

static unsigned field_count(LLVMTypeRef type) { return pcl_is_struct(type) ? LLVMCountStructElementTypes(type) : 1; }

static LLVMTypeRef field_type(LLVMTypeRef type, unsigned i) {
  return pcl_is_struct(type) ? LLVMStructGetTypeAtIndex(type, i) : type;
}

static LLVMTypeRef stored_type(const pcl_widener *w, LLVMTypeRef type) {
  if (!pcl_is_integer(type)) return type;
  return LLVMIntTypeInContext(w->job->context, 8 * (unsigned)LLVMABISizeOfType(w->unit->layout, type));
}

static lane_arrays make_arrays(const pcl_widener *w, LLVMTypeRef type) {
  const lane_arrays arrays = {type, PCL_NEW(w->job, LLVMValueRef, field_count(type))};
  for (unsigned i = 0; i < field_count(type); i++) {
    LLVMTypeRef array = LLVMArrayType2(stored_type(w, field_type(type, i)), (uint64_t)pcl_tile_lanes(w->tile));
    arrays.fields[i] = pcl_build_variable(w->job, array);
    LLVMSetAlignment(arrays.fields[i], 4 * (unsigned)w->unit->target->lanes);
  }
  return arrays;
}

static void write_lanes(pcl_widener *w, const lane_arrays *arrays, LLVMValueRef lane, LLVMValueRef value,
                        bool is_wide) {
  for (unsigned i = 0; i < field_count(arrays->type); i++) {
    LLVMTypeRef stored = stored_type(w, field_type(arrays->type, i));
    LLVMValueRef field = pcl_is_struct(arrays->type) ? LLVMBuildExtractValue(w->b, value, i, "") : value;
    if (pcl_is_integer(stored))
      field = LLVMBuildZExtOrBitCast(w->b, field, is_wide ? pcl_wide_type(w, stored) : stored, "");
    pcl_build_store(w->job, field, LLVMBuildGEP2(w->b, stored, arrays->fields[i], &lane, 1, ""), 1);
  }
}

static LLVMValueRef read_lanes(pcl_widener *w, const lane_arrays *arrays, LLVMValueRef lane, bool is_wide) {
  LLVMValueRef value = LLVMGetPoison(is_wide ? pcl_wide_type(w, arrays->type) : arrays->type);
  for (unsigned i = 0; i < field_count(arrays->type); i++) {
    LLVMTypeRef type = field_type(arrays->type, i);
    LLVMTypeRef stored = stored_type(w, type);
    LLVMValueRef field = pcl_build_load(w->job, is_wide ? pcl_wide_type(w, stored) : stored,
                                        LLVMBuildGEP2(w->b, stored, arrays->fields[i], &lane, 1, ""), 1);
    if (pcl_is_integer(stored))
      field = LLVMBuildTruncOrBitCast(w->b, field, is_wide ? pcl_wide_type(w, type) : type, "");
    value = pcl_is_struct(arrays->type) ? LLVMBuildInsertValue(w->b, value, field, i, "") : field;
  }
  return value;
}

static LLVMValueRef first_lane_of(const pcl_widener *w, pcl_place at) {
  return pcl_size_constant(w->job, (int64_t)pcl_register_index(w, at) * w->tile->width);
}

typedef struct lane_loop {
  LLVMValueRef inst;
  lane_arrays *operands;  // without fields for a uniform one
  lane_arrays live, results;
} lane_loop;

static void run_lane(pcl_widener *w, const lane_loop *loop, LLVMValueRef lane) {
  LLVMBasicBlockRef next = NULL;
  if (loop->live.fields) {
    LLVMBasicBlockRef live = pcl_append_block(w->job, "lane");
    next = pcl_append_block(w->job, "next_lane");
    LLVMBuildCondBr(w->b, read_lanes(w, &loop->live, lane, false), live, next);
    LLVMPositionBuilderAtEnd(w->b, live);
  }
  const unsigned count = (unsigned)LLVMGetNumOperands(loop->inst);
  LLVMValueRef *operands = PCL_NEW(w->job, LLVMValueRef, count);
  for (unsigned i = 0; i < count; i++) {
    operands[i] = loop->operands[i].fields ? read_lanes(w, &loop->operands[i], lane, false)
                                           : pcl_first_lane(w, LLVMGetOperand(loop->inst, i), 0);
  }
  LLVMValueRef result = pcl_rebuild(w, loop->inst, operands, false);
  if (loop->results.fields) write_lanes(w, &loop->results, lane, result, false);
  if (!next) return;
  LLVMBuildBr(w->b, next);
  LLVMPositionBuilderAtEnd(w->b, next);
}

static void run_lanes(pcl_widener *w, const lane_loop *loop, int lanes, bool is_masked) {
  lane_loop form = *loop;
  if (!is_masked) form.live.fields = NULL;
  const bool unrolls = !is_masked && w->unit->variant->tuning && !LLVMIsACallInst(loop->inst) && lanes > UNROLLED_LANES;
  const int step = unrolls && lanes % UNROLLED_LANES == 0 ? UNROLLED_LANES : 1;
  const pcl_counted_loop counted =
      pcl_begin_loop(w->job, pcl_size_constant(w->job, 0), pcl_size_constant(w->job, lanes), step);
  for (int i = 0; i < step; i++)
    run_lane(w, &form, LLVMBuildAdd(w->b, counted.index, pcl_size_constant(w->job, i), ""));
  pcl_end_loop(w->job, &counted);
}

// Without a stack, each lane is picked out of the registers.
static LLVMValueRef serialise_register(pcl_widener *w, LLVMValueRef inst, pcl_place at) {
  pcl_job *job = w->job;
  const unsigned count = (unsigned)LLVMGetNumOperands(inst);
  LLVMValueRef *operands = PCL_NEW(job, LLVMValueRef, count);
  for (unsigned i = 0; i < count; i++) {
    LLVMValueRef operand = LLVMGetOperand(inst, i);
    const bool is_scalar = pcl_is_row_uniform(pcl_shape_of(w->shapes, operand));
    operands[i] = is_scalar ? pcl_first_lane(w, operand, at.row) : pcl_register(w, operand, at);
  }
  LLVMValueRef mask = pcl_mask_value(w, pcl_live_lanes(w, at, pcl_shape_of(w->shapes, inst)->per_row));
  LLVMValueRef results = LLVMGetFirstUse(inst) ? pcl_build_variable(job, pcl_wide_type(w, LLVMTypeOf(inst))) : NULL;
  if (results) LLVMBuildStore(w->b, LLVMConstNull(LLVMGetAllocatedType(results)), results);

  const pcl_counted_loop lanes = pcl_begin_loop(job, pcl_i32(job, 0), pcl_i32(job, w->tile->width), 1);
  LLVMBasicBlockRef live = pcl_append_block(job, "lane");
  LLVMBasicBlockRef next = pcl_append_block(job, "next_lane");
  LLVMValueRef is_picked = LLVMBuildInsertElement(
      w->b, LLVMConstNull(LLVMTypeOf(mask)), LLVMConstAllOnes(LLVMInt1TypeInContext(job->context)), lanes.index, "");
  LLVMBuildCondBr(w->b, pcl_any_lane(w, (LLVMValueRef[]){pcl_mask_and(w, mask, is_picked)}, 1), live, next);
  LLVMPositionBuilderAtEnd(w->b, live);
  for (unsigned i = 0; i < count; i++) {
    if (pcl_is_vector(LLVMTypeOf(operands[i])))
      operands[i] = LLVMBuildExtractElement(w->b, operands[i], lanes.index, "");
  }
  LLVMValueRef result = pcl_rebuild(w, inst, operands, false);
  if (results)
    LLVMBuildStore(w->b, pcl_blend(w, is_picked, pcl_splat(w, result), pcl_build_read(job, results)), results);
  LLVMBuildBr(w->b, next);
  LLVMPositionBuilderAtEnd(w->b, next);
  pcl_end_loop(job, &lanes);
  return results ? pcl_build_read(job, results) : NULL;
}

static void serialise_through_arrays(pcl_widener *w, LLVMValueRef inst) {
  const bool per_row = pcl_shape_of(w->shapes, inst)->per_row;
  const int rows = pcl_rows_of(w, inst);
  const unsigned count = (unsigned)LLVMGetNumOperands(inst);
  lane_loop loop = {.inst = inst, .operands = PCL_NEW(w->job, lane_arrays, count)};
  for (unsigned i = 0; i < count; i++) {
    LLVMValueRef operand = LLVMGetOperand(inst, i);
    if (pcl_is_uniform(pcl_shape_of(w->shapes, operand))) continue;
    loop.operands[i] = make_arrays(w, LLVMTypeOf(operand));
    PCL_EACH_PLACE(at, w, rows)
    write_lanes(w, &loop.operands[i], first_lane_of(w, at), pcl_register(w, operand, at), true);
  }
  if (LLVMGetFirstUse(inst)) loop.results = make_arrays(w, LLVMTypeOf(inst));
  const int lanes = rows * pcl_row_lanes(w->tile);

  LLVMValueRef all_live = NULL;
  if (w->masks) {
    loop.live = make_arrays(w, LLVMInt1TypeInContext(w->job->context));
    PCL_EACH_PLACE(at, w, rows) {
      LLVMValueRef mask = pcl_live_lanes(w, at, per_row);
      write_lanes(w, &loop.live, first_lane_of(w, at), pcl_mask_value(w, mask), true);
      all_live = pcl_mask_and(w, all_live, mask);
    }
  }
  if (all_live && w->unit->variant->tuning && !LLVMIsACallInst(inst)) {
    LLVMBasicBlockRef forms[] = {pcl_append_block(w->job, "all_live"), pcl_append_block(w->job, "some_live")};
    LLVMBasicBlockRef done = pcl_append_block(w->job, "lanes_done");
    LLVMBuildCondBr(w->b, pcl_all_lanes(w, all_live), forms[0], forms[1]);
    for (int is_masked = 0; is_masked < 2; is_masked++) {
      LLVMPositionBuilderAtEnd(w->b, forms[is_masked]);
      run_lanes(w, &loop, lanes, is_masked);
      LLVMBuildBr(w->b, done);
    }
    LLVMPositionBuilderAtEnd(w->b, done);
  } else {
    run_lanes(w, &loop, lanes, all_live);
  }
  if (!loop.results.fields) return;
  PCL_EACH_PLACE(at, w, rows) pcl_set_register(w, inst, at, read_lanes(w, &loop.results, first_lane_of(w, at), true));
}

void pcl_serialise(pcl_widener *w, LLVMValueRef inst) {
  if (!w->unit->target->has_word_lanes) {
    serialise_through_arrays(w, inst);
    return;
  }
  PCL_EACH_PLACE(at, w, pcl_rows_of(w, inst)) pcl_set_register(w, inst, at, serialise_register(w, inst, at));
}
