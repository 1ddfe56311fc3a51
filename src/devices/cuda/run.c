#include "src/devices/cuda/run.h"

#include "src/base/background.h"
#include "src/base/cache.h"
#include "src/base/log.h"
#include "src/base/status.h"
#include "src/base/sync.h"
#include "src/devices/common/tuning_results.h"
#include "src/devices/cuda/clock.h"
#include "src/devices/cuda/tuned_compiles.h"

enum {
  FACTS = PCL_FACT_SMALL_IDS | PCL_FACT_UNIFORM_GROUPS | PCL_FACT_DISJOINT_BUFFERS,
  LAUNCHES_BEFORE_TUNING = 10,
};

static const pcl_code_origin *origin_of(const pcl_launch *launch) {
  return &((const pcl_cuda_executable *)launch->executable)->origin;
}

// A result's best_form holds the shape too.
static pcl_cuda_choice recall_winner(const pcl_launch *launch, pcl_key *key, pcl_cuda_variant **out_variant) {
  pcl_tuning_result result;
  if (!pcl_recall_tuning(origin_of(launch), launch->kernel, key, &result)) return (pcl_cuda_choice){0};
  const uint32_t form = result.best_form / PCL_BLOCK_SHAPE_COUNT;
  const pcl_bytes record = pcl_find_code(origin_of(launch), launch->kernel, key, form);
  pcl_load_cuda_variant(record, launch->kernel, key, form, out_variant, NULL);
  pcl_free(record.data);
  return (pcl_cuda_choice){*out_variant, result.best_form % PCL_BLOCK_SHAPE_COUNT};
}

// Ends the search at once if an earlier process has done it.
static void consult_cache(pcl_cuda_kernel *kernel, const pcl_launch *launch) {
  pcl_key key;
  if (!pcl_key_allocate(launch->kernel, &key)) return;
  pcl_acquire(pcl_lock_of(kernel));
  pcl_key_copy(&key, &kernel->tuning.steady);
  pcl_unlock(pcl_lock_of(kernel));
  pcl_cuda_variant *variant = NULL;
  const pcl_cuda_choice winner = recall_winner(launch, &key, &variant);
  pcl_contest *contest = variant ? pcl_allocate(1, sizeof *contest) : NULL;

  pcl_acquire(pcl_lock_of(kernel));
  const bool is_wanted = contest && !kernel->search.contest && pcl_key_covers(&key, &kernel->tuning.steady);
  if (is_wanted) {
    pcl_key_copy(&kernel->tuning.steady, &key);
    kernel->tuning.forms_requested = PCL_PTX_MAX_FORMS;
    pcl_keep_cuda_variant(kernel, variant);
    pcl_contest_settle(contest, winner);
    kernel->search.contest = contest;
    kernel->search.is_over = true;
  }
  pcl_unlock(pcl_lock_of(kernel));
  pcl_key_free(&key);
  if (is_wanted) return;
  pcl_destroy_cuda_variant(variant);
  pcl_free(contest);
}

// Under the lock. Its variant is NULL if there is none that serves the launch.
static pcl_cuda_choice leader_for(const pcl_cuda_kernel *kernel, const pcl_launch *launch) {
  const pcl_contestant *leader = kernel->search.contest ? kernel->search.contest->leader : NULL;
  return leader && pcl_cuda_variant_serves(leader->choice.variant, launch) ? leader->choice : (pcl_cuda_choice){0};
}

// Returns the leading variant, if that serves the launch.
static const pcl_cuda_variant *advance_search(pcl_cuda_kernel *kernel, const pcl_launch *launch) {
  pcl_cuda_search *search = &kernel->search;
  pcl_contest *obsolete = NULL;
  pcl_acquire(pcl_lock_of(kernel));
  if (pcl_tuning_observe(&kernel->tuning, launch)) {
    obsolete = search->contest;
    *search = (pcl_cuda_search){0};
  }
  const bool asks_cache = !search->has_asked_cache && pcl_cache_is_on();
  search->has_asked_cache = true;
  const bool is_time = !search->contest && ++search->launches >= LAUNCHES_BEFORE_TUNING;
  pcl_tuned_compiles *compiles = is_time ? pcl_plan_tuned_compiles(launch) : NULL;
  const pcl_cuda_variant *leader = leader_for(kernel, launch).variant;
  pcl_unlock(pcl_lock_of(kernel));
  if (obsolete) pcl_free(obsolete);
  if (compiles) pcl_start_tuned_compiles(compiles);
  if (!asks_cache) return leader;
  consult_cache(kernel, launch);
  pcl_acquire(pcl_lock_of(kernel));
  leader = leader_for(kernel, launch).variant;
  pcl_unlock(pcl_lock_of(kernel));
  return leader;
}

