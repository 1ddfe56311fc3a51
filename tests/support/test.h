// The test harness. Each test runs in a process of its own, which a failed check ends, from any thread.
//
// The program's argument, or Bazel's --test_filter, picks the tests whose names contain it. A test that is named in
// full runs in the program's own process, for debuggers.
#ifndef PCL_TESTS_SUPPORT_TEST_H_
#define PCL_TESTS_SUPPORT_TEST_H_

#include <stdbool.h>
#include <string.h>

// TEST(name) { ... } defines a test. A slow one is left out if TEST_SKIPS_SLOW is in the environment.
#define TEST(name) DEFINE_TEST(name, false)
#define SLOW_TEST(name) DEFINE_TEST(name, true)
#define DEFINE_TEST(name, is_slow)                                  \
  static void test_##name(void);                                    \
  __attribute__((constructor)) static void register_##name(void) {  \
    static test_case entry = {#name, test_##name, (is_slow), NULL}; \
    test_register(&entry);                                          \
  }                                                                 \
  static void test_##name(void)

// Fails with a message in printf's form.
#define FAIL(...) test_fail(__FILE__, __LINE__, __VA_ARGS__)
#define CHECK_MESSAGE(condition, ...) ((condition) ? (void)0 : FAIL(__VA_ARGS__))
#define CHECK(condition) CHECK_MESSAGE(condition, "%s is false", #condition)

// For integers.
#define CHECK_EQ(actual, expected)                                                            \
  do {                                                                                        \
    const long long actual_ = (long long)(actual), expected_ = (long long)(expected);         \
    CHECK_MESSAGE(actual_ == expected_, "%s is %lld, not %lld", #actual, actual_, expected_); \
  } while (0)

#define CHECK_STRING(actual, expected)                                                                       \
  do {                                                                                                       \
    const char *actual_ = (actual), *expected_ = (expected);                                                 \
    CHECK_MESSAGE(strcmp(actual_, expected_) == 0, "%s is \"%s\", not \"%s\"", #actual, actual_, expected_); \
  } while (0)

#define CHECK_CONTAINS(text, part)                                                    \
  do {                                                                                \
    const char *text_ = (text), *part_ = (part);                                      \
    CHECK_MESSAGE(strstr(text_, part_), "%s lacks \"%s\":\n%s", #text, part_, text_); \
  } while (0)

typedef struct test_case {
  const char *name;
  void (*run)(void);
  bool is_slow;
  struct test_case *next;
} test_case;

void test_register(test_case *test);
_Noreturn void test_fail(const char *file, int line, const char *format, ...) __attribute__((format(printf, 3, 4)));

#endif  // PCL_TESTS_SUPPORT_TEST_H_
