#include "src/compiler/targets/vc4/machine/bundle.h"

typedef struct assembly {
  pcl_vc4_instruction instruction;
  bool is_busy[2];
  bool has_fixed_files;
} assembly;

pcl_qpu_placed_op pcl_qpu_placed_move(int from, int to) {
  static const pcl_qpu_op move = {.kind = PCL_QPU_MOVE, .condition = PCL_VC4_ALWAYS};
  return (pcl_qpu_placed_op){&move, {from, PCL_QPU_NONE}, to};
}

static bool take_signal(assembly *a, unsigned signal) {
  const bool is_free = a->instruction.signal == PCL_VC4_NO_SIGNAL;
  a->instruction.signal = (uint8_t)signal;
  return is_free;
}

// Reading a port has effects, so only registers and immediates are shared.
static bool take_read(assembly *a, int file, unsigned address, bool is_immediate) {
  uint8_t *read = &a->instruction.reads[file];
  const bool has_immediate = file == PCL_VC4_FILE_B && a->instruction.signal == PCL_VC4_SMALL_IMMEDIATE;
  if (has_immediate || *read != PCL_VC4_NOWHERE)
    return *read == address && has_immediate == is_immediate && (is_immediate || address < PCL_VC4_REGISTERS);
  *read = (uint8_t)address;
  return !is_immediate || take_signal(a, PCL_VC4_SMALL_IMMEDIATE);
}

// Returns the selector, or PCL_QPU_NONE.
static int take_source(assembly *a, int place) {
  const int file = pcl_qpu_file_of(place);
  if (file == PCL_QPU_NONE) return place - PCL_QPU_FIRST_ACCUMULATOR;
  const bool is_immediate = place >= PCL_QPU_FIRST_IMMEDIATE;
  const int address = is_immediate ? place - PCL_QPU_FIRST_IMMEDIATE : place % PCL_VC4_REGISTERS;
  return take_read(a, file, (unsigned)address, is_immediate) ? PCL_VC4_FROM_A + file : PCL_QPU_NONE;
}

static int take_port(assembly *a, pcl_qpu_port port) {
  const bool takes_b = port.file == PCL_QPU_EITHER_FILE && a->instruction.reads[PCL_VC4_FILE_A] != PCL_VC4_NOWHERE;
  const int file = port.file == PCL_VC4_FILE_B || takes_b;
  return take_read(a, file, port.address, false) ? PCL_VC4_FROM_A + file : PCL_QPU_NONE;
}

static pcl_qpu_port written_port(const pcl_qpu_placed_op *p) {
  if (p->op->port.address && p->op->kind != PCL_QPU_READ) return p->op->port;
  if (p->target == PCL_QPU_NONE) return (pcl_qpu_port){PCL_VC4_NOWHERE, PCL_QPU_EITHER_FILE};
  if (p->target < PCL_QPU_REGISTERS)
    return (pcl_qpu_port){(uint8_t)(p->target % PCL_VC4_REGISTERS), (uint8_t)pcl_qpu_file_of(p->target)};
  const int accumulator = p->target - PCL_QPU_FIRST_ACCUMULATOR;
  return accumulator == PCL_VC4_R5 ? (pcl_qpu_port){PCL_VC4_WRITE_R5, PCL_VC4_FILE_B}
                                   : (pcl_qpu_port){(uint8_t)(PCL_VC4_WRITE_R0 + accumulator), PCL_QPU_EITHER_FILE};
}

static bool take_alu(assembly *a, const pcl_qpu_placed_op *p, int alu) {
  const pcl_qpu_port port = written_port(p);
  if (a->is_busy[alu]) return false;
  a->is_busy[alu] = true;
  a->instruction.alus[alu].write = port.address;
  a->instruction.alus[alu].condition = p->op->condition;
  a->instruction.sets_flags |= p->op->sets_flags;
  if (port.file == PCL_QPU_EITHER_FILE) return true;
  const bool swaps = port.file != alu, agrees = !a->has_fixed_files || a->instruction.swaps_files == swaps;
  a->has_fixed_files = true;
  a->instruction.swaps_files = swaps;
  return agrees;
}

static bool add_load(assembly *a, const pcl_qpu_placed_op *p) {
  a->instruction.immediate = p->op->immediate;
  a->instruction.load = p->op->kind == PCL_QPU_SEMAPHORE ? PCL_VC4_LOAD_SEMAPHORE : PCL_VC4_LOAD_WORD;
  return take_signal(a, PCL_VC4_LOAD) && (p->op->kind == PCL_QPU_SEMAPHORE || take_alu(a, p, PCL_VC4_ADD_ALU));
}

