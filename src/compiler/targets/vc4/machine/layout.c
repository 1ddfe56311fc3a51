// Orders the blocks, and puts each branch three instructions before its block's end where the flags allow.
#include <string.h>

#include "src/compiler/targets/vc4/machine/bundle.h"
#include "src/compiler/targets/vc4/machine/steps.h"

typedef struct jump {
  int position;  // in the block's code
  pcl_qpu_block *target;
} jump;

typedef struct placed_block {
  pcl_qpu_block *block;
  pcl_qpu_block *ways[2];  // its successors, past those that only lead on
  jump jumps[2];
  bool needs_pause;  // its first instruction reads what the last of another has written
  int start;
} placed_block;

typedef struct layout {
  pcl_job *job;
  pcl_qpu_function *function;
  placed_block *by_block;
  PCL_LIST_OF(placed_block *) order;
} layout;

static placed_block *placed(const layout *l, const pcl_qpu_block *block) {
  return &l->by_block[block - l->function->blocks.items];
}

static bool only_leads_on(const pcl_qpu_block *block) {
  return !block->code.count && block->successors[0] && !block->successors[1];
}

// A loop of such blocks ends the search somewhere within it.
static pcl_qpu_block *skip_empty(const layout *l, pcl_qpu_block *block) {
  for (int steps = l->function->blocks.count; block && only_leads_on(block) && steps; steps--)
    block = block->successors[0];
  return block;
}

static void order_blocks(layout *l) {
  bool *is_reached = PCL_NEW(l->job, bool, (size_t)l->function->blocks.count);
  is_reached[0] = true;
  PCL_EACH_IN(block, l->function->blocks) {
    placed(l, block)->block = block;
    for (int i = 0; i < 2 && block->successors[i]; i++) {
      placed(l, block)->ways[i] = skip_empty(l, block->successors[i]);
      is_reached[placed(l, block)->ways[i] - l->function->blocks.items] = true;
    }
  }
  for (int is_cold = 0; is_cold < 2; is_cold++) {
    PCL_EACH_IN(block, l->function->blocks) {
      if (block->is_cold == is_cold && is_reached[block - l->function->blocks.items])
        PCL_APPEND(l->job, l->order, placed(l, block));
    }
  }
}

static pcl_vc4_instruction branch_on(uint8_t condition) {
  pcl_vc4_instruction branch = pcl_vc4_nop();
  branch.signal = PCL_VC4_BRANCH;
  branch.branch_condition = condition;
  branch.is_relative = true;
  return branch;
}

// Not before position `earliest`.
static jump insert_branch(pcl_job *job, pcl_qpu_code *code, int earliest, uint8_t condition, pcl_qpu_block *target) {
  while (code->count < earliest + PCL_VC4_DELAY_SLOTS) PCL_APPEND(job, *code, pcl_vc4_nop());
  const int position = code->count - PCL_VC4_DELAY_SLOTS;
  PCL_APPEND(job, *code, pcl_vc4_nop());
  memmove(&code->items[position + 1], &code->items[position], PCL_VC4_DELAY_SLOTS * sizeof *code->items);
  code->items[position] = branch_on(condition);
  return (jump){position, target};
}

static void end_block(pcl_job *job, placed_block *p, const pcl_qpu_block *next) {
  pcl_qpu_code *code = &p->block->code;
  if (!p->ways[0]) {
    for (int i = 0; i <= PCL_VC4_END_SLOTS; i++) PCL_APPEND(job, *code, pcl_vc4_nop());
    code->items[code->count - 1 - PCL_VC4_END_SLOTS].signal = PCL_VC4_END;
    return;
  }
  pcl_qpu_block *last_way = p->ways[0];
  if (p->ways[1]) {
    int flags_ready = code->count;
    while (!code->items[flags_ready - 1].sets_flags) flags_ready--;
    const int taken = p->ways[0] == next || (p->ways[1] != next && p->ways[0]->frequency < p->ways[1]->frequency);
    const uint8_t condition =
        p->block->branch_condition ^ (taken ? PCL_VC4_BRANCH_IF_ANY | PCL_VC4_BRANCH_IF_CLEAR : 0);
    p->jumps[0] = insert_branch(job, code, flags_ready, condition, p->ways[taken]);
    last_way = p->ways[!taken];
  }
  if (last_way != next)
    p->jumps[1] = insert_branch(job, code, p->ways[1] ? code->count : 0, PCL_VC4_BRANCH_ALWAYS, last_way);
}

