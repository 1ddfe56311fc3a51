// Which forms a kernel is tried in. Timing on the card decides between them.
#include "src/compiler/passes/primitives.h"
#include "src/compiler/support/pointers.h"
#include "src/compiler/targets/ptx/thread_ids.h"
#include "src/compiler/targets/ptx/variation.h"

enum {
  MAX_SIZE = 1200,        // instructions in a thread, for each of which the driver's compiler takes about 0.1 ms
  MIN_THREADS = 8 << 10,  // fewer leave most of a large card idle
  MIN_BLOCKS = 128,
  MANY_THREADS = 128 << 10,
  SHORTEST = 40,
  SHORT = 96,
  LONG = 320,
  LONGEST = 640,
};

// Each list has the most promising first. Those that do not suit the kernel are passed over.
static const pcl_ptx_form free_forms[] = {
    {{4, 4}, 1, false, LONG}, {{4, 1}, 1, false, LONG}, {{4, 2}, 1, false, LONG}, {{2, 2}, 1, false, LONG},
    {{2, 1}, 1, false, LONG}, {{1, 4}, 1, false, LONG}, {{8, 1}, 1, false, LONG}, {{1, 2}, 1, false, LONG},
};

static const pcl_ptx_form group_forms[] = {
    {{2, 4}, 1, false, LONG}, {{4, 1}, 4, false, LONG}, {{1, 4}, 4, true, LONG},  {{4, 1}, 4, true, LONG},
    {{2, 2}, 1, false, LONG}, {{1, 1}, 8, false, LONG}, {{2, 4}, 2, false, LONG}, {{8, 1}, 4, true, LONG},
    {{2, 1}, 8, true, LONG},  {{1, 1}, 4, false, LONG}, {{4, 1}, 1, true, LONG},  {{1, 4}, 1, true, LONG},
    {{1, 1}, 2, false, LONG}, {{2, 1}, 1, true, LONG},  {{1, 2}, 1, true, LONG},
};

// Zero if the variant leaves the range open.
static uint64_t known_items(const pcl_unit *unit) {
  uint64_t items = 1;
  for (int d = 0; d < 3; d++) items *= PCL_KNOWN_FIELD(unit, global_size, d);
  return items;
}

bool pcl_has_few_threads(const pcl_unit *unit, const pcl_ptx_form *form) {
  return known_items(unit) && known_items(unit) / (uint64_t)pcl_items_per_thread(form) < MANY_THREADS;
}

static bool divides_range(const pcl_unit *unit, const pcl_ptx_form *form) {
  for (int d = 0; d < 2; d++) {
    const uint64_t size = PCL_KNOWN_FIELD(unit, global_size, d);
    if (size && size < (uint64_t)form->items[d]) return false;
  }
  const uint64_t items = known_items(unit);
  return !items || items / (uint64_t)pcl_items_per_thread(form) >= MIN_THREADS;
}

static bool divides_groups(const pcl_unit *unit, const pcl_ptx_form *form) {
  for (int d = 0; d < 2; d++) {
    const int size = pcl_known_group_size(unit, d);
    if (!size || size % form->items[d]) return false;
  }
  const uint64_t groups = PCL_KNOWN_FIELD(unit, group_count, 0), threads = (uint64_t)pcl_known_block_size(unit, form);
  if (threads < PCL_PTX_WARP_SIZE && form->items[0] * form->items[1] > 1) return false;
  if (form->groups == 1) return threads;
  return threads && groups && groups % (uint64_t)form->groups == 0 &&
         known_items(unit) / ((uint64_t)pcl_items_per_thread(form) * threads) >= MIN_BLOCKS;
}

// Detours count for less, since the optimiser often finds that work-items cannot part.
static int size_of(const pcl_variation *v) {
  int size = 0;
  for (int n = 0; n < v->flow.count; n++) {
    PCL_EACH_INSTRUCTION(inst, v->flow.nodes[n].block) {
      if (!LLVMIsACastInst(inst) && !LLVMIsAGetElementPtrInst(inst))
        size += 1 << __builtin_popcount(pcl_variation_of(v, inst));
    }
    size += v->detours[n].size * pcl_items_per_thread(v->form) / 4;
  }
  return size;
}

// Work-items that leave a loop at different times go on one by one, which costs more the more of them there are.
static bool parts_in_loop(const pcl_variation *v) {
  for (int n = 0; n < v->flow.count; n++) {
    if (v->detours[n].contains && v->detours[n].contains[n]) return true;
  }
  return false;
}

static bool suits(const pcl_unit *unit, const pcl_ptx_form *form) {
  pcl_variation variation;
  return (pcl_is_free_of_groups(unit) ? divides_range(unit, form) : divides_groups(unit, form)) &&
         pcl_find_variation(unit, form, &variation) && size_of(&variation) <= MAX_SIZE &&
         (pcl_items_per_thread(form) == 2 || !parts_in_loop(&variation));
}

// Other loops may be too short for much unrolling.
static bool has_constant_bound(const pcl_flow *flow, int header) {
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(flow->nodes[flow->nodes[header].loop_end - 1].block);
  LLVMValueRef test = LLVMIsABranchInst(branch) && LLVMIsConditional(branch) ? LLVMGetCondition(branch) : NULL;
  return test && LLVMIsAICmpInst(test) && LLVMIsAConstant(LLVMGetOperand(test, 1));
}

uint32_t pcl_list_ptx_forms(pcl_unit *unit, pcl_ptx_form out[PCL_PTX_MAX_FORMS]) {
  uint32_t count = 0;
  const pcl_flow flow = pcl_analyse_flow(unit->job, unit->function);
  bool has_loop = false, has_open_loop = false;
  for (int n = 0; n < flow.count; n++) {
    has_loop |= pcl_is_header(&flow, n);
    has_open_loop |= pcl_is_header(&flow, n) && !has_constant_bound(&flow, n);
  }
  out[count++] = (pcl_ptx_form){{1, 1}, 1, false, LONG};
  if (has_loop) out[count++] = (pcl_ptx_form){{1, 1}, 1, false, pcl_has_few_threads(unit, out) ? LONGEST : SHORT};
  if (has_open_loop) out[count++] = (pcl_ptx_form){{1, 1}, 1, false, SHORTEST};
  if (has_open_loop) out[count++] = (pcl_ptx_form){{1, 1}, 1, false, 0};
  const bool is_free = pcl_is_free_of_groups(unit);
  const pcl_ptx_form *forms = is_free ? free_forms : group_forms;
  const size_t choices = is_free ? PCL_COUNT_OF(free_forms) : PCL_COUNT_OF(group_forms);
  for (size_t i = 0; i < choices && count < PCL_PTX_MAX_FORMS; i++) {
    if (suits(unit, &forms[i])) out[count++] = forms[i];
  }
  return count;
}
