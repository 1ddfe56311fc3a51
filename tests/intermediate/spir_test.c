// Programs from SPIR, through the API; and both forms at both address widths.
#include <CL/cl_ext.h>
#include <portablecl.h>

#include "tests/intermediate/fixture.h"

static cl_program_binary_type type_of(cl_program program) {
  cl_program_binary_type type;
  OK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BINARY_TYPE, sizeof type, &type, NULL));
  return type;
}

TEST(spir_1_2_has_images_samplers_and_events) {
  set_up();
  cl_mem buffer = make_buffer(sizeof(cl_uint), &(cl_uint){5});
  cl_kernel kernel =
      kernel_of(build_from(read_module("old_style.bc"), "-x spir -spir-std=1.2 -cl-kernel-arg-info"), buffer);
  const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 2, .image_height = 1};
  SET_ARGUMENT(kernel, 1, cl_mem,
               clCreateImage(context, CL_MEM_COPY_HOST_PTR, &(cl_image_format){CL_R, CL_UNSIGNED_INT32}, &shape,
                             (cl_uint[]){100, 200}, &error));
  SET_ARGUMENT(kernel, 2, cl_sampler, clCreateSampler(context, false, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, &error));
  OK(clSetKernelArg(kernel, 3, sizeof(cl_uint), NULL));
  launch(kernel, 1);
  CHECK_EQ(read_int(buffer, 0), 5 + 200 + 0);
  char text[64];
  OK(clGetKernelArgInfo(kernel, 1, CL_KERNEL_ARG_TYPE_NAME, sizeof text, text, NULL));
  CHECK_STRING(text, "picture");
  OK(clGetKernelInfo(kernel, CL_KERNEL_ATTRIBUTES, sizeof text, text, NULL));
  CHECK_STRING(text, "reqd_work_group_size(1,1,1)");
}

TEST(spir_is_compiled_and_linked) {
  set_up();
  cl_program program = create_from(read_module("small.64.bc"));
  CHECK_EQ(type_of(program), CL_PROGRAM_BINARY_TYPE_INTERMEDIATE);
  CHECK_EQ(clCompileProgram(program, 0, NULL, "-x c", 0, NULL, NULL, NULL, NULL), CL_INVALID_COMPILER_OPTIONS);
  OK(clCompileProgram(program, 0, NULL, "-w -x  spir", 0, NULL, NULL, NULL, NULL));
  CHECK_EQ(type_of(program), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
  CHECK_EQ(run_once(clLinkProgram(context, 0, NULL, NULL, 1, &program, NULL, NULL, &error), 5), 23);
  CHECK_EQ(clBuildProgram(make_program(""), 0, NULL, "-x spir", NULL, NULL), CL_INVALID_BUILD_OPTIONS);
}

TEST(spir_that_is_cut_short_or_of_another_width_is_refused) {
  set_up();
  REFUSED(create_from(read_module("small.32.bc")), CL_INVALID_BINARY);
  CHECK_CONTAINS(cause, "32-bit addresses, and the device 64-bit");
  const pcl_bytes whole = read_module("old_style.bc");
  REFUSED(create_from((pcl_bytes){whole.data, whole.size / 2}), CL_INVALID_BINARY);
  CHECK_CONTAINS(cause, "the bitcode is damaged");
  for (size_t size = 4; size < whole.size / 2; size += 7)
    REFUSED(create_from((pcl_bytes){whole.data, size}), CL_INVALID_BINARY);
}

typedef struct bits {
  uint32_t words[32];
  size_t count;
} bits;

static void put_bits(bits *out, uint32_t value, int width) {
  for (int i = 0; i < width; i++, out->count++) out->words[out->count / 32] |= (value >> i & 1) << out->count % 32;
}

static void put_number(bits *out, uint32_t value) {
  for (; value >= 32; value /= 32) put_bits(out, value % 32 + 32, 6);
  put_bits(out, value, 6);
}

// Returns the word that holds its length.
static size_t enter_block(bits *out, uint32_t kind) {
  put_bits(out, 1 | kind << 2 | 2 << 10, 14);
  out->count += -out->count % 32 + 32;
  return out->count / 32 - 1;
}

static void leave_block(bits *out, size_t start) {
  out->count += 2 + -(out->count + 2) % 32;
  out->words[start] = out->count / 32 - start - 1;
}

// LLVM's reader would crash on records like these.
TEST(bitcode_is_screened_before_llvm_reads_it) {
  set_up_context(CL_DEVICE_TYPE_CPU, 1);
  static const struct {
    uint32_t block, records[2][4];  // each is a code, a count and the operands
    const char *cause;
  } cases[] = {
      {9, {{1, 2, UINT32_MAX, 16}, {1}}, "an attribute is out of place"},
      {9, {{1, 2, UINT32_MAX - 1, 32}, {1}}, "an attribute is out of place"},
      {10, {{3, 2, 1, UINT32_MAX - 1}, {3}}, "an attribute is out of place"},
      {15, {{8}, {16, 2, 0, 99}}, "metadata is in two formats"},
      {15, {{3, 1, 99}, {3}}, "metadata is not defined"},
  };
  for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
    bits out = {{0xDEC04342}, 32};
    const size_t module = enter_block(&out, 8), block = enter_block(&out, cases[c].block);
    for (int r = 0; r < 2; r++) {
      put_bits(&out, 3, 2);
      for (uint32_t i = 0; i < 2 + cases[c].records[r][1]; i++) put_number(&out, cases[c].records[r][i]);
    }
    leave_block(&out, block);
    leave_block(&out, module);
    REFUSED(create_from((pcl_bytes){out.words, out.count / 8}), CL_INVALID_BINARY);
    CHECK_CONTAINS(cause, cases[c].cause);
  }
}

TEST(a_device_with_32_bit_addresses_takes_its_own_modules) {
  OK(portablecl_set_devices("vc4-sim"));
  set_up_context(CL_DEVICE_TYPE_ALL, 1);
  CHECK_EQ(run_once(build_from(read_module("small.32.bc"), NULL), 5), 19);
  CHECK_EQ(run_once(build_from(read_module("small.32.spv"), NULL), 5), 19);
  REFUSED(create_from(read_module("small.64.bc")), CL_INVALID_BINARY);
  cl_program program = create_from(ASSEMBLE("OpCapability Float64", HEAD TYPES BEGIN END));
  CHECK_EQ(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_BUILD_PROGRAM_FAILURE);
  CHECK_CONTAINS(build_log(program), "the capability Float64");
}
