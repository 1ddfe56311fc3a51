#include "src/devices/vc4/simulator/dma.h"

#include <inttypes.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/devices/vc4/simulator/faults.h"
#include "src/devices/vc4/simulator/timing.h"
#include "src/devices/vc4/simulator/vpm.h"

// A setup, spelt out. Sizes are in bytes.
typedef struct shape {
  unsigned rows, elements, size;
  unsigned pitch;
  bool needs_stride;
  bool is_horizontal;
  unsigned x, y, first_byte;
  unsigned x_step, y_step, distance_step;  // from one row to the next, in the VPM
  const char *problem;
} shape;

static const char *kind_of(int engine) { return engine == PCL_VC4_STORER ? "store" : "load"; }

static void set_width(shape *shape, unsigned width) {
  shape->size = width >= PCL_VC4_DMA_BYTES ? 1 : width >= PCL_VC4_DMA_HALVES ? 2 : 4;
  shape->first_byte = width * shape->size % 4;
  if (width == 1) shape->problem = "its width is reserved";
}

static unsigned reach_of_row(const shape *shape) { return shape->first_byte + shape->elements * shape->size; }

static shape shape_of_load(uint32_t basic, uint32_t stride) {
  const unsigned log2_pitch = pcl_vc4_value_in(basic, PCL_VC4_LOAD_LOG2_PITCH);
  shape load = {.rows = pcl_vc4_count_in(basic, PCL_VC4_LOAD_ROWS),
                .elements = pcl_vc4_count_in(basic, PCL_VC4_LOAD_ELEMENTS),
                .pitch = log2_pitch ? 8U << log2_pitch : pcl_vc4_value_in(stride, PCL_VC4_LOAD_PITCH),
                .is_horizontal = !pcl_vc4_value_in(basic, PCL_VC4_LOAD_IS_VERTICAL),
                .x = pcl_vc4_value_in(basic, PCL_VC4_LOAD_X),
                .y = pcl_vc4_value_in(basic, PCL_VC4_LOAD_Y)};
  set_width(&load, pcl_vc4_value_in(basic, PCL_VC4_LOAD_WIDTH));
  load.needs_stride = load.rows > 1 && !log2_pitch;
  const unsigned step = pcl_vc4_count_in(basic, PCL_VC4_LOAD_VPM_PITCH) * load.size;
  load.y_step = step / 4;
  if (load.rows > 1 && step % 4) load.problem = "its VPM pitch is not whole rows";
  if (load.is_horizontal && load.x * 4 + reach_of_row(&load) > PCL_VC4_VPM_ROW_BYTES) {
    load.problem = "a row passes the VPM's last column";
  }
  return load;
}

static shape shape_of_store(uint32_t basic, uint32_t stride) {
  shape store = {.rows = pcl_vc4_count_in(basic, PCL_VC4_STORE_ROWS),
                 .elements = pcl_vc4_count_in(basic, PCL_VC4_STORE_ELEMENTS),
                 .is_horizontal = pcl_vc4_value_in(basic, PCL_VC4_STORE_IS_HORIZONTAL),
                 .x = pcl_vc4_value_in(basic, PCL_VC4_STORE_X),
                 .y = pcl_vc4_value_in(basic, PCL_VC4_STORE_Y)};
  set_width(&store, pcl_vc4_value_in(basic, PCL_VC4_STORE_WIDTH));
  store.needs_stride = store.rows > 1;
  store.pitch = store.elements * store.size + pcl_vc4_value_in(stride, PCL_VC4_STORE_GAP);
  if (store.rows == 1 || pcl_vc4_value_in(stride, PCL_VC4_STORE_IS_BLOCK)) {
    store.distance_step = store.elements * store.size;
  } else if (store.is_horizontal) {
    store.y_step = 1;
    if (store.x * 4 + reach_of_row(&store) > PCL_VC4_VPM_ROW_BYTES)
      store.problem = "a row passes the VPM's last column";
  } else {
    store.x_step = 1;
    if (store.x + store.rows > PCL_VC4_LANES) store.problem = "its rows pass the VPM's last column";
  }
  if (!store.is_horizontal && (store.rows - 1) * store.distance_step + reach_of_row(&store) > PCL_VC4_LANES * 4) {
    store.problem = "it goes more than 16 words down a column";
  }
  if (pcl_vc4_value_in(basic, PCL_VC4_STORE_IS_LANED)) store.problem = "it is laned";
  return store;
}

