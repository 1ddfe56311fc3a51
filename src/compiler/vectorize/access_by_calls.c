#include "src/compiler/vectorize/access_by_calls.h"

#include "src/compiler/support/pointers.h"

// Of that many registers from the access's on.
static int64_t stride_of(const pcl_register_access *a, int registers) {
  const pcl_pattern *pattern = pcl_shape_of(a->w->shapes, a->group->base)->pattern;
  const int first = a->at.column * a->w->tile->width;
  const int64_t stride = pcl_offset_at(pattern, first + 1) - pcl_offset_at(pattern, first);
  for (int lane = first + 1; lane < first + (registers * a->w->tile->width); lane++) {
    if (pcl_offset_at(pattern, lane) - pcl_offset_at(pattern, lane - 1) != stride) return 0;
  }
  return stride;
}

static bool is_certain(const pcl_register_access *a) {
  return pcl_shape_of(a->w->shapes, a->group->base)->kind == PCL_SHAPE_PATTERN;
}

static int count_joined_registers(const pcl_register_access *a) {
  const int count = (int)pcl_min(a->w->tile->columns - a->at.column, PCL_MAX_LANE_REGISTERS);
  const bool is_word = a->group->length == 1 && a->group->element_size == 4 && a->group->alignment >= 4;
  return !a->is_load && is_word && is_certain(a) && stride_of(a, count) == 4 ? count : 1;
}

pcl_values pcl_begin_lane_operands(pcl_job *job, const int64_t *facts, LLVMValueRef addresses) {
  pcl_values operands = {0};
  for (int i = 0; i < PCL_LANE_ADDRESSES; i++) pcl_values_add(job, &operands, pcl_i32(job, facts[i]));
  pcl_values_add(job, &operands, addresses);
  return operands;
}

static pcl_values begin_operands(const pcl_register_access *a, int position, int registers, bool per_row) {
  pcl_widener *w = a->w;
  const int64_t offset = (int64_t)position * a->group->element_size;
  const int64_t facts[PCL_LANE_ADDRESSES] = {[PCL_LANE_STRIDE] = stride_of(a, 1),
                                             [PCL_LANE_IS_CERTAIN] = is_certain(a),
                                             [PCL_LANE_ALIGNMENT] = pcl_alignment_at(a->group->alignment, offset),
                                             [PCL_LANE_IS_SIGNAL] = pcl_is_signal(a->group->leader),
                                             [PCL_LANE_REGISTERS] = registers};
  pcl_values operands = pcl_begin_lane_operands(
      w->job, facts,
      pcl_build_constant_offset(w->job, pcl_register(w, a->group->base, a->at), a->group->offset + offset));
  for (pcl_place at = a->at; at.column < a->at.column + registers; at.column++)
    pcl_values_add(w->job, &operands, pcl_mask_value(w, pcl_live_lanes(w, at, per_row)));
  return operands;
}

LLVMValueRef pcl_build_lane_access(const pcl_unit *unit, LLVMTypeRef loaded, pcl_values operands) {
  LLVMTypeRef type = LLVMFunctionType(loaded ? loaded : LLVMVoidTypeInContext(unit->job->context), NULL, 0, true);
  LLVMValueRef function = LLVMAddFunction(unit->module, loaded ? PCL_LANE_LOAD : PCL_LANE_STORE, type);
  return pcl_build_call(unit->job, function, operands.items, (unsigned)operands.count);
}

void pcl_access_by_calls(const pcl_register_access *access, int rows, bool per_row, LLVMValueRef *values) {
  pcl_register_access a = *access;
  const int length = a.group->length;
  int registers = 1;
  PCL_EACH_PLACE(at, a.w, rows) {
    if (--registers) continue;
    a.at = at;
    registers = count_joined_registers(&a);
    LLVMValueRef *fields = values + ((ptrdiff_t)pcl_register_index(a.w, at) * length);
    for (int i = 0; a.is_load && i < length; i++) {
      if (!a.group->members[i]) continue;
      fields[i] = pcl_build_lane_access(a.w->unit, pcl_wide_type(a.w, a.element), begin_operands(&a, i, 1, per_row));
    }
    if (a.is_load) continue;
    pcl_values operands = begin_operands(&a, 0, registers, per_row);
    for (int i = 0; i < registers * length; i++) pcl_values_add(a.w->job, &operands, fields[i]);
    pcl_build_lane_access(a.w->unit, NULL, operands);
  }
}
