// The option strings of clBuildProgram, clCompileProgram and clLinkProgram.
#ifndef PCL_COMPILER_FRONTEND_OPTIONS_H_
#define PCL_COMPILER_FRONTEND_OPTIONS_H_

#include <stdbool.h>

#include "src/compiler/support/job.h"

typedef struct pcl_words {
  const char **items;
  size_t count;
} pcl_words;

typedef struct pcl_compile_options {
  pcl_words for_clang;
  int language_version;     // as __OPENCL_C_VERSION__
  uint32_t tools;           // PCL_TOOL_ bits
  const char *source_name;  // in reports and debuggers; may be NULL
  bool disables_optimization, wants_same_bits, warnings_are_errors;
} pcl_compile_options;

// Splits `text`, which may be NULL, as pcl_next_option does. Returns false if a quote is left open.
bool pcl_split_words(pcl_job *job, const char *text, pcl_words *out);

// These return false after logging which option is wrong.
bool pcl_parse_compile_options(pcl_job *job, const char *text, pcl_compile_options *out);
bool pcl_parse_link_options(pcl_job *job, const char *text, bool *out_creates_library);

#endif  // PCL_COMPILER_FRONTEND_OPTIONS_H_
