// Buffers, sub-buffers, maps and shared virtual memory.
#include <stdint.h>
#include <stdlib.h>

#include "tests/api/fixture.h"

static unsigned char *varied_bytes(size_t size) {
  unsigned char *bytes = malloc(size);
  CHECK(bytes);
  for (size_t i = 0; i < size; i++) bytes[i] = (unsigned char)(i * 7 + i / 251);
  return bytes;
}

static void check_contents(cl_mem buffer, const void *expected, size_t size) {
  void *actual = malloc(size);
  read_buffer(buffer, size, actual);
  CHECK(memcmp(actual, expected, size) == 0);
  free(actual);
}

static cl_mem sub_buffer(cl_mem parent, cl_mem_flags flags, size_t origin, size_t size) {
  return clCreateSubBuffer(parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){origin, size}, &error);
}

TEST(buffer_creation_checks_its_arguments) {
  set_up();
  int host;
  REFUSED(clCreateBuffer(NULL, 0, 4, NULL, &error), CL_INVALID_CONTEXT);
  REFUSED(clCreateBuffer(context, 0, 0, NULL, &error), CL_INVALID_BUFFER_SIZE);
  REFUSED(clCreateBuffer(context, 0, SIZE_MAX, NULL, &error), CL_INVALID_BUFFER_SIZE);
  REFUSED(clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 4, NULL, &error), CL_INVALID_VALUE);
  REFUSED(clCreateBuffer(context, CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, 4, &host, &error), CL_INVALID_VALUE);
  REFUSED(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 4, NULL, &error), CL_INVALID_HOST_PTR);
  REFUSED(clCreateBuffer(context, 0, 4, &host, &error), CL_INVALID_HOST_PTR);
  REFUSED(clCreateBufferWithProperties(context, (cl_mem_properties[]){1, 1, 0}, 0, 4, NULL, &error),
          CL_INVALID_PROPERTY);
}

TEST(transfers_check_ranges_and_host_access) {
  set_up();
  char host[64];
  cl_mem buffer = make_buffer(sizeof host, NULL);
  CHECK_EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 1, 64, host, 0, NULL, NULL), CL_INVALID_VALUE);
  CHECK_CONTAINS(cause, "64 bytes at offset 1");
  CHECK_EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, SIZE_MAX, 2, host, 0, NULL, NULL), CL_INVALID_VALUE);
  CHECK_EQ(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 4, NULL, 0, NULL, NULL), CL_INVALID_VALUE);
  CHECK_EQ(clEnqueueCopyBuffer(queue, buffer, buffer, 0, 15, 16, 0, NULL, NULL), CL_MEM_COPY_OVERLAP);
  OK(clEnqueueCopyBuffer(queue, buffer, buffer, 0, 16, 16, 0, NULL, NULL));
  CHECK_EQ(clEnqueueFillBuffer(queue, buffer, host, 3, 0, 6, 0, NULL, NULL), CL_INVALID_VALUE);
  CHECK_EQ(clEnqueueFillBuffer(queue, buffer, host, 4, 2, 8, 0, NULL, NULL), CL_INVALID_VALUE);

  cl_mem hidden = clCreateBuffer(context, CL_MEM_HOST_WRITE_ONLY, 64, NULL, &error);
  CHECK_EQ(clEnqueueReadBuffer(queue, hidden, CL_TRUE, 0, 4, host, 0, NULL, NULL), CL_INVALID_OPERATION);
  REFUSED(clEnqueueMapBuffer(queue, hidden, CL_TRUE, CL_MAP_READ, 0, 4, 0, NULL, NULL, &error), CL_INVALID_OPERATION);
  cl_mem foreign = clCreateBuffer(clCreateContext(NULL, 1, &device, NULL, NULL, NULL), 0, 64, NULL, &error);
  CHECK_EQ(clEnqueueReadBuffer(queue, foreign, CL_TRUE, 0, 4, host, 0, NULL, NULL), CL_INVALID_CONTEXT);
}

TEST(copies_and_fills_are_exact_at_every_size) {
  set_up();
  const size_t sizes[] = {512, 300 << 10, (5 << 20) + 384, (25 << 20) + 384};
  for (size_t s = 0; s < sizeof sizes / sizeof *sizes; s++) {
    const size_t size = sizes[s];
    unsigned char *source = varied_bytes(size), *expected = calloc(1, size);
    cl_mem from = make_buffer(size, source), to = make_buffer(size, NULL);
    OK(clEnqueueCopyBuffer(queue, from, to, 3, 5, size - 9, 0, NULL, NULL));
    memcpy(expected + 5, source + 3, size - 9);
    check_contents(to, expected, size);
    for (size_t pattern_size = 1; pattern_size <= 128; pattern_size *= 2) {
      OK(clEnqueueFillBuffer(queue, to, source + 1, pattern_size, 128, size - 256, 0, NULL, NULL));
      for (size_t i = 128; i < size - 128; i++) expected[i] = source[1 + (i & (pattern_size - 1))];
      check_contents(to, expected, size);
    }
    free(source);
    free(expected);
  }
}

