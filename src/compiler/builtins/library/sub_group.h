// The primitives of sub-groups, which are the lanes of one register. See passes/sub_groups.h.
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_SUB_GROUP_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_SUB_GROUP_H_

#include "src/compiler/builtins/library/builtin.h"

// After builtin.h, which gives it its types.
#include "src/base/launch.h"

#define EXCHANGE __attribute__((convergent))

__attribute__((const)) uint own_lane(void) __asm__("pcl.sub_group.lane");
EXCHANGE void synchronise_lanes(void) __asm__("pcl.sub_group.barrier");
EXCHANGE uint ballot(uint predicate) __asm__("pcl.sub_group.ballot");
EXCHANGE uint shuffle_32(uint x, uint lane) __asm__("pcl.sub_group.shuffle.i32");
EXCHANGE ulong shuffle_64(ulong x, uint lane) __asm__("pcl.sub_group.shuffle.i64");
EXCHANGE uint fill_idle_32(uint x, uint filling) __asm__("pcl.sub_group.fill_idle.i32");
EXCHANGE ulong fill_idle_64(ulong x, ulong filling) __asm__("pcl.sub_group.fill_idle.i64");

HELPER uint first_live_lane(void) { return __builtin_ctz(ballot(1)); }

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_SUB_GROUP_H_
