// The cache's files under damage, faults, other users, other processes and the size limit.
#include <portablecl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/cache/disk.h"
#include "tests/cache/process.h"

enum { BLOCK = 4096, ENTRIES_OF_A_PROGRAM = 2 };  // each of a block: the module and the code
enum { WRITES_OF_A_PROGRAM = 6 };                 // for each entry: the tally, the record and the seal

static activity run_storing(int number) { return run_source(source_storing(number), NULL); }

static size_t count_files(const char *pattern) { return find_files(in_cache(pattern)).gl_pathc; }

static struct stat status_of_file(const char *path) {
  struct stat status;
  CHECK_MESSAGE(lstat(path, &status) == 0, "%s is missing", path);
  return status;
}

static void check_warned(activity run, int expected, const char *reason) {
  CHECK_COLD(run, expected);
  CHECK_EQ(run.warnings, 1);
  CHECK_CONTAINS(run.last_warning, reason);
}

static int move_and_run(void) {
  CHECK_EQ(chdir("/"), 0);
  return result_of(build_program(source_storing(1), NULL));
}

TEST(a_missing_folder_is_made_where_it_was_named) {
  enter_new_folder("ignored");
  OK(portablecl_set_cache_dir("my d\xC3\xA9p\xC3\xB4t/%s caches/"));
  CHECK_COLD(run_process(move_and_run), 1);
  CHECK_WARM(run_storing(1), 1);
  CHECK_EQ(find_files("my d\xC3\xA9p\xC3\xB4t/%s caches/*/*.pcl").gl_pathc, ENTRIES_OF_A_PROGRAM);
  CHECK_EQ(find_files("*").gl_pathc, 1);
}

TEST(a_folder_that_cannot_be_made_only_gives_a_warning) {
  enter_new_folder("file/cache");
  write_text("file", "");
  check_warned(run_storing(1), 1, "Not a directory");
  static char long_name[5000];
  OK(portablecl_set_cache_dir(memset(long_name, 'x', sizeof long_name - 1)));
  CHECK_EQ(run_storing(1).warnings, 1);
}

TEST(files_are_private_whatever_the_umask) {
  enter_new_folder("cache");
  umask(0);
  CHECK_COLD(run_storing(1), 1);
  CHECK_EQ(status_of_file(in_cache("")).st_mode & ALLPERMS, 0700);
  const glob_t files = find_files(in_cache("*"));
  CHECK_EQ(files.gl_pathc, ENTRIES_OF_A_PROGRAM + 1);
  for (size_t i = 0; i < files.gl_pathc; i++) CHECK_EQ(status_of_file(files.gl_pathv[i]).st_mode & ALLPERMS, 0600);
  CHECK_WARM(run_storing(1), 1);
}

TEST(what_others_could_have_written_is_not_used) {
  enter_new_folder("cache");
  CHECK_COLD(run_storing(1), 1);
  CHECK_EQ(chmod(in_cache(""), 0770), 0);
  check_warned(run_storing(1), 1, "writable by no one else");
  CHECK_COLD(run_storing(2), 2);
  CHECK_EQ(count_files("*.pcl"), ENTRIES_OF_A_PROGRAM);
  CHECK_EQ(chmod(in_cache(""), 0755), 0);
  CHECK_WARM(run_storing(1), 1);

  const glob_t entries = find_files(in_cache("*.pcl"));
  for (size_t i = 0; i < entries.gl_pathc; i++) CHECK_EQ(chmod(entries.gl_pathv[i], 0602), 0);
  CHECK_EQ(run_storing(1).compiler_jobs, ENTRIES_OF_A_PROGRAM);
  CHECK_WARM(run_storing(1), 1);
  if (chown(in_cache(""), geteuid() + 1, -1) == 0) check_warned(run_storing(1), 1, "must belong to this user");
}

TEST(our_folder_may_not_be_a_link) {
  enter_new_folder("cache");
  CHECK_COLD(run_storing(1), 1);
  const char *ours = find_files("cache/*").gl_pathv[0];
  CHECK(rename(ours, "elsewhere") == 0 && symlink("../elsewhere", ours) == 0);
  check_warned(run_storing(1), 1, ours);
}

