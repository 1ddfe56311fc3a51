// What makes a start warm, and every change that must not give a stale result.
#include <portablecl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/cache/disk.h"
#include "tests/cache/process.h"

static const char includes_value[] = "#include <value.h>\nkernel void k(global int *a) { *a = VALUE; }";

// The first process must build it, and the second must not.
static void check_rebuilt(const char *source, const char *options, int expected) {
  CHECK_COLD(run_source(source, options), expected);
  CHECK_WARM(run_source(source, options), expected);
}

TEST(nothing_is_written_without_a_folder) {
  enter_new_folder(NULL);
  setenv("HOME", ".", 1);
  setenv("XDG_CACHE_HOME", ".", 1);
  for (int i = 0; i < 2; i++) CHECK_COLD(run_source(source_storing(1), NULL), 1);
  setenv("PORTABLECL_CACHE_DIR", "cache", 1);
  OK(portablecl_set_cache_dir(""));
  CHECK_COLD(run_source(source_storing(1), NULL), 1);
  CHECK_EQ(find_files("*").gl_pathc + find_files(".??*").gl_pathc, 0);
}

TEST(source_and_options_are_in_the_key) {
  enter_new_folder("cache");
  check_rebuilt(source_storing(1), NULL, 1);
  check_rebuilt(source_storing(2), NULL, 2);
  check_rebuilt("kernel void k(global int *a) { *a = V; }", "-DV=3", 3);
  check_rebuilt("kernel void k(global int *a) { *a = V; }", "-DV=4", 4);
  CHECK_WARM(run_source(source_storing(1), NULL), 1);
}

TEST(variables_are_initialised_afresh_in_a_warm_start) {
  enter_new_folder("cache");
  check_rebuilt("global int n = 5; kernel void k(global int *a) { *a = ++n; }", "-cl-std=CL3.0", 6);
}

TEST(machine_code_serves_one_processor_and_level_but_the_module_serves_all) {
  enter_new_folder("cache");
  CHECK_COLD(run_source(source_storing(1), NULL), 1);
  for (int change = 0; change < 2; change++) {
    if (change) OK(portablecl_set_cpu("x86-64"));
    has_other_processor = !change;
    const activity other = run_source(source_storing(1), NULL);
    CHECK(other.result == 1 && other.clang_runs == 0 && other.compiled_forms == 1);
    CHECK_WARM(run_source(source_storing(1), NULL), 1);
  }
}

static size_t local_size;

static int run_in_groups(void) {
  cl_mem buffer = make_buffer(sizeof(int), NULL);
  cl_kernel kernel = build_kernel("kernel void k(global int *a) { atomic_max(a, (int)get_local_size(0)); }", buffer);
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){24}, &local_size, 0, NULL, NULL));
  return read_int(buffer, 0);
}

TEST(each_variant_has_its_own_entry) {
  enter_new_folder("cache");
  for (local_size = 2; local_size <= 4; local_size++) CHECK_EQ(run_process(run_in_groups).result, local_size);
  for (local_size = 2; local_size <= 4; local_size++) CHECK_WARM(run_process(run_in_groups), local_size);
}

TEST(included_files_count_by_content_alone) {
  enter_new_folder("cache");
  write_text("value.h", "#include \"inner.h\"");
  write_text("inner.h", "#define VALUE 1");
  check_rebuilt(includes_value, NULL, 1);
  write_text("inner.h", "#define VALUE 2");
  check_rebuilt(includes_value, NULL, 2);
  CHECK_EQ(unlink("inner.h"), 0);
  write_text("inner.h", "#define VALUE 2");
  CHECK_WARM(run_source(includes_value, NULL), 2);
}

TEST(a_header_that_appears_earlier_on_the_path_is_noticed) {
  enter_new_folder("cache");
  const char *options = "-I missing -I \"first \xC3\xA9\" -I second";
  CHECK(mkdir("first \xC3\xA9", 0700) == 0 && mkdir("second", 0700) == 0);
  write_text("second/value.h", "#define VALUE 1");
  check_rebuilt(includes_value, options, 1);
  write_text("first \xC3\xA9/value.h", "#define VALUE 2");
  check_rebuilt(includes_value, options, 2);
  CHECK_EQ(mkdir("missing", 0700), 0);
  write_text("missing/value.h", "#define VALUE 3");
  check_rebuilt(includes_value, options, 3);
  CHECK_EQ(unlink("missing/value.h"), 0);
  check_rebuilt(includes_value, options, 2);
}

TEST(relative_paths_follow_the_working_folder) {
  enter_new_folder("../cache");
  CHECK(mkdir("a", 0700) == 0 && mkdir("a/in", 0700) == 0 && mkdir("b", 0700) == 0 && mkdir("b/in", 0700) == 0);
  write_text("a/in/value.h", "#define VALUE 1");
  write_text("b/in/value.h", "#define VALUE 2");
  CHECK_EQ(chdir("a"), 0);
  check_rebuilt(includes_value, "-I in", 1);
  CHECK_EQ(chdir("../b"), 0);
  check_rebuilt(includes_value, "-I in", 2);
}

