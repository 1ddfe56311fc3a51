#include "src/devices/vc4/simulator/execute.h"

#include "src/base/arithmetic.h"
#include "src/devices/vc4/simulator/alu.h"
#include "src/devices/vc4/simulator/faults.h"
#include "src/devices/vc4/simulator/fetch.h"
#include "src/devices/vc4/simulator/packing.h"
#include "src/devices/vc4/simulator/ports.h"

static const pcl_vc4_flag everywhere = {PCL_VC4_ALL_LANES, 0}, unknown = {0, PCL_VC4_ALL_LANES};

// What an ALU is about to write.
typedef struct output {
  pcl_vc4_vector value;
  pcl_vc4_flag lanes;
  uint32_t bits;
} output;

static pcl_vc4_flag lanes_where(const pcl_vc4_qpu *qpu, unsigned condition) {
  if (condition <= PCL_VC4_ALWAYS) return condition ? everywhere : (pcl_vc4_flag){0, 0};
  const pcl_vc4_flag flag = qpu->flags[(condition - PCL_VC4_IF_Z) / 2];
  return (pcl_vc4_flag){condition % 2 ? ~flag.set : flag.set, flag.rubbish};
}

static void write_register(pcl_vc4_vector *restrict target, const output *restrict out) {
  static const uint32_t lane_bits[PCL_VC4_LANES] = {0x1,   0x2,   0x4,   0x8,   0x10,   0x20,   0x40,   0x80,
                                                    0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000};
  const uint32_t written = out->lanes.set, bits = out->bits;
  PCL_VC4_EACH_LANE(i) {
    target->lanes[i] ^= (target->lanes[i] ^ out->value.lanes[i]) & (written & lane_bits[i] ? bits : 0);
  }
  // Writing part of a word defines all of it, so that words can be put together from parts.
  target->rubbish = (target->rubbish & ~written) | (out->value.rubbish & written) | out->lanes.rubbish;
}

static void write_back(pcl_vc4_qpu *qpu, const pcl_vc4_instruction *fields, int alu, const output *out) {
  const unsigned address = fields->alus[alu].write;
  const int file = pcl_vc4_file_written(fields, alu);
  if (address < PCL_VC4_REGISTERS) {
    write_register(&qpu->files[file][address], out);
  } else if (address < PCL_VC4_WRITE_R0 + PCL_VC4_R4) {
    write_register(&qpu->accumulators[address - PCL_VC4_WRITE_R0], out);
  } else if (address != PCL_VC4_NOWHERE) {
    pcl_vc4_write_port(qpu, file, address, &out->value, out->lanes);
  }
}

static void set_flags(pcl_vc4_qpu *qpu, const output *out, pcl_vc4_flag carry, bool is_packed) {
  // Nobody has recorded whether flags come from before or after packing.
  const pcl_vc4_lanes rubbish = is_packed ? PCL_VC4_ALL_LANES : out->value.rubbish, written = out->lanes.set;
  pcl_vc4_flag flags[PCL_VC4_FLAGS] = {[PCL_VC4_FLAG_C] = carry};
  PCL_VC4_EACH_LANE(i) {
    flags[PCL_VC4_FLAG_Z].set |= (out->value.lanes[i] == 0) << i;
    flags[PCL_VC4_FLAG_N].set |= (out->value.lanes[i] >> 31) << i;
  }
  for (int i = 0; i < PCL_VC4_FLAGS; i++) {
    pcl_vc4_flag *flag = &qpu->flags[i];
    flag->set = (flag->set & ~written) | (flags[i].set & written);
    flag->rubbish = (flag->rubbish & ~written) | ((flags[i].rubbish | rubbish) & written) | out->lanes.rubbish;
  }
}

// What the selectors give.
typedef struct inputs {
  const pcl_vc4_vector *selected[PCL_VC4_FROM_B + 1];
  pcl_vc4_vector from_ports[2], unpacked;
} inputs;

static void read_inputs(pcl_vc4_qpu *qpu, const pcl_vc4_decoded *instruction, inputs *in) {
  const pcl_vc4_instruction *fields = &instruction->fields;
  for (int i = 0; i < PCL_VC4_ACCUMULATORS; i++) in->selected[i] = &qpu->accumulators[i];
  for (int file = 0; file < 2; file++) {
    const unsigned address = fields->reads[file], selector = PCL_VC4_FROM_A + file;
    in->selected[selector] = &in->from_ports[file];
    if (file == PCL_VC4_FILE_B && fields->signal == PCL_VC4_SMALL_IMMEDIATE) {
      pcl_vc4_fill(&in->from_ports[file], pcl_vc4_small_immediate(address));
    } else if (address < PCL_VC4_REGISTERS) {
      in->selected[selector] = &qpu->files[file][address];
    } else if (address != PCL_VC4_NOWHERE || instruction->selectors >> selector & 1) {
      pcl_vc4_read_port(qpu, file, address, &in->from_ports[file]);
    }
  }
  const unsigned packed = fields->packs_colour ? PCL_VC4_R4 : PCL_VC4_FROM_A;
  if (fields->unpack && instruction->selectors >> packed & 1) {
    pcl_vc4_unpack(fields->unpack, instruction->unpacks_floats, in->selected[packed], &in->unpacked);
    in->selected[packed] = &in->unpacked;
  }
}

static void load_immediate(const pcl_vc4_instruction *fields, pcl_vc4_vector *value) {
  pcl_vc4_fill(value, fields->immediate);
  if (fields->load != PCL_VC4_LOAD_SIGNED_BY_LANE && fields->load != PCL_VC4_LOAD_UNSIGNED_BY_LANE) return;
  const uint32_t weight = fields->load == PCL_VC4_LOAD_SIGNED_BY_LANE ? -2 : 2;
  PCL_VC4_EACH_LANE(i) value->lanes[i] = (fields->immediate >> (16 + i) & 1) * weight + (fields->immediate >> i & 1);
}

