#include "tests/compiler/forms/simulation.h"

#include <stdio.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/vc4/instruction.h"
#include "src/base/vc4/launch.h"
#include "src/devices/vc4/simulator/simulator.h"
#include "tests/compiler/forms/forms.h"

enum { MARGIN = 128, MOST_AREAS = 128 };

typedef struct area {
  fenced memory;
  uint32_t address;
  void *origin;  // that it is copied back to
} area;

typedef struct machine {
  pcl_vc4_simulator *simulator;
  area areas[MOST_AREAS];
  int count;
  uint32_t next_address;
} machine;

bool build_for_videocore(const char *source, const char *options, pcl_module *out) {
  static const pcl_language language = {32, "cles_khr_int64 __opencl_c_int64"};
  return build_module_in(&language, source, options, out);
}

bool generate_for_videocore(const pcl_module *module, const pcl_variant *variant, pcl_code *out) {
  pcl_text log = {0};
  return succeeds("generate_vc4",
                  pcl_the_compiler.generate_vc4(module->bitcode, module->table->kernels, variant, out, &log), &log);
}

// Junk follows it, which the simulator would let a stray access reach.
static area *add_area(machine *m, const void *contents, size_t size) {
  area *a = &m->areas[m->count++];
  *a = (area){make_fenced(size, FRONT), m->next_address, NULL};
  if (contents) memcpy(a->memory.data, contents, size);
  const size_t mapped = pcl_min(a->memory.page_bytes, size + MARGIN);
  pcl_vc4_simulator_map(m->simulator, a->address, a->memory.data, mapped, true);
  m->next_address += (uint32_t)pcl_round_up(mapped + MARGIN, MARGIN);
  return a;
}

static const area *area_of(machine *m, simulated_buffer buffer) {
  for (const area *a = m->areas; a < m->areas + m->count; a++) {
    if (a->origin == buffer.data) return a;
  }
  area *a = add_area(m, buffer.data, buffer.size);
  a->origin = buffer.data;
  return a;
}

static uint32_t add_block(machine *m, const simulated_launch *launch) {
  const pcl_kernel_info *kernel = launch->kernel;
  const uint32_t spans = kernel->argument_count + PCL_VC4_EXTRA_SPANS;
  const area *spare = add_area(m, NULL, sizeof(uint32_t)),
             *block = add_area(m, NULL, pcl_vc4_span_offset(kernel, spans));
  memcpy(block->memory.data, launch->block, kernel->block_size);
  for (uint32_t i = 0; i < spans; i++) {
    const bool is_buffer = i < kernel->argument_count && launch->buffers[i].size;
    const area *a = is_buffer ? area_of(m, launch->buffers[i]) : spare;
    const uint64_t span[] = {a->address, a->memory.size};
    memcpy(block->memory.data + pcl_vc4_span_offset(kernel, i), span, sizeof span);
    if (is_buffer) memcpy(block->memory.data + kernel->arguments[i].offset, span, sizeof *span);
  }
  return block->address;
}

static uint32_t add_programs(machine *m, const simulated_launch *launch, pcl_vc4_program *programs) {
  const uint64_t groups = launch->end_group - launch->first_group;
  const uint32_t count = (uint32_t)pcl_min(groups, PCL_VC4_QPUS), block = add_block(m, launch);
  const uint32_t code = add_area(m, launch->code->object.data, launch->code->object.size)->address;
  const uint32_t local_size = (uint32_t)pcl_max(launch->local_size, sizeof(uint32_t));
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t local_memory = add_area(m, NULL, local_size)->address;
    const pcl_vc4_uniforms uniforms = {.block = block,
                                       .first_group = (uint32_t)(launch->first_group + (groups * i / count)),
                                       .end_group = (uint32_t)(launch->first_group + (groups * (i + 1) / count)),
                                       .local_memory = local_memory,
                                       .local_memory_size = local_size,
                                       .scratch = add_area(m, NULL, launch->code->scratch_size)->address,
                                       .program = i,
                                       .program_count = count,
                                       .code = code};
    programs[i] = (pcl_vc4_program){add_area(m, &uniforms, sizeof uniforms)->address, code};
  }
  return count;
}

bool simulate(const simulated_launch *launch) {
  machine m = {.simulator = pcl_vc4_simulator_create(), .next_address = 0xc0001000};
  pcl_vc4_program programs[PCL_VC4_QPUS];
  const pcl_vc4_launch all = {.programs = programs, .program_count = add_programs(&m, launch, programs)};
  pcl_vc4_outcome outcome;
  const char *problem = pcl_vc4_simulate(m.simulator, &all, &outcome) ? outcome.message : NULL;
  if (!problem && outcome.interrupts != 1) problem = "there was not just one interrupt";
  for (const area *a = m.areas; a < m.areas + m.count; a++) {
    if (!problem && !has_intact_margins(a->memory)) problem = "memory beside a buffer was written";
    // The caller's may be read-only.
    if (a->origin && memcmp(a->origin, a->memory.data, a->memory.size) != 0)
      memcpy(a->origin, a->memory.data, a->memory.size);
    free_fenced(a->memory);
  }
  if (problem) printf("%s\n", problem);

  pcl_vc4_simulator_destroy(m.simulator);
  return !problem;
}
