// Usage: launch OPTIONS FILE... Builds the files' source, or one .bin or .spv file, and runs `k(global int *out, int
// n)` on 64 work-items with n = 7. Prints the last result, or why there is none.
#include <portablecl.h>
#include <stdio.h>
#include <string.h>

enum { COUNT = 64, MAX_FILES = 4, MAX_SIZE = 1 << 20 };

#ifdef REGISTERED
extern const portablecl_program REGISTERED;
#endif

static void CL_CALLBACK print_error(const char *message, const void *details, size_t size, void *unused) {
  (void)details, (void)size, (void)unused;
  puts(message);
}

static cl_program read_program(cl_context context, cl_device_id device, char **paths, cl_uint count) {
  static char contents[MAX_FILES][MAX_SIZE];
  const char *strings[MAX_FILES];
  size_t sizes[MAX_FILES];
  for (cl_uint i = 0; i < count; i++) {
    FILE *file = fopen(paths[i], "rb");
    if (!file) return NULL;
    strings[i] = contents[i];
    sizes[i] = fread(contents[i], 1, MAX_SIZE - 1, file);
    fclose(file);
  }
  if (strstr(paths[0], ".spv")) return clCreateProgramWithIL(context, contents[0], sizes[0], NULL);
  if (!strstr(paths[0], ".bin")) return clCreateProgramWithSource(context, count, strings, sizes, NULL);
  return clCreateProgramWithBinary(context, 1, &device, sizes, (const unsigned char **)strings, NULL, NULL);
}

int main(int argc, char **argv) {
  if (argc < 3 || argc - 2 > MAX_FILES) return 2;
#ifdef REGISTERED
  portablecl_register_program(&REGISTERED);
#endif
  cl_device_id device = NULL;
  clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, print_error, NULL, NULL);
  cl_program program = read_program(context, device, argv + 2, (cl_uint)argc - 2);
  if (clBuildProgram(program, 0, NULL, argv[1], NULL, NULL) != CL_SUCCESS) {
    static char log[MAX_SIZE];
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
    fputs(log, stdout);
    return 1;
  }
  int results[COUNT] = {0};
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof results, results, NULL);
  cl_kernel kernel = clCreateKernel(program, "k", NULL);
  clSetKernelArg(kernel, 0, sizeof(cl_mem), (void *)&buffer);
  clSetKernelArg(kernel, 1, sizeof(int), &(int){7});
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){COUNT}, NULL, 0, NULL, NULL);
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof results, results, 0, NULL, NULL);
  printf("%d\n", results[COUNT - 1]);
  return 0;
}
