#include "src/devices/vc4/simulator/fetch.h"

#include <inttypes.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/devices/vc4/simulator/faults.h"
#include "src/devices/vc4/simulator/timing.h"

enum { WORD_BYTES = sizeof(uint32_t), UNIFORMS_AHEAD = 2 };

static bool fetches_stale(const pcl_vc4_qpu *qpu, const pcl_vc4_region *region, uint32_t address) {
  return pcl_vc4_record_fetch(pcl_vc4_memory(qpu), region, address, qpu->knowledge.of[PCL_VC4_STORE_AGENT]);
}

static uint32_t read_word(const pcl_vc4_qpu *qpu, const pcl_vc4_region *region, uint32_t address, const char *reader) {
  if (fetches_stale(qpu, region, address)) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_STALE,
                 "%s reads 0x%08" PRIx32 ", which a cache may hold from before this launch stored it", reader, address);
  }
  uint32_t word;
  memcpy(&word, pcl_vc4_bytes_at(region, address), sizeof word);
  return word;
}

static const pcl_vc4_region *aligned_region(const pcl_vc4_qpu *qpu, uint32_t address, uint32_t size, const char *what) {
  const pcl_vc4_region *region = address % size ? NULL : pcl_vc4_find_region(pcl_vc4_memory(qpu), address, size);
  if (!region) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_ADDRESS, "%s address 0x%08" PRIx32 " is %s", what, address,
                 address % size ? "misaligned" : "not mapped");
  }
  return region;
}

static void wait_for_line(pcl_vc4_qpu *qpu, pcl_vc4_cache cache, uint32_t address) {
  qpu->clock = pcl_vc4_line_arrival(&qpu->machine->caches, pcl_vc4_slice(qpu), cache, address, qpu->clock);
}

bool pcl_vc4_fetch_code(pcl_vc4_qpu *qpu) {
  const uint32_t address = qpu->position.address;
  const pcl_vc4_region *region = aligned_region(qpu, address, PCL_VC4_INSTRUCTION_BYTES, "the instruction's");
  if (!region) return false;
  qpu->code = pcl_vc4_bytes_at(region, address);
  const uint32_t available = region->size - (uint32_t)(qpu->code - region->data);
  qpu->code_bytes = pcl_min(available, PCL_VC4_LINE_BYTES - address % PCL_VC4_LINE_BYTES) & -PCL_VC4_INSTRUCTION_BYTES;
  for (uint32_t offset = 0; region->lines && offset < qpu->code_bytes; offset += WORD_BYTES) {
    read_word(qpu, region, address + offset, "the instruction fetch");
  }
  wait_for_line(qpu, PCL_VC4_CODE_CACHE, address);
  return true;
}

uint32_t pcl_vc4_next_uniform(pcl_vc4_qpu *qpu) {
  const uint32_t address = qpu->uniforms, ahead = address + UNIFORMS_AHEAD * WORD_BYTES;
  qpu->uniforms += WORD_BYTES;
  const pcl_vc4_region *region = aligned_region(qpu, address, WORD_BYTES, "the uniform's");
  if (!region) return PCL_VC4_RUBBISH_WORD;
  wait_for_line(qpu, PCL_VC4_UNIFORM_CACHE, address);

  // Reading ahead does no harm, except that the line is now cached.
  const pcl_vc4_region *next = pcl_vc4_find_region(pcl_vc4_memory(qpu), ahead, 1);
  if (next) fetches_stale(qpu, next, ahead);
  return read_word(qpu, region, address, "the uniform stream");
}

void pcl_vc4_request_gather(pcl_vc4_qpu *qpu, unsigned tmu, const pcl_vc4_vector *addresses) {
  pcl_vc4_tmu_queue *queue = &qpu->tmus[tmu];
  if (queue->count == PCL_VC4_TMU_REQUESTS) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_UNIT, "TMU %u already has %d requests outstanding", tmu, PCL_VC4_TMU_REQUESTS);
    return;
  }
  pcl_vc4_require_defined(qpu, addresses->rubbish, "the TMU's address");
  qpu->has_used_tmu = true;

  pcl_vc4_machine *machine = qpu->machine;
  const unsigned slice = pcl_vc4_slice(qpu), slot = (queue->oldest + queue->count++) % PCL_VC4_TMU_REQUESTS;
  const unsigned unit = tmu ^ (qpu->number % PCL_VC4_QPUS_PER_SLICE >= 2 && !qpu->keeps_tmus_unswapped);
  const uint64_t start = pcl_max(qpu->clock, machine->tmus_free_at[slice][unit]);
  machine->tmus_free_at[slice][unit] = start + PCL_VC4_TMU_REQUEST_CLOCKS;

  uint64_t arrival = start;
  PCL_VC4_EACH_LANE(i) {
    const uint32_t address = addresses->lanes[i] & -WORD_BYTES;
    const pcl_vc4_region *region = pcl_vc4_find_region(pcl_vc4_memory(qpu), address, WORD_BYTES);
    if (!region) {
      pcl_vc4_fail(qpu, PCL_VC4_FAULT_ADDRESS, "lane %d's TMU address 0x%08" PRIx32 " is not mapped", i, address);
      return;
    }
    queue->results[slot].lanes[i] = read_word(qpu, region, address, "the TMU");
    if (i && (address ^ addresses->lanes[i - 1]) < PCL_VC4_LINE_BYTES) continue;
    arrival = pcl_max(arrival, pcl_vc4_line_arrival(&machine->caches, slice, PCL_VC4_TMU_CACHE + unit, address, start));
  }
  queue->results[slot].rubbish = addresses->rubbish;
  queue->ready_at[slot] = arrival + PCL_VC4_TMU_LATENCY;
}

void pcl_vc4_receive_gather(pcl_vc4_qpu *qpu, unsigned tmu) {
  pcl_vc4_tmu_queue *queue = &qpu->tmus[tmu];
  if (!queue->count) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_UNIT, "TMU %u has no request outstanding", tmu);
    return;
  }
  pcl_vc4_stall(qpu, queue->ready_at[queue->oldest]);
  qpu->accumulators[PCL_VC4_R4] = queue->results[queue->oldest];
  queue->oldest = (queue->oldest + 1) % PCL_VC4_TMU_REQUESTS;
  queue->count--;
}
