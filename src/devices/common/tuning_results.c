// An entry is rows of one size, the latest first. A row is a result, and then its key's facts, mask and values.
#include "src/devices/common/tuning_results.h"

#include "src/base/cache.h"
#include "src/base/memory.h"
#include "src/base/record.h"

enum { MAX_ROWS = 16 };

typedef struct remembering {
  pcl_task task;
  pcl_digest cache_key;
  pcl_text rows;  // only the new one, until the task runs
} remembering;

static pcl_digest cache_key(const pcl_code_origin *origin, const pcl_kernel_info *kernel) {
  return pcl_digest_add_string(pcl_digest_add_string(origin->digest, kernel->name), "tuning");
}

static bool take_row(pcl_reader *reader, pcl_tuning_result *result, pcl_key *key) {
  PCL_TAKE(reader, *result);
  PCL_TAKE(reader, key->facts);
  pcl_take(reader, key->mask, pcl_key_words(key).size);
  return !reader->is_damaged;
}

// How much the key fixes, counted from one.
static uint32_t narrowness(const pcl_key *key) {
  uint32_t bits = 1 + (uint32_t)__builtin_popcount(key->facts);
  for (uint32_t i = 0; i < key->word_count; i++) bits += (uint32_t)__builtin_popcountll(key->mask[i]);
  return bits;
}

bool pcl_choose_tuning_result(pcl_bytes entry, pcl_key *key, pcl_tuning_result *out) {
  pcl_key row;
  if (!pcl_key_allocate(&(pcl_kernel_info){.block_size = key->word_count * sizeof(uint64_t)}, &row)) return false;
  pcl_reader chosen = {0};
  uint32_t narrowest = 0;
  for (pcl_reader reader = {.rest = entry}, start = reader; take_row(&reader, out, &row); start = reader) {
    if (!pcl_key_covers(&row, key) || narrowness(&row) <= narrowest) continue;
    narrowest = narrowness(&row);
    chosen = start;
  }
  pcl_key_free(&row);
  return narrowest && take_row(&chosen, out, key);
}

bool pcl_recall_tuning(const pcl_code_origin *origin, const pcl_kernel_info *kernel, pcl_key *key,
                       pcl_tuning_result *out) {
  const pcl_bytes entry = pcl_cache_find(cache_key(origin, kernel));
  const bool is_found = entry.data && pcl_choose_tuning_result(entry, key, out);
  pcl_free(entry.data);
  return is_found;
}

// If two processes do this at once one's row is lost, and is found again by tuning.
static void remember(pcl_task *task) {
  remembering *job = (remembering *)task;
  const size_t row_size = job->rows.size, key_at = sizeof(pcl_tuning_result);
  const pcl_bytes old = pcl_cache_find(job->cache_key);
  pcl_reader reader = {.rest = old};
  for (const char *row; job->rows.size < MAX_ROWS * row_size && (row = pcl_skip(&reader, row_size));)
    if (memcmp(row + key_at, job->rows.data + key_at, row_size - key_at) != 0)
      pcl_text_append(&job->rows, row, row_size);
  pcl_free(old.data);
  pcl_cache_store(job->cache_key, &job->rows);
  pcl_text_clear(&job->rows);
  pcl_free(job);
}

pcl_task *pcl_plan_remembering(const pcl_code_origin *origin, const pcl_kernel_info *kernel, const pcl_key *key,
                               pcl_tuning_result result) {
  remembering *job = pcl_cache_is_on() ? pcl_allocate(1, sizeof *job) : NULL;
  if (!job) return NULL;
  *job = (remembering){.task.run = remember, .cache_key = cache_key(origin, kernel)};
  PCL_PUT(&job->rows, result);
  PCL_PUT(&job->rows, key->facts);
  pcl_text_append(&job->rows, pcl_key_words(key).data, pcl_key_words(key).size);
  if (!job->rows.truncated) return &job->task;
  pcl_text_clear(&job->rows);
  pcl_free(job);
  return NULL;
}
