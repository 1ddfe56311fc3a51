#include "tests/api/fixture.h"

static const char source[] =
    "constant int primes[] = {2, 3, 5};\n"
    "int total = 40, table[100] = {[7] = 1}, zero;\n"
    "struct { char tag; global int *sum; constant int *factors; } links = {9, &total, primes};\n"
    "kernel void k(global int *out) {\n"
    "  static int calls = 10;\n"
    "  atomic_add(links.sum, table[7] + links.factors[1]);\n"
    "  atomic_inc(&calls);\n"
    "  table[get_global_id(0) + 50]++;\n"
    "  if (get_global_id(0) == 0) out[4] = calls > 10;\n"
    "}\n"
    "kernel void report(global int *out) {\n"
    "  out[0] = total, out[1] = table[60] + zero, out[2] = links.tag, out[3] = links.factors == primes;\n"
    "}";

static void report(cl_program program, cl_mem buffer) {
  cl_kernel kernel = clCreateKernel(program, "report", &error);
  OK(error);
  SET_ARGUMENT(kernel, 0, cl_mem, buffer);
  launch(kernel, 1);
  OK(clReleaseKernel(kernel));
}

TEST(program_scope_variables_are_shared_by_kernels_and_launches) {
  set_up();
  enum { ITEMS = 48, LAUNCHES = 3 };
  cl_mem buffer = make_buffer(5 * sizeof(int), NULL);
  cl_program program = build_program(source, "-cl-std=CL3.0");
  cl_kernel kernel = kernel_of(program, buffer);
  for (int i = 0; i < LAUNCHES; i++) launch(kernel, ITEMS);
  report(program, buffer);
  const int expected[] = {40 + 4 * ITEMS * LAUNCHES, LAUNCHES, 9, 1, 1};
  for (size_t i = 0; i < 5; i++) CHECK_EQ(read_int(buffer, i), expected[i]);

  size_t size = 0;
  OK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, sizeof size, &size, NULL));
  CHECK(size >= 103 * sizeof(int));
}

TEST(each_program_has_its_own_variables) {
  set_up();
  cl_mem buffer = make_buffer(5 * sizeof(int), NULL);
  launch(kernel_of(build_program(source, "-cl-std=CL2.0"), buffer), 16);
  report(build_program(source, "-cl-std=CL2.0"), buffer);
  CHECK_EQ(read_int(buffer, 0), 40);
  CHECK_EQ(read_int(buffer, 1), 0);
}
