// Makes the common files' sub-group a warp.
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_FLAVOURS_PTX_WARP_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_FLAVOURS_PTX_WARP_H_

#include "src/compiler/builtins/library/sub_group.h"

__attribute__((const)) uint warp_lane(void) __asm__("pcl.sub_group.warp_lane");

#define own_lane warp_lane
#define PCL_SUB_GROUP_SIZE 32

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_FLAVOURS_PTX_WARP_H_
