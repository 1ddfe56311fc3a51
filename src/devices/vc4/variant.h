// One piece of a kernel's QPU code, and the launches that it serves.
#ifndef PCL_DEVICES_VC4_VARIANT_H_
#define PCL_DEVICES_VC4_VARIANT_H_

#include "src/devices/common/code.h"
#include "src/devices/vc4/session.h"

// All zeros is empty.
typedef struct pcl_vc4_variant {
  pcl_key key;
  pcl_bytes record;        // `data` is NULL until it has code
  pcl_code code;           // points into the record
  pcl_vc4_memory *loaded;  // from its first launch
} pcl_vc4_variant;

pcl_code_origin pcl_vc4_code_origin(pcl_bytes bitcode);

static inline bool pcl_vc4_can_compile(const pcl_code_origin *origin) {
  return pcl_has_compiler() && origin->bitcode.size;
}

// These give it code for its key.

// Takes over a record of code.h, which may be absent. False if it is no good.
bool pcl_vc4_adopt(pcl_vc4_variant *variant, pcl_bytes record);
// From the cache, or else from the compiler. `form` is pcl_variant.tuning.
cl_int pcl_vc4_compile(pcl_vc4_variant *variant, const pcl_code_origin *origin, const pcl_kernel_info *info,
                       uint32_t form, pcl_text *log);
// The same for the best form. A failure other than a lack of memory is only logged, since there is generic code.
cl_int pcl_vc4_try_tuning(pcl_vc4_variant *variant, const pcl_code_origin *origin, const pcl_kernel_info *info);

// Puts the code in the GPU's memory, unless it is there.
cl_int pcl_vc4_upload(pcl_vc4_variant *variant, pcl_vc4_session *session, pcl_text *log);

void pcl_vc4_free_variant(pcl_vc4_variant *variant);

#endif  // PCL_DEVICES_VC4_VARIANT_H_
