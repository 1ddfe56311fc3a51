#include "src/devices/cpu/choice.h"

#include "src/base/background.h"
#include "src/base/status.h"
#include "src/base/storage.h"
#include "src/base/sync.h"
#include "src/devices/common/carried_code.h"
#include "src/devices/cpu/saved_tuning.h"
#include "src/devices/cpu/tuned_compile.h"

// Empties the slot. Returns the variant if that was its last user, to be destroyed once the lock is released.
static pcl_cpu_variant *give_up(pcl_cpu_variant **slot) {
  pcl_cpu_variant *variant = *slot;
  *slot = NULL;
  return variant && --variant->users == 0 ? variant : NULL;
}

// Under the lock. NULL if no variant serves the launch.
static pcl_cpu_variant *take_variant(pcl_cpu_kernel *kernel, const pcl_launch *launch) {
  pcl_cpu_variant *chosen = kernel->candidate ? kernel->candidate : kernel->best;
  if (chosen && !pcl_key_serves(&chosen->key, launch)) chosen = NULL;
  for (pcl_cpu_variant *linked = kernel->linked; !chosen && linked; linked = linked->next)
    if (pcl_key_serves(&linked->key, launch)) chosen = linked;
  for (uint32_t i = 0; !chosen && i < kernel->quick_count; i++)
    if (pcl_key_serves(&kernel->quick[i]->key, launch)) chosen = kernel->quick[i];
  if (chosen) chosen->users++;
  return chosen;
}

// Carried code needs no compiler. It does not serve every launch, so it never takes the generic variant's place.
static cl_int make_quick_variant(pcl_cpu_variant *variant, const pcl_launch *launch, uint32_t existing, pcl_text *log) {
  pcl_cpu_executable *executable = pcl_cpu_executable_of(launch);
  const pcl_bytes carried = pcl_kept_code(&executable->base, &executable->carried);
  const pcl_bytes record = pcl_carried_record(carried, executable->base.module.table, launch->kernel);
  pcl_carried_key(launch->kernel, &variant->key);
  const bool may_be_carried =
      !executable->origin.tools && existing + 1 < PCL_MAX_QUICK_VARIANTS && pcl_key_serves(&variant->key, launch);
  if (may_be_carried && pcl_variant_load(variant, record, 0)) return CL_SUCCESS;
  pcl_quick_key(launch, existing, &variant->key);
  return pcl_variant_compile(variant, &executable->origin, launch->kernel, 0, log);
}

// Threads may race to do this. The loser's variant is dropped, and it looks again.
static cl_int add_quick_variant(pcl_cpu_kernel *kernel, pcl_launch *launch, uint32_t *existing, pcl_text *log) {
  pcl_cpu_variant *variant = pcl_variant_create(launch->kernel);
  if (!variant) return CL_OUT_OF_HOST_MEMORY;
  const cl_int status = make_quick_variant(variant, launch, *existing, log);

  pcl_acquire(pcl_lock_of(kernel));
  const bool is_wanted = status == CL_SUCCESS && kernel->quick_count == *existing;
  if (is_wanted) {
    kernel->quick[kernel->quick_count++] = variant;
    pcl_tuning_note_quick_compile(&kernel->tuning, variant->compile_ns, variant->tile.is_nearly_best);
  }
  if (status == CL_SUCCESS) launch->code = take_variant(kernel, launch);
  *existing = kernel->quick_count;
  pcl_unlock(pcl_lock_of(kernel));
  if (!is_wanted) pcl_variant_destroy(variant);
  return status;
}

cl_int pcl_cpu_prepare(pcl_launch *launch, pcl_text *log) {
  pcl_cpu_kernel *kernel = pcl_cpu_kernel_of(launch);
  launch->block->variables = pcl_cpu_executable_of(launch)->variables.address;
  launch->facts = pcl_launch_facts(launch);
  pcl_cpu_variant *old_best = NULL, *old_candidate = NULL;

  pcl_lock *lock = pcl_lock_of(kernel);
  pcl_acquire(lock);
  if (pcl_tuning_observe(&kernel->tuning, launch)) {
    old_best = give_up(&kernel->best);
    old_candidate = give_up(&kernel->candidate);
    kernel->has_asked_cache = false;
  }
  pcl_cpu_variant *unwanted = kernel->has_asked_cache ? NULL : pcl_resume_tuning(kernel, launch);
  launch->code = take_variant(kernel, launch);
  pcl_task *compile = pcl_plan_tuned_compile(kernel, launch);
  uint32_t quick_count = kernel->quick_count;
  pcl_unlock(lock);

  pcl_variant_destroy(old_best);
  pcl_variant_destroy(old_candidate);
  pcl_variant_destroy(unwanted);
  if (compile) pcl_background_post(compile);
  while (!launch->code) PCL_TRY(add_quick_variant(kernel, launch, &quick_count, log));

  return CL_SUCCESS;
}

