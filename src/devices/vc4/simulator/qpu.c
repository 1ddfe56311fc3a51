#include "src/devices/vc4/simulator/qpu.h"

#include <inttypes.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/devices/vc4/simulator/execute.h"
#include "src/devices/vc4/simulator/faults.h"
#include "src/devices/vc4/simulator/fetch.h"
#include "src/devices/vc4/simulator/semaphores.h"
#include "src/devices/vc4/simulator/timing.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the GPU's memory is read as the host's");

void pcl_vc4_start_program(pcl_vc4_machine *machine, unsigned index, pcl_vc4_program program) {
  pcl_vc4_qpu *qpu = &machine->qpus[index];
  qpu->machine = machine;
  qpu->program = index;
  // Slices take turns. Code must not take its QPU's number for its index, so here they always differ.
  qpu->number = ((index + 1) % PCL_VC4_SLICES * PCL_VC4_QPUS_PER_SLICE + index / PCL_VC4_SLICES + 3) % PCL_VC4_QPUS;
  qpu->state = PCL_VC4_RUNNING;
  qpu->knowledge.of[index] = 1;
  qpu->position.address = program.code;
  qpu->uniforms = program.uniforms;
  for (int i = 0; i < 2 * PCL_VC4_REGISTERS; i++) pcl_vc4_spoil(&qpu->files[i % 2][i / 2]);
  for (int i = 0; i < PCL_VC4_ACCUMULATORS; i++) pcl_vc4_spoil(&qpu->accumulators[i]);
  for (int i = 0; i < PCL_VC4_FLAGS; i++) qpu->flags[i].rubbish = PCL_VC4_ALL_LANES;
}

static const pcl_vc4_decoded *fetch(pcl_vc4_qpu *qpu) {
  pcl_vc4_position *position = &qpu->position;
  position->is_fetched = false;
  if (!qpu->code_bytes && !pcl_vc4_fetch_code(qpu)) return NULL;
  memcpy(&position->word, qpu->code, sizeof position->word);
  position->is_fetched = true;
  pcl_vc4_decoded *instruction =
      &qpu->machine->simulator->decoded[position->address / PCL_VC4_INSTRUCTION_BYTES % PCL_VC4_DECODED_INSTRUCTIONS];
  if (instruction->word != position->word || !instruction->is_valid) *instruction = pcl_vc4_predecode(position->word);
  return instruction;
}

static void check(const pcl_vc4_qpu *qpu, const pcl_vc4_decoded *instruction) {
  if (instruction->bad_codes) pcl_vc4_fail(qpu, PCL_VC4_FAULT_INSTRUCTION, "%s", instruction->bad_codes);
  if (instruction->bad_combination) pcl_vc4_fail(qpu, PCL_VC4_FAULT_HAZARD, "%s", instruction->bad_combination);
  if (!pcl_vc4_may_follow(qpu->pipeline, &instruction->footprint)) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_HAZARD, "%s", pcl_vc4_check_sequence(qpu->pipeline, &instruction->footprint));
  }
  if (qpu->clock >= qpu->machine->clock_limit) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_TIMEOUT, "it is still running after %" PRIu64 " clocks", qpu->machine->clock_limit);
  }
}

static const char *unfinished_work(const pcl_vc4_qpu *qpu) {
  if (qpu->tmus[0].count || qpu->tmus[1].count) return "a TMU result unread";
  if (qpu->vpm_reads.vectors_left) return "VPM reads set up but not done";
  for (int i = 0; i < 2; i++) {
    if (qpu->knowledge.of[PCL_VC4_DMA_AGENTS + i] < qpu->last_transfers[i]) return "a DMA transfer not waited for";
  }
  return pcl_vc4_holds_mutex(qpu) ? "the mutex held" : NULL;
}

static void retire(pcl_vc4_qpu *qpu, const pcl_vc4_decoded *instruction) {
  uint64_t *jump = &qpu->jumps[qpu->instructions++ % PCL_COUNT_OF(qpu->jumps)];
  qpu->pipeline = pcl_vc4_advance(qpu->pipeline, &instruction->footprint);
  qpu->ready_since = qpu->clock;
  qpu->clock += PCL_VC4_INSTRUCTION_CLOCKS;
  if (instruction->fields.signal == PCL_VC4_END) qpu->ends_after = qpu->instructions + PCL_VC4_END_SLOTS;

  if (qpu->instructions == qpu->ends_after) {
    qpu->state = PCL_VC4_FINISHED;
    const char *work = unfinished_work(qpu);
    if (work) pcl_vc4_fail(qpu, PCL_VC4_FAULT_UNFINISHED, "the program ends with %s", work);
  } else if (*jump) {
    qpu->position.address = (uint32_t)*jump;
    qpu->code_bytes = *jump = 0;
  } else {
    qpu->position.address += PCL_VC4_INSTRUCTION_BYTES;
    qpu->code += PCL_VC4_INSTRUCTION_BYTES;
    qpu->code_bytes -= PCL_VC4_INSTRUCTION_BYTES;
  }
}

void pcl_vc4_run_turn(pcl_vc4_qpu *qpu, uint64_t next_clock) {
  const pcl_vc4_machine *machine = qpu->machine;
  const uint64_t start = qpu->clock;
  while (qpu->state == PCL_VC4_RUNNING && !machine->fault) {
    const pcl_vc4_decoded *instruction = fetch(qpu);
    if (!instruction || (instruction->is_shared && qpu->clock >= next_clock && qpu->clock > start)) return;
    check(qpu, instruction);
    if (machine->fault) return;
    if (instruction->acquires_mutex && !pcl_vc4_acquire_mutex(qpu)) return;
    if (instruction->uses_semaphore && !pcl_vc4_use_semaphore(qpu, instruction->fields.immediate)) return;
    pcl_vc4_execute(qpu, instruction);
    retire(qpu, instruction);
    if (instruction->may_wake) next_clock = 0;
  }
}
