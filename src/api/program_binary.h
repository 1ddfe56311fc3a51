// Between a program's builds and the binaries that the application holds.
#ifndef PCL_API_PROGRAM_BINARY_H_
#define PCL_API_PROGRAM_BINARY_H_

#include "src/api/info.h"
#include "src/api/program.h"

// Gives one device of a new program its binary. CL_INVALID_BINARY, or CL_INVALID_VALUE if it is empty.
cl_int pcl_program_load_binary(cl_program program, cl_uint device_index, pcl_bytes bytes);

// The executable module of a binary that the program was given. CL_BUILD_PROGRAM_FAILURE.
cl_int pcl_build_binary(const pcl_binary *binary, pcl_module *out, pcl_text *log);

// CL_PROGRAM_BINARY_SIZES and CL_PROGRAM_BINARIES.
cl_int pcl_answer_binaries(cl_program program, pcl_question question);

#endif  // PCL_API_PROGRAM_BINARY_H_
