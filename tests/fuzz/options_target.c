// An input is a string of options, for the compiler or for the linker.
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/memory.h"
#include "src/compiler/frontend/frontend.h"
#include "src/compiler/frontend/options.h"
#include "tests/fuzz/target.h"

enum { BUILT_FRACTION = 32 };  // of the accepted inputs: Clang takes a hundred times as long as the parser

typedef struct trial {
  const char *options;
  bool compiles, links;
} trial;

static void list_seeds(void (*take)(pcl_bytes seed)) {
  static const char *const seeds[] = {
      "-cl-std=CL3.0 -cl-mad-enable -w",
      "-D A=1 -DB -D\"F(x)=x + 1\" -U B -I 'a folder' -Ib\\ c",
      "-cl-fast-relaxed-math\t-Werror\r\n-cl-opt-disable -g",
      "-create-library -enable-link-options -cl-denorms-are-zero",
  };
  for (size_t i = 0; i < PCL_COUNT_OF(seeds); i++) take((pcl_bytes){seeds[i], strlen(seeds[i])});
}

static void parse_both_ways(pcl_job *job, void *argument) {
  trial *t = argument;
  pcl_compile_options options;
  t->compiles = pcl_parse_compile_options(job, t->options, &options);
  REQUIRE(t->compiles == (job->log->size == 0));
  size_t passed_on = 0;
  for (size_t i = 0; t->compiles && i < options.for_clang.count; i++) passed_on += strlen(options.for_clang.items[i]);
  REQUIRE(passed_on <= strlen(t->options));
  bool creates_library;
  t->links = pcl_parse_link_options(job, t->options, &creates_library);
  REQUIRE(t->links || job->log->size);
}

static void build(const char *options) {
  static const char text[] = "kernel void k(global int *a) { *a = 1; }";
  const pcl_source source = {.text = {text, sizeof text - 1}, .options = options};
  pcl_text log = {0};
  pcl_module module = {0};
  const cl_int status = pcl_build_source(&(pcl_language){.address_bits = 64, .extensions = ""}, &source, &module, &log);
  REQUIRE(status == CL_SUCCESS || (status == CL_BUILD_PROGRAM_FAILURE && log.size));
  pcl_free(module.bitcode.data);
  pcl_free(module.table);
  pcl_text_clear(&log);
}

static bool parse(pcl_bytes input) {
  char *options = strndup(input.data, input.size);
  trial t = {.options = options};
  pcl_text log = {0};
  REQUIRE(pcl_job_run(parse_both_ways, &t, CL_INVALID_BUILD_OPTIONS, &log) == CL_SUCCESS);
  pcl_text_clear(&log);
  if (t.compiles && input.size % BUILT_FRACTION == BUILT_FRACTION - 1) build(options);
  free(options);
  return t.compiles || t.links;
}

const fuzz_target options_target = {list_seeds, parse};
