#include "src/compiler/compiler.h"

#include "src/compiler/frontend/frontend.h"
#include "src/compiler/frontend/intermediate.h"
#include "src/compiler/loader/loader.h"
#include "src/compiler/targets/cpu/generate.h"
#include "src/compiler/targets/vc4/generate.h"

const pcl_compiler pcl_the_compiler = {
    .build = pcl_build_source,
    .compile = pcl_compile_source,
    .inspect = pcl_inspect_intermediate,
    .link = pcl_link_modules,
    .generate_cpu = pcl_generate_cpu,
    .generate_vc4 = pcl_generate_vc4,
    .load = pcl_load_code,
    .instruction_size = pcl_instruction_size,
    .unload = pcl_unload_code,
};
