#include "src/exec/residency.h"

#include "src/base/arithmetic.h"
#include "src/base/memory.h"
#include "src/base/status.h"
#include "src/base/turn.h"
#include "src/exec/context.h"
#include "src/exec/validity.h"

enum { HOME_COUNT = 1 + PCL_MAX_ROOT_DEVICES };

typedef struct device_copy {
  const pcl_memory_ops *memory;  // NULL unless it is the home of one of the context's devices
  bool is_pinned;
  pcl_allocation allocation;  // zeros until it is needed
} device_copy;

struct pcl_residency {
  char *data;
  size_t size;
  atomic_uint whole;  // the homes of the only stretch, or none if there are several
  pcl_turn turn;
  // Written during the turn.
  pcl_validity validity;
  device_copy copies[HOME_COUNT];
};

// The turn lasts while bytes move, or a slow move could land on what another queue's kernel has since written.
static void take(pcl_residency *residency) { pcl_take_turn_blocking_fork(&residency->turn); }

static void give_back(pcl_residency *residency) {
  const pcl_validity *validity = &residency->validity;
  atomic_store_explicit(&residency->whole, validity->count == 1 ? validity->stretches[0].homes : 0,
                        memory_order_release);
  pcl_end_turn_blocking_fork(&residency->turn);
}

pcl_residency *pcl_residency_create(cl_context context, char *data, size_t size, cl_mem_flags flags) {
  const unsigned homes = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR) ? 1U << PCL_HOST_HOME : 0;
  pcl_residency *residency = pcl_allocate(1, sizeof *residency);
  if (!residency || !pcl_validity_create(size, homes, &residency->validity)) {
    pcl_free(residency);
    return NULL;
  }
  residency->data = data;
  residency->size = size;
  atomic_init(&residency->whole, homes);
  for (cl_uint i = 0; i < context->device_count; i++) {
    const pcl_memory_ops *memory = context->devices[i]->ops->memory;
    const bool pins = memory && memory->pin && (flags & CL_MEM_ALLOC_HOST_PTR);
    residency->copies[context->devices[i]->home] = (device_copy){memory, .is_pinned = pins && memory->pin(data, size)};
  }
  return residency;
}

void pcl_residency_destroy(pcl_residency *residency) {
  if (!residency) return;
  for (const device_copy *copy = residency->copies; copy < residency->copies + HOME_COUNT; copy++) {
    if (copy->allocation.address) copy->memory->deallocate(&copy->allocation);
    if (copy->is_pinned) copy->memory->unpin(residency->data);
  }
  pcl_free(residency->validity.stretches);
  pcl_free(residency);
}

static cl_int reserve(pcl_residency *residency, unsigned home, pcl_text *log) {
  device_copy *copy = &residency->copies[home];
  if (home == PCL_HOST_HOME || copy->allocation.address) return CL_SUCCESS;
  pcl_allocation allocation;
  PCL_TRY(copy->memory->allocate(residency->size, &allocation, log));
  copy->allocation = allocation;
  return CL_SUCCESS;
}

cl_int pcl_residency_reserve(pcl_residency *residency, unsigned home, pcl_text *log) {
  if (pcl_residency_is_settled(residency, home, PCL_READS)) return CL_SUCCESS;
  take(residency);
  const cl_int status = reserve(residency, home, log);
  give_back(residency);
  return status;
}

const pcl_memory_ops *pcl_residency_memory(const pcl_residency *residency, unsigned home) {
  return residency->copies[home].memory;
}

pcl_device_place pcl_residency_locate(const pcl_residency *residency, unsigned home, const char *data) {
  if (home == PCL_HOST_HOME) return (pcl_device_place){.address = (uintptr_t)data};
  const pcl_allocation *allocation = &residency->copies[home].allocation;
  return (pcl_device_place){.allocation = allocation,
                            .address = allocation->address + (size_t)(data - residency->data)};
}

// One of the two homes is the host.
static cl_int move(const pcl_residency *residency, size_t start, size_t end, unsigned to, unsigned from,
                   pcl_text *log) {
  const pcl_memory_ops *memory = residency->copies[to == PCL_HOST_HOME ? from : to].memory;
  const pcl_device_transfer transfer = {pcl_residency_locate(residency, to, residency->data + start),
                                        pcl_residency_locate(residency, from, residency->data + start),
                                        {end - start, 1, 1}};
  return pcl_finish_transfer(memory, memory->copy(&transfer, log), log);
}

static cl_int assign(pcl_residency *residency, size_t start, size_t end, unsigned homes) {
  return pcl_validity_assign(&residency->validity, start, end, homes) ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

// Bytes go from one device to another through the host.
static cl_int refresh(pcl_residency *residency, size_t start, size_t end, unsigned home, pcl_text *log) {
  const unsigned host = 1U << PCL_HOST_HOME;
  for (size_t stop; start < end; start = stop) {
    const pcl_stretch stretch = pcl_validity_at(&residency->validity, start);
    stop = pcl_min(stretch.end, end);
    if (stretch.homes & 1U << home) continue;
    if (stretch.homes && !(stretch.homes & host))
      PCL_TRY(move(residency, start, stop, PCL_HOST_HOME, (unsigned)__builtin_ctz(stretch.homes), log));
    if (stretch.homes && home != PCL_HOST_HOME) PCL_TRY(move(residency, start, stop, home, PCL_HOST_HOME, log));
    PCL_TRY(assign(residency, start, stop, (stretch.homes ? stretch.homes | host : 0) | 1U << home));
  }
  return CL_SUCCESS;
}

bool pcl_residency_is_settled(const pcl_residency *residency, unsigned home, pcl_access access) {
  const unsigned whole = atomic_load_explicit(&residency->whole, memory_order_acquire);
  return access == PCL_READS ? whole & 1U << home : whole == 1U << home;
}

cl_int pcl_residency_bring(pcl_part part, unsigned home, pcl_access access, pcl_text *log) {
  pcl_residency *residency = part.residency;
  if (pcl_residency_is_settled(residency, home, access)) return CL_SUCCESS;
  const size_t start = (size_t)(part.data - residency->data), end = start + part.size;
  take(residency);
  cl_int status = reserve(residency, home, log);
  if (status == CL_SUCCESS && access != PCL_OVERWRITES) status = refresh(residency, start, end, home, log);
  if (status == CL_SUCCESS && access != PCL_READS) status = assign(residency, start, end, 1U << home);
  give_back(residency);
  return status;
}

unsigned pcl_residency_homes(pcl_part part) {
  pcl_residency *residency = part.residency;
  const unsigned whole = atomic_load_explicit(&residency->whole, memory_order_acquire);
  if (whole) return whole;
  const size_t start = (size_t)(part.data - residency->data);
  take(residency);
  const unsigned homes = pcl_validity_common(&residency->validity, start, start + part.size);
  give_back(residency);
  return homes;
}