static unsigned vpm_offset(const shape *shape, unsigned row, unsigned element) {
  return pcl_vc4_vpm_offset(shape->x + row * shape->x_step, shape->y + row * shape->y_step, shape->is_horizontal,
                            shape->first_byte + row * shape->distance_step + element * shape->size);
}

static pcl_vc4_dma_engine *take(pcl_vc4_qpu *qpu, int index) {
  pcl_vc4_dma_engine *engine = &qpu->machine->engines[index];
  if (!pcl_vc4_knows(&qpu->knowledge, engine->last_use)) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_RACE, "program %" PRIu32 " also uses the DMA %s engine, with no lock between them",
                 engine->last_use.agent, kind_of(index));
  } else if (engine->transfers > pcl_max(qpu->knowledge.of[PCL_VC4_DMA_AGENTS + index], qpu->last_transfers[index])) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_RACE, "another program's DMA %s has not been waited for", kind_of(index));
  }
  engine->last_use = pcl_vc4_now(qpu);
  return engine;
}

static uint32_t bits_of_stride(int engine) {
  if (engine == PCL_VC4_LOADER) return PCL_VC4_SETS_LOAD_PITCH | pcl_vc4_place(PCL_VC4_LOAD_PITCH, UINT32_MAX);
  return PCL_VC4_SETS_STORE_GAP | pcl_vc4_place(PCL_VC4_STORE_IS_BLOCK, 1) |
         pcl_vc4_place(PCL_VC4_STORE_GAP, UINT32_MAX);
}

void pcl_vc4_set_up_dma(pcl_vc4_qpu *qpu, int index, uint32_t setup) {
  pcl_vc4_dma_engine *engine = take(qpu, index);
  const bool is_stride =
      index == PCL_VC4_STORER ? setup >= PCL_VC4_SETS_STORE_GAP : setup >> 28 == PCL_VC4_SETS_LOAD_PITCH >> 28;
  if (is_stride && setup & ~bits_of_stride(index)) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_UNIT, "the DMA %s's stride 0x%08" PRIx32 " is wider than is known to work",
                 kind_of(index), setup);
  }
  *(is_stride ? &engine->stride : &engine->basic) = (pcl_vc4_dma_setup){setup, qpu};
}

static void load_row(const pcl_vc4_vpm_access *access, const shape *shape, unsigned row, const pcl_vc4_region *region,
                     uint32_t address) {
  const pcl_vc4_qpu *qpu = access->qpu;
  for (unsigned i = 0; i < shape->elements; i++, address += shape->size) {
    if (pcl_vc4_is_being_stored(pcl_vc4_memory(qpu), region, address, qpu->knowledge.of[PCL_VC4_STORE_AGENT])) {
      pcl_vc4_fail(qpu, PCL_VC4_FAULT_RACE, "it loads 0x%08" PRIx32 ", which a DMA store may still be writing",
                   address);
    }
    uint32_t value = 0;
    memcpy(&value, pcl_vc4_bytes_at(region, address), shape->size);
    pcl_vc4_put_element(access, vpm_offset(shape, row, i), value, true);
  }
}