TEST(rectangles_move_only_their_bytes) {
  set_up();
  enum { ROW = 1100, SLICE = ROW * 300, SIZE = SLICE * 4, HOST_ROW = 1003, HOST_SLICE = HOST_ROW * 290 };
  const size_t origin[] = {7, 3, 1}, host_origin[] = {2, 1, 0}, region[] = {1001, 280, 3};
  unsigned char *host = varied_bytes(SIZE), *expected = calloc(1, SIZE), *back = calloc(1, SIZE);
  cl_mem buffer = make_buffer(SIZE, NULL);
  OK(clEnqueueWriteBufferRect(queue, buffer, CL_FALSE, origin, host_origin, region, ROW, SLICE, HOST_ROW, HOST_SLICE,
                              host, 0, NULL, NULL));
  OK(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, origin, origin, region, ROW, SLICE, ROW, SLICE, back, 0, NULL,
                             NULL));
  for (size_t z = 0; z < region[2]; z++)
    for (size_t y = 0; y < region[1]; y++)
      memcpy(expected + (z + 1) * SLICE + (y + 3) * ROW + 7, host + z * HOST_SLICE + (y + 1) * HOST_ROW + 2, region[0]);
  check_contents(buffer, expected, SIZE);
  CHECK(memcmp(back, expected, SIZE) == 0);
  CHECK_EQ(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, (size_t[]){0, 0, SIZE_MAX / 2}, origin, region, ROW, SLICE,
                                   0, 0, back, 0, NULL, NULL),
           CL_INVALID_VALUE);
  free(host);
  free(expected);
  free(back);
}

TEST(interleaved_rectangles_do_not_overlap) {
  set_up();
  cl_mem buffer = make_buffer(12, "ab..cd..ef..");
  const size_t start[] = {0, 0, 0}, region[] = {2, 3, 1};
  CHECK_EQ(
      clEnqueueCopyBufferRect(queue, buffer, buffer, start, (size_t[]){1, 0, 0}, region, 4, 0, 4, 0, 0, NULL, NULL),
      CL_MEM_COPY_OVERLAP);
  OK(clEnqueueCopyBufferRect(queue, buffer, buffer, start, (size_t[]){2, 0, 0}, region, 4, 0, 4, 0, 0, NULL, NULL));
  check_contents(buffer, "ababcdcdefef", 12);
}

TEST(maps_are_the_hosts_memory_and_are_counted) {
  set_up();
  int host[16] = {0};
  cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof host, host, &error);
  int *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 8, 8, 0, NULL, NULL, &error);
  CHECK(mapped == host + 2);
  *mapped = 5;
  CHECK_EQ(clEnqueueUnmapMemObject(queue, buffer, host, 0, NULL, NULL), CL_INVALID_VALUE);
  CHECK_EQ(clEnqueueUnmapMemObject(queue, buffer, mapped, 1, NULL, NULL), CL_INVALID_EVENT_WAIT_LIST);
  CHECK_EQ(QUERY(clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT, cl_uint), 1);
  OK(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL));
  CHECK_EQ(QUERY(clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT, cl_uint), 0);
  CHECK_EQ(read_int(buffer, 2), 5);
}

TEST(sub_buffers_view_their_parent) {
  set_up();
  cl_mem parent = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR, 512, NULL, &error);
  REFUSED(sub_buffer(parent, 0, 4, 4), CL_MISALIGNED_SUB_BUFFER_OFFSET);
  REFUSED(sub_buffer(parent, 0, 384, 256), CL_INVALID_VALUE);
  REFUSED(sub_buffer(parent, 0, 128, 0), CL_INVALID_BUFFER_SIZE);
  REFUSED(sub_buffer(parent, CL_MEM_READ_WRITE, 128, 4), CL_INVALID_VALUE);
  cl_mem part = sub_buffer(parent, 0, 128, 256);
  REFUSED(sub_buffer(part, 0, 0, 4), CL_INVALID_MEM_OBJECT);
  CHECK_EQ(QUERY(clGetMemObjectInfo, part, CL_MEM_FLAGS, cl_mem_flags), CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR);
  CHECK_EQ(clEnqueueCopyBuffer(queue, parent, part, 128, 0, 4, 0, NULL, NULL), CL_MEM_COPY_OVERLAP);
  OK(clEnqueueWriteBuffer(queue, parent, CL_TRUE, 132, sizeof(int), &(int){9}, 0, NULL, NULL));
  OK(clReleaseMemObject(parent));
  CHECK_EQ(read_int(part, 1), 9);
}

