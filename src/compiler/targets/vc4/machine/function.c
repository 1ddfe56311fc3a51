#include "src/compiler/targets/vc4/machine/function.h"

#include <string.h>

void *pcl_qpu_make_room(pcl_job *job, void *items, int count, int *capacity, size_t item_size) {
  if (count < *capacity) return items;
  *capacity = count ? 2 * count : 4;
  void *larger = pcl_job_allocate(job, (size_t)*capacity, item_size);
  return count ? memcpy(larger, items, (size_t)count * item_size) : larger;
}

pcl_qpu_value *pcl_qpu_new_value(pcl_qpu_function *function, pcl_qpu_block *block) {
  pcl_qpu_value *value = PCL_NEW(function->job, pcl_qpu_value, 1);
  *value =
      (pcl_qpu_value){.block = block, .number = function->value_count++, .global = PCL_QPU_NONE, .home = PCL_QPU_NONE};
  return value;
}

pcl_qpu_value *pcl_qpu_new_constant(pcl_qpu_function *function, uint32_t bits) {
  pcl_qpu_value *value = pcl_qpu_new_value(function, NULL);
  value->bits = bits;
  value->is_constant = true;
  value->is_immediate = pcl_vc4_find_small_immediate(bits) >= 0;
  return value;
}

pcl_qpu_op *pcl_qpu_append(pcl_qpu_function *function, pcl_qpu_block *block, pcl_qpu_op op) {
  pcl_qpu_op *copy = PCL_NEW(function->job, pcl_qpu_op, 1);
  *copy = op;
  if (!op.condition) copy->condition = PCL_VC4_ALWAYS;
  if (op.result) {
    op.result->block = block;
    op.result->definition = copy;
  }
  return PCL_APPEND(function->job, block->ops, copy);
}

pcl_qpu_value *pcl_qpu_define(pcl_qpu_function *function, pcl_qpu_block *block, pcl_qpu_op op) {
  op.result = pcl_qpu_new_value(function, block);
  return pcl_qpu_append(function, block, op)->result;
}

pcl_qpu_value *pcl_qpu_load_constant(pcl_qpu_function *function, pcl_qpu_block *block, uint32_t bits) {
  pcl_qpu_value *value = pcl_qpu_new_constant(function, bits);
  if (!value->is_immediate)
    pcl_qpu_append(function, block, (pcl_qpu_op){.kind = PCL_QPU_LOAD, .immediate = bits, .result = value});
  return value;
}

pcl_qpu_op pcl_qpu_write_port(unsigned address, int file, pcl_qpu_value *value, bool is_glued) {
  return (pcl_qpu_op){.kind = PCL_QPU_MOVE,
                      .port = {(uint8_t)address, (uint8_t)file},
                      .inputs = {value},
                      .is_glued = is_glued,
                      .is_in_order = true};
}

pcl_qpu_op pcl_qpu_read_port(unsigned address, int file, bool is_glued) {
  pcl_qpu_op op = pcl_qpu_write_port(address, file, NULL, is_glued);
  op.kind = PCL_QPU_READ;
  return op;
}

int pcl_qpu_landing_of(const pcl_qpu_op *op) {
  const unsigned address = op->kind == PCL_QPU_READ ? 0 : op->port.address;
  if (op->kind == PCL_QPU_RECEIVE || (address >= PCL_VC4_SFU_RECIPROCAL && address <= PCL_VC4_SFU_LOG2))
    return PCL_VC4_R4;
  return address == PCL_VC4_WRITE_R5 ? PCL_VC4_R5 : PCL_QPU_NONE;
}
