// What the host has, as far as this process may use it.
#ifndef PCL_BASE_MACHINE_H_
#define PCL_BASE_MACHINE_H_

#include <stdbool.h>
#include <stdint.h>

enum { PCL_ASSUMED_CACHE_SIZE = 1 << 20 };

typedef struct pcl_machine {
  char processor_name[128];
  uint32_t clock_mhz;    // zero if unknown
  uint64_t cache_size;   // of the last level
  uint64_t memory_size;  // no more than a process can address
} pcl_machine;

void pcl_describe_machine(pcl_machine *out);

// The processors in the affinity mask, or fewer under a cgroup quota. At least one.
uint32_t pcl_usable_processors(void);

// On Linux, the tightest CPU quota, in whole processors rounded up, of the groups in `membership` (the text of
// /proc/self/cgroup) and their ancestors, with the hierarchies mounted under `root`. UINT32_MAX if there is none.
uint32_t pcl_cgroup_processor_limit(const char *membership, const char *root);

#endif  // PCL_BASE_MACHINE_H_
