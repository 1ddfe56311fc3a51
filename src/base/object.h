// The header of everything that is reference-counted.
#ifndef PCL_BASE_OBJECT_H_
#define PCL_BASE_OBJECT_H_

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

// Unlikely numbers, so that a stray pointer seldom passes for a handle.
typedef enum pcl_object_kind {
  PCL_OBJECT_DESTROYED = 0,
  PCL_OBJECT_PLATFORM = 0x70636C01,
  PCL_OBJECT_DEVICE,
  PCL_OBJECT_CONTEXT,
  PCL_OBJECT_QUEUE,
  PCL_OBJECT_MEMORY,
  PCL_OBJECT_SAMPLER,
  PCL_OBJECT_PROGRAM,
  PCL_OBJECT_KERNEL,
  PCL_OBJECT_EVENT,
  PCL_OBJECT_INTERNAL,
} pcl_object_kind;

// The first member of its struct. The application's references are counted apart from ours, so that it sees the
// count it expects and cannot release what it does not own.
typedef struct pcl_object {
  pcl_object_kind kind;
  _Atomic uint64_t references;  // a sum of the two units below
  void (*destroy)(void *object);
} pcl_object;

#define PCL_APPLICATION_REFERENCE UINT64_C(1)
#define PCL_LIBRARY_REFERENCE (UINT64_C(1) << 32)

static inline void pcl_object_init(pcl_object *object, pcl_object_kind kind, uint64_t references,
                                   void (*destroy)(void *object)) {
  object->kind = kind;
  atomic_init(&object->references, references);
  object->destroy = destroy;
}

static inline bool pcl_object_is(const void *handle, pcl_object_kind kind) {
  return handle && ((const pcl_object *)handle)->kind == kind;
}

static inline uint32_t pcl_application_references(pcl_object *object) {
  return (uint32_t)atomic_load_explicit(&object->references, memory_order_relaxed);
}

static inline void pcl_object_add(pcl_object *object, uint64_t unit) {
  atomic_fetch_add_explicit(&object->references, unit, memory_order_relaxed);
}

// Destroying may call the application's callbacks: hold no lock.
static inline void pcl_object_drop(pcl_object *object, uint64_t unit) {
  if (atomic_fetch_sub_explicit(&object->references, unit, memory_order_acq_rel) != unit) return;
  object->kind = PCL_OBJECT_DESTROYED;
  object->destroy(object);
}

// The library's own references. Both accept NULL.
static inline void *pcl_retain(void *object) {
  if (object) pcl_object_add(object, PCL_LIBRARY_REFERENCE);
  return object;
}

static inline void pcl_release(void *object) {
  if (object) pcl_object_drop(object, PCL_LIBRARY_REFERENCE);
}

#endif  // PCL_BASE_OBJECT_H_
