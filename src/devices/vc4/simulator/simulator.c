#include "src/devices/vc4/simulator/simulator.h"

#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/memory.h"
#include "src/devices/vc4/simulator/qpu.h"
#include "src/devices/vc4/simulator/semaphores.h"

pcl_vc4_simulator *pcl_vc4_simulator_create(void) { return pcl_allocate(1, sizeof(pcl_vc4_simulator)); }

void pcl_vc4_simulator_destroy(pcl_vc4_simulator *simulator) {
  if (!simulator) return;
  pcl_vc4_remove_regions(&simulator->memory);
  pcl_text_clear(&simulator->message);
  pcl_free(simulator);
}

bool pcl_vc4_simulator_map(pcl_vc4_simulator *simulator, uint32_t address, void *data, size_t size, bool is_writable) {
  return pcl_vc4_add_region(&simulator->memory, address, data, size, is_writable);
}

bool pcl_vc4_simulator_is_free(const pcl_vc4_simulator *simulator, uint32_t address, size_t size) {
  return pcl_vc4_is_vacant(&simulator->memory, address, size);
}

bool pcl_vc4_simulator_unmap(pcl_vc4_simulator *simulator, uint32_t address) {
  return pcl_vc4_remove_region(&simulator->memory, address);
}

// Of those that are woken together, the one that has waited longest goes first, so none starves.
static bool goes_before(const pcl_vc4_qpu *a, const pcl_vc4_qpu *b) {
  return a->clock != b->clock ? a->clock < b->clock : a->ready_since < b->ready_since;
}

// Returns false if no QPU can run.
static bool give_turn(pcl_vc4_machine *machine) {
  pcl_vc4_qpu *first = NULL;
  uint64_t next_clock = UINT64_MAX;
  for (pcl_vc4_qpu *qpu = machine->qpus; qpu < machine->qpus + PCL_VC4_QPUS; qpu++) {
    if (qpu->state != PCL_VC4_RUNNING) continue;
    if (first) next_clock = pcl_min(next_clock, pcl_max(first->clock, qpu->clock));
    if (!first || goes_before(qpu, first)) first = qpu;
  }
  if (first) pcl_vc4_run_turn(first, next_clock);
  return first;
}

static void run(pcl_vc4_machine *machine, const pcl_vc4_launch *launch) {
  machine->tolerated = launch->tolerated;
  machine->clock_limit = launch->clock_limit ? launch->clock_limit : UINT32_MAX;
  machine->mutex.count = 1;
  for (unsigned i = 0; i < launch->program_count; i++) pcl_vc4_start_program(machine, i, launch->programs[i]);
  while (!machine->fault && give_turn(machine)) continue;
  if (!machine->fault) pcl_vc4_check_at_rest(machine);
  for (unsigned i = 0; i < launch->program_count; i++) {
    machine->outcome.clocks = pcl_max(machine->outcome.clocks, machine->qpus[i].clock);
    machine->outcome.instructions += machine->qpus[i].instructions;
  }
}

pcl_vc4_fault pcl_vc4_simulate(pcl_vc4_simulator *simulator, const pcl_vc4_launch *launch, pcl_vc4_outcome *outcome) {
  pcl_vc4_machine *machine = &simulator->machine;
  memset(machine, 0, sizeof *machine);
  machine->simulator = simulator;
  pcl_text_clear(&simulator->message);
  pcl_vc4_forget_history(&simulator->memory);
  if (launch->program_count >= 1 && launch->program_count <= PCL_VC4_QPUS) {
    run(machine, launch);
  } else {
    machine->fault = PCL_VC4_FAULT_LAUNCH;
    pcl_text_format(&simulator->message, "a launch takes 1 to %d programs, not %zu", PCL_VC4_QPUS,
                    launch->program_count);
  }
  *outcome = machine->outcome;
  outcome->message =
      simulator->message.truncated ? "there is no memory to describe the fault" : pcl_text_string(&simulator->message);
  return machine->fault;
}
