// The harness of tests/support/test.h without fork, which Windows lacks. The first failure ends the program.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/test.h"

static test_case *tests;

void test_register(test_case *test) {
  test->next = tests;
  tests = test;
}

void test_fail(const char *file, int line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  printf("%s:%d: ", file, line);
  vprintf(format, arguments);
  va_end(arguments);
  printf("\n");
  exit(EXIT_FAILURE);
}

int main(void) {
  for (const test_case *test = tests; test; test = test->next) {
    printf("%s\n", test->name);
    fflush(stdout);
    test->run();
  }
  return tests ? EXIT_SUCCESS : EXIT_FAILURE;
}
