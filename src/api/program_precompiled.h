// Finding what portablecl-cc made of a program, in place of compiling it.
#ifndef PCL_API_PROGRAM_PRECOMPILED_H_
#define PCL_API_PROGRAM_PRECOMPILED_H_

#include "src/base/precompiled.h"
#include "src/devices/device.h"

// *out is NULL if no linked program has this source, these options and code for the device. A library without a
// compiler then logs what to do and returns CL_COMPILER_NOT_AVAILABLE.
cl_int pcl_find_precompiled(cl_device_id device, const pcl_source *source, const portablecl_program **out,
                            pcl_text *log);

// The program's executable module. `source` may be NULL. CL_BUILD_PROGRAM_FAILURE if it has no code for the device.
cl_int pcl_open_precompiled(cl_device_id device, const portablecl_program *program, const pcl_source *source,
                            pcl_module *out, pcl_text *log);

// With any options, and for any device. CL_OUT_OF_HOST_MEMORY.
cl_int pcl_is_precompiled(pcl_bytes source, bool *out);

#endif  // PCL_API_PROGRAM_PRECOMPILED_H_
