// What buffers and images share. A map is a pointer into the host's copy.
#ifndef PCL_API_MEMORY_H_
#define PCL_API_MEMORY_H_

#include "src/api/queue.h"
#include "src/exec/memory.h"

enum {
  PCL_KERNEL_ACCESS_FLAGS = CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY,
  PCL_HOST_ACCESS_FLAGS = CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS,
  PCL_HOST_POINTER_FLAGS = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR,
};

static inline bool pcl_is_buffer(cl_mem memory) {
  return pcl_object_is(memory, PCL_OBJECT_MEMORY) && memory->type == CL_MEM_OBJECT_BUFFER;
}

static inline bool pcl_is_image(cl_mem memory) {
  return pcl_object_is(memory, PCL_OBJECT_MEMORY) && memory->type != CL_MEM_OBJECT_BUFFER;
}

// The most that any of the context's devices can hold in one object.
cl_ulong pcl_max_allocation(cl_context context);

// Creating an object: a draft on the stack is filled and checked, then made real.

cl_int pcl_check_memory_flags(cl_context context, cl_mem_flags flags);
// Checks the context, the properties, the flags and the host pointer, and starts the draft with them.
cl_int pcl_memory_draft(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags, void *host_ptr,
                        cl_mem draft);
// Makes the draft a view of `parent`, with the flags that it inherits.
cl_int pcl_memory_draft_view(cl_mem parent, size_t offset, cl_mem draft);
// Allocates storage if the draft has no data yet.
cl_int pcl_memory_create(cl_mem draft, cl_mem *out);

// Commands.

enum { PCL_HOST_READS = 1, PCL_HOST_WRITES = 2 };

// Check the queue, the handle, that they share a context, and that the host may do `host_access` to the object.
cl_int pcl_check_buffer(cl_command_queue queue, cl_mem buffer, unsigned host_access);
cl_int pcl_check_image(cl_command_queue queue, cl_mem image, unsigned host_access);

cl_int pcl_check_range(cl_mem buffer, size_t offset, size_t size);
cl_int pcl_check_map_flags(cl_context context, cl_map_flags flags);
unsigned pcl_host_access_of(cl_map_flags flags);
cl_int pcl_check_migration_flags(cl_context context, cl_mem_migration_flags flags);
cl_int pcl_check_pattern(cl_context context, const void *pattern, size_t pattern_size, size_t start, size_t size);

// `to` and `from` are the objects in which the transfer's places lie, or NULL.
cl_int pcl_enqueue_copy(const pcl_request *request, cl_command_type type, pcl_transfer transfer, cl_mem to,
                        cl_mem from);
cl_int pcl_enqueue_disjoint_copy(const pcl_request *request, cl_command_type type, pcl_transfer transfer, cl_mem to,
                                 cl_mem from);
cl_int pcl_enqueue_fill(const pcl_request *request, cl_command_type type, pcl_transfer transfer, pcl_bytes pattern,
                        cl_mem memory);
// `region` is the transfer's destination.
cl_int pcl_enqueue_map(const pcl_request *request, cl_command_type type, cl_mem memory, cl_map_flags flags,
                       pcl_transfer region, void **out);

static inline pcl_transfer pcl_linear_transfer(void *to, const void *from, size_t size) {
  return (pcl_transfer){.to.data = to, .from.data = (char *)from, .extent = {size, 1, 1}};
}

#endif  // PCL_API_MEMORY_H_
