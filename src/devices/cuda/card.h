// The driver, and the first card that it shows. All of the device's work goes through one stream, in order.
#ifndef PCL_DEVICES_CUDA_CARD_H_
#define PCL_DEVICES_CUDA_CARD_H_

#include <CL/cl.h>
#include <stdint.h>

#include "src/base/text.h"
#include "src/devices/cuda/driver_api.h"

#define CU_MEMBER(name, suffix, ...) cu_result (*name)(__VA_ARGS__);  // NOLINT(bugprone-macro-parentheses)

extern struct pcl_card {
  CU_EACH_FUNCTION(CU_MEMBER)
  int device, driver_version, capability;  // such as 90 for 9.0
  int multiprocessors, clock_khz, cache_size;
  size_t memory_size;
  char name[256];
  cu_stream stream;  // from the first pcl_enter_card on
} pcl_card;

// CL_DEVICE_NOT_FOUND without a driver or a card that is recent enough. It does not make a context yet.
cl_int pcl_open_card(void);
void pcl_close_card(void);

// The driver's calls go between these two, which nest, and leave the thread's current context as it was.
cl_int pcl_enter_card(pcl_text *log);
void pcl_leave_card(void);

// Has `exit` keep other threads out of the driver, before it destroys the parts that have been loaded so far.
void pcl_guard_exit(void);

// Calls a function of the driver, and logs why it fails. Here and above, `log` may be NULL.
#define PCL_CU(log, function, ...) pcl_card_status(pcl_card.function(__VA_ARGS__), #function, (log))
cl_int pcl_card_status(cu_result result, const char *function, pcl_text *log);

// Frees what cuMemHostAlloc gave. Accepts NULL.
void pcl_free_pinned(void *data);

// Waits for all that was issued.
cl_int pcl_finish_card(pcl_text *log);

#endif  // PCL_DEVICES_CUDA_CARD_H_
