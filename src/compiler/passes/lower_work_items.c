#include <string.h>

#include "src/compiler/passes/passes.h"
#include "src/compiler/passes/primitives.h"
#include "src/compiler/passes/sub_groups.h"

typedef struct query {
  const char *name;
  int64_t beyond;  // the answer for a dimension above 2
  pcl_id_kind id;
  bool is_group_size;
  size_t field;  // of the launch header, for the rest
} query;

static const query queries[] = {
    {"_Z13get_global_idj", 0, .id = PCL_GLOBAL_ID},
    {"_Z12get_local_idj", 0, .id = PCL_LOCAL_ID},
    {"_Z12get_group_idj", 0, .id = PCL_GROUP_ID},
    {"_Z14get_local_sizej", 1, .is_group_size = true},
    {"_Z15get_global_sizej", 1, .field = offsetof(pcl_launch_header, global_size)},
    {"_Z17get_global_offsetj", 0, .field = offsetof(pcl_launch_header, global_offset)},
    {"_Z23get_enqueued_local_sizej", 1, .field = offsetof(pcl_launch_header, local_size)},
    {"_Z14get_num_groupsj", 1, .field = offsetof(pcl_launch_header, group_count)},
};

// What the application sees of its own groups where the header has larger ones; NULL if that makes no difference.
static LLVMValueRef build_merged_answer(pcl_unit *unit, const query *q, LLVMValueRef block, int dimension) {
  LLVMBuilderRef b = unit->job->builder;
  LLVMValueRef size = pcl_size_constant(unit->job, unit->merged_group_size[dimension]);
  if (q->is_group_size || q->field == offsetof(pcl_launch_header, local_size)) return size;
  if (q->field == offsetof(pcl_launch_header, group_count))
    return LLVMBuildUDiv(b, PCL_BUILD_HEADER_FIELD(unit, block, global_size, dimension), size, "");
  if (q->id != PCL_LOCAL_ID && q->id != PCL_GROUP_ID) return NULL;
  LLVMValueRef position = LLVMBuildNUWSub(b, pcl_build_id(unit, (pcl_id){PCL_GLOBAL_ID, dimension}),
                                          PCL_BUILD_HEADER_FIELD(unit, block, global_offset, dimension), "");
  return LLVMBuildBinOp(b, q->id == PCL_LOCAL_ID ? LLVMURem : LLVMUDiv, position, size, "");
}

static LLVMValueRef build_extent(pcl_unit *unit, LLVMValueRef block, int dimension) {
  return pcl_build_group_size(unit, block, pcl_build_id(unit, (pcl_id){PCL_GROUP_ID, dimension}), dimension);
}

// A local or global id from the linear local id.
static LLVMValueRef build_flat_id(pcl_unit *unit, pcl_id id, LLVMValueRef block) {
  LLVMBuilderRef b = unit->job->builder;
  LLVMTypeRef i32 = LLVMInt32TypeInContext(unit->job->context);
  LLVMValueRef local = LLVMBuildTrunc(b, pcl_build_id(unit, (pcl_id){PCL_LOCAL_ID, 0}), i32, "");
  for (int d = 0; d <= id.dimension; d++) {
    LLVMValueRef extent = LLVMBuildTrunc(b, build_extent(unit, block, d), i32, "");
    local = LLVMBuildBinOp(b, d < id.dimension ? LLVMUDiv : LLVMURem, local, extent, "");
  }
  local = LLVMBuildZExt(b, local, pcl_size_type(unit->job), "");
  if (id.kind == PCL_LOCAL_ID) return local;
  LLVMValueRef group_id = pcl_build_id(unit, (pcl_id){PCL_GROUP_ID, id.dimension});
  return LLVMBuildAdd(b, pcl_build_group_origin(unit, block, group_id, id.dimension), local, "");
}