TEST(has_include_is_asked_again) {
  enter_new_folder("cache");
  const char *source =
      "kernel void k(global int *a) {\n#if __has_include(\"sub/x.h\")\n*a = 1;\n#else\n*a = 2;\n#endif\n}";
  check_rebuilt(source, NULL, 2);
  CHECK_EQ(mkdir("sub", 0700), 0);
  write_text("sub/x.h", "");
  check_rebuilt(source, NULL, 1);
  CHECK_EQ(unlink("sub/x.h"), 0);
  check_rebuilt(source, NULL, 2);
}

TEST(a_link_to_a_header_differs_from_a_copy) {
  enter_new_folder("cache");
  const char *source = "kernel void k(global int *a) {\n#include \"a.h\"\n#include \"b.h\"\n}";
  write_text("a.h", "#pragma once\n++*a;");
  CHECK_EQ(symlink("a.h", "b.h"), 0);
  check_rebuilt(source, NULL, 1);
  CHECK_EQ(unlink("b.h"), 0);
  write_text("b.h", "#pragma once\n++*a;");
  check_rebuilt(source, NULL, 2);
}

TEST(source_that_reads_the_clock_is_built_every_time) {
  enter_new_folder("cache");
  write_text("value.h", "#define VALUE sizeof __TIME__");
  for (int i = 0; i < 2; i++) {
    CHECK_COLD(run_source(includes_value, NULL), 9);
    CHECK_COLD(run_source("#define J(a, b) a##b\nkernel void k(global int *a) { *a = sizeof J(__DA, TE__); }", ""), 12);
    CHECK_COLD(run_source("kernel void k(global int *a) { *a = sizeof NOW; }", "-DNOW=__TIMESTAMP__"), 25);
  }
  check_rebuilt("// __TIME__\nkernel void k(global int *a) { *a = __LINE__; }", NULL, 2);
}

static int describe_program(void) {
  cl_program program = build_program(
      "#warning mind the gap\n"
      "kernel void other() {}\n"
      "__attribute__((reqd_work_group_size(4, 2, 1))) kernel void k(global const float4 *in, image2d_t picture) {}",
      "-cl-kernel-arg-info");
  CHECK_CONTAINS(build_log(program), "<source>:1:2: warning: mind the gap");
  cl_kernel kernel = kernel_of(program, NULL);
  char text[64];
  OK(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_TYPE_NAME, sizeof text, text, NULL));
  CHECK_STRING(text, "float4*");
  OK(clGetKernelArgInfo(kernel, 1, CL_KERNEL_ARG_NAME, sizeof text, text, NULL));
  CHECK_STRING(text, "picture");
  OK(clGetKernelInfo(kernel, CL_KERNEL_ATTRIBUTES, sizeof text, text, NULL));
  CHECK_STRING(text, "reqd_work_group_size(4,2,1)");
  return (int)QUERY(clGetProgramInfo, program, CL_PROGRAM_NUM_KERNELS, size_t);
}

TEST(the_log_and_the_kernels_details_come_back) {
  enter_new_folder("cache");
  CHECK_COLD(run_process(describe_program), 2);
  CHECK_WARM(run_process(describe_program), 2);
}

static int build_with_missing_function(void) {
  cl_program program = make_program("int f(void); kernel void k(global int *a) { *a = f(); }");
  OK(clCompileProgram(program, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
  return clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
}

TEST(a_compile_does_not_stand_for_a_build) {
  enter_new_folder("cache");
  for (int i = 0; i < 2; i++) CHECK_COLD(run_process(build_with_missing_function), CL_BUILD_PROGRAM_FAILURE);
}

static const char *header_name, *header_text, *library_text;

static int compile_and_link(void) {
  cl_program user = make_program("#include <value.h>\nint f(int); kernel void k(global int *a) { *a = f(VALUE); }");
  cl_program header = make_program(header_text), helper = make_program(library_text);
  OK(clCompileProgram(user, 0, NULL, NULL, 1, &header, &header_name, NULL, NULL));
  OK(clCompileProgram(helper, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
  cl_program library = link_programs("-create-library", 1, &helper);
  cl_program whole = link_programs(NULL, 2, (cl_program[]){user, library});
  OK(error);
  return result_of(whole);
}

static void check_linked(const char *name, const char *header, const char *library, int expected) {
  header_name = name;
  header_text = header;
  library_text = library;
  CHECK_COLD(run_process(compile_and_link), expected);
  CHECK_WARM(run_process(compile_and_link), expected);
}

TEST(compiling_and_linking_are_cached_by_their_headers_and_inputs) {
  enter_new_folder("cache");
  write_text("value.h", "#define VALUE 9");
  check_linked("value.h", "#define VALUE 1", "int f(int x) { return 2 * x; }", 2);
  check_linked("value.h", "#define VALUE 2", "int f(int x) { return 2 * x; }", 4);
  check_linked("value.h", "#define VALUE 2", "int f(int x) { return 3 * x; }", 6);
  check_linked("other.h", "#define VALUE 2", "int f(int x) { return 3 * x; }", 27);
}
