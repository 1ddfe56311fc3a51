#include "src/devices/vc4/simulator/faults.h"

#include <inttypes.h>

#include "src/base/vc4/disassemble.h"

static void append_position(const pcl_vc4_qpu *qpu, pcl_text *text) {
  pcl_text_format(text, "QPU %u (program %u) at 0x%08" PRIx32, qpu->number, qpu->program, qpu->position.address);
  if (qpu->position.is_fetched) {
    pcl_text_format(text, " `");
    pcl_vc4_disassemble(qpu->position.word, text);
    pcl_text_format(text, "`");
  }
  pcl_text_format(text, ": ");
}

void pcl_vc4_fail(const pcl_vc4_qpu *qpu, pcl_vc4_fault fault, const char *format, ...) {
  pcl_vc4_machine *machine = qpu->machine;
  if (machine->fault || (fault >= PCL_VC4_FAULT_HAZARD && machine->tolerated >> fault & 1)) return;
  machine->fault = fault;
  machine->outcome.program = qpu->program;
  machine->outcome.address = qpu->position.address;
  append_position(qpu, &machine->simulator->message);
  va_list arguments;
  va_start(arguments, format);
  pcl_text_vformat(&machine->simulator->message, format, arguments);
  va_end(arguments);
}

void pcl_vc4_explain(const pcl_vc4_qpu *qpu, const char *cause) {
  pcl_text *message = &qpu->machine->simulator->message;
  pcl_text_format(message, "\n");
  append_position(qpu, message);
  pcl_text_format(message, "%s", cause);
}

void pcl_vc4_require_defined(const pcl_vc4_qpu *qpu, pcl_vc4_lanes rubbish, const char *use) {
  if (!rubbish) return;
  pcl_vc4_fail(qpu, PCL_VC4_FAULT_RUBBISH_USED, "%s is undefined in lane %d", use, __builtin_ctz(rubbish));
}
