// Long copies to and from pageable memory. The driver would stage them through pinned memory on one thread, which is
// several times slower than the bus.
#ifndef PCL_DEVICES_CUDA_STAGING_H_
#define PCL_DEVICES_CUDA_STAGING_H_

#include <stdbool.h>

#include "src/devices/cuda/card.h"

// These three are for between pcl_enter_card and pcl_leave_card. The host's memory is free again when they return.
bool pcl_is_worth_staging(void *host, size_t size);
cl_int pcl_upload_staged(cu_address to, const char *from, size_t size, pcl_text *log);
cl_int pcl_download_staged(char *to, cu_address from, size_t size, pcl_text *log);

void pcl_close_cuda_staging(void);

#endif  // PCL_DEVICES_CUDA_STAGING_H_
