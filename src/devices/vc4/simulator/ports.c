#include "src/devices/vc4/simulator/ports.h"

#include <inttypes.h>

#include "src/devices/vc4/simulator/dma.h"
#include "src/devices/vc4/simulator/faults.h"
#include "src/devices/vc4/simulator/fetch.h"
#include "src/devices/vc4/simulator/semaphores.h"
#include "src/devices/vc4/simulator/sfu.h"
#include "src/devices/vc4/simulator/vpm.h"

void pcl_vc4_read_port(pcl_vc4_qpu *qpu, int file, unsigned address, pcl_vc4_vector *value) {
  pcl_vc4_spoil(value);
  switch (address) {
    case PCL_VC4_UNIFORM: pcl_vc4_fill(value, pcl_vc4_next_uniform(qpu)); break;
    case PCL_VC4_NUMBER:
      pcl_vc4_fill(value, qpu->number);
      if (file == PCL_VC4_FILE_A) PCL_VC4_EACH_LANE(i) value->lanes[i] = i;
      break;
    case PCL_VC4_VPM: pcl_vc4_read_vpm(qpu, value); break;
    case PCL_VC4_DMA: pcl_vc4_wait_for_dma(qpu, file); break;
  }
}

static uint32_t first_lane(const pcl_vc4_qpu *qpu, const pcl_vc4_vector *value, const char *use) {
  pcl_vc4_require_defined(qpu, value->rubbish & 1, use);
  return value->lanes[0];
}

static void replicate_into_r5(pcl_vc4_qpu *qpu, int file, const pcl_vc4_vector *value, pcl_vc4_lanes written) {
  pcl_vc4_vector *r5 = &qpu->accumulators[PCL_VC4_R5];
  r5->rubbish = ~written;
  PCL_VC4_EACH_LANE(i) {
    const int from = file == PCL_VC4_FILE_A ? i & ~3 : 0;
    r5->lanes[i] = value->lanes[from];
    r5->rubbish |= (value->rubbish >> from & 1) << i;
  }
}

static void set_up(pcl_vc4_qpu *qpu, int file, uint32_t setup) {
  if (setup >> 31) {
    pcl_vc4_set_up_dma(qpu, file, setup);
  } else if (setup >> 30) {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_UNIT, "the setup 0x%08" PRIx32 " is of a reserved kind", setup);
  } else {
    pcl_vc4_set_up_vpm(qpu, file == PCL_VC4_FILE_B, setup);
  }
}

void pcl_vc4_write_port(pcl_vc4_qpu *qpu, int file, unsigned address, const pcl_vc4_vector *value,
                        pcl_vc4_flag written) {
  switch (address) {
    case PCL_VC4_TMU_NO_SWAP:
      if (qpu->has_used_tmu) pcl_vc4_fail(qpu, PCL_VC4_FAULT_HAZARD, "it writes tmu_noswap after using a TMU");
      qpu->keeps_tmus_unswapped = first_lane(qpu, value, "tmu_noswap");
      break;
    case PCL_VC4_WRITE_R5: replicate_into_r5(qpu, file, value, written.set & ~written.rubbish); break;
    case PCL_VC4_INTERRUPT:
      pcl_vc4_require_defined(qpu, written.rubbish & 1, "the interrupt's condition");
      if (written.set & 1 && first_lane(qpu, value, "the interrupt")) qpu->machine->outcome.interrupts++;
      break;
    case PCL_VC4_UNIFORMS_ADDRESS: qpu->uniforms = first_lane(qpu, value, "the uniforms address"); break;
    case PCL_VC4_VPM: pcl_vc4_write_vpm(qpu, value); break;
    case PCL_VC4_VPM_SETUP: set_up(qpu, file, first_lane(qpu, value, "the setup")); break;
    case PCL_VC4_DMA: pcl_vc4_start_dma(qpu, file, first_lane(qpu, value, "the DMA address")); break;
    case PCL_VC4_MUTEX: pcl_vc4_release_mutex(qpu); break;
    case PCL_VC4_TMU0:
    case PCL_VC4_TMU1: pcl_vc4_request_gather(qpu, address == PCL_VC4_TMU1, value); break;
    // No instruction may look at r4 before the result is due, so it can arrive at once.
    default: pcl_vc4_special_function(address, value, &qpu->accumulators[PCL_VC4_R4]);
  }
}
