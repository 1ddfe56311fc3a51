#include <stdio.h>
#include <stdlib.h>

#include "tests/frontend/build.h"

// The objects are built from tests/frontend/objects.
static pcl_bytes read_object(const char *name) {
  pcl_text path = {0};
  pcl_text_format(&path, "tests/frontend/%s.o", name);
  enum { CAPACITY = 1 << 16 };
  char *data = malloc(CAPACITY);
  FILE *file = fopen(path.data, "rb");
  CHECK(data && file);
  const size_t size = fread(data, 1, CAPACITY, file);
  fclose(file);
  return (pcl_bytes){data, size};
}

static outcome try_load(pcl_bytes object) {
  pcl_loaded_code *code;
  pcl_kernel_entry entry;
  pcl_text log = {0};
  const cl_int status = pcl_the_compiler.load(object, &code, &entry, &log);
  return (outcome){.status = status, .log = pcl_text_string(&log)};
}

TEST(loaded_code_has_its_own_data_and_calls_imports) {
  for (int round = 0; round < 2; round++) {
    pcl_loaded_code *code;
    pcl_kernel_entry entry;
    CHECK_EQ(pcl_the_compiler.load(read_object("sections"), &code, &entry, &(pcl_text){0}), CL_SUCCESS);
    float results[4] = {7.5f};
    entry(NULL, 1, 2, NULL, results);
    CHECK(results[0] == 1.5f && results[1] == 'y' && results[2] == 41 && results[3] == 1);
    entry(NULL, 0, 2, NULL, results);
    CHECK(results[1] == 'x' && results[2] == 42 && results[3] == 2);
    pcl_the_compiler.unload(code);
  }
}

TEST(loaded_code_cannot_call_the_host) {
  CHECK_FAILURE(try_load(read_object("calls_host")), CL_OUT_OF_RESOURCES, "unknown symbol getpid");
}

TEST(truncated_objects_are_refused) {
  const pcl_bytes whole = read_object("sections");
  for (size_t size = 0; size < whole.size; size += 7) {
    CHECK_FAILURE(try_load((pcl_bytes){whole.data, size}), CL_OUT_OF_RESOURCES, "not an object file");
  }
}