static void check_one_entry_is_rebuilt(void) {
  const activity run = run_storing(1);
  CHECK_EQ(run.result, 1);
  CHECK_EQ(run.compiler_jobs, 1);
  CHECK_WARM(run_storing(1), 1);
}

TEST(a_damaged_entry_is_rebuilt) {
  enter_new_folder("cache");
  CHECK_COLD(run_storing(1), 1);
  const glob_t entries = find_files(in_cache("*.pcl"));
  CHECK_EQ(entries.gl_pathc, ENTRIES_OF_A_PROGRAM);
  for (size_t i = 0; i < entries.gl_pathc; i++) {
    const char *path = entries.gl_pathv[i];
    size_t size;
    unsigned char *entry = read_file(path, &size);
    const size_t places[] = {0, 15, size / 2, size - 1};
    for (size_t p = 0; p < sizeof places / sizeof *places; p++) {
      write_file(path, entry, places[p]);
      check_one_entry_is_rebuilt();
      entry[places[p]] ^= 4;
      write_file(path, entry, size);
      entry[places[p]] ^= 4;
      check_one_entry_is_rebuilt();
    }
    free(entry);
    entry = read_file(entries.gl_pathv[1 - i], &size);  // sound, but under another's name
    write_file(path, entry, size);
    free(entry);
    check_one_entry_is_rebuilt();
    CHECK(unlink(path) == 0 && mkfifo(path, 0600) == 0);
    check_one_entry_is_rebuilt();
  }
}

TEST(what_a_kill_leaves_is_harmless_and_is_reclaimed) {
  int drafts = 0;
  for (int number = 0; number < WRITES_OF_A_PROGRAM; number++) {
    enter_new_folder("cache");
    fault = KILLED;
    faulty_write = number;
    int status;
    CHECK(waitpid(start_source(source_storing(1), NULL).id, &status, 0) > 0 && WTERMSIG(status) == SIGKILL);
    fault = NO_FAULT;
    drafts += (int)count_files("*.draft");
    CHECK_COLD(run_storing(2), 2);
    CHECK_EQ(count_files("*.draft"), 0);
    CHECK_WARM(run_storing(2), 2);
    CHECK_EQ(run_storing(1).result, 1);
  }
  CHECK(drafts > 0);
}

TEST(a_stopped_writer_holds_no_one_up) {
  for (int number = 0; number < 2; number++) {
    enter_new_folder("cache");
    fault = STOPPED;
    faulty_write = number;
    const process stopped = start_source(source_storing(1), NULL);
    fault = NO_FAULT;
    CHECK_EQ(waitpid(stopped.id, NULL, WUNTRACED), stopped.id);
    CHECK_COLD(run_storing(2), 2);
    CHECK_EQ(kill(stopped.id, SIGCONT), 0);
    CHECK_COLD(finish_process(stopped), 1);
    CHECK_WARM(run_storing(1), 1);
    CHECK_WARM(run_storing(2), 2);
  }
}

TEST(a_full_disk_leaves_no_part_of_an_entry) {
  for (int number = 0; number < WRITES_OF_A_PROGRAM; number++) {
    enter_new_folder("cache");
    fault = FULL;
    faulty_write = number;
    check_warned(run_storing(1), 1, "No space left");
    fault = NO_FAULT;
    CHECK_EQ(count_files("*.draft"), 0);
    CHECK_EQ(count_files("*.pcl"), number / (WRITES_OF_A_PROGRAM / ENTRIES_OF_A_PROGRAM));
  }
}

static int run_with_small_files(void) {
  CHECK_EQ(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, 100}), 0);
  return result_of(build_program(source_storing(1), NULL));
}

TEST(a_limit_on_file_sizes_raises_no_signal) {
  enter_new_folder("cache");
  check_warned(run_process(run_with_small_files), 1, "larger");
}

