#include "src/devices/cuda/executable.h"

#include "src/base/arithmetic.h"
#include "src/base/status.h"
#include "src/base/sync.h"
#include "src/devices/common/carried_code.h"
#include "src/devices/cuda/assemble.h"
#include "src/devices/cuda/card.h"
#include "src/devices/cuda/clock.h"
#include "src/devices/cuda/memory.h"

cl_int pcl_cuda_export_code(pcl_executable *base, pcl_bytes *out) {
  pcl_cuda_executable *executable = (pcl_cuda_executable *)base;
  return pcl_export_carried_code(base, &executable->origin, &executable->carried, out);
}

// False if the executable carries no code for the kernel that loads.
static bool load_carried(pcl_cuda_executable *executable, const pcl_kernel_info *kernel, const pcl_key *key,
                         pcl_cuda_variant **out) {
  const pcl_bytes carried = pcl_kept_code(&executable->base, &executable->carried);
  const pcl_bytes record = pcl_carried_record(carried, executable->base.module.table, kernel);
  return pcl_load_cuda_variant(record, kernel, key, 0, out, NULL) == CL_SUCCESS;
}

// Carried code does not serve every launch, so it never takes the generic variant's place. Knowing that buffers do not
// overlap costs no more to compile, and is what lets a thread's loads overlap.
static cl_int make_quick_variant(const pcl_launch *launch, uint32_t existing, pcl_key *key, pcl_cuda_variant **out,
                                 pcl_text *log) {
  pcl_cuda_executable *executable = (pcl_cuda_executable *)launch->executable;
  const bool is_last = existing + 1 >= PCL_MAX_QUICK_VARIANTS;
  pcl_carried_key(launch->kernel, key);
  if (!is_last && pcl_key_serves(key, launch) && load_carried(executable, launch->kernel, key, out)) return CL_SUCCESS;
  pcl_quick_key(launch, existing, key);
  if (!is_last) key->facts |= launch->facts & PCL_FACT_DISJOINT_BUFFERS;
  return pcl_obtain_cuda_variant(&executable->origin, launch->kernel, key, 0, out, log);
}

// Threads may race to do this, and the loser's variant is dropped.
static cl_int add_quick_variant(pcl_cuda_kernel *kernel, const pcl_launch *launch, uint32_t existing, pcl_text *log) {
  pcl_key key;
  if (!pcl_key_allocate(launch->kernel, &key)) return CL_OUT_OF_HOST_MEMORY;
  pcl_cuda_variant *variant = NULL;
  const cl_int status = make_quick_variant(launch, existing, &key, &variant, log);
  pcl_key_free(&key);
  PCL_TRY(status);
  pcl_acquire(pcl_lock_of(kernel));
  const bool is_wanted = kernel->quick_count == existing;
  if (is_wanted) {
    kernel->quick[kernel->quick_count++] = variant;
    pcl_keep_cuda_variant(kernel, variant);
  }
  pcl_unlock(pcl_lock_of(kernel));
  if (!is_wanted) pcl_destroy_cuda_variant(variant);
  return CL_SUCCESS;
}

cl_int pcl_cuda_quick_variant(const pcl_launch *launch, const pcl_cuda_variant **out, pcl_text *log) {
  pcl_cuda_kernel *kernel = pcl_cuda_kernel_of(launch->executable, launch->kernel);
  for (*out = NULL;;) {
    pcl_acquire(pcl_lock_of(kernel));
    const uint32_t existing = kernel->quick_count;
    for (uint32_t i = 0; !*out && i < existing; i++)
      if (pcl_cuda_variant_serves(kernel->quick[i], launch)) *out = kernel->quick[i];
    pcl_unlock(pcl_lock_of(kernel));
    if (*out) return CL_SUCCESS;
    PCL_TRY(add_quick_variant(kernel, launch, existing, log));
  }
}

