// Building, linking, binaries, and what can be asked of kernels.
#include <stdlib.h>

#include "tests/api/programs.h"

static const char stores_seven[] = "kernel void k(global int *a) { *a = 7; }";

static cl_int build_number(cl_program program, cl_program_build_info name) {
  cl_int value;
  OK(clGetProgramBuildInfo(program, device, name, sizeof value, &value, NULL));
  return value;
}

static void CL_CALLBACK note_build_status(cl_program program, void *out) {
  *(cl_int *)out = build_number(program, CL_PROGRAM_BUILD_STATUS);
}

TEST(a_failed_build_logs_its_place_and_can_be_retried) {
  set_up();
  cl_program program = make_program("kernel void k(global int *a) {\n  *a = VALUE;\n}");
  CHECK_EQ(build_number(program, CL_PROGRAM_BUILD_STATUS), CL_BUILD_NONE);
  cl_int notified = CL_BUILD_NONE;
  CHECK_EQ(clBuildProgram(program, 1, &device, NULL, note_build_status, &notified), CL_BUILD_PROGRAM_FAILURE);
  CHECK_EQ(notified, CL_BUILD_ERROR);
  CHECK_CONTAINS(build_log(program), ":2:8: error");
  REFUSED(clCreateKernel(program, "k", &error), CL_INVALID_PROGRAM_EXECUTABLE);
  CHECK_EQ(clBuildProgram(program, 0, NULL, "-no-such-option", NULL, NULL), CL_INVALID_BUILD_OPTIONS);
  OK(clBuildProgram(program, 0, NULL, "-DVALUE=3", NULL, NULL));
  CHECK_EQ(result_of(program), 3);
}

TEST(a_program_is_rebuilt_only_without_kernels) {
  set_up();
  cl_program program = build_program("kernel void k(global int *a) { *a = VALUE; }", "-DVALUE=1");
  cl_kernel kernel = kernel_of(program, NULL);
  CHECK_EQ(clBuildProgram(program, 0, NULL, "-DVALUE=2", NULL, NULL), CL_INVALID_OPERATION);
  OK(clReleaseKernel(kernel));
  OK(clBuildProgram(program, 0, NULL, "-DVALUE=2", NULL, NULL));
  CHECK_EQ(result_of(program), 2);
}

TEST(source_may_have_a_mark_crlf_and_no_final_newline) {
  set_up();
  const char *source =
      "\xEF\xBB\xBF// \xC3\xA9t\xC3\xA9\r\n#define V \\\r\n 5\r\nkernel void k(global int *a) { *a = V; } // end";
  CHECK_EQ(result_of(build_program(source, NULL)), 5);
}

TEST(source_strings_are_joined_by_their_lengths) {
  set_up();
  const char *strings[] = {"kernel void k(ignored", "global int *a) ", "{ *a = 7; }"};
  cl_program program = clCreateProgramWithSource(context, 3, strings, (size_t[]){14, 0, 12}, &error);
  char source[64];
  OK(clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof source, source, NULL));
  CHECK_STRING(source, stores_seven);
  REFUSED(clCreateProgramWithSource(context, 1, (const char *[]){NULL}, NULL, &error), CL_INVALID_VALUE);
}

