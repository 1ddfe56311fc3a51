// What a kind of device provides. Events, ordering and the residency of memory belong to src/exec.
#ifndef PCL_DEVICES_DEVICE_H_
#define PCL_DEVICES_DEVICE_H_

#include <CL/cl.h>
#include <stdbool.h>
#include <stdint.h>

#include "src/base/kernel_table.h"
#include "src/base/launch.h"
#include "src/base/object.h"
#include "src/base/text.h"
#include "src/compiler/compiler.h"
#include "src/devices/memory.h"

enum { PCL_MAX_ROOT_DEVICES = 8 };

// What differs between kinds of device. Capabilities that have an extension or a feature name follow from `language`.
typedef struct pcl_device_info {
  const char *name, *profile;
  pcl_language language;
  cl_uint compute_units, clock_mhz, cache_line_size;
  cl_ulong cache_size, memory_size, max_allocation, local_memory_size;
  size_t max_work_group_size, preferred_work_group_multiple;
  size_t sub_group_size;  // of every kernel; at least 1, even without sub-groups
  size_t max_image_2d_extent, max_image_3d_extent, max_image_array_size, max_image_buffer_size;
  cl_device_fp_config single_config, double_config, half_config;
  cl_device_svm_capabilities svm_capabilities;

  // Where these are zeros, the answer is the CPU's.
  const char *vendor;
  cl_uint vendor_id;
  cl_device_local_mem_type local_memory_type;
  cl_device_mem_cache_type cache_type;
  size_t printf_buffer_size;
} pcl_device_info;

typedef struct pcl_device_ops pcl_device_ops;

struct _cl_device_id {
  pcl_object object;
  const pcl_device_ops *ops;
  const pcl_device_info *info;  // shared with its sub-devices
  cl_uint compute_units;
  unsigned home;                            // numbers its memory: zero for the host's, or up to PCL_MAX_ROOT_DEVICES
  cl_device_id parent;                      // retained; NULL for a root device, which is never destroyed
  cl_device_partition_property *partition;  // what made this sub-device
  size_t partition_length;
};

// An executable module made ready for one kind of device, which keeps its code behind this header.
typedef struct pcl_executable {
  pcl_object object;
  pcl_module module;
} pcl_executable;

// The bytes that a buffer or image argument can reach. Zeros for the other arguments.
typedef struct pcl_span {
  uint64_t start, size;
} pcl_span;

// One run of a kernel. What it points to outlives it. From prepare on, its addresses are the device's.
typedef struct pcl_launch {
  cl_device_id device;
  pcl_executable *executable;
  const pcl_kernel_info *kernel;  // in the executable's table
  pcl_launch_header *block;       // followed by a pcl_span for each argument
  uint64_t local_arguments_size;
  uint32_t tools;  // PCL_TOOL_ bits; with checks, the block goes on as limits.h says
  bool uses_svm;   // it may reach memory outside the spans, and may be waiting for the host

  // The device's own, from prepare on. They start as zeros.
  void *code;
  void *checking;
  bool has_faults;  // the log then has a line for each
  uint32_t facts;
  bool changed_code;
  uint64_t groups_done, credited_ns;
  uint64_t busy_ns, elapsed_ns;  // on all processors, and on the clock
  uint64_t simulated_ns;         // if not zero, its duration for profiling
} pcl_launch;

static inline pcl_span *pcl_block_spans(const pcl_kernel_info *kernel, void *block) {
  return (pcl_span *)((char *)block + kernel->block_size);
}

static inline bool pcl_spans_overlap(pcl_span a, pcl_span b) {
  return a.start < b.start + b.size && b.start < a.start + a.size;
}

static inline uint64_t pcl_item_count(const pcl_launch_header *header) {
  return header->global_size[0] * header->global_size[1] * header->global_size[2];
}

// What `run` returns when it has stopped early, to be called again.
enum { PCL_UNFINISHED = 1 };

// What a device provides if `run`, and its memory's `copy` and `fill`, only issue work, which it then does in order.
// Its memory's `finish` waits for all of them.
typedef struct pcl_stream_ops {
  // Called as a queue is made, for what would otherwise hold up its first command. That one reports a failure.
  void (*get_ready)(void);
  // Issues a request to note the time. NULL if that fails.
  void *(*make_mark)(void);
  // Destroys two marks that the device is past, or NULLs. False if it has no times for them, on pcl_now_ns's clock.
  bool (*read_marks)(void *start, void *end, uint64_t *out_start_ns, uint64_t *out_duration_ns);
} pcl_stream_ops;

// Only the slots that say so may be NULL. Any thread may call one, with no lock held. Causes of failure are appended to
// `log`.
struct pcl_device_ops {
  const char *name;  // as in PORTABLECL_DEVICES
  cl_device_type type;
  bool offered_by_default;
  bool has_portable_code;        // its binaries serve every build of the library that has the same pcl_abi_name
  const pcl_memory_ops *memory;  // NULL if its kernels use the host's
  const pcl_stream_ops *stream;  // NULL if a launch is over when `run` returns
  // Called at most once each time the library starts; unless it is a CPU or is named, only when the application asks
  // for its type. CL_DEVICE_NOT_FOUND without the hardware.
  cl_int (*open)(pcl_device_info *out, pcl_text *log);
  // Undoes `open` at shutdown, when no object is left. May be NULL.
  void (*close)(void);
  // On success the executable owns the module, and the caller has a library reference to it.
  cl_int (*load)(pcl_module module, pcl_executable **out, pcl_text *log);
  // The machine code of every kernel, as a program binary carries it and pcl_module.code brings it back. It is made
  // at the first call, and lasts as long as the executable.
  cl_int (*export_code)(pcl_executable *executable, pcl_bytes *out);
  // Settles header->local_size, which is zeros if the application gave none and has been checked if not.
  void (*choose_local_size)(cl_device_id device, const pcl_kernel_info *kernel, pcl_launch_header *header);
  // Whether a launch of this size has been seen to take less time than handing it to another thread is worth.
  bool (*is_brief)(const pcl_launch *launch, const pcl_launch_header *header);
  // Finds or generates the code. After success, `run` must be called until it finishes or fails.
  cl_int (*prepare)(pcl_launch *launch, pcl_text *log);
  // With `briefly`, it stays on this thread and returns PCL_UNFINISHED if the launch proves long.
  cl_int (*run)(pcl_launch *launch, bool briefly, pcl_text *log);
};

// The PCL_TOOL_ bits that a kernel runs with. Only the CPU has any.
static inline uint32_t pcl_tools_on(cl_device_id device, const pcl_executable *executable,
                                    const pcl_kernel_info *kernel) {
  const uint32_t tools = kernel->tools | executable->module.tools;
  return tools && device->ops->type == CL_DEVICE_TYPE_CPU ? tools : 0;
}

// The devices linked in, ending with NULL.
extern const pcl_device_ops *const pcl_device_registry[];

#endif  // PCL_DEVICES_DEVICE_H_
