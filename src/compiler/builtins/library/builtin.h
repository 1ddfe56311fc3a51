// What every file of the builtin library uses. A file that BUILD compiles once per type finds that type in T.
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_BUILTIN_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_BUILTIN_H_

#include <opencl-c-base.h>

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define BUILTIN __attribute__((overloadable))
// A scalar builtin whose vector forms apply it to each component. They are made at link time.
#define COMPONENTWISE __attribute__((overloadable, section("componentwise")))
#define HELPER static inline __attribute__((overloadable, always_inline))
// Stays a call, made once for each work-item that needs it. Its name must contain `__pcl_`.
#define SLOW_PATH __attribute__((overloadable, noinline, const))
#define RARELY(condition) __builtin_expect((condition), 0)
#define UNROLLED_FOR _Pragma("unroll") for

#define JOIN_EXPANDED(a, b) a##b
#define JOIN(a, b) JOIN_EXPANDED(a, b)
#define AS(type, value) __builtin_astype((value), type)
#define CONVERT(type, vector) __builtin_convertvector((vector), type)

// Each calls `define` with a width or an address space, then the remaining arguments.
// clang-format off
#define EACH_VECTOR_WIDTH(define, ...) \
  define(2, __VA_ARGS__) define(3, __VA_ARGS__) define(4, __VA_ARGS__) define(8, __VA_ARGS__) define(16, __VA_ARGS__)
#define EACH_WRITABLE_SPACE(define, ...) \
  define(global, __VA_ARGS__) define(local, __VA_ARGS__) define(private, __VA_ARGS__) define(generic, __VA_ARGS__)
#define EACH_SPACE(define, ...) EACH_WRITABLE_SPACE(define, __VA_ARGS__) define(constant, __VA_ARGS__)

//                    bits, integers of that size, is signed, is floating, lowest, highest
#define TRAITS_char   8,    char,  uchar,          1,         0,           CHAR_MIN,  CHAR_MAX
#define TRAITS_uchar  8,    char,  uchar,          0,         0,           0,         UCHAR_MAX
#define TRAITS_short  16,   short, ushort,         1,         0,           SHRT_MIN,  SHRT_MAX
#define TRAITS_ushort 16,   short, ushort,         0,         0,           0,         USHRT_MAX
#define TRAITS_int    32,   int,   uint,           1,         0,           INT_MIN,   INT_MAX
#define TRAITS_uint   32,   int,   uint,           0,         0,           0,         UINT_MAX
#define TRAITS_long   64,   long,  ulong,          1,         0,           LONG_MIN,  LONG_MAX
#define TRAITS_ulong  64,   long,  ulong,          0,         0,           0,         ULONG_MAX
#define TRAITS_half   16,   short, ushort,         1,         1,           -INFINITY, INFINITY
#define TRAITS_float  32,   int,   uint,           1,         1,           -INFINITY, INFINITY
#define TRAITS_double 64,   long,  ulong,          1,         1,           -INFINITY, INFINITY
// clang-format on

#define APPLY(macro, ...) macro(__VA_ARGS__)
#define ITEM_0(a, ...) a
#define ITEM_1(a, b, ...) b
#define ITEM_2(a, b, c, ...) c
#define ITEM_3(a, b, c, d, ...) d
#define ITEM_4(a, b, c, d, e, ...) e
#define ITEM_5(a, b, c, d, e, f, ...) f
#define ITEM_6(a, b, c, d, e, f, g, ...) g
#define TRAIT(index, type) APPLY(ITEM_##index, JOIN(TRAITS_, type), )
#define BITS_OF(type) TRAIT(0, type)
#define IS_SIGNED(type) TRAIT(3, type)
#define IS_FLOATING(type) TRAIT(4, type)
#define LOWEST(type) ((type)TRAIT(5, type))
#define HIGHEST(type) ((type)TRAIT(6, type))

#define BITS BITS_OF(T)
#define SIGNED TRAIT(1, T)
#define UNSIGNED TRAIT(2, T)
#define VECTOR(width) JOIN(T, width)

// For integers. The vectoriser sees through these, where it would not see through a comparison and a selection.
#define MIN(a, b) __builtin_elementwise_min((a), (b))
#define MAX(a, b) __builtin_elementwise_max((a), (b))
#define CLAMP(x, low, high) MIN(MAX((x), (low)), (high))

// Primitives, which the passes lower.
__attribute__((const)) int __pcl_has_fma(void);
__attribute__((const)) int __pcl_flushes_denormals(void);  // of floats
BUILTIN __attribute__((const)) size_t get_global_id(uint dimension);
BUILTIN __attribute__((const)) size_t get_global_size(uint dimension);
BUILTIN __attribute__((const)) size_t get_global_offset(uint dimension);
BUILTIN __attribute__((const)) size_t get_local_id(uint dimension);
BUILTIN __attribute__((const)) size_t get_local_size(uint dimension);
BUILTIN __attribute__((const)) size_t get_enqueued_local_size(uint dimension);
BUILTIN __attribute__((convergent)) void barrier(cl_mem_fence_flags flags);

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_BUILTIN_H_
