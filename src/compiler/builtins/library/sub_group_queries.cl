// Ids, votes and ballots of sub-groups. Each is a run of linear local ids, and only a group's last may be short.
#include "src/compiler/builtins/library/sub_group.h"
#include "src/compiler/builtins/library/work_item.h"

HELPER uint first_in_group(void) { return (uint)index_in_group() - own_lane(); }
HELPER uint sub_groups_of(uint items) { return (items + PCL_SUB_GROUP_SIZE - 1) / PCL_SUB_GROUP_SIZE; }

BUILTIN uint get_max_sub_group_size(void) { return PCL_SUB_GROUP_SIZE; }
BUILTIN uint get_sub_group_local_id(void) { return own_lane(); }
BUILTIN uint get_sub_group_id(void) { return first_in_group() / PCL_SUB_GROUP_SIZE; }
BUILTIN uint get_num_sub_groups(void) { return sub_groups_of(group_size()); }

BUILTIN uint get_sub_group_size(void) {
  const uint items = group_size();
  return items % PCL_SUB_GROUP_SIZE ? MIN(items - first_in_group(), (uint)PCL_SUB_GROUP_SIZE) : PCL_SUB_GROUP_SIZE;
}

BUILTIN uint get_enqueued_num_sub_groups(void) {
  return sub_groups_of(get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2));
}

BUILTIN void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order, memory_scope scope);
BUILTIN void sub_group_barrier(cl_mem_fence_flags flags) { synchronise_lanes(); }
BUILTIN void sub_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  atomic_work_item_fence(flags, memory_order_acq_rel, scope);
  synchronise_lanes();
}

BUILTIN int sub_group_elect(void) { return own_lane() == first_live_lane(); }
BUILTIN int sub_group_all(int predicate) { return !ballot(!predicate); }
BUILTIN int sub_group_any(int predicate) { return !!ballot(predicate); }
BUILTIN int sub_group_non_uniform_all(int predicate) { return sub_group_all(predicate); }
BUILTIN int sub_group_non_uniform_any(int predicate) { return sub_group_any(predicate); }

HELPER uint lanes_below(uint lane) { return lane < 32 ? (1 << lane) - 1 : UINT_MAX; }
HELPER uint members(uint4 bits) { return bits.x & lanes_below(PCL_SUB_GROUP_SIZE); }
HELPER uint4 as_ballot(uint bits) { return (uint4)(members((uint4)bits), 0, 0, 0); }

BUILTIN uint4 sub_group_ballot(int predicate) { return as_ballot(ballot(predicate)); }
BUILTIN int sub_group_inverse_ballot(uint4 bits) { return bits.x >> own_lane() & 1; }
BUILTIN int sub_group_ballot_bit_extract(uint4 bits, uint index) { return bits[index / 32 % 4] >> index & 1; }
BUILTIN uint sub_group_ballot_bit_count(uint4 bits) { return __builtin_popcount(members(bits)); }
BUILTIN uint sub_group_ballot_inclusive_scan(uint4 bits) {
  return __builtin_popcount(bits.x & lanes_below(own_lane() + 1));
}
BUILTIN uint sub_group_ballot_exclusive_scan(uint4 bits) {
  return __builtin_popcount(bits.x & lanes_below(own_lane()));
}
BUILTIN uint sub_group_ballot_find_lsb(uint4 bits) { return __builtin_ctzg(members(bits), 0); }
BUILTIN uint sub_group_ballot_find_msb(uint4 bits) { return 31 - __builtin_clzg(members(bits), 31); }

BUILTIN uint4 get_sub_group_eq_mask(void) { return as_ballot(1 << own_lane()); }
BUILTIN uint4 get_sub_group_ge_mask(void) { return as_ballot(~lanes_below(own_lane())); }
BUILTIN uint4 get_sub_group_gt_mask(void) { return as_ballot(~lanes_below(own_lane() + 1)); }
BUILTIN uint4 get_sub_group_le_mask(void) { return as_ballot(lanes_below(own_lane() + 1)); }
BUILTIN uint4 get_sub_group_lt_mask(void) { return as_ballot(lanes_below(own_lane())); }
