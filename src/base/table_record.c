#include "src/base/table_record.h"

#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/launch.h"
#include "src/base/memory.h"
#include "src/base/record.h"

static const pcl_field table_fields[] = {
    PCL_FIELD(pcl_kernel_table, kernel_count),
    PCL_FIELD(pcl_kernel_table, variables_size),
    PCL_FIELD(pcl_kernel_table, variables_alignment),
    {0},
};

static const pcl_field kernel_fields[] = {
    PCL_FIELD(pcl_kernel_info, name),
    PCL_FIELD(pcl_kernel_info, attributes),
    PCL_FIELD(pcl_kernel_info, argument_count),
    PCL_FIELD(pcl_kernel_info, block_size),
    PCL_FIELD(pcl_kernel_info, required_local_size),
    PCL_FIELD(pcl_kernel_info, local_memory_size),
    PCL_FIELD(pcl_kernel_info, private_memory_size),
    PCL_FIELD(pcl_kernel_info, tools),
    PCL_FIELD(pcl_kernel_info, needs_uniform_groups),
    PCL_FIELD(pcl_kernel_info, observes_group),
    {0},
};

static const pcl_field argument_fields[] = {
    PCL_FIELD(pcl_argument_info, name),
    PCL_FIELD(pcl_argument_info, type_name),
    PCL_FIELD(pcl_argument_info, kind),
    PCL_FIELD(pcl_argument_info, offset),
    PCL_FIELD(pcl_argument_info, size),
    PCL_FIELD(pcl_argument_info, address_qualifier),
    PCL_FIELD(pcl_argument_info, access_qualifier),
    PCL_FIELD(pcl_argument_info, type_qualifier),
    PCL_FIELD(pcl_argument_info, image_type),
    PCL_FIELD(pcl_argument_info, may_be_written),
    {0},
};

void pcl_write_kernel_table(const pcl_kernel_table *table, pcl_text *out) {
  uint32_t argument_total = 0;
  for (uint32_t k = 0; k < table->kernel_count; k++) argument_total += table->kernels[k].argument_count;
  PCL_PUT(out, argument_total);
  pcl_put_fields(out, table, table_fields);
  for (uint32_t k = 0; k < table->kernel_count; k++) {
    const pcl_kernel_info *kernel = &table->kernels[k];
    pcl_put_fields(out, kernel, kernel_fields);
    for (uint32_t i = 0; i < kernel->argument_count; i++) pcl_put_fields(out, &kernel->arguments[i], argument_fields);
  }
}

static bool is_sound(const pcl_argument_info *argument, uint32_t block_size) {
  static const uint32_t sizes[] = {[PCL_ARGUMENT_BUFFER] = sizeof(uint64_t),
                                   [PCL_ARGUMENT_LOCAL] = sizeof(uint64_t),
                                   [PCL_ARGUMENT_IMAGE] = sizeof(pcl_image_view),
                                   [PCL_ARGUMENT_SAMPLER] = sizeof(uint32_t)};
  if ((size_t)argument->kind >= PCL_COUNT_OF(sizes)) return false;
  if (argument->kind != PCL_ARGUMENT_VALUE && argument->size != sizes[argument->kind]) return false;
  return argument->offset >= sizeof(pcl_launch_header) && pcl_fits(argument->offset, argument->size, block_size);
}

// There is room for `room` arguments.
static bool take_kernel(pcl_reader *reader, pcl_kernel_info *kernel, pcl_argument_info *arguments, size_t room) {
  pcl_take_fields(reader, kernel, kernel_fields);
  if (kernel->argument_count > room) return false;
  kernel->arguments = arguments;
  for (uint32_t i = 0; i < kernel->argument_count; i++) {
    pcl_take_fields(reader, &arguments[i], argument_fields);
    if (!is_sound(&arguments[i], kernel->block_size)) return false;
  }
  return kernel->block_size >= sizeof(pcl_launch_header) && kernel->block_size % sizeof(uint64_t) == 0;
}

// The table is followed by room for its kernels, for their arguments and for a copy of the rest, which has the strings.
static bool take_kernels(pcl_bytes rest, uint32_t argument_total, pcl_kernel_table *table) {
  pcl_kernel_info *kernels = (pcl_kernel_info *)(table + 1);
  pcl_argument_info *arguments = (pcl_argument_info *)(kernels + table->kernel_count);
  pcl_argument_info *end = arguments + argument_total;
  pcl_reader reader = {.rest = {memcpy(end, rest.data, rest.size), rest.size}};
  table->kernels = kernels;
  for (uint32_t k = 0; k < table->kernel_count; k++) {
    if (!take_kernel(&reader, &kernels[k], arguments, (size_t)(end - arguments))) return false;
    arguments += kernels[k].argument_count;
  }
  return !reader.is_damaged && !reader.rest.size && arguments == end;
}

pcl_kernel_table *pcl_read_kernel_table(pcl_bytes record) {
  pcl_reader reader = {.rest = record};
  uint32_t argument_total;
  pcl_kernel_table head = {0};
  PCL_TAKE(&reader, argument_total);
  pcl_take_fields(&reader, &head, table_fields);
  if (reader.is_damaged || (head.variables_size && !head.variables_alignment)) return NULL;
  if ((uint64_t)head.kernel_count + argument_total > reader.rest.size) return NULL;

  const uint64_t size = sizeof head + (uint64_t)head.kernel_count * sizeof(pcl_kernel_info) +
                        (uint64_t)argument_total * sizeof(pcl_argument_info) + reader.rest.size;
  pcl_kernel_table *table = pcl_allocate((size_t)pcl_min(size, SIZE_MAX), 1);
  if (table) *table = head;
  if (table && take_kernels(reader.rest, argument_total, table)) return table;
  pcl_free(table);
  return NULL;
}
