#include "src/compiler/vectorize/profile.h"

#include "src/compiler/support/pointers.h"
#include "src/compiler/vectorize/access_groups.h"

enum {
  ASSUMED_TRIPS = 16,
  MAX_REGULAR_STRIDE = 32,
  SCATTER_COST = 3,
  GATHER_SIZE = 4,
  INSTRUCTIONS_PER_LANE = 3,
  SHUFFLED_FIELD_SIZE = 3,
  SCATTERED_FIELD_SIZE = 12
};

static bool is_vector_work(const pcl_shapes *shapes, LLVMValueRef inst) {
  if (LLVMIsATerminatorInst(inst) || LLVMIsAPHINode(inst) || LLVMIsAGetElementPtrInst(inst) || pcl_is_barrier(inst))
    return false;
  if (pcl_address_of(inst)) return !pcl_is_row_uniform(pcl_shape_of(shapes, pcl_address_of(inst)));
  return pcl_shape_of(shapes, inst)->kind == PCL_SHAPE_VARYING && !LLVMIsAAllocaInst(inst);
}

static bool is_regular(const pcl_shapes *shapes, LLVMValueRef access) {
  LLVMValueRef address = pcl_address_of(access);
  if (!pcl_is_plain_access(access)) return false;
  if (LLVMIsAAllocaInst(pcl_root_of(address))) {
    return !LLVMIsAGetElementPtrInst(address) ||
           pcl_is_row_uniform(pcl_shape_of(shapes, LLVMGetOperand(address, (unsigned)LLVMGetNumOperands(address) - 1)));
  }
  const pcl_shape *shape = pcl_shape_of(shapes, address);
  if (shape->kind == PCL_SHAPE_VARYING) return false;
  const int64_t stride = pcl_offset_at(shape->pattern, 1);
  return stride >= -MAX_REGULAR_STRIDE && stride <= MAX_REGULAR_STRIDE;
}

static uint64_t widest_value(const pcl_shapes *shapes, LLVMValueRef inst) {
  LLVMTypeRef type = pcl_address_of(inst) ? pcl_accessed_type(inst) : LLVMTypeOf(inst);
  if (LLVMIsACmpInst(inst) || LLVMIsATruncInst(inst)) type = LLVMTypeOf(LLVMGetOperand(inst, 0));
  return LLVMTypeIsSized(type) ? LLVMSizeOfTypeInBits(shapes->unit->layout, type) : UINT64_MAX;
}

int pcl_lane_by_lane_size(const pcl_shapes *shapes, LLVMValueRef inst) {
  LLVMValueRef address = pcl_address_of(inst);
  if (!address || pcl_shape_of(shapes, address)->kind != PCL_SHAPE_VARYING || is_regular(shapes, inst)) return 0;
  const bool has_instruction =
      shapes->unit->target->has_masks && pcl_is_plain_access(inst) && widest_value(shapes, inst) >= 32;
  return has_instruction ? GATHER_SIZE : INSTRUCTIONS_PER_LANE * shapes->tile.width;
}

bool pcl_uses_dimension(pcl_job *job, LLVMValueRef function, int dimension) {
  PCL_EACH(inst, pcl_instructions_of(job, function)) {
    const pcl_id id = pcl_id_of(inst);
    if ((id.kind == PCL_GLOBAL_ID || id.kind == PCL_LOCAL_ID) && id.dimension == dimension) return true;
  }
  return false;
}

// What stays in registers all through the loop: its own phis, and the vectors that it takes from outside, which
// count half because they can be read from memory instead.
static int count_live_registers(const pcl_shapes *shapes, int header) {
  pcl_job *job = shapes->unit->job;
  pcl_map seen = {0};
  int halves = 0;
  PCL_EACH(inst, pcl_instructions_in(job, &shapes->flow, header, shapes->flow.nodes[header].loop_end)) {
    for (int i = -1; i < LLVMGetNumOperands(inst); i++) {
      LLVMValueRef value = i < 0 ? inst : LLVMGetOperand(inst, (unsigned)i);
      const bool is_carried =
          LLVMIsAPHINode(inst) && LLVMGetInstructionParent(inst) == shapes->flow.nodes[header].block;
      const bool stays = i < 0 ? is_carried : !is_carried && !pcl_loop_defines(&shapes->flow, header, value);
      if (!stays || pcl_shape_of(shapes, value)->kind != PCL_SHAPE_VARYING || pcl_map_get(&seen, value)) continue;
      pcl_map_put(job, &seen, value, value);
      halves += (is_carried ? 2 : 1) << (LLVMSizeOfTypeInBits(shapes->unit->layout, LLVMTypeOf(value)) > 32);
    }
  }
  return (halves + 1) / 2;
}

