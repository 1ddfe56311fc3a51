#include "src/devices/vc4/run.h"

#include "src/base/memory.h"
#include "src/base/printf_records.h"
#include "src/base/status.h"
#include "src/base/vc4/instruction.h"
#include "src/base/vc4/launch.h"
#include "src/devices/common/groups.h"
#include "src/devices/vc4/firmware/uncached.h"
#include "src/devices/vc4/groups.h"
#include "src/devices/vc4/variant.h"

// Offsets in the workspace. The programs' uniforms come first. No two parts share a cache line.
typedef struct layout {
  uint64_t block;
  uint64_t spare;                                // what null pointers reach
  uint64_t first_share, share_size, local_size;  // a program's share is its local memory, then its scratch
  uint64_t size;
} layout;

static uint64_t aligned(uint64_t size) { return pcl_round_up(pcl_max(size, 1), PCL_MAX_ALIGNMENT); }

static layout lay_out(const pcl_launch *launch) {
  const pcl_kernel_info *kernel = launch->kernel;
  const pcl_vc4_variant *variant = launch->code;
  layout parts = {.block = aligned(PCL_VC4_QPUS * sizeof(pcl_vc4_uniforms)),
                  .local_size = aligned(launch->local_arguments_size)};
  parts.spare =
      parts.block + aligned(kernel->block_size + (kernel->argument_count + PCL_VC4_EXTRA_SPANS) * sizeof(pcl_span));
  parts.first_share = parts.spare + PCL_MAX_ALIGNMENT;
  parts.share_size = parts.local_size + aligned(pcl_min(variant->code.scratch_size, UINT32_MAX));
  parts.size = parts.first_share + pcl_min(pcl_group_count(launch->block), PCL_VC4_QPUS) * parts.share_size;
  return parts;
}

// Its size is zero where there is nothing to reach.
static pcl_span span_at(const pcl_vc4_session *session, const pcl_launch *launch, uint32_t index) {
  const uint32_t count = launch->kernel->argument_count;
  if (index < count) return pcl_block_spans(launch->kernel, launch->block)[index];
  if (index - count == PCL_VC4_PRINTF_SPAN)
    return (pcl_span){session->printed->block.bus_address, PCL_PRINTF_BUFFER_SIZE};
  return (pcl_span){launch->block->variables, launch->executable->module.table->variables_size};
}

static void write_block(const pcl_vc4_session *session, const pcl_launch *launch, const layout *parts) {
  const pcl_kernel_info *kernel = launch->kernel;
  const pcl_vc4_block *workspace = &session->workspace->block;
  char *block = (char *)workspace->data + parts->block;
  pcl_vc4_write_uncached(block, launch->block, kernel->block_size);
  for (uint32_t i = 0; i < kernel->argument_count + PCL_VC4_EXTRA_SPANS; i++) {
    pcl_span span = span_at(session, launch, i);
    if (!span.size) span = (pcl_span){workspace->bus_address + parts->spare, PCL_MAX_ALIGNMENT};
    span.size = pcl_max(span.size, sizeof(uint32_t));
    pcl_vc4_write_uncached(pcl_block_spans(kernel, block) + i, &span, sizeof span);
  }
}

// Shares the next `groups` between as many programs as can have some, and returns how many that is.
static uint32_t write_programs(const pcl_vc4_session *session, const pcl_launch *launch, const layout *parts,
                               uint64_t groups, pcl_vc4_program programs[PCL_VC4_QPUS]) {
  const pcl_vc4_block *workspace = &session->workspace->block;
  const uint32_t count = (uint32_t)pcl_min(groups, PCL_VC4_QPUS), base = workspace->bus_address;
  const uint32_t code = ((const pcl_vc4_variant *)launch->code)->loaded->block.bus_address;
  for (uint32_t p = 0; p < count; p++) {
    const uint32_t share = base + (uint32_t)(parts->first_share + p * parts->share_size);
    const pcl_vc4_uniforms uniforms = {.block = base + (uint32_t)parts->block,
                                       .first_group = (uint32_t)(launch->groups_done + groups * p / count),
                                       .end_group = (uint32_t)(launch->groups_done + groups * (p + 1) / count),
                                       .local_memory = share,
                                       .local_memory_size = (uint32_t)parts->local_size,
                                       .scratch = share + (uint32_t)parts->local_size,
                                       .program = p,
                                       .program_count = count,
                                       .code = code};
    pcl_vc4_write_uncached((pcl_vc4_uniforms *)workspace->data + p, &uniforms, sizeof uniforms);
    programs[p] = (pcl_vc4_program){base + p * (uint32_t)sizeof uniforms, code};
  }
  return count;
}

// Copies what printf has left, for the caller to give to pcl_free, and empties the buffer. *out is NULL without any.
static cl_int take_printed(const pcl_vc4_session *session, uint32_t **out) {
  void *buffer = session->printed->block.data;
  uint32_t words;
  pcl_vc4_read_uncached(&words, buffer, sizeof words);
  *out = NULL;
  if (!words) return CL_SUCCESS;
  const size_t size = ((size_t)pcl_min(words, PCL_PRINTF_CAPACITY) + 1) * sizeof words;
  *out = pcl_allocate(size, 1);
  if (*out) pcl_vc4_read_uncached(*out, buffer, size);
  pcl_vc4_write_uncached(buffer, &(uint32_t){0}, sizeof words);
  return *out ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

static cl_int run_groups(pcl_vc4_session *session, const pcl_launch *launch, const layout *parts, uint64_t groups,
                         uint64_t *out_ns, pcl_text *log) {
  if (!pcl_vc4_begin_run(session, parts->size, log)) return CL_OUT_OF_RESOURCES;
  write_block(session, launch, parts);
  pcl_vc4_program programs[PCL_VC4_QPUS];
  const uint32_t count = write_programs(session, launch, parts, groups, programs);
  const bool has_ended = session->executor->run(programs, count, out_ns, log);
  uint32_t *printed;
  const cl_int status = take_printed(session, &printed);
  pcl_vc4_end_run(session);
  if (printed) pcl_print_records(printed);
  pcl_free(printed);
  return has_ended ? status : CL_OUT_OF_RESOURCES;
}

cl_int pcl_vc4_run(pcl_vc4_session *session, pcl_launch *launch, pcl_text *log) {
  const pcl_code *code = &((const pcl_vc4_variant *)launch->code)->code;
  if (code->tile.takes_any_groups) pcl_vc4_regroup(launch->block, code);
  const layout parts = lay_out(launch);
  const uint64_t all = pcl_group_count(launch->block);
  for (uint64_t groups = pcl_vc4_first_run(launch->block, code), ns = 0; launch->groups_done < all;) {
    groups = pcl_min(groups, all - launch->groups_done);
    PCL_TRY(run_groups(session, launch, &parts, groups, &ns, log));
    launch->groups_done += groups;
    if (!session->executor->is_hardware) launch->simulated_ns += ns;
    groups = pcl_vc4_next_run(launch->block, code, groups, ns);
  }
  return CL_SUCCESS;
}
