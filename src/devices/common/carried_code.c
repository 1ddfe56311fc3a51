#include "src/devices/common/carried_code.h"

#include "src/base/arithmetic.h"
#include "src/base/log.h"
#include "src/base/memory.h"
#include "src/base/pool.h"
#include "src/base/record.h"
#include "src/base/status.h"

const pcl_kernel_info pcl_initialiser_kernel = {
    .name = "pcl.initialise", .block_size = sizeof(pcl_launch_header), .initialises_variables = true};

void pcl_carried_key(const pcl_kernel_info *kernel, pcl_key *out) {
  memset(out->mask, 0, pcl_key_words(out).size);
  out->facts = PCL_FACT_SMALL_IDS;
  if (!kernel->observes_group) return;
  if (kernel->needs_uniform_groups) out->facts |= PCL_FACT_UNIFORM_GROUPS;
  for (size_t d = 0; d < 3 && kernel->required_local_size[0]; d++) {
    const size_t word = offsetof(pcl_launch_header, local_size) / sizeof(uint64_t) + d;
    out->mask[word] = UINT64_MAX;
    out->values[word] = kernel->required_local_size[d];
  }
}

void pcl_usual_key(const pcl_kernel_info *kernel, pcl_key *out) {
  pcl_carried_key(kernel, out);
  out->facts |= PCL_FACT_DISJOINT_BUFFERS | (kernel->observes_group ? PCL_FACT_UNIFORM_GROUPS : 0);
  memset((char *)out->mask + offsetof(pcl_launch_header, global_offset), 0xFF, sizeof(uint64_t[3]));
}

void pcl_assume_usual_images(const pcl_kernel_info *kernel, pcl_key *key) {
  const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
  for (uint32_t i = 0; i < kernel->argument_count; i++) {
    if (kernel->arguments[i].kind != PCL_ARGUMENT_IMAGE) continue;
    const size_t offset = kernel->arguments[i].offset + offsetof(pcl_image_view, channel_order);
    memset((char *)key->mask + offset, 0xFF, sizeof format);
    memcpy((char *)key->values + offset, &format, sizeof format);
  }
}

typedef struct batch {
  pcl_range range;
  const pcl_code_origin *origin;
  const pcl_kernel_table *table;
  pcl_bytes *records;
  atomic_bool lacked_memory;
} batch;

// A kernel that fails is left out, to fail again at its launch.
static void obtain_record(batch *all, uint64_t index) {
  const pcl_kernel_info *kernel =
      index < all->table->kernel_count ? &all->table->kernels[index] : &pcl_initialiser_kernel;
  pcl_key key;
  pcl_text log = {0};
  cl_int status = CL_OUT_OF_HOST_MEMORY;
  if (pcl_key_allocate(kernel, &key)) {
    pcl_carried_key(kernel, &key);
    pcl_bytes *record = &all->records[index];
    *record = pcl_find_code(all->origin, kernel, &key, 0);
    status = record->data ? CL_SUCCESS : pcl_compile_code(all->origin, kernel, &key, 0, record, &log);
  }
  if (status == CL_OUT_OF_HOST_MEMORY)
    atomic_store_explicit(&all->lacked_memory, true, memory_order_relaxed);
  else if (status != CL_SUCCESS)
    pcl_log(PCL_LOG_WARNING, "the binary has no machine code for kernel %s: %s", kernel->name, pcl_first_line(&log));
  pcl_text_clear(&log);
  pcl_key_free(&key);
}

static void obtain_records(pcl_range *range) {
  batch *all = (batch *)range;
  for (uint64_t first, end; pcl_range_claim(range, &first, &end);)
    for (uint64_t i = first; i < end; i++) obtain_record(all, i);
}

cl_int pcl_make_carried_code(const pcl_code_origin *origin, const pcl_kernel_table *table, pcl_bytes *out) {
  const uint64_t count = (uint64_t)table->kernel_count + (table->variables_size > 0);
  batch all = {.range = {.end = count,
                         .grain = 1,
                         .max_threads = (uint32_t)pcl_max(pcl_pool_worker_count(), 1),
                         .work = obtain_records},
               .origin = origin,
               .table = table,
               .records = pcl_allocate(count, sizeof(pcl_bytes))};
  if (!all.records) return CL_OUT_OF_HOST_MEMORY;
  pcl_pool_share(&all.range);

  const pcl_digest target = pcl_code_target(origin);
  pcl_text carried = {.truncated = atomic_load_explicit(&all.lacked_memory, memory_order_relaxed)};
  PCL_PUT(&carried, target);
  for (uint64_t i = 0; i < count; i++) {
    pcl_put_bytes(&carried, all.records[i]);
    pcl_free(all.records[i].data);
  }
  pcl_free(all.records);
  return pcl_finish_record(&carried, out) ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

pcl_bytes pcl_kept_code(pcl_executable *executable, const pcl_bytes *kept) {
  pcl_acquire(pcl_lock_of(executable));
  const pcl_bytes code = *kept;
  pcl_unlock(pcl_lock_of(executable));
  return code;
}

// Threads may race to do this, and all get the winner's code.
cl_int pcl_export_carried_code(pcl_executable *executable, const pcl_code_origin *origin, pcl_bytes *kept,
                               pcl_bytes *out) {
  *out = pcl_kept_code(executable, kept);
  if (out->data) return CL_SUCCESS;
  // A binary must not keep the tools of the process that made it.
  const pcl_code_origin plain =
      origin->tools ? pcl_code_origin_of(origin->bitcode, origin->generator, origin->model) : *origin;
  pcl_bytes made;
  PCL_TRY(pcl_make_carried_code(&plain, executable->module.table, &made));
  pcl_acquire(pcl_lock_of(executable));
  if (!kept->data) *kept = made;
  *out = *kept;
  pcl_unlock(pcl_lock_of(executable));
  if (out->data != made.data) pcl_free(made.data);
  return CL_SUCCESS;
}

bool pcl_carried_code_suits(pcl_bytes carried, const pcl_code_origin *origin) {
  const pcl_digest target = pcl_code_target(origin);
  return pcl_take_equal(&(pcl_reader){.rest = carried}, PCL_BYTES_OF(target));
}

pcl_bytes pcl_carried_record(pcl_bytes carried, const pcl_kernel_table *table, const pcl_kernel_info *kernel) {
  const size_t index = kernel->initialises_variables ? table->kernel_count : (size_t)(kernel - table->kernels);
  pcl_reader reader = {.rest = carried};
  pcl_skip(&reader, sizeof(pcl_digest));
  for (size_t i = 0; i < index && !reader.is_damaged; i++) pcl_take_bytes(&reader);
  return pcl_take_bytes(&reader);
}
