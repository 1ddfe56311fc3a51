#include "src/compiler/frontend/pack_table.h"

#include <stdalign.h>
#include <string.h>

#include "src/base/arithmetic.h"

// Without `memory` it only measures.
typedef struct packer {
  char *memory;
  size_t size;
} packer;

static void *put(packer *p, const void *data, size_t size) {
  const size_t offset = p->size;
  p->size += pcl_round_up(size, alignof(pcl_kernel_info));
  return p->memory ? memcpy(p->memory + offset, data, size) : NULL;
}

static const char *put_string(packer *p, const char *string) { return put(p, string, strlen(string) + 1); }

static pcl_kernel_info put_kernel(packer *p, pcl_kernel_info kernel) {
  pcl_argument_info *arguments = put(p, kernel.arguments, kernel.argument_count * sizeof *arguments);
  for (uint32_t i = 0; i < kernel.argument_count; i++) {
    pcl_argument_info argument = kernel.arguments[i];
    argument.name = put_string(p, argument.name);
    argument.type_name = put_string(p, argument.type_name);
    if (arguments) arguments[i] = argument;
  }
  kernel.arguments = arguments;
  kernel.name = put_string(p, kernel.name);
  kernel.attributes = put_string(p, kernel.attributes);
  return kernel;
}

static pcl_kernel_table *put_table(packer *p, const pcl_kernel_table *table) {
  pcl_kernel_table *copy = put(p, table, sizeof *table);
  pcl_kernel_info *kernels = put(p, table->kernels, table->kernel_count * sizeof *kernels);
  for (uint32_t i = 0; i < table->kernel_count; i++) {
    const pcl_kernel_info kernel = put_kernel(p, table->kernels[i]);
    if (kernels) kernels[i] = kernel;
  }
  if (copy) copy->kernels = kernels;
  return copy;
}

pcl_kernel_table *pcl_pack_table(pcl_job *job, pcl_kernel_table table) {
  packer measure = {0};
  put_table(&measure, &table);
  const pcl_bytes zeros = {PCL_NEW(job, char, measure.size), measure.size};
  return put_table(&(packer){.memory = (char *)pcl_job_export(job, zeros).data}, &table);
}
