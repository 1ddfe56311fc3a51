// Memory that two devices share: the CPU, which uses the host's copy, and the simulated GPU, which has its own.
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

#include "src/devices/memory.h"
#include "tests/api/gpu_fixture.h"

enum { SIZE = 2048, PARTS = 4, PITCH = 64 };

// A buffer or a sub-buffer, and what it should hold.
typedef struct view {
  cl_mem memory;
  uint8_t *expected;
  size_t size;
} view;

static _Atomic size_t bytes_sent, bytes_fetched;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
cl_int __real_pcl_vc4_copy(const pcl_device_transfer *transfer, pcl_text *log);
cl_int __wrap_pcl_vc4_copy(const pcl_device_transfer *transfer, pcl_text *log) {
  const size_t size = transfer->extent[0] * transfer->extent[1] * transfer->extent[2];
  if (!transfer->from.allocation) bytes_sent += size;
  if (!transfer->to.allocation) bytes_fetched += size;
  return __real_pcl_vc4_copy(transfer, log);
}
// NOLINTEND(bugprone-reserved-identifier)

static uint32_t seed = 1;

static size_t below(size_t limit) {
  seed = seed * 1664525 + 1013904223;
  return (seed >> 8) % limit;
}

static void scribble(uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)below(256);
}

static cl_mem sub_buffer(cl_mem parent, size_t origin, size_t size) {
  cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){origin, size}, &error);
  OK(error);
  return part;
}

static void make_views(cl_mem_flags flags, view out[PARTS]) {
  uint8_t *expected = malloc(SIZE), *given = aligned_alloc(128, SIZE);
  scribble(expected, SIZE);
  memcpy(given, expected, SIZE);
  out[0] = (view){clCreateBuffer(context, flags, SIZE, flags ? given : NULL, &error), expected, SIZE};
  OK(error);
  if (!flags) OK(clEnqueueWriteBuffer(queue, out[0].memory, CL_TRUE, 0, SIZE, expected, 0, NULL, NULL));
  for (size_t i = 1; i < PARTS; i++) out[i] = (view){sub_buffer(out[0].memory, 384 * i, 512), expected + 384 * i, 512};
}

static void map(cl_command_queue on, view v, size_t at, size_t size) {
  const cl_map_flags choices[] = {CL_MAP_READ, CL_MAP_WRITE, CL_MAP_WRITE_INVALIDATE_REGION}, flags = choices[below(3)];
  uint8_t *mapped = clEnqueueMapBuffer(on, v.memory, CL_TRUE, flags, at, size, 0, NULL, NULL, &error);
  OK(error);
  if (flags != CL_MAP_WRITE_INVALIDATE_REGION) CHECK(!memcmp(mapped, v.expected + at, size));
  if (flags != CL_MAP_READ) {
    scribble(v.expected + at, size);
    memcpy(mapped, v.expected + at, size);
  }
  OK(clEnqueueUnmapMemObject(on, v.memory, mapped, 0, NULL, NULL));
}

static void use_rectangle(cl_command_queue on, view v, view other) {
  const size_t region[] = {1 + below(32), 1 + below(4), 1}, origin[] = {below(32), below(4), 0}, zero[3] = {0};
  uint8_t host[4 * PITCH];
  const size_t choice = below(3);
  scribble(host, sizeof host);
  if (choice == 0)
    OK(clEnqueueReadBufferRect(on, v.memory, CL_TRUE, origin, zero, region, PITCH, 0, PITCH, 0, host, 0, NULL, NULL));
  if (choice == 1)
    OK(clEnqueueWriteBufferRect(on, v.memory, CL_TRUE, origin, zero, region, PITCH, 0, PITCH, 0, host, 0, NULL, NULL));
  if (choice == 2)
    OK(clEnqueueCopyBufferRect(on, other.memory, v.memory, zero, origin, region, PITCH, 0, PITCH, 0, 0, NULL, NULL));
  for (size_t y = 0; y < region[1]; y++) {
    uint8_t *row = v.expected + origin[0] + (origin[1] + y) * PITCH;
    if (choice == 0) CHECK(!memcmp(row, host + y * PITCH, region[0]));
    memcpy(row, (choice == 2 ? other.expected : host) + y * PITCH, region[0]);
  }
}

