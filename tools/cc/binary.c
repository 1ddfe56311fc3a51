#include "tools/cc/binary.h"

#include <portablecl.h>
#include <string.h>

#include "src/base/binary.h"
#include "src/devices/device.h"

static pcl_bytes serialise(const pcl_binary *binary) {
  const size_t size = pcl_binary_size(binary);
  void *bytes = allocate(size, 1);
  pcl_binary_write(binary, bytes);
  return (pcl_bytes){bytes, size};
}

pcl_bytes make_cpu_binary(const pcl_language *language, pcl_bytes bitcode) {
  return serialise(&(pcl_binary){.type = CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
                                 .address_bits = language->address_bits,
                                 .extensions = {language->extensions, strlen(language->extensions)},
                                 .bitcode = bitcode});
}

// The simulator makes the same code as the hardware's device. No setting of the environment may change the output.
static cl_device_id vc4_device(void) {
  static cl_device_id device;
  if (device) return device;
  portablecl_set_devices("vc4-sim");
  portablecl_set_threads(0);
  portablecl_set_cache_dir("");
  portablecl_set_cache_size(0);
  portablecl_set_check(PORTABLECL_CHECK_NOTHING);
  portablecl_set_debug(CL_FALSE);
  portablecl_set_explain(CL_FALSE);
  if (clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS)
    fail("this build of portablecl has no VideoCore IV device");
  return device;
}

const pcl_language *vc4_language(void) { return &vc4_device()->info->language; }

static void check(cl_int status) {
  if (status != CL_SUCCESS) fail("OpenCL error %d on the VideoCore IV simulator", status);
}

static cl_program create_program(cl_context context, const input *in, cl_int *status) {
  const pcl_bytes text = whole(&in->text);
  if (in->form == PCL_SPIRV) return clCreateProgramWithIL(context, text.data, text.size, status);
  if (in->form == PCL_OPENCL_C) return clCreateProgramWithSource(context, 1, &(const char *){text.data}, NULL, status);
  return clCreateProgramWithBinary(context, 1, &(cl_device_id){vc4_device()}, &text.size,
                                   &(const unsigned char *){text.data}, NULL, status);
}

// The warnings have been printed already, when the source was translated.
static cl_program build_for_vc4(const input *in) {
  cl_device_id device = vc4_device();
  cl_int status;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status);
  cl_program program = create_program(context, in, &status);
  check(status);
  status = clBuildProgram(program, 0, NULL, in->command->options, NULL, NULL);
  if (status == CL_SUCCESS) return program;
  size_t size;
  check(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size));
  pcl_text log = {.data = allocate(size, 1), .size = size - 1};
  check(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log.data, NULL));
  check_compiler(in, status, &log);
  return NULL;
}

pcl_bytes make_vc4_binary(const input *in) {
  cl_program program = build_for_vc4(in);
  size_t size;
  check(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
  void *bytes = allocate(size, 1);
  check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, (void *)&bytes, NULL));
  return (pcl_bytes){bytes, size};
}

pcl_bytes without_bitcode(pcl_bytes bytes) {
  pcl_binary binary;
  const char *fault = pcl_binary_read(bytes, &binary);
  if (fault) fail("internal: %s", fault);
  binary.bitcode = (pcl_bytes){0};
  return serialise(&binary);
}
