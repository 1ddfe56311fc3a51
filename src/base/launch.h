// The ABI between the runtime and generated code. The builtins, which are OpenCL C, include it too.
#ifndef PCL_BASE_LAUNCH_H_
#define PCL_BASE_LAUNCH_H_

#ifdef __OPENCL_C_VERSION__
typedef uint uint32_t;
typedef ulong uint64_t;
#else
#include <stdint.h>
#endif

enum {
  PCL_MAX_WORK_GROUP_SIZE = 4096,
  PCL_SUB_GROUP_SIZE = 16,
  PCL_MAX_ALIGNMENT = 128,  // of `long16`; local memory, scratch memory and the buffers that we allocate have it
};

// A launch block is this header, then each argument at the offset that the kernel table gives it. Unused
// dimensions have size 1 and offset 0. Addresses are 64 bits wide on every device.
typedef struct pcl_launch_header {
  uint64_t global_size[3];
  uint64_t global_offset[3];
  uint64_t local_size[3];   // as enqueued; the last group of a dimension is smaller if this does not divide it
  uint64_t group_count[3];  // rounded up
  uint32_t work_dim;
  uint32_t reserved;
  uint64_t variables;  // the address of the program's variables
} pcl_launch_header;

// An image argument, stored whole in the launch block so that a variant can fix its format.
typedef struct pcl_image_view {
  uint64_t data;
  uint64_t row_pitch, slice_pitch;            // in bytes; a slice is a 3D image's plane or an array's layer
  uint32_t width, height, depth, array_size;  // 1 where the image has no such dimension
  uint32_t channel_order, channel_type;       // CL_RGBA, CL_UNORM_INT8 and so on, equal to OpenCL C's CLK_ values
} pcl_image_view;

// A sampler argument is a uint32_t of these bits, which are OpenCL C's CLK_ values.
enum {
  PCL_SAMPLER_NORMALIZED = 0x1,
  PCL_SAMPLER_ADDRESS_NONE = 0x0,
  PCL_SAMPLER_ADDRESS_CLAMP_TO_EDGE = 0x2,
  PCL_SAMPLER_ADDRESS_CLAMP = 0x4,
  PCL_SAMPLER_ADDRESS_REPEAT = 0x6,
  PCL_SAMPLER_ADDRESS_MIRRORED_REPEAT = 0x8,
  PCL_SAMPLER_ADDRESS_MASK = 0xE,
  PCL_SAMPLER_FILTER_NEAREST = 0x10,
  PCL_SAMPLER_FILTER_LINEAR = 0x20,
};

#ifndef __OPENCL_C_VERSION__
// Runs the groups [first_group, end_group), numbered with x fastest. `local_memory` holds the `local` arguments and
// `scratch` the bytes that the code asked for; both belong to the calling thread and need no initial value. The
// caller provides the default floating-point environment.
typedef void (*pcl_kernel_entry)(const pcl_launch_header *block, uint64_t first_group, uint64_t end_group,
                                 void *local_memory, void *scratch);
#endif

#endif  // PCL_BASE_LAUNCH_H_
