// A buffer or an image.
#ifndef PCL_EXEC_MEMORY_H_
#define PCL_EXEC_MEMORY_H_

#include "src/base/storage.h"
#include "src/exec/context.h"
#include "src/exec/residency.h"

typedef struct pcl_mapping pcl_mapping;

typedef struct pcl_image_layout {
  cl_image_format format;
  size_t pixel_size;
  size_t extent[3];               // as origins and regions count: an array's layers follow its last dimension
  size_t row_pitch, slice_pitch;  // a slice is a plane or a layer
} pcl_image_layout;

struct _cl_mem {
  pcl_object object;
  cl_context context;  // retained
  cl_mem_object_type type;
  cl_mem_flags flags;
  char *data;  // the host's copy
  size_t size;
  pcl_storage storage;       // empty if the data is the application's or the parent's
  pcl_residency *residency;  // shared with the parent; NULL if all of the context's devices use the host's copy
  cl_mem parent;             // retained
  size_t offset;             // of a sub-buffer
  bool has_property_list, uses_svm;
  pcl_image_layout image;
  // Under pcl_lock_of(the object).
  pcl_destructor *destructors;
  pcl_mapping *mappings;
  cl_uint map_count;
};

#endif  // PCL_EXEC_MEMORY_H_
