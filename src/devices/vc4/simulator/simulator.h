// A strict simulator of the VideoCore IV's 12 QPUs and the units that they share. docs/videocore-iv.md says what it
// models. One thread at a time may use a simulator. It does no floating-point arithmetic of the host's.
#ifndef PCL_DEVICES_VC4_SIMULATOR_SIMULATOR_H_
#define PCL_DEVICES_VC4_SIMULATOR_SIMULATOR_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "src/base/vc4/program.h"

typedef struct pcl_vc4_simulator pcl_vc4_simulator;

// NULL without memory.
pcl_vc4_simulator *pcl_vc4_simulator_create(void);
void pcl_vc4_simulator_destroy(pcl_vc4_simulator *simulator);

// Lends `size` bytes of the host's to the QPUs, until they are unmapped. The address's top two bits are ignored.
// Fails without memory, or unless the range starts at a multiple of 64, lies within 1 GiB, is
// not empty and overlaps no other.
bool pcl_vc4_simulator_map(pcl_vc4_simulator *simulator, uint32_t address, void *data, size_t size, bool is_writable);
// Whether so many bytes lie within 1 GiB, and overlap nothing that is mapped.
bool pcl_vc4_simulator_is_free(const pcl_vc4_simulator *simulator, uint32_t address, size_t size);
// Fails unless a range starts there.
bool pcl_vc4_simulator_unmap(pcl_vc4_simulator *simulator, uint32_t address);

typedef enum pcl_vc4_fault {
  PCL_VC4_NO_FAULT,
  // These always end the launch.
  PCL_VC4_FAULT_LAUNCH,       // no programs, or more than there are QPUs
  PCL_VC4_FAULT_INSTRUCTION,  // a code that is reserved or for graphics
  PCL_VC4_FAULT_ADDRESS,      // unmapped, read-only, misaligned or past the VPM's end
  PCL_VC4_FAULT_UNIT,         // a queue that is full or empty, a setup that is missing or has no known meaning
  PCL_VC4_FAULT_DEADLOCK,
  PCL_VC4_FAULT_TIMEOUT,
  // These can be tolerated.
  PCL_VC4_FAULT_HAZARD,          // a rule of hazards.h
  PCL_VC4_FAULT_RUBBISH_USED,    // an undefined value decides a branch, an address or a setup
  PCL_VC4_FAULT_RUBBISH_STORED,  // or is stored in memory
  PCL_VC4_FAULT_STALE,           // a cache may hold the word from before a store
  PCL_VC4_FAULT_RACE,            // two uses of the VPM or a DMA engine that nothing orders
  PCL_VC4_FAULT_UNFINISHED,      // a program leaves a queue, a transfer, the mutex or a semaphore in use
} pcl_vc4_fault;

typedef struct pcl_vc4_launch {
  const pcl_vc4_program *programs;
  size_t program_count;
  uint32_t clock_limit;  // 0 for the most, which is 17 s at 250 MHz
  unsigned tolerated;    // 1 << fault for each that is ignored, to run code that takes risks
} pcl_vc4_launch;

typedef struct pcl_vc4_outcome {
  uint64_t clocks;        // until the last program ended. An instruction takes at least 4
  uint64_t instructions;  // of all programs
  uint64_t interrupts;    // requests for the host's attention
  // Where the fault arose, unless it is the launch's own.
  unsigned program;
  uint32_t address;
  const char *message;  // names the QPU, the instruction and the cause. Valid until the simulator's next launch
} pcl_vc4_outcome;

// Runs the programs together, each on its own QPU, from empty caches and undefined registers. Stops at the first
// fault. The same launch always has the same outcome.
pcl_vc4_fault pcl_vc4_simulate(pcl_vc4_simulator *simulator, const pcl_vc4_launch *launch, pcl_vc4_outcome *outcome);

#endif  // PCL_DEVICES_VC4_SIMULATOR_SIMULATOR_H_
