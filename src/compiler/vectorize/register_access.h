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

// Whole vectors and a permutation, where a test at run time allows. Returns false if that seems hopeless.
bool pcl_load_by_window(pcl_register_access *a);

// A masked load in little code, for paths that seldom run.
void pcl_load_in_a_loop(pcl_register_access *a);

// An address as one pointer and a register of indices, as narrow as they were in the source.
typedef struct pcl_indexed {
  LLVMValueRef pointer, indices;  // NULL if it has no such form
  LLVMOpcode extension;           // of the indices, if any
  LLVMTypeRef element;
  LLVMValueRef scalar_index;  // in the scalar kernel, with its extension
} pcl_indexed;

pcl_indexed pcl_find_indexed(const pcl_register_access *a, LLVMValueRef gep);
// With other indices: a register or a scalar.
LLVMValueRef pcl_build_indexed(pcl_widener *w, const pcl_indexed *form, LLVMValueRef indices, int64_t offset);

// Whether a stretch lies within one page, so that all of it can be loaded if any of it can.
LLVMValueRef pcl_build_within_page(pcl_widener *w, LLVMValueRef start, int64_t size);

// Where idle lanes may read and write, as a pointer of that type.
LLVMValueRef pcl_idle_address(pcl_widener *w, LLVMTypeRef type);

#endif  // PCL_COMPILER_VECTORIZE_REGISTER_ACCESS_H_
