// Machine code in program binaries, and binaries from other builds, processors and releases.
#include "src/base/binary.h"

#include <portablecl.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/cache/disk.h"
#include "tests/cache/process.h"

static const char source[] =
    "global int base = 7;\n"
    "kernel void k(global int *a) { *a = base; }\n"
    "kernel void sum(global int *a) { *a = work_group_reduce_add(1); }\n"
    "__attribute__((reqd_work_group_size(6, 1, 1))) kernel void six(global int *a) { *a = work_group_reduce_add(1); }\n"
    "kernel void last(global int *a) { *a = get_global_id(0) >> 20; }";

static int run_kernel(cl_program program, const char *name, size_t offset, size_t items) {
  cl_mem buffer = make_buffer(sizeof(int), NULL);
  cl_kernel kernel = clCreateKernel(program, name, &error);
  SET_ARGUMENT(kernel, 0, cl_mem, buffer);
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, &offset, &items, &items, 0, NULL, NULL));
  OK(clReleaseKernel(kernel));
  return read_int(buffer, 0);
}

static int run_all_kernels(cl_program program) {
  for (size_t items = 1; items < 40; items += 3) CHECK_EQ(run_kernel(program, "sum", 0, items), items);
  CHECK_EQ(run_kernel(program, "six", 0, 6), 6);
  CHECK_EQ(run_kernel(program, "last", 3 << 20, 1), 3);
  return result_of(program);
}

static void save(cl_program program, const char *path) {
  size_t size;
  unsigned char *binary = binary_of(program, &size);
  write_file(path, binary, size);
  free(binary);
}

static cl_program open_binary(const char *path) {
  size_t size;
  unsigned char *binary = read_file(path, &size);
  cl_program program = from_binary(binary, size);
  OK(error);
  free(binary);
  return program;
}

static cl_program build_binary(const char *path) {
  cl_program program = open_binary(path);
  OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  CHECK_STRING(build_log(program), "");
  return program;
}

static void check_same_files(const char *first, const char *second) {
  size_t sizes[2];
  unsigned char *a = read_file(first, &sizes[0]), *b = read_file(second, &sizes[1]);
  CHECK_MESSAGE(sizes[0] == sizes[1] && memcmp(a, b, sizes[0]) == 0, "%s and %s differ", first, second);
  free(a);
  free(b);
}

static int save_binary(void) {
  cl_program program = build_program(source, "-cl-std=CL3.0");
  save(program, "saved");
  const int jobs = so_far->compiler_jobs, result = run_all_kernels(program);
  CHECK_EQ(so_far->compiler_jobs, jobs);
  save(program, "again");
  check_same_files("saved", "again");
  return result;
}

// It saves the binary anew, as an application that keeps its own cache would.
static int run_binary(void) {
  save(open_binary("saved"), "again");
  check_same_files("saved", "again");
  cl_program program = build_binary("saved");
  const int result = run_all_kernels(program);
  save(program, "saved");
  return result;
}

TEST(a_binary_runs_without_the_compiler_and_stays_the_same) {
  enter_new_folder(NULL);
  CHECK_COLD(run_process(save_binary), 7);
  CHECK_WARM(run_process(run_binary), 7);
  check_same_files("saved", "again");
}

TEST(binaries_are_reproducible_and_their_code_is_cached) {
  enter_new_folder("cache");
  CHECK_COLD(run_process(save_binary), 7);
  CHECK_EQ(rename("saved", "first"), 0);
  CHECK_WARM(run_process(save_binary), 7);
  check_same_files("first", "saved");
  OK(portablecl_set_cache_dir(""));
  thread_count = 0;
  CHECK_COLD(run_process(save_binary), 7);
  check_same_files("first", "saved");
}

