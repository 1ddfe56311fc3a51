// What the runtime knows of a program's kernels. It holds for every variant.
#ifndef PCL_BASE_KERNEL_TABLE_H_
#define PCL_BASE_KERNEL_TABLE_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PCL_MAX_VARIABLE_SIZE = 64 << 20 };  // of one `global` or `constant` variable

// Each kind says what the launch block holds for it.
typedef enum pcl_argument_kind {
  PCL_ARGUMENT_VALUE,    // its bytes
  PCL_ARGUMENT_BUFFER,   // a uint64_t address, for a `global` or `constant` pointer
  PCL_ARGUMENT_LOCAL,    // a uint64_t offset into the group's local memory, a multiple of PCL_MAX_ALIGNMENT
  PCL_ARGUMENT_IMAGE,    // a pcl_image_view
  PCL_ARGUMENT_SAMPLER,  // a uint32_t of PCL_SAMPLER_ bits
} pcl_argument_kind;

typedef struct pcl_argument_info {
  const char *name, *type_name;
  pcl_argument_kind kind;
  uint32_t offset, size;                                         // in the launch block; offsets are multiples of 4
  uint32_t address_qualifier, access_qualifier, type_qualifier;  // CL_KERNEL_ARG_ values
  uint32_t image_type;                                           // CL_MEM_OBJECT_IMAGE2D and so on, or 0
  bool may_be_written;  // false if the kernel provably never stores through this buffer or image
} pcl_argument_info;

typedef struct pcl_kernel_info {
  const char *name, *attributes;
  const pcl_argument_info *arguments;
  uint32_t argument_count;
  uint32_t block_size;              // header and arguments, a multiple of 8
  uint32_t required_local_size[3];  // zeros without reqd_work_group_size
  uint64_t local_memory_size;       // of the kernel's own `local` variables
  uint64_t private_memory_size;
  uint32_t tools;             // the PCL_TOOL_ bits that it was compiled with
  bool needs_uniform_groups;  // the local size must divide the global size
  // False if results cannot depend on the grouping: no local id, group id or size, barrier or local memory. The
  // runtime may then launch with any local size, past PCL_MAX_WORK_GROUP_SIZE too, dividing the range or not.
  bool observes_group;
  // Set only by a device, in a kernel of no arguments that the compiler then makes: run by one work-item, it gives
  // the program's zeroed variables their initial values.
  bool initialises_variables;
} pcl_kernel_info;

// One allocation, strings included.
typedef struct pcl_kernel_table {
  const pcl_kernel_info *kernels;
  uint32_t kernel_count;
  uint64_t variables_size, variables_alignment;  // of the program-scope variables that the kernels share
} pcl_kernel_table;

#endif  // PCL_BASE_KERNEL_TABLE_H_
