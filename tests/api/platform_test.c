// The platform, devices, contexts and settings.
#include <CL/cl_gl.h>
#include <portablecl.h>
#include <stdio.h>
#include <stdlib.h>

#include "src/base/words.h"
#include "tests/api/fixture.h"

TEST(platform_and_device_lists_check_their_arguments) {
  cl_platform_id platform;
  cl_uint count;
  CHECK_EQ(clGetPlatformIDs(0, &platform, NULL), CL_INVALID_VALUE);
  CHECK_EQ(clGetPlatformIDs(1, NULL, NULL), CL_INVALID_VALUE);
  OK(clGetPlatformIDs(1, &platform, &count));
  CHECK_EQ(count, 1);
  CHECK_EQ(clGetDeviceIDs((cl_platform_id)&count, CL_DEVICE_TYPE_ALL, 0, NULL, &count), CL_INVALID_PLATFORM);
  CHECK_EQ(clGetDeviceIDs(platform, 1 << 20, 0, NULL, &count), CL_INVALID_DEVICE_TYPE);
  CHECK_EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ACCELERATOR, 0, NULL, &count), CL_DEVICE_NOT_FOUND);
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, &count));
  CHECK(QUERY(clGetDeviceInfo, device, CL_DEVICE_PLATFORM, cl_platform_id) == platform);
}

TEST(queries_give_sizes_and_refuse_short_buffers) {
  char version[64] = "untouched";
  size_t size;
  OK(clGetPlatformInfo(NULL, CL_PLATFORM_VERSION, 0, NULL, &size));
  CHECK_EQ(clGetPlatformInfo(NULL, CL_PLATFORM_VERSION, size - 1, version, NULL), CL_INVALID_VALUE);
  CHECK_STRING(version, "untouched");
  OK(clGetPlatformInfo(NULL, CL_PLATFORM_VERSION, size, version, NULL));
  CHECK_EQ(strlen(version) + 1, size);
  CHECK_CONTAINS(version, "OpenCL 3.0 ");
  CHECK_EQ(clGetPlatformInfo(NULL, CL_DEVICE_TYPE, 0, NULL, &size), CL_INVALID_VALUE);
}

TEST(every_core_device_query_is_answered) {
  set_up();
  for (cl_device_info name = CL_DEVICE_TYPE; name <= CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED; name++) {
    const bool is_unassigned = name == 0x105E || name == 0x105F || (name >= 0x106A && name <= 0x106E);
    size_t size;
    CHECK_MESSAGE(is_unassigned || clGetDeviceInfo(device, name, 0, NULL, &size) == CL_SUCCESS, "query 0x%x", name);
  }
}

TEST(reported_extensions_and_features_are_those_of_the_compiler) {
  static const char of_the_api[] =
      "cl_khr_device_uuid cl_khr_expect_assume cl_khr_il_program cl_khr_spir cl_khr_spirv_linkonce_odr "
      "cl_khr_spirv_no_integer_wrap_decoration cl_khr_suggested_local_work_size";
  set_up();
  static char source[1 << 14], extensions[4096];
  OK(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof extensions, extensions, NULL));
  const cl_device_info lists[] = {CL_DEVICE_EXTENSIONS_WITH_VERSION, CL_DEVICE_OPENCL_C_FEATURES};
  for (int list = 0; list < 2; list++) {
    cl_name_version names[64];
    size_t size;
    OK(clGetDeviceInfo(device, lists[list], sizeof names, names, &size));
    CHECK(size > 0);
    for (size_t i = 0; i < size / sizeof *names; i++) {
      CHECK_EQ(strstr(extensions, names[i].name) != NULL, list == 0);
      if (pcl_has_word(of_the_api, names[i].name)) continue;
      sprintf(source + strlen(source), "#ifndef %s\n#error %s\n#endif\n", names[i].name, names[i].name);
    }
  }
  build_program(source, "-cl-std=CL3.0");
}

TEST(settings_from_c_win_and_are_fixed_at_first_use) {
  setenv("PORTABLECL_THREADS", "7", 1);
  setenv("PORTABLECL_CPU", "x86-64", 1);
  CHECK_EQ(portablecl_set_threads(5000), CL_INVALID_VALUE);
  set_up_with_threads(3);
  CHECK_EQ(QUERY(clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS, cl_uint), 3);
  CHECK_EQ(QUERY(clGetDeviceInfo, device, CL_DEVICE_SINGLE_FP_CONFIG, cl_device_fp_config) & CL_FP_FMA, 0);
  CHECK_EQ(portablecl_set_cpu("native"), CL_INVALID_OPERATION);
  CHECK_STRING(portablecl_startup_log(), "");
}

