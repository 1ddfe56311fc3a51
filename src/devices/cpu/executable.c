#include "src/devices/cpu/executable.h"

#include <stdatomic.h>

#include "src/base/arithmetic.h"
#include "src/base/background.h"
#include "src/base/cache.h"
#include "src/base/log.h"
#include "src/base/memory.h"
#include "src/base/os.h"
#include "src/base/status.h"
#include "src/base/storage.h"
#include "src/base/sync.h"
#include "src/devices/common/carried_code.h"
#include "src/devices/common/tuning.h"
#include "src/devices/common/tuning_results.h"
#include "src/devices/cpu/program_variables.h"

enum {
  MAX_EXTRAPOLATION = 2,  // a time says little of launches more than this many times larger
  MAX_SLOWDOWN = 4,       // of the estimate in one launch, so that being preempted does not upset it
  MAX_UNTIMED_LAUNCHES = 15,
};

// All under pcl_lock_of(the kernel), except that the atomics are also read without it.
typedef struct cpu_kernel {
  pcl_cpu_variant *quick[PCL_MAX_QUICK_VARIANTS];
  uint32_t quick_count;
  pcl_cpu_variant *best, *candidate;  // tuned, both for tuning.steady
  bool is_compiling;
  bool has_asked_cache;  // for a result of tuning, in this round
  pcl_tuning tuning;
  _Atomic uint64_t largest_launch, picoseconds_per_item;
  atomic_uint untimed_launches;  // since the last timed one
} cpu_kernel;

typedef struct cpu_executable {
  pcl_executable base;
  pcl_code_origin origin;
  pcl_bytes carried;  // the module's code if that suits, or our own once exported; under pcl_lock_of(the executable)
  pcl_program_variables variables;
  cpu_kernel kernels[];  // as in the kernel table
} cpu_executable;

typedef struct tuned_compile {
  pcl_task task;
  cpu_executable *executable;  // retained
  const pcl_kernel_info *info;
  pcl_cpu_variant *variant;
  uint32_t round, form;
} tuned_compile;

static cpu_kernel *find_kernel(pcl_executable *executable, const pcl_kernel_info *info) {
  return &((cpu_executable *)executable)->kernels[info - executable->module.table->kernels];
}

// Empties the slot. Returns the variant if that was its last user, to be destroyed once the lock is released.
static pcl_cpu_variant *give_up(pcl_cpu_variant **slot) {
  pcl_cpu_variant *variant = *slot;
  *slot = NULL;
  return variant && --variant->users == 0 ? variant : NULL;
}

// A failure is harmless: the kernel carries on with the variants that it has.
static void run_tuned_compile(pcl_task *task) {
  tuned_compile *job = (tuned_compile *)task;
  cpu_kernel *kernel = find_kernel(&job->executable->base, job->info);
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

// Under the lock. NULL if it is not time for another tuned variant.
static tuned_compile *plan_tuned_compile(cpu_kernel *kernel, const pcl_launch *launch) {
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
                         .info = launch->kernel,
                         .variant = variant,
                         .round = kernel->tuning.round,
                         .form = form};
  kernel->is_compiling = true;
  return job;
}

// Under the lock. NULL if no variant serves the launch.
static pcl_cpu_variant *take_variant(cpu_kernel *kernel, const pcl_launch *launch) {
  pcl_cpu_variant *chosen = kernel->candidate ? kernel->candidate : kernel->best;
  if (chosen && !pcl_key_serves(&chosen->key, launch)) chosen = NULL;
  for (uint32_t i = 0; !chosen && i < kernel->quick_count; i++)
    if (pcl_key_serves(&kernel->quick[i]->key, launch)) chosen = kernel->quick[i];
  if (chosen) chosen->users++;
  return chosen;
}

static pcl_bytes carried_code(cpu_executable *executable) {
  pcl_acquire(pcl_lock_of(executable));
  const pcl_bytes carried = executable->carried;
  pcl_unlock(pcl_lock_of(executable));
  return carried;
}

// Carried code needs no compiler. It does not serve every launch, so it never takes the generic variant's place.
static cl_int make_quick_variant(pcl_cpu_variant *variant, const pcl_launch *launch, uint32_t existing, pcl_text *log) {
  cpu_executable *executable = (cpu_executable *)launch->executable;
  const pcl_bytes record = pcl_carried_record(carried_code(executable), executable->base.module.table, launch->kernel);
  pcl_carried_key(launch->kernel, &variant->key);
  const bool may_be_carried = existing + 1 < PCL_MAX_QUICK_VARIANTS && pcl_key_serves(&variant->key, launch);
  if (may_be_carried && pcl_variant_load(variant, record, 0)) return CL_SUCCESS;
  pcl_quick_key(launch, existing, &variant->key);
  return pcl_variant_compile(variant, &executable->origin, launch->kernel, 0, log);
}

