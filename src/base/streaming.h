// Copies whose stores pass by the cache, and so need not read the lines that they replace.
#ifndef PCL_BASE_STREAMING_H_
#define PCL_BASE_STREAMING_H_

#include <stddef.h>

// As memcpy, but other threads may see the bytes only after this one calls pcl_end_streaming.
void pcl_stream_bytes(char *to, const char *from, size_t size);
void pcl_end_streaming(void);

#endif  // PCL_BASE_STREAMING_H_
