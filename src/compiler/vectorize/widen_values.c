// Values and masks, as first lanes and as registers.
#include "src/compiler/vectorize/widen.h"

LLVMTypeRef pcl_wide_type(const pcl_widener *w, LLVMTypeRef type) {
  if (!pcl_is_struct(type)) return LLVMVectorType(type, (unsigned)w->tile->width);
  const unsigned count = LLVMCountStructElementTypes(type);
  LLVMTypeRef *fields = PCL_NEW(w->job, LLVMTypeRef, count);
  for (unsigned i = 0; i < count; i++) fields[i] = pcl_wide_type(w, LLVMStructGetTypeAtIndex(type, i));
  return LLVMStructTypeInContext(w->job->context, fields, count, false);
}

pcl_wide *pcl_wide_of(pcl_widener *w, LLVMValueRef value) {
  pcl_wide *wide = pcl_map_get(&w->values, value);
  if (wide) return wide;
  const size_t rows = (size_t)pcl_rows_of(w, value);
  const size_t registers = rows * (size_t)w->tile->columns;
  wide = PCL_NEW(w->job, pcl_wide, 1);
  wide->firsts = PCL_NEW(w->job, LLVMValueRef, (2 * rows) + registers);
  wide->holds = wide->firsts + rows;
  wide->registers = wide->holds + rows;
  wide->made_in = PCL_NEW(w->job, LLVMBasicBlockRef, registers);
  pcl_map_put(w->job, &w->values, value, wide);
  return wide;
}

LLVMValueRef pcl_first_lane(pcl_widener *w, LLVMValueRef value, int row) {
  // An idle lane's poison would spread to masks and tests.
  if (LLVMIsUndef(value) && LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMTargetExtTypeKind) {
    return LLVMConstNull(LLVMTypeOf(value));
  }
  if (!LLVMIsAInstruction(value) && !LLVMIsAArgument(value)) return value;
  return pcl_wide_of(w, value)->firsts[row % pcl_rows_of(w, value)];
}

LLVMValueRef pcl_splat(pcl_widener *w, LLVMValueRef scalar) {
  LLVMTypeRef type = LLVMTypeOf(scalar);
  LLVMValueRef wide = LLVMGetPoison(pcl_wide_type(w, type));
  if (!pcl_is_struct(type)) {
    LLVMValueRef zeros = LLVMConstNull(pcl_wide_type(w, LLVMInt32TypeInContext(w->job->context)));
    return LLVMBuildShuffleVector(w->b, LLVMBuildInsertElement(w->b, wide, scalar, pcl_i32(w->job, 0), ""), wide, zeros,
                                  "");
  }
  for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++) {
    wide = LLVMBuildInsertValue(w->b, wide, pcl_splat(w, LLVMBuildExtractValue(w->b, scalar, i, "")), i, "");
  }
  return wide;
}

static LLVMValueRef build_pattern(pcl_widener *w, LLVMValueRef first, const pcl_pattern *pattern, int column) {
  LLVMTypeRef type = LLVMTypeOf(first);
  LLVMTypeRef integer = pcl_is_pointer(type) ? pcl_size_type(w->job) : type;
  LLVMValueRef offsets[PCL_MAX_WIDTH];
  for (int lane = 0; lane < w->tile->width; lane++) {
    offsets[lane] = pcl_integer(integer, pattern->offsets[(column * w->tile->width) + lane]);
  }
  LLVMValueRef vector = LLVMConstVector(offsets, (unsigned)w->tile->width);
  return pcl_is_pointer(type) ? pcl_build_offset(w->job, first, vector)
                              : LLVMBuildAdd(w->b, pcl_splat(w, first), vector, "");
}

LLVMValueRef pcl_register(pcl_widener *w, LLVMValueRef value, pcl_place at) {
  const pcl_shape *shape = pcl_shape_of(w->shapes, value);
  pcl_wide *wide = pcl_wide_of(w, value);
  if (!shape->per_row) at.row = 0;
  if (pcl_is_row_uniform(shape)) at.column = 0;
  const int index = pcl_register_index(w, at);
  if (shape->kind == PCL_SHAPE_PATTERN && wide->made_in[index] != LLVMGetInsertBlock(w->b)) {
    LLVMValueRef first = pcl_first_lane(w, value, at.row);
    wide->registers[index] = shape->pattern ? build_pattern(w, first, shape->pattern, at.column) : pcl_splat(w, first);
    wide->made_in[index] = LLVMGetInsertBlock(w->b);
  }
  return wide->registers[index];
}