static void check_no_device_because(const char *reason) {
  CHECK_EQ(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, 1, &device, NULL), CL_DEVICE_NOT_FOUND);
  CHECK_CONTAINS(portablecl_startup_log(), reason);
}

TEST(a_bad_thread_count_is_explained) {
  setenv("PORTABLECL_THREADS", "many", 1);
  check_no_device_because("PORTABLECL_THREADS is \"many\"");
}

TEST(a_bad_cpu_level_is_explained) {
  OK(portablecl_set_cpu("pentium"));
  check_no_device_because("PORTABLECL_CPU is \"pentium\"");
}

TEST(a_bad_cache_size_is_explained) {
  setenv("PORTABLECL_CACHE_SIZE", "1.5G", 1);
  check_no_device_because("PORTABLECL_CACHE_SIZE is \"1.5G\"");
}

TEST(an_unknown_device_is_explained) {
  OK(portablecl_set_devices("abacus"));
  check_no_device_because("\"abacus\"");
}

TEST(contexts_check_and_keep_their_properties) {
  set_up();
  const cl_context_properties platform =
      (cl_context_properties)QUERY(clGetDeviceInfo, device, CL_DEVICE_PLATFORM, void *);
  const cl_context_properties good[] = {CL_CONTEXT_PLATFORM, platform, 0}, foreign[] = {CL_CONTEXT_PLATFORM, 1, 0};
  const cl_context_properties twice[] = {CL_CONTEXT_PLATFORM, platform, CL_CONTEXT_PLATFORM, platform, 0};
  REFUSED(clCreateContext(twice, 1, &device, NULL, NULL, &error), CL_INVALID_PROPERTY);
  REFUSED(clCreateContext(foreign, 1, &device, NULL, NULL, &error), CL_INVALID_PLATFORM);
  REFUSED(clCreateContext(good, 0, &device, NULL, NULL, &error), CL_INVALID_VALUE);
  REFUSED(clCreateContext(good, 1, &device, NULL, &error, &error), CL_INVALID_VALUE);
  REFUSED(clCreateContext(good, 1, (cl_device_id *)&queue, NULL, NULL, &error), CL_INVALID_DEVICE);
  REFUSED(clCreateContextFromType(good, CL_DEVICE_TYPE_CUSTOM, NULL, NULL, &error), CL_DEVICE_NOT_FOUND);

  cl_context other = clCreateContext(good, 2, (cl_device_id[]){device, device}, NULL, NULL, &error);
  CHECK_EQ(QUERY(clGetContextInfo, other, CL_CONTEXT_NUM_DEVICES, cl_uint), 1);
  cl_context_properties kept[3];
  OK(clGetContextInfo(other, CL_CONTEXT_PROPERTIES, sizeof kept, kept, NULL));
  CHECK(memcmp(kept, good, sizeof good) == 0);
}

static char destroyed[4];

static void CL_CALLBACK note_destruction(cl_context gone, void *letter) {
  CHECK(gone == context);
  destroyed[strlen(destroyed)] = *(char *)letter;
}

TEST(a_queue_keeps_its_released_context_alive) {
  set_up();
  OK(clSetContextDestructorCallback(context, note_destruction, "a"));
  OK(clSetContextDestructorCallback(context, note_destruction, "b"));
  OK(clReleaseContext(context));
  CHECK_EQ(clReleaseContext(context), CL_INVALID_CONTEXT);
  OK(clRetainContext(QUERY(clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT, cl_context)));
  OK(clReleaseContext(context));
  CHECK_STRING(destroyed, "");
  OK(clReleaseCommandQueue(queue));
  CHECK_STRING(destroyed, "ba");
}

