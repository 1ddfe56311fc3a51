// The ways in which one kernel can be compiled, and how to run each.
#ifndef PCL_TESTS_COMPILER_FORMS_FORMS_H_
#define PCL_TESTS_COMPILER_FORMS_FORMS_H_

#include "src/compiler/compiler.h"
#include "tests/compiler/forms/fenced.h"

enum { GENERIC = -1, QUICK, FIRST_TUNED, MAX_LEVELS = PCL_CPU_NATIVE + 1 };

typedef struct form {
  pcl_cpu_level level;
  int tuning;  // GENERIC, or as in pcl_variant
} form;

// Lasts until the next call.
const char *describe_form(form f);

// Returns how many there are. The native one is first.
int runnable_levels(pcl_cpu_level out[MAX_LEVELS]);

static inline uint64_t product(const uint64_t sizes[3]) { return sizes[0] * sizes[1] * sizes[2]; }
void count_groups(pcl_launch_header *launch);

// All that a variant may assume of the launch, if its buffers do not overlap.
uint32_t true_facts(const pcl_launch_header *launch);

typedef struct runnable {
  pcl_code code;
  pcl_loaded_code *loaded;
  pcl_kernel_entry entry;
} runnable;

// These print the log and return false on failure. The module's first kernel is the one that is compiled.
bool succeeds(const char *step, cl_int status, pcl_text *log);
bool build_module_in(const pcl_language *language, const char *source, const char *options, pcl_module *out);
bool build_module(const char *source, const char *options, pcl_module *out);
bool make_runnable(const pcl_module *module, pcl_cpu_level level, const pcl_variant *variant, runnable *out);
void free_runnable(runnable *r);

// Runs the groups [first, end) with fresh local and scratch memory, which like the block touch that edge.
void run_groups(const runnable *r, pcl_bytes block, size_t local_size, uint64_t first, uint64_t end, edge touching);

#endif  // PCL_TESTS_COMPILER_FORMS_FORMS_H_
