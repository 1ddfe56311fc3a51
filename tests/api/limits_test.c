// Source that would take the compiler too long or too deep, under a cap on memory and on processor time.
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "src/base/text.h"
#include "tests/api/jobs.h"

static pcl_text source;

#define ADD(...) pcl_text_format(&source, __VA_ARGS__)

// The format may use the repetition's number, and the one after it.
static void repeat(const char *format, int count) {
  for (int i = 0; i < count; i++) ADD(format, i, i + 1);
}

// Past the caps the process is killed, or the build gives another error. Sanitizers need more of both.
static void set_up_under_caps(void) {
#ifndef PCL_SANITIZED
  CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){2000 << 20, 2000 << 20}) == 0);
  CHECK(setrlimit(RLIMIT_CPU, &(struct rlimit){40, 40}) == 0);
#endif
  start_job_system(0);
  set_up_with_threads(1);
}

static void check_refused(const char *message) {
  cl_program program = make_program(source.data);
  CHECK_EQ(clBuildProgram(program, 0, NULL, "-cl-std=CL3.0", NULL, NULL), CL_BUILD_PROGRAM_FAILURE);
  CHECK_CONTAINS(build_log(program), message);
  OK(clReleaseProgram(program));
  pcl_text_clear(&source);
}

// a[0] starts as zero, and a[1] as one.
static void check_result(int expected) {
  cl_mem buffer = make_buffer(2 * sizeof(int), (int[]){0, 1});
  launch(build_kernel(source.data, buffer), 1);
  CHECK_EQ(read_int(buffer, 0), expected);
  pcl_text_clear(&source);
}

static void add_statement(const char *start, const char *repeated, int count, const char *end) {
  ADD("kernel void k(global int *a) { int x = a[1]; %s", start);
  repeat(repeated, count);
  ADD("%s }", end);
}

static void add_doubling_macros(const char *first) {
  ADD("#define M0 %s\n", first);
  repeat("#define M%2$d M%1$d M%1$d\n", 60);
}

SLOW_TEST(macros_that_multiply_are_refused) {
  set_up_under_caps();
  add_doubling_macros("");
  ADD("M60");
  check_refused("<source>:62:1: error: the program is past the limit of 16777216 tokens and macro expansions");
  add_doubling_macros("\"a string of some length, which each of the macros above this one makes twice as long\"");
  ADD("constant char text[] = M60;");
  check_refused("128 MiB of source once macros are expanded");
  ADD("#define PASTE(a, b) a##b\n#define TWICE(x) PASTE(x, x)\nint ");
  repeat("TWICE(", 60);
  ADD("x");
  repeat(")", 60);
  check_refused("256 KiB in one token");
  ADD("#define TWICE(x) x x\n");
  repeat("TWICE(", 60);
  ADD(";");
  repeat(")", 60);
  check_refused("the limit of");
}

SLOW_TEST(too_much_source_is_refused) {
  set_up_under_caps();
  ADD("#if __INCLUDE_LEVEL__ < 60\n#include __FILE__\n#include __FILE__\n#endif\n");
  check_refused("65536 inclusions");
  ADD("/*%*s*/", 1 << 20, "");
  ADD("\n#if __INCLUDE_LEVEL__ < 60\n#include __FILE__\n#include __FILE__\n#endif\n");
  check_refused("128 MiB of source");
}

TEST(deep_nesting_is_refused) {
  set_up_under_caps();
  enum { DEEP = 300000 };
  add_statement("*a = ", "(", DEEP, "");
  check_refused("2048");
  add_statement("*a = ", "(a[", DEEP, "");
  check_refused("2048 nested brackets");
  add_statement("*a = x", "+x", DEEP, ";");
  check_refused("100000 operators in one statement");
  add_statement("x", ",x", DEEP, ";");
  check_refused("100000 operators in one statement");
  add_statement("*a = x", "&&x", DEEP, ";");
  check_refused("4096 uses of && and ||");
  add_statement("*a = ((int2)x)", ".yx", DEEP, ".x;");
  check_refused("2048 members and subscripts in a row");
  static const char *const prefixes[] = {"- ",         "(int)~",   "x = ", "x ? 1 : ", "if (x) ; else ",
                                         "while (x) ", "label%d: "};
  for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
    add_statement("", prefixes[i], DEEP, "x;");
    check_refused("nested too deeply");
  }
  ADD("#if ");
  repeat("(", 10 * DEEP);
  check_refused("nested too deeply");
}

