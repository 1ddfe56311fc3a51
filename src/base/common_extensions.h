// The extensions that every device has. They add nothing to OpenCL C but a macro and a pragma.
#ifndef PCL_BASE_COMMON_EXTENSIONS_H_
#define PCL_BASE_COMMON_EXTENSIONS_H_

#define PCL_API_EXTENSIONS "cl_khr_device_uuid cl_khr_suggested_local_work_size"
// These come with the compiler.
#define PCL_READER_EXTENSIONS                                                     \
  "cl_khr_expect_assume cl_khr_il_program cl_khr_spir cl_khr_spirv_linkonce_odr " \
  "cl_khr_spirv_no_integer_wrap_decoration"

#endif  // PCL_BASE_COMMON_EXTENSIONS_H_
