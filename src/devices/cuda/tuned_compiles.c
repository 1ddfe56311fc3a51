#include "src/devices/cuda/tuned_compiles.h"

#include "src/base/arithmetic.h"
#include "src/base/background.h"
#include "src/base/log.h"
#include "src/base/settings.h"
#include "src/base/sync.h"

typedef struct compiler {
  pcl_task task;
  pcl_tuned_compiles *compiles;
} compiler;

struct pcl_tuned_compiles {
  pcl_object object;                // with a reference for each compiler
  pcl_cuda_executable *executable;  // retained
  const pcl_kernel_info *info;
  pcl_key key;
  uint32_t round, count;
  atomic_uint last_form;  // that a compiler has taken
  compiler compilers[PCL_PTX_MAX_FORMS];
};

// The pool's threads that are compiling, for all kernels.
static atomic_uint borrowed_threads;

static void destroy_compiles(void *object) {
  pcl_tuned_compiles *compiles = object;
  pcl_release(compiles->executable);
  pcl_key_free(&compiles->key);
  pcl_free(compiles);
}

// Returns whether there may be more to do. A failure is harmless: the kernel has its other variants.
static bool compile_next_form(pcl_tuned_compiles *compiles, pcl_cuda_kernel *kernel) {
  const uint32_t form = atomic_fetch_add_explicit(&compiles->last_form, 1, memory_order_relaxed) + 1;
  const bool is_abandoned = atomic_load_explicit(&compiles->executable->base.object.references, memory_order_relaxed) ==
                            PCL_LIBRARY_REFERENCE;
  if (form > PCL_PTX_MAX_FORMS || is_abandoned) return false;
  pcl_text log = {0};
  pcl_cuda_variant *variant = NULL;
  if (pcl_obtain_cuda_variant(&compiles->executable->origin, compiles->info, &compiles->key, form, &variant, &log) !=
          CL_SUCCESS &&
      log.size)
    pcl_log(PCL_LOG_WARNING, "kernel %s could not be tuned: %s", compiles->info->name, pcl_first_line(&log));
  pcl_text_clear(&log);

  pcl_acquire(pcl_lock_of(kernel));
  const bool is_wanted = variant && kernel->tuning.round == compiles->round;
  if (is_wanted) {
    pcl_keep_cuda_variant(kernel, variant);
    pcl_contest_enter(kernel->search.contest, variant);
  }
  pcl_unlock(pcl_lock_of(kernel));
  if (!is_wanted) pcl_destroy_cuda_variant(variant);
  return is_wanted;
}

static void run_compiler(pcl_task *task) {
  pcl_tuned_compiles *compiles = ((compiler *)task)->compiles;
  pcl_cuda_kernel *kernel = pcl_cuda_kernel_of(&compiles->executable->base, compiles->info);
  while (compile_next_form(compiles, kernel)) continue;
  pcl_acquire(pcl_lock_of(kernel));
  if (kernel->tuning.round == compiles->round) kernel->search.compilers--;
  pcl_unlock(pcl_lock_of(kernel));
  if (task != &compiles->compilers[0].task) atomic_fetch_sub_explicit(&borrowed_threads, 1, memory_order_relaxed);
  pcl_release(compiles);
}

// Half of the pool stays free for commands. An application's job system is not for work that nothing waits for.
static bool borrow_thread(void) {
  const unsigned most = pcl_host.jobs.submit ? 0 : (unsigned)pcl_max(pcl_pool_worker_count() / 2, 1) - 1;
  if (atomic_fetch_add_explicit(&borrowed_threads, 1, memory_order_relaxed) < most) return true;
  atomic_fetch_sub_explicit(&borrowed_threads, 1, memory_order_relaxed);
  return false;
}

pcl_tuned_compiles *pcl_plan_tuned_compiles(const pcl_launch *launch) {
  pcl_cuda_kernel *kernel = pcl_cuda_kernel_of(launch->executable, launch->kernel);
  pcl_tuned_compiles *compiles = pcl_allocate(1, sizeof *compiles);
  pcl_contest *contest = pcl_allocate(1, sizeof *contest);
  if (!compiles || !contest || !pcl_key_allocate(launch->kernel, &compiles->key)) {
    pcl_free(compiles);
    pcl_free(contest);
    return NULL;
  }
  pcl_key_copy(&compiles->key, &kernel->tuning.steady);
  compiles->executable = pcl_retain(launch->executable);
  compiles->info = launch->kernel;
  compiles->round = kernel->tuning.round;
  do {
    compiles->compilers[compiles->count++] = (compiler){.task.run = run_compiler, .compiles = compiles};
  } while (compiles->count < PCL_PTX_MAX_FORMS && borrow_thread());
  pcl_object_init(&compiles->object, PCL_OBJECT_INTERNAL, compiles->count * PCL_LIBRARY_REFERENCE, destroy_compiles);
  kernel->search.contest = contest;
  kernel->search.compilers = compiles->count;
  kernel->tuning.forms_requested = PCL_PTX_MAX_FORMS;
  return compiles;
}

void pcl_start_tuned_compiles(pcl_tuned_compiles *compiles) {
  for (uint32_t i = 1; i < compiles->count; i++)
    if (!pcl_pool_post(&compiles->compilers[i].task)) pcl_background_post(&compiles->compilers[i].task);
  pcl_background_post(&compiles->compilers[0].task);
}
