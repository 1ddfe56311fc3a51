#include "src/compiler/targets/vc4/machine/dependencies.h"

// In instructions.
enum { FETCH_LATENCY = 14, SFU_LATENCY = 3, DMA_LATENCY = 10, VPM_LATENCY = 3, TMUS = 2 };

typedef struct finder {
  pcl_job *job;
  pcl_qpu_block *block;
  const pcl_qpu_ranges *ranges;
  pcl_qpu_positions *uses;
  pcl_qpu_node *nodes;
  int flags_setter, last_in_order, last_lock;
  pcl_qpu_positions flags_readers, receipts, receipts_in_order;
} finder;

static void add_edge(const finder *f, int from, int to, int gap, int latency) {
  if (from < 0 || from >= to) return;
  PCL_APPEND(f->job, f->nodes[from].edges, (pcl_qpu_edge){to, gap, latency});
  f->nodes[to].waits_for++;
}

static void follow(const finder *f, int from, int to) { add_edge(f, from, to, 1, 1); }

// All of an instruction's reads precede its writes.
static void follow_readers(const finder *f, const pcl_qpu_positions *readers, int writer) {
  PCL_EACH_IN(reader, *readers) add_edge(f, *reader, writer, 0, 0);
}

static void depend_on_values(const finder *f, pcl_qpu_op *op, int position) {
  PCL_EACH_INPUT(input, op) {
    const pcl_qpu_op *definition = (*input)->definition;
    const bool is_from_sfu =
        definition && definition->kind != PCL_QPU_RECEIVE && pcl_qpu_landing_of(definition) == PCL_VC4_R4;
    add_edge(f, f->ranges->start[(*input)->number], position, 1,
             is_from_sfu                    ? SFU_LATENCY
             : op->kind == PCL_QPU_ROTATION ? 2
                                            : 1);
    if (input == &op->inputs[PCL_QPU_KEPT]) follow_readers(f, &f->uses[(*input)->number], position);
    PCL_APPEND(f->job, f->uses[(*input)->number], position);
  }
}

static void depend_on_flags(finder *f, const pcl_qpu_op *op, int position) {
  if (op->condition != PCL_VC4_ALWAYS || op->sets_flags) follow(f, f->flags_setter, position);
  if (op->sets_flags) {
    follow_readers(f, &f->flags_readers, position);
    f->flags_readers.count = 0;
    f->flags_setter = position;
  } else if (op->condition != PCL_VC4_ALWAYS) {
    PCL_APPEND(f->job, f->flags_readers, position);
  }
}

// The TMUs take turns. Each answers in order, and holds only so many requests.
static void depend_on_tmu(finder *f, int receipt) {
  pcl_qpu_op **ops = f->block->ops.items;
  const int request = receipt - 1, number = f->receipts.count, tmu = number % TMUS;
  ops[request]->port.address = tmu ? PCL_VC4_TMU1 : PCL_VC4_TMU0;
  ops[receipt]->immediate = (uint32_t)tmu;
  add_edge(f, request, receipt, 1, FETCH_LATENCY);
  if (number >= TMUS) {
    follow(f, f->receipts.items[number - TMUS] - 1, request);
    follow(f, f->receipts.items[number - TMUS], receipt);
  }
  if (number >= TMUS * PCL_VC4_TMU_REQUESTS)
    follow(f, f->receipts.items[number - (TMUS * PCL_VC4_TMU_REQUESTS)], request);
  PCL_APPEND(f->job, f->receipts, receipt);
  if (ops[request]->is_in_order) follow(f, f->last_in_order, request);
  if (ops[receipt]->is_in_order) PCL_APPEND(f->job, f->receipts_in_order, receipt);
}

// The mutex is taken only when all else is ready, since it holds up every other program.
static void depend_on_order(finder *f, const pcl_qpu_op *op, int position) {
  const bool reads = op->kind == PCL_QPU_READ;
  add_edge(f, f->last_in_order, position, 1,
           reads && pcl_qpu_is_at(op, PCL_VC4_DMA)   ? DMA_LATENCY
           : reads && pcl_qpu_is_at(op, PCL_VC4_VPM) ? VPM_LATENCY
                                                     : 1);
  f->last_in_order = position;
  PCL_EACH_IN(receipt, f->receipts_in_order) follow(f, *receipt, position);
  f->receipts_in_order.count = 0;
  if (!reads || !pcl_qpu_is_at(op, PCL_VC4_MUTEX)) return;
  for (; f->last_lock < position; f->last_lock++) add_edge(f, f->last_lock, position, 0, 0);
}

// What takes over a phi's register should wait until the phi is no longer needed.
static void depend_on_phis(const finder *f) {
  PCL_EACH_IN(phi, f->block->phis) {
    PCL_EACH_IN(member, (*phi)->web ? (*phi)->web->members : (pcl_qpu_values){0}) {
      const int start = (*member)->block == f->block ? f->ranges->start[(*member)->number] : -1;
      if (start >= 0 && start >= f->ranges->end[(*phi)->number]) follow_readers(f, &f->uses[(*phi)->number], start);
    }
  }
}

static void find_heights(const finder *f) {
  if (f->block->successors[1]) f->nodes[f->flags_setter].height = 1 + PCL_VC4_DELAY_SLOTS;
  for (pcl_qpu_node *node = f->nodes + f->block->ops.count; node-- > f->nodes;) {
    PCL_EACH_IN(edge, node->edges) {
      const int height = edge->latency + f->nodes[edge->to].height;
      if (height > node->height) node->height = height;
    }
  }
}

pcl_qpu_node *pcl_qpu_find_dependencies(pcl_job *job, pcl_qpu_block *block, const pcl_qpu_ranges *ranges,
                                        pcl_qpu_positions *uses) {
  finder f = {job,
              block,
              ranges,
              uses,
              PCL_NEW(job, pcl_qpu_node, (size_t)block->ops.count),
              .flags_setter = -1,
              .last_in_order = -1};
  PCL_EACH_IN(value, ranges->values) uses[(*value)->number].count = 0;
  for (int position = 0; position < block->ops.count; position++) {
    pcl_qpu_op *op = block->ops.items[position];
    depend_on_values(&f, op, position);
    depend_on_flags(&f, op, position);
    if (op->kind == PCL_QPU_RECEIVE) {
      depend_on_tmu(&f, position);
    } else if (op->is_in_order && !pcl_qpu_is_at(op, PCL_VC4_TMU0)) {
      depend_on_order(&f, op, position);
    }
  }
  depend_on_phis(&f);
  find_heights(&f);
  return f.nodes;
}