// `group` is NULL for an access that is not plain.
static void note_access(pcl_profile *profile, const pcl_shapes *shapes, LLVMValueRef access,
                        const pcl_access_group *group, double weight) {
  const bool is_scattered = !is_regular(shapes, access);
  const bool is_store = LLVMIsAStoreInst(access);
  const pcl_shape *address = pcl_shape_of(shapes, pcl_address_of(access));
  if (group && group->length > 1) {
    profile->shuffled += weight;
    profile->size += is_scattered ? SCATTERED_FIELD_SIZE : SHUFFLED_FIELD_SIZE;
  } else {
    profile->size += pcl_lane_by_lane_size(shapes, access);
  }
  if (group) {
    const int record = group->length * group->element_size;
    if (weight == 1 && record > profile->widest_record) profile->widest_record = record;
    profile->has_far_lanes |= is_scattered && address->pattern;
    const double bytes = pcl_space_of(group->base) == PCL_LOCAL_SPACE ? 0 : weight * group->element_size;
    profile->bytes_moved += bytes;
    if (is_store && address->pattern) profile->bytes_streamed += bytes;
  }
  if (group && group->leader != access) {
    profile->arithmetic += weight;
  } else if (is_scattered) {
    profile->scattered += is_store ? SCATTER_COST * weight : weight;
    if (LLVMIsALoadInst(access) && !address->pattern) profile->has_gathers[pcl_windows_for(address)] = true;
  } else {
    profile->regular += weight;
  }
}

pcl_profile pcl_profile_function(pcl_unit *unit, LLVMValueRef function, const int dimensions[3]) {
  const pcl_tile probe = {.width = unit->target->lanes,
                          .columns = 1,
                          .rows = 2,
                          .speculates = true,
                          .dimensions = {dimensions[0], dimensions[1], dimensions[2]}};
  const pcl_shapes *shapes = pcl_find_shapes(unit, function, &probe);
  const pcl_flow *flow = &shapes->flow;
  const pcl_map groups = pcl_group_accesses(shapes);
  pcl_profile profile = {0};
  double *loop_work = PCL_NEW(unit->job, double, (size_t)flow->count);
  int *loop_sizes = PCL_NEW(unit->job, int, (size_t)flow->count);
  int heaviest = PCL_NO_NODE;
  for (int node = 0; node < flow->count; node++) {
    double weight = 1;
    for (int depth = pcl_loop_depth(flow, node); depth; depth--) weight *= ASSUMED_TRIPS;
    const int loop = flow->nodes[node].loop;
    PCL_EACH_INSTRUCTION(inst, flow->nodes[node].block) {
      const pcl_shape *shape = pcl_shape_of(shapes, inst);
      if (pcl_is_barrier(inst)) profile.barriers += weight;
      profile.may_give_up_late |=
          loop != PCL_NO_NODE && LLVMIsAICmpInst(inst) && shape->kind == PCL_SHAPE_PATTERN && shape->test.kinds;
      profile.retries_swaps |= loop != PCL_NO_NODE && LLVMIsAAtomicCmpXchgInst(inst);
      if (!is_vector_work(shapes, inst)) continue;
      profile.size++;
      if (pcl_address_of(inst)) {
        note_access(&profile, shapes, inst, pcl_map_get(&groups, inst), weight);
      } else {
        profile.arithmetic += weight;
      }
      if (!shape->per_row) profile.shared_by_rows += weight;
      const uint64_t bits = widest_value(shapes, inst);
      if (bits <= 16) *(bits <= 8 ? &profile.on_bytes : &profile.on_shorts) += weight;
      if (bits == 64) profile.on_longs += weight;
      if (loop == PCL_NO_NODE) continue;
      loop_work[loop] += weight;
      loop_sizes[loop]++;
      if (heaviest == PCL_NO_NODE || loop_work[loop] > loop_work[heaviest]) heaviest = loop;
    }
  }
  if (heaviest == PCL_NO_NODE) return profile;
  profile.live_registers = count_live_registers(shapes, heaviest);
  profile.loop_size = loop_sizes[heaviest];
  profile.loop_diverges = shapes->steps[heaviest].loop_diverges;
  return profile;
}
