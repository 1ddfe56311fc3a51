#include "tests/random/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "tests/compiler/forms/checked_block.h"
#include "tests/compiler/forms/simulation.h"
#include "tests/random/buffers.h"
#include "tests/random/interpret.h"
#include "tests/random/print.h"
#include "tests/random/random.h"

enum { MOST_TUNED_FORMS = 6 };  // a number past a kernel's count wraps around

typedef struct subject {
  const program *program;
  const memory *expected;
  pcl_module module;
  const pcl_kernel_info *kernel;
} subject;

static bool prepare(program *p, subject *out) {
  *out = (subject){.program = p, .expected = interpret_and_mend(p)};
  if (!(p->is_for_videocore ? build_for_videocore : build_module)(print_program(p), p->options, &out->module))
    return false;
  out->kernel = out->module.table->kernels;
  return true;
}

// The number of the array or variable that the argument is, or that it wraps.
static int number_of(const pcl_argument_info *argument) { return (int)strtol(argument->name + 1, NULL, 10); }

// Fills in all but the buffers' addresses, and returns the size of the `local` arguments.
static size_t fill_block(const subject *s, uint8_t *block) {
  memcpy(block, &s->program->launch, sizeof s->program->launch);
  uint64_t local_size = 0;
  for (uint32_t i = 0; i < s->kernel->argument_count; i++) {
    const pcl_argument_info *argument = &s->kernel->arguments[i];
    uint8_t *slot = block + argument->offset;
    if (argument->kind == PCL_ARGUMENT_LOCAL) {
      const array *a = s->program->arrays[number_of(argument)];
      memcpy(slot, &local_size, sizeof local_size);
      local_size += pcl_round_up((size_t)a->length * (size_t)a->record->size, PCL_MAX_ALIGNMENT);
    } else if (argument->name[0] == 'w') {
      const array *a = s->program->arrays[number_of(argument)];
      fill_initially(s->program, a, a->length, slot);
    } else if (argument->kind == PCL_ARGUMENT_VALUE) {
      const variable *v = s->program->variables[number_of(argument)];
      const scalar element = v->type.element;
      for (int c = 0; c < v->type.width; c++) encode(element, v->argument[c], slot + c * size_of_scalar(element));
    }
  }
  return local_size;
}

static void maybe_fix(uint8_t *mask, size_t offset, size_t size, int percent) {
  if (chance(percent)) memset(mask + offset, 0xFF, size);
}

#define MAYBE_FIX_FIELD(mask, field, percent) \
  maybe_fix(mask, offsetof(pcl_launch_header, field), sizeof((pcl_launch_header){0}.field), percent)

// Assumes a random part of what is true of the launch, as the runtime does with what has stayed the same.
static pcl_variant random_variant(const subject *s, uint32_t tuning) {
  uint8_t *mask = allocate(s->kernel->block_size, 1), *values = allocate(s->kernel->block_size, 1);
  fill_block(s, values);
  const int percent = tuning ? (int)ONE_OF(0, 50, 100, 100) : 0;
  uint32_t facts = true_facts(&s->program->launch) & (chance(80) ? UINT32_MAX : (uint32_t)random_bits());
  if (tuning && chance(30)) facts |= PCL_FACT_EXCEEDS_CACHE;  // only a hint, so it may be false
  MAYBE_FIX_FIELD(mask, work_dim, 90);
  MAYBE_FIX_FIELD(mask, global_offset, 70);
  MAYBE_FIX_FIELD(mask, global_size, percent);
  MAYBE_FIX_FIELD(mask, local_size, s->kernel->observes_group ? 90 : percent / 2);
  MAYBE_FIX_FIELD(mask, group_count, s->kernel->observes_group ? percent : 0);
  for (uint32_t i = 0; i < s->kernel->argument_count; i++) {
    const pcl_argument_info *argument = &s->kernel->arguments[i];
    if (argument->kind != PCL_ARGUMENT_BUFFER) maybe_fix(mask, argument->offset, argument->size, percent);
  }
  return (pcl_variant){facts, tuning, mask, values, .verify = true};
}

// Checks must change no result, and find no fault.
static uint32_t tools_for(const program *p) {
  if (p->is_for_videocore || p->seed % 5) return 0;
  return p->seed % 4 ? PCL_TOOL_CHECK_BOUNDS : PCL_TOOL_CHECK_ALL;
}