// Under the lock.
static void credit_time(pcl_cpu_kernel *kernel, pcl_launch *launch) {
  pcl_tuning_credit(&kernel->tuning, launch->busy_ns - launch->credited_ns);
  launch->credited_ns = launch->busy_ns;
}

// Under the lock. Returns the loser if that was its last user.
static pcl_cpu_variant *end_trial(pcl_cpu_kernel *kernel, pcl_verdict verdict) {
  if (verdict == PCL_CANDIDATE_LOSES) return give_up(&kernel->candidate);
  pcl_cpu_variant *loser = give_up(&kernel->best);
  kernel->best = kernel->candidate;
  kernel->candidate = NULL;
  return loser;
}

bool pcl_cpu_is_proven(const pcl_launch *launch) {
  if (pcl_cpu_is_final(pcl_cpu_executable_of(launch))) return true;
  const pcl_cpu_kernel *kernel = pcl_cpu_kernel_of(launch);
  pcl_acquire(pcl_lock_of(kernel));
  const bool is_best = launch->code == kernel->best;
  pcl_unlock(pcl_lock_of(kernel));
  return is_best;
}

// Where the runtime cuts the groups, they were cut for the current code.
static bool can_take_over(const pcl_cpu_variant *next, const pcl_launch *launch) {
  const pcl_tile_shape *current = &((const pcl_cpu_variant *)launch->code)->tile;
  if (launch->kernel->observes_group) return !current->takes_any_groups && !next->tile.takes_any_groups;
  const uint32_t d = next->tile.order[0];
  const bool needs_whole = next->key.facts & ((unsigned)PCL_FACT_WHOLE_EXTENT << d);
  return d == current->order[0] && (!needs_whole || launch->block->local_size[d] % PCL_WHOLE_EXTENT == 0);
}

void pcl_cpu_improve(pcl_launch *launch, bool was_far_slower) {
  pcl_cpu_kernel *kernel = pcl_cpu_kernel_of(launch);
  pcl_cpu_variant *current = launch->code;
  pcl_lock *lock = pcl_lock_of(kernel);
  pcl_acquire(lock);
  credit_time(kernel, launch);
  // The launch is still a user of the loser.
  const bool loses = was_far_slower && current == kernel->candidate;
  if (loses) end_trial(kernel, pcl_tuning_reject(&kernel->tuning));
  pcl_cpu_variant *offered = take_variant(kernel, launch);
  pcl_task *compile = kernel->best ? NULL : pcl_plan_tuned_compile(kernel, launch);
  pcl_unlock(lock);
  if (compile) pcl_background_post(compile);

  const bool changes = offered && offered != current && (offered->is_tuned || loses) &&
                       can_take_over(offered, launch) && pcl_thread_arena(pcl_cpu_arena_size(launch, offered));
  launch->code = changes ? offered : current;
  launch->changed_code |= changes || loses;
  pcl_acquire(lock);
  pcl_cpu_variant *unused = give_up(changes ? &current : &offered);
  pcl_unlock(lock);
  pcl_variant_destroy(unused);
}

void pcl_cpu_retire(pcl_launch *launch) {
  pcl_cpu_kernel *kernel = pcl_cpu_kernel_of(launch);
  pcl_cpu_variant *used = launch->code, *loser = NULL;
  pcl_task *saving = NULL;
  const uint64_t items = pcl_item_count(launch->block);

  pcl_lock *lock = pcl_lock_of(kernel);
  pcl_acquire(lock);
  if (!launch->busy_ns) {
    pcl_note_untimed_launch(&kernel->estimate);
  } else {
    pcl_tuning_credit(&kernel->tuning, pcl_note_timed_launch(&kernel->estimate, launch->busy_ns, items));
    credit_time(kernel, launch);
    const pcl_verdict verdict = launch->changed_code
                                    ? PCL_UNDECIDED
                                    : pcl_tuning_note_run(&kernel->tuning, used == kernel->candidate,
                                                          used->tile.is_serial, launch->elapsed_ns, items);
    if (verdict != PCL_UNDECIDED) {
      loser = end_trial(kernel, verdict);
      saving = pcl_plan_saving_tuning(kernel, launch);
    }
  }
  pcl_cpu_variant *unused = give_up(&used);
  pcl_unlock(lock);
  pcl_variant_destroy(loser);
  pcl_variant_destroy(unused);
  if (saving) pcl_background_post(saving);
}
