#include "src/devices/cpu/run.h"

#include <inttypes.h>

#include "src/base/arithmetic.h"
#include "src/base/float_environment.h"
#include "src/base/os.h"
#include "src/base/pool.h"
#include "src/base/printf.h"
#include "src/base/storage.h"
#include "src/base/trace.h"
#include "src/devices/common/groups.h"
#include "src/devices/cpu/checks/checked_run.h"
#include "src/devices/cpu/choice.h"
#include "src/devices/cpu/local_size.h"

enum {
  OVERRUN_NS = 50 * 1000,  // a brief launch that heads past this goes to the pool after all
  PROBED_FRACTION = 8,     // of its groups, run before looking at the clock
  INTERRUPT_NS = 200 * 1000,
  SLICE_NS = 4 * 1000 * 1000,  // between chances to change to better code
  FIRST_SLICE_FRACTION = 32,
  FAR_SLOWER = 3,         // more than the groups of one launch usually differ
  MIN_RUN_NS = 2 * 1000,  // claiming a run takes a cache line from another processor
};

typedef struct shared_launch {
  pcl_range range;
  const pcl_launch *launch;
  _Atomic uint64_t busy_ns;
} shared_launch;

static uint64_t arena_size(const pcl_launch *launch) { return pcl_cpu_arena_size(launch, launch->code); }

static void run_groups(const pcl_launch *launch, uint64_t first, uint64_t end, char *arena) {
  if (launch->checking)
    pcl_run_checked_groups(launch, first, end, arena);
  else
    pcl_variant_run(launch->code, launch->block, first, end, arena, arena + launch->local_arguments_size);
}

static uint64_t expected_ns_of(const pcl_launch *launch, const pcl_launch_header *header) {
  return pcl_expected_ns(&pcl_cpu_kernel_of(launch)->estimate, pcl_item_count(header));
}

bool pcl_cpu_is_brief(const pcl_launch *launch, const pcl_launch_header *header) {
  return expected_ns_of(launch, header) <= PCL_BRIEF_NS;
}

// Runs the next `count` groups on this thread, and returns the time since *clock, which it moves on.
static uint64_t run_timed(pcl_launch *launch, uint64_t count, char *arena, uint64_t *clock) {
  run_groups(launch, launch->groups_done, launch->groups_done + count, arena);
  launch->groups_done += count;
  const uint64_t elapsed = pcl_now_ns() - *clock;
  *clock += elapsed;
  launch->busy_ns += elapsed;
  launch->elapsed_ns += elapsed;
  return elapsed;
}

// Its arguments or its data may have made the launch long since it was measured, so a few groups go first. One slow
// probe may be only an interrupt.
static void run_while_brief(pcl_launch *launch, uint64_t groups, char *arena) {
  const uint64_t probe = pcl_divide_up(groups, PROBED_FRACTION), limit = OVERRUN_NS / PROBED_FRACTION;
  uint64_t clock = pcl_now_ns(), elapsed = run_timed(launch, probe, arena, &clock);
  if (elapsed > limit && elapsed < INTERRUPT_NS && launch->groups_done < groups)
    elapsed = run_timed(launch, probe, arena, &clock);
  if (elapsed <= limit && launch->groups_done < groups) run_timed(launch, groups - launch->groups_done, arena, &clock);
}

// Reading the clock is a third of a very brief launch. Code that cannot overrun, at a nanosecond a step, needs no
// probe.
static bool may_run_untimed(const pcl_launch *launch) {
  const uint64_t steps = ((const pcl_cpu_variant *)launch->code)->most_steps;
  return steps && pcl_saturating_mad(pcl_item_count(launch->block), steps, 0) <= OVERRUN_NS &&
         pcl_is_freshly_timed(&pcl_cpu_kernel_of(launch)->estimate);
}

static void run_untimed(pcl_launch *launch, uint64_t groups, char *arena) {
  run_groups(launch, 0, groups, arena);
  launch->groups_done = groups;
}

static void trace_share(const pcl_launch *launch, uint64_t start_ns) {
  const char *code = ((const pcl_cpu_variant *)launch->code)->is_tuned ? "tuned" : "quick";
  pcl_trace_slice("groups", launch->kernel->name, start_ns, (pcl_trace_detail[]){{"code", code}, {0}});
}

static void work_on_share(pcl_range *range) {
  shared_launch *shared = (shared_launch *)range;
  char *arena = pcl_thread_arena(arena_size(shared->launch));
  if (!arena) return;  // the launch's own thread has one, and does the rest
  const pcl_float_environment callers = pcl_float_environment_enter();
  const uint64_t start = pcl_now_ns();
  for (uint64_t first, end; pcl_range_claim(range, &first, &end);) run_groups(shared->launch, first, end, arena);
  atomic_fetch_add_explicit(&shared->busy_ns, pcl_now_ns() - start, memory_order_relaxed);
  pcl_float_environment_leave(callers);
  if (pcl_is_tracing) trace_share(shared->launch, start);
}

