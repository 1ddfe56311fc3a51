#include "src/compiler/targets/vc4/generate.h"

#include "src/base/vc4/launch.h"
#include "src/compiler/targets/vc4/lower/lower.h"
#include "src/compiler/targets/vc4/machine/steps.h"
#include "src/compiler/vectorize/vectorize.h"

// Addresses, counters and constants take registers too.
enum { REGISTERS_FOR_TILES = 32, MAX_TILE_REGISTERS = 8 };
static const double tolerable_spill_share = 0.15;

typedef struct request {
  pcl_bytes bitcode;
  const pcl_kernel_info *kernel;
  const pcl_variant *variant;
  pcl_code *out;
} request;

typedef struct attempt {
  pcl_code code;
  pcl_qpu_image image;
  pcl_qpu_function *function;  // NULL if the form is not possible
  double time_per_item;
  unsigned longest_vector;
} attempt;

static uint32_t items_in_tile(const attempt *a) {
  return a->code.tile.extents[0] * a->code.tile.extents[1] * a->code.tile.extents[2];
}

// Without registers, the lanes are the elements of one work-item's vectors.
static attempt try_tiles(pcl_job *job, const request *r, int max_tile_registers) {
  const pcl_target target = {
      .builtins = "vc4",
      .lanes = PCL_VC4_LANES,
      .registers = REGISTERS_FOR_TILES,
      .max_tile_registers = max_tile_registers,
      .max_group_size = PCL_VC4_MAX_WORK_GROUP_SIZE,
      .printf_offset = pcl_vc4_span_offset(r->kernel, r->kernel->argument_count + PCL_VC4_PRINTF_SPAN),
      .has_masks = true,
      .has_word_lanes = true,
      .prepare = pcl_qpu_prepare_kernel};
  pcl_unit unit = {
      .job = job, .kernel = r->kernel, .variant = r->variant, .target = &target, .keeps_vectors = !max_tile_registers};
  attempt a = {0};
  LLVMValueRef entry = pcl_vectorize(&unit, r->bitcode, "pcl.entry", &a.code);
  const pcl_qpu_lowered lowered = pcl_qpu_lower(&unit, entry);
  if (!lowered.function) return a;
  a.image = lowered.image;
  a.function = pcl_qpu_select(job, lowered.function);
  pcl_qpu_spill(a.function);
  a.time_per_item = lowered.work / (1 - a.function->spill_share) / items_in_tile(&a);
  a.longest_vector = unit.longest_vector;
  a.code.scratch_size = unit.scratch_size + a.function->spill_size;
  return a;
}

// Each QPU should get a few tiles, so that they end together, but two registers are worth more than that.
static int count_affordable_registers(const request *r) {
  const pcl_unit unit = {.kernel = r->kernel, .variant = r->variant};
  uint64_t items = 1;
  for (size_t d = 0; d < 3; d++) {
    uint64_t size = UINT32_MAX;
    pcl_get_known(&unit, offsetof(pcl_launch_header, global_size) + (d * sizeof size), sizeof size, &size);
    items = pcl_saturating_mad(items, size, 0);
  }
  const uint64_t share = items / ((uint64_t)PCL_VC4_QPUS * PCL_VC4_LANES);
  int registers = share > 1 ? 2 : 1;
  while (registers < MAX_TILE_REGISTERS && share >= 4 * (uint64_t)registers) registers *= 2;
  return registers;
}

// Spills cost far more than a wide tile saves, so tuned code takes ever narrower ones until there are few.
static void generate(pcl_job *job, void *argument) {
  const request *r = argument;
  int limit = count_affordable_registers(r);
  attempt a = try_tiles(job, r, limit);
  while (r->variant->tuning && a.function->spill_share > tolerable_spill_share) {
    limit = (int)pcl_min((uint64_t)limit, items_in_tile(&a) / PCL_VC4_LANES) / 2;
    if (!limit) break;
    a = try_tiles(job, r, limit);
  }
  if (a.longest_vector == PCL_VC4_LANES && a.function->spill_share > tolerable_spill_share) {
    const attempt by_elements = try_tiles(job, r, 0);
    if (by_elements.function && by_elements.time_per_item < a.time_per_item) a = by_elements;
  }
  pcl_qpu_prepare_allocation(a.function);
  pcl_qpu_schedule(a.function);
  pcl_qpu_lay_out(a.function, &a.image);
  a.code.object = pcl_job_export(job, (pcl_bytes){a.image.bytes, a.image.size});
  *r->out = a.code;
}

cl_int pcl_generate_vc4(pcl_bytes bitcode, const pcl_kernel_info *kernel, const pcl_variant *variant, pcl_code *out,
                        pcl_text *log) {
  return pcl_job_run(generate, &(request){bitcode, kernel, variant, out}, CL_OUT_OF_RESOURCES, log);
}