static cl_int run_initialiser(pcl_cuda_executable *executable, pcl_key *key, pcl_text *log) {
  const pcl_kernel_info *kernel = &pcl_initialiser_kernel;
  pcl_cuda_variant *variant = NULL;
  pcl_carried_key(kernel, key);
  if (!load_carried(executable, kernel, key, &variant))
    PCL_TRY(pcl_obtain_cuda_variant(&executable->origin, kernel, key, 0, &variant, log));
  pcl_launch_header one_item = {{1, 1, 1}, {0}, {1, 1, 1}, {1, 1, 1}, 1, .variables = executable->variables_address};
  cl_int status = pcl_launch_on_card((pcl_cuda_choice){variant, 0}, &(pcl_launch){.block = &one_item}, log);
  if (status == CL_SUCCESS) status = pcl_finish_card(log);
  pcl_destroy_cuda_variant(variant);
  return status;
}

static cl_int create_variables(pcl_cuda_executable *executable, pcl_text *log) {
  const pcl_kernel_table *table = executable->base.module.table;
  if (!table->variables_size) return CL_SUCCESS;
  pcl_allocation *memory = &executable->variables;
  if (pcl_cuda_memory_ops.allocate(table->variables_size + table->variables_alignment, memory, log) != CL_SUCCESS)
    return CL_OUT_OF_RESOURCES;
  executable->variables_address = pcl_round_up(memory->address, table->variables_alignment);
  const pcl_device_transfer whole = {.to = {memory, memory->address, 0, 0}, .extent = {memory->size, 1, 1}};
  PCL_TRY(pcl_cuda_memory_ops.fill(&whole, (pcl_bytes){"", 1}, log));
  pcl_key key;
  const cl_int status =
      pcl_key_allocate(&pcl_initialiser_kernel, &key) ? run_initialiser(executable, &key, log) : CL_OUT_OF_HOST_MEMORY;
  pcl_key_free(&key);
  return status;
}

static void destroy_kernel(pcl_cuda_kernel *kernel) {
  for (pcl_cuda_variant *variant = kernel->variants, *next; variant; variant = next) {
    next = variant->next;
    pcl_destroy_cuda_variant(variant);
  }
  pcl_drop_mark(kernel->trial.start);
  pcl_drop_mark(kernel->trial.end);
  pcl_free(kernel->search.contest);
  pcl_key_free(&kernel->tuning.steady);
}

static void destroy_keeping_module(pcl_cuda_executable *executable) {
  for (uint32_t k = 0; k < executable->base.module.table->kernel_count; k++) destroy_kernel(&executable->kernels[k]);
  if (executable->carried.data != executable->base.module.code.data) pcl_free(executable->carried.data);
  if (executable->variables.address) pcl_cuda_memory_ops.deallocate(&executable->variables);
  pcl_free(executable);
}

static void destroy_executable(void *object) {
  const pcl_module module = ((pcl_executable *)object)->module;
  destroy_keeping_module(object);
  pcl_module_free(module);
}

cl_int pcl_cuda_load(pcl_module module, pcl_executable **out, pcl_text *log) {
  const uint32_t count = module.table->kernel_count;
  pcl_cuda_executable *executable = pcl_allocate(1, sizeof *executable + count * sizeof(pcl_cuda_kernel));
  if (!executable) return CL_OUT_OF_HOST_MEMORY;
  executable->base.module = module;
  executable->origin = pcl_code_origin_of(module.bitcode, &pcl_cuda_generator, (uint32_t)pcl_card.capability);
  if (module.code.data && pcl_carried_code_suits(module.code, &executable->origin)) executable->carried = module.code;
  cl_int status = create_variables(executable, log);
  for (uint32_t k = 0; k < count && status == CL_SUCCESS; k++)
    if (!pcl_key_allocate(&module.table->kernels[k], &executable->kernels[k].tuning.steady))
      status = CL_OUT_OF_HOST_MEMORY;
  if (status != CL_SUCCESS) {
    destroy_keeping_module(executable);
    return status;
  }
  pcl_object_init(&executable->base.object, PCL_OBJECT_INTERNAL, PCL_LIBRARY_REFERENCE, destroy_executable);
  *out = &executable->base;
  return CL_SUCCESS;
}
