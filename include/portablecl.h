// What portablecl adds to the standard OpenCL API.
#ifndef PORTABLECL_H_
#define PORTABLECL_H_

#include <CL/cl.h>

#ifdef __cplusplus
extern "C" {
#endif

// The settings. Each overrides the environment variable named, and must come before the process's first OpenCL call:
// after that it returns CL_INVALID_OPERATION. Strings are copied, and NULL defers to the environment again.

// PORTABLECL_THREADS: how many threads run kernels at once, up to 1024 (else CL_INVALID_VALUE). With zero the library
// starts no thread, and each command runs in the call that makes it ready.
cl_int portablecl_set_threads(cl_uint count);

// PORTABLECL_DEVICES: the devices to offer, in order, separated by commas.
cl_int portablecl_set_devices(const char *names);

// PORTABLECL_CPU: the most capable instruction set to use: "x86-64", "x86-64-v2", "x86-64-v3", "x86-64-v4" or "native".
cl_int portablecl_set_cpu(const char *level);

// PORTABLECL_CACHE_DIR: the folder in which compiled programs are kept between runs. It is created when first needed.
// Without one, or with the empty string, the library writes no file.
cl_int portablecl_set_cache_dir(const char *path);

// PORTABLECL_CACHE_SIZE: the most that the cache may hold, by default 512 MiB. With zero it is read but never written.
cl_int portablecl_set_cache_size(cl_ulong bytes);

// Why devices are missing, such as a setting that makes no sense: one line for each cause, or the empty string. Counts
// as an OpenCL call. The text lasts as long as the process.
const char *portablecl_startup_log(void);

#ifdef __cplusplus
}
#endif

#endif  // PORTABLECL_H_
