#include "tests/intermediate/fixture.h"

// The header defines this variable, and so the library has it already.
#define kDefaultMaxIdBound unused_max_id_bound
#include <spirv-tools/libspirv.h>
#include <stdarg.h>
#include <stdio.h>

#include "src/base/file.h"
#include "src/compiler/compiler.h"

pcl_bytes read_module(const char *name) {
  char path[256];
  snprintf(path, sizeof path, "tests/intermediate/%s", name);
  const pcl_file file = pcl_read_file(path);
  CHECK_MESSAGE(file.content.data, "cannot read %s", path);
  return file.content;
}

pcl_bytes assemble(const char *first, ...) {
  pcl_text text = {0};
  va_list pieces;
  va_start(pieces, first);
  for (const char *piece = first; piece; piece = va_arg(pieces, const char *)) pcl_text_format(&text, "%s\n", piece);
  va_end(pieces);
  spv_binary binary = NULL;
  spv_diagnostic diagnostic = NULL;
  spvTextToBinary(spvContextCreate(SPV_ENV_UNIVERSAL_1_4), text.data, text.size, &binary, &diagnostic);
  CHECK_MESSAGE(binary, "%s in:\n%s", diagnostic->error, text.data);
  return (pcl_bytes){binary->code, binary->wordCount * sizeof *binary->code};
}

cl_program create_from(pcl_bytes module) {
  if (pcl_form_of(module) != PCL_SPIR) return clCreateProgramWithIL(context, module.data, module.size, &error);
  const unsigned char *bytes = module.data;
  return clCreateProgramWithBinary(context, 1, &device, &module.size, &bytes, NULL, &error);
}

cl_program build_from(pcl_bytes module, const char *options) {
  cl_program program = create_from(module);
  OK(error);
  CHECK_MESSAGE(clBuildProgram(program, 0, NULL, options, NULL, NULL) == CL_SUCCESS, "%s", build_log(program));
  return program;
}

cl_uint run_once(cl_program built, cl_uint input) {
  const cl_uint contents[16] = {input};
  cl_mem buffer = make_buffer(sizeof contents, contents);
  cl_kernel kernel = kernel_of(built, buffer);
  launch(kernel, 1);
  const cl_uint result = (cl_uint)read_int(buffer, 0);
  OK(clReleaseKernel(kernel));
  return result;
}