static cl_program compile(const char *source) {
  cl_program program = make_program(source), header = make_program("#define HALF 21\n");
  OK(clCompileProgram(program, 0, NULL, NULL, 1, &header, (const char *[]){"my/half.h"}, NULL, NULL));
  CHECK_EQ(build_number(program, CL_PROGRAM_BINARY_TYPE), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
  return program;
}

static cl_program through_binary(cl_program program) {
  size_t size;
  unsigned char *binary = binary_of(program, &size);
  cl_program copy = from_binary(binary, size);
  free(binary);
  OK(error);
  return copy;
}

TEST(objects_and_libraries_link_also_from_binaries) {
  set_up();
  cl_program user =
      compile("#include \"my/half.h\"\nint twice(int); kernel void k(global int *a) { *a = twice(HALF); }");
  cl_program helper = compile("int twice(int x) { return 2 * x; }");
  cl_program library = link_programs("-create-library", 1, &helper);
  CHECK_EQ(build_number(library, CL_PROGRAM_BINARY_TYPE), CL_PROGRAM_BINARY_TYPE_LIBRARY);
  cl_program whole = link_programs(NULL, 2, (cl_program[]){through_binary(user), through_binary(library)});
  OK(error);
  CHECK_EQ(result_of(whole), 42);

  cl_program incomplete = link_programs(NULL, 1, &user);
  CHECK_EQ(error, CL_LINK_PROGRAM_FAILURE);
  CHECK_CONTAINS(build_log(incomplete), "twice");
  REFUSED(link_programs(NULL, 2, (cl_program[]){user, make_program("")}), CL_INVALID_OPERATION);
  REFUSED(link_programs("-DX", 1, &helper), CL_INVALID_LINKER_OPTIONS);
}

TEST(a_binary_runs_as_its_source_does) {
  set_up();
  cl_program copy = through_binary(build_program(stores_seven, NULL));
  CHECK_EQ(build_number(copy, CL_PROGRAM_BINARY_TYPE), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  OK(clBuildProgram(copy, 0, NULL, "-DUNUSED", NULL, NULL));
  CHECK_EQ(result_of(copy), 7);
}

TEST(damaged_binaries_are_refused) {
  set_up();
  size_t size;
  unsigned char *binary = binary_of(build_program(stores_seven, NULL), &size);
  for (size_t i = 0; i < size; i++) {
    binary[i] ^= 1 << i % 8;
    REFUSED(from_binary(binary, size), CL_INVALID_BINARY);
    binary[i] ^= 1 << i % 8;
    REFUSED(from_binary(binary, i), i ? CL_INVALID_BINARY : CL_INVALID_VALUE);
  }
  CHECK_CONTAINS(cause, "length");
  free(binary);
}

TEST(kernels_describe_themselves) {
  set_up();
  cl_program program = build_program(
      "kernel void other() {}\n"
      "__attribute__((reqd_work_group_size(4, 2, 1))) kernel void k(global const float4 *in, local int *shared) {}",
      "-cl-kernel-arg-info");
  char text[64];
  OK(clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof text, text, NULL));
  CHECK_STRING(text, "other;k");
  cl_kernel kernels[2];
  REFUSED(clCreateKernel(program, "missing", &error), CL_INVALID_KERNEL_NAME);
  CHECK_EQ(clCreateKernelsInProgram(program, 1, kernels, NULL), CL_INVALID_VALUE);
  OK(clCreateKernelsInProgram(program, 2, kernels, NULL));
  cl_kernel kernel = kernels[1];
  CHECK_EQ(QUERY(clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS, cl_uint), 2);
  OK(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_TYPE_NAME, sizeof text, text, NULL));
  CHECK_STRING(text, "float4*");
  CHECK_EQ(clGetKernelArgInfo(kernel, 2, CL_KERNEL_ARG_NAME, sizeof text, text, NULL), CL_INVALID_ARG_INDEX);

  CHECK_EQ(clGetKernelArgInfo(build_kernel(stores_seven, NULL), 0, CL_KERNEL_ARG_NAME, sizeof text, text, NULL),
           CL_KERNEL_ARG_INFO_NOT_AVAILABLE);

  size_t sizes[3];
  OK(clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof sizes, sizes, NULL));
  CHECK(sizes[0] == 4 && sizes[1] == 2 && sizes[2] == 1);
  cl_ulong local_size;
  OK(clSetKernelArg(kernel, 1, 100, NULL));
  OK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_size, &local_size, NULL));
  CHECK_EQ(local_size, 100);
}

TEST(sub_group_queries_agree_with_the_kernel) {
  set_up();
  cl_mem buffer = make_buffer(2 * sizeof(int), NULL);
  cl_kernel kernel = build_kernel(
      "kernel void k(global int *a) { a[0] = get_num_sub_groups(); a[1] = get_max_sub_group_size(); }", buffer);
  size_t local[] = {6, 4}, count, size, back[2];
  OK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, local, local, 0, NULL, NULL));
  OK(clGetKernelSubGroupInfo(kernel, NULL, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, sizeof local, local, sizeof count,
                             &count, NULL));
  OK(clGetKernelSubGroupInfo(kernel, NULL, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, sizeof local, local, sizeof size,
                             &size, NULL));
  CHECK_EQ(read_int(buffer, 0), count);
  CHECK_EQ(read_int(buffer, 1), size);
  OK(clGetKernelSubGroupInfo(kernel, NULL, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, sizeof count, &count, sizeof back,
                             back, NULL));
  CHECK(back[0] == count * size && back[1] == 1);
}
