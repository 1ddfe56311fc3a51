// The part of NVIDIA's driver API that the device uses, declared here so that building needs no CUDA toolkit.
#ifndef PCL_DEVICES_CUDA_DRIVER_API_H_
#define PCL_DEVICES_CUDA_DRIVER_API_H_

#include <stddef.h>

typedef int cu_result;
typedef unsigned long long cu_address;
typedef struct cu_context_object *cu_context;
typedef struct cu_stream_object *cu_stream;
typedef struct cu_event_object *cu_event;
typedef struct cu_link_object *cu_link;
typedef struct cu_module_object *cu_module;
typedef struct cu_function_object *cu_function;

enum { CU_SUCCESS = 0, CU_INVALID_VALUE = 1, CU_OUT_OF_MEMORY = 2, CU_NOT_READY = 600 };

enum {
  CU_CLOCK_KHZ = 13,
  CU_MULTIPROCESSOR_COUNT = 16,
  CU_L2_CACHE_SIZE = 38,
  CU_CAPABILITY_MAJOR = 75,
  CU_CAPABILITY_MINOR = 76,
};

enum {
  CU_NON_BLOCKING = 1,
  CU_HOST_PORTABLE = 1,
  CU_HOST_MAPPED = 2,
  CU_INPUT_PTX = 1,
  CU_ERROR_LOG = 5,
  CU_ERROR_LOG_SIZE = 6,
  CU_MAX_DYNAMIC_SHARED_SIZE = 8,
  CU_PROGRAMMATIC_SERIALIZATION = 6,
};

enum { CU_IN_HOST = 1, CU_IN_DEVICE = 2 };

// CUDA_MEMCPY2D, whose two ends are laid out alike.
typedef struct cu_rows {
  size_t x, y;
  int memory_type;
  void *host;
  cu_address device;
  void *array;
  size_t pitch;
} cu_rows;

typedef struct cu_rows_copy {
  cu_rows from, to;
  size_t width, height;
} cu_rows_copy;

// CUlaunchAttribute and CUlaunchConfig.
typedef struct cu_launch_attribute {
  int id;
  _Alignas(8) int values[16];
} cu_launch_attribute;

typedef struct cu_launch {
  unsigned blocks[3], threads[3], shared_size;
  cu_stream stream;
  cu_launch_attribute *attributes;
  unsigned attribute_count;
} cu_launch;

// Calls each(name, the suffix of its symbol, parameters...).
#define CU_EACH_FUNCTION(each)                                                                                         \
  each(cuInit, , unsigned flags) each(cuDriverGetVersion, , int *version)                                              \
      each(cuGetErrorString, , cu_result error, const char **text) each(cuDeviceGet, , int *device, int ordinal) each( \
          cuDeviceGetName, , char *name, int capacity, int device)                                                     \
          each(cuDeviceGetAttribute, , int *value, int attribute, int device) each(                                    \
              cuDeviceTotalMem, _v2, size_t *size, int device) each(cuDevicePrimaryCtxRetain, , cu_context *context,   \
                                                                    int device)                                        \
              each(cuDevicePrimaryCtxRelease, _v2, int device) each(cuCtxPushCurrent, _v2, cu_context context) each(   \
                  cuCtxPopCurrent, _v2, cu_context *context) each(cuStreamCreate, , cu_stream *stream, unsigned flags) \
                  each(cuStreamDestroy, _v2, cu_stream stream) each(cuStreamSynchronize, , cu_stream stream) each(     \
                      cuEventCreate, , cu_event *event, unsigned flags) each(cuEventDestroy, _v2, cu_event event)      \
                      each(cuEventRecord, , cu_event event, cu_stream stream) each(                                    \
                          cuEventSynchronize, , cu_event event) each(cuEventElapsedTime, , float *milliseconds,        \
                                                                     cu_event start, cu_event end)                     \
                          each(cuMemAlloc, _v2, cu_address *address, size_t size) each(                                \
                              cuMemFree, _v2,                                                                          \
                              cu_address address) each(cuMemHostAlloc, , void **data, size_t size, unsigned flags)     \
                              each(cuMemFreeHost, ,                                                                    \
                                   void *data) each(cuMemHostGetDevicePointer, _v2, cu_address *address, void *data,   \
                                                    unsigned flags) each(cuMemHostRegister, _v2, void *data,           \
                                                                         size_t size, unsigned flags)                  \
                                  each(cuMemHostUnregister, ,                                                          \
                                       void *data) each(cuMemcpyHtoDAsync, _v2, cu_address to, const void *from,       \
                                                        size_t size, cu_stream stream)                                 \
                                      each(cuMemcpyDtoHAsync, _v2, void *to, cu_address from, size_t size,             \
                                           cu_stream stream)                                                           \
                                          each(cuMemcpyDtoDAsync, _v2, cu_address to, cu_address from, size_t size,    \
                                               cu_stream stream)                                                       \
                                              each(cuMemcpy2DAsync, _v2, const cu_rows_copy *copy, cu_stream stream)   \
                                                  each(cuMemsetD8Async, , cu_address to, unsigned char value,          \
                                                       size_t count, cu_stream stream)                                 \
                                                      each(cuMemsetD32Async, , cu_address to, unsigned value,          \
                                                           size_t count, cu_stream stream)                             \
                                                          each(cuLinkCreate, _v2, unsigned option_count, int *options, \
                                                               void **values, cu_link *link)                           \
                                                              each(cuLinkAddData, _v2, cu_link link, int type,         \
                                                                   void *data, size_t size, const char *name,          \
                                                                   unsigned option_count, int *options, void **values) \
                                                                  each(cuLinkComplete, , cu_link link, void **image,   \
                                                                       size_t *size)                                   \
                                                                      each(cuLinkDestroy, , cu_link link) each(        \
                                                                          cuModuleLoadData, , cu_module *module,       \
                                                                          const void *image)                           \
                                                                          each(cuModuleUnload, , cu_module module)     \
                                                                              each(cuModuleGetFunction, ,              \
                                                                                   cu_function *function,              \
                                                                                   cu_module module, const char *name) \
                                                                                  each(cuFuncSetAttribute, ,           \
                                                                                       cu_function function,           \
                                                                                       int attribute, int value)       \
                                                                                      each(cuLaunchKernelEx, ,         \
                                                                                           const cu_launch *launch,    \
                                                                                           cu_function function,       \
                                                                                           void **parameters,          \
                                                                                           void **extra)

#endif  // PCL_DEVICES_CUDA_DRIVER_API_H_
