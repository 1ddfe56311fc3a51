// What the back end's routines are written in. A variable is a whole register, so a branch may depend only on what
// all lanes share, and lanes choose with `pick`. lower/primitives.c lists the same primitives.
#ifndef PCL_COMPILER_TARGETS_VC4_ROUTINES_QPU_H_
#define PCL_COMPILER_TARGETS_VC4_ROUTINES_QPU_H_

#include <opencl-c-base.h>

#define ROUTINE __attribute__((always_inline))
#define HELPER static inline __attribute__((overloadable, always_inline))
#define PURE __attribute__((const))
#define USUALLY(condition) __builtin_expect((condition), 1)

PURE uint qpu_lane(void);
PURE uint qpu_rotate(uint lanes, uint distance);  // towards higher lanes
PURE uint qpu_first_lane(uint lanes);
PURE bool qpu_any(bool condition);
PURE uint qpu_clz(uint x);
PURE int qpu_ftoi(float x);  // 0 if it does not fit
PURE float qpu_itof(int x);
PURE float qpu_reciprocal(float x);  // both within 2^-14
PURE float qpu_rsqrt(float x);

void qpu_lock(void);
void qpu_unlock(void);
void qpu_write_vpm(uint setup, uint count, uint first, uint second, uint third, uint fourth);
uint qpu_read_vpm(uint setup);
void qpu_set_up_store(uint setup);
void qpu_set_up_load(uint setup);
void qpu_start_store(uint setup, uint address);
void qpu_start_load(uint setup, uint address);
void qpu_await_store(void);
void qpu_await_load(void);
void qpu_signal(void);
void qpu_await_signal(void);
void qpu_interrupt(uint is_wanted);
void qpu_note_spill_area(uint addresses, uint vpm_setup, uint load_setup, uint store_setup, uint block, uint row);

HELPER uint pick(bool condition, uint a, uint b) { return condition ? a : b; }
HELPER ulong pick(bool condition, ulong a, ulong b) { return condition ? a : b; }
HELPER float pick(bool condition, float a, float b) { return condition ? a : b; }

HELPER bool all_lanes(bool condition) { return !qpu_any(!condition); }

#endif  // PCL_COMPILER_TARGETS_VC4_ROUTINES_QPU_H_
