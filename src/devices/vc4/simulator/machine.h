// The state of the simulated GPU.
#ifndef PCL_DEVICES_VC4_SIMULATOR_MACHINE_H_
#define PCL_DEVICES_VC4_SIMULATOR_MACHINE_H_

#include "src/base/text.h"
#include "src/base/vc4/setups.h"
#include "src/devices/vc4/simulator/address_space.h"
#include "src/devices/vc4/simulator/caches.h"
#include "src/devices/vc4/simulator/decoded.h"
#include "src/devices/vc4/simulator/ordering.h"
#include "src/devices/vc4/simulator/simulator.h"
#include "src/devices/vc4/simulator/vector.h"

enum { PCL_VC4_VPM_WORDS = PCL_VC4_VPM_ROWS * PCL_VC4_LANES, PCL_VC4_DECODED_INSTRUCTIONS = 8192 };

// The DMA engines go by the file whose addresses drive them.
enum { PCL_VC4_LOADER = PCL_VC4_FILE_A, PCL_VC4_STORER = PCL_VC4_FILE_B };

typedef struct pcl_vc4_flag {
  pcl_vc4_lanes set, rubbish;
} pcl_vc4_flag;

typedef struct pcl_vc4_tmu_queue {
  pcl_vc4_vector results[PCL_VC4_TMU_REQUESTS];
  uint64_t ready_at[PCL_VC4_TMU_REQUESTS];
  unsigned oldest, count;
} pcl_vc4_tmu_queue;

// A QPU's reads from the VPM, or its writes.
typedef struct pcl_vc4_vpm_stream {
  uint32_t setup, address;
  uint32_t vectors_left;
} pcl_vc4_vpm_stream;

typedef struct pcl_vc4_position {
  uint32_t address;
  bool is_fetched;
  uint64_t word;
} pcl_vc4_position;

typedef enum pcl_vc4_qpu_state { PCL_VC4_FINISHED, PCL_VC4_RUNNING, PCL_VC4_BLOCKED } pcl_vc4_qpu_state;

typedef struct pcl_vc4_qpu {
  struct pcl_vc4_machine *machine;
  unsigned program, number;
  pcl_vc4_qpu_state state;
  uint64_t clock;
  uint64_t ready_since;  // when its last instruction ran
  pcl_vc4_knowledge knowledge;

  pcl_vc4_position position;  // of the instruction that is running, or next
  const uint8_t *code;        // from there on, within its line
  uint32_t code_bytes;        // how many there are
  uint64_t instructions;      // that have run
  uint64_t ends_after;        // that count at the end, once it is signalled
  uint64_t jumps[4];          // by that count: 0, or a target plus 2^32
  pcl_vc4_pipeline pipeline;

  pcl_vc4_vector files[2][PCL_VC4_REGISTERS], accumulators[PCL_VC4_ACCUMULATORS];
  pcl_vc4_flag flags[PCL_VC4_FLAGS];
  uint32_t uniforms;

  pcl_vc4_tmu_queue tmus[2];
  bool has_used_tmu, keeps_tmus_unswapped;

  pcl_vc4_vpm_stream vpm_reads, vpm_writes;
  pcl_vc4_knowledge knowledge_at_read_setup;  // reading starts then
  uint64_t vpm_readable_at;
  uint32_t vpm_write_count;
  uint32_t last_transfers[2];  // the numbers of the last that it started
} pcl_vc4_qpu;

typedef struct pcl_vc4_vpm_word {
  uint32_t value;
  uint8_t defined_bytes;
  uint16_t readers;  // a bit for each agent that has read it since `write`
  pcl_vc4_act write;
  uint32_t reads[PCL_VC4_STORE_AGENT + 1];
} pcl_vc4_vpm_word;

typedef struct pcl_vc4_dma_setup {
  uint32_t word;
  const pcl_vc4_qpu *author;
} pcl_vc4_dma_setup;

typedef struct pcl_vc4_dma_engine {
  pcl_vc4_dma_setup basic, stride;
  pcl_vc4_act last_use;
  uint32_t transfers;
  uint64_t idle_at;
} pcl_vc4_dma_engine;

// The mutex is one that starts at 1.
typedef struct pcl_vc4_semaphore {
  unsigned count;
  const pcl_vc4_qpu *last_user;
  pcl_vc4_position last_position;
  uint16_t waiters;  // a bit for each program
  pcl_vc4_knowledge knowledge;
} pcl_vc4_semaphore;

// All that a launch starts afresh.
typedef struct pcl_vc4_machine {
  pcl_vc4_simulator *simulator;
  unsigned tolerated;
  uint64_t clock_limit;
  pcl_vc4_fault fault;
  pcl_vc4_outcome outcome;

  pcl_vc4_qpu qpus[PCL_VC4_QPUS];  // by program
  pcl_vc4_vpm_word vpm[PCL_VC4_VPM_WORDS];
  pcl_vc4_dma_engine engines[2];
  pcl_vc4_semaphore semaphores[PCL_VC4_SEMAPHORES], mutex;
  pcl_vc4_caches caches;
  uint64_t tmus_free_at[PCL_VC4_SLICES][2];
} pcl_vc4_machine;

struct pcl_vc4_simulator {
  pcl_vc4_machine machine;
  pcl_vc4_address_space memory;
  pcl_text message;
  pcl_vc4_decoded decoded[PCL_VC4_DECODED_INSTRUCTIONS];  // by address, and checked against the word at each use
};

static inline unsigned pcl_vc4_slice(const pcl_vc4_qpu *qpu) { return qpu->number / PCL_VC4_QPUS_PER_SLICE; }

static inline pcl_vc4_address_space *pcl_vc4_memory(const pcl_vc4_qpu *qpu) { return &qpu->machine->simulator->memory; }

// Its act in progress.
static inline pcl_vc4_act pcl_vc4_now(const pcl_vc4_qpu *qpu) {
  return (pcl_vc4_act){qpu->program, qpu->knowledge.of[qpu->program]};
}

static inline void pcl_vc4_stall(pcl_vc4_qpu *qpu, uint64_t until) {
  if (until > qpu->clock) qpu->clock = until;
}

#endif  // PCL_DEVICES_VC4_SIMULATOR_MACHINE_H_
