// Ids, votes and ballots of sub-groups, each of which is one work-item.
#include "src/compiler/builtins/library/work_item.h"

BUILTIN uint get_sub_group_size(void) { return 1; }
BUILTIN uint get_max_sub_group_size(void) { return 1; }
BUILTIN uint get_sub_group_local_id(void) { return 0; }
BUILTIN uint get_sub_group_id(void) { return index_in_group(); }
BUILTIN uint get_num_sub_groups(void) { return group_size(); }

BUILTIN uint get_enqueued_num_sub_groups(void) {
  return get_enqueued_local_size(0) * get_enqueued_local_size(1) * get_enqueued_local_size(2);
}

BUILTIN void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order, memory_scope scope);
BUILTIN void sub_group_barrier(cl_mem_fence_flags flags) {}
BUILTIN void sub_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  atomic_work_item_fence(flags, memory_order_acq_rel, scope);
}

BUILTIN int sub_group_elect(void) { return 1; }
BUILTIN int sub_group_all(int predicate) { return predicate != 0; }
BUILTIN int sub_group_any(int predicate) { return predicate != 0; }
BUILTIN int sub_group_non_uniform_all(int predicate) { return predicate != 0; }
BUILTIN int sub_group_non_uniform_any(int predicate) { return predicate != 0; }

BUILTIN uint4 sub_group_ballot(int predicate) { return (uint4)(predicate != 0, 0, 0, 0); }
BUILTIN int sub_group_inverse_ballot(uint4 ballot) { return ballot.x & 1; }
BUILTIN int sub_group_ballot_bit_extract(uint4 ballot, uint index) { return ballot[index / 32 % 4] >> index & 1; }
BUILTIN uint sub_group_ballot_bit_count(uint4 ballot) { return ballot.x & 1; }
BUILTIN uint sub_group_ballot_inclusive_scan(uint4 ballot) { return ballot.x & 1; }
BUILTIN uint sub_group_ballot_exclusive_scan(uint4 ballot) { return 0; }
BUILTIN uint sub_group_ballot_find_lsb(uint4 ballot) { return 0; }
BUILTIN uint sub_group_ballot_find_msb(uint4 ballot) { return 0; }

BUILTIN uint4 get_sub_group_eq_mask(void) { return sub_group_ballot(true); }
BUILTIN uint4 get_sub_group_ge_mask(void) { return sub_group_ballot(true); }
BUILTIN uint4 get_sub_group_le_mask(void) { return sub_group_ballot(true); }
BUILTIN uint4 get_sub_group_gt_mask(void) { return sub_group_ballot(false); }
BUILTIN uint4 get_sub_group_lt_mask(void) { return sub_group_ballot(false); }
