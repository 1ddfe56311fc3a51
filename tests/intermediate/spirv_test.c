// Programs from SPIR-V, through the API.
#include <CL/cl_ext.h>
#include <stdint.h>
#include <stdlib.h>

#include "src/base/text.h"
#include "tests/intermediate/fixture.h"

#define STORES_TWO HEAD TYPES BEGIN "OpStore %out %two\n" END

enum { VERSION = 1, GENERATOR = 2, LLVM_BACK_END = 43 << 16 };

static pcl_bytes with_word(pcl_bytes module, size_t index, uint32_t word) {
  ((uint32_t *)module.data)[index] = word;
  return module;
}

static void check_refused(pcl_bytes module, const char *reason) {
  REFUSED(create_from(module), CL_INVALID_VALUE);
  CHECK_CONTAINS(cause, reason);
}

static void check_not_built(pcl_bytes module, const char *reason) {
  cl_program program = create_from(module);
  OK(error);
  CHECK_EQ(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_BUILD_PROGRAM_FAILURE);
  CHECK_CONTAINS(build_log(program), reason);
}

TEST(the_device_and_the_program_tell_of_their_spirv) {
  set_up();
  char text[4096];
  OK(clGetDeviceInfo(device, CL_DEVICE_IL_VERSION, sizeof text, text, NULL));
  CHECK_STRING(text, "SPIR-V_1.0 SPIR-V_1.1 SPIR-V_1.2 SPIR-V_1.3 SPIR-V_1.4");
  OK(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof text, text, NULL));
  CHECK_CONTAINS(text, " cl_khr_il_program cl_khr_spir ");
  const pcl_bytes module = ASSEMBLE(STORES_TWO);
  const clCreateProgramWithILKHR_fn create = (clCreateProgramWithILKHR_fn)clGetExtensionFunctionAddressForPlatform(
      QUERY(clGetDeviceInfo, device, CL_DEVICE_PLATFORM, cl_platform_id), "clCreateProgramWithILKHR");
  size_t size;
  OK(clGetProgramInfo(create(context, module.data, module.size, NULL), CL_PROGRAM_IL, sizeof text, text, &size));
  CHECK(size == module.size && memcmp(text, module.data, size) == 0);
}

TEST(a_module_may_be_big_endian_and_at_any_address) {
  set_up();
  const pcl_bytes module = ASSEMBLE(STORES_TWO);
  char *memory = malloc(module.size + 1), *swapped = memory + 1;
  for (size_t i = 0; i < module.size; i++) swapped[i] = ((const char *)module.data)[i ^ 3];
  CHECK_EQ(run_once(build_from((pcl_bytes){swapped, module.size}, NULL), 0), 2);
  free(memory);
}

TEST(specialisation_constants_reach_operations_and_the_sizes_of_arrays) {
  set_up();
  cl_program program = create_from(ASSEMBLE(
      HEAD, "OpDecorate %n SpecId 7\n OpDecorate %flag SpecId 8", TYPES,
      "%n = OpSpecConstant %uint 3\n %flag = OpSpecConstantFalse %bool\n %twice = OpSpecConstantOp %uint IMul %n %two",
      "%length = OpSpecConstantOp %uint Select %flag %n %twice\n %array = OpTypeArray %uchar %length",
      "%to_array = OpTypePointer CrossWorkgroup %array", BEGIN,
      "%a = OpBitcast %to_array %out\n %r = OpSizeOf %uint %a\n OpStore %out %r", END));
  OK(error);
  CHECK_EQ(clSetProgramSpecializationConstant(program, 9, 4, &(cl_uint){0}), CL_INVALID_SPEC_ID);
  CHECK_EQ(clSetProgramSpecializationConstant(program, 7, 8, &(cl_ulong){0}), CL_INVALID_VALUE);
  CHECK_EQ(clSetProgramSpecializationConstant(program, 7, 4, NULL), CL_INVALID_VALUE);
  CHECK_EQ(clSetProgramSpecializationConstant(make_program(""), 7, 4, &(cl_uint){0}), CL_INVALID_PROGRAM);
  OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  CHECK_EQ(run_once(program, 0), 6);
  OK(clSetProgramSpecializationConstant(program, 7, 4, &(cl_uint){20}));
  OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  CHECK_EQ(run_once(program, 0), 40);
  OK(clSetProgramSpecializationConstant(program, 8, 1, &(cl_uchar){2}));
  OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  CHECK_EQ(run_once(program, 0), 20);
}

TEST(spirv_links_with_source_and_gives_a_binary) {
  set_up();
  const pcl_bytes module =
      ASSEMBLE(HEAD, "OpDecorate %f LinkageAttributes \"triple\" Import", TYPES, "%unary = OpTypeFunction %uint %uint",
               "%f = OpFunction %uint None %unary\n %a = OpFunctionParameter %uint\n OpFunctionEnd", BEGIN,
               "%r = OpFunctionCall %uint %f %two\n OpStore %out %r", END);
  check_not_built(module, "undefined function 'triple'");
  const cl_program parts[] = {create_from(module), make_program("uint triple(uint x) { return 3 * x; }")};
  for (int i = 0; i < 2; i++) OK(clCompileProgram(parts[i], 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
  cl_program linked = clLinkProgram(context, 0, NULL, NULL, 2, parts, NULL, NULL, &error);
  OK(error);
  CHECK_STRING(build_log(linked), "");
  const size_t size = QUERY(clGetProgramInfo, linked, CL_PROGRAM_BINARY_SIZES, size_t);
  const unsigned char *binary = malloc(size);
  OK(clGetProgramInfo(linked, CL_PROGRAM_BINARIES, sizeof binary, (void *)&binary, NULL));
  cl_program loaded = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &error);
  OK(clBuildProgram(loaded, 0, NULL, NULL, NULL, NULL));
  CHECK_EQ(run_once(loaded, 0), 6);
}

TEST(a_kernel_has_its_execution_modes_and_the_names_of_its_arguments) {
  set_up();
  cl_kernel kernel =
      kernel_of(build_from(ASSEMBLE(HEAD, "OpExecutionMode %k LocalSize 4 2 1\n OpExecutionMode %k VecTypeHint 262149",
                                    "OpName %out \"sums\"", TYPES BEGIN END),
                           "-cl-kernel-arg-info"),
                NULL);
  char text[128];
  OK(clGetKernelInfo(kernel, CL_KERNEL_ATTRIBUTES, sizeof text, text, NULL));
  CHECK_STRING(text, "reqd_work_group_size(4,2,1) vec_type_hint(float4)");
  OK(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_NAME, sizeof text, text, NULL));
  CHECK_STRING(text, "sums");
  OK(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_TYPE_NAME, sizeof text, text, NULL));
  CHECK_STRING(text, "int*");
}

