// The primitives that drive the TMUs, the SFU, the VPM, the DMA engines, the mutex and the semaphores.
#include "src/compiler/targets/vc4/machine/selector.h"

enum { LOADER = PCL_VC4_FILE_A, STORER = PCL_VC4_FILE_B, EITHER = PCL_QPU_EITHER_FILE, JOINING_SEMAPHORE = 0 };

static void append(pcl_selector *s, pcl_qpu_op op) { pcl_qpu_append(s->function, s->block, op); }

// The op that gives the operand, with its result sent to a port.
static pcl_qpu_op send(pcl_selector *s, LLVMValueRef call, unsigned operand, unsigned address, int file) {
  pcl_qpu_op op = pcl_select_op(s, LLVMGetOperand(call, operand));
  op.port = (pcl_qpu_port){(uint8_t)address, (uint8_t)file};
  op.is_in_order = pcl_qpu_primitive_of(call) >= PCL_QPU_FETCH_IN_ORDER;
  return op;
}

static pcl_qpu_value *fetch(pcl_selector *s, LLVMValueRef call) {
  const pcl_qpu_op request = send(s, call, 0, PCL_VC4_TMU0, EITHER);
  append(s, request);
  return pcl_select_define(s,
                           (pcl_qpu_op){.kind = PCL_QPU_RECEIVE, .is_glued = true, .is_in_order = request.is_in_order});
}

static void write_vpm(pcl_selector *s, LLVMValueRef call) {
  enum { FIRST_REGISTER = 2, MOST_REGISTERS = 4 };
  const unsigned count = (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(call, 1));
  pcl_qpu_value *registers[MOST_REGISTERS] = {0};
  for (unsigned i = 0; i < count; i++) registers[i] = pcl_select_value(s, LLVMGetOperand(call, FIRST_REGISTER + i));
  append(s, send(s, call, 0, PCL_VC4_VPM_SETUP, STORER));
  for (unsigned i = 0; i < count; i++) append(s, pcl_qpu_write_port(PCL_VC4_VPM, EITHER, registers[i], true));
}

static void start_dma(pcl_selector *s, LLVMValueRef call, int engine) {
  const pcl_qpu_op setup = send(s, call, 0, PCL_VC4_VPM_SETUP, engine);
  pcl_qpu_op start = send(s, call, 1, PCL_VC4_DMA, engine);
  start.is_glued = true;
  append(s, setup);
  append(s, start);
}

static pcl_qpu_op use_semaphore(uint32_t immediate) {
  return (pcl_qpu_op){.kind = PCL_QPU_SEMAPHORE, .immediate = immediate, .is_in_order = true};
}

static void select_effect(pcl_selector *s, LLVMValueRef call) {
  switch (pcl_qpu_primitive_of(call)) {
    case PCL_QPU_LOCK: append(s, pcl_qpu_read_port(PCL_VC4_MUTEX, EITHER, false)); break;
    case PCL_QPU_UNLOCK: append(s, pcl_qpu_write_port(PCL_VC4_MUTEX, EITHER, pcl_select_constant(s, 0), false)); break;
    case PCL_QPU_WRITE_VPM: write_vpm(s, call); break;
    case PCL_QPU_SET_UP_STORE: append(s, send(s, call, 0, PCL_VC4_VPM_SETUP, STORER)); break;
    case PCL_QPU_SET_UP_LOAD: append(s, send(s, call, 0, PCL_VC4_VPM_SETUP, LOADER)); break;
    case PCL_QPU_START_STORE: start_dma(s, call, STORER); break;
    case PCL_QPU_START_LOAD: start_dma(s, call, LOADER); break;
    case PCL_QPU_AWAIT_STORE: append(s, pcl_qpu_read_port(PCL_VC4_DMA, STORER, false)); break;
    case PCL_QPU_AWAIT_LOAD: append(s, pcl_qpu_read_port(PCL_VC4_DMA, LOADER, false)); break;
    case PCL_QPU_SIGNAL: append(s, use_semaphore(JOINING_SEMAPHORE)); break;
    case PCL_QPU_AWAIT_SIGNAL: append(s, use_semaphore(JOINING_SEMAPHORE + PCL_VC4_ACQUIRE)); break;
    case PCL_QPU_INTERRUPT: append(s, send(s, call, 0, PCL_VC4_INTERRUPT, EITHER)); break;
    case PCL_QPU_NOTE_SPILL_AREA:
      for (unsigned i = 0; i < PCL_QPU_SPILL_VALUES; i++)
        s->function->spill_values[i] = pcl_select_value(s, LLVMGetOperand(call, i));
      break;
    default: pcl_job_fail(s->job, "the VideoCore IV lacks the function '%s'", pcl_callee_name(call));
  }
}

pcl_qpu_value *pcl_select_unit(pcl_selector *s, LLVMValueRef call) {
  const pcl_qpu_primitive primitive = pcl_qpu_primitive_of(call);
  switch (primitive) {
    case PCL_QPU_LANE:
      return pcl_select_define(s, (pcl_qpu_op){.kind = PCL_QPU_READ, .port = {PCL_VC4_NUMBER, PCL_VC4_FILE_A}});
    case PCL_QPU_RECIPROCAL:
    case PCL_QPU_RSQRT:
    case PCL_QPU_EXP2:
    case PCL_QPU_LOG2:
      return pcl_select_define(s, send(s, call, 0, PCL_VC4_SFU_RECIPROCAL + primitive - PCL_QPU_RECIPROCAL, EITHER));
    case PCL_QPU_FIRST_LANE: return pcl_select_define(s, send(s, call, 0, PCL_VC4_WRITE_R5, PCL_VC4_FILE_B));
    case PCL_QPU_FETCH:
    case PCL_QPU_FETCH_IN_ORDER: return fetch(s, call);
    case PCL_QPU_UNIFORM: return pcl_select_define(s, pcl_qpu_read_port(PCL_VC4_UNIFORM, EITHER, false));
    case PCL_QPU_READ_VPM:
      append(s, send(s, call, 0, PCL_VC4_VPM_SETUP, LOADER));
      return pcl_select_define(s, pcl_qpu_read_port(PCL_VC4_VPM, EITHER, true));
    default: select_effect(s, call); return NULL;
  }
}
