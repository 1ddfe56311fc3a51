#include "src/base/streaming.h"

#include <stdint.h>
#include <string.h>

#include "src/base/arithmetic.h"

#ifdef __SSE2__
#include <emmintrin.h>

enum { LINE_SIZE = 64 };

// Only whole lines are streamed: a part of one would go to memory on its own.
void pcl_stream_bytes(char *to, const char *from, size_t size) {
  size_t done = pcl_min(size, -(uintptr_t)to % LINE_SIZE);
  memcpy(to, from, done);
  for (; size - done >= LINE_SIZE; done += LINE_SIZE) {
#pragma GCC unroll 4
    for (size_t i = 0; i < LINE_SIZE / sizeof(__m128i); i++)
      _mm_stream_si128((__m128i *)(to + done) + i, _mm_loadu_si128((const __m128i_u *)(from + done) + i));
  }
  memcpy(to + done, from + done, size - done);
}

void pcl_end_streaming(void) { _mm_sfence(); }
#else
void pcl_stream_bytes(char *to, const char *from, size_t size) { memcpy(to, from, size); }
void pcl_end_streaming(void) {}
#endif
