#include "src/compiler/compiler.h"

#include "src/compiler/frontend/frontend.h"
#include "src/compiler/frontend/intermediate.h"
#include "src/compiler/loader/loader.h"
#include "src/compiler/targets/cpu/generate.h"
#include "src/compiler/targets/vc4/generate.h"
#ifdef PCL_WITH_CUDA
#include "src/compiler/targets/ptx/generate.h"
#endif

const pcl_compiler pcl_the_compiler = {
    .build = pcl_build_source,
    .compile = pcl_compile_source,
    .inspect = pcl_inspect_intermediate,
    .link = pcl_link_modules,
    .generate_cpu = pcl_generate_cpu,
    .generate_vc4 = pcl_generate_vc4,
#ifdef PCL_WITH_CUDA
    .generate_ptx = pcl_generate_ptx,
#endif
    .load = pcl_load_code,
    .instruction_size = pcl_instruction_size,
    .name_for_perf = pcl_name_code,
    .unload = pcl_unload_code,
};