static void run_shared(pcl_launch *launch, uint64_t groups, uint64_t end) {
  const uint64_t expected_ns = expected_ns_of(launch, launch->block);
  // The estimate may be stale, so even a launch thought brief is left in enough runs to share.
  const uint64_t runs = pcl_max(expected_ns / MIN_RUN_NS, (uint64_t)PROBED_FRACTION * launch->device->compute_units);
  shared_launch shared = {
      .range = {.next = launch->groups_done,
                .end = end,
                .grain = pcl_max(pcl_min(groups, PROBED_FRACTION * (end - launch->groups_done)) / runs, 1),
                .max_threads = launch->tools & PCL_TOOL_DEBUG ? 1 : launch->device->compute_units,
                .work = work_on_share},
      .launch = launch};
  const uint64_t start = pcl_now_ns();
  pcl_pool_share(&shared.range);
  launch->elapsed_ns += pcl_now_ns() - start;
  launch->groups_done = end;
  launch->busy_ns += atomic_load_explicit(&shared.busy_ns, memory_order_relaxed);
}

// A long launch on code that is not known to be the best stops now and then, to pay for tuned code and to change.
static void run_in_slices(pcl_launch *launch, uint64_t groups) {
  const uint64_t threads = launch->device->compute_units;
  const uint64_t expected_ns = expected_ns_of(launch, launch->block);
  const bool may_be_long = expected_ns / threads > SLICE_NS;
  uint64_t usual_group_ns = expected_ns / groups;  // processor time, on the code before
  while (launch->groups_done < groups) {
    const uint64_t left = groups - launch->groups_done, busy_before = launch->busy_ns;
    uint64_t slice = left;
    if (may_be_long && !pcl_cpu_is_proven(launch)) {
      slice = launch->groups_done ? SLICE_NS / (launch->elapsed_ns / launch->groups_done + 1)
                                  : groups / FIRST_SLICE_FRACTION;
      slice = pcl_min(left, pcl_round_up(slice + 1, 2 * threads));
    }
    run_shared(launch, groups, launch->groups_done + slice);
    if (slice == left) return;
    if (launch->checking && pcl_has_found_faults(launch)) continue;  // which point into the present code
    const bool is_tuned = ((const pcl_cpu_variant *)launch->code)->is_tuned;
    if (!is_tuned) usual_group_ns = launch->busy_ns / launch->groups_done;
    const uint64_t busy_ns = launch->busy_ns - busy_before;
    pcl_cpu_improve(launch, busy_ns > SLICE_NS && busy_ns / slice / FAR_SLOWER > usual_group_ns);
  }
}

// A launch that has stopped at a fault says nothing of how long the kernel takes.
static cl_int finish(pcl_launch *launch, pcl_text *log) {
  const cl_int status = launch->checking ? pcl_finish_checking(launch, log) : CL_SUCCESS;
  if (status != CL_SUCCESS) launch->busy_ns = 0;
  pcl_cpu_retire(launch);
  return status;
}

cl_int pcl_cpu_run(pcl_launch *launch, bool briefly, pcl_text *log) {
  const bool is_untimed = briefly && may_run_untimed(launch);
  if (((const pcl_cpu_variant *)launch->code)->tile.takes_any_groups && !launch->groups_done)
    pcl_cpu_regroup(launch, launch->code, is_untimed ? PCL_UNTIMED : briefly ? PCL_PROBED : PCL_SHARED);
  const uint64_t groups = pcl_group_count(launch->block);
  char *arena = pcl_thread_arena(arena_size(launch));
  const bool starts_checking = (launch->tools & PCL_CHECKING_TOOLS) && !launch->checking;
  if (!arena || (starts_checking && !pcl_start_checking(launch))) {
    if (!arena)
      pcl_text_format(log, "no memory for the %" PRIu64 " bytes of local and private data of a work-group",
                      arena_size(launch));
    launch->busy_ns = 0;
    finish(launch, log);
    return CL_OUT_OF_HOST_MEMORY;
  }
  // Tuning computes with floats too, and must not trap on the application's unmasked exceptions.
  const pcl_float_environment callers = pcl_float_environment_enter();
  if (is_untimed)
    run_untimed(launch, groups, arena);
  else if (briefly)
    run_while_brief(launch, groups, arena);
  else
    run_in_slices(launch, groups);
  const bool finished = launch->groups_done == groups;
  if (finished) pcl_printf_flush();
  const cl_int status = finished ? finish(launch, log) : PCL_UNFINISHED;
  pcl_float_environment_leave(callers);
  return status;
}
