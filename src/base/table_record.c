#include "src/base/table_record.h"

#include "src/base/arithmetic.h"
#include "src/base/launch.h"
#include "src/base/memory.h"
#include "src/base/record.h"

static void put_kernel(pcl_text *out, pcl_kernel_info kernel) {
  kernel.name = kernel.attributes = NULL;
  kernel.arguments = NULL;
  PCL_CLEAR_PADDING(kernel);
  PCL_PUT(out, kernel);
}

static void put_argument(pcl_text *out, pcl_argument_info argument) {
  argument.name = argument.type_name = NULL;
  PCL_CLEAR_PADDING(argument);
  PCL_PUT(out, argument);
}

static void put_strings(pcl_text *out, const pcl_kernel_info *kernel) {
  pcl_put_string(out, kernel->name);
  pcl_put_string(out, kernel->attributes);
  for (uint32_t i = 0; i < kernel->argument_count; i++) {
    pcl_put_string(out, kernel->arguments[i].name);
    pcl_put_string(out, kernel->arguments[i].type_name);
  }
}

void pcl_write_kernel_table(const pcl_kernel_table *table, pcl_text *out) {
  pcl_kernel_table head = *table;
  head.kernels = NULL;
  PCL_CLEAR_PADDING(head);
  PCL_PUT(out, head);
  for (uint32_t k = 0; k < table->kernel_count; k++) put_kernel(out, table->kernels[k]);
  for (uint32_t k = 0; k < table->kernel_count; k++)
    for (uint32_t i = 0; i < table->kernels[k].argument_count; i++) put_argument(out, table->kernels[k].arguments[i]);
  for (uint32_t k = 0; k < table->kernel_count; k++) put_strings(out, &table->kernels[k]);
}

// The reader is over our own copy, whose arrays are aligned because they come first.
static void *take_array(pcl_reader *reader, size_t count, size_t size) {
  return (void *)pcl_skip(reader, pcl_min(pcl_saturating_mad(count, size, 0), SIZE_MAX));
}

static bool is_sound(const pcl_argument_info *argument, uint32_t block_size) {
  static const uint32_t sizes[] = {[PCL_ARGUMENT_BUFFER] = sizeof(uint64_t),
                                   [PCL_ARGUMENT_LOCAL] = sizeof(uint64_t),
                                   [PCL_ARGUMENT_IMAGE] = sizeof(pcl_image_view),
                                   [PCL_ARGUMENT_SAMPLER] = sizeof(uint32_t)};
  if ((size_t)argument->kind >= PCL_COUNT_OF(sizes)) return false;
  if (!pcl_is_sound_flag(&argument->may_be_written)) return false;
  if (argument->kind != PCL_ARGUMENT_VALUE && argument->size != sizes[argument->kind]) return false;
  return argument->offset >= sizeof(pcl_launch_header) && pcl_fits(argument->offset, argument->size, block_size);
}

static bool take_strings(pcl_reader *reader, pcl_kernel_info *kernel) {
  kernel->name = pcl_take_string(reader);
  kernel->attributes = pcl_take_string(reader);
  pcl_argument_info *arguments = (pcl_argument_info *)kernel->arguments;
  for (uint32_t i = 0; i < kernel->argument_count; i++) {
    arguments[i].name = pcl_take_string(reader);
    arguments[i].type_name = pcl_take_string(reader);
    if (!is_sound(&arguments[i], kernel->block_size)) return false;
  }
  if (!pcl_is_sound_flag(&kernel->needs_uniform_groups) || !pcl_is_sound_flag(&kernel->observes_group)) return false;
  kernel->initialises_variables = false;
  return kernel->block_size >= sizeof(pcl_launch_header) && kernel->block_size % sizeof(uint64_t) == 0;
}

static bool restore_pointers(pcl_reader reader) {
  pcl_kernel_table *table = take_array(&reader, 1, sizeof *table);
  pcl_kernel_info *kernels = table ? take_array(&reader, table->kernel_count, sizeof *kernels) : NULL;
  if (!kernels || (table->variables_size && !table->variables_alignment)) return false;
  table->kernels = kernels;
  for (uint32_t k = 0; k < table->kernel_count; k++)
    kernels[k].arguments = take_array(&reader, kernels[k].argument_count, sizeof(pcl_argument_info));
  for (uint32_t k = 0; k < table->kernel_count; k++)
    if (reader.is_damaged || !take_strings(&reader, &kernels[k])) return false;
  return !reader.is_damaged && !reader.rest.size;
}

pcl_kernel_table *pcl_read_kernel_table(pcl_bytes record) {
  void *copy = pcl_duplicate(record.data, record.size);
  if (copy && restore_pointers((pcl_reader){.rest = {copy, record.size}})) return copy;
  pcl_free(copy);
  return NULL;
}
