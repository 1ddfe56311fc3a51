#include "tests/api/fixture.h"

#include <glob.h>
#include <portablecl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

cl_device_id device;
cl_context context;
cl_command_queue queue;
cl_int error;
char cause[1024];

static void CL_CALLBACK note_cause(const char *message, const void *details, size_t size, void *user_data) {
  (void)details, (void)size, (void)user_data;
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&mutex);
  snprintf(cause, sizeof cause, "%s", message);
  pthread_mutex_unlock(&mutex);
}

void set_up_context(cl_device_type types, cl_uint count) {
  OK(portablecl_set_threads(count));
  OK(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL));
  context = clCreateContextFromType(NULL, types, note_cause, NULL, &error);
  OK(error);
  queue = make_queue(0);
}

void set_up_with_threads(cl_uint count) { set_up_context(CL_DEVICE_TYPE_DEFAULT, count); }

void set_up(void) { set_up_with_threads(4); }

cl_command_queue make_queue(cl_command_queue_properties properties) {
  cl_int status;
  cl_command_queue made = clCreateCommandQueue(context, device, properties, &status);
  OK(status);
  return made;
}

cl_command_queue make_cpu_queue(void) {
  cl_device_id cpu;
  OK(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_CPU, 1, &cpu, NULL));
  return clCreateCommandQueue(context, cpu, 0, NULL);
}

cl_mem make_buffer(size_t size, const void *contents) {
  void *zeros = calloc(1, size);
  cl_int status;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, contents ? (void *)contents : zeros, &status);
  free(zeros);
  OK(status);
  return buffer;
}

void read_buffer(cl_mem buffer, size_t size, void *out) {
  OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, out, 0, NULL, NULL));
}

int read_int(cl_mem buffer, size_t index) {
  int value;
  OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, index * sizeof value, sizeof value, &value, 0, NULL, NULL));
  return value;
}

cl_program make_program(const char *source) {
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  OK(status);
  return program;
}

const char *build_log(cl_program program) {
  static char log[1 << 14];
  OK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL));
  return log;
}

cl_program build_program(const char *source, const char *options) {
  cl_program program = make_program(source);
  CHECK_MESSAGE(clBuildProgram(program, 0, NULL, options, NULL, NULL) == CL_SUCCESS, "%s", build_log(program));
  return program;
}

cl_kernel kernel_of(cl_program program, cl_mem buffer) {
  cl_int status;
  cl_kernel kernel = clCreateKernel(program, "k", &status);
  OK(status);
  if (buffer) SET_ARGUMENT(kernel, 0, cl_mem, buffer);
  return kernel;
}

cl_kernel build_kernel(const char *source, cl_mem buffer) {
  cl_program program = build_program(source, "-cl-std=CL3.0");
  cl_kernel kernel = kernel_of(program, buffer);
  OK(clReleaseProgram(program));
  return kernel;
}

void launch(cl_kernel kernel, size_t items) {
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
}

cl_event make_user_event(void) {
  cl_int status;
  cl_event event = clCreateUserEvent(context, &status);
  OK(status);
  return event;
}

cl_int status_of(cl_event event) { return QUERY(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int); }

void await_status(cl_event event, cl_int status) {
  while (status_of(event) > status) usleep(100);
}

int count_threads(const char *name) {
  glob_t paths;
  CHECK_EQ(glob("/proc/self/task/*/comm", 0, NULL, &paths), 0);
  int count = 0;
  for (size_t i = 0; i < paths.gl_pathc; i++) {
    FILE *file = fopen(paths.gl_pathv[i], "r");
    if (!file) continue;  // it has just ended
    char text[32];
    count += fgets(text, sizeof text, file) && strncmp(text, name, strlen(name)) == 0;
    fclose(file);
  }
  globfree(&paths);
  return count;
}
