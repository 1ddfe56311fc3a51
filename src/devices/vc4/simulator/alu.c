#include "src/devices/vc4/simulator/alu.h"

#include "src/base/arithmetic.h"
#include "src/devices/vc4/simulator/floats.h"

static uint32_t magnitude(uint32_t x) { return x & ~PCL_VC4_SIGN; }

// The lanes where an operand decides the result alone, as a mask of zeros does.
static pcl_vc4_lanes deciding_lanes(pcl_vc4_operation operation, const pcl_vc4_vector *operand) {
  const bool zero_decides =
      operation == PCL_VC4_AND || operation == PCL_VC4_V8MIN || operation == PCL_VC4_MUL24 || operation == PCL_VC4_FMUL;
  if (!zero_decides && operation != PCL_VC4_OR && operation != PCL_VC4_V8MAX) return 0;
  pcl_vc4_lanes lanes = 0;
  PCL_VC4_EACH_LANE(i) lanes |= (operand->lanes[i] == (zero_decides ? 0 : UINT32_MAX)) << i;
  return lanes & ~operand->rubbish;
}

static pcl_vc4_lanes rubbish_in_result(pcl_vc4_operation operation, const pcl_vc4_vector *a, const pcl_vc4_vector *b) {
  const pcl_vc4_lanes rubbish = a->rubbish | b->rubbish;
  if (!rubbish) return 0;
  const bool cancels = operation == PCL_VC4_XOR || operation == PCL_VC4_SUB || operation == PCL_VC4_V8SUBS ||
                       operation == PCL_VC4_MUL_V8SUBS;
  return cancels && a == b ? 0 : rubbish & ~deciding_lanes(operation, a) & ~deciding_lanes(operation, b);
}

// Sets each element of the result to a formula of x and y, in a loop that the host's compiler can vectorise.
#define FOR_EACH(type, formula)                                                  \
  for (unsigned i = 0; i < sizeof result->lanes / (sizeof(type)); i++) {         \
    const type x = ((const type *)a->lanes)[i], y = ((const type *)b->lanes)[i]; \
    (void)y;                                                                     \
    ((type *)result->lanes)[i] = (type)(formula);                                \
  }                                                                              \
  break

void pcl_vc4_compute(pcl_vc4_operation operation, const pcl_vc4_vector *restrict a, const pcl_vc4_vector *restrict b,
                     pcl_vc4_vector *restrict result) {
  result->rubbish = rubbish_in_result(operation, a, b);
  switch (operation) {
    case PCL_VC4_FADD: FOR_EACH(uint32_t, pcl_vc4_fadd(x, y));
    case PCL_VC4_FSUB: FOR_EACH(uint32_t, pcl_vc4_fadd(x, y ^ PCL_VC4_SIGN));
    case PCL_VC4_FMIN: FOR_EACH(uint32_t, pcl_vc4_rank(x) > pcl_vc4_rank(y) ? y : x);
    case PCL_VC4_FMAX: FOR_EACH(uint32_t, pcl_vc4_rank(x) > pcl_vc4_rank(y) ? x : y);
    case PCL_VC4_FMINABS: FOR_EACH(uint32_t, pcl_min(magnitude(x), magnitude(y)));
    case PCL_VC4_FMAXABS: FOR_EACH(uint32_t, pcl_max(magnitude(x), magnitude(y)));
    case PCL_VC4_FTOI: FOR_EACH(uint32_t, pcl_vc4_ftoi(x));
    case PCL_VC4_ITOF: FOR_EACH(uint32_t, pcl_vc4_itof(x));
    case PCL_VC4_ADD: FOR_EACH(uint32_t, x + y);
    case PCL_VC4_SUB: FOR_EACH(uint32_t, x - y);
    case PCL_VC4_SHR: FOR_EACH(uint32_t, x >> (y & 31));
    case PCL_VC4_ASR: FOR_EACH(int32_t, x >> (y & 31));
    case PCL_VC4_ROR: FOR_EACH(uint32_t, x >> (y & 31) | x << (-y & 31));
    case PCL_VC4_SHL: FOR_EACH(uint32_t, x << (y & 31));
    case PCL_VC4_MIN: FOR_EACH(int32_t, x < y ? x : y);
    case PCL_VC4_MAX: FOR_EACH(int32_t, x > y ? x : y);
    case PCL_VC4_AND: FOR_EACH(uint32_t, x &y);
    case PCL_VC4_OR: FOR_EACH(uint32_t, x | y);
    case PCL_VC4_XOR: FOR_EACH(uint32_t, x ^ y);
    case PCL_VC4_NOT: FOR_EACH(uint32_t, ~x);
    case PCL_VC4_CLZ: FOR_EACH(uint32_t, x ? __builtin_clz(x) : 32);
    case PCL_VC4_FMUL: FOR_EACH(uint32_t, pcl_vc4_fmul(x, y));
    case PCL_VC4_MUL24: FOR_EACH(uint32_t, (x & 0xffffff) * (y & 0xffffff));
    case PCL_VC4_V8MULD: FOR_EACH(uint8_t, (x * y + 127) / 255);
    case PCL_VC4_V8MIN: FOR_EACH(uint8_t, x < y ? x : y);
    case PCL_VC4_V8MAX: FOR_EACH(uint8_t, x > y ? x : y);
    case PCL_VC4_V8ADDS:
    case PCL_VC4_MUL_V8ADDS: FOR_EACH(uint8_t, x + y > 255 ? 255 : x + y);
    case PCL_VC4_V8SUBS:
    case PCL_VC4_MUL_V8SUBS: FOR_EACH(uint8_t, x > y ? x - y : 0);
    default: pcl_vc4_spoil(result);
  }
}

static bool carries(pcl_vc4_operation operation, uint32_t x, uint32_t y, uint32_t result) {
  const unsigned count = y & 31;
  switch (operation) {
    case PCL_VC4_FADD:
    case PCL_VC4_FSUB:
    case PCL_VC4_ITOF: return (int32_t)result > 0;
    case PCL_VC4_FMIN:
    case PCL_VC4_FMAX: return pcl_vc4_rank(x) > pcl_vc4_rank(y);
    case PCL_VC4_FMINABS:
    case PCL_VC4_FMAXABS: return magnitude(x) > magnitude(y);
    case PCL_VC4_ADD: return result < x;
    case PCL_VC4_SUB: return x < y;
    case PCL_VC4_SHR:
    case PCL_VC4_ASR: return count && x >> (count - 1) & 1;
    case PCL_VC4_SHL: return count && x >> (32 - count) & 1;
    case PCL_VC4_MIN:
    case PCL_VC4_MAX: return (int32_t)x > (int32_t)y;
    default: return false;
  }
}

pcl_vc4_lanes pcl_vc4_carries(pcl_vc4_operation operation, const pcl_vc4_vector *a, const pcl_vc4_vector *b,
                              const pcl_vc4_vector *result) {
  pcl_vc4_lanes lanes = 0;
  PCL_VC4_EACH_LANE(i) lanes |= carries(operation, a->lanes[i], b->lanes[i], result->lanes[i]) << i;
  return lanes;
}

void pcl_vc4_rotate(pcl_vc4_vector *vector, unsigned distance, bool is_within_quads) {
  const pcl_vc4_vector before = *vector;
  const unsigned moving = is_within_quads ? 3 : PCL_VC4_LANES - 1;
  vector->rubbish = 0;
  PCL_VC4_EACH_LANE(i) {
    const unsigned from = (i & ~moving) | ((i - distance) & moving);
    vector->lanes[i] = before.lanes[from];
    vector->rubbish |= (before.rubbish >> from & 1) << i;
  }
}