cl_int pcl_cuda_prepare(pcl_launch *launch, pcl_text *log) {
  pcl_cuda_kernel *kernel = pcl_cuda_kernel_of(launch->executable, launch->kernel);
  launch->block->variables = ((pcl_cuda_executable *)launch->executable)->variables_address;
  launch->facts = pcl_launch_facts(launch) & FACTS;
  const pcl_cuda_variant *variant = advance_search(kernel, launch);
  if (!variant) PCL_TRY(pcl_cuda_quick_variant(launch, &variant, log));
  launch->code = (void *)variant;
  atomic_store_explicit(&kernel->is_quick_to_issue, !variant->traits.prints, memory_order_relaxed);
  return CL_SUCCESS;
}

bool pcl_cuda_is_brief(const pcl_launch *launch, const pcl_launch_header *header) {
  (void)header;
  return atomic_load_explicit(&pcl_cuda_kernel_of(launch->executable, launch->kernel)->is_quick_to_issue,
                              memory_order_relaxed);
}

// Learns from the timed launch, if the card has finished it. Called under the lock, which it releases for a while.
static void collect_trial(pcl_cuda_kernel *kernel) {
  const pcl_cuda_trial trial = kernel->trial;
  kernel->trial.start = kernel->trial.end = NULL;
  pcl_unlock(pcl_lock_of(kernel));
  float ms = 0;
  const bool is_finished = pcl_time_between(trial.start, trial.end, &ms);
  if (is_finished) {
    pcl_drop_mark(trial.start);
    pcl_drop_mark(trial.end);
  }
  pcl_acquire(pcl_lock_of(kernel));
  if (is_finished && trial.round == kernel->tuning.round)
    pcl_contest_note(kernel->search.contest, trial.contestant, ms / (float)trial.items);
  kernel->trial = is_finished ? (pcl_cuda_trial){0} : trial;
}

static cl_int run_trial(pcl_cuda_kernel *kernel, pcl_cuda_choice choice, const pcl_launch *launch, pcl_text *log) {
  void *start = pcl_cuda_stream_ops.make_mark();
  const cl_int status = pcl_launch_on_card(choice, launch, log);
  void *end = start && status == CL_SUCCESS ? pcl_cuda_stream_ops.make_mark() : NULL;
  pcl_acquire(pcl_lock_of(kernel));
  if (end) {
    kernel->trial.start = start;
    kernel->trial.end = end;
  }
  pcl_unlock(pcl_lock_of(kernel));
  if (!end) pcl_drop_mark(start);  // the trial stays open, so there are no more
  return status;
}

static void announce_winner(pcl_cuda_choice winner, const pcl_launch *launch) {
  const pcl_cuda_variant *variant = winner.variant;
  pcl_log(PCL_LOG_INFO, "kernel %s is tuned: form %u, with %u x %u work-items in each thread", launch->kernel->name,
          variant->form, variant->traits.items[0], variant->traits.items[1]);
  const pcl_tuning_result result = {.best_form = variant->form * PCL_BLOCK_SHAPE_COUNT + winner.shape};
  pcl_task *remembering = pcl_plan_remembering(origin_of(launch), launch->kernel, &variant->key, result);
  if (remembering) pcl_background_post(remembering);
}

cl_int pcl_cuda_run(pcl_launch *launch, bool briefly, pcl_text *log) {
  (void)briefly;
  pcl_cuda_kernel *kernel = pcl_cuda_kernel_of(launch->executable, launch->kernel);
  pcl_cuda_search *search = &kernel->search;
  pcl_acquire(pcl_lock_of(kernel));
  if (kernel->trial.end) collect_trial(kernel);
  pcl_cuda_choice choice = leader_for(kernel, launch);
  const bool may_time =
      search->contest && !search->is_over && !kernel->trial.contestant && !pcl_contest_rests(search->contest);
  pcl_contestant *timed = may_time ? pcl_contest_next(search->contest, launch) : NULL;
  const bool has_won = may_time && !timed && !search->compilers && choice.variant;
  search->is_over |= has_won;
  if (timed) {
    kernel->trial = (pcl_cuda_trial){timed, kernel->tuning.round, .items = pcl_item_count(launch->block)};
    choice = timed->choice;
  }
  pcl_unlock(pcl_lock_of(kernel));

  if (timed) return run_trial(kernel, choice, launch, log);
  if (has_won) announce_winner(choice, launch);
  return pcl_launch_on_card(choice.variant ? choice : (pcl_cuda_choice){launch->code, 0}, launch, log);
}
