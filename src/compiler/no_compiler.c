// The runtime archive's compiler.
#include "src/compiler/compiler.h"

const pcl_compiler pcl_the_compiler = {0};