static bool launch_is_right(const subject *s, const runnable *r, edge touching) {
  uint8_t *block = allocate(s->kernel->block_size, 1);
  const size_t local_size = fill_block(s, block);
  fenced buffers[MAX_ARRAYS] = {0};
  simulated_buffer by_argument[MAX_ARRAYS + MAX_VARIABLES] = {0};
  for (uint32_t i = 0; i < s->kernel->argument_count; i++) {
    const pcl_argument_info *argument = &s->kernel->arguments[i];
    if (argument->kind != PCL_ARGUMENT_BUFFER) continue;
    const int n = number_of(argument);
    buffers[n] = make_buffer(s->program, s->program->arrays[n], &s->expected[n], touching);
    memcpy(block + argument->offset, &(uint64_t){(uintptr_t)buffers[n].data}, sizeof(uint64_t));
    by_argument[i] = (simulated_buffer){buffers[n].data, buffers[n].size};
  }

  uint64_t sizes[MAX_ARRAYS + MAX_VARIABLES] = {0};
  for (uint32_t i = 0; i < s->kernel->argument_count; i++) {
    const bool is_local = s->kernel->arguments[i].kind == PCL_ARGUMENT_LOCAL;
    const array *a = is_local ? s->program->arrays[number_of(&s->kernel->arguments[i])] : NULL;
    sizes[i] = a ? (size_t)a->length * (size_t)a->record->size : by_argument[i].size;
  }
  heard_fault fault;
  pcl_bytes checked = make_checked_block(s->kernel, block, sizes, &fault);
  if (!tools_for(s->program)) checked.size = s->kernel->block_size;

  // In a few runs of groups, the last first, as threads might take them.
  bool is_right = true;
  for (int end = (int)product(s->program->launch.group_count), first; end > 0 && is_right; end = first) {
    first = chance(50) ? 0 : below(end);
    if (s->program->is_for_videocore) {
      is_right = simulate(
          &(simulated_launch){s->kernel, &r->code, block, by_argument, local_size, (uint64_t)first, (uint64_t)end});
    } else {
      run_groups(r, checked, local_size, (uint64_t)first, (uint64_t)end, touching);
    }
  }

  pcl_free(checked.data);
  if (fault.has_failed)
    printf("a check failed at offset %lld of argument %d\n", (long long)fault.offset, fault.argument);
  is_right &= !fault.has_failed;
  for (int n = 0; n < s->program->array_count; n++) {
    if (!buffers[n].pages) continue;
    is_right = is_right && has_expected_contents(s->program, s->program->arrays[n], &s->expected[n], buffers[n]);
    free_fenced(buffers[n]);
  }
  free(block);
  return is_right;
}

static void print_variant(const subject *s, const pcl_variant *variant) {
  printf("facts 0x%x; fixed:", variant->facts);
  static const char *const fields[] = {"global_size", "global_offset", "local_size", "group_count", "work_dim"};
  for (size_t i = 0; variant->known_mask && i < PCL_COUNT_OF(fields); i++) {
    if (variant->known_mask[i * sizeof s->program->launch.global_size]) printf(" %s", fields[i]);
  }
  for (uint32_t i = 0; variant->known_mask && i < s->kernel->argument_count; i++) {
    if (variant->known_mask[s->kernel->arguments[i].offset]) printf(" %s", s->kernel->arguments[i].name);
  }
  printf("\n");
}

static bool form_is_right(subject *s, form f, uint32_t *out_tuning_count) {
  // Every tuning number gets the same assumptions, since the count of them depends on those.
  seed_random(~s->program->seed);
  pcl_variant variant = f.tuning == GENERIC ? (pcl_variant){.verify = true} : random_variant(s, (uint32_t)f.tuning);
  variant.tools = tools_for(s->program);
  print_variant(s, &variant);
  runnable r;
  if (s->program->is_for_videocore) {
    const bool is_right = generate_for_videocore(&s->module, &variant, &r.code) && launch_is_right(s, &r, FRONT);
    if (is_right) pcl_free(r.code.object.data);
    return is_right;
  }
  if (!make_runnable(&s->module, f.level, &variant, &r)) return false;
  *out_tuning_count = r.code.tuning_count;
  const bool is_right = launch_is_right(s, &r, BACK) && launch_is_right(s, &r, FRONT);
  free_runnable(&r);
  return is_right;
}

bool check_form(program *p, form f) {
  subject s;
  return prepare(p, &s) && form_is_right(&s, f, &(uint32_t){0});
}

form form_for_seed(uint64_t seed) {
  seed_random(scramble(seed));
  pcl_cpu_level levels[MAX_LEVELS];
  const int level_count = runnable_levels(levels);
  const pcl_cpu_level common = level_count > 3 && chance(45) ? levels[3] : PCL_CPU_NATIVE;
  const pcl_cpu_level level = chance(65) ? common : levels[below(level_count)];
  if (chance(25)) return (form){level, chance(40) ? GENERIC : QUICK};
  return (form){level, chance(35) ? FIRST_TUNED : between(FIRST_TUNED, MOST_TUNED_FORMS)};
}

bool check_every_form(program *p, bool every_level, form *current) {
  subject s;
  *current = (form){PCL_CPU_NATIVE, GENERIC};
  if (!prepare(p, &s)) return false;
  pcl_cpu_level levels[MAX_LEVELS];
  const int level_count = runnable_levels(levels);
  for (int round = 0; round < (every_level ? level_count : 1); round++) {
    uint32_t tuning_count = 0;
    for (int tuning = GENERIC; tuning <= FIRST_TUNED || tuning <= (int)tuning_count; tuning++) {
      // The tuned forms share a level, for the same reason as their assumptions.
      const uint64_t turn = p->seed + (uint64_t)(round + (tuning < FIRST_TUNED ? tuning - GENERIC : 2));
      *current = (form){levels[turn % (uint64_t)level_count], tuning};
      if (!form_is_right(&s, *current, &tuning_count)) return false;
    }
  }
  return true;
}