static void xor_on(cl_command_queue on, cl_kernel kernel, view v, view other) {
  const size_t words = 1 + below(512 / 4);
  SET_ARGUMENT(kernel, 0, cl_mem, v.memory);
  SET_ARGUMENT(kernel, 1, cl_mem, other.memory);
  OK(clEnqueueNDRangeKernel(on, kernel, 1, NULL, &words, NULL, 0, NULL, NULL));
  for (size_t i = 0; i < 4 * words; i++) v.expected[i] ^= other.expected[i];
}

static void CL_CALLBACK invert_first(void *arguments) { **(uint8_t **)arguments ^= 0xff; }

static void do_something(cl_command_queue on, cl_kernel kernel, view v, view other) {
  const size_t size = 4 + 4 * below(100), at = 4 * below((v.size - size) / 4 + 1);
  uint8_t host[SIZE];
  switch (below(9)) {
    case 0:
      OK(clEnqueueReadBuffer(on, v.memory, CL_TRUE, at, size - 1, host, 0, NULL, NULL));
      CHECK(!memcmp(host, v.expected + at, size - 1));
      break;
    case 1:
      scribble(v.expected + at + 1, size - 1);
      OK(clEnqueueWriteBuffer(on, v.memory, CL_TRUE, at + 1, size - 1, v.expected + at + 1, 0, NULL, NULL));
      break;
    case 2:
      OK(clEnqueueCopyBuffer(on, other.memory, v.memory, 3, at, size, 0, NULL, NULL));
      memcpy(v.expected + at, other.expected + 3, size);
      break;
    case 3:
      scribble(host, 4);
      OK(clEnqueueFillBuffer(on, v.memory, host, 4, at, size, 0, NULL, NULL));
      for (size_t i = 0; i < size; i++) v.expected[at + i] = host[i % 4];
      break;
    case 4: map(on, v, at, size); break;
    case 5: use_rectangle(on, v, other); break;
    case 6:
      OK(clEnqueueMigrateMemObjects(on, 1, &v.memory, below(2) * CL_MIGRATE_MEM_OBJECT_HOST, 0, NULL, NULL));
      break;
    case 7: xor_on(on, kernel, v, other); break;
    default:
      OK(clEnqueueNativeKernel(cpu_queue, invert_first, (void *)&v.memory, sizeof(cl_mem), 1, &v.memory,
                               (const void *[]){(void *)&v.memory}, 0, NULL, NULL));
      v.expected[0] ^= 0xff;
  }
  OK(clFinish(queue));
  OK(clFinish(cpu_queue));
}

TEST(residency_keeps_every_byte_through_random_commands_on_two_devices) {
  set_up_devices("vc4-sim,cpu");
  cl_kernel kernel = build_kernel(
      "kernel void k(global int *a, global const int *b) { a[get_global_id(0)] ^= b[get_global_id(0)]; }", NULL);
  view views[3][PARTS];
  make_views(0, views[0]);
  make_views(CL_MEM_USE_HOST_PTR, views[1]);
  make_views(CL_MEM_COPY_HOST_PTR, views[2]);
  for (int step = 0; step < 6000; step++) {
    cl_command_queue on = below(2) ? queue : cpu_queue;
    const size_t first = below(3), second = (first + 1 + below(2)) % 3, part = below(PARTS);
    do_something(on, kernel, views[first][part], views[second][below(PARTS)]);
  }
}

static void check_moved(size_t sent, size_t fetched) {
  OK(clFinish(queue));
  CHECK_EQ(atomic_exchange(&bytes_sent, 0), sent);
  CHECK_EQ(atomic_exchange(&bytes_fetched, 0), fetched);
}

