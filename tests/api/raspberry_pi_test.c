// The device vc4, with the stand-in for the firmware in the place of Linux's device files.
#include <portablecl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/api/gpu_fixture.h"
#include "tests/vc4/stand_in.h"

enum { PI_3 = 0xa020d3, PI_4 = 0xc03111 };

static stand_in firmware;
static bool has_files_open;

static int send_message(pcl_vc4_system *system, uint32_t *message) {
  (void)system;
  return firmware.system.send(&firmware.system, message);
}

static int map(pcl_vc4_system *system, uint32_t physical, size_t size, void **data) {
  (void)system;
  return firmware.system.map(&firmware.system, physical, size, data);
}

static void unmap(pcl_vc4_system *system, void *data, size_t size) {
  (void)system;
  firmware.system.unmap(&firmware.system, data, size);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
bool __wrap_pcl_vc4_open_linux(const char *root, pcl_vc4_linux *out, pcl_text *reason) {
  (void)root;
  (void)reason;
  *out = (pcl_vc4_linux){.system = {send_message, map, unmap}};
  return has_files_open = true;
}

void __wrap_pcl_vc4_close_linux(const pcl_vc4_linux *system) {
  (void)system;
  has_files_open = false;
}
// NOLINTEND(bugprone-reserved-identifier)

static void set_up_pi(void) {
  firmware = make_stand_in(PI_3);
  set_up_devices("vc4");
}

static void check_nothing_is_held(void) { CHECK(!firmware.users && !blocks_held(&firmware) && !has_files_open); }

static const char count_up[] =
    "kernel void k(global int *a) { int i = get_global_id(0); for (int n = a[i]; n < i % 7; n++) a[i] += 1; }";

static void check_counts(cl_mem buffer, size_t items) {
  for (size_t i = 0; i < items; i += 97) CHECK_EQ(read_int(buffer, i), i % 7);
}

TEST(a_pi_runs_a_launch_in_several_calls_and_gets_everything_back_at_shutdown) {
  set_up_pi();
  CHECK_EQ(QUERY(clGetDeviceInfo, device, CL_DEVICE_MAX_CLOCK_FREQUENCY, cl_uint), 300);
  enum { ITEMS = 20000 };
  cl_mem buffer = make_buffer(ITEMS * sizeof(int), NULL);
  cl_program program = build_program(count_up, NULL);
  cl_kernel kernel = kernel_of(program, buffer);
  firmware.launches = 0;
  launch(kernel, ITEMS);
  check_counts(buffer, ITEMS);
  CHECK(firmware.launches > 1);
  OK(clReleaseKernel(kernel));
  OK(clReleaseProgram(program));
  OK(clReleaseMemObject(buffer));
  OK(clReleaseCommandQueue(queue));
  OK(clReleaseContext(context));
  OK(portablecl_shutdown());
  check_nothing_is_held();
}

TEST(a_pi_4_is_declined_with_the_reason) {
  firmware = make_stand_in(PI_4);
  OK(portablecl_set_devices("vc4,cpu"));
  CHECK_CONTAINS(portablecl_startup_log(), "device vc4 is absent: this board (revision c03111) has no VideoCore IV");
  cl_uint count;
  OK(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, 0, NULL, &count));
  CHECK_EQ(count, 1);
  check_nothing_is_held();
}

TEST(a_pi_runs_the_next_launch_after_one_that_hung) {
  set_up_pi();
  cl_mem buffer = make_buffer(400, NULL);
  cl_kernel kernel = build_kernel(count_up, buffer);
  firmware.is_hung = true;
  cl_event event;
  OK(clEnqueueTask(queue, kernel, 0, NULL, &event));
  OK(clFinish(queue));
  CHECK_EQ(status_of(event), CL_OUT_OF_RESOURCES);
  CHECK_CONTAINS(cause, "did not end within 800 ms");
  launch(kernel, 100);
  check_counts(buffer, 100);
}

TEST(a_pi_is_left_to_the_parent_of_a_fork) {
  set_up_pi();
  cl_mem buffer = make_buffer(400, NULL);
  OK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof(int), &(int){5}, 0, NULL, NULL));
  const int calls = firmware.calls;
  const pid_t child = fork();
  if (child == 0) {
    CHECK_EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof(int), &(int){0}, 0, NULL, NULL),
             CL_OUT_OF_RESOURCES);
    CHECK_CONTAINS(cause, "forked");
    OK(clReleaseMemObject(buffer));
    _exit(firmware.calls != calls);
  }
  int status;
  CHECK(waitpid(child, &status, 0) == child && status == 0);
  CHECK_EQ(read_int(buffer, 0), 5);
}

TEST(a_pi_gets_everything_back_from_a_program_that_just_exits) {
  CHECK(atexit(check_nothing_is_held) == 0);
  set_up_pi();
  OK(clEnqueueWriteBuffer(queue, make_buffer(400, NULL), CL_TRUE, 0, sizeof(int), &(int){5}, 0, NULL, NULL));
  CHECK_EQ(blocks_held(&firmware), 2);
}

TEST(a_pi_runs_a_binary_that_was_made_on_the_simulator) {
  firmware = make_stand_in(PI_3);
  set_up_devices("vc4,vc4-sim");
  cl_device_id both[2];
  OK(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_GPU, 2, both, NULL));
  cl_program source = make_program(count_up);
  OK(clBuildProgram(source, 1, &both[1], NULL, NULL, NULL));
  size_t sizes[2];
  OK(clGetProgramInfo(source, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, NULL));
  CHECK_EQ(sizes[0], 0);
  unsigned char *binaries[] = {NULL, malloc(sizes[1])};
  OK(clGetProgramInfo(source, CL_PROGRAM_BINARIES, sizeof binaries, (void *)binaries, NULL));
  cl_program program =
      clCreateProgramWithBinary(context, 1, &device, &sizes[1], (const unsigned char **)&binaries[1], NULL, &error);
  OK(error);
  free(binaries[1]);
  OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  cl_mem buffer = make_buffer(400, NULL);
  launch(kernel_of(program, buffer), 100);
  check_counts(buffer, 100);
}
