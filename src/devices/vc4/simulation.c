// The executor that stands for a Raspberry Pi on any host. It has the hardware's limit on time, so that a kernel that
// is too slow there fails here.
#include "src/base/arithmetic.h"
#include "src/base/memory.h"
#include "src/devices/vc4/executor.h"
#include "src/devices/vc4/simulator/simulator.h"

enum { CLOCK_MHZ = 250, MEMORY_BYTES = 256 << 20, PAGE_BYTES = 4096, LINE_BYTES = 64 };

// As on a Pi 2 or 3. Addresses are used in turn, so that a stale one is unlikely to be mapped.
static const uint32_t bus_start = 0xc0000000, address_space = 1 << 30;

static struct simulation {
  pcl_vc4_simulator *simulator;
  uint32_t bytes_in_use, next_offset;
} simulation;

static bool open_simulation(pcl_vc4_capacity *out, pcl_text *reason) {
  simulation = (struct simulation){.simulator = pcl_vc4_simulator_create()};
  *out = (pcl_vc4_capacity){MEMORY_BYTES, CLOCK_MHZ};
  if (!simulation.simulator) pcl_text_format(reason, "out of host memory");
  return simulation.simulator != NULL;
}

static void close_simulation(void) { pcl_vc4_simulator_destroy(simulation.simulator); }

static bool map_anywhere(pcl_vc4_block *block) {
  for (uint32_t tried = 0; tried < address_space; tried += PAGE_BYTES) {
    const uint32_t offset = (simulation.next_offset + tried) % address_space;
    block->bus_address = bus_start + offset;
    if (offset + block->size >= address_space ||
        !pcl_vc4_simulator_is_free(simulation.simulator, block->bus_address, block->size))
      continue;
    // An unmapped page follows, to catch what strays.
    simulation.next_offset = offset + (uint32_t)pcl_round_up(block->size, PAGE_BYTES) + PAGE_BYTES;
    return pcl_vc4_simulator_map(simulation.simulator, block->bus_address, block->data, block->size, true);
  }
  return false;
}

static bool allocate(size_t size, pcl_vc4_block *out, pcl_text *reason) {
  if (size > MEMORY_BYTES - simulation.bytes_in_use) {
    pcl_text_format(reason, "the simulated GPU's %d MiB have no room for %zu more bytes", MEMORY_BYTES >> 20, size);
    return false;
  }
  *out = (pcl_vc4_block){.size = (uint32_t)pcl_round_up(size, LINE_BYTES)};
  out->data = pcl_allocate(out->size, 1);
  if (!out->data || !map_anywhere(out)) {
    pcl_free(out->data);
    pcl_text_format(reason, "no memory to simulate %zu bytes", size);
    return false;
  }
  simulation.bytes_in_use += out->size;
  return true;
}

static void deallocate(const pcl_vc4_block *block) {
  pcl_vc4_simulator_unmap(simulation.simulator, block->bus_address);
  simulation.bytes_in_use -= block->size;
  pcl_free(block->data);
}

static bool run(const pcl_vc4_program *programs, size_t count, uint64_t *out_ns, pcl_text *reason) {
  const pcl_vc4_launch launch = {programs, count, .clock_limit = PCL_VC4_LAUNCH_MILLISECONDS * 1000 * CLOCK_MHZ};
  pcl_vc4_outcome outcome;
  const pcl_vc4_fault fault = pcl_vc4_simulate(simulation.simulator, &launch, &outcome);
  *out_ns = outcome.clocks * 1000 / CLOCK_MHZ;
  if (fault == PCL_VC4_FAULT_TIMEOUT)
    pcl_text_format(reason, "its work-groups did not end within %d ms of simulated time", PCL_VC4_LAUNCH_MILLISECONDS);
  else if (fault)
    pcl_text_format(reason, "%s", outcome.message);
  else if (!outcome.interrupts)
    pcl_text_format(reason, "no program reported its end, so the firmware would have waited in vain");
  return !fault && outcome.interrupts;
}

const pcl_vc4_executor pcl_vc4_simulation = {
    .name = "VideoCore IV (simulated)",
    .open = open_simulation,
    .close = close_simulation,
    .allocate = allocate,
    .deallocate = deallocate,
    .run = run,
};