TEST(residency_moves_only_what_is_stale) {
  set_up_devices("vc4-sim,cpu");
  cl_mem in = make_buffer(SIZE, NULL), out = clCreateBuffer(context, 0, SIZE, NULL, &error);
  cl_kernel kernel = build_kernel("kernel void k(global int *out, global int *in) { out[1] = in[1] + 1; }", out);
  SET_ARGUMENT(kernel, 1, cl_mem, in);
  launch(kernel, 1);
  launch(kernel, 1);
  check_moved(SIZE, 0);
  CHECK_EQ(read_int(in, 1), 0);
  check_moved(0, 0);
  OK(clEnqueueWriteBuffer(cpu_queue, in, CL_TRUE, sizeof(int), sizeof(int), &(int){4}, 0, NULL, NULL));
  launch(kernel, 1);
  CHECK_EQ(read_int(out, 1), 5);
  check_moved(sizeof(int), sizeof(int));
  OK(clEnqueueCopyBuffer(queue, out, in, 0, 0, SIZE, 0, NULL, NULL));
  clEnqueueMapBuffer(queue, in, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, 128, 0, NULL, NULL, &error);
  clEnqueueMapBuffer(queue, out, CL_TRUE, CL_MAP_READ, 0, 64, 0, NULL, NULL, &error);
  check_moved(0, 64);
}

TEST(residency_lets_two_devices_write_parts_of_a_buffer_at_once) {
  set_up_devices("vc4-sim,cpu");
  enum { HALF = 1024 };
  cl_mem whole = make_buffer(2 * HALF * sizeof(int), NULL);
  cl_kernel kernel = build_kernel("kernel void k(global int *a) { a[get_global_id(0)] += sizeof(size_t); }", NULL);
  cl_mem halves[] = {sub_buffer(whole, 0, HALF * sizeof(int)),
                     sub_buffer(whole, HALF * sizeof(int), HALF * sizeof(int))};
  for (int round = 0; round < 20; round++) {
    SET_ARGUMENT(kernel, 0, cl_mem, halves[round % 2]);
    OK(clEnqueueNDRangeKernel(round % 2 ? cpu_queue : queue, kernel, 1, NULL, &(size_t){HALF}, NULL, 0, NULL, NULL));
  }
  OK(clFinish(cpu_queue));
  int results[2 * HALF];
  read_buffer(whole, sizeof results, results);
  for (int i = 0; i < 2 * HALF; i++) CHECK_EQ(results[i], i < HALF ? 40 : 10 * sizeof(size_t));
}

TEST(residency_lets_an_image_see_what_the_gpu_wrote_to_its_buffer) {
  set_up_devices("vc4-sim,cpu");
  cl_mem buffer = make_buffer(64, NULL);
  const cl_image_desc desc = {.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = 16, .buffer = buffer};
  cl_mem image = clCreateImage(context, 0, &(cl_image_format){CL_R, CL_SIGNED_INT32}, &desc, NULL, &error);
  OK(error);
  OK(clEnqueueFillBuffer(queue, buffer, &(int){7}, sizeof(int), 0, 64, 0, NULL, NULL));
  OK(clFinish(queue));
  const size_t origin[] = {3, 0, 0}, region[] = {1, 1, 1};
  int pixel = 0;
  CHECK_EQ(clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, &pixel, 0, NULL, NULL),
           CL_INVALID_OPERATION);
  OK(clEnqueueReadImage(cpu_queue, image, CL_TRUE, origin, region, 0, 0, &pixel, 0, NULL, NULL));
  CHECK_EQ(pixel, 7);
}

TEST(residency_keeps_on_the_host_what_the_gpu_has_no_room_for) {
  set_up_devices("vc4-sim,cpu");
  const size_t size = QUERY(clGetDeviceInfo, device, CL_DEVICE_GLOBAL_MEM_SIZE, cl_ulong) + 1;
  cl_mem huge = clCreateBuffer(context, 0, size, NULL, &error);
  OK(error);
  OK(clEnqueueWriteBuffer(queue, huge, CL_TRUE, 4, sizeof(int), &(int){9}, 0, NULL, NULL));
  cl_event event;
  OK(clEnqueueTask(queue, build_kernel("kernel void k(global int *a) { a[1] = 1; }", huge), 0, NULL, &event));
  CHECK_EQ(read_int(huge, 1), 9);
  CHECK_EQ(status_of(event), CL_MEM_OBJECT_ALLOCATION_FAILURE);
  CHECK_CONTAINS(cause, "no room");
}
