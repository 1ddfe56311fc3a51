// Checks as an application meets them. tests/debugging has the kinds of fault.
#include <portablecl.h>
#include <stdlib.h>

#include "tests/api/jobs.h"

#define ALL "-cl-portablecl-check"
#define BOUNDS "-cl-portablecl-check=bounds"

static const char *const modes[] = {ALL, BOUNDS};

static const char store_at[] = "kernel void k(global int *a, int i) {\n  a[i] = 7;\n}";

// The status of its event.
static cl_int run_in_groups(cl_kernel kernel, size_t items, const size_t *group) {
  cl_event event;
  cause[0] = '\0';
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, group, 0, NULL, &event));
  OK(clFinish(queue));
  const cl_int status = status_of(event);
  OK(clReleaseEvent(event));
  return status;
}

static cl_int run(cl_kernel kernel, size_t items) { return run_in_groups(kernel, items, NULL); }

static cl_int store(cl_kernel kernel, int index) {
  SET_ARGUMENT(kernel, 1, int, index);
  return run(kernel, 1);
}

static cl_program from_binary_of(cl_program original, const char *options) {
  const size_t size = QUERY(clGetProgramInfo, original, CL_PROGRAM_BINARY_SIZES, size_t);
  unsigned char *bytes = malloc(size);
  OK(clGetProgramInfo(original, CL_PROGRAM_BINARIES, sizeof bytes, (void *)&bytes, NULL));
  cl_program program =
      clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char **)&bytes, NULL, &error);
  free(bytes);
  OK(clBuildProgram(program, 0, NULL, options, NULL, NULL));
  return program;
}

TEST(a_fault_is_reported_not_made_and_fails_only_its_command) {
  set_up();
  cl_mem whole = make_buffer(1024, NULL);
  cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){128, 128}, &error);
  for (const char *const *options = modes; options < modes + 2; options++) {
    cl_kernel kernel = kernel_of(build_program(store_at, *options), part);
    CHECK_EQ(store(kernel, 32), CL_OUT_OF_RESOURCES);
    CHECK_STRING(cause,
                 "<source>:2: kernel k, work-item (0): out-of-bounds write of 4 bytes at offset 128 of argument 0 'a', "
                 "which has 128 bytes");
    CHECK_EQ(store(kernel, -1), CL_OUT_OF_RESOURCES);
    CHECK_EQ(store(kernel, 31), CL_COMPLETE);
    CHECK_STRING(cause, "");
    for (size_t i = 0; i < 256; i++) CHECK_EQ(read_int(whole, i), i == 63 ? 7 : 0);
    OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL));
    CHECK_EQ(store(kernel, 0), CL_OUT_OF_RESOURCES);
    CHECK_CONTAINS(cause, "which has 0 bytes");
  }
}

TEST(a_fault_names_a_global_id_and_the_file_that_was_asked_for) {
  set_up();
  const char *source =
      "#line 40 \"caf\xC3\xA9 \\\"%s\\n.cl\"\nkernel void k(global int *a) { a[get_global_id(0)] = 1; }";
  cl_kernel kernel = kernel_of(build_program(source, BOUNDS), make_buffer(400000, NULL));
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, &(size_t){500}, &(size_t){200000}, NULL, 0, NULL, NULL));
  OK(clFinish(queue));
  CHECK_CONTAINS(cause, "caf\xC3\xA9 \"%s?.cl:40: kernel k, work-item (100000): ");
  CHECK_EQ(store(kernel_of(build_program(store_at, ALL " -s \"my kernels/a=b.cl\""), make_buffer(4, NULL)), 1),
           CL_OUT_OF_RESOURCES);
  CHECK_CONTAINS(cause, "my kernels/a=b.cl:2: ");
}

TEST(checks_last_through_binaries_and_linking_and_can_be_added_there) {
  set_up();
  cl_mem buffer = make_buffer(4, NULL);
  CHECK_EQ(store(kernel_of(from_binary_of(build_program(store_at, BOUNDS), NULL), buffer), 1), CL_OUT_OF_RESOURCES);
  CHECK_CONTAINS(cause, "<source>:2: ");
  CHECK_EQ(store(kernel_of(from_binary_of(build_program(store_at, NULL), ALL), buffer), 1), CL_OUT_OF_RESOURCES);
  CHECK_CONTAINS(cause, "an unknown line: kernel k, work-item (0): out-of-bounds write");
  for (int is_at_link = 0; is_at_link < 2; is_at_link++) {
    cl_program object = make_program(store_at);
    OK(clCompileProgram(object, 0, NULL, is_at_link ? NULL : ALL, 0, NULL, NULL, NULL, NULL));
    cl_program linked = clLinkProgram(context, 0, NULL, is_at_link ? ALL : NULL, 1, &object, NULL, NULL, &error);
    CHECK_EQ(store(kernel_of(linked, buffer), 1), CL_OUT_OF_RESOURCES);
  }
}

