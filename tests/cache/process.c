#include "tests/cache/process.h"

#include <portablecl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "src/base/processor_id.h"
#include "src/devices/cpu/run.h"
#include "src/devices/cpu/variant.h"

enum { TIME_LIMIT_S = 60 };  // for one that waits for what never comes

static activity own_activity;
activity *so_far = &own_activity;
cl_uint thread_count = 2;
uint32_t most_forms = UINT32_MAX, first_failing_form = UINT32_MAX;
bool has_other_processor;

// NOLINTBEGIN(bugprone-reserved-identifier,readability-redundant-parentheses)
cl_int __real_pcl_job_run(void *work, void *argument, cl_int failure, pcl_text *log);
cl_int __wrap_pcl_job_run(void *work, void *argument, cl_int failure, pcl_text *log) {
  so_far->compiler_jobs++;
  return __real_pcl_job_run(work, argument, failure, log);
}

void *__real_pcl_run_clang(void *llvm, const void *request);
void *__wrap_pcl_run_clang(void *llvm, const void *request) {
  so_far->clang_runs++;
  return __real_pcl_run_clang(llvm, request);
}

__typeof__(*pcl_the_compiler.generate_cpu) __real_pcl_generate_cpu;
cl_int __wrap_pcl_generate_cpu(pcl_bytes bitcode, const pcl_kernel_info *kernel, pcl_cpu_level level,
                               const pcl_variant *variant, pcl_code *out, pcl_text *log) {
  so_far->compiled_forms |= 1U << variant->tuning;
  if (variant->tuning >= first_failing_form) {
    pcl_text_format(log, "error: out of luck\n");
    return CL_OUT_OF_RESOURCES;
  }
  const cl_int status = __real_pcl_generate_cpu(bitcode, kernel, level, variant, out, log);
  if (out->tuning_count > most_forms) out->tuning_count = most_forms;
  return status;
}

__typeof__(pcl_cpu_run) __real_pcl_cpu_run;
cl_int __wrap_pcl_cpu_run(pcl_launch *launch, bool briefly, pcl_text *log) {
  so_far->last_form = (int)((const pcl_cpu_variant *)launch->code)->form;
  so_far->took_any_groups = ((const pcl_cpu_variant *)launch->code)->tile.takes_any_groups;
  if (so_far->first_form < 0) so_far->first_form = so_far->last_form;
  return __real_pcl_cpu_run(launch, briefly, log);
}

__typeof__(pcl_processor_id) __real_pcl_processor_id;
pcl_digest __wrap_pcl_processor_id(void) {
  return pcl_digest_add_number(__real_pcl_processor_id(), has_other_processor);
}
// NOLINTEND(bugprone-reserved-identifier,readability-redundant-parentheses)

static void note_message(portablecl_log_level level, const char *message, void *unused) {
  (void)unused;
  if (level != PORTABLECL_LOG_WARNING) return;
  so_far->warnings++;
  snprintf(so_far->last_warning, sizeof so_far->last_warning, "%s", message);
}

void enter_new_folder(const char *cache) {
  char folder[] = "cache-XXXXXX";
  const char *parent = getenv("TEST_TMPDIR");
  CHECK(chdir(parent ? parent : P_tmpdir) == 0 && mkdtemp(folder) && chdir(folder) == 0);
  CHECK_EQ(cache ? setenv("PORTABLECL_CACHE_DIR", cache, 1) : unsetenv("PORTABLECL_CACHE_DIR"), 0);
}

process start_process(int (*body)(void)) {
  activity *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  CHECK(shared != MAP_FAILED);
  shared->first_form = -1;
  fflush(stdout);
  const pid_t id = fork();
  CHECK(id >= 0);
  if (id) return (process){id, shared};
  so_far = shared;
  alarm(TIME_LIMIT_S);
  OK(portablecl_set_log(note_message, NULL));
  set_up_with_threads(thread_count);
  so_far->result = body();
  exit(EXIT_SUCCESS);
}

activity finish_process(process started) {
  int status;
  CHECK_EQ(waitpid(started.id, &status, 0), started.id);
  CHECK_EQ(status, 0);
  return *started.activity;
}

activity run_process(int (*body)(void)) { return finish_process(start_process(body)); }

static const char *given_source, *given_options;

static int run_given_source(void) { return result_of(build_program(given_source, given_options)); }

process start_source(const char *source, const char *options) {
  given_source = source;
  given_options = options;
  return start_process(run_given_source);
}

activity run_source(const char *source, const char *options) { return finish_process(start_source(source, options)); }

const char *source_storing(int number) {
  static char source[64];
  snprintf(source, sizeof source, "kernel void k(global int *a) { *a = %d; }", number);
  return source;
}
