#include "src/devices/vc4/simulator/vpm.h"

#include <inttypes.h>

#include "src/devices/vc4/simulator/faults.h"
#include "src/devices/vc4/simulator/timing.h"

enum { QUEUED_WRITES = 2 };

static void fail_race(const pcl_vc4_vpm_access *access, unsigned offset, const char *verb, unsigned agent) {
  const unsigned y = offset / PCL_VC4_VPM_ROW_BYTES, x = offset % PCL_VC4_VPM_ROW_BYTES / 4;
#define RACE "it %s row %u, column %u of the VPM, which "
  if (agent >= PCL_VC4_WRITE_QUEUE_AGENTS) {
    pcl_vc4_fail(access->qpu, PCL_VC4_FAULT_RACE, RACE "program %u may still be writing", verb, y, x,
                 agent - PCL_VC4_WRITE_QUEUE_AGENTS);
  } else if (agent >= PCL_VC4_DMA_AGENTS) {
    pcl_vc4_fail(access->qpu, PCL_VC4_FAULT_RACE, RACE "a DMA %s may still be using", verb, y, x,
                 agent == PCL_VC4_STORE_AGENT ? "store" : "load");
  } else {
    pcl_vc4_fail(access->qpu, PCL_VC4_FAULT_RACE, RACE "program %u may still be reading", verb, y, x, agent);
  }
#undef RACE
}

static bool follows(const pcl_vc4_vpm_access *access, pcl_vc4_act earlier) {
  return earlier.agent == access->act.agent || pcl_vc4_knows(access->knowledge, earlier);
}

static uint32_t element_bits(unsigned size) { return UINT32_MAX >> (32 - 8 * size); }
static unsigned element_bytes(unsigned size, unsigned offset) { return ((1U << size) - 1) << offset % 4; }

bool pcl_vc4_get_element(const pcl_vc4_vpm_access *access, unsigned offset, uint32_t *value) {
  pcl_vc4_vpm_word *word = &access->qpu->machine->vpm[offset / 4];
  if (!follows(access, word->write)) fail_race(access, offset, "reads", word->write.agent);
  word->readers |= 1 << access->act.agent;
  word->reads[access->act.agent] = access->act.number;
  *value = word->value >> offset % 4 * 8 & element_bits(access->size);
  return !(element_bytes(access->size, offset) & ~word->defined_bytes);
}

void pcl_vc4_put_element(const pcl_vc4_vpm_access *access, unsigned offset, uint32_t value, bool is_defined) {
  pcl_vc4_vpm_word *word = &access->qpu->machine->vpm[offset / 4];
  if (!follows(access, word->write)) fail_race(access, offset, "writes", word->write.agent);
  for (; word->readers; word->readers &= word->readers - 1) {
    const unsigned reader = __builtin_ctz(word->readers);
    if (!follows(access, (pcl_vc4_act){reader, word->reads[reader]})) fail_race(access, offset, "writes", reader);
  }
  word->write = access->act;
  const unsigned shift = offset % 4 * 8, bytes = element_bytes(access->size, offset);
  word->value ^= (word->value ^ value << shift) & element_bits(access->size) << shift;
  word->defined_bytes = is_defined ? word->defined_bytes | bytes : word->defined_bytes & ~bytes;
}

void pcl_vc4_finish_vpm_writes(pcl_vc4_qpu *qpu) {
  qpu->knowledge.of[PCL_VC4_WRITE_QUEUE_AGENTS + qpu->program] = qpu->vpm_write_count;
}