// Threads may race to do this. The loser's variant is dropped, and it looks again.
static cl_int add_quick_variant(cpu_kernel *kernel, pcl_launch *launch, uint32_t *existing, pcl_text *log) {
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

// Widens the variant's key to that of the result, and loads the winner's code if a tuned form won.
static bool recall_winner(const pcl_launch *launch, pcl_cpu_variant *winner, pcl_tuning_result *out) {
  const pcl_code_origin *origin = &((const cpu_executable *)launch->executable)->origin;
  return pcl_recall_tuning(origin, launch->kernel, &winner->key, out) &&
         (!out->best_form || pcl_variant_find(winner, origin, launch->kernel, out->best_form));
}

// Takes up the search where an earlier process left it. Called under the lock, which it releases for a while. Returns
// a variant to destroy, or NULL.
static pcl_cpu_variant *resume_tuning(cpu_kernel *kernel, const pcl_launch *launch) {
  kernel->has_asked_cache = true;
  pcl_cpu_variant *winner = pcl_cache_is_on() ? pcl_variant_create(launch->kernel) : NULL;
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
  pcl_tuning_note_quick_compile(tuning, winner->compile_ns,
                                false);  // so that further forms wait until they are paid for
  kernel->best = winner;
  return NULL;
}

cl_int pcl_cpu_prepare(pcl_launch *launch, pcl_text *log) {
  cpu_kernel *kernel = find_kernel(launch->executable, launch->kernel);
  launch->block->variables = ((cpu_executable *)launch->executable)->variables.address;
  launch->facts = pcl_launch_facts(launch);
  pcl_cpu_variant *old_best = NULL, *old_candidate = NULL;

  pcl_lock *lock = pcl_lock_of(kernel);
  pcl_acquire(lock);
  if (pcl_tuning_observe(&kernel->tuning, launch)) {
    old_best = give_up(&kernel->best);
    old_candidate = give_up(&kernel->candidate);
    kernel->has_asked_cache = false;
  }
  pcl_cpu_variant *unwanted = kernel->has_asked_cache ? NULL : resume_tuning(kernel, launch);
  launch->code = take_variant(kernel, launch);
  tuned_compile *job = plan_tuned_compile(kernel, launch);
  uint32_t quick_count = kernel->quick_count;
  pcl_unlock(lock);

  pcl_variant_destroy(old_best);
  pcl_variant_destroy(old_candidate);
  pcl_variant_destroy(unwanted);
  if (job) pcl_background_post(&job->task);
  while (!launch->code) PCL_TRY(add_quick_variant(kernel, launch, &quick_count, log));

  return CL_SUCCESS;
}

// Under the lock.
static void credit_time(cpu_kernel *kernel, pcl_launch *launch) {
  pcl_tuning_credit(&kernel->tuning, launch->busy_ns - launch->credited_ns);
  launch->credited_ns = launch->busy_ns;
}

// Under the lock. Returns the loser if that was its last user.
static pcl_cpu_variant *end_trial(cpu_kernel *kernel, pcl_verdict verdict) {
  if (verdict == PCL_CANDIDATE_LOSES) return give_up(&kernel->candidate);
  pcl_cpu_variant *loser = give_up(&kernel->best);
  kernel->best = kernel->candidate;
  kernel->candidate = NULL;
  return loser;
}

bool pcl_cpu_is_proven(const pcl_launch *launch) {
  const cpu_kernel *kernel = find_kernel(launch->executable, launch->kernel);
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
  cpu_kernel *kernel = find_kernel(launch->executable, launch->kernel);
  pcl_cpu_variant *current = launch->code;
  pcl_lock *lock = pcl_lock_of(kernel);
  pcl_acquire(lock);
  credit_time(kernel, launch);
  // The launch is still a user of the loser.
  const bool loses = was_far_slower && current == kernel->candidate;
  if (loses) end_trial(kernel, pcl_tuning_reject(&kernel->tuning));
  pcl_cpu_variant *offered = take_variant(kernel, launch);
  tuned_compile *job = kernel->best ? NULL : plan_tuned_compile(kernel, launch);
  pcl_unlock(lock);
  if (job) pcl_background_post(&job->task);

  const bool changes = offered && offered != current && (offered->is_tuned || loses) &&
                       can_take_over(offered, launch) && pcl_thread_arena(pcl_cpu_arena_size(launch, offered));
  launch->code = changes ? offered : current;
  launch->changed_code |= changes || loses;
  pcl_acquire(lock);
  pcl_cpu_variant *unused = give_up(changes ? &current : &offered);
  pcl_unlock(lock);
  pcl_variant_destroy(unused);
}

static void update_estimate(cpu_kernel *kernel, uint64_t busy_ns, uint64_t items) {
  const uint64_t previous = atomic_load_explicit(&kernel->picoseconds_per_item, memory_order_relaxed);
  const uint64_t measured = pcl_divide_up(busy_ns * 1000, items);
  const uint64_t largest = atomic_load_explicit(&kernel->largest_launch, memory_order_relaxed);
  atomic_store_explicit(&kernel->picoseconds_per_item, previous ? pcl_min(measured, MAX_SLOWDOWN * previous) : measured,
                        memory_order_relaxed);
  atomic_store_explicit(&kernel->largest_launch, pcl_max(largest, items), memory_order_relaxed);
}

uint64_t pcl_cpu_expected_ns(const pcl_launch *launch, uint64_t items) {
  cpu_kernel *kernel = find_kernel(launch->executable, launch->kernel);
  const uint64_t largest = atomic_load_explicit(&kernel->largest_launch, memory_order_relaxed);
  if (!largest || items / MAX_EXTRAPOLATION > largest) return UINT64_MAX;
  return pcl_saturating_mad(items, atomic_load_explicit(&kernel->picoseconds_per_item, memory_order_relaxed), 0) / 1000;
}

bool pcl_cpu_is_freshly_timed(const pcl_launch *launch) {
  cpu_kernel *kernel = find_kernel(launch->executable, launch->kernel);
  return atomic_load_explicit(&kernel->untimed_launches, memory_order_relaxed) < MAX_UNTIMED_LAUNCHES;
}

// Under the lock.
static pcl_task *plan_remembering(const cpu_kernel *kernel, const pcl_launch *launch) {
  const pcl_tuning *tuning = &kernel->tuning;
  const pcl_tuning_result result = {kernel->best ? kernel->best->form : 0, tuning->forms_requested, tuning->form_count};
  return pcl_plan_remembering(&((const cpu_executable *)launch->executable)->origin, launch->kernel, &tuning->steady,
                              result);
}

void pcl_cpu_retire(pcl_launch *launch) {
  cpu_kernel *kernel = find_kernel(launch->executable, launch->kernel);
  pcl_cpu_variant *used = launch->code, *loser = NULL;
  pcl_task *remembering = NULL;
  const uint64_t items = pcl_item_count(launch->block);

  pcl_lock *lock = pcl_lock_of(kernel);
  pcl_acquire(lock);
  const unsigned untimed = atomic_load_explicit(&kernel->untimed_launches, memory_order_relaxed);
  atomic_store_explicit(&kernel->untimed_launches, launch->busy_ns ? 0 : untimed + 1, memory_order_relaxed);
  if (launch->busy_ns) {
    pcl_tuning_credit(&kernel->tuning, untimed * pcl_min(launch->busy_ns, PCL_BRIEF_NS));
    update_estimate(kernel, launch->busy_ns, items);
    credit_time(kernel, launch);
    const pcl_verdict verdict = launch->changed_code
                                    ? PCL_UNDECIDED
                                    : pcl_tuning_note_run(&kernel->tuning, used == kernel->candidate,
                                                          used->tile.is_serial, launch->elapsed_ns, items);
    if (verdict != PCL_UNDECIDED) {
      loser = end_trial(kernel, verdict);
      remembering = plan_remembering(kernel, launch);
    }
  }
  pcl_cpu_variant *unused = give_up(&used);
  pcl_unlock(lock);
  pcl_variant_destroy(loser);
  pcl_variant_destroy(unused);
  if (remembering) pcl_background_post(remembering);
}

// Threads may race to do this, and all get the winner's code.
cl_int pcl_cpu_export_code(pcl_executable *base, pcl_bytes *out) {
  cpu_executable *executable = (cpu_executable *)base;
  *out = carried_code(executable);
  if (out->data) return CL_SUCCESS;
  pcl_bytes made;
  PCL_TRY(pcl_make_carried_code(&executable->origin, base->module.table, &made));
  pcl_acquire(pcl_lock_of(executable));
  if (!executable->carried.data) executable->carried = made;
  *out = executable->carried;
  pcl_unlock(pcl_lock_of(executable));
  if (out->data != made.data) pcl_free(made.data);
  return CL_SUCCESS;
}

static void destroy_keeping_module(cpu_executable *executable) {
  for (uint32_t k = 0; k < executable->base.module.table->kernel_count; k++) {
    cpu_kernel *kernel = &executable->kernels[k];
    for (uint32_t i = 0; i < kernel->quick_count; i++) pcl_variant_destroy(kernel->quick[i]);
    pcl_variant_destroy(kernel->best);
    pcl_variant_destroy(kernel->candidate);
    pcl_key_free(&kernel->tuning.steady);
  }
  if (executable->carried.data != executable->base.module.code.data) pcl_free(executable->carried.data);
  pcl_free(executable->variables.memory);
  pcl_free(executable);
}

static void destroy_executable(void *object) {
  const pcl_module module = ((cpu_executable *)object)->base.module;
  destroy_keeping_module(object);
  pcl_module_free(module);
}

cl_int pcl_cpu_executable_create(pcl_module module, pcl_cpu_level level, pcl_executable **out, pcl_text *log) {
  const uint32_t count = module.table->kernel_count;
  cpu_executable *executable = pcl_allocate(1, sizeof *executable + count * sizeof(cpu_kernel));
  if (!executable) return CL_OUT_OF_HOST_MEMORY;
  executable->base.module = module;
  executable->origin = pcl_code_origin_of(module.bitcode, &pcl_cpu_generator, level);
  if (module.code.data && pcl_carried_code_suits(module.code, &executable->origin)) executable->carried = module.code;
  cl_int status =
      pcl_create_program_variables(module.table, &executable->origin, executable->carried, &executable->variables, log);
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
