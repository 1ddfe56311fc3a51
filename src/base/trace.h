// The timeline that PORTABLECL_TRACE asks for, in the JSON of Chrome's Trace Event Format.
#ifndef PCL_BASE_TRACE_H_
#define PCL_BASE_TRACE_H_

#include <stdbool.h>
#include <stdint.h>

#include "src/base/os.h"
#include "src/base/text.h"

// Creates the file, if one is named, when the library starts. False, and logged, if it cannot.
bool pcl_trace_open(pcl_text *log);
void pcl_trace_close(void);

extern bool pcl_is_tracing;

// When a slice begins.
static inline uint64_t pcl_trace_clock(void) { return pcl_is_tracing ? pcl_now_ns() : 0; }

// For a thread of ours. The text must last.
void pcl_trace_name_thread(const char *name);

// Any bytes may be in these.
typedef struct pcl_trace_detail {
  const char *name, *text;
} pcl_trace_detail;

// Records what the calling thread has done since `start_ns`. The details end with one that has no name. Hold no lock.
void pcl_trace_slice(const char *category, const char *name, uint64_t start_ns, const pcl_trace_detail *details);

#endif  // PCL_BASE_TRACE_H_
