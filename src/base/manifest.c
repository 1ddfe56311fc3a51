#include "src/base/manifest.h"

#include "src/base/digest.h"
#include "src/base/memory.h"

// Files are numbered as they first appear.
static size_t number_of(pcl_manifest *manifest, const pcl_file *file) {
  const uint64_t identity[] = {file->device, file->inode};
  size_t at = 0;
  while (at < manifest->identities.size && memcmp(manifest->identities.data + at, identity, sizeof identity) != 0)
    at += sizeof identity;
  if (at == manifest->identities.size) PCL_PUT(&manifest->identities, identity);
  return at / sizeof identity;
}

static pcl_digest digest_of(pcl_manifest *manifest, const pcl_file *file) {
  if (file->error) return (pcl_digest){.low = (uint64_t)file->error};
  return pcl_digest_add((pcl_digest){file->is_folder, number_of(manifest, file)}, file->content);
}

void pcl_manifest_note(pcl_manifest *manifest, const char *path, const pcl_file *found) {
  const pcl_digest digest = digest_of(manifest, found);
  pcl_put_string(&manifest->record, path);
  PCL_PUT(&manifest->record, digest);
}

bool pcl_manifest_is_complete(const pcl_manifest *manifest) {
  return !manifest->used_clock && !manifest->record.truncated && !manifest->identities.truncated;
}

void pcl_manifest_clear(pcl_manifest *manifest) {
  pcl_text_clear(&manifest->record);
  pcl_text_clear(&manifest->identities);
}

const char *pcl_manifest_next_path(pcl_reader *record) {
  const char *path = pcl_take_string(record);
  return pcl_skip(record, sizeof(pcl_digest)) ? path : NULL;
}

bool pcl_manifest_still_holds(pcl_bytes record) {
  pcl_manifest now = {0};
  bool holds = true;
  for (pcl_reader reader = {.rest = record}; holds && reader.rest.size;) {
    const pcl_file file = pcl_read_file(pcl_take_string(&reader));
    const pcl_digest found = digest_of(&now, &file);
    pcl_free(file.content.data);
    holds = pcl_take_equal(&reader, PCL_BYTES_OF(found)) && pcl_manifest_is_complete(&now);
  }
  pcl_manifest_clear(&now);
  return holds;
}