static int run_in_groups_of_one(void) {
  cl_program program = build_program(
      "void store(global int *a, int id, int unused) { a[id] = id; }\n"
      "kernel void k(global int *a) { store(a, get_global_id(0), get_local_id(0)); }\n"
      "kernel void asks(global int *a) { store(a, get_global_id(0), 0); a[get_global_id(0)] += get_local_size(0); }",
      NULL);
  save(program, "saved");
  cl_mem buffer = make_buffer(1000 * sizeof(int), NULL);
  for (int asks = 0; asks < 2; asks++) {
    cl_kernel kernel = clCreateKernel(program, asks ? "asks" : "k", &error);
    SET_ARGUMENT(kernel, 0, cl_mem, buffer);
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){999}, &(size_t){1}, 0, NULL, NULL));
    for (int i = 0; i < 1000; i++) CHECK_EQ(read_int(buffer, i), i < 999 ? i + asks : 0);
    if (!asks) CHECK(so_far->took_any_groups);
  }
  return 0;
}

TEST(carried_code_fills_its_lanes_if_the_kernel_only_seems_to_see_its_group) {
  enter_new_folder(NULL);
  run_process(run_in_groups_of_one);
}

static int run_with_huge_ids(void) { return run_kernel(build_binary("saved"), "last", (size_t)5000 << 20, 1); }

TEST(a_launch_that_carried_code_does_not_serve_is_compiled) {
  enter_new_folder(NULL);
  run_process(save_binary);
  CHECK_EQ(run_process(run_with_huge_ids).result, 5000);
}

static void check_rebuilt_once(void) {
  const activity run = run_process(run_binary);
  CHECK_EQ(run.result, 7);
  CHECK(run.compiled_forms && !run.clang_runs && !run.warnings);
  CHECK_WARM(run_process(run_binary), 7);
}

TEST(code_for_another_processor_or_level_is_rebuilt) {
  enter_new_folder(NULL);
  run_process(save_binary);
  has_other_processor = true;
  check_rebuilt_once();
  OK(portablecl_set_cpu("x86-64"));
  check_rebuilt_once();
}

// Gives the saved binary's parts to `change`, and saves it with a good checksum.
static void alter_saved(void (*change)(pcl_binary *binary)) {
  size_t size;
  unsigned char *bytes = read_file("saved", &size);
  pcl_binary binary;
  CHECK(!pcl_binary_read((pcl_bytes){bytes, size}, &binary));
  change(&binary);
  void *altered = malloc(pcl_binary_size(&binary));
  pcl_binary_write(&binary, altered);
  write_file("saved", altered, pcl_binary_size(&binary));
  free(altered);
  free(bytes);
}

static void change_build(pcl_binary *binary) { *(char *)binary->kernel_table.data ^= 1; }
static void cut_table(pcl_binary *binary) { binary->kernel_table.size -= 9; }

TEST(what_another_build_wrote_is_rebuilt) {
  enter_new_folder(NULL);
  run_process(save_binary);
  alter_saved(change_build);
  check_rebuilt_once();
  alter_saved(cut_table);
  check_rebuilt_once();
}

static const char *features;
static void change_features(pcl_binary *binary) { binary->extensions = (pcl_bytes){features, strlen(features)}; }

static int try_saved(void) {
  size_t size;
  unsigned char *binary = read_file("saved", &size);
  from_binary(binary, size);
  free(binary);
  return error;
}

TEST(a_device_must_offer_what_a_binary_was_built_for_and_may_offer_more) {
  enter_new_folder(NULL);
  run_process(save_binary);
  features = "cl_khr_fp64 cl_khr_fp16";
  alter_saved(change_features);
  CHECK_EQ(run_process(try_saved).result, CL_SUCCESS);
  features = "cl_khr_fp64 cl_khr_fp1";
  alter_saved(change_features);
  CHECK_EQ(run_process(try_saved).result, CL_INVALID_BINARY);
}

// These files were made by the first release, and must never be made again.
TEST(binaries_of_format_1_still_run) {
  set_up();
  CHECK_EQ(run_kernel(build_binary("tests/cache/format_1/executable.bin"), "k", 0, 4), 42);
  const cl_program parts[] = {open_binary("tests/cache/format_1/object.bin"),
                              open_binary("tests/cache/format_1/library.bin")};
  cl_program whole = link_programs(NULL, 2, parts);
  OK(error);
  CHECK_EQ(result_of(whole), 42);
}