static LLVMValueRef build_answer(pcl_unit *unit, const query *q, int dimension) {
  LLVMValueRef block = LLVMGetParam(unit->function, PCL_BLOCK_PARAMETER);
  LLVMValueRef merged = unit->merged_group_size[0] ? build_merged_answer(unit, q, block, dimension) : NULL;
  if (merged) return merged;
  if (unit->is_flat && q->id && q->id != PCL_GROUP_ID) return build_flat_id(unit, (pcl_id){q->id, dimension}, block);
  if (q->id) return pcl_build_id(unit, (pcl_id){q->id, dimension});
  if (!q->is_group_size) return pcl_build_header_field(unit, block, q->field, dimension);
  return build_extent(unit, block, dimension);
}

static LLVMValueRef build_query(pcl_unit *unit, const query *q, LLVMValueRef asked) {
  pcl_job *job = unit->job;
  LLVMValueRef answer = pcl_size_constant(job, q->beyond);
  for (int dimension = 0; dimension < 3; dimension++) {
    LLVMValueRef is_asked = LLVMBuildICmp(job->builder, LLVMIntEQ, asked, pcl_i32(job, dimension), "");
    if (LLVMIsNull(is_asked)) continue;
    LLVMValueRef value = build_answer(unit, q, dimension);
    answer = LLVMIsAConstantInt(is_asked) ? value : LLVMBuildSelect(job->builder, is_asked, value, answer, "");
  }
  return answer;
}

static void lower_call(pcl_unit *unit, LLVMValueRef call) {
  pcl_job *job = unit->job;
  const char *name = pcl_callee_name(call);
  LLVMPositionBuilderBefore(job->builder, call);
  if (!strcmp(name, PCL_SUB_GROUP_LANE_PRIMITIVE)) {
    pcl_replace_instruction(call, LLVMBuildTrunc(job->builder, pcl_build_id(unit, (pcl_id){PCL_SUB_GROUP_LANE_ID, 0}),
                                                 LLVMTypeOf(call), ""));
    return;
  }
  const bool is_group_barrier = !strcmp(name, PCL_BARRIER_BUILTIN);
  if (is_group_barrier || !strcmp(name, PCL_SUB_GROUP_BARRIER_PRIMITIVE)) {
    pcl_build_barrier(unit, is_group_barrier ? PCL_GROUP_BARRIER : PCL_SUB_GROUP_BARRIER);
    LLVMInstructionEraseFromParent(call);
    return;
  }
  if (!strcmp(name, "_Z12get_work_dimv")) {
    LLVMValueRef at = pcl_build_constant_offset(job, LLVMGetParam(unit->function, PCL_BLOCK_PARAMETER),
                                                offsetof(pcl_launch_header, work_dim));
    pcl_replace_instruction(call, pcl_build_load(job, LLVMTypeOf(call), at, sizeof(uint32_t)));
    return;
  }
  for (const query *q = queries; q < queries + PCL_COUNT_OF(queries); q++) {
    if (strcmp(name, q->name) != 0) continue;
    LLVMValueRef answer = build_query(unit, q, LLVMGetOperand(call, 0));
    pcl_replace_instruction(call, LLVMBuildIntCast2(job->builder, answer, LLVMTypeOf(call), false, ""));
    return;
  }
}

bool pcl_asks_about_group(LLVMValueRef inst) {
  for (const query *q = queries; q < queries + PCL_COUNT_OF(queries); q++) {
    if (!pcl_calls(inst, q->name)) continue;
    return q->id == PCL_LOCAL_ID || q->id == PCL_GROUP_ID || q->is_group_size ||
           q->field == offsetof(pcl_launch_header, local_size) || q->field == offsetof(pcl_launch_header, group_count);
  }
  return false;
}

void pcl_lower_work_items(pcl_unit *unit) {
  PCL_EACH(inst, pcl_instructions_of(unit->job, unit->function)) {
    if (pcl_is_hint(inst)) {
      LLVMInstructionEraseFromParent(inst);
    } else if (LLVMIsACallInst(inst)) {
      lower_call(unit, inst);
    }
  }
}
