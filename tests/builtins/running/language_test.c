// Corners of OpenCL C that Clang does not get right unaided.
#include "tests/builtins/running/device.h"

TEST(the_pragma_of_every_reported_extension_is_silent) {
  char extensions[4096];
  CHECK_EQ(clGetDeviceInfo(test_device(), CL_DEVICE_EXTENSIONS, sizeof extensions, extensions, NULL), CL_SUCCESS);
  const char *source = "#define PRAGMA(text) _Pragma(#text)\n";
  char *rest = extensions;
  for (const char *name; (name = strsep(&rest, " "));) {
    source = format_text("%s#pragma OPENCL EXTENSION %s : disable\nPRAGMA(OPENCL EXTENSION %s : enable)\n", source,
                         name, name);
  }
  static const char *const versions[] = {"1.1", "1.2", "2.0", "3.0"};
  for (size_t i = 0; i < COUNT(versions); i++)
    build_kernel(format_text("%skernel void k(void) {}", source), format_text("-Werror -cl-std=CL%s", versions[i]));
}

TEST(the_pragma_of_another_extension_still_warns) {
  const char *source =
      "#pragma OPENCL EXTENSION cl_khr_image2d_from_buffer : enable\n#pragma OPENCL EXTENSION cl_khr_none : enable\n";
  cl_program program = clCreateProgramWithSource(test_context(), 1, &source, NULL, NULL);
  CHECK_EQ(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_SUCCESS);
  char log[1024];
  CHECK_EQ(clGetProgramBuildInfo(program, test_device(), CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL), CL_SUCCESS);
  CHECK_CONTAINS(log, "'cl_khr_none'");
}

TEST(halves_of_a_swizzle_of_three_components) {
  cl_kernel kernel = build_kernel(
      "kernel void k(global int *out) {"
      "  const int4 v = vload4(0, out); global int4 *p = (global int4 *)out;"
      "  out[4] = v.xyz.hi.x, out[5] = (v.wzy).odd.s0, out[6] = p->s310.hi.lo, out[7] = (v + 1).zyx.hi.x;"
      "  out[8] = v.wzyx.xyz.hi[0], out[9] = sizeof v.xyz.odd; int2 both = v.yzw.hi; out[10] = both.x;"
      "}",
      NULL);
  int out[11] = {10, 20, 30, 40};
  const int expected[] = {10, 20, 30, 40, 30, 30, 10, 11, 20, 8, 40};
  set_buffer(kernel, 0, out, sizeof out);
  run_kernel(kernel, (size_t[3]){1}, NULL);
  for (size_t i = 0; i < COUNT(out); i++) CHECK_EQ(out[i], expected[i]);
}
