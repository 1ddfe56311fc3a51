// Conversions on the way into and out of the ALUs.
#ifndef PCL_DEVICES_VC4_SIMULATOR_PACKING_H_
#define PCL_DEVICES_VC4_SIMULATOR_PACKING_H_

#include "src/devices/vc4/simulator/vector.h"

void pcl_vc4_unpack(unsigned mode, bool to_float, const pcl_vc4_vector *packed, pcl_vc4_vector *result);

// Packs the result of the instruction's packed ALU, whose inputs were `a` and `b`, into every part of each word.
void pcl_vc4_pack(const pcl_vc4_instruction *instruction, const pcl_vc4_vector *a, const pcl_vc4_vector *b,
                  pcl_vc4_vector *result);

// The parts that the write then changes.
uint32_t pcl_vc4_packed_bits(unsigned mode);

#endif  // PCL_DEVICES_VC4_SIMULATOR_PACKING_H_
