#include "tests/frontend/build.h"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

const pcl_language test_language = {
    64,
    "cl_khr_fp64 cl_khr_fp16 cl_khr_subgroups cl_khr_depth_images cl_khr_image2d_from_buffer __opencl_c_fp64 "
    "__opencl_c_int64 __opencl_c_images __opencl_c_read_write_images __opencl_c_generic_address_space "
    "__opencl_c_program_scope_global_variables"};

pcl_bytes bytes_of(const char *text) { return (pcl_bytes){text, strlen(text)}; }

static void capture_stderr(void) { dup2(memfd_create("stderr", 0), STDERR_FILENO); }

__attribute__((constructor)) static void capture_stderr_of_each_test(void) {
  capture_stderr();
  pthread_atfork(NULL, NULL, capture_stderr);
}

static outcome conclude(cl_int status, const pcl_module *module, const pcl_text *log) {
  char printed[256] = {0};
  CHECK_MESSAGE(pread(STDERR_FILENO, printed, sizeof printed - 1, 0) == 0, "stderr has: %s", printed);
  return (outcome){status, *module, pcl_text_string(log)};
}

outcome try_build(const char *text, const char *options) {
  pcl_module module = {0};
  pcl_text log = {0};
  const pcl_source source = {.text = bytes_of(text), .options = options};
  return conclude(pcl_the_compiler.build(&test_language, &source, &module, &log), &module, &log);
}

outcome try_compile(pcl_source source) {
  pcl_module module = {0};
  pcl_text log = {0};
  return conclude(pcl_the_compiler.compile(&test_language, &source, &module, &log), &module, &log);
}

outcome try_link(const pcl_bytes *bitcodes, uint32_t count, const char *options) {
  pcl_module module = {0};
  pcl_text log = {0};
  return conclude(pcl_the_compiler.link(bitcodes, count, options, &module, &log), &module, &log);
}

const pcl_kernel_info *build_first_kernel(const char *text, const char *options) {
  const outcome built = try_build(text, options);
  CHECK_MESSAGE(built.status == CL_SUCCESS && built.module.table->kernel_count > 0, "%s\n%s", text, built.log);
  return built.module.table->kernels;
}

pcl_bytes compile_object(const char *text) {
  const outcome compiled = try_compile((pcl_source){.text = bytes_of(text)});
  CHECK_MESSAGE(compiled.status == CL_SUCCESS && !compiled.module.table, "%s\n%s", text, compiled.log);
  return compiled.module.bitcode;
}