// Only a write to a register file reaches from one block into another.
static void check_edge(const layout *l, const placed_block *from, int end, const pcl_qpu_block *to) {
  const pcl_qpu_code before = {.items = from->block->code.items, .count = end};
  const pcl_vc4_footprint first = pcl_vc4_footprint_of(to->code.items);
  placed(l, to)->needs_pause |= !pcl_vc4_may_follow(pcl_qpu_pipeline_after(&before), &first);
}

static void write_instruction(pcl_qpu_image *image, uint32_t offset, pcl_vc4_instruction instruction) {
  uint64_t word = 0;
  if (!pcl_vc4_encode(&instruction, &word)) pcl_job_fail(image->job, "internal: an instruction has no encoding");
  memcpy(image->bytes + offset, &word, sizeof word);
}

static uint32_t distance(uint32_t branch, uint32_t target) { return target - (branch + PCL_VC4_LINK_BYTES); }

static void write_block(const layout *l, const placed_block *p, pcl_qpu_image *image) {
  uint32_t offset = (uint32_t)p->start;
  if (p->needs_pause) write_instruction(image, offset, pcl_vc4_nop());
  offset += p->needs_pause * PCL_VC4_INSTRUCTION_BYTES;
  const pcl_qpu_code *code = &p->block->code;
  for (const jump *j = p->jumps; j < p->jumps + 2; j++) {
    if (!j->target) continue;
    code->items[j->position].immediate =
        distance(offset + ((uint32_t)j->position * PCL_VC4_INSTRUCTION_BYTES), (uint32_t)placed(l, j->target)->start);
  }
  for (int i = 0; i < code->count; i++)
    write_instruction(image, offset + ((uint32_t)i * PCL_VC4_INSTRUCTION_BYTES), code->items[i]);
}

void pcl_qpu_lay_out(pcl_qpu_function *function, pcl_qpu_image *image) {
  layout l = {function->job, function, PCL_NEW(function->job, placed_block, (size_t)function->blocks.count), {0}};
  order_blocks(&l);
  for (int i = 0; i < l.order.count; i++)
    end_block(l.job, l.order.items[i], i + 1 < l.order.count ? l.order.items[i + 1]->block : NULL);
  for (int i = 0; i < l.order.count; i++) {
    const placed_block *p = l.order.items[i];
    for (const jump *j = p->jumps; j < p->jumps + 2; j++) {
      if (j->target) check_edge(&l, p, j->position + 1 + PCL_VC4_DELAY_SLOTS, j->target);
    }
    if (p->ways[0] && !p->jumps[1].target) check_edge(&l, p, p->block->code.count, l.order.items[i + 1]->block);
  }
  PCL_EACH_IN(p, l.order) {
    const uint64_t count = (uint64_t)(*p)->block->code.count + (*p)->needs_pause;
    (*p)->start = (int)pcl_qpu_extend_image(image, count * PCL_VC4_INSTRUCTION_BYTES, PCL_VC4_INSTRUCTION_BYTES);
  }
  PCL_EACH_IN(p, l.order) write_block(&l, *p, image);
  pcl_vc4_instruction to_start = branch_on(PCL_VC4_BRANCH_ALWAYS);
  to_start.immediate = distance(0, (uint32_t)l.by_block->start);
  for (uint32_t offset = 0; offset < PCL_QPU_JUMP_BYTES; offset += PCL_VC4_INSTRUCTION_BYTES)
    write_instruction(image, offset, offset ? pcl_vc4_nop() : to_start);
}
