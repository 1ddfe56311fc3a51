// OpenCL C's printf, on the host.
#ifndef PCL_BASE_PRINTF_H_
#define PCL_BASE_PRINTF_H_

#include <stdbool.h>
#include <stdint.h>

#include "src/base/bytes.h"
#include "src/base/text.h"

// Each argument starts at a multiple of 8 bytes. Scalars are promoted as by C's varargs, and pointers and strings are
// 64-bit addresses. Vectors keep their element type, with 3 elements padded to 4. Fails if the format is malformed or
// needs more arguments than there are. The locale has no effect.
bool pcl_printf_format(pcl_text *out, const char *format, pcl_bytes arguments);

// What kernels call. Writes the whole text to stdout and returns 0, or writes nothing and returns -1.
int pcl_host_printf(const char *format, const void *arguments, uint32_t size);

// Flushes stdout if a kernel has printed since the last time.
void pcl_printf_flush(void);

#endif  // PCL_BASE_PRINTF_H_
