// The names of the VideoCore IV's codes in listings. They follow vc4asm's, where it has one.
#ifndef PCL_BASE_VC4_NAMES_H_
#define PCL_BASE_VC4_NAMES_H_

#include <stdbool.h>

typedef struct pcl_vc4_name {
  char text[16];
} pcl_vc4_name;

pcl_vc4_name pcl_vc4_address_name(int file, unsigned address, bool is_written);
pcl_vc4_name pcl_vc4_small_immediate_name(unsigned code);

// No entry is NULL.
extern const char *const pcl_vc4_signal_names[16];
extern const char *const pcl_vc4_load_names[8];
extern const char *const pcl_vc4_pack_names[16];  // the first 8 are also for unpacking
extern const char *const pcl_vc4_condition_suffixes[8];
extern const char *const pcl_vc4_branch_suffixes[16];

#endif  // PCL_BASE_VC4_NAMES_H_
