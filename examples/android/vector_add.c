// The native half of VectorAdd.java. The kernel was compiled with the application, and works on Java's own memory.
#include <jni.h>
#include <portablecl.h>

enum { BUFFER_COUNT = 3 };

extern const portablecl_program portablecl_program_add;  // from add.cl

static cl_context context;
static cl_command_queue queue;
static cl_kernel kernel;

static cl_int open_device(void) {
  cl_device_id device;
  cl_int status = clGetDeviceIDs(NULL, CL_DEVICE_TYPE_CPU, 1, &device, NULL);
  if (!status) context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  if (!status) queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
  if (status) return status;
  cl_program program = portablecl_create_program(context, &portablecl_program_add, &status);
  if (status) return status;
  status = clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
  if (!status) kernel = clCreateKernel(program, "add", &status);
  clReleaseProgram(program);
  return status;
}

JNIEXPORT jint JNI_OnLoad(JavaVM *machine, void *reserved) {
  (void)machine, (void)reserved;
  return open_device() == CL_SUCCESS ? JNI_VERSION_1_6 : JNI_ERR;
}

// Mapping the sum is OpenCL's way to make it visible to the host. Nothing is copied.
static cl_int run(size_t count, cl_mem sum) {
  cl_int status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL);
  if (status) return status;
  void *view = clEnqueueMapBuffer(queue, sum, CL_TRUE, CL_MAP_READ, 0, count * sizeof(float), 0, NULL, NULL, &status);
  if (!status) status = clEnqueueUnmapMemObject(queue, sum, view, 0, NULL, NULL);
  const cl_int finished = clFinish(queue);
  return status ? status : finished;
}

JNIEXPORT jint JNICALL Java_org_portablecl_example_VectorAdd_launch(JNIEnv *java, jclass type, jobject a, jobject b,
                                                                    jobject sum, jint count) {
  (void)type;
  const jobject arrays[BUFFER_COUNT] = {a, b, sum};
  cl_mem buffers[BUFFER_COUNT] = {0};
  cl_int status = CL_SUCCESS;
  for (cl_uint i = 0; i < BUFFER_COUNT && !status; i++) {
    void *floats = (*java)->GetDirectBufferAddress(java, arrays[i]);
    buffers[i] = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, (size_t)count * sizeof(float), floats, &status);
    if (!status) status = clSetKernelArg(kernel, i, sizeof(cl_mem), (void *)&buffers[i]);
  }
  if (!status) status = run((size_t)count, buffers[2]);
  for (int i = 0; i < BUFFER_COUNT && buffers[i]; i++) clReleaseMemObject(buffers[i]);
  return status;
}
