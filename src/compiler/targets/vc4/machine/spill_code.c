#include "src/compiler/targets/vc4/machine/spill_code.h"

#include "src/base/vc4/setups.h"

enum { LOADER = PCL_VC4_FILE_A, STORER = PCL_VC4_FILE_B, EITHER = PCL_QPU_EITHER_FILE };

pcl_qpu_slot pcl_qpu_new_slot(pcl_qpu_function *function, bool is_fixed) {
  const pcl_qpu_slot slot = {true, is_fixed, (uint32_t)function->spill_size};
  function->spill_size += PCL_VC4_VPM_ROW_BYTES;
  return slot;
}

static void append(const pcl_qpu_site *site, pcl_qpu_op op) { pcl_qpu_append(site->function, site->block, op); }

static void set_up(const pcl_qpu_site *site, int file, int setup) {
  append(site, pcl_qpu_write_port(PCL_VC4_VPM_SETUP, file, site->function->spill_values[setup], false));
}

static pcl_qpu_op send_address(const pcl_qpu_site *site, pcl_qpu_slot slot, unsigned address, int file) {
  pcl_qpu_op op = pcl_qpu_write_port(address, file, site->function->spill_values[PCL_QPU_SPILL_ADDRESSES], false);
  op.kind = PCL_QPU_COMPUTE;
  op.operation = PCL_VC4_ADD;
  op.inputs[1] = pcl_qpu_load_constant(site->function, site->block, slot.offset);
  return op;
}

static void transfer(const pcl_qpu_site *site, pcl_qpu_slot slot, int engine) {
  const pcl_qpu_op start = send_address(site, slot, PCL_VC4_DMA, engine);
  if (!site->holds_mutex) append(site, pcl_qpu_read_port(PCL_VC4_MUTEX, EITHER, false));
  set_up(site, engine, engine == STORER ? PCL_QPU_SPILL_STORE : PCL_QPU_SPILL_LOAD);
  append(site, start);
  append(site, pcl_qpu_read_port(PCL_VC4_DMA, engine, false));
  if (!site->holds_mutex)
    append(site, pcl_qpu_write_port(PCL_VC4_MUTEX, EITHER, pcl_qpu_new_constant(site->function, 0), false));
}

void pcl_qpu_store_slot(const pcl_qpu_site *site, pcl_qpu_slot slot, pcl_qpu_value *value) {
  set_up(site, STORER, PCL_QPU_SPILL_VPM);
  append(site, pcl_qpu_write_port(PCL_VC4_VPM, EITHER, value, false));
  transfer(site, slot, STORER);
}

pcl_qpu_value *pcl_qpu_load_slot(const pcl_qpu_site *site, pcl_qpu_slot slot) {
  if (!slot.exists) pcl_job_fail(site->function->job, "internal: a value is lost");
  if (slot.is_fixed) {
    pcl_qpu_op request = send_address(site, slot, PCL_VC4_TMU0, EITHER);
    request.is_in_order = site->block->runs_once;
    append(site, request);
    return pcl_qpu_define(site->function, site->block, (pcl_qpu_op){.kind = PCL_QPU_RECEIVE});
  }
  transfer(site, slot, LOADER);
  set_up(site, LOADER, PCL_QPU_SPILL_VPM);
  return pcl_qpu_define(site->function, site->block, pcl_qpu_read_port(PCL_VC4_VPM, EITHER, false));
}
