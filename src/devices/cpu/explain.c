#include "src/devices/cpu/explain.h"

#include "src/base/status.h"
#include "src/base/tools.h"
#include "src/devices/common/carried_code.h"

static cl_int explain_kernel(const pcl_code_origin *origin, const pcl_kernel_info *kernel, pcl_text *log) {
  pcl_key key;
  if (!pcl_key_allocate(kernel, &key)) return CL_OUT_OF_HOST_MEMORY;
  pcl_usual_key(kernel, &key);
  pcl_assume_usual_images(kernel, &key);
  pcl_variant variant = pcl_variant_of_key(&key, 1);
  variant.tools = (origin->tools & PCL_TOOLS_THAT_CHANGE_CODE) | PCL_TOOL_EXPLAIN;
  pcl_code code = {0};
  pcl_text report = {0};
  const cl_int status = origin->generator->generate(origin->bitcode, kernel, origin->model, &variant, &code, &report);
  if (status == CL_SUCCESS) pcl_text_append(log, report.data, report.size);
  if (status == CL_OUT_OF_RESOURCES)
    pcl_text_format(log, "kernel %s cannot be tuned: %s\n", kernel->name, pcl_first_line(&report));
  pcl_free(code.object.data);
  pcl_text_clear(&report);
  pcl_key_free(&key);
  return status == CL_OUT_OF_RESOURCES ? CL_SUCCESS : status;
}

cl_int pcl_explain_kernels(const pcl_code_origin *origin, const pcl_kernel_table *table, pcl_text *log) {
  for (uint32_t k = 0; k < table->kernel_count; k++) PCL_TRY(explain_kernel(origin, &table->kernels[k], log));
  return CL_SUCCESS;
}
