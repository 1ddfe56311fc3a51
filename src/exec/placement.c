#include "src/exec/placement.h"

#include <string.h>

#include "src/base/status.h"
#include "src/exec/memory.h"

// The bytes from a box's first to its last.
static pcl_part span_of(cl_mem memory, pcl_place place, const size_t extent[3]) {
  return (pcl_part){memory->residency, place.data,
                    extent[0] + (extent[1] - 1) * place.row_pitch + (extent[2] - 1) * place.slice_pitch};
}

typedef struct need {
  pcl_part part;  // without a residency if nothing is needed
  unsigned home;
  pcl_access access;
} need;

static need need_for(const pcl_command *command, cl_uint index, cl_device_id device) {
  cl_mem memory = command->held[index];
  if (!memory) return (need){0};
  const pcl_part whole = {memory->residency, memory->data, memory->size};
  switch (command->action) {
    case PCL_ACTION_NATIVE: return (need){whole, PCL_HOST_HOME, PCL_MODIFIES};
    case PCL_ACTION_LAUNCH: {
      const bool writes =
          command->launch.kernel->arguments[index].may_be_written && !(memory->flags & CL_MEM_READ_ONLY);
      return (need){whole, device->home, writes ? PCL_MODIFIES : PCL_READS};
    }
    case PCL_ACTION_MIGRATE: {
      const pcl_migration *migration = &command->migration;
      const pcl_transfer *region = &migration->region;
      const pcl_part part = region->to.data ? span_of(memory, region->to, region->extent) : whole;
      const bool has_gaps = region->to.data && part.size != pcl_transfer_size(region);
      return (need){part, migration->to_host ? PCL_HOST_HOME : device->home,
                    has_gaps && migration->access == PCL_OVERWRITES ? PCL_MODIFIES : migration->access};
    }
    default: return (need){0};
  }
}

bool pcl_memory_is_placed(const pcl_command *command, cl_device_id device) {
  for (cl_uint i = 0; i < command->held_count; i++) {
    const need wanted = need_for(command, i, device);
    if (wanted.part.residency && !pcl_residency_is_settled(wanted.part.residency, wanted.home, wanted.access))
      return false;
  }
  return true;
}

// A buffer's slot and an image's both start with the address.
static void set_address(pcl_launch *launch, cl_uint index, uint64_t address) {
  memcpy((char *)launch->block + launch->kernel->arguments[index].offset, &address, sizeof address);
  pcl_block_spans(launch->kernel, launch->block)[index].start = address;
}

cl_int pcl_place_memory(pcl_command *command, cl_device_id device, pcl_text *log) {
  for (cl_uint i = 0; i < command->held_count; i++) {
    const need wanted = need_for(command, i, device);
    if (!wanted.part.residency) continue;
    PCL_TRY(pcl_residency_bring(wanted.part, wanted.home, wanted.access, log));
    if (command->action == PCL_ACTION_LAUNCH)
      set_address(&command->launch, i,
                  pcl_residency_locate(wanted.part.residency, wanted.home, wanted.part.data).address);
  }
  return CL_SUCCESS;
}

// A box with gaps stays on the host unless the device has all that lies between its rows, which may be mapped.
static unsigned choose_destination(pcl_part span, size_t size, unsigned home) {
  if (span.size != size && !(pcl_residency_homes(span) & 1U << home)) return PCL_HOST_HOME;
  pcl_text log = {0};
  const bool has_room = pcl_residency_reserve(span.residency, home, &log) == CL_SUCCESS;
  pcl_text_clear(&log);
  return has_room ? home : PCL_HOST_HOME;
}

// It is the destination's home or the host, unless the destination's is the host.
static unsigned choose_source(pcl_part span, unsigned destination) {
  const unsigned homes = pcl_residency_homes(span);
  if (homes & 1U << destination) return destination;
  return destination == PCL_HOST_HOME && homes ? (unsigned)__builtin_ctz(homes) : PCL_HOST_HOME;
}

// Whether a copy within a card brings its source there too, so that the next one need not cross the bus. An object that
// the application has asked to have in host memory is most likely for staging.
static bool takes_source_along(cl_mem source, pcl_part span, size_t size, cl_device_id device) {
  return device->ops->stream && !(source->flags & (CL_MEM_ALLOC_HOST_PTR | CL_MEM_USE_HOST_PTR)) &&
         choose_destination(span, size, device->home) == device->home;
}

static cl_int claim_destination(cl_mem memory, const pcl_transfer *transfer, unsigned home, pcl_text *log) {
  const pcl_part span = span_of(memory, transfer->to, transfer->extent);
  if (span.size == pcl_transfer_size(transfer) || (pcl_residency_homes(span) & 1U << home))
    return pcl_residency_bring(span, home, PCL_OVERWRITES, log);
  for (size_t slice = 0; slice < transfer->extent[2]; slice++) {
    for (size_t row = 0; row < transfer->extent[1]; row++) {
      const char *data = span.data + slice * transfer->to.slice_pitch + row * transfer->to.row_pitch;
      PCL_TRY(pcl_residency_bring((pcl_part){span.residency, data, transfer->extent[0]}, home, PCL_OVERWRITES, log));
    }
  }
  return CL_SUCCESS;
}

static pcl_device_place place_in(cl_mem memory, unsigned home, pcl_place place) {
  pcl_device_place found = pcl_residency_locate(memory ? memory->residency : NULL, home, place.data);
  found.row_pitch = place.row_pitch;
  found.slice_pitch = place.slice_pitch;
  return found;
}

cl_int pcl_transfer_in_place(const pcl_command *command, cl_device_id device, pcl_text *log) {
  const pcl_transfer *transfer = &command->transfer;
  const size_t *extent = transfer->extent, size = pcl_transfer_size(transfer);
  if (size == 0) return CL_SUCCESS;
  const bool fills = command->action == PCL_ACTION_FILL;
  cl_mem to = command->held[0], from = fills ? NULL : command->held[1];
  unsigned to_home = PCL_HOST_HOME, from_home = PCL_HOST_HOME;
  if (to) to_home = choose_destination(span_of(to, transfer->to, extent), size, device->home);
  if (from) {
    const pcl_part source = span_of(from, transfer->from, extent);
    from_home = choose_source(source, to_home);
    if (from_home != to_home && to_home != PCL_HOST_HOME && takes_source_along(from, source, size, device))
      from_home = to_home;
    PCL_TRY(pcl_residency_bring(source, from_home, PCL_READS, log));
  }
  if (to) PCL_TRY(claim_destination(to, transfer, to_home, log));
  if (to_home == PCL_HOST_HOME && from_home == PCL_HOST_HOME) {
    if (device->ops->stream) PCL_TRY(device->ops->memory->finish(log));  // it may be using the same memory
    pcl_transfer_on_host(command);
    return CL_SUCCESS;
  }
  const pcl_memory_ops *memory =
      to_home == PCL_HOST_HOME ? pcl_residency_memory(from->residency, from_home) : device->ops->memory;
  const pcl_device_transfer placed = {place_in(to, to_home, transfer->to),
                                      place_in(from, from_home, transfer->from),
                                      {extent[0], extent[1], extent[2]}};
  const cl_int status = fills ? memory->fill(&placed, command->payload, log) : memory->copy(&placed, log);
  const bool stays_in_flight = device->ops->stream && memory == device->ops->memory;
  return stays_in_flight ? status : pcl_finish_transfer(memory, status, log);
}
