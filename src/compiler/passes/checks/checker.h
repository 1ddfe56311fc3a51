// What the files of this folder share.
#ifndef PCL_COMPILER_PASSES_CHECKS_CHECKER_H_
#define PCL_COMPILER_PASSES_CHECKS_CHECKER_H_

#include "src/base/checks.h"
#include "src/compiler/passes/checks/checks.h"
#include "src/compiler/support/pointers.h"

// Memory that an access must stay within.
typedef struct pcl_object_info {
  pcl_check_object facts;
  const char *name;
  LLVMValueRef start;
  LLVMValueRef description;  // the facts and the name as a constant, once needed
  bool is_read_only;
  struct pcl_object_info *next;
} pcl_object_info;

typedef struct pcl_checker {
  pcl_unit *unit;
  pcl_job *job;
  LLVMBuilderRef b;
  uint32_t link_offset;  // in the launch block
  pcl_map names;         // of the user's variables
  pcl_values constants;  // those of them that must not be folded before they are checked
  pcl_object_info *objects, *variables;
  pcl_map object_at;  // by start
  pcl_map choices;    // from a phi or select of pointers to the description of its object
  LLVMValueRef runtime, telling;
} pcl_checker;

// One range of memory that an instruction reads or writes.
typedef struct pcl_access {
  LLVMValueRef inst, pointer, size;
  unsigned alignment;
  uint8_t kind;  // PCL_ACCESS_ bits
} pcl_access;

// accesses.c: returns how many the instruction makes.
int pcl_accesses_of(const pcl_checker *c, LLVMValueRef inst, pcl_access out[2]);
// The elements of a vector that a load's users need, or that a store changes, as bits. All ones for other types.
uint32_t pcl_live_elements(LLVMValueRef access);

// objects.c: lists the objects of the unit's function as it is now.
void pcl_find_objects(pcl_checker *c);
LLVMValueRef pcl_describe_object(pcl_checker *c, pcl_object_info *object);
// One field of pcl_check_limits.
#define PCL_BUILD_LIMIT(c, object, field) pcl_build_limit((c), (object), offsetof(pcl_check_limits, field))
LLVMValueRef pcl_build_limit(pcl_checker *c, const pcl_object_info *object, size_t field);

// origins.c: where a pointer may have come from.
typedef struct pcl_origins {
  pcl_values starts;  // of objects
  bool may_be_null;
  bool is_unknown;  // it was loaded, or made from a number
  bool is_image;    // it points to pixels, which the builtins keep within bounds
  bool is_trusted;  // that, or it points to memory of our own
  bool has_arithmetic;
} pcl_origins;

pcl_origins pcl_trace_pointer(pcl_checker *c, LLVMValueRef pointer);
// NULL unless there is just one.
pcl_object_info *pcl_only_object(const pcl_checker *c, const pcl_origins *origins);
// Without offsets and casts.
LLVMValueRef pcl_base_of(LLVMValueRef pointer);

// places.c: an access within its object, as values. `offset` counts from the pointer that the kernel was given.
typedef struct pcl_place_in_object {
  LLVMValueRef object, offset, before, limit;
  LLVMValueRef is_vouched_for;  // by the runtime, although it is in no object; NULL if it never is
} pcl_place_in_object;

pcl_place_in_object pcl_build_place(pcl_checker *c, const pcl_access *access, const pcl_origins *origins);
// The access fits if offset + before is below this.
LLVMValueRef pcl_build_offset_count(pcl_checker *c, const pcl_place_in_object *place, LLVMValueRef size);
// False unless the pointer is made of `start` by offsets alone.
bool pcl_sum_offsets(const pcl_checker *c, LLVMValueRef pointer, LLVMValueRef start, pcl_address_sum *out);

// runtime.c: the arguments of pcl_check_function, as integers or pointers. Those that are NULL are zero.
typedef struct pcl_message {
  LLVMValueRef object, offset, size, address, value;
} pcl_message;

LLVMValueRef pcl_describe_site(pcl_checker *c, LLVMValueRef inst, pcl_check_site site);
// A constant that holds `head` and then the name.
LLVMValueRef pcl_add_description(pcl_checker *c, pcl_bytes head, const char *name);
// A stand-in for the call, which any function may hold. Returns whether its result is not zero.
LLVMValueRef pcl_build_telling(pcl_checker *c, LLVMValueRef inst, pcl_check_site site, pcl_message message);
// Once work-items have ids.
void pcl_lower_tellings(pcl_checker *c);

// bounds.c
void pcl_check_variables_early(pcl_checker *c);
void pcl_check_bounds(pcl_checker *c);

// guards.c
void pcl_guard_accesses(pcl_checker *c);

// builtin_calls.c
void pcl_watch_builtin_calls(pcl_checker *c);
void pcl_watch_barriers(pcl_checker *c);

#endif  // PCL_COMPILER_PASSES_CHECKS_CHECKER_H_
