#include "tests/frontend/build.h"

TEST(host_functions_cannot_be_declared) {
  CHECK_BUILD_ERROR("int getpid(void); kernel void k(global int *a) { *a = getpid(); }",
                    "undefined function 'getpid', called from 'k'");
  CHECK_BUILD_ERROR("float floorf(float); kernel void k(global float *a) { *a = floorf(*a); }", "undefined function");
}

TEST(what_no_kernel_reaches_is_not_checked) {
  build_first_kernel("int missing(void); int f(void) { return missing() + f(); } kernel void k(void) {}", NULL);
}

TEST(recursion_is_refused) {
  CHECK_BUILD_ERROR(
      "int g(int); int f(int x) { return g(x); } int g(int x) { return x ? f(x - 1) : 0; }"
      "kernel void k(global int *a) { *a = f(*a); }",
      "'f' is called recursively from 'g'");
  CHECK_BUILD_ERROR("kernel void k(int x) { if (x) k(x - 1); }", "'k' is called recursively from 'k'");
}

TEST(a_function_may_be_called_twice) {
  build_first_kernel("int f() { return 1; } int g() { return f(); } kernel void k(global int *a) { *a = f() + g(); }",
                     NULL);
}

TEST(assembly_is_refused) {
  CHECK_BUILD_ERROR("kernel void k(void) { __asm__(\"nop\"); }", "'k' uses inline assembly");
  CHECK_BUILD_ERROR("__asm__(\"nop\"); kernel void k(void) {}", "inline assembly");
}

TEST(run_time_allocation_is_refused) {
  CHECK_BUILD_ERROR("kernel void k(int n) { *(char *)__builtin_alloca(n) = 0; }", "allocates private memory");
}

TEST(absurd_memory_is_refused) {
  CHECK_BUILD_ERROR("void f(int i) { char a[16 << 20]; a[i] = 0; } kernel void k(int i) { f(i); }",
                    "bytes of private memory");
  CHECK_BUILD_ERROR("kernel void k(int i) { local char a[1L << 40]; a[i] = 0; }", "bytes of local memory");
  CHECK_BUILD_ERROR("struct s { char a[1L << 32]; }; kernel void k(struct s x) {}", "bytes of arguments");
}

TEST(the_limit_on_a_variable_is_its_macro) {
  build_first_kernel("char a[CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE]; kernel void k(int i) { a[i]++; }", "-cl-std=CL3.0");
  CHECK_FAILURE(try_build("char a[CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE + 1];", "-cl-std=CL2.0"), CL_BUILD_PROGRAM_FAILURE,
                "the variable 'a' is larger than the limit");
  CHECK_BUILD_ERROR("constant char a[1L << 33] = {0};", "the variable 'a' is larger than the limit");
}

TEST(aliases_of_variables_are_refused) {
  CHECK_FAILURE(
      try_build("int x; extern int y __attribute__((alias(\"x\"))); kernel void k(void) { y++; }", "-cl-std=CL2.0"),
      CL_BUILD_PROGRAM_FAILURE, "'y' is an alias of a variable");
}

TEST(calls_that_multiply_past_the_limit_are_refused) {
  CHECK_BUILD_ERROR(
      "#define FAN(f, g) int f(int x) { return g(g(g(g(g(g(g(g(x)))))))); }\n"
      "int a(int x) { return x * x + 1; }\n"
      "FAN(b, a) FAN(c, b) FAN(d, c) FAN(e, d) FAN(f, e) FAN(g, f) FAN(h, g) FAN(i, h)\n"
      "kernel void k(global int *p) { *p = i(*p); }",
      "instructions once its calls are inlined");
}

TEST(writes_to_swizzles_that_would_crash_clang_are_refused) {
  CHECK_BUILD_ERROR("kernel void k(global int *a, int4 v) { v.xyz.hi.x = *a; }", "a swizzle of three components");
  CHECK_BUILD_ERROR("kernel void k(global int4 *a) { (a->s012).odd = 1; }", "a swizzle of three components");
  build_first_kernel("kernel void k(global int2 *a, int4 v, int3 t) { *a = v.xyz.lo + v.wzyx.hi + t.odd; }", NULL);
}

TEST(pipes_are_refused) {
  CHECK_FAILURE(try_build("kernel void k(read_only pipe int p) {}", "-cl-std=CL2.0"), CL_BUILD_PROGRAM_FAILURE,
                "the argument 'p' of the kernel 'k' has a type that is not supported");
}
