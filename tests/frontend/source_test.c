#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/frontend/build.h"

TEST(errors_have_line_and_column) {
  CHECK_BUILD_ERROR("kernel void k(global int *a) {\n  a[0] = missing;\n}", "<source>:2:10: error: use of undeclared");
  CHECK(!strstr(try_build("!", NULL).log, "<program>"));
}

TEST(a_clean_build_has_an_empty_log) { CHECK_STRING(try_build("kernel void k(void) {}", NULL).log, ""); }

TEST(empty_source_has_no_kernels) {
  const outcome built = try_build("", NULL);
  CHECK_EQ(built.status, CL_SUCCESS);
  CHECK_EQ(built.module.table->kernel_count, 0);
}

TEST(source_from_any_editor_builds) {
  const char *text =
      "\xEF\xBB\xBF// na\xC3\xAFve \xE9\r\n#define TWO \\\r\n 2\r\nkernel void k(global int *a) {\r\n*a = TWO; } // "
      "end";
  CHECK_STRING(build_first_kernel(text, "-Werror")->name, "k");
  CHECK_BUILD_ERROR("\xEF\xBB\xBF\r\n\r\n  oops", "<source>:3:3: error");
  build_first_kernel("#define A 1\n\xEF\xBB\xBF#define B A\r\n\xEF\xBB\xBFkernel void k(global int *a) { *a = B; }",
                     "-Werror");
}

TEST(warnings_follow_the_options) {
  const char *text = "kernel void k(global int *a) { global float *f = a; *f = 1; }";
  CHECK_FAILURE(try_build(text, NULL), CL_SUCCESS, "warning: incompatible pointer types");
  CHECK_FAILURE(try_build(text, "-Werror"), CL_BUILD_PROGRAM_FAILURE, "error: incompatible pointer types");
  CHECK_STRING(try_build(text, "-w").log, "");
}

TEST(debug_pragmas_do_nothing) {
  build_first_kernel(
      "#pragma clang __debug crash\n#pragma clang __debug llvm_fatal_error\n#define M 1\n"
      "#pragma clang __debug macro M\nkernel void k(int x) {\n#pragma clang __debug dump x\n}",
      NULL);
}

TEST(macros_describe_the_device) {
  CHECK_HOLDS("__OPENCL_VERSION__ == 300 && __ENDIAN_LITTLE__ && __IMAGE_SUPPORT__ && sizeof(size_t) == 8", "-Werror");
  CHECK_HOLDS("cl_khr_fp64 && cl_khr_subgroups && cl_khr_image2d_from_buffer", "-Werror");
  CHECK_HOLDS("__opencl_c_generic_address_space && __opencl_c_images", "-cl-std=CL3.0 -Werror");
  CHECK_HOLDS("CLK_FILTER_LINEAR == 0x20 && INT_MAX == 0x7fffffff", NULL);
  build_first_kernel("#if defined __opencl_c_pipes || defined cl_intel_subgroups\n#error\n#endif\nkernel void k() {}",
                     "-cl-std=CL3.0");
}

TEST(nan_is_a_constant_expression) {
  build_first_kernel("constant float a[] = {NAN}; kernel void k() {}", "-Werror");
  CHECK_HOLDS("__builtin_isnan(NAN)", NULL);
}

TEST(optional_features_serve_version_2_too) {
  const pcl_language language = {64, "__opencl_c_subgroups __opencl_c_images"};
  const pcl_source source = {.text = bytes_of("kernel void k(global int *a) { *a = sub_group_reduce_add(*a); }"),
                             .options = "-cl-std=CL2.0 -Werror"};
  pcl_text log = {0};
  CHECK_MESSAGE(pcl_the_compiler.build(&language, &source, &(pcl_module){0}, &log) == CL_SUCCESS, "%s", log.data);
}

TEST(a_32_bit_device_has_32_bit_sizes) {
  const pcl_source source = {.text = bytes_of("_Static_assert(sizeof(size_t) == 4, \"\");")};
  pcl_module narrow;
  CHECK_EQ(pcl_the_compiler.compile(&(pcl_language){32, ""}, &source, &narrow, &(pcl_text){0}), CL_SUCCESS);
  const pcl_bytes mixed[] = {narrow.bitcode, compile_object("")};
  CHECK_FAILURE(try_link(mixed, 2, NULL), CL_LINK_PROGRAM_FAILURE, "another kind of device");
}

