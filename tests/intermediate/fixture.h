// Programs from the modules that BUILD makes, and from SPIR-V assembly.
#ifndef PCL_TESTS_INTERMEDIATE_FIXTURE_H_
#define PCL_TESTS_INTERMEDIATE_FIXTURE_H_

#include "src/base/bytes.h"
#include "tests/api/fixture.h"

// Of this folder. Like the rest, it is never freed.
pcl_bytes read_module(const char *name);

// SPIR-V 1.4, from pieces of text that end with NULL.
pcl_bytes assemble(const char *first, ...) __attribute__((sentinel));
#define ASSEMBLE(...) assemble(__VA_ARGS__, NULL)

// The pieces of a module with a kernel "k" of one argument, %out, which points to `uint`s. Capabilities go before
// HEAD, decorations before TYPES, declarations before BEGIN, and code before END.
#define HEAD CAPABILITIES MODEL
#define CAPABILITIES \
  "OpCapability Addresses\n OpCapability Kernel\n OpCapability Linkage\n OpCapability Int64\n OpCapability Int8\n"
#define MODEL "OpMemoryModel Physical64 OpenCL\n OpEntryPoint Kernel %k \"k\"\n"
#define TYPES                                                                                           \
  "%void = OpTypeVoid\n %bool = OpTypeBool\n %uchar = OpTypeInt 8 0\n %uint = OpTypeInt 32 0\n"         \
  "%ulong = OpTypeInt 64 0\n %float = OpTypeFloat 32\n %pointer = OpTypePointer CrossWorkgroup %uint\n" \
  "%kernel = OpTypeFunction %void %pointer\n %zero = OpConstant %uint 0\n %one = OpConstant %uint 1\n"  \
  "%two = OpConstant %uint 2\n"
#define BEGIN "%k = OpFunction %void None %kernel\n %out = OpFunctionParameter %pointer\n %entry = OpLabel\n"
#define END "OpReturn\n OpFunctionEnd\n"

// By the call that suits its magic number. NULL, with `error` set, if it is refused.
cl_program create_from(pcl_bytes module);
cl_program build_from(pcl_bytes module, const char *options);

// What one work-item of "k" leaves in the first `uint` of a buffer that starts with `input`.
cl_uint run_once(cl_program built, cl_uint input);

#endif  // PCL_TESTS_INTERMEDIATE_FIXTURE_H_
