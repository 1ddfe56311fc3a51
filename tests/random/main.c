#include <err.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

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
    "  --shrink       reduce each failing kernel, and print it\n"
    "  --print        only print the kernels\n";

static struct {
  uint64_t seed, count;
  bool every_level, shrinks, only_prints;
} flags = {.seed = 1, .count = 200};

// These only turn a kernel that never ends into a failure.
enum { CPU_SECONDS_FOR_EVERY_FORM = 120, CPU_SECONDS_FOR_ONE_FORM = 5 };

// Shared with the children, which may die while they are at it.
static form *current_form;

// Returns the wait status of a child that exits with success if `succeeds`.
static int status_of(bool (*succeeds)(program *p), program *p) {
  const pid_t child = fork();
  if (child == 0) _exit(succeeds(p) ? EXIT_SUCCESS : EXIT_FAILURE);
  int status;
  if (child < 0 || waitpid(child, &status, 0) != child) err(EXIT_FAILURE, "fork");
  return status;
}

static void limit_time(rlim_t seconds) { setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds + 1}); }

static void silence(void) {
  if (!freopen("/dev/null", "w", stdout) || !freopen("/dev/null", "w", stderr)) err(EXIT_FAILURE, "/dev/null");
}

static bool every_form_passes(program *p) {
  silence();
  limit_time(CPU_SECONDS_FOR_EVERY_FORM);
  return check_every_form(p, flags.every_level, current_form);
}

static bool current_form_passes(program *p) {
  limit_time(CPU_SECONDS_FOR_ONE_FORM);
  return check_form(p, *current_form);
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

static void report_failure(program *p) {
  static const char *const levels[] = {"x86-64", "x86-64-v2", "x86-64-v3", "x86-64-v4", "native"};
  printf("FAIL --seed %" PRIu64 ": %s, ", p->seed, levels[current_form->level]);
  printf(current_form->tuning == GENERIC ? "generic, " : "tuning %d, ", current_form->tuning);
  if (flags.shrinks) shrink(p, fails_alike);
  const int status = status_of(current_form_passes, p);
  if (WIFSIGNALED(status)) printf("%s\n", strsignal(WTERMSIG(status)));
  if (status == 0) printf("it passes without the forms before it\n");
  if (flags.shrinks) print_mended(p);
}

static bool seed_passes(program *unused) {
  (void)unused;
  program *p = generate_program(flags.seed);
  if (flags.only_prints) {
    print_mended(p);
    return true;
  }
  original_status = status_of(every_form_passes, p);
  if (original_status != 0) report_failure(p);
  return original_status == 0;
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
      {"shrink", no_argument, NULL, 'k'},
      {"print", no_argument, NULL, 'p'},
      {"help", no_argument, NULL, 'h'},
      {0},
  };
  for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
    switch (option) {
      case 's': flags.seed = parse_number(optarg); break;
      case 'c': flags.count = parse_number(optarg); break;
      case 'e': flags.every_level = true; break;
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
  current_form = mmap(NULL, sizeof *current_form, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (current_form == MAP_FAILED) err(EXIT_FAILURE, "mmap");

  uint64_t failed = 0;
  for (uint64_t i = 0; i < flags.count; i++, flags.seed++) {
    const int status = status_of(seed_passes, NULL);
    if (WIFSIGNALED(status)) printf("FAIL --seed %" PRIu64 ": the test itself crashed\n", flags.seed);
    failed += status != 0;
  }
  if (!flags.only_prints) printf("%" PRIu64 " passed, %" PRIu64 " failed\n", flags.count - failed, failed);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
