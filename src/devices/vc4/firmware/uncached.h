// Copies between ordinary memory and the GPU's. On 64-bit ARM, a mapping of /dev/mem faults on the unaligned accesses
// that memcpy makes.
#ifndef PCL_DEVICES_VC4_FIRMWARE_UNCACHED_H_
#define PCL_DEVICES_VC4_FIRMWARE_UNCACHED_H_

#include <stddef.h>

void pcl_vc4_write_uncached(void *to, const void *from, size_t size);
void pcl_vc4_read_uncached(void *to, const void *from, size_t size);

#endif  // PCL_DEVICES_VC4_FIRMWARE_UNCACHED_H_