static bool is_load(const pcl_qpu_op *op) { return op->kind == PCL_QPU_LOAD || op->kind == PCL_QPU_SEMAPHORE; }

// `alu` is for an op that can go to either.
static bool add(assembly *a, const pcl_qpu_placed_op *p, int alu) {
  const pcl_qpu_op *op = p->op;
  if (is_load(op)) return add_load(a, p);
  if (op->kind == PCL_QPU_RECEIVE) return take_signal(a, PCL_VC4_LOAD_TMU0 + op->immediate);
  const int first = op->kind == PCL_QPU_READ ? take_port(a, op->port) : take_source(a, p->sources[0]);
  const int second = op->kind == PCL_QPU_COMPUTE ? take_source(a, p->sources[1]) : first;
  if (first == PCL_QPU_NONE || second == PCL_QPU_NONE) return false;
  if (op->kind == PCL_QPU_READ && p->target == PCL_QPU_NONE) return true;
  if (op->kind == PCL_QPU_ROTATION && !take_read(a, PCL_VC4_FILE_B, PCL_VC4_ROTATE + op->immediate, true)) return false;
  if (op->kind == PCL_QPU_ROTATION) alu = PCL_VC4_MUL_ALU;
  if (op->kind == PCL_QPU_COMPUTE) alu = op->operation >= PCL_VC4_MUL_NOP;
  pcl_vc4_alu *fields = &a->instruction.alus[alu];
  fields->operation = op->kind == PCL_QPU_COMPUTE ? op->operation : alu == PCL_VC4_MUL_ALU ? PCL_VC4_V8MIN : PCL_VC4_OR;
  fields->inputs[0] = (uint8_t)first;
  fields->inputs[1] = (uint8_t)second;
  return take_alu(a, p, alu);
}

// Ports that either file can read come last, to take what is left.
static bool assemble(pcl_qpu_bundle *bundle, int count, unsigned alus) {
  assembly a = {.instruction = pcl_vc4_nop()};
  for (int reads = 0; reads < 2; reads++) {
    for (int i = 0; i < count; i++) {
      if ((bundle->ops[i].op->kind == PCL_QPU_READ) == reads && !add(&a, &bundle->ops[i], alus >> i & 1)) return false;
    }
  }
  if (pcl_vc4_check_combination(&a.instruction)) return false;
  const pcl_vc4_footprint footprint = pcl_vc4_footprint_of(&a.instruction);
  if (!pcl_vc4_may_follow(bundle->pipeline, &footprint)) return false;
  bundle->instruction = a.instruction;
  return true;
}

bool pcl_qpu_add_to_bundle(pcl_qpu_bundle *bundle, pcl_qpu_placed_op op) {
  if (bundle->count == PCL_QPU_MOST_IN_BUNDLE || (bundle->count && (is_load(op.op) || is_load(bundle->ops[0].op))))
    return false;
  bundle->ops[bundle->count] = op;
  unsigned flexible = 0;
  for (int i = 0; i <= bundle->count; i++) {
    const pcl_qpu_kind kind = bundle->ops[i].op->kind;
    flexible |= (unsigned)(kind == PCL_QPU_MOVE || kind == PCL_QPU_READ) << i;
  }
  for (unsigned alus = flexible;; alus = (alus - 1) & flexible) {
    if (assemble(bundle, bundle->count + 1, alus)) return ++bundle->count;
    if (!alus) return false;
  }
}

static pcl_vc4_pipeline advance(pcl_vc4_pipeline pipeline, const pcl_vc4_instruction *instruction) {
  const pcl_vc4_footprint footprint = pcl_vc4_footprint_of(instruction);
  return pcl_vc4_advance(pipeline, &footprint);
}

void pcl_qpu_close_bundle(pcl_job *job, pcl_qpu_bundle *bundle, pcl_qpu_code *code) {
  if (!bundle->count) bundle->instruction = pcl_vc4_nop();
  PCL_APPEND(job, *code, bundle->instruction);
  *bundle = (pcl_qpu_bundle){.pipeline = advance(bundle->pipeline, &bundle->instruction)};
}

pcl_vc4_pipeline pcl_qpu_pipeline_after(const pcl_qpu_code *code) {
  pcl_vc4_pipeline pipeline = {0};
  for (int i = code->count > PCL_VC4_DELAY_SLOTS ? code->count - PCL_VC4_DELAY_SLOTS : 0; i < code->count; i++)
    pipeline = advance(pipeline, &code->items[i]);
  return pipeline;
}