TEST(deep_types_are_refused) {
  set_up_under_caps();
  enum { DEEP = 100000 };
  ADD("typedef int t0;");
  repeat("typedef t%d *t%d;", DEEP);
  check_refused("1024 levels in a type");
  repeat("typedef struct s%1$d s%1$d;", DEEP + 1);
  ADD("struct s0 { int m; };");
  repeat("struct s%2$d { s%1$d m; };", DEEP);
  check_refused("1024 levels in a type");
}

SLOW_TEST(huge_initial_values_are_refused) {
  set_up_under_caps();
  ADD("constant int table[] = {[1 << 29] = 1};");
  check_refused("the limit of 1024 MiB of memory");
  ADD("constant char text[1L << 33] = \"a\";");
  check_refused("the limit of 1024 MiB of memory");
  repeat("constant char table%d[60 << 20] = {1};", 500);
  check_refused("256 MiB of initial values");
  add_statement("int table[4 << 20] = {x}; *a = table[x];", "", 0, "");
  check_refused("bytes of private memory");
}

SLOW_TEST(what_is_just_within_the_limits_runs) {
  set_up_under_caps();
  add_statement("*a = x", "+x", 99000, ";");
  check_result(99001);
  add_statement("", "if (x == -%d) *a = 1; else ", 2000, "*a = 2;");
  check_result(2);
  ADD("constant int table[] = {");
  repeat("%d,", 300000);
  ADD("};");
  add_statement("*a = table[299998 + x];", "", 0, "");
  check_result(299999);
  ADD("struct s0 { int m; };");
  repeat("struct s%2$d { struct s%1$d m; };", 1000);
  add_statement("struct s1000 deep = {7}; *a = deep", ".m", 1001, ";");
  check_result(7);
  add_statement("", "if (x) {} ", 110000, "*a = 3;");
  build_program(source.data, NULL);
}

SLOW_TEST(warnings_without_end_leave_a_short_log) {
  set_up_under_caps();
  add_statement("\n", "x == 1;\n", 100000, "");
  size_t size;
  OK(clGetProgramBuildInfo(build_program(source.data, NULL), device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size));
  CHECK(size > 1000 && size < 1 << 20);
}

TEST(a_section_attribute_is_ignored) {
  set_up_under_caps();
  ADD("constant int table[] __attribute__((section(\".init_array\"))) = {4, 5};");
  add_statement("*a = table[x];", "", 0, "");
  check_result(5);
}

static void check_tunes(const char *loops) {
  ADD("kernel void k(global int *a, global int *n) { int i; ++*n; if (n[1]) {\n%s a[i] += get_global_id(0); } }",
      loops);
  cl_mem counts = make_buffer(2 * sizeof(int), NULL);
  cl_kernel kernel = build_kernel(source.data, make_buffer(sizeof(int), NULL));
  SET_ARGUMENT(kernel, 1, cl_mem, counts);
  int launches = 0;
  for (const int before = background_jobs; background_jobs == before; launches++) {
    launch(kernel, 1);
    run_waiting_jobs();
  }
  launch(kernel, 1);
  CHECK_EQ(read_int(counts, 0), launches + 1);
  pcl_text_clear(&source);
}

TEST(requests_to_unroll_without_end_are_dropped) {
  set_up_under_caps();
  check_tunes("#pragma unroll 100000000\n for (i = 0; i < n[1]; i++)");
  check_tunes("#pragma clang loop unroll(full)\n for (i = 0; i < 900000; i++)");
  check_tunes(
      "#define LOOP(v) __attribute__((opencl_unroll_hint(100))) for (v = 0; v < 100; v++)\n"
      "int j, l, m; LOOP(m) LOOP(l) LOOP(j) LOOP(i)");
}