void pcl_vc4_set_up_vpm(pcl_vc4_qpu *qpu, bool is_for_writing, uint32_t setup) {
  if (pcl_vc4_value_in(setup, PCL_VC4_VPM_LOG2_BYTES) > 2) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_UNIT, "the VPM setup 0x%08" PRIx32 " has a reserved size", setup);
    return;
  }
  const uint32_t address = pcl_vc4_value_in(setup, PCL_VC4_VPM_ADDRESS);
  if (is_for_writing) {
    qpu->vpm_writes = (pcl_vc4_vpm_stream){setup, address, UINT32_MAX};
    return;
  }
  if (qpu->vpm_reads.vectors_left) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_UNIT, "the last VPM read setup still has vectors to read");
  }
  qpu->vpm_reads = (pcl_vc4_vpm_stream){setup, address, pcl_vc4_count_in(setup, PCL_VC4_VPM_READS)};
  qpu->vpm_readable_at = qpu->clock + PCL_VC4_VPM_READ_LATENCY;
  qpu->knowledge_at_read_setup = qpu->knowledge;
  qpu->knowledge_at_read_setup.of[PCL_VC4_WRITE_QUEUE_AGENTS + qpu->program] = qpu->vpm_write_count;
}

// Finds each lane's element in the stream's next vector, and returns their size.
static unsigned next_vector(pcl_vc4_vpm_stream *stream, unsigned offsets[PCL_VC4_LANES]) {
  const unsigned size = 1 << pcl_vc4_value_in(stream->setup, PCL_VC4_VPM_LOG2_BYTES), parts = 4 / size;
  const unsigned part = stream->address % parts, line = stream->address / parts % PCL_VC4_VPM_ROWS;
  const bool is_horizontal = pcl_vc4_value_in(stream->setup, PCL_VC4_VPM_IS_HORIZONTAL);
  const bool is_laned = pcl_vc4_value_in(stream->setup, PCL_VC4_VPM_IS_LANED);
  const unsigned x = is_horizontal ? 0 : line % PCL_VC4_LANES;
  PCL_VC4_EACH_LANE(i) {
    const unsigned distance = is_laned ? i * 4 + part * size : (part * PCL_VC4_LANES + i) * size;
    offsets[i] = pcl_vc4_vpm_offset(x, line - x, is_horizontal, distance);
  }
  stream->address += pcl_vc4_count_in(stream->setup, PCL_VC4_VPM_STEP);
  stream->vectors_left--;
  return size;
}

void pcl_vc4_read_vpm(pcl_vc4_qpu *qpu, pcl_vc4_vector *vector) {
  if (!qpu->vpm_reads.vectors_left) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_UNIT, "it reads more from the VPM than was set up");
    pcl_vc4_spoil(vector);
    return;
  }
  pcl_vc4_stall(qpu, qpu->vpm_readable_at);
  pcl_vc4_learn(&qpu->knowledge, &qpu->knowledge_at_read_setup);
  unsigned offsets[PCL_VC4_LANES];
  const pcl_vc4_vpm_access access = {qpu, &qpu->knowledge_at_read_setup, pcl_vc4_now(qpu),
                                     next_vector(&qpu->vpm_reads, offsets)};
  vector->rubbish = 0;
  PCL_VC4_EACH_LANE(i) vector->rubbish |= !pcl_vc4_get_element(&access, offsets[i], &vector->lanes[i]) << i;
}

void pcl_vc4_write_vpm(pcl_vc4_qpu *qpu, const pcl_vc4_vector *vector) {
  if (!qpu->vpm_writes.vectors_left) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_UNIT, "it writes to the VPM without a setup");
    return;
  }
  const pcl_vc4_act act = {PCL_VC4_WRITE_QUEUE_AGENTS + qpu->program, ++qpu->vpm_write_count};
  if (act.number - qpu->knowledge.of[act.agent] > QUEUED_WRITES) qpu->knowledge.of[act.agent]++;
  unsigned offsets[PCL_VC4_LANES];
  const pcl_vc4_vpm_access access = {qpu, &qpu->knowledge, act, next_vector(&qpu->vpm_writes, offsets)};
  PCL_VC4_EACH_LANE(i) pcl_vc4_put_element(&access, offsets[i], vector->lanes[i], !(vector->rubbish >> i & 1));
}
