// SPIR-V and SPIR start warm, as source does.
#include "tests/cache/process.h"
#include "tests/intermediate/fixture.h"

static pcl_bytes module;
static cl_uint factor;  // or zero to leave the constant alone

static int run_module(void) {
  cl_program program = create_from(module);
  if (factor) OK(clSetProgramSpecializationConstant(program, 1, sizeof factor, &factor));
  OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  return (int)run_once(program, 5);
}

static void check_cached(int expected) {
  const activity cold = run_process(run_module);
  CHECK(cold.result == expected && cold.compiler_jobs > 0);
  CHECK_WARM(run_process(run_module), expected);
}

TEST(spir_is_cached) {
  module = read_module("small.64.bc");
  enter_new_folder("cache");
  check_cached(23);
}

TEST(spirv_is_cached_with_its_specialisation_constants) {
  module = ASSEMBLE(HEAD "OpDecorate %n SpecId 1", TYPES "%n = OpSpecConstant %uint 3", BEGIN,
                    "%x = OpLoad %uint %out\n %r = OpIMul %uint %x %n\n OpStore %out %r", END);
  enter_new_folder("cache");
  check_cached(15);
  for (factor = 4; factor < 6; factor++) check_cached(5 * (int)factor);
}
