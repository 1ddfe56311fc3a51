// Programs made from SPIR-V, and from binaries that are SPIR.
#ifndef PCL_API_PROGRAM_INTERMEDIATE_H_
#define PCL_API_PROGRAM_INTERMEDIATE_H_

#include "src/api/program.h"

// As pcl_program_load_binary, for bytes that are LLVM bitcode.
cl_int pcl_program_load_spir(cl_program program, cl_uint device_index, pcl_bytes bytes);

// The OpenCL C, SPIR-V or SPIR that the program has for the device; its text is NULL if there is none. Specialisation
// constants stand still only while the program is being built, so only then may they be asked for.
pcl_source pcl_program_source(cl_program program, cl_uint device_index, bool is_specialised);

#endif  // PCL_API_PROGRAM_INTERMEDIATE_H_