static outcome build_for_small_device(const char *text) {
  const pcl_source source = {.text = bytes_of(text), .options = "-Werror"};
  outcome built = {0};
  pcl_text log = {0};
  built.status = pcl_the_compiler.build(&(pcl_language){32, "cles_khr_int64"}, &source, &built.module, &log);
  built.log = pcl_text_string(&log);
  return built;
}

TEST(the_profile_and_images_follow_the_device) {
  build_first_kernel("#ifdef __EMBEDDED_PROFILE__\n#error\n#endif\nkernel void k() {}", NULL);
  CHECK_STRING(build_for_small_device("#if !__EMBEDDED_PROFILE__ || !cles_khr_int64 || defined __IMAGE_SUPPORT__\n"
                                      "#error\n#endif\n")
                   .log,
               "");
  CHECK_FAILURE(build_for_small_device("kernel void k(image2d_t image) {}"), CL_BUILD_PROGRAM_FAILURE,
                "the kernel 'k' takes an image, and this device has no images");
}

TEST(without_doubles_constants_are_floats) {
  CHECK_STRING(build_for_small_device("_Static_assert(sizeof(0.1) == 4, \"\");").log, "");
  CHECK_FAILURE(build_for_small_device("kernel void k(global double *a) {}"), CL_BUILD_PROGRAM_FAILURE,
                "requires cl_khr_fp64");
}

static void write_file(const char *path, const char *text) {
  FILE *file = fopen(path, "w");
  CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void enter_empty_folder(void) {
  char folder[] = "includes-XXXXXX";
  const char *parent = getenv("TEST_TMPDIR");
  CHECK(chdir(parent ? parent : P_tmpdir) == 0 && mkdtemp(folder) && chdir(folder) == 0);
}

TEST(includes_come_from_headers_then_folders_then_here) {
  enter_empty_folder();
  CHECK(mkdir("my folder", 0700) == 0);
  write_file("opencl-c-base.h", "#error");
  write_file("a.h", "#error");
  write_file("b.h", "#error");
  write_file("c.h", "#define C 3");
  write_file("my folder/a.h", "#error");
  write_file("my folder/b.h", "#define B 2");
  const pcl_header headers[] = {{"a.h", bytes_of("#include \"sub/d.h\"\n#define A 1")},
                                {"a.h", bytes_of("#error")},
                                {"sub/d.h", bytes_of("#define D 4")}};
  const char *text = "#include <a.h>\n#include \"b.h\"\n#include \"c.h\"\n_Static_assert(A + B + C + D == 10, \"\");";
  const outcome compiled = try_compile(
      (pcl_source){.text = bytes_of(text), .options = "-I \"my folder\"", .headers = headers, .header_count = 3});
  CHECK_STRING(compiled.log, "");
  CHECK_EQ(compiled.status, CL_SUCCESS);
}

TEST(errors_in_headers_name_the_header) {
  const pcl_header header = {"bad.h", bytes_of("\nint;;!")};
  CHECK_FAILURE(
      try_compile((pcl_source){.text = bytes_of("#include \"bad.h\""), .headers = &header, .header_count = 1}),
      CL_COMPILE_PROGRAM_FAILURE, "\nbad.h:2:");
}

TEST(only_regular_files_are_included) {
  enter_empty_folder();
  CHECK(mkfifo("pipe.h", 0600) == 0);
  CHECK_BUILD_ERROR("#include \"pipe.h\"", "'pipe.h' file not found");
  CHECK_BUILD_ERROR("#include <stdio.h>", "'stdio.h' file not found");
}

TEST(building_needs_no_working_folder) {
  enter_empty_folder();
  CHECK(rmdir(getcwd(NULL, 0)) == 0);
  CHECK_HOLDS("1", NULL);
}

TEST(very_long_expressions_build) {
  pcl_text text = {0};
  pcl_text_format(&text, "kernel void k(global int *a, int x) { *a = x");
  for (int i = 0; i < 20000; i++) pcl_text_format(&text, "^x");
  pcl_text_format(&text, "; }");
  build_first_kernel(text.data, NULL);
}
