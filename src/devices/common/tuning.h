// The policy on variants: what to compile, when, and what to keep. It compiles nothing and takes no lock.
#ifndef PCL_DEVICES_COMMON_TUNING_H_
#define PCL_DEVICES_COMMON_TUNING_H_

#include <stdbool.h>
#include <stdint.h>

#include "src/devices/common/key.h"

enum { PCL_MAX_QUICK_VARIANTS = 7 };

// Fills the key of the next quick variant, for a launch that none of the `existing` ones serves. The last is generic.
void pcl_quick_key(const pcl_launch *launch, uint32_t existing, pcl_key *out);

// The search for one kernel's fastest variant. It starts as zeros, with `steady` allocated.
typedef struct pcl_tuning {
  pcl_key steady;  // what all launches have had in common
  bool has_seen_launch;
  uint32_t round;                        // grows when `steady` is widened after a tuned variant was asked for
  uint32_t forms_requested, form_count;  // in this round
  int64_t credit_ns;                     // run time that no compile has used up
  uint64_t expected_compile_ns, cheap_compile_ns;
  // The least time per work-item, since noise only ever adds, as a compile in the background does.
  float incumbent_time, candidate_time;
  uint64_t incumbent_launches, candidate_launches, candidate_ns;
} pcl_tuning;

// Notes a launch before it runs. Returns true if a new round begins, which makes the tuned variants obsolete.
bool pcl_tuning_observe(pcl_tuning *tuning, const pcl_launch *launch);

// The pcl_variant.tuning to compile now with the steady key, or zero. Ask only while there is no candidate.
uint32_t pcl_tuning_next_form(pcl_tuning *tuning);

void pcl_tuning_note_quick_compile(pcl_tuning *tuning, uint64_t compile_ns, bool is_nearly_best);
// `form_count` is pcl_code.tuning_count, or zero if the compile failed.
void pcl_tuning_note_tuned_compile(pcl_tuning *tuning, uint32_t round, uint64_t compile_ns, uint32_t form_count);

typedef enum pcl_verdict { PCL_UNDECIDED, PCL_CANDIDATE_WINS, PCL_CANDIDATE_LOSES } pcl_verdict;

// Processor time spent in the kernel pays for compiles.
static inline void pcl_tuning_credit(pcl_tuning *tuning, uint64_t busy_ns) { tuning->credit_ns += (int64_t)busy_ns; }

// Notes the time on the clock of a launch that ran on one variant.
pcl_verdict pcl_tuning_note_run(pcl_tuning *tuning, bool by_candidate, bool is_serial, uint64_t elapsed_ns,
                                uint64_t items);

// Ends the trial with no more evidence.
pcl_verdict pcl_tuning_reject(pcl_tuning *tuning);

#endif  // PCL_DEVICES_COMMON_TUNING_H_
