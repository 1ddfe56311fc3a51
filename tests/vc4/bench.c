#include "tests/vc4/bench.h"

#include <stdarg.h>

#include "src/base/text.h"
#include "tests/vc4/assembler.h"

bench gpu;

pcl_vc4_fault run_code(void) {
  if (!gpu.simulator) {
    CHECK((gpu.simulator = pcl_vc4_simulator_create()));
    CHECK(pcl_vc4_simulator_map(gpu.simulator, DATA, gpu.data, sizeof gpu.data, true));
    CHECK(pcl_vc4_simulator_map(gpu.simulator, CODE, gpu.code, sizeof gpu.code, false));
    CHECK(pcl_vc4_simulator_map(gpu.simulator, UNIFORMS, gpu.uniforms, sizeof gpu.uniforms, false));
  }
  for (int i = 0; i < DATA_WORDS && !gpu.keeps_data; i++) gpu.data[i] = 1000 + i;
  pcl_vc4_program programs[PCL_COUNT_OF(gpu.uniforms)];
  for (unsigned p = 0; p < PCL_COUNT_OF(programs); p++) {
    programs[p] = (pcl_vc4_program){UNIFORMS + p * sizeof gpu.uniforms[0], CODE};
    for (unsigned i = 0; i < PCL_COUNT_OF(gpu.uniforms[0]); i++) gpu.uniforms[p][i] = 100 * i + p;
  }
  const pcl_vc4_launch launch = {programs, pcl_max(gpu.program_count, 1), gpu.clock_limit ? gpu.clock_limit : 1 << 24,
                                 gpu.tolerated};
  return pcl_vc4_simulate(gpu.simulator, &launch, &gpu.outcome);
}

pcl_vc4_fault try_program(const char *source) {
  memset(gpu.code, 0, sizeof gpu.code);
  assemble(source, gpu.code, PCL_COUNT_OF(gpu.code));
  return run_code();
}

uint64_t run(const char *format, ...) {
  pcl_text source = {0};
  va_list arguments;
  va_start(arguments, format);
  pcl_text_vformat(&source, format, arguments);
  va_end(arguments);
  pcl_text_format(&source, END);
  CHECK_MESSAGE(!try_program(source.data), "%s\nin %s", gpu.outcome.message, source.data);
  pcl_text_clear(&source);
  return gpu.outcome.clocks;
}

void expect_fault(pcl_vc4_fault fault, const char *message, const char *source) {
  pcl_text whole = {0};
  pcl_text_format(&whole, "%s" END, source);
  const pcl_vc4_fault found = try_program(whole.data);
  CHECK_MESSAGE(found == fault && strstr(gpu.outcome.message, message), "%s\ngave fault %d \"%s\", not %d \"%s\"",
                source, found, gpu.outcome.message, fault, message);
  pcl_text_clear(&whole);
}

uint64_t random_word(void) {
  static uint64_t state = 1;
  state ^= state << 13;
  state ^= state >> 7;
  state ^= state << 17;
  return state;
}