TEST(the_setting_checks_every_program) {
  CHECK_EQ(portablecl_set_check((portablecl_checks)3), CL_INVALID_VALUE);  // NOLINT(*EnumCastOutOfRange)
  OK(portablecl_set_check(PORTABLECL_CHECK_ALL));
  set_up();
  cl_program program = build_program(store_at, NULL);
  cl_mem buffer = make_buffer(4, NULL);
  cl_program copy = from_binary_of(program, NULL);
  CHECK_EQ(store(kernel_of(program, buffer), 1), CL_OUT_OF_RESOURCES);
  CHECK_EQ(store(kernel_of(copy, buffer), 1), CL_OUT_OF_RESOURCES);
  CHECK_CONTAINS(cause, "<source>:2: ");
}

TEST(a_wrong_setting_of_checks_is_named) {
  setenv("PORTABLECL_CHECK", "yes", true);
  CHECK_STRING(portablecl_startup_log(), "PORTABLECL_CHECK is \"yes\": expected 0, 1 or bounds\n");
}

TEST(an_svm_pointer_may_reach_all_of_its_block) {
  set_up();
  int *block = clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 64, 0), own[8] = {0};
  for (const char *const *options = modes; options < modes + 2; options++) {
    cl_kernel kernel = kernel_of(build_program(store_at, *options), NULL);
    OK(clSetKernelArgSVMPointer(kernel, 0, block + 5));
    for (int i = -7; i < 13; i++) CHECK_EQ(store(kernel, i), i >= -5 && i < 11 ? CL_COMPLETE : CL_OUT_OF_RESOURCES);
    CHECK_CONTAINS(cause, "offset 48 of argument 0 'a', which has 44 bytes and 20 before them");
    OK(clSetKernelArgSVMPointer(kernel, 0, own + 3));
    CHECK_EQ(store(kernel, -3), CL_COMPLETE);
    CHECK_EQ(store(kernel, 4), CL_COMPLETE);
    CHECK_EQ(own[0] + own[7], 14);
  }
}

TEST(pointers_within_svm_are_followed) {
  set_up();
  int **link = (int **)clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, sizeof(int *), 0), own = 0;
  int *block = clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 64, 0);
  const char *source =
      "struct s { global int *p; }; kernel void k(global ulong *a, int i) { ((global struct s *)a)->p[i] = 7; }";
  for (const char *const *options = modes; options < modes + 2; options++) {
    cl_kernel kernel = kernel_of(build_program(source, *options), NULL);
    OK(clSetKernelArgSVMPointer(kernel, 0, (const void *)link));
    *link = block;
    CHECK_EQ(store(kernel, 15), CL_COMPLETE);
    CHECK_EQ(block[15], 7);
    CHECK_EQ(store(kernel, 16), CL_OUT_OF_RESOURCES);
    *link = &own;
    CHECK_EQ(store(kernel, 0), CL_COMPLETE);
    *link = NULL;
    CHECK_EQ(store(kernel, 2), CL_OUT_OF_RESOURCES);
    CHECK_CONTAINS(cause, "at address 0x8,");
  }
}

TEST(a_fault_is_found_when_local_memory_shrinks_after_tuning) {
  start_job_system(0);
  set_up_with_threads(1);
  const char *source =
      "kernel void k(global int *a, local int *t) {\n"
      "  t[get_local_id(0)] = 1; barrier(CLK_LOCAL_MEM_FENCE); a[get_global_id(0)] += t[63 - get_local_id(0)];\n"
      "}";
  const size_t items = 65536, group = 64;
  cl_kernel kernel = kernel_of(build_program(source, BOUNDS), make_buffer(items * sizeof(int), NULL));
  OK(clSetKernelArg(kernel, 1, 256, NULL));
  for (const int goal = background_jobs + 1; background_jobs < goal; run_waiting_jobs())
    CHECK_EQ(run_in_groups(kernel, items, &group), CL_COMPLETE);
  for (int i = 0; i < 8; i++) CHECK_EQ(run_in_groups(kernel, items, &group), CL_COMPLETE);
  OK(clSetKernelArg(kernel, 1, 252, NULL));
  for (int i = 0; i < 8; i++) {
    CHECK_EQ(run_in_groups(kernel, items, &group), CL_OUT_OF_RESOURCES);
    CHECK_CONTAINS(cause, "at offset 252 of argument 1 't', which has 252 bytes");
  }
}

TEST(a_race_is_found_between_two_arguments_that_are_one_buffer) {
  set_up();
  const char *source =
      "kernel void k(global int *a, global const int *b) { a[get_global_id(0)] = b[get_global_id(0) ^ 1]; }";
  cl_mem buffer = make_buffer(40000, NULL), other = make_buffer(40000, NULL);
  cl_kernel kernel = kernel_of(build_program(source, ALL), buffer);
  SET_ARGUMENT(kernel, 1, cl_mem, other);
  for (int i = 0; i < 3; i++) CHECK_EQ(run(kernel, 10000), CL_COMPLETE);
  SET_ARGUMENT(kernel, 1, cl_mem, buffer);
  CHECK_EQ(run(kernel, 10000), CL_OUT_OF_RESOURCES);
  CHECK_CONTAINS(cause, "data race");
}
