// The results of the two ALUs.
#ifndef PCL_DEVICES_VC4_SIMULATOR_ALU_H_
#define PCL_DEVICES_VC4_SIMULATOR_ALU_H_

#include "src/devices/vc4/simulator/vector.h"

// `a` and `b` are one pointer where an operation has one input, or takes the same twice.
void pcl_vc4_compute(pcl_vc4_operation operation, const pcl_vc4_vector *restrict a, const pcl_vc4_vector *restrict b,
                     pcl_vc4_vector *restrict result);

// Where an operation of the add ALU sets the C flag.
pcl_vc4_lanes pcl_vc4_carries(pcl_vc4_operation operation, const pcl_vc4_vector *a, const pcl_vc4_vector *b,
                              const pcl_vc4_vector *result);

// Moves lane i to lane i + distance: around all the lanes, or within each group of 4.
void pcl_vc4_rotate(pcl_vc4_vector *vector, unsigned distance, bool is_within_quads);

#endif  // PCL_DEVICES_VC4_SIMULATOR_ALU_H_
