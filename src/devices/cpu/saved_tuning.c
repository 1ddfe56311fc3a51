#include "src/devices/cpu/saved_tuning.h"

#include "src/base/cache.h"
#include "src/base/sync.h"
#include "src/devices/common/tuning_results.h"

// Widens the variant's key to that of the result, and loads the winner's code if a tuned form won.
static bool recall_winner(const pcl_launch *launch, pcl_cpu_variant *winner, pcl_tuning_result *out) {
  const pcl_code_origin *origin = &pcl_cpu_executable_of(launch)->origin;
  return pcl_recall_tuning(origin, launch->kernel, &winner->key, out) &&
         (!out->best_form || pcl_variant_find(winner, origin, launch->kernel, out->best_form));
}

pcl_cpu_variant *pcl_resume_tuning(pcl_cpu_kernel *kernel, const pcl_launch *launch) {
  kernel->has_asked_cache = true;
  const bool may_find = pcl_cache_is_on() && !pcl_cpu_is_final(pcl_cpu_executable_of(launch));
  pcl_cpu_variant *winner = may_find ? pcl_variant_create(launch->kernel) : NULL;
  if (!winner) return NULL;
  pcl_tuning *tuning = &kernel->tuning;
  pcl_key_copy(&winner->key, &tuning->steady);
  pcl_unlock(pcl_lock_of(kernel));
  pcl_tuning_result result;
  const bool is_found = recall_winner(launch, winner, &result);
  pcl_acquire(pcl_lock_of(kernel));
  if (!is_found || tuning->forms_requested || !pcl_key_covers(&winner->key, &tuning->steady)) return winner;

  pcl_key_copy(&tuning->steady, &winner->key);
  tuning->forms_requested = (uint32_t)pcl_max(result.forms_tried, 1);
  tuning->form_count = result.form_count;
  if (!result.best_form) return winner;
  // So that further forms wait until they are paid for.
  pcl_tuning_note_quick_compile(tuning, winner->compile_ns, false);
  kernel->best = winner;
  return NULL;
}

pcl_task *pcl_plan_saving_tuning(const pcl_cpu_kernel *kernel, const pcl_launch *launch) {
  const pcl_tuning *tuning = &kernel->tuning;
  const pcl_tuning_result result = {kernel->best ? kernel->best->form : 0, tuning->forms_requested, tuning->form_count};
  return pcl_plan_remembering(&pcl_cpu_executable_of(launch)->origin, launch->kernel, &tuning->steady, result);
}
