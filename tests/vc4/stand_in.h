// A stand-in for the Raspberry Pi's firmware, which runs launches on the simulator. A malformed message, a misused
// handle or a fault of the simulator's other than a hang fails the test.
#ifndef PCL_TESTS_VC4_STAND_IN_H_
#define PCL_TESTS_VC4_STAND_IN_H_

#include "src/devices/vc4/firmware/system.h"
#include "src/devices/vc4/simulator/simulator.h"

enum { STAND_IN_BLOCKS = 16, STAND_IN_BLOCK_BYTES = 1 << 20 };

typedef struct stand_in {
  pcl_vc4_system system;
  uint32_t revision;
  int users;     // of the QPUs, which have power while there is one
  bool is_hung;  // until they lose it
  int launches;
  uint32_t unknown_tag;
  int calls, failing_call;  // sends and maps, counted from 1
  uint32_t last_flags;
  struct {
    void *data;
    uint32_t size;
    bool is_locked, is_mapped, is_from_linux;
  } blocks[STAND_IN_BLOCKS];
  pcl_vc4_simulator *simulator;
} stand_in;

stand_in make_stand_in(uint32_t revision);
// From now on memory comes from Linux, as through /dev/vcsm-cma.
void use_linux_memory(stand_in *firmware);
int blocks_held(const stand_in *firmware);

#endif  // PCL_TESTS_VC4_STAND_IN_H_
