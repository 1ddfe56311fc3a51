#include "src/devices/cpu/tuned_compile.h"

#include "src/base/log.h"
#include "src/base/memory.h"
#include "src/base/os.h"
#include "src/base/precompiled.h"
#include "src/base/sync.h"

typedef struct tuned_compile {
  pcl_task task;
  pcl_cpu_executable *executable;  // retained
  pcl_cpu_kernel *kernel;
  const pcl_kernel_info *info;
  pcl_cpu_variant *variant;
  uint32_t round, form;
} tuned_compile;

// The source of a precompiled program must give the module that it gave then, or results could change on the way.
static cl_int translate_again(const pcl_linked_module *linked, pcl_bytes *out, pcl_text *log) {
  pcl_module module = {0};
  pcl_fork_block();
  const cl_int status = pcl_the_compiler.build(&linked->language, &linked->source, &module, log);
  pcl_fork_unblock();
  pcl_free(module.table);
  *out = module.bitcode;
  const pcl_digest found = pcl_digest_add((pcl_digest){0}, module.bitcode);
  if (status != CL_SUCCESS || pcl_digests_equal(found, pcl_read_precompiled(linked->program).cpu.bitcode))
    return status;
  pcl_text_clear(log);
  pcl_text_format(log, "its source no longer gives what was precompiled");
  return CL_BUILD_PROGRAM_FAILURE;
}

static pcl_bytes late_bitcode(pcl_cpu_executable *executable, pcl_text *log) {
  pcl_acquire(pcl_lock_of(executable));
  pcl_bytes bitcode = executable->late_bitcode;
  pcl_unlock(pcl_lock_of(executable));
  if (bitcode.data) return bitcode;

  pcl_bytes made;
  const bool is_made = translate_again(executable->base.module.linked, &made, log) == CL_SUCCESS;
  if (!is_made) atomic_store_explicit(&executable->is_final, true, memory_order_relaxed);
  pcl_acquire(pcl_lock_of(executable));
  if (is_made && !executable->late_bitcode.data) executable->late_bitcode = made;
  bitcode = executable->late_bitcode;
  pcl_unlock(pcl_lock_of(executable));
  if (bitcode.data != made.data) pcl_free(made.data);
  return bitcode;
}

static bool compile(const tuned_compile *job, pcl_text *log) {
  pcl_code_origin origin = job->executable->origin;
  if (!origin.bitcode.data) origin.bitcode = late_bitcode(job->executable, log);
  return origin.bitcode.data && pcl_variant_compile(job->variant, &origin, job->info, job->form, log) == CL_SUCCESS;
}

// A failure is harmless: the kernel carries on with the variants that it has.
static void run_tuned_compile(pcl_task *task) {
  tuned_compile *job = (tuned_compile *)task;
  pcl_cpu_kernel *kernel = job->kernel;
  const bool is_abandoned =
      atomic_load_explicit(&job->executable->base.object.references, memory_order_relaxed) == PCL_LIBRARY_REFERENCE;
  const uint64_t start = pcl_now_ns();

  pcl_text log = {0};
  const bool compiled = !is_abandoned && compile(job, &log);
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
  const bool may_start = !kernel->is_compiling && !kernel->candidate && !(launch->tools & PCL_UNOPTIMISED_TOOLS) &&
                         !pcl_cpu_is_final(pcl_cpu_executable_of(launch));
  const uint32_t form = may_start ? pcl_tuning_next_form(&kernel->tuning) : 0;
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
