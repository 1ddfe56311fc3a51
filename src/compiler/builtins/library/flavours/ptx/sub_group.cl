#include "src/compiler/builtins/library/flavours/ptx/warp.h"

#define COLLECTIVES "src/compiler/builtins/library/flavours/ptx/collectives.h"
#include "src/compiler/builtins/library/sub_group.cl"
