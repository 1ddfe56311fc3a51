#include "tests/compiler/trial.h"

#include <stdlib.h>

int scattered(int index) { return (int)(((uint32_t)index + 1) * 2654435761U >> 16) % 100; }

static void *allocate(size_t size) {
  void *memory = calloc(size, 1);
  CHECK(memory);
  return memory;
}

// Does nothing if the kernel has no such argument.
static void set_argument(const subject *s, const char *name, const void *value, size_t size) {
  for (uint32_t i = 0; i < s->kernel->argument_count; i++) {
    const pcl_argument_info *argument = &s->kernel->arguments[i];
    if (strcmp(argument->name, name) == 0) memcpy((char *)s->block + argument->offset, value, size);
  }
}

subject build_subject(const trial *t) {
  subject s;
  CHECK(build_module(t->source, t->options, &s.module));
  s.kernel = s.module.table->kernels;
  s.block = allocate(s.kernel->block_size);
  for (int d = 0; d < 3; d++) {
    s.block->work_dim += t->global[d] != 0;
    s.block->global_size[d] = t->global[d] ? t->global[d] : 1;
    s.block->local_size[d] = t->local[d] ? t->local[d] : s.block->global_size[d];
    s.block->global_offset[d] = t->offset[d];
  }
  count_groups(s.block);
  set_argument(&s, "n", &t->n, sizeof t->n);
  set_argument(&s, "image", &t->image, sizeof t->image);
  set_argument(&s, "sampler", &t->sampler, sizeof t->sampler);
  return s;
}

pcl_variant variant_for(const subject *s, int tuning) {
  if (tuning == GENERIC) return (pcl_variant){.verify = true};
  uint8_t *mask = allocate(s->kernel->block_size);
  if (tuning != QUICK) {
    memset(mask, 0xFF, s->kernel->block_size);
    for (uint32_t i = 0; i < s->kernel->argument_count; i++) {
      const pcl_argument_info *argument = &s->kernel->arguments[i];
      const bool starts_with_address = argument->kind == PCL_ARGUMENT_BUFFER || argument->kind == PCL_ARGUMENT_IMAGE;
      if (starts_with_address) memset(mask + argument->offset, 0, sizeof(uint64_t));
    }
  }
  const int group_byte = s->kernel->observes_group ? 0xFF : 0;
  memset(mask + offsetof(pcl_launch_header, local_size), group_byte, sizeof s->block->local_size);
  memset(mask + offsetof(pcl_launch_header, group_count), 0, sizeof s->block->group_count);
  const uint32_t hint = tuning == QUICK ? 0 : PCL_FACT_EXCEEDS_CACHE;  // adds the streaming form
  return (pcl_variant){true_facts(s->block) | hint, (uint32_t)tuning, mask, (const uint8_t *)s->block, .verify = true};
}

static int length_or_default(const subject *s, int length) {
  return length ? length : (int)product(s->block->global_size);
}

static fenced make_input(const trial *t, const subject *s, edge touching) {
  const int length = length_or_default(s, t->in_length);
  const fenced in = make_fenced((size_t)length * sizeof(int), touching);
  for (int i = 0; i < length; i++) ((int *)in.data)[i] = (t->input ? t->input : scattered)(i);
  make_read_only(in);
  set_argument(s, "in", (const void *)&in.data, sizeof in.data);
  set_argument(s, "image", (const void *)&in.data, sizeof in.data);
  return in;
}

static fenced launch(const trial *t, const subject *s, const runnable *r, edge touching) {
  const int length = length_or_default(s, t->out_length);
  const fenced in = make_input(t, s, touching), out = make_fenced((size_t)length * sizeof(int), touching);
  for (int i = 0; i < length; i++) ((int *)out.data)[i] = t->starts_at_zero ? 0 : UNWRITTEN;
  set_argument(s, "out", (const void *)&out.data, sizeof out.data);
  run_groups(r, (pcl_bytes){s->block, s->kernel->block_size}, 0, 0, product(s->block->group_count), touching);
  free_fenced(in);
  return out;
}

static void check_output(const trial *t, form f, fenced out, const int *first_output) {
  const int *found = (const int *)out.data;
  for (int i = 0; i < (int)(out.size / sizeof(int)); i++) {
    const int right = t->expected ? t->expected(i) : first_output[i];
    CHECK_MESSAGE(t->expected || right != UNWRITTEN, "out[%d] is not written", i);
    CHECK_MESSAGE(found[i] == right, "%s: out[%d] is %d (0x%x), not %d (0x%x)", describe_form(f), i, found[i],
                  (unsigned)found[i], right, (unsigned)right);
  }
  CHECK_MESSAGE(has_intact_margins(out), "%s: memory beside `out` was written", describe_form(f));
}

static void check_level(const trial *t, const subject *s, pcl_cpu_level level) {
  const int *first_output = NULL;
  for (int tuning = GENERIC, last = FIRST_TUNED; tuning <= last; tuning++) {
    const form f = {level, tuning};
    const pcl_variant variant = variant_for(s, tuning);
    runnable r;
    CHECK_MESSAGE(make_runnable(&s->module, level, &variant, &r), "%s does not compile", describe_form(f));
    if (tuning == FIRST_TUNED) last = (int)r.code.tuning_count;
    for (edge touching = FRONT; touching <= BACK; touching++) {
      const fenced out = launch(t, s, &r, touching);
      if (!first_output) first_output = (const int *)out.data;
      check_output(t, f, out, first_output);
      if (first_output != (const int *)out.data) free_fenced(out);
    }
    free_runnable(&r);
  }
}

void check_trial(const trial *t) {
  const subject s = build_subject(t);
  pcl_cpu_level levels[MAX_LEVELS];
  const int count = runnable_levels(levels);
  for (int i = 0; i < count; i++) check_level(t, &s, levels[i]);
}
