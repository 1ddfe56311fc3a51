#include "src/devices/cpu/variant.h"

#include "src/base/memory.h"
#include "src/base/status.h"
#include "src/base/sync.h"

enum { LEAST_COMPILE_NS = 2 * 1000 * 1000, COMPILE_NS_PER_BYTE = 1000 };

void pcl_variant_destroy(pcl_cpu_variant *variant) {
  if (!variant) return;
  if (variant->code) {
    pcl_fork_block();
    pcl_the_compiler.unload(variant->code);
    pcl_fork_unblock();
  }
  pcl_key_free(&variant->key);
  pcl_free(variant);
}

pcl_cpu_variant *pcl_variant_create(const pcl_kernel_info *info) {
  pcl_cpu_variant *variant = pcl_allocate(1, sizeof *variant);
  if (variant && pcl_key_allocate(info, &variant->key)) {
    variant->users = 1;
    return variant;
  }
  pcl_variant_destroy(variant);
  return NULL;
}

static cl_int load(pcl_cpu_variant *variant, pcl_bytes record, uint32_t form, pcl_text *log) {
  pcl_code code;
  if (!pcl_read_code(record, &code)) {
    pcl_text_format(log, "error: the kernel's cached code is damaged\n");
    return CL_OUT_OF_RESOURCES;
  }
  variant->scratch_size = code.scratch_size;
  variant->tile = code.tile;
  variant->is_tuned = form > 0;
  variant->form = form;
  variant->form_count = code.tuning_count;
  variant->compile_ns = LEAST_COMPILE_NS + COMPILE_NS_PER_BYTE * code.object.size;
  pcl_fork_block();
  const cl_int status = pcl_the_compiler.load(code.object, &variant->code, &variant->entry, log);
  pcl_fork_unblock();
  return status;
}

cl_int pcl_variant_compile(pcl_cpu_variant *variant, const pcl_code_origin *origin, const pcl_kernel_info *info,
                           uint32_t form, pcl_text *log) {
  pcl_bytes record;
  PCL_TRY(pcl_obtain_code(origin, info, &variant->key, form, &record, log));
  const cl_int status = load(variant, record, form, log);
  pcl_free(record.data);
  return status;
}

bool pcl_variant_try_load(pcl_cpu_variant *variant, pcl_bytes record, uint32_t form) {
  pcl_text log = {0};
  const bool is_loaded = record.size && load(variant, record, form, &log) == CL_SUCCESS;
  pcl_text_clear(&log);
  return is_loaded;
}