static void rotate(const pcl_vc4_qpu *qpu, const pcl_vc4_instruction *fields, pcl_vc4_vector *value) {
  const pcl_vc4_vector *r5 = &qpu->accumulators[PCL_VC4_R5];
  const unsigned distance = fields->reads[PCL_VC4_FILE_B] - PCL_VC4_ROTATE;
  const bool is_within_quads = pcl_vc4_selectors(&fields->alus[PCL_VC4_MUL_ALU]) >> PCL_VC4_R4;
  pcl_vc4_rotate(value, distance ? distance : r5->lanes[0], is_within_quads);
  if (!distance && r5->rubbish & 1) value->rubbish = PCL_VC4_ALL_LANES;
}

// Works out the ALU's value. `out` already has its lanes.
static void run_alu(pcl_vc4_qpu *qpu, const pcl_vc4_instruction *fields, int index, const inputs *in, output *out) {
  const pcl_vc4_alu *alu = &fields->alus[index];
  const int input_count = pcl_vc4_operations[alu->operation].input_count;
  const pcl_vc4_vector *a = &qpu->accumulators[0], *b = a;  // stand-ins, for a load
  if (input_count) a = in->selected[alu->inputs[0]], b = in->selected[alu->inputs[input_count - 1]];
  if (fields->signal == PCL_VC4_LOAD) {
    load_immediate(fields, &out->value);
  } else {
    pcl_vc4_compute(alu->operation, a, b, &out->value);
  }
  if (index == PCL_VC4_MUL_ALU && pcl_vc4_rotates(fields)) rotate(qpu, fields, &out->value);

  const bool is_packed = fields->pack && pcl_vc4_packed_alu(fields) == index;
  if (fields->sets_flags && pcl_vc4_flags_alu(fields) == index) {
    pcl_vc4_flag carry = unknown;
    if (index == PCL_VC4_ADD_ALU && input_count)
      carry = (pcl_vc4_flag){pcl_vc4_carries(alu->operation, a, b, &out->value), 0};
    set_flags(qpu, out, carry, is_packed);
  }
  out->bits = is_packed ? pcl_vc4_packed_bits(fields->pack) : UINT32_MAX;
  if (is_packed) pcl_vc4_pack(fields, a, b, &out->value);
}

static bool is_taken(const pcl_vc4_qpu *qpu, unsigned condition) {
  if (condition == PCL_VC4_BRANCH_ALWAYS) return true;
  const pcl_vc4_flag flag = qpu->flags[condition / PCL_VC4_BRANCH_PER_FLAG];
  const bool is_any = condition & PCL_VC4_BRANCH_IF_ANY, wants_clear = condition & PCL_VC4_BRANCH_IF_CLEAR;
  // One lane can settle it: a match for "any", or a mismatch for "all".
  const pcl_vc4_lanes settling = is_any == wants_clear ? ~flag.set : flag.set;
  if (!(settling & ~flag.rubbish)) pcl_vc4_require_defined(qpu, flag.rubbish, "the branch's flag");
  return is_any == (settling != 0);
}

static void branch(pcl_vc4_qpu *qpu, const pcl_vc4_instruction *fields) {
  if (!is_taken(qpu, fields->branch_condition)) return;
  const uint32_t link = qpu->position.address + PCL_VC4_LINK_BYTES;
  uint32_t target = fields->immediate + (fields->is_relative ? link : 0);
  if (fields->adds_register) {
    const pcl_vc4_vector *base = &qpu->files[PCL_VC4_FILE_A][fields->branch_register];
    const int last = PCL_VC4_LANES - 1;
    pcl_vc4_require_defined(qpu, base->rubbish & (1 | 1 << last), "the branch's register");
    if (base->lanes[0] != base->lanes[last]) {
      pcl_vc4_fail(qpu, PCL_VC4_FAULT_HAZARD, "lanes 0 and 15 of its register differ, and it is disputed which counts");
    }
    target += base->lanes[last];
  }
  qpu->jumps[(qpu->instructions + PCL_VC4_DELAY_SLOTS) % PCL_COUNT_OF(qpu->jumps)] = (uint64_t)1 << 32 | target;

  output out = {.lanes = everywhere, .bits = UINT32_MAX};
  pcl_vc4_fill(&out.value, link);
  for (int alu = 0; alu < 2; alu++) write_back(qpu, fields, alu, &out);
  for (int i = 0; i < PCL_VC4_FLAGS && fields->branch_register % 2; i++) qpu->flags[i] = unknown;
}

void pcl_vc4_execute(pcl_vc4_qpu *qpu, const pcl_vc4_decoded *instruction) {
  const pcl_vc4_instruction *fields = &instruction->fields;
  if (fields->signal == PCL_VC4_BRANCH) {
    branch(qpu, fields);
    return;
  }
  // Both ALUs see the registers and flags from before the instruction.
  inputs in;
  output outputs[2];
  read_inputs(qpu, instruction, &in);
  for (int i = 0; i < 2; i++) outputs[i].lanes = lanes_where(qpu, fields->alus[i].condition);
  for (int i = 0; i < 2; i++) {
    if (instruction->is_active[i]) run_alu(qpu, fields, i, &in, &outputs[i]);
  }
  if (instruction->loads_tmu) pcl_vc4_receive_gather(qpu, fields->signal - PCL_VC4_LOAD_TMU0);
  for (int i = 0; i < 2; i++) {
    if (instruction->is_active[i]) write_back(qpu, fields, i, &outputs[i]);
  }
}
