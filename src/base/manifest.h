// What a compile found at each path that it tried. While every answer stays the same, so does its result.
#ifndef PCL_BASE_MANIFEST_H_
#define PCL_BASE_MANIFEST_H_

#include <stdbool.h>

#include "src/base/file.h"
#include "src/base/record.h"

// All zeros is empty.
typedef struct pcl_manifest {
  pcl_text record;
  pcl_text identities;  // of the files so far, since `#pragma once` can tell a link from a copy
  bool used_clock;      // as __TIME__ does
} pcl_manifest;

void pcl_manifest_note(pcl_manifest *manifest, const char *path, const pcl_file *found);

// Whether the record covers all that the compile depended on.
bool pcl_manifest_is_complete(const pcl_manifest *manifest);

void pcl_manifest_clear(pcl_manifest *manifest);

// The next path of a record, or NULL.
const char *pcl_manifest_next_path(pcl_reader *record);

// Tries a record's paths again, relative ones from the present working folder.
bool pcl_manifest_still_holds(pcl_bytes record);

#endif  // PCL_BASE_MANIFEST_H_
