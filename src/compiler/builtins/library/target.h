// Single instructions that only some targets have. An operand that picks a mode must be a constant.
#ifndef PCL_COMPILER_BUILTINS_LIBRARY_TARGET_H_
#define PCL_COMPILER_BUILTINS_LIBRARY_TARGET_H_

#include "src/compiler/builtins/library/builtin.h"

#define QUOTE(text) #text
#define TARGET_OPERATION(name) __asm__("pcl.target." APPLY(QUOTE, name)) __attribute__((const))

// The other operations give zero unless this holds.
int has_maths_operations(void) TARGET_OPERATION(has_maths_operations);

#if IS_FLOATING(T) && BITS > 16
// Within 2^-14, denormals included. A float's rsqrt is on every target, but only within 1.5 * 2^-12 and for normal x.
T rsqrt_estimate(T x) TARGET_OPERATION(rsqrt_estimate.T);
T reciprocal_estimate(T x) TARGET_OPERATION(reciprocal_estimate.T);

// Only where every estimate is an instruction. The logarithm's error is absolute near 1.
T exp2_estimate(T x) TARGET_OPERATION(exp2_estimate.T);
T log2_estimate(T x) TARGET_OPERATION(log2_estimate.T);

// x * 2^floor(n), rounded once.
T times_power_of_two(T x, T n) TARGET_OPERATION(scale.T);

// As logb.
T binary_exponent(T x) TARGET_OPERATION(exponent.T);

// |x| brought into an interval by a power of two. Zero and infinity give 1.
enum { FROM_ONE = 4, FROM_THREE_QUARTERS = 7, NAN_IF_NEGATIVE = 8 };
T significand_in(T x, int interval) TARGET_OPERATION(significand.T);

// x less the nearest multiple of a step. Infinity gives zero.
enum { STEP_OF_ONE = 0x00, STEP_OF_A_SIXTEENTH = 0x40 };
T distance_from_step(T x, int step) TARGET_OPERATION(reduce.T);

// The constant that the low four bits of the index pick.
T look_up(UNSIGNED index, T, T, T, T, T, T, T, T, T, T, T, T, T, T, T, T) TARGET_OPERATION(look_up.T);
#endif

#endif  // PCL_COMPILER_BUILTINS_LIBRARY_TARGET_H_
