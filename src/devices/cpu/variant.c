#include "src/devices/cpu/variant.h"

#include "src/base/arithmetic.h"
#include "src/base/cache.h"
#include "src/base/large_stack.h"
#include "src/base/memory.h"
#include "src/base/os.h"
#include "src/base/processor_id.h"
#include "src/base/status.h"
#include "src/base/sync.h"

// Roughly what a process's first compile takes, for a size of instructions.
enum { LEAST_COMPILE_NS = 5 * 1000 * 1000, COMPILE_NS_PER_BYTE = 4000 };

// The library's build, the processor and the level.
static pcl_digest cpu_target(uint32_t level) {
  const pcl_digest processor = pcl_processor_id();
  return pcl_digest_add_number(pcl_digest_add(pcl_cache_key("cpu"), PCL_BYTES_OF(processor)), level);
}

static cl_int generate(pcl_bytes bitcode, const pcl_kernel_info *kernel, uint32_t level, const pcl_variant *variant,
                       pcl_code *out, pcl_text *log) {
  return pcl_the_compiler.generate_cpu(bitcode, kernel, (pcl_cpu_level)level, variant, out, log);
}

const pcl_code_generator pcl_cpu_generator = {cpu_target, generate};

void pcl_variant_destroy(pcl_cpu_variant *variant) {
  if (!variant) return;
  pcl_variant_destroy(variant->next);
  if (variant->code) {
    pcl_fork_block();
    pcl_the_compiler.unload(variant->code);
    pcl_fork_unblock();
  }
  pcl_key_free(&variant->key);
  pcl_free(variant);
}

pcl_cpu_variant *pcl_variant_create(const pcl_kernel_info *info) {
  pcl_cpu_variant *variant = pcl_allocate(1, sizeof *variant);
  if (variant && pcl_key_allocate(info, &variant->key)) {
    variant->name = info->name;
    variant->users = 1;
    return variant;
  }
  pcl_variant_destroy(variant);
  return NULL;
}

void pcl_variant_describe(pcl_cpu_variant *variant, const pcl_code *code, uint32_t form) {
  variant->scratch_size = pcl_round_up(code->scratch_size, 16);
  variant->stack_size = code->stack_size;
  variant->most_steps = code->most_steps;
  variant->tile = code->tile;
  variant->is_tuned = form > 0;
  variant->form = form;
  variant->form_count = code->tuning_count;
}

static cl_int load(pcl_cpu_variant *variant, pcl_bytes record, uint32_t form, pcl_text *log) {
  pcl_code code;
  if (!pcl_read_code(record, &code)) return CL_OUT_OF_RESOURCES;
  pcl_variant_describe(variant, &code, form);
  pcl_fork_block();
  const cl_int status = pcl_the_compiler.load(code.object, &variant->code, &variant->entry, log);
  pcl_fork_unblock();
  if (status == CL_SUCCESS && (pcl_tools_for_all & PCL_TOOL_PERF))
    pcl_the_compiler.name_for_perf(variant->code, variant->name);
  return status;
}

bool pcl_variant_load(pcl_cpu_variant *variant, pcl_bytes record, uint32_t form) {
  pcl_text log = {0};
  const bool is_loaded = load(variant, record, form, &log) == CL_SUCCESS;
  pcl_text_clear(&log);
  if (is_loaded)
    variant->compile_ns = LEAST_COMPILE_NS + COMPILE_NS_PER_BYTE * pcl_the_compiler.instruction_size(variant->code);
  return is_loaded;
}

bool pcl_variant_find(pcl_cpu_variant *variant, const pcl_code_origin *origin, const pcl_kernel_info *info,
                      uint32_t form) {
  const pcl_bytes record = pcl_find_code(origin, info, &variant->key, form);
  const bool is_loaded = pcl_variant_load(variant, record, form);
  pcl_free(record.data);
  return is_loaded;
}

cl_int pcl_variant_compile(pcl_cpu_variant *variant, const pcl_code_origin *origin, const pcl_kernel_info *info,
                           uint32_t form, pcl_text *log) {
  if (pcl_variant_find(variant, origin, info, form)) return CL_SUCCESS;
  const uint64_t start = pcl_now_ns();
  pcl_bytes record;
  PCL_TRY(pcl_compile_code(origin, info, &variant->key, form, &record, log));
  const cl_int status = load(variant, record, form, log);
  pcl_free(record.data);
  variant->compile_ns = pcl_now_ns() - start;
  return status;
}

typedef struct entry_call {
  pcl_kernel_entry entry;
  const pcl_launch_header *block;
  uint64_t first_group, end_group;
  void *local_memory, *scratch;
} entry_call;

static void call_entry(void *argument, char *unused) {
  (void)unused;
  const entry_call *call = argument;
  call->entry(call->block, call->first_group, call->end_group, call->local_memory, call->scratch);
}

void pcl_variant_run_on_own_stack(const pcl_cpu_variant *variant, const pcl_launch_header *block, uint64_t first_group,
                                  uint64_t end_group, void *local_memory, char *scratch) {
  entry_call call = {variant->entry, block, first_group, end_group, local_memory, scratch};
  pcl_call_on_stack(scratch + variant->scratch_size, variant->stack_size, call_entry, &call);
}
