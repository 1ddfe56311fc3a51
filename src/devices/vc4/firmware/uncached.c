#include "src/devices/vc4/firmware/uncached.h"

#include <stdint.h>
#include <string.h>

typedef uint64_t __attribute__((may_alias)) word;

void pcl_vc4_write_uncached(void *to, const void *from, size_t size) {
  volatile char *gpu = to;
  const char *host = from, *end = host + size;
  while (host < end && (uintptr_t)gpu % sizeof(word)) *gpu++ = *host++;
  for (word value; (size_t)(end - host) >= sizeof value; host += sizeof value, gpu += sizeof value) {
    memcpy(&value, host, sizeof value);
    *(volatile word *)gpu = value;
  }
  while (host < end) *gpu++ = *host++;
}

void pcl_vc4_read_uncached(void *to, const void *from, size_t size) {
  const volatile char *gpu = from;
  char *host = to, *end = host + size;
  while (host < end && (uintptr_t)gpu % sizeof(word)) *host++ = *gpu++;
  for (word value; (size_t)(end - host) >= sizeof value; host += sizeof value, gpu += sizeof value) {
    value = *(const volatile word *)gpu;
    memcpy(host, &value, sizeof value);
  }
  while (host < end) *host++ = *gpu++;
}