TEST(handles_of_the_wrong_kind_are_refused) {
  set_up();
  CHECK_EQ(clRetainContext((cl_context)queue), CL_INVALID_CONTEXT);
  CHECK_EQ(clFinish((cl_command_queue)context), CL_INVALID_COMMAND_QUEUE);
  CHECK_EQ(clReleaseMemObject((cl_mem)context), CL_INVALID_MEM_OBJECT);
  CHECK_EQ(clReleaseProgram(NULL), CL_INVALID_PROGRAM);
  CHECK_EQ(clReleaseKernel((cl_kernel)device), CL_INVALID_KERNEL);
  CHECK_EQ(clReleaseEvent((cl_event)queue), CL_INVALID_EVENT);
  CHECK_EQ(clReleaseSampler(NULL), CL_INVALID_SAMPLER);
  CHECK_EQ(clRetainDevice((cl_device_id)queue), CL_INVALID_DEVICE);
}

TEST(sub_devices_share_a_context_and_a_program) {
  set_up();
  const cl_device_partition_property too_many[] = {CL_DEVICE_PARTITION_BY_COUNTS, 3, 2, 0, 0};
  const cl_device_partition_property counts[] = {CL_DEVICE_PARTITION_BY_COUNTS, 3, 1, 0, 0};
  const cl_device_partition_property pairs[] = {CL_DEVICE_PARTITION_EQUALLY, 2, 0};
  cl_device_id parts[2];
  cl_uint count;
  CHECK_EQ(clCreateSubDevices(device, too_many, 2, parts, NULL), CL_INVALID_DEVICE_PARTITION_COUNT);
  CHECK_EQ(clCreateSubDevices(device, pairs, 1, parts, NULL), CL_INVALID_VALUE);
  OK(clCreateSubDevices(device, pairs, 0, NULL, &count));
  CHECK_EQ(count, 2);
  OK(clCreateSubDevices(device, counts, 2, parts, NULL));
  CHECK_EQ(QUERY(clGetDeviceInfo, parts[0], CL_DEVICE_MAX_COMPUTE_UNITS, cl_uint), 3);
  CHECK(QUERY(clGetDeviceInfo, parts[1], CL_DEVICE_PARENT_DEVICE, cl_device_id) == device);

  context = clCreateContext(NULL, 2, parts, NULL, NULL, &error);
  REFUSED(clCreateCommandQueue(context, device, 0, &error), CL_INVALID_DEVICE);
  cl_mem buffer = make_buffer(5000 * sizeof(int), NULL);
  cl_kernel kernel = build_kernel("kernel void k(global int *a) { a[get_global_id(0)]++; }", buffer);
  for (int i = 0; i < 2; i++) {
    device = parts[i];
    queue = make_queue(0);
    OK(clReleaseDevice(parts[i]));
    launch(kernel, 5000);
    CHECK_EQ(read_int(buffer, 4999), i + 1);
  }
}

TEST(building_for_a_device_serves_its_sub_devices_only) {
  set_up();
  cl_device_id all[3] = {device};
  CHECK_EQ(
      clCreateSubDevices(device, (cl_device_partition_property[]){CL_DEVICE_PARTITION_EQUALLY, 4, 0}, 2, all + 1, NULL),
      CL_DEVICE_PARTITION_FAILED);
  OK(clCreateSubDevices(device, (cl_device_partition_property[]){CL_DEVICE_PARTITION_EQUALLY, 2, 0}, 2, all + 1, NULL));
  context = clCreateContext(NULL, 3, all, NULL, NULL, &error);
  device = all[2];
  queue = make_queue(0);
  for (int built = 0; built < 2; built++) {
    cl_program program = make_program("kernel void k() {}");
    OK(clBuildProgram(program, 1, &all[built], NULL, NULL, NULL));
    CHECK_EQ(clEnqueueTask(queue, kernel_of(program, NULL), 0, NULL, NULL),
             built == 0 ? CL_SUCCESS : CL_INVALID_PROGRAM_EXECUTABLE);
  }
}

TEST(absent_features_give_the_specified_errors) {
  set_up();
  REFUSED(clCreatePipe(context, 0, 4, 4, NULL, &error), CL_INVALID_OPERATION);
  CHECK_CONTAINS(cause, "pipes");
  REFUSED(clCreateProgramWithBuiltInKernels(context, 1, &device, "x", &error), CL_INVALID_VALUE);
  REFUSED(clCreateFromGLBuffer(context, 0, 1, &error), CL_INVALID_CONTEXT);
  REFUSED(clCreateCommandQueue(context, device, CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &error),
          CL_INVALID_QUEUE_PROPERTIES);
  CHECK_EQ(clSetDefaultDeviceCommandQueue(context, device, queue), CL_INVALID_OPERATION);
}
