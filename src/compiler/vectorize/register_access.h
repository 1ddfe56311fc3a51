// One register's part of a group of loads or stores, and the two ways of doing it.
#ifndef PCL_COMPILER_VECTORIZE_REGISTER_ACCESS_H_
#define PCL_COMPILER_VECTORIZE_REGISTER_ACCESS_H_

#include "src/compiler/vectorize/widen.h"

typedef struct pcl_register_access {
  pcl_widener *w;
  const pcl_access_group *group;
  bool is_load;
  bool may_stream;
  LLVMTypeRef element;  // that the fields are given in
  pcl_place at;
  LLVMValueRef mask;
  bool has_pattern;                           // the base's pattern, or its guess, holds
  LLVMValueRef fields[PCL_MAX_GROUP_LENGTH];  // by position: what to store, or what was loaded
} pcl_register_access;

// Whole vectors, shuffled. Needs a pattern. Returns false if the machine lacks the masks for it, or the lanes lie too
// far apart.
bool pcl_access_by_vectors(pcl_register_access *a);

// An address for each lane. Serves every access.
void pcl_access_by_lanes(pcl_register_access *a);

// A masked load in little code, for paths that seldom run.
void pcl_load_in_a_loop(pcl_register_access *a);

// Where idle lanes may read and write, as a pointer of that type.
LLVMValueRef pcl_idle_address(pcl_widener *w, LLVMTypeRef type);

#endif  // PCL_COMPILER_VECTORIZE_REGISTER_ACCESS_H_
