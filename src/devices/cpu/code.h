// Machine code from the cache or from the compiler. It travels as a record: a pcl_code and its object.
#ifndef PCL_DEVICES_CPU_CODE_H_
#define PCL_DEVICES_CPU_CODE_H_

#include "src/base/digest.h"
#include "src/devices/cpu/key.h"

// What all of a program's code is made from.
typedef struct pcl_code_origin {
  pcl_bytes bitcode;
  pcl_cpu_level level;
  pcl_digest digest;  // of those and of the target, if the cache is on
} pcl_code_origin;

// Code runs only where this is the same: the library's build, the processor and the level.
pcl_digest pcl_code_target(pcl_cpu_level level);

pcl_code_origin pcl_code_origin_of(pcl_bytes bitcode, pcl_cpu_level level);

// `form` is pcl_variant.tuning. The caller gives the record to pcl_free; its `data` is NULL if the cache has none.
pcl_bytes pcl_find_code(const pcl_code_origin *origin, const pcl_kernel_info *kernel, const pcl_key *key,
                        uint32_t form);

// The same from the compiler. It is stored in the cache.
cl_int pcl_compile_code(const pcl_code_origin *origin, const pcl_kernel_info *kernel, const pcl_key *key, uint32_t form,
                        pcl_bytes *out_record, pcl_text *log);

// out->object points into the record. False if that is damaged.
bool pcl_read_code(pcl_bytes record, pcl_code *out);

// Cuts a log down to its first line, for pcl_log.
static inline const char *pcl_first_line(pcl_text *log) {
  if (log->data) log->data[strcspn(log->data, "\n")] = '\0';
  return pcl_text_string(log);
}

#endif  // PCL_DEVICES_CPU_CODE_H_
