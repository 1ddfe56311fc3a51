#include "src/compiler/builtins/library/flavours/ptx/warp.h"

// After warp.h, which it depends on.
#include "src/compiler/builtins/library/sub_group_queries.cl"