TEST(groups_may_be_uneven_unless_an_option_says_not) {
  set_up();
  for (int is_uniform = 0; is_uniform < 2; is_uniform++) {
    cl_kernel kernel = kernel_of(build_from(ASSEMBLE(STORES_TWO), is_uniform ? "-cl-uniform-work-group-size" : ""),
                                 make_buffer(4, NULL));
    CHECK_EQ(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){3}, &(size_t){2}, 0, NULL, NULL),
             is_uniform ? CL_INVALID_WORK_GROUP_SIZE : CL_SUCCESS);
  }
}

TEST(a_malformed_module_is_refused_with_its_cause) {
  set_up();
  const pcl_bytes good = ASSEMBLE(STORES_TWO);
  check_refused((pcl_bytes){NULL, 0}, "NULL or empty");
  check_refused((pcl_bytes){"kernel void k(global int *a) {}", 32}, "magic number");
  check_refused((pcl_bytes){good.data, good.size - 1}, "whole words");
  check_refused((pcl_bytes){good.data, good.size - 12}, "OpStore at word");
  check_refused((pcl_bytes){good.data, SIZE_MAX}, "limit of 64 MiB");
  check_refused(with_word(ASSEMBLE(STORES_TWO), VERSION, 0x10500), "SPIR-V 1.5");
  for (size_t size = good.size / 8 * 4; size < good.size; size += 4)
    REFUSED(create_from((pcl_bytes){good.data, size}), CL_INVALID_VALUE);
  const char mistyped[] = HEAD TYPES BEGIN "%r = OpFAdd %float %one %one\n" END;
  check_refused(ASSEMBLE(mistyped), "OpFAdd");
  check_refused(ASSEMBLE(CAPABILITIES "%std = OpExtInstImport \"OpenCL.std\"", MODEL TYPES BEGIN "OpReturn",
                         "%dead = OpLabel\n %r = OpExtInst %void %std vstore_halfn %dead %zero %out", END),
                "is not a value");
}

TEST(a_function_of_too_many_blocks_is_refused) {
  set_up();
  pcl_text blocks = {0};
  for (int i = 0; i < 1 << 15; i++) pcl_text_format(&blocks, "OpBranch %%b%d\n %%b%d = OpLabel\n", i, i);
  check_refused(ASSEMBLE(HEAD TYPES BEGIN, blocks.data, END), "limit of 32768 blocks");
}

TEST(harmless_faults_are_forgiven_to_llvms_producers) {
  set_up();
  const char out_of_order[] = HEAD TYPES BEGIN
      "OpBranch %first\n %second = OpLabel\n OpStore %out %sum\n OpReturn\n"
      "%first = OpLabel\n %x = OpLoad %uint %out\n %sum = OpIAdd %uint %x %two\n OpBranch %second\n OpFunctionEnd";
  check_refused(ASSEMBLE(out_of_order), "not valid SPIR-V");
  const pcl_bytes reverses =
      ASSEMBLE("OpCapability Shader", HEAD TYPES BEGIN "%r = OpBitReverse %uint %two", "OpStore %out %r", END);
  CHECK_EQ(run_once(build_from(with_word(reverses, GENERATOR, LLVM_BACK_END), NULL), 0), 1 << 30);
  CHECK_EQ(run_once(build_from(with_word(ASSEMBLE(out_of_order), GENERATOR, LLVM_BACK_END), NULL), 5), 7);
}

TEST(what_is_not_supported_is_named) {
  set_up();
  check_not_built(ASSEMBLE("OpCapability Pipes", STORES_TWO), "the capability Pipes is not supported");
  check_refused(ASSEMBLE(HEAD "OpExecutionMode %k Initializer\n" TYPES BEGIN END), "execution mode Initializer");
  check_refused(ASSEMBLE(CAPABILITIES "%glsl = OpExtInstImport \"GLSL.std.450\"\n" MODEL TYPES BEGIN END),
                "GLSL.std.450");
  check_not_built(
      ASSEMBLE(CAPABILITIES "OpMemoryModel Physical32 OpenCL\n OpEntryPoint Kernel %k \"k\"\n" TYPES BEGIN END),
      "32-bit addresses, and the device 64-bit");
  check_not_built(ASSEMBLE(HEAD TYPES BEGIN, "%r = OpFunctionCall %void %f %out", END,
                           "%f = OpFunction %void None %kernel\n %p = OpFunctionParameter %pointer\n %l = OpLabel",
                           "%s = OpFunctionCall %void %f %p", END),
                  "recursively");
}
