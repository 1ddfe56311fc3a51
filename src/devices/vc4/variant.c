#include "src/devices/vc4/variant.h"

#include "src/base/log.h"
#include "src/base/memory.h"
#include "src/base/release.h"
#include "src/base/status.h"
#include "src/devices/vc4/firmware/uncached.h"

// The code does not depend on the host, so one build of the library can compile for another.
static pcl_digest target(uint32_t model) {
  (void)model;
  return pcl_digest_add_string(pcl_abi_digest(), "vc4");
}

static cl_int generate(pcl_bytes bitcode, const pcl_kernel_info *kernel, uint32_t model, const pcl_variant *variant,
                       pcl_code *out, pcl_text *log) {
  (void)model;
  return pcl_the_compiler.generate_vc4(bitcode, kernel, variant, out, log);
}

pcl_code_origin pcl_vc4_code_origin(pcl_bytes bitcode) {
  static const pcl_code_generator generator = {.target = target, .generate = generate};
  return pcl_code_origin_of(bitcode, &generator, 0);
}

bool pcl_vc4_adopt(pcl_vc4_variant *variant, pcl_bytes record) {
  if (record.data && pcl_read_code(record, &variant->code) && variant->code.object.size) {
    variant->record = record;
    return true;
  }
  pcl_free(record.data);
  return false;
}

cl_int pcl_vc4_compile(pcl_vc4_variant *variant, const pcl_code_origin *origin, const pcl_kernel_info *info,
                       uint32_t form, pcl_text *log) {
  if (pcl_vc4_adopt(variant, pcl_find_code(origin, info, &variant->key, form))) return CL_SUCCESS;
  pcl_bytes record;
  PCL_TRY(pcl_compile_code(origin, info, &variant->key, form, &record, log));
  return pcl_vc4_adopt(variant, record) ? CL_SUCCESS : CL_OUT_OF_RESOURCES;
}

cl_int pcl_vc4_try_tuning(pcl_vc4_variant *variant, const pcl_code_origin *origin, const pcl_kernel_info *info) {
  pcl_text log = {0};
  const cl_int status = pcl_vc4_compile(variant, origin, info, 1, &log);
  if (status != CL_SUCCESS && status != CL_OUT_OF_HOST_MEMORY)
    pcl_log(PCL_LOG_WARNING, "kernel %s could not be specialised: %s", info->name, pcl_first_line(&log));
  pcl_text_clear(&log);
  return status == CL_OUT_OF_HOST_MEMORY ? status : CL_SUCCESS;
}

cl_int pcl_vc4_upload(pcl_vc4_variant *variant, pcl_vc4_session *session, pcl_text *log) {
  if (variant->loaded) return CL_SUCCESS;
  variant->loaded = pcl_vc4_allocate(session, variant->code.object.size, log);
  if (!variant->loaded) return CL_OUT_OF_RESOURCES;
  pcl_vc4_write_uncached(variant->loaded->block.data, variant->code.object.data, variant->code.object.size);
  return CL_SUCCESS;
}

void pcl_vc4_free_variant(pcl_vc4_variant *variant) {
  pcl_key_free(&variant->key);
  pcl_free(variant->record.data);
  pcl_vc4_free(variant->loaded);
}
