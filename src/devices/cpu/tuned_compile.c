#include "src/devices/cpu/tuned_compile.h"

#include "src/base/log.h"
#include "src/base/memory.h"
#include "src/base/os.h"
#include "src/base/sync.h"

typedef struct tuned_compile {
  pcl_task task;
  pcl_cpu_executable *executable;  // retained
  pcl_cpu_kernel *kernel;
  const pcl_kernel_info *info;
  pcl_cpu_variant *variant;
  uint32_t round, form;
} tuned_compile;

// A failure is harmless: the kernel carries on with the variants that it has.
static void run_tuned_compile(pcl_task *task) {
  tuned_compile *job = (tuned_compile *)task;
  pcl_cpu_kernel *kernel = job->kernel;
  const bool is_abandoned =
      atomic_load_explicit(&job->executable->base.object.references, memory_order_relaxed) == PCL_LIBRARY_REFERENCE;
  const uint64_t start = pcl_now_ns();

  pcl_text log = {0};
  const bool compiled = !is_abandoned && pcl_variant_compile(job->variant, &job->executable->origin, job->info,
                                                             job->form, &log) == CL_SUCCESS;
  if (!compiled && !is_abandoned)
    pcl_log(PCL_LOG_WARNING, "kernel %s could not be tuned: %s", job->info->name,
            log.size ? pcl_first_line(&log) : "out of host memory");
  pcl_text_clear(&log);

  pcl_acquire(pcl_lock_of(kernel));
  pcl_tuning_note_tuned_compile(&kernel->tuning, job->round, pcl_now_ns() - start, job->variant->form_count);
  const bool is_wanted = compiled && job->round == kernel->tuning.round;
  if (is_wanted) kernel->candidate = job->variant;
  kernel->is_compiling = false;
  pcl_unlock(pcl_lock_of(kernel));
  if (!is_wanted) pcl_variant_destroy(job->variant);
  pcl_release(job->executable);
  pcl_free(job);
}

pcl_task *pcl_plan_tuned_compile(pcl_cpu_kernel *kernel, const pcl_launch *launch) {
  const uint32_t form = kernel->is_compiling || kernel->candidate ? 0 : pcl_tuning_next_form(&kernel->tuning);
  tuned_compile *job = form ? pcl_allocate(1, sizeof *job) : NULL;
  pcl_cpu_variant *variant = job ? pcl_variant_create(launch->kernel) : NULL;
  if (!variant) {
    if (job) pcl_free(job);
    return NULL;
  }
  pcl_key_copy(&variant->key, &kernel->tuning.steady);
  *job = (tuned_compile){.task.run = run_tuned_compile,
                         .executable = pcl_retain(launch->executable),
                         .kernel = kernel,
                         .info = launch->kernel,
                         .variant = variant,
                         .round = kernel->tuning.round,
                         .form = form};
  kernel->is_compiling = true;
  return &job->task;
}
