// The contents of a register.
#ifndef PCL_DEVICES_VC4_SIMULATOR_VECTOR_H_
#define PCL_DEVICES_VC4_SIMULATOR_VECTOR_H_

#include "src/base/vc4/instruction.h"

// A bit for each lane.
typedef uint16_t pcl_vc4_lanes;
enum { PCL_VC4_ALL_LANES = 0xffff };

typedef struct pcl_vc4_vector {
  uint32_t lanes[PCL_VC4_LANES];
  pcl_vc4_lanes rubbish;  // where the hardware's value is unknown
} pcl_vc4_vector;

#define PCL_VC4_EACH_LANE(i) for (int(i) = 0; (i) < PCL_VC4_LANES; (i)++)
#define PCL_VC4_RUBBISH_WORD 0xdeadbeefU

static inline void pcl_vc4_fill(pcl_vc4_vector *vector, uint32_t value) {
  PCL_VC4_EACH_LANE(i) vector->lanes[i] = value;
  vector->rubbish = 0;
}

static inline void pcl_vc4_spoil(pcl_vc4_vector *vector) {
  pcl_vc4_fill(vector, PCL_VC4_RUBBISH_WORD);
  vector->rubbish = PCL_VC4_ALL_LANES;
}

#endif  // PCL_DEVICES_VC4_SIMULATOR_VECTOR_H_
