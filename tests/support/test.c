#include "tests/support/test.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static test_case *first_test, **next_test = &first_test;

void test_register(test_case *test) {
  *next_test = test;
  next_test = &test->next;
}

void test_fail(const char *file, int line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  printf("%s:%d: ", file, line);
  vprintf(format, arguments);
  va_end(arguments);
  printf("\n");
  fflush(stdout);
  _exit(EXIT_FAILURE);
}

static bool passes_in_child(const test_case *test) {
  fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    test->run();
    exit(EXIT_SUCCESS);
  }
  int status = 0;
  CHECK(child > 0 && waitpid(child, &status, 0) == child);
  if (WIFSIGNALED(status)) printf("%s\n", strsignal(WTERMSIG(status)));
  return status == 0;
}

static bool passes_here(const test_case *test) {
  test->run();
  return true;
}

int main(int argc, char **argv) {
  const char *filter = argc > 1 ? argv[1] : getenv("TESTBRIDGE_TEST_ONLY");
  if (!filter) filter = "";

  int passed = 0, failed = 0;
  for (const test_case *test = first_test; test; test = test->next) {
    if (!strstr(test->name, filter) || (test->is_slow && getenv("TEST_SKIPS_SLOW"))) continue;
    const bool ok = strcmp(test->name, filter) == 0 ? passes_here(test) : passes_in_child(test);
    printf("%s %s\n", ok ? "ok  " : "FAIL", test->name);
    ++*(ok ? &passed : &failed);
  }
  printf("%d passed, %d failed\n", passed, failed);
  return failed || !passed ? EXIT_FAILURE : EXIT_SUCCESS;
}