static void store_row(const pcl_vc4_vpm_access *access, const shape *shape, unsigned row, const pcl_vc4_region *region,
                      uint32_t address) {
  const pcl_vc4_qpu *qpu = access->qpu;
  for (unsigned i = 0; i < shape->elements; i++, address += shape->size) {
    uint32_t value;
    if (!pcl_vc4_get_element(access, vpm_offset(shape, row, i), &value)) {
      pcl_vc4_fail(qpu, PCL_VC4_FAULT_RUBBISH_STORED, "it stores an undefined value at 0x%08" PRIx32, address);
    }
    memcpy(pcl_vc4_bytes_at(region, address), &value, shape->size);
    pcl_vc4_record_store(pcl_vc4_memory(qpu), region, address, access->act.number);
  }
}

// Moves the data at once: whoever could tell is caught as a race. Returns how many lines of memory it touched.
static unsigned transfer(const pcl_vc4_vpm_access *access, const shape *shape, int index, uint32_t address) {
  const unsigned bytes = shape->elements * shape->size;
  const bool stores = index == PCL_VC4_STORER;
  unsigned lines = 0;
  for (unsigned row = 0; row < shape->rows; row++, address += shape->pitch) {
    const pcl_vc4_region *region = pcl_vc4_find_region(pcl_vc4_memory(access->qpu), address, bytes);
    if (!region || address % shape->size || (stores && !region->lines)) {
      const char *problem = address % shape->size ? "misaligned" : "read-only";
      pcl_vc4_fail(access->qpu, PCL_VC4_FAULT_ADDRESS, "row %u of the DMA %s, %u bytes at 0x%08" PRIx32 ", is %s", row,
                   kind_of(index), bytes, address, region ? problem : "not mapped");
      break;
    }
    (stores ? store_row : load_row)(access, shape, row, region, address);
    lines += pcl_divide_up(address % PCL_VC4_LINE_BYTES + bytes, PCL_VC4_LINE_BYTES);
  }
  return lines;
}

void pcl_vc4_start_dma(pcl_vc4_qpu *qpu, int index, uint32_t address) {
  pcl_vc4_dma_engine *engine = take(qpu, index);
  const bool stores = index == PCL_VC4_STORER;
  const shape shape = (stores ? shape_of_store : shape_of_load)(engine->basic.word, engine->stride.word);
  if (engine->basic.author != qpu) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_UNIT, "the DMA %s's setup is missing, or another program's", kind_of(index));
  } else if (shape.needs_stride && engine->stride.author != qpu) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_RUBBISH_USED, "the DMA %s's stride is missing, or another program's",
                 kind_of(index));
  }
  if (shape.problem) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_UNIT, "the DMA %s's setup 0x%08" PRIx32 " has no known meaning: %s", kind_of(index),
                 engine->basic.word, shape.problem);
  } else if (vpm_offset(&shape, shape.rows - 1, shape.elements - 1) >= PCL_VC4_VPM_WORDS * 4) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_ADDRESS, "the DMA %s passes the VPM's last row", kind_of(index));
  }
  if (qpu->machine->fault) return;

  pcl_vc4_finish_vpm_writes(qpu);
  pcl_vc4_stall(qpu, engine->idle_at);
  qpu->last_transfers[index] = ++engine->transfers;
  const pcl_vc4_vpm_access access = {qpu, &qpu->knowledge, {PCL_VC4_DMA_AGENTS + index, engine->transfers}, shape.size};
  const unsigned lines = transfer(&access, &shape, index, address);
  engine->idle_at = pcl_vc4_occupy_bus(&qpu->machine->caches, lines * PCL_VC4_DMA_LINE_CLOCKS, qpu->clock) +
                    (stores ? PCL_VC4_DMA_STORE_LATENCY : PCL_VC4_DMA_LOAD_LATENCY);
}

void pcl_vc4_wait_for_dma(pcl_vc4_qpu *qpu, int index) {
  // It may be that a QPU can wait only for its own transfers.
  uint32_t *known = &qpu->knowledge.of[PCL_VC4_DMA_AGENTS + index];
  if (*known >= qpu->last_transfers[index]) return;
  *known = qpu->last_transfers[index];
  pcl_vc4_stall(qpu, qpu->machine->engines[index].idle_at);
}
