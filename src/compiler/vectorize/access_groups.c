#include "src/compiler/vectorize/access_groups.h"

#include <stdlib.h>

#include "src/compiler/passes/checks/checks.h"
#include "src/compiler/support/pointers.h"

enum { MAX_OPEN_SETS = 16, MAX_GAP = 3 };

typedef struct access {
  pcl_access_group alone;
  int order;
} access;

// Accesses from one base that can still all move to one place.
typedef struct open_set {
  access items[4 * PCL_MAX_GROUP_LENGTH];
  int count;
} open_set;

typedef struct grouper {
  const pcl_shapes *shapes;
  pcl_map groups;
  open_set open[MAX_OPEN_SETS];
  int order;
} grouper;

pcl_access_group pcl_lone_access(const pcl_shapes *shapes, LLVMValueRef access) {
  pcl_access_group group = {.members = {access},
                            .length = 1,
                            .leader = access,
                            .element_size = (int)LLVMStoreSizeOfType(shapes->unit->layout, pcl_accessed_type(access)),
                            .alignment = LLVMGetAlignment(access)};
  group.base =
      pcl_strip_constant_offsets(shapes->unit->job, shapes->unit->layout, pcl_address_of(access), &group.offset);
  return group;
}

bool pcl_fills_registers(const pcl_shapes *shapes, const pcl_pattern *pattern, int size) {
  const int width = shapes->tile.width;
  int64_t low = 0;
  int64_t high = 0;
  for (int lane = 1; lane < width; lane++) {
    const int64_t offset = pcl_offset_at(pattern, lane);
    low = offset < low ? offset : low;
    high = offset > high ? offset : high;
  }
  return (uint64_t)high - (uint64_t)low == (uint64_t)size * (uint64_t)(width - 1);
}

static int by_offset(const void *a, const void *b) {
  const int64_t x = ((const access *)a)->alone.offset;
  const int64_t y = ((const access *)b)->alone.offset;
  return (x > y) - (x < y);
}

// Lanes' records do not overlap, or else each member is better done alone.
static int longest_group(const grouper *g, const pcl_access_group *first) {
  const pcl_shape *shape = pcl_shape_of(g->shapes, first->base);
  if (!shape->pattern || !shape->pattern->offsets[1]) return PCL_MAX_GROUP_LENGTH;
  const int64_t stride = shape->pattern->offsets[1] / first->element_size;
  if (stride <= -PCL_MAX_GROUP_LENGTH || stride >= PCL_MAX_GROUP_LENGTH) return PCL_MAX_GROUP_LENGTH;
  return (int)llabs(stride);
}

static void close_set(grouper *g, open_set *set) {
  qsort(set->items, (size_t)set->count, sizeof *set->items, by_offset);
  pcl_access_group *group = NULL;
  int leader_order = 0;
  for (const access *item = set->items; item < set->items + set->count; item++) {
    const bool is_load = LLVMIsALoadInst(item->alone.leader);
    const uint64_t distance = group ? (uint64_t)item->alone.offset - (uint64_t)group->offset : 0;
    const uint64_t position = distance / (uint64_t)item->alone.element_size;
    if (!group || distance % (uint64_t)group->element_size || position >= (uint64_t)longest_group(g, group) ||
        position > (uint64_t)group->length + (is_load ? MAX_GAP : 0)) {
      group = PCL_NEW(g->shapes->unit->job, pcl_access_group, 1);
      *group = item->alone;
      leader_order = item->order;
    } else {
      group->members[position] = item->alone.leader;
      group->length = (int)position + 1;
      if (is_load == (item->order < leader_order)) {
        group->leader = item->alone.leader;
        leader_order = item->order;
      }
    }
    pcl_map_put(g->shapes->unit->job, &g->groups, item->alone.leader, group);
  }
  set->count = 0;
}

static bool is_exclusive(LLVMValueRef root) {
  return LLVMIsAArgument(root) && pcl_has_attribute(LLVMGetParamParent(root), pcl_parameter_index(root) + 1, "noalias");
}

static bool may_overlap(const pcl_access_group *a, const pcl_access_group *b) {
  if (a->base == b->base) {
    const uint64_t distance = (uint64_t)b->offset - (uint64_t)a->offset;
    return distance < (uint64_t)a->element_size || -distance < (uint64_t)b->element_size;
  }
  LLVMValueRef x = pcl_root_of(a->base);
  LLVMValueRef y = pcl_root_of(b->base);
  const bool are_objects =
      (LLVMIsAArgument(x) || LLVMIsAGlobalVariable(x)) && (LLVMIsAArgument(y) || LLVMIsAGlobalVariable(y));
  return x == y || !are_objects || !(is_exclusive(x) || is_exclusive(y));
}

static bool belongs(const open_set *set, const pcl_access_group *access) {
  const pcl_access_group *first = &set->items[0].alone;
  return set->count && first->base == access->base && first->element_size == access->element_size &&
         pcl_opcode(first->leader) == pcl_opcode(access->leader);
}

// A later load of the set would move up past `access`, and an earlier store down past it.
static bool must_close(const open_set *set, const pcl_access_group *access) {
  const bool holds_loads = LLVMIsALoadInst(set->items[0].alone.leader);
  const bool is_load = LLVMIsALoadInst(access->leader);
  if (holds_loads && !is_load && set->items[0].alone.base == access->base) return true;
  if (holds_loads && is_load && !belongs(set, access)) return false;
  for (int i = 0; i < set->count; i++) {
    if (may_overlap(&set->items[i].alone, access)) return true;
  }
  return set->count == PCL_COUNT_OF(set->items);
}

static void add_access(grouper *g, LLVMValueRef inst) {
  const pcl_access_group alone = pcl_lone_access(g->shapes, inst);
  open_set *home = NULL;
  for (open_set *set = g->open; set < g->open + MAX_OPEN_SETS; set++) {
    if (set->count && must_close(set, &alone)) close_set(g, set);
    if (belongs(set, &alone) || (!home && !set->count)) home = set;
  }
  if (pcl_is_row_uniform(pcl_shape_of(g->shapes, alone.base))) return;
  if (!home) {
    home = &g->open[g->order % MAX_OPEN_SETS];
    close_set(g, home);
  }
  home->items[home->count++] = (access){alone, g->order++};
}

pcl_map pcl_group_accesses(const pcl_shapes *shapes) {
  grouper g = {.shapes = shapes};
  PCL_EACH(inst, shapes->instructions) {
    if (pcl_is_plain_access(inst) && !pcl_is_signal(inst)) {
      add_access(&g, inst);
    } else if (!pcl_is_pure(inst) && !pcl_is_hint(inst) && !pcl_is_bounds_check(shapes->unit, inst)) {
      for (open_set *set = g.open; set < g.open + MAX_OPEN_SETS; set++) close_set(&g, set);
    }
  }
  return g.groups;
}
