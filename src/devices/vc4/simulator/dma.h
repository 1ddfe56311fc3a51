// The two engines that move rows between memory and the VPM. Whether QPUs share their setups is disputed, so each
// must write its own, and must not use an engine while another may. One QPU's transfers may follow each other
// without a wait, as hello_fft's do.
#ifndef PCL_DEVICES_VC4_SIMULATOR_DMA_H_
#define PCL_DEVICES_VC4_SIMULATOR_DMA_H_

#include "src/devices/vc4/simulator/machine.h"

// `index` is PCL_VC4_LOADER or PCL_VC4_STORER.
void pcl_vc4_set_up_dma(pcl_vc4_qpu *qpu, int index, uint32_t setup);
void pcl_vc4_start_dma(pcl_vc4_qpu *qpu, int index, uint32_t address);
void pcl_vc4_wait_for_dma(pcl_vc4_qpu *qpu, int index);

#endif  // PCL_DEVICES_VC4_SIMULATOR_DMA_H_
