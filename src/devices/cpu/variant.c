#include "src/devices/cpu/variant.h"

#include "src/base/memory.h"
#include "src/base/os.h"
#include "src/base/sync.h"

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

cl_int pcl_variant_compile(pcl_cpu_variant *variant, pcl_bytes bitcode, const pcl_kernel_info *info,
                           pcl_cpu_level level, uint32_t form, pcl_text *log) {
  const pcl_variant request = {.facts = variant->key.facts,
                               .tuning = form,
                               .known_mask = (const uint8_t *)variant->key.mask,
                               .known_values = (const uint8_t *)variant->key.values};
  pcl_code code = {0};
  pcl_fork_block();
  cl_int status = pcl_the_compiler.generate_cpu(bitcode, info, level, &request, &code, log);
  if (status == CL_SUCCESS) status = pcl_the_compiler.load(code.object, &variant->code, &variant->entry, log);
  pcl_fork_unblock();
  pcl_free(code.object.data);
  variant->scratch_size = code.scratch_size;
  variant->tile = code.tile;
  variant->is_tuned = form > 0;
  variant->form_count = code.tuning_count;
  return status;
}
