// The QPU code of a program's kernels, as its build makes it and its binary carries it.
#ifndef PCL_DEVICES_VC4_EXECUTABLE_H_
#define PCL_DEVICES_VC4_EXECUTABLE_H_

#include "src/devices/vc4/variant.h"

// A kernel's variants, in the order in which they are tried. A binary carries the last two.
enum {
  PCL_VC4_MAX_SPECIALISED = 7,
  PCL_VC4_FOR_DISJOINT_BUFFERS = PCL_VC4_MAX_SPECIALISED,  // made only for a binary, whose user may have no compiler
  PCL_VC4_GENERIC,
  PCL_VC4_VARIANT_COUNT,
};

typedef struct pcl_vc4_kernel {
  pcl_vc4_variant variants[PCL_VC4_VARIANT_COUNT];
  uint32_t specialised_count;
} pcl_vc4_kernel;

typedef struct pcl_vc4_executable {
  pcl_executable base;
  pcl_code_origin origin;
  pcl_turn turn;  // for the rest
  pcl_bytes exported;
  pcl_vc4_variant initialiser;  // of the program's variables, if it has any
  pcl_vc4_memory *variables;    // from the first launch
  pcl_vc4_kernel kernels[];     // as in the kernel table
} pcl_vc4_executable;

// See pcl_device_ops.
cl_int pcl_vc4_load(pcl_module module, pcl_executable **out, pcl_text *log);
cl_int pcl_vc4_export_code(pcl_executable *base, pcl_bytes *out);

#endif  // PCL_DEVICES_VC4_EXECUTABLE_H_
