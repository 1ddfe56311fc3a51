#include "tests/frontend/build.h"

static const char caller[] = "int f(int); extern constant int n; kernel void k(global int *a) { *a = f(n); }";

TEST(objects_and_libraries_link) {
  const pcl_bytes parts[] = {compile_object("int f(int x) { return x; }"), compile_object("constant int n = 1;")};
  const outcome library = try_link(parts, 2, "-create-library -enable-link-options");
  CHECK_EQ(library.status, CL_SUCCESS);
  CHECK(!library.module.table);

  const pcl_bytes inputs[] = {library.module.bitcode, compile_object(caller)};
  const outcome program = try_link(inputs, 2, "-cl-fast-relaxed-math -cl-no-signed-zeroes");
  CHECK_EQ(program.status, CL_SUCCESS);
  CHECK_EQ(program.module.table->kernel_count, 1);

  const outcome again = try_link(&program.module.bitcode, 1, NULL);
  CHECK_EQ(again.status, CL_SUCCESS);
  CHECK_STRING(again.module.table->kernels[0].arguments[0].name, "a");
}

TEST(inline_and_static_functions_may_repeat_across_objects) {
#define SHARED "inline int f(void) { return 1; } static int g(void) { return 2; }"
  const pcl_bytes parts[] = {compile_object(SHARED "kernel void a(global int *p) { *p = f() + g(); }"),
                             compile_object(SHARED "kernel void b(global int *p) { *p = f() + g(); }")};
  const outcome program = try_link(parts, 2, NULL);
  CHECK_STRING(program.log, "");
  CHECK_EQ(program.module.table->kernel_count, 2);
}

static outcome link_caller_with(const char *text) {
  const pcl_bytes parts[] = {compile_object(caller), compile_object(text)};
  return try_link(parts, 2, NULL);
}

TEST(link_errors_name_the_symbol) {
  const cl_int failure = CL_LINK_PROGRAM_FAILURE;
  CHECK_FAILURE(link_caller_with("constant int n = 1;"), failure, "undefined function 'f', called from 'k'");
  CHECK_FAILURE(link_caller_with("int f(int x) { return x; }"), failure, "undefined variable 'n'");
  CHECK_FAILURE(link_caller_with("constant int n = 1; float f(float x) { return x; }"), failure,
                "calls 'f' with other");
  CHECK_FAILURE(link_caller_with(caller), failure, "'k': symbol multiply defined");
}

TEST(bad_link_options_are_named) {
  const pcl_bytes object = compile_object("");
  CHECK_FAILURE(try_link(&object, 1, "-DA"), CL_INVALID_LINKER_OPTIONS, "'-DA' is not");
  CHECK_FAILURE(try_link(&object, 1, "-enable-link-options"), CL_INVALID_LINKER_OPTIONS, "needs -create-library");
}

TEST(what_is_not_a_module_does_not_link) {
  const pcl_bytes whole = compile_object(caller), text = bytes_of("not bitcode");
  CHECK_FAILURE(try_link(&text, 1, NULL), CL_LINK_PROGRAM_FAILURE, "error: ");
  CHECK_FAILURE(try_link(&(pcl_bytes){whole.data, whole.size / 8 * 4}, 1, NULL), CL_LINK_PROGRAM_FAILURE, "error: ");
}

static bool mentions(pcl_bytes bitcode, const char *name) {
  return memmem(bitcode.data, bitcode.size, name, strlen(name));
}

TEST(an_executable_keeps_only_the_functions_that_kernels_reach) {
  const char *text =
      "int needed(void) { return 1; } int spare(void) { return 2; } int idle(void) { return spare() + needed(); }\n"
      "kernel void k(global int *a) { *a = needed(); }";
  const pcl_bytes objects[] = {compile_object(text), compile_object("")};
  const outcome executables[] = {try_build(text, NULL), try_link(objects, 1, NULL), try_link(objects, 2, NULL)};
  for (int i = 0; i < 3; i++) {
    CHECK_EQ(executables[i].status, CL_SUCCESS);
    CHECK(mentions(executables[i].module.bitcode, "needed") && !mentions(executables[i].module.bitcode, "spare"));
  }
  CHECK(mentions(try_link(objects, 1, "-create-library").module.bitcode, "spare"));
}
