// What makes two requests to build the same program, wherever their files lie and however those were saved.
#ifndef PCL_BASE_SOURCE_IDENTITY_H_
#define PCL_BASE_SOURCE_IDENTITY_H_

#include "src/base/digest.h"
#include "src/base/text.h"

// Ignores byte-order marks at the start of lines, the CR of CRLF, and blank lines at the end. Bytes with a NUL among
// them are not text, and all count. False without memory.
bool pcl_digest_source(pcl_bytes text, pcl_digest *out);

typedef struct pcl_option_identity {
  // The options that can change the code, quoted as for a shell, in an order that keeps only what matters of theirs.
  pcl_text significant;
  pcl_text folders;  // of -I, each with its terminator
} pcl_option_identity;

// `options` may be NULL. False without memory. The result is given to pcl_option_identity_clear either way.
bool pcl_identify_options(const char *options, pcl_option_identity *out);
void pcl_option_identity_clear(pcl_option_identity *identity);

// Notes a file that a compile included, by its path below the folders that were searched.
void pcl_note_included_file(pcl_text *record, const pcl_option_identity *options, const char *path, pcl_bytes content);

// Whether one of a record's files, looked for in these options' folders, is there and differs.
bool pcl_has_included_file_changed(pcl_bytes record, const pcl_option_identity *options);

#endif  // PCL_BASE_SOURCE_IDENTITY_H_
