// Later processes take up tuning where earlier ones left it.
#include <unistd.h>

#include "src/base/background.h"
#include "tests/cache/disk.h"
#include "tests/cache/process.h"

// Once `factor` is known to be one the loop vanishes, so the first tuned form always beats the quick one.
static const char source[] =
    "kernel void k(global uint *a, uint factor, uint seed) {\n"
    "  uint x = get_global_id(0);\n"
    "  for (int i = 0; i < 2000; i++) x = x / factor * factor;\n"
    "  a[get_global_id(0)] = x + seed;\n"
    "}";

enum { ITEMS = 1 << 14, LAUNCHES_OF_A_TRIAL = 200 };

static cl_mem buffer;
static cl_kernel kernel;
static cl_uint seed;
static bool varies_seed;

static void launch_once(void) {
  if (!kernel) kernel = build_kernel(source, buffer = make_buffer(ITEMS * sizeof(int), NULL));
  SET_ARGUMENT(kernel, 1, cl_uint, 1);
  SET_ARGUMENT(kernel, 2, cl_uint, seed);
  launch(kernel, ITEMS);
  CHECK_EQ(read_int(buffer, 5), 5 + seed);
  seed += varies_seed;
}

static int launch_twice(void) {
  launch_once();
  launch_once();
  return 0;
}

static int launch_many_times(void) {
  for (int i = 0; i < 20 * LAUNCHES_OF_A_TRIAL; i++) launch_once();
  return 0;
}

static atomic_bool has_drained;

static void note_drained(pcl_task *task) {
  (void)task;
  has_drained = true;
}

static void await_background(void) {
  static pcl_task last = {.run = note_drained};
  pcl_background_post(&last);
  while (!has_drained) usleep(100);
}

static int tune(void) {
  while (so_far->last_form < 1) launch_once();
  for (int i = 0; i < LAUNCHES_OF_A_TRIAL; i++) launch_once();
  await_background();
  return 0;
}

static void check_starts_tuned(void) {
  const activity warm = run_process(launch_many_times);
  CHECK_WARM(warm, 0);
  CHECK_EQ(warm.first_form, 1);
  CHECK_EQ(warm.last_form, 1);
}

TEST(the_winner_runs_from_the_first_launch_and_is_not_tuned_again) {
  most_forms = 1;
  for (thread_count = 0; thread_count <= 2; thread_count += 2) {
    enter_new_folder("cache");
    CHECK_EQ(run_process(tune).first_form, 0);
    check_starts_tuned();
  }
}

TEST(a_winner_serves_only_the_launches_that_match_its_key) {
  enter_new_folder("cache");
  most_forms = 1;
  run_process(tune);
  seed = 1;
  CHECK_EQ(run_process(tune).first_form, 0);
  for (seed = 0; seed < 2; seed++) check_starts_tuned();
  varies_seed = true;
  CHECK_EQ(run_process(tune).first_form, 0);
  for (seed = 0; seed < 100; seed += 99) check_starts_tuned();
}

static int tune_further(void) {
  while (!so_far->compiled_forms) launch_once();
  return 0;
}

TEST(an_unfinished_search_goes_on_with_the_next_form) {
  enter_new_folder("cache");
  thread_count = 0;
  first_failing_form = 2;
  run_process(tune);
  first_failing_form = UINT32_MAX;
  const activity second = run_process(tune_further);
  CHECK_EQ(second.first_form, 1);
  CHECK_EQ(second.compiled_forms, 1 << 2);
}

TEST(a_winner_whose_code_was_evicted_is_found_again) {
  enter_new_folder("cache");
  most_forms = 1;
  run_process(tune);
  const glob_t entries = find_files(in_cache("*.pcl"));
  for (size_t i = 0; i < entries.gl_pathc; i++) {
    CHECK_EQ(unlink(entries.gl_pathv[i]), 0);
    CHECK_EQ(run_process(tune).last_form, 1);
  }
  check_starts_tuned();
}

static int exit_during_background_write(void) {
  launch_once();
  fault = STALLED;
  faulty_write = 1;
  while (faulty_write >= 0) launch_once();
  return 0;
}

TEST(exit_does_not_wait_for_a_background_write) {
  enter_new_folder("cache");
  most_forms = 1;
  run_process(exit_during_background_write);
  CHECK_EQ(find_files(in_cache("*.draft")).gl_pathc, 1);
  run_process(tune);
  check_starts_tuned();
}

static int launch_until_warned(void) {
  while (!so_far->warnings) launch_once();
  return launch_twice();
}

TEST(a_failed_tuned_compile_is_logged) {
  enter_new_folder(NULL);
  thread_count = 0;
  first_failing_form = 1;
  const activity run = run_process(launch_until_warned);
  CHECK_STRING(run.last_warning, "kernel k could not be tuned: error: out of luck");
  CHECK_EQ(run.last_form, 0);
}
