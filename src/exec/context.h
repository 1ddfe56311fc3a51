// A context, and the way that causes of errors reach the application.
#ifndef PCL_EXEC_CONTEXT_H_
#define PCL_EXEC_CONTEXT_H_

#include <CL/cl.h>
#include <stdbool.h>
#include <stddef.h>

#include "src/base/object.h"
#include "src/base/storage.h"

typedef void(CL_CALLBACK *pcl_notify)(const char *message, const void *details, size_t size, void *user_data);

// A callback for when a context or a memory object is destroyed. The latest is first in its list.
typedef struct pcl_destructor {
  union {
    void(CL_CALLBACK *of_context)(cl_context context, void *user_data);
    void(CL_CALLBACK *of_memory)(cl_mem memory, void *user_data);
  };
  void *user_data;
  struct pcl_destructor *next;
} pcl_destructor;

// Copies `destructor` to the front of a list that pcl_lock_of(owner) guards.
cl_int pcl_add_destructor(cl_context context, const void *owner, pcl_destructor **list, pcl_destructor destructor);

typedef struct pcl_svm_block pcl_svm_block;

struct _cl_context {
  pcl_object object;
  cl_device_id *devices;  // retained, and all different
  cl_uint device_count;
  bool has_device_memory;  // one of them does not use the host's
  cl_context_properties *properties;
  size_t property_length;
  pcl_notify notify;
  void *notify_data;
  // Under pcl_lock_of(the context).
  pcl_destructor *destructors;
  pcl_svm_block *svm_blocks;
};

// Tells the log and the context's callback the cause, and returns `error`. `context` may be NULL. Hold no lock.
cl_int pcl_fail(cl_context context, cl_int error, const char *format, ...) __attribute__((format(printf, 3, 4), cold));

static inline cl_int pcl_out_of_memory(cl_context context) {
  pcl_fail(context, CL_OUT_OF_HOST_MEMORY, "out of host memory");
  return CL_OUT_OF_HOST_MEMORY;
}

// The memory of a buffer, an image or an SVM block, from the application's allocator if it has given one. Reports a
// failure, as CL_MEM_OBJECT_ALLOCATION_FAILURE.
cl_int pcl_contents_allocate(cl_context context, size_t size, size_t alignment, pcl_storage *out);
// Accepts empty storage.
void pcl_contents_free(pcl_storage *contents);

// Shared virtual memory. Blocks that are left when the context goes are freed with it.
void *pcl_svm_allocate(cl_context context, size_t size, size_t alignment);
// Ignores what is not the start of one of the context's blocks.
void pcl_svm_free(cl_context context, void *data);
void pcl_svm_free_all(cl_context context);
// Under a lock, so `visit` must not call the application.
void pcl_svm_visit(cl_context context, void (*visit)(void *visitor, const pcl_storage *block), void *visitor);
// The bytes from `address` to the end of the block that holds it, or zero if none does.
size_t pcl_svm_size_from(cl_context context, const void *address);

#endif  // PCL_EXEC_CONTEXT_H_
