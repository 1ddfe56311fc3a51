#include "src/devices/common/tuning.h"

#include "src/base/arithmetic.h"

enum {
  QUICK_WITH_LOCAL_SIZE = 4,
  MAX_ROUNDS = 5,
  TUNED_COMPILE_COST = 2,               // in quick compiles, until one has been timed
  CHEAP_COMPILE_NS = 80 * 1000 * 1000,  // the first forms gain the most, so this much is paid for one to one
  LATER_PRICE = 8,                      // run time for each unit of compile time after that
  MIN_TRIAL_LAUNCHES = 3,
  MAX_TRIAL_LAUNCHES = 64,
  MIN_TRIAL_NS = 2 * 1000 * 1000,
  CLEAR_TRIAL_NS = 10 * 1000 * 1000,  // enough to trust a large difference
  MAX_TRIAL_NS = 100 * 1000 * 1000,
};

static const float clear_margin = 1.25f;

void pcl_quick_key(const pcl_launch *launch, uint32_t existing, pcl_key *out) {
  uint32_t wanted_facts = PCL_FACT_SMALL_IDS, fields = PCL_FIELDS_FORMATS;
  if (launch->kernel->observes_group) {
    wanted_facts |= PCL_FACT_UNIFORM_GROUPS;
    if (existing < QUICK_WITH_LOCAL_SIZE) fields |= PCL_FIELDS_LOCAL_SIZE;
  } else {
    wanted_facts |= PCL_FACT_WHOLE_EXTENT;
  }
  if (existing + 1 >= PCL_MAX_QUICK_VARIANTS) wanted_facts = fields = 0;
  pcl_key_fix(out, launch, launch->facts & wanted_facts, fields);
}

bool pcl_tuning_observe(pcl_tuning *tuning, const pcl_launch *launch) {
  if (!tuning->has_seen_launch) pcl_key_fix(&tuning->steady, launch, launch->facts, PCL_FIELDS_ALL);
  tuning->has_seen_launch = true;
  if (pcl_key_serves(&tuning->steady, launch)) return false;

  const bool restarts = tuning->forms_requested > 0;
  if (restarts && tuning->round + 1 == MAX_ROUNDS) return false;
  if (restarts) {
    tuning->round++;
    tuning->forms_requested = tuning->form_count = 0;
    tuning->incumbent_launches = tuning->candidate_launches = tuning->candidate_ns = 0;
  }
  // The last round's key has to last, so it fixes only what seldom changes.
  const bool is_last = tuning->round + 1 == MAX_ROUNDS;
  pcl_key_widen(&tuning->steady, launch, is_last ? PCL_FIELDS_FORMATS | PCL_FIELDS_LOCAL_SIZE : PCL_FIELDS_ALL);
  return restarts;
}

uint32_t pcl_tuning_next_form(pcl_tuning *tuning) {
  if (tuning->forms_requested >= pcl_max(tuning->form_count, 1)) return 0;
  if (tuning->credit_ns <= (int64_t)tuning->expected_compile_ns) return 0;
  return ++tuning->forms_requested;
}

void pcl_tuning_note_quick_compile(pcl_tuning *tuning, uint64_t compile_ns, bool is_nearly_best) {
  if (!tuning->expected_compile_ns)
    tuning->expected_compile_ns = compile_ns * TUNED_COMPILE_COST * (is_nearly_best ? LATER_PRICE : 1);
}

void pcl_tuning_note_tuned_compile(pcl_tuning *tuning, uint32_t round, uint64_t compile_ns, uint32_t form_count) {
  const uint64_t cheap = pcl_min(compile_ns, CHEAP_COMPILE_NS - tuning->cheap_compile_ns);
  tuning->cheap_compile_ns += cheap;
  tuning->credit_ns -= (int64_t)(cheap + ((compile_ns - cheap) * LATER_PRICE));
  if (round != tuning->round) return;
  tuning->expected_compile_ns = 0;  // within a round, the next form waits only until the last is paid for
  if (form_count) tuning->form_count = form_count;
}

pcl_verdict pcl_tuning_reject(pcl_tuning *tuning) {
  tuning->candidate_launches = tuning->candidate_ns = 0;
  return PCL_CANDIDATE_LOSES;
}

pcl_verdict pcl_tuning_note_run(pcl_tuning *tuning, bool by_candidate, bool is_serial, uint64_t elapsed_ns,
                                uint64_t items) {
  const float time = (float)elapsed_ns / (float)items;

  if (!by_candidate) {
    if (tuning->incumbent_launches++ == 0 || time < tuning->incumbent_time) tuning->incumbent_time = time;
    return PCL_UNDECIDED;
  }
  // Caches and predictors take some launches to recover from a compile.
  const bool is_warming = tuning->candidate_launches && time < 0.97f * tuning->candidate_time;
  if (tuning->candidate_launches++ == 0 || time < tuning->candidate_time) tuning->candidate_time = time;
  tuning->candidate_ns += elapsed_ns;
  const uint64_t wanted = tuning->candidate_ns < MIN_TRIAL_NS ? MAX_TRIAL_LAUNCHES : MIN_TRIAL_LAUNCHES;
  const bool wins_clearly =
      tuning->incumbent_launches && clear_margin * tuning->candidate_time < tuning->incumbent_time;
  const bool is_clear = tuning->incumbent_launches && tuning->candidate_ns > CLEAR_TRIAL_NS &&
                        (tuning->candidate_time > clear_margin * tuning->incumbent_time || wins_clearly);
  if ((tuning->candidate_launches < wanted || is_warming) && tuning->candidate_ns < MAX_TRIAL_NS && !is_clear)
    return PCL_UNDECIDED;

  tuning->candidate_launches = tuning->candidate_ns = 0;
  if (tuning->incumbent_launches && tuning->candidate_time >= tuning->incumbent_time) return PCL_CANDIDATE_LOSES;
  if (is_serial && wins_clearly && tuning->forms_requested > 1) tuning->form_count = tuning->forms_requested;
  tuning->incumbent_time = tuning->candidate_time;
  tuning->incumbent_launches = 1;
  return PCL_CANDIDATE_WINS;
}