static void CL_CALLBACK count_destruction(cl_mem gone, void *count) {
  (void)gone;
  ++*(int *)count;
}

TEST(a_buffer_lasts_until_its_commands_have_run) {
  set_up();
  int destroyed = 0, value = 0;
  cl_mem buffer = make_buffer(sizeof value, &(int){3});
  cl_event gate = make_user_event();
  OK(clSetMemObjectDestructorCallback(buffer, count_destruction, &destroyed));
  OK(clEnqueueMigrateMemObjects(queue, 1, &buffer, CL_MIGRATE_MEM_OBJECT_HOST, 1, &gate, NULL));
  OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, sizeof value, &value, 0, NULL, NULL));
  OK(clReleaseMemObject(buffer));
  CHECK_EQ(destroyed, 0);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(clFinish(queue));
  CHECK_EQ(value, 3);
  CHECK_EQ(destroyed, 1);
}

static void CL_CALLBACK free_and_note(cl_command_queue from, cl_uint count, void *pointers[], void *out) {
  CHECK(from == queue && count == 1);
  *(void **)out = pointers[0];
  clSVMFree(context, pointers[0]);
}

TEST(svm_commands_check_and_move_memory) {
  set_up();
  CHECK(!clSVMAlloc(context, CL_MEM_SVM_ATOMICS, 64, 0));
  CHECK(!clSVMAlloc(context, 0, 64, 3));
  int *shared = clSVMAlloc(context, CL_MEM_READ_WRITE, 64, 1024), copy[16];
  CHECK(shared && (uintptr_t)shared % 1024 == 0);
  CHECK_EQ(clEnqueueSVMMemFill(queue, shared + 1, &(int){6}, 4, 64, 0, NULL, NULL), CL_INVALID_VALUE);
  CHECK_EQ(clEnqueueSVMMemcpy(queue, CL_TRUE, shared, shared + 1, 8, 0, NULL, NULL), CL_MEM_COPY_OVERLAP);
  OK(clEnqueueSVMMemFill(queue, shared, &(int){6}, 4, 64, 0, NULL, NULL));
  OK(clEnqueueSVMMemcpy(queue, CL_TRUE, copy, shared, 64, 0, NULL, NULL));
  CHECK_EQ(copy[15], 6);
  cl_mem view = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 64, shared, &error);
  CHECK(QUERY(clGetMemObjectInfo, view, CL_MEM_USES_SVM_POINTER, cl_bool));
  OK(clReleaseMemObject(view));
  void *freed = NULL;
  OK(clEnqueueSVMFree(queue, 1, (void *[]){shared}, free_and_note, (void *)&freed, 0, NULL, NULL));
  OK(clFinish(queue));
  CHECK(freed == shared);
}

TEST(kernels_follow_pointers_in_system_memory) {
  set_up();
  struct node {
    struct node *next;
    int value;
  } last = {NULL, 2}, first = {&last, 40};
  cl_kernel kernel = build_kernel(
      "struct node { global struct node *next; int value; };"
      "kernel void k(global struct node *n) { n->next->value += n->value; }",
      NULL);
  OK(clSetKernelArgSVMPointer(kernel, 0, &first));
  launch(kernel, 1);
  OK(clFinish(queue));
  CHECK_EQ(last.value, 42);
}

TEST(a_kernel_on_fine_grained_memory_can_wait_for_the_host) {
  set_up();
  int *flag = clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS, sizeof *flag, 0);
  cl_kernel kernel = build_kernel(
      "kernel void k(global atomic_int *flag) { while (atomic_load(flag) != 1) {} atomic_store(flag, 2); }", NULL);
  OK(clSetKernelArgSVMPointer(kernel, 0, flag));
  for (int i = 0; i < 50; i++) {  // the early launches teach the library that the kernel is brief
    *flag = i < 40;
    launch(kernel, 1);
    if (i >= 40) __atomic_store_n(flag, 1, __ATOMIC_SEQ_CST);
    OK(clFinish(queue));
    CHECK_EQ(*flag, 2);
  }
}
