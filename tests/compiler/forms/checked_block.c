#include "tests/compiler/forms/checked_block.h"

#include <stdlib.h>
#include <string.h>

static uint32_t hear(void *state, const pcl_check_site *site, uint64_t who, const pcl_check_object *object,
                     int64_t offset, uint64_t size, uint64_t address, uint64_t value) {
  (void)size, (void)address, (void)value;
  heard_fault *first = state;
  if (site->event > PCL_CHECK_PIXEL || first->has_failed) return false;
  *first = (heard_fault){true, site->line, who, object ? object->argument : PCL_NOT_AN_ARGUMENT,
                         site->event == PCL_CHECK_BAD_INDEX ? pcl_offset_of_index(site, (uint64_t)offset) : offset};
  return false;
}

pcl_bytes make_checked_block(const pcl_kernel_info *kernel, const void *block, const uint64_t *sizes,
                             heard_fault *out) {
  const size_t size = pcl_checked_block_size(kernel->block_size, kernel->argument_count);
  char *copy = pcl_allocate(size, 1);
  if (!copy) abort();
  memcpy(copy, block, kernel->block_size);
  pcl_check_link *link = (pcl_check_link *)(copy + kernel->block_size);
  *link = (pcl_check_link){(uintptr_t)hear, (uintptr_t)out, (uintptr_t)&out->has_failed};
  for (uint32_t i = 0; i < kernel->argument_count; i++)
    ((pcl_check_limits *)(link + 1))[i] = (pcl_check_limits){0, sizes[i], sizes[i], true};
  *out = (heard_fault){0};
  return (pcl_bytes){copy, size};
}
