// The device's stream, and when the card reaches a point in it.
#ifndef PCL_DEVICES_CUDA_CLOCK_H_
#define PCL_DEVICES_CUDA_CLOCK_H_

#include "src/devices/device.h"

extern const pcl_stream_ops pcl_cuda_stream_ops;

// The time between two marks. False if the card has not reached them, or has failed.
bool pcl_time_between(void *start, void *end, float *out_ms);
// Accepts NULL.
void pcl_drop_mark(void *mark);

void pcl_close_cuda_clock(void);

#endif  // PCL_DEVICES_CUDA_CLOCK_H_
