#include "tests/fuzz/records.h"

#include <portablecl.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/memory.h"
#include "src/base/table_record.h"
#include "src/devices/common/carried_code.h"

cl_device_id sample_device(void) {
  cl_device_id device;
  portablecl_set_threads(0);
  REQUIRE(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_CPU, 1, &device, NULL) == CL_SUCCESS);
  return device;
}

cl_context sample_context(void) {
  static cl_context context;
  if (!context) context = clCreateContext(NULL, 1, &(cl_device_id){sample_device()}, NULL, NULL, NULL);
  return context;
}

cl_program build_sample_program(void) {
  const char *source =
      "#if __has_include(\"absent.h\")\n#endif\n"
      "global int counter = 3;\n"
      "kernel void count(void) { if (++counter > 9) printf(\"%d\", counter); }\n"
      "kernel void other(global int *a, local int *b, int c, image2d_t d, sampler_t e) { *a = c; }\n";
  cl_program program = clCreateProgramWithSource(sample_context(), 1, &source, NULL, NULL);
  REQUIRE(clBuildProgram(program, 0, NULL, "-cl-std=CL3.0", NULL, NULL) == CL_SUCCESS);
  cl_kernel kernel = clCreateKernel(program, "count", NULL);
  cl_command_queue queue = clCreateCommandQueue(sample_context(), sample_device(), 0, NULL);
  REQUIRE(clEnqueueTask(queue, kernel, 0, NULL, NULL) == CL_SUCCESS && clFinish(queue) == CL_SUCCESS);
  clReleaseCommandQueue(queue);
  clReleaseKernel(kernel);
  return program;
}

bool try_code(pcl_bytes record) {
  pcl_code code;
  if (!pcl_read_code(record, &code)) return false;
  pcl_loaded_code *loaded;
  pcl_kernel_entry entry;
  pcl_text log = {0};
  const cl_int status = pcl_the_compiler.load(code.object, &loaded, &entry, &log);
  if (status == CL_SUCCESS) pcl_the_compiler.unload(loaded);
  REQUIRE(status != CL_OUT_OF_RESOURCES || log.size);
  pcl_text_clear(&log);
  return status == CL_SUCCESS;
}

bool try_kernels(pcl_bytes table_record, pcl_bytes carried_code) {
  pcl_kernel_table *table = pcl_read_kernel_table(table_record);
  if (!table) return false;
  size_t text_size = 0;
  for (const pcl_kernel_info *kernel = table->kernels; kernel < table->kernels + table->kernel_count; kernel++) {
    text_size += strlen(kernel->name) + strlen(kernel->attributes);
    for (const pcl_argument_info *a = kernel->arguments; a < kernel->arguments + kernel->argument_count; a++) {
      text_size += strlen(a->name) + strlen(a->type_name);
      REQUIRE(pcl_fits(a->offset, a->size, kernel->block_size));
    }
    try_code(pcl_carried_record(carried_code, table, kernel));
  }
  REQUIRE(text_size < table_record.size);
  try_code(pcl_carried_record(carried_code, table, &pcl_initialiser_kernel));
  pcl_free(table);
  return true;
}
