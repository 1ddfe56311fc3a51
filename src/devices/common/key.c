#include "src/devices/common/key.h"

#include <stddef.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/memory.h"

// Servers report the sum of caches of which one core can use only a part.
enum { MAX_REACHABLE_CACHE = 32 << 20 };

static uint32_t memory_facts(const pcl_launch *launch) {
  const pcl_kernel_info *kernel = launch->kernel;
  const pcl_span *spans = pcl_block_spans(kernel, launch->block);
  bool overlap = launch->uses_svm;
  uint64_t total = 0;
  for (uint32_t i = 0; i < kernel->argument_count; i++) {
    total += spans[i].size;

    for (uint32_t j = 0; spans[i].size && j < i; j++)
      if (kernel->arguments[i].may_be_written || kernel->arguments[j].may_be_written)
        overlap |= pcl_spans_overlap(spans[i], spans[j]);
  }
  return (overlap ? 0 : PCL_FACT_DISJOINT_BUFFERS) |
         (total > pcl_min(launch->device->info->cache_size, MAX_REACHABLE_CACHE) ? PCL_FACT_EXCEEDS_CACHE : 0);
}

uint32_t pcl_launch_facts(const pcl_launch *launch) {
  const pcl_launch_header *header = launch->block;
  uint32_t facts = PCL_FACT_SMALL_IDS | (launch->kernel->observes_group ? PCL_FACT_UNIFORM_GROUPS : 0);
  for (int d = 0; d < 3; d++) {
    if (header->global_offset[d] + header->global_size[d] > INT32_MAX) facts &= ~(uint32_t)PCL_FACT_SMALL_IDS;
    if (header->group_count[d] * header->local_size[d] != header->global_size[d])
      facts &= ~(uint32_t)PCL_FACT_UNIFORM_GROUPS;
    if ((header->global_size[d] | header->local_size[d]) % PCL_WHOLE_EXTENT == 0) facts |= PCL_FACT_WHOLE_EXTENT << d;
  }
  return facts | memory_facts(launch);
}

bool pcl_key_allocate(const pcl_kernel_info *kernel, pcl_key *out) {
  *out = (pcl_key){.word_count = kernel->block_size / sizeof(uint64_t), .mask = pcl_allocate(2, kernel->block_size)};
  if (out->mask) out->values = out->mask + out->word_count;
  return out->mask != NULL;
}

void pcl_key_free(pcl_key *key) { pcl_free(key->mask); }

void pcl_key_copy(pcl_key *to, const pcl_key *from) {
  to->facts = from->facts;
  memcpy(to->mask, from->mask, pcl_key_words(from).size);
}

// `count` fields of one class, side by side.
typedef struct field_run {
  uint32_t class, offset, size, count;
} field_run;

static const field_run header_fields[] = {
    {PCL_FIELDS_SIZES, offsetof(pcl_launch_header, global_size), 8, 3},
    {PCL_FIELDS_SIZES, offsetof(pcl_launch_header, global_offset), 8, 3},
    {PCL_FIELDS_LOCAL_SIZE, offsetof(pcl_launch_header, local_size), 8, 3},
    {PCL_FIELDS_SIZES, offsetof(pcl_launch_header, group_count), 8, 3},
    {PCL_FIELDS_SIZES, offsetof(pcl_launch_header, work_dim), 4, 1},
    {0},
};

static const field_run image_fields[] = {
    {PCL_FIELDS_SIZES, offsetof(pcl_image_view, row_pitch), 8, 2},
    {PCL_FIELDS_SIZES, offsetof(pcl_image_view, width), 4, 4},
    {PCL_FIELDS_FORMATS, offsetof(pcl_image_view, channel_order), 4, 2},
    {0},
};

static void sift_runs(pcl_key *key, const char *block, uint32_t base, const field_run *runs, uint32_t kept_fields) {
  char *mask = (char *)key->mask, *values = (char *)key->values;
  for (const field_run *run = runs; run->count; run++) {
    for (uint32_t i = 0; i < run->count; i++) {
      const uint32_t at = base + run->offset + i * run->size;
      const bool stays = (run->class & kept_fields) && mask[at] && memcmp(values + at, block + at, run->size) == 0;
      if (!stays) memset(mask + at, 0, run->size);
    }
  }
}

void pcl_key_widen(pcl_key *key, const pcl_launch *launch, uint32_t kept_fields) {
  const char *block = (const char *)launch->block;
  key->facts &= launch->facts;
  sift_runs(key, block, 0, header_fields, kept_fields);
  for (uint32_t i = 0; i < launch->kernel->argument_count; i++) {
    const pcl_argument_info *argument = &launch->kernel->arguments[i];
    const uint32_t class = argument->kind == PCL_ARGUMENT_SAMPLER ? PCL_FIELDS_FORMATS : PCL_FIELDS_ARGUMENTS;
    const field_run whole[] = {{class, 0, argument->size, argument->size > 0}, {0}};
    sift_runs(key, block, argument->offset, argument->kind == PCL_ARGUMENT_IMAGE ? image_fields : whole, kept_fields);
  }
  for (uint32_t i = 0; i < key->word_count; i++) key->values[i] &= key->mask[i];
}

void pcl_key_fix(pcl_key *key, const pcl_launch *launch, uint32_t facts, uint32_t fields) {
  char *mask = (char *)key->mask;
  memset(mask, 0, launch->kernel->block_size);
  memset(mask, 0xFF, offsetof(pcl_launch_header, work_dim) + sizeof launch->block->work_dim);
  for (uint32_t i = 0; i < launch->kernel->argument_count; i++) {
    const pcl_argument_info *argument = &launch->kernel->arguments[i];
    if (argument->kind == PCL_ARGUMENT_BUFFER) continue;
    const size_t address_size = argument->kind == PCL_ARGUMENT_IMAGE ? offsetof(pcl_image_view, row_pitch) : 0;
    memset(mask + argument->offset + address_size, 0xFF, argument->size - address_size);
  }
  memcpy(key->values, launch->block, launch->kernel->block_size);
  // The groups of a kernel that cannot see them are chosen later, to suit the code.
  if (!launch->kernel->observes_group) {
    memset(mask + offsetof(pcl_launch_header, local_size), 0, sizeof launch->block->local_size);
    memset(mask + offsetof(pcl_launch_header, group_count), 0, sizeof launch->block->group_count);
  }
  key->facts = facts;
  pcl_key_widen(key, launch, fields);
}

bool pcl_key_serves(const pcl_key *key, const pcl_launch *launch) {
  uint64_t differences = key->facts & ~launch->facts;
  for (uint32_t i = 0; i < key->word_count; i++) {
    uint64_t word;
    memcpy(&word, (const char *)launch->block + i * sizeof word, sizeof word);
    differences |= (word & key->mask[i]) ^ key->values[i];
  }
  return differences == 0;
}

bool pcl_key_covers(const pcl_key *wide, const pcl_key *narrow) {
  uint64_t differences = wide->facts & ~narrow->facts;
  for (uint32_t i = 0; i < wide->word_count; i++)
    differences |= (wide->mask[i] & ~narrow->mask[i]) | ((narrow->values[i] & wide->mask[i]) ^ wide->values[i]);
  return differences == 0;
}
