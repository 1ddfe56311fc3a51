// The arguments of printf reach the host whole and in order.
#include <stdio.h>
#include <unistd.h>

#include "tests/builtins/running/device.h"

TEST(printf_passes_every_kind_of_argument) {
  cl_kernel kernel = build_kernel(
      "kernel void k(global int *result) {"
      "  const int id = get_global_id(0);"
      "  if (id != 5) return;"
      "  *result = printf(\"%c %hd %ld %.2f %.1f %s %v3hhd %v3hlf %v2ld %d|\", 'a', (short)-id, -1L << 40, id / 4.0f, "
      "(half)id,"
      "                   \"text\", (char3)(1, -2, id), (float3)(id, 0.5f, -1), (long2)(id, 1L << 33), id) + "
      "printf(\"end\\n\");"
      "}",
      NULL);
  FILE *capture = tmpfile();
  CHECK(capture && fflush(stdout) == 0 && dup2(fileno(capture), STDOUT_FILENO) >= 0);
  int result = -1;
  set_buffer(kernel, 0, &result, sizeof result);
  run_kernel(kernel, (size_t[3]){20}, NULL);

  char text[256] = "";
  CHECK(fflush(stdout) == 0 && pread(fileno(capture), text, sizeof text - 1, 0) >= 0 && fclose(capture) == 0);
  CHECK_STRING(text, "a -5 -1099511627776 1.25 5.0 text 1,-2,5 5.000000,0.500000,-1.000000 5,8589934592 5|end\n");
  CHECK_EQ(result, 0);
}
