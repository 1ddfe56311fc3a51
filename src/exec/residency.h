// The copies of a buffer or image, in the host's memory and in its devices'. Each of those is a *home*. Bytes are
// tracked one by one, so devices can work on different sub-buffers at once, and only what is stale ever moves.
#ifndef PCL_EXEC_RESIDENCY_H_
#define PCL_EXEC_RESIDENCY_H_

#include "src/devices/device.h"

enum { PCL_HOST_HOME = 0 };

typedef struct pcl_residency pcl_residency;

// Bytes of an object, by their place in the host's copy.
typedef struct pcl_part {
  pcl_residency *residency;
  const char *data;
  size_t size;  // not zero
} pcl_part;

typedef enum pcl_access {
  PCL_READS,       // the other copies stay valid
  PCL_MODIFIES,    // they do not
  PCL_OVERWRITES,  // nor is the old value needed
} pcl_access;

// For a new object with these CL_MEM_ flags. Devices get their copies when they first need them. NULL without memory.
pcl_residency *pcl_residency_create(cl_context context, char *data, size_t size, cl_mem_flags flags);
// Accepts NULL.
void pcl_residency_destroy(pcl_residency *residency);

// Makes sure that a home has room for the object. CL_MEM_OBJECT_ALLOCATION_FAILURE.
cl_int pcl_residency_reserve(pcl_residency *residency, unsigned home, pcl_text *log);

// Makes the part valid in a home, for an access that is about to begin. Hold no lock.
cl_int pcl_residency_bring(pcl_part part, unsigned home, pcl_access access, pcl_text *log);

// Whether it is plain at a glance that pcl_residency_bring has nothing to do.
bool pcl_residency_is_settled(const pcl_residency *residency, unsigned home, pcl_access access);

// A bit for each home that lacks none of the part's value.
unsigned pcl_residency_homes(pcl_part part);

// These two are for a home that has room for the object.
const pcl_memory_ops *pcl_residency_memory(const pcl_residency *residency, unsigned home);
// Where a byte of the host's copy lies there.
pcl_device_place pcl_residency_locate(const pcl_residency *residency, unsigned home, const char *data);

// Passes on the status of issuing a transfer, or waits for it to end.
static inline cl_int pcl_finish_transfer(const pcl_memory_ops *memory, cl_int status, pcl_text *log) {
  return status == CL_SUCCESS && memory->finish ? memory->finish(log) : status;
}

#endif  // PCL_EXEC_RESIDENCY_H_