void pcl_set_register(pcl_widener *w, LLVMValueRef value, pcl_place at, LLVMValueRef lanes) {
  pcl_wide_of(w, value)->registers[pcl_register_index(w, at)] = lanes;
}

LLVMValueRef pcl_blend(pcl_widener *w, LLVMValueRef mask, LLVMValueRef if_set, LLVMValueRef if_clear) {
  if (!mask || mask == LLVMConstAllOnes(LLVMTypeOf(mask))) return if_set;
  if (LLVMIsNull(mask)) return if_clear;
  LLVMTypeRef type = LLVMTypeOf(if_set);
  if (!pcl_is_struct(type)) return LLVMBuildSelect(w->b, mask, if_set, if_clear, "");
  LLVMValueRef result = LLVMGetPoison(type);
  for (unsigned i = 0; i < LLVMCountStructElementTypes(type); i++) {
    LLVMValueRef field = LLVMBuildSelect(w->b, mask, LLVMBuildExtractValue(w->b, if_set, i, ""),
                                         LLVMBuildExtractValue(w->b, if_clear, i, ""), "");
    result = LLVMBuildInsertValue(w->b, result, field, i, "");
  }
  return result;
}

LLVMValueRef pcl_mask_value(const pcl_widener *w, LLVMValueRef mask) {
  return mask ? mask : LLVMConstAllOnes(pcl_wide_type(w, LLVMInt1TypeInContext(w->job->context)));
}

static LLVMValueRef null_if_all(LLVMValueRef mask) {
  return mask && LLVMIsAConstant(mask) && mask == LLVMConstAllOnes(LLVMTypeOf(mask)) ? NULL : mask;
}

// A select, not an `and`: where `a` is clear, `b` may be poison.
LLVMValueRef pcl_mask_and(pcl_widener *w, LLVMValueRef a, LLVMValueRef b) {
  if (!null_if_all(b)) return null_if_all(a);
  return LLVMIsNull(b) ? b : pcl_blend(w, a, b, LLVMConstNull(LLVMTypeOf(b)));
}

LLVMValueRef pcl_mask_or(pcl_widener *w, LLVMValueRef a, LLVMValueRef b) {
  if (!a || !b) return NULL;
  if (LLVMIsNull(a) || a == b) return null_if_all(b);
  return null_if_all(LLVMIsNull(b) ? a : LLVMBuildOr(w->b, a, b, ""));
}

LLVMValueRef pcl_mask_bits(pcl_widener *w, LLVMValueRef mask) {
  return LLVMBuildBitCast(w->b, mask, LLVMIntTypeInContext(w->job->context, (unsigned)w->tile->width), "");
}

static LLVMValueRef truth(const pcl_widener *w, bool value) {
  return LLVMConstInt(LLVMInt1TypeInContext(w->job->context), value, false);
}

LLVMValueRef pcl_both(pcl_widener *w, LLVMValueRef a, LLVMValueRef b) {
  if (!null_if_all(a) || !null_if_all(b)) return null_if_all(a) ? a : null_if_all(b);
  return LLVMBuildAnd(w->b, a, b, "");
}

LLVMValueRef pcl_any_lane(pcl_widener *w, const LLVMValueRef *masks, int count) {
  if (!masks) return truth(w, true);
  LLVMValueRef any = masks[0];
  for (int i = 1; i < count; i++) any = pcl_mask_or(w, any, masks[i]);
  if (!any || LLVMIsAConstantVector(any) || LLVMIsNull(any)) return truth(w, !pcl_is_dead(any));
  return LLVMBuildIsNotNull(w->b, pcl_mask_bits(w, any), "");
}

LLVMValueRef pcl_all_lanes(pcl_widener *w, LLVMValueRef mask) {
  if (!mask || LLVMIsAConstantVector(mask) || LLVMIsNull(mask)) return truth(w, !null_if_all(mask));
  LLVMValueRef bits = pcl_mask_bits(w, mask);
  return LLVMBuildICmp(w->b, LLVMIntEQ, bits, LLVMConstAllOnes(LLVMTypeOf(bits)), "");
}

LLVMValueRef pcl_live_lanes(pcl_widener *w, pcl_place at, bool per_row) {
  if (!w->masks) return NULL;
  LLVMValueRef mask = null_if_all(w->masks[pcl_register_index(w, at)]);
  for (at.row = 1; !per_row && at.row < w->tile->rows; at.row++) {
    mask = pcl_mask_or(w, mask, w->masks[pcl_register_index(w, at)]);
  }
  return mask;
}
