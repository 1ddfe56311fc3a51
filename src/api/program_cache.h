// The compiler's build, compile and link, through the cache. They take and give what pcl_compiler's do.
#ifndef PCL_API_PROGRAM_CACHE_H_
#define PCL_API_PROGRAM_CACHE_H_

#include "src/compiler/compiler.h"

// `log` starts empty.
cl_int pcl_cached_build(const pcl_language *language, const pcl_source *source, pcl_module *out, pcl_text *log);
cl_int pcl_cached_compile(const pcl_language *language, const pcl_source *source, pcl_module *out, pcl_text *log);
cl_int pcl_cached_inspect(const pcl_language *language, const pcl_source *source, pcl_bytes *out, pcl_text *log);
cl_int pcl_cached_link(const pcl_bytes *bitcodes, uint32_t count, const char *options, pcl_module *out, pcl_text *log);

// The parts of a cache entry for a module. They point into it.
typedef struct pcl_module_entry {
  pcl_bytes manifest, log;
  pcl_bytes table;  // empty for an object or a library
  pcl_bytes bitcode;
} pcl_module_entry;

// False if it is damaged.
bool pcl_read_module_entry(pcl_bytes entry, pcl_module_entry *out);

#endif  // PCL_API_PROGRAM_CACHE_H_
