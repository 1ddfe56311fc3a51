// Needs a card. Usage: every_form WORKLOAD.cl...
// Launches each workload until its kernel is tuned, so that every form gets a turn, and compares each result with the
// first one's.
#include <portablecl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "benchmarks/host.h"
#include "benchmarks/workload.h"

enum { TIME_LIMIT_MS = 20 * 1000 };

static atomic_bool is_tuned, has_complained;
static char verdict[MAX_LINE];

static void listen(portablecl_log_level level, const char *message, void *unused) {
  (void)unused;
  if (level != PORTABLECL_LOG_INFO) has_complained = puts(message) >= 0;
  if (!strstr(message, " is tuned")) return;
  snprintf(verdict, sizeof verdict, "%s", message);
  is_tuned = true;
}

// Launches from the initial values. Keeps each output in `results`, or compares it with what is there.
static bool gives_same_results(const host *host, const workload *work, void *results[MAX_MEMORIES]) {
  for (int i = 0; i < work->memory_count; i++)
    if (work->memories[i].initial) reset_output(host->queue, &work->memories[i]);
  launch_workload(host->queue, work);
  bool is_same = true;
  for (int i = 0; i < work->memory_count; i++) {
    if (!work->memories[i].initial) continue;
    void *result = read_output(host->queue, &work->memories[i]);
    if (results[i]) is_same &= memcmp(results[i], result, bytes_of(&work->memories[i])) == 0;
    free(results[i]);
    results[i] = result;
  }
  return is_same;
}

static bool check_workload(const host *host, const char *path) {
  char *source = read_file(path, &(size_t){0});
  const workload work = prepare_workload(source, host->context, build_workload(host, source, NULL));
  void *results[MAX_MEMORIES] = {0};
  int launches = 0, changes = 0;
  is_tuned = has_complained = false;
  for (const double start = now_ms(); !is_tuned && now_ms() - start < TIME_LIMIT_MS; launches++)
    changes += !gives_same_results(host, &work, results);
  const bool passes = is_tuned && !changes && !has_complained;
  printf("%s %s: %d launches, %d changes; %s\n", passes ? "ok" : "FAILED", path, launches, changes,
         is_tuned ? verdict : "not tuned");
  for (int i = 0; i < work.memory_count; i++) free(results[i]);
  release_workload(&work);
  free(source);
  return passes;
}

int main(int argc, char **argv) {
  CHECK(portablecl_set_log(listen, NULL));
  setenv("YARDSTICK_GPU", "1", true);
  const host host = open_host();
  bool passes = true;
  for (int i = 1; i < argc; i++) passes &= check_workload(&host, argv[i]);
  return !passes;
}
