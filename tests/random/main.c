#include <err.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "src/base/arithmetic.h"
#include "tests/random/check.h"
#include "tests/random/generate.h"
#include "tests/random/interpret.h"
#include "tests/random/print.h"
#include "tests/random/shrink.h"

static const char usage[] =
    "Compares random kernels with an interpreter of them.\n"
    "  --seed N       the first kernel's seed; the others count up from it (default 1)\n"
    "  --count N      how many kernels (default 200)\n"
    "  --every-level  compile each form for every instruction set, not for one in turn\n"
    "  --one-form     compile each kernel in only one form, which its seed picks: for long runs\n"
    "  --videocore    run them on the VideoCore IV's simulator, each in one form\n"
    "  --shrink       reduce each failing kernel, and print it\n"
    "  --print        only print the kernels\n";

static struct {
  uint64_t seed, count;
  bool every_level, one_form, videocore, shrinks, only_prints;
} flags = {.seed = 1, .count = 200};

// These only turn a kernel that never ends into a failure.
enum { CPU_SECONDS_FOR_EVERY_FORM = 120, CPU_SECONDS_FOR_ONE_FORM = 5 };

// A new process has to fault LLVM in again, which costs more than a kernel does. It also frees the programs.
enum { KERNELS_PER_PROCESS = 100 };

// Shared with the children, which may die while they are at it.
static struct {
  uint64_t seed;
  form form;
} *current;

// Returns the wait status of a child that exits with success if `succeeds`.
static int status_of(bool (*succeeds)(program *p), program *p) {
  const pid_t child = fork();
  if (child == 0) _exit(succeeds(p) ? EXIT_SUCCESS : EXIT_FAILURE);
  int status;
  if (child < 0 || waitpid(child, &status, 0) != child) err(EXIT_FAILURE, "fork");
  return status;
}

static void limit_time(time_t seconds) {
  setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

static void silence(void) {
  if (!freopen("/dev/null", "w", stdout) || !freopen("/dev/null", "w", stderr)) err(EXIT_FAILURE, "/dev/null");
}

static bool current_form_passes(program *p) {
  limit_time(CPU_SECONDS_FOR_ONE_FORM);
  return check_form(p, current->form);
}

static bool current_form_passes_silently(program *p) {
  silence();
  return current_form_passes(p);
}

static int original_status;
static bool fails_alike(program *p) { return status_of(current_form_passes_silently, p) == original_status; }

static void print_mended(program *p) {
  interpret_and_mend(p);
  printf("%s\n", print_program(p));
}

static bool current_seed_passes(void) {
  current->form = form_for_seed(current->seed);
  limit_time(CPU_SECONDS_FOR_EVERY_FORM);
  program *p = generate_program(current->seed, flags.videocore);
  return flags.one_form ? check_form(p, current->form) : check_every_form(p, flags.every_level, &current->form);
}

// Stops at the seed that fails.
static bool batch_passes(program *unused) {
  (void)unused;
  silence();
  const uint64_t end = pcl_min(current->seed + KERNELS_PER_PROCESS, flags.seed + flags.count);
  while (current->seed < end && current_seed_passes()) current->seed++;
  return current->seed == end;
}

static bool report_failure(program *unused) {
  (void)unused;
  printf("FAIL --seed %" PRIu64 ": %s, ", current->seed, describe_form(current->form));
  program *p = generate_program(current->seed, flags.videocore);
  if (flags.shrinks) shrink(p, fails_alike);
  const int status = status_of(current_form_passes, p);
  if (WIFSIGNALED(status)) printf("%s\n", strsignal(WTERMSIG(status)));
  if (status == 0) printf("it passes without the forms and kernels before it\n");
  if (flags.shrinks) print_mended(p);
  return true;
}

static uint64_t count_failures(void) {
  current = mmap(NULL, sizeof *current, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (current == MAP_FAILED) err(EXIT_FAILURE, "mmap");
  uint64_t failed = 0;
  for (current->seed = flags.seed; current->seed < flags.seed + flags.count;) {
    original_status = status_of(batch_passes, NULL);
    if (original_status == 0) continue;
    if (status_of(report_failure, NULL) != 0) printf("the test itself crashed\n");
    failed++;
    current->seed++;
  }
  return failed;
}

static uint64_t parse_number(const char *text) {
  char *end;
  const uint64_t number = strtoull(text, &end, 10);
  if (end == text || *end || *text == '-') errx(EXIT_FAILURE, "'%s' is not a whole number", text);
  return number;
}

static void parse_flags(int argc, char **argv) {
  static const struct option options[] = {
      {"seed", required_argument, NULL, 's'},
      {"count", required_argument, NULL, 'c'},
      {"every-level", no_argument, NULL, 'e'},
      {"one-form", no_argument, NULL, 'o'},
      {"shrink", no_argument, NULL, 'k'},
      {"print", no_argument, NULL, 'p'},
      {"videocore", no_argument, NULL, 'v'},
      {"help", no_argument, NULL, 'h'},
      {0},
  };
  for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
    switch (option) {
      case 's': flags.seed = parse_number(optarg); break;
      case 'c': flags.count = parse_number(optarg); break;
      case 'e': flags.every_level = true; break;
      case 'o': flags.one_form = true; break;
      case 'v': flags.videocore = flags.one_form = true; break;
      case 'k': flags.shrinks = true; break;
      case 'p': flags.only_prints = true; break;
      default: fputs(usage, stdout); exit(option == 'h' ? EXIT_SUCCESS : EXIT_FAILURE);
    }
  }
  if (optind < argc) errx(EXIT_FAILURE, "'%s' is not a flag", argv[optind]);
}

int main(int argc, char **argv) {
  parse_flags(argc, argv);
  setvbuf(stdout, NULL, _IONBF, 0);
  if (flags.only_prints) {
    for (uint64_t i = 0; i < flags.count; i++) print_mended(generate_program(flags.seed + i, flags.videocore));
    return EXIT_SUCCESS;
  }
  const uint64_t failed = count_failures();
  printf("%" PRIu64 " passed, %" PRIu64 " failed\n", flags.count - failed, failed);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
