// An instruction with all that can be worked out before it runs.
#ifndef PCL_DEVICES_VC4_SIMULATOR_DECODED_H_
#define PCL_DEVICES_VC4_SIMULATOR_DECODED_H_

#include "src/base/vc4/hazards.h"

typedef struct pcl_vc4_decoded {
  uint64_t word;
  pcl_vc4_footprint footprint;
  const char *bad_codes, *bad_combination;  // or NULL
  pcl_vc4_instruction fields;
  uint8_t selectors;  // a bit for each that is used
  bool is_valid;
  bool is_active[2];
  bool is_shared;  // it uses something that other QPUs do, and so must wait for its turn
  bool may_wake;   // another QPU
  bool acquires_mutex, uses_semaphore, loads_tmu;
  bool unpacks_floats;
} pcl_vc4_decoded;

pcl_vc4_decoded pcl_vc4_predecode(uint64_t word);

#endif  // PCL_DEVICES_VC4_SIMULATOR_DECODED_H_
