// OpenCL C's printf, on the host.
#ifndef PCL_BASE_PRINTF_H_
#define PCL_BASE_PRINTF_H_

#include <stdbool.h>
#include <stdint.h>

#include "src/base/bytes.h"
#include "src/base/text.h"

enum { PCL_MAX_PRINTF_SIZE = 16 << 20 };  // of one call's text
enum { PCL_PRINTF_ALIGNMENT = 8 };

// Each argument starts at a multiple of 8 bytes. Scalars are promoted as by C's varargs, and pointers and strings are
// 64-bit addresses. Vectors keep their element type, with 3 elements padded to 4. A pointer at byte 8 * n sets bit
// n % 64 of `pointers`. Fails if the format is malformed, needs more arguments than there are, or takes a number for a
// string. The locale and the rounding mode have no effect.
bool pcl_printf_format(pcl_text *out, const char *format, pcl_bytes arguments, uint64_t pointers);

// Whether the conversion for the argument of this index is %s.
bool pcl_printf_takes_string(const char *format, unsigned index);

// What kernels call. Writes the whole text to stdout and returns 0, or writes nothing and returns -1.
int pcl_host_printf(const char *format, const void *arguments, uint32_t size, uint64_t pointers);

// Flushes stdout if a kernel has printed since the last time.
void pcl_printf_flush(void);

#endif  // PCL_BASE_PRINTF_H_
