#include "src/devices/cuda/contest.h"

#include "src/base/arithmetic.h"

// After so many trials, a contestant is out if it is slower than the leader by this factor.
static const float margins[] = {0, 2, 1.2f, 1.1f, 1.1f, 1.05f, 1.05f, 1.05f};
enum { MAX_TRIALS = PCL_COUNT_OF(margins), RESTS_AFTER_LOSS = 2 };
static const float loss_margin = 1.25f, hopeless_margin = 2.5f;

void pcl_contest_enter(pcl_contest *contest, const pcl_cuda_variant *variant) {
  for (uint32_t shape = 0; shape < PCL_BLOCK_SHAPE_COUNT && contest->count < PCL_COUNT_OF(contest->all); shape++)
    contest->all[contest->count++] = (pcl_contestant){.choice = {variant, shape}};
}

void pcl_contest_settle(pcl_contest *contest, pcl_cuda_choice winner) {
  contest->all[0] = (pcl_contestant){.choice = winner, .trials = MAX_TRIALS};
  contest->count = 1;
  contest->leader = contest->all;
}

static bool is_in_doubt(const pcl_contest *contest, const pcl_contestant *one) {
  if (!contest->leader) return one->choice.variant->form == 1;  // the one most like the quick variant
  const pcl_contestant *first_shape = one - one->choice.shape;
  if (first_shape->trials && first_shape->time > hopeless_margin * contest->leader->time) return false;
  return !one->trials || (one->trials < MAX_TRIALS && one->time < margins[one->trials] * contest->leader->time);
}

// Every variant's first shape comes before any second one.
static uint32_t turn_of(const pcl_contestant *one) { return 2 * one->trials + (one->choice.shape > 0); }

pcl_contestant *pcl_contest_next(pcl_contest *contest, const pcl_launch *launch) {
  pcl_contestant *next = NULL;
  for (pcl_contestant *one = contest->all; one < contest->all + contest->count; one++) {
    if (!is_in_doubt(contest, one) || (next && turn_of(next) <= turn_of(one))) continue;
    if (pcl_cuda_variant_serves(one->choice.variant, launch) && !pcl_is_repeated_shape(one->choice, launch->block))
      next = one;
  }
  return next;
}

bool pcl_contest_rests(pcl_contest *contest) {
  if (!contest->rests) return false;
  contest->rests--;
  return true;
}

void pcl_contest_note(pcl_contest *contest, pcl_contestant *timed, float time) {
  if (timed->trials++ == 0 || time < timed->time) timed->time = time;
  if (!contest->leader || timed->time < contest->leader->time) contest->leader = timed;
  if (time > loss_margin * contest->leader->time) contest->rests = RESTS_AFTER_LOSS;
}
