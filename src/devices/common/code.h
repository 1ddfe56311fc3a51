// Machine code from the cache or from the compiler. It travels as a record: a pcl_code and its object.
#ifndef PCL_DEVICES_COMMON_CODE_H_
#define PCL_DEVICES_COMMON_CODE_H_

#include "src/base/digest.h"
#include "src/devices/common/key.h"

// How a kind of device gets its code. `model` tells its processors apart, as a pcl_cpu_level does.
typedef struct pcl_code_generator {
  // Code runs only where this is the same.
  pcl_digest (*target)(uint32_t model);
  cl_int (*generate)(pcl_bytes bitcode, const pcl_kernel_info *kernel, uint32_t model, const pcl_variant *variant,
                     pcl_code *out, pcl_text *log);
} pcl_code_generator;

// What all of a program's code is made from.
typedef struct pcl_code_origin {
  pcl_bytes bitcode;
  const pcl_code_generator *generator;
  uint32_t model;
  uint32_t tools;     // PCL_TOOL_ bits, besides each kernel's own
  pcl_digest digest;  // of the library's build, the target, the bitcode and those, if the cache is on
} pcl_code_origin;

pcl_code_origin pcl_code_origin_of(pcl_bytes bitcode, const pcl_code_generator *generator, uint32_t model);

// Once.
void pcl_add_tools(pcl_code_origin *origin, uint32_t tools);

static inline pcl_digest pcl_code_target(const pcl_code_origin *origin) {
  return origin->generator->target(origin->model);
}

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

#endif  // PCL_DEVICES_COMMON_CODE_H_
