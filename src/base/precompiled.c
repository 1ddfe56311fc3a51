#include "src/base/precompiled.h"

#include "src/base/printf.h"
#include "src/base/record.h"
#include "src/base/words.h"

void pcl_write_precompiled(const pcl_precompiled *precompiled, pcl_text *out) {
  PCL_PUT(out, precompiled->source);
  pcl_put_string(out, precompiled->options);
  pcl_put_bytes(out, precompiled->included);
  PCL_PUT(out, precompiled->cpu.levels);
  PCL_PUT(out, precompiled->cpu.bitcode);
  pcl_put_bytes(out, precompiled->cpu.kernel_table);
  pcl_put_bytes(out, precompiled->cpu.variants);
  pcl_put_bytes(out, precompiled->binaries);
}

pcl_precompiled pcl_read_precompiled(const portablecl_program *program) {
  pcl_reader reader = {.rest = {program->record, (size_t)program->record_size}};
  pcl_precompiled precompiled;
  PCL_TAKE(&reader, precompiled.source);
  precompiled.options = pcl_take_string(&reader);
  precompiled.included = pcl_take_bytes(&reader);
  PCL_TAKE(&reader, precompiled.cpu.levels);
  PCL_TAKE(&reader, precompiled.cpu.bitcode);
  precompiled.cpu.kernel_table = pcl_take_bytes(&reader);
  precompiled.cpu.variants = pcl_take_bytes(&reader);
  precompiled.binaries = pcl_take_bytes(&reader);
  return precompiled;
}

bool pcl_choose_precompiled_level(const pcl_precompiled *precompiled, pcl_cpu_level cap, pcl_cpu_level *out) {
  const uint32_t usable = precompiled->cpu.levels & ((2U << pcl_usable_cpu_level(cap)) - 1);
  if (usable) *out = (pcl_cpu_level)(31 - __builtin_clz(usable));
  return usable != 0;
}

pcl_bytes pcl_precompiled_binary(const pcl_precompiled *precompiled, const char *device) {
  const pcl_word kind = {device, strcspn(device, "-")};
  for (pcl_reader reader = {.rest = precompiled->binaries}; reader.rest.size;) {
    const char *name = pcl_take_string(&reader);
    const pcl_bytes binary = pcl_take_bytes(&reader);
    if (pcl_word_is(kind, name)) return binary;
  }
  return (pcl_bytes){0};
}

int portablecl_kernel_printf(const char *format, const void *arguments, uint32_t size, uint64_t pointers) {
  return pcl_host_printf(format, arguments, size, pointers);
}
