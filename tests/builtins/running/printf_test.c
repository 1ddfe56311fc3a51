// The arguments of printf reach the host whole and in order.
#include <stdio.h>
#include <unistd.h>

#include "tests/builtins/running/device.h"

static const char *printed_by(cl_kernel kernel, size_t item_count) {
  FILE *capture = tmpfile();
  CHECK(capture && fflush(stdout) == 0 && dup2(fileno(capture), STDOUT_FILENO) >= 0);
  run_kernel(kernel, (size_t[3]){item_count}, NULL);
  char text[8192] = "";
  CHECK(fflush(stdout) == 0 && pread(fileno(capture), text, sizeof text - 1, 0) >= 0 && fclose(capture) == 0);
  return format_text("%s", text);
}

static void check_every_kind_of_argument(const char *options) {
  cl_kernel kernel = build_kernel(
      "kernel void k(global int *result) {"
      "  const int id = get_global_id(0);"
      "  if (id != 5) return;"
      "  *result = printf(\"%c %hd %ld %.2f %.1f %s %v3hhd %v3hlf %v2ld %d|\", 'a', (short)-id, -1L << 40, id / 4.0f, "
      "(SHORT_FLOAT)id,"
      "                   \"text\", (char3)(1, -2, id), (float3)(id, 0.5f, -1), (long2)(id, 1L << 33), id) + "
      "printf(\"end\\n\");"
      "}",
      options);
  int result = -1;
  set_buffer(kernel, 0, &result, sizeof result);
  CHECK_STRING(printed_by(kernel, 20),
               "a -5 -1099511627776 1.25 5.0 text 1,-2,5 5.000000,0.500000,-1.000000 5,8589934592 5|end\n");
  CHECK_EQ(result, 0);
}

TEST(printf_passes_every_kind_of_argument) { check_every_kind_of_argument("-DSHORT_FLOAT=half"); }
TEST_ON_SIMULATOR(printf_passes_every_kind_of_argument) { check_every_kind_of_argument("-DSHORT_FLOAT=float"); }

TEST_ON_SIMULATOR(printf_takes_strings_that_are_chosen_at_run_time) {
  cl_kernel kernel = build_kernel(
      "kernel void k() {"
      "  const int id = get_global_id(0);"
      "  printf(id < 2 ? \"%s,\" : \"%5s.\", id == 0 ? \"\" : id == 1 ? \"longer\" : \"four\");"
      "}",
      NULL);
  CHECK_STRING(printed_by(kernel, 3), ",longer, four.");
  CHECK_STRING(printed_by(kernel, 1), ",");
}

TEST_ON_SIMULATOR(printf_fails_once_its_buffer_is_full) {
  cl_kernel kernel = build_kernel(
      "kernel void k(global int *results) {"
      "  const long16 v = 7;"
      "  results[get_global_id(0)] = printf(\"%v2ld|\", v.s01, v, v, v, v, v, v, v, v);"
      "}",
      "-w");
  static int results[1280];
  set_buffer(kernel, 0, results, sizeof results);
  const char *text = printed_by(kernel, COUNT(results));
  size_t successes = 0;
  for (size_t i = 0; i < COUNT(results); i++) {
    CHECK(results[i] == 0 || results[i] == -1);
    successes += results[i] == 0;
  }
  CHECK(successes > 900 && successes < 1024);
  CHECK_EQ(strlen(text), successes * strlen("7,7|"));
}
