#include "src/compiler/builtins/archive.h"

#include <stdlib.h>
#include <string.h>

#include "src/compiler/builtins/signature.h"

extern const char pcl_builtin_archive[] __attribute__((visibility("hidden"), aligned(8)));  // archive_data.S

const char *pcl_archive_key(const pcl_archive_entry *entry) { return pcl_builtin_archive + entry->key_offset; }

pcl_bytes pcl_archive_bitcode(const pcl_archive_entry *entry) {
  return (pcl_bytes){pcl_builtin_archive + entry->bitcode_offset, entry->bitcode_size};
}

static int compare_with_entry(const void *key, const void *entry) { return strcmp(key, pcl_archive_key(entry)); }

const pcl_archive_entry *pcl_archive_find(const char *flavour, const char *key) {
  const pcl_builtin_key full = pcl_flavoured_key(flavour, key);
  const pcl_archive *archive = (const pcl_archive *)pcl_builtin_archive;
  return bsearch(full.text, archive->entries, archive->entry_count, sizeof archive->entries[0], compare_with_entry);
}
