// A portable module is Clang's SPIR output as bitcode: nothing optimised, and builtins only declared. Kernels built
// with -cl-opt-disable have the attribute "pcl-opt-disable". In an executable module, all that a kernel reaches is
// defined or builtin, and is called directly, with its own type and without recursion.
#ifndef PCL_COMPILER_FRONTEND_FRONTEND_H_
#define PCL_COMPILER_FRONTEND_FRONTEND_H_

#include "src/compiler/compiler.h"

enum { PCL_MAX_FRONTEND_MEMORY = 1 << 30 };

// See pcl_compiler.build, pcl_compiler.compile and pcl_compiler.link.
cl_int pcl_build_source(const pcl_language *language, const pcl_source *source, pcl_module *out, pcl_text *log);
cl_int pcl_compile_source(const pcl_language *language, const pcl_source *source, pcl_module *out, pcl_text *log);
cl_int pcl_link_modules(const pcl_bytes *bitcodes, uint32_t count, const char *options, pcl_module *out, pcl_text *log);

#endif  // PCL_COMPILER_FRONTEND_FRONTEND_H_
