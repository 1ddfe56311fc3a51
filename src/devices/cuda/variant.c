#include "src/devices/cuda/variant.h"

#include "src/base/record.h"
#include "src/base/status.h"
#include "src/devices/cuda/card.h"

void pcl_destroy_cuda_variant(pcl_cuda_variant *variant) {
  if (!variant) return;
  if (variant->module && pcl_enter_card(NULL) == CL_SUCCESS) {
    pcl_card.cuModuleUnload(variant->module);
    pcl_leave_card();
  }
  pcl_key_free(&variant->key);
  pcl_free(variant);
}

static cl_int load_image(pcl_cuda_variant *variant, const void *image, pcl_text *log) {
  PCL_TRY(pcl_enter_card(log));
  cl_int status = PCL_CU(log, cuModuleLoadData, &variant->module, image);
  if (status == CL_SUCCESS)
    status = PCL_CU(log, cuModuleGetFunction, &variant->function, variant->module, PCL_PTX_ENTRY);
  pcl_leave_card();
  return status;
}

static cl_int load_object(pcl_cuda_variant *variant, pcl_bytes object, pcl_text *log) {
  pcl_reader reader = {.rest = object};
  PCL_TAKE(&reader, variant->traits);
  if (reader.is_damaged || !variant->traits.items[0] || !variant->traits.items[1]) return CL_OUT_OF_RESOURCES;
  void *image = pcl_duplicate(reader.rest.data, reader.rest.size);  // which aligns it
  const cl_int status = image ? load_image(variant, image, log) : CL_OUT_OF_HOST_MEMORY;
  pcl_free(image);
  return status;
}

cl_int pcl_load_cuda_variant(pcl_bytes record, const pcl_kernel_info *kernel, const pcl_key *key, uint32_t form,
                             pcl_cuda_variant **out, pcl_text *log) {
  *out = NULL;
  pcl_code code;
  if (!pcl_read_code(record, &code)) return CL_OUT_OF_RESOURCES;
  if (form > code.tuning_count) return CL_SUCCESS;
  pcl_cuda_variant *variant = pcl_allocate(1, sizeof *variant);
  const bool has_memory = variant && pcl_key_allocate(kernel, &variant->key);
  const cl_int status = has_memory ? load_object(variant, code.object, log) : CL_OUT_OF_HOST_MEMORY;
  if (status != CL_SUCCESS) {
    pcl_destroy_cuda_variant(variant);
    return status;
  }
  pcl_key_copy(&variant->key, key);
  variant->form = form;
  *out = variant;
  return CL_SUCCESS;
}

cl_int pcl_obtain_cuda_variant(const pcl_code_origin *origin, const pcl_kernel_info *kernel, const pcl_key *key,
                               uint32_t form, pcl_cuda_variant **out, pcl_text *log) {
  pcl_bytes record = pcl_find_code(origin, kernel, key, form);
  cl_int status = pcl_load_cuda_variant(record, kernel, key, form, out, NULL);
  pcl_free(record.data);
  if (status == CL_SUCCESS) return status;
  PCL_TRY(pcl_compile_code(origin, kernel, key, form, &record, log));
  status = pcl_load_cuda_variant(record, kernel, key, form, out, log);
  pcl_free(record.data);
  return status;
}