TEST(a_read_only_cache_is_still_read) {
  enter_new_folder("cache");
  fault = READ_ONLY;
  check_warned(run_storing(1), 1, "Read-only");
  fault = NO_FAULT;
  CHECK_COLD(run_storing(1), 1);
  fault = READ_ONLY;
  CHECK_WARM(run_storing(1), 1);
  check_warned(run_storing(2), 2, "Read-only");
}

TEST(a_size_of_zero_reads_but_never_writes) {
  enter_new_folder("cache");
  CHECK_COLD(run_storing(1), 1);
  OK(portablecl_set_cache_size(0));
  CHECK_EQ(run_storing(2).warnings, 0);
  CHECK_EQ(count_files("*.pcl"), ENTRIES_OF_A_PROGRAM);
  CHECK_WARM(run_storing(1), 1);
}

TEST(the_least_recently_used_go_first_and_only_ours) {
  enter_new_folder("cache");
  setenv("PORTABLECL_CACHE_SIZE", "32K", 1);
  CHECK_COLD(run_storing(0), 0);
  const char *strangers[] = {"notes.txt", "0123.pcl", "0123456789abcdef0123456789abcdef", "my.draft",
                             "../0123456789abcdef0123456789abcdef.pcl"};
  for (size_t i = 0; i < sizeof strangers / sizeof *strangers; i++) write_text(in_cache(strangers[i]), "mine");
  write_text(in_cache("07.draft"), "left by a kill");
  for (int i = 1; i < 10; i++) {
    age_cache(3600);
    CHECK_WARM(run_storing(0), 0);
    CHECK_COLD(run_storing(i), i);
    CHECK(count_files("????????????????*.pcl") * BLOCK <= 32 << 10);
  }
  CHECK_WARM(run_storing(9), 9);
  CHECK_COLD(run_storing(1), 1);
  CHECK_EQ(count_files("07.draft"), 0);
  for (size_t i = 0; i < sizeof strangers / sizeof *strangers; i++) CHECK_EQ(count_files(strangers[i]), 1);
}

TEST(the_limit_holds_when_it_is_lowered_or_the_tally_is_lost) {
  enter_new_folder("cache");
  for (int i = 0; i < 6; i++) CHECK_COLD(run_storing(i), i);
  OK(portablecl_set_cache_size(8 * BLOCK));
  CHECK_COLD(run_storing(6), 6);
  CHECK(count_files("*.pcl") <= 8);
  OK(portablecl_set_cache_size(4 * BLOCK));
  CHECK_EQ(unlink(in_cache("tally")), 0);
  CHECK_COLD(run_storing(7), 7);
  CHECK(count_files("*.pcl") <= 4);
  OK(portablecl_set_cache_size(BLOCK - 1));
  check_warned(run_storing(8), 8, "larger");
}

enum { PROCESSES = 8, PROGRAMS = 10 };
static int first_program;

static int run_all_programs(void) {
  for (int i = 0; i < PROGRAMS; i++) {
    const int number = (first_program + i) % PROGRAMS;
    CHECK_EQ(result_of(build_program(source_storing(number), NULL)), number);
  }
  return PROGRAMS;
}

static void run_many_processes(void) {
  process all[PROCESSES];
  for (int i = 0; i < PROCESSES; i++) {
    first_program = i / 2;
    all[i] = start_process(run_all_programs);
  }
  for (int i = 0; i < PROCESSES; i++) {
    const activity run = finish_process(all[i]);
    CHECK_MESSAGE(!run.warnings, "%s", run.last_warning);
  }
}

TEST(many_processes_fill_one_cache) {
  enter_new_folder("cache");
  run_many_processes();
  CHECK_EQ(count_files("*.pcl"), PROGRAMS * ENTRIES_OF_A_PROGRAM);
  CHECK_WARM(run_process(run_all_programs), PROGRAMS);
}

TEST(many_processes_evict_from_one_cache) {
  enter_new_folder("cache");
  OK(portablecl_set_cache_size(6 * BLOCK));
  run_many_processes();
  // Writers that overlap a sweep may pass the limit until the next.
  for (int i = 0; i < 4; i++) CHECK_COLD(run_storing(PROGRAMS + i), PROGRAMS + i);
  CHECK(count_files("*.pcl") <= 6);
}
