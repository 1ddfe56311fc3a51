// What the files of this folder share.
#ifndef PCL_DEVICES_CPU_CHECKS_CHECKING_H_
#define PCL_DEVICES_CPU_CHECKS_CHECKING_H_

#include <stdatomic.h>

#include "src/devices/cpu/checks/shadow.h"
#include "src/devices/limits.h"

enum { PCL_MAX_FAULTS = 16 };

typedef enum pcl_fault_kind {
  PCL_FAULT_OF_ACCESS,
  PCL_FAULT_OF_SUBSCRIPT,
  PCL_FAULT_OF_PIXEL,
  PCL_FAULT_RACE,
  PCL_FAULT_UNWRITTEN,
  PCL_FAULT_MISSED_BARRIER,
  PCL_FAULT_OTHER_BARRIER,
  PCL_FAULT_OTHER_COPIES,
  PCL_FAULT_NO_WAIT,
} pcl_fault_kind;

// Something that a work-item has done, as pcl_check_function tells it.
typedef struct pcl_deed {
  const pcl_check_site *site;
  uint64_t who;
  const pcl_check_object *object;
  int64_t offset;
  uint64_t size, address, value;
} pcl_deed;

typedef struct pcl_fault {
  pcl_fault_kind kind;
  pcl_deed deed;
  // The other party, if there is one.
  const pcl_check_site *other_site;
  uint64_t other_who;
} pcl_fault;

// One checked launch.
typedef struct pcl_checking {
  const pcl_launch *launch;
  pcl_shadow shadow;
  _Atomic(const pcl_check_site *) some_site;  // from which a visit counts its own
  // By group, the time up to which each work-item has published its accesses, and then the same for the whole group.
  _Atomic(atomic_uint *) publications;
  atomic_uint has_failed, lacked_memory, refusals;
  // Under pcl_lock_of(the checking).
  pcl_fault faults[PCL_MAX_FAULTS];
  unsigned fault_count;
  bool has_more_faults;
} pcl_checking;

enum { PCL_LOCAL_MEMORY, PCL_GLOBAL_MEMORY, PCL_MEMORY_KINDS };

typedef struct pcl_item_state {
  uint32_t fenced_at;
  uint32_t copies;        // a digest of the asynchronous ones that it has started
  uint32_t barrier_turn;  // the number of barriers at which it has arrived
  uint32_t sub_group_met_at;
  uint8_t acquired;  // bits by kind of memory: it has read an atomic there, so others may have signalled to it
  bool is_copying;
} pcl_item_state;

// The group that a thread is running. Its clock moves on at whatever may order memory.
typedef struct pcl_group_state {
  uint32_t number, size, clock;
  uint32_t met_at, ordered_at[PCL_MEMORY_KINDS], copied_at;
  uint8_t acquired;
  uint32_t barrier_turn, arrivals;
  pcl_deed first_arrival, unawaited_copy;
  bool is_waiting_for_copies, has_diverged;
} pcl_group_state;

// The state of pcl_check_function. With bounds checks alone, all threads share one, and it has no group.
typedef struct pcl_worker {
  pcl_checking *checking;
  const void *arena;
  pcl_group_state group;
  pcl_item_state *items;
} pcl_worker;

static inline uint32_t pcl_item_of(uint64_t who) { return who & ((1U << PCL_CHECK_ITEM_BITS) - 1); }

static inline uint64_t pcl_who(uint64_t group, uint32_t item) { return group << PCL_CHECK_ITEM_BITS | item; }

static inline uint64_t pcl_most_group_items(const pcl_launch_header *header) {
  return header->local_size[0] * header->local_size[1] * header->local_size[2];
}

static inline const char *pcl_file_of(const pcl_check_site *site) { return (const char *)(site + 1); }

// checked_run.c: one past the last argument stands for the program's variables.
pcl_check_limits pcl_limits_of_argument(const pcl_launch *launch, uint32_t index);

// faults.c: keeps one of each kind for a line and an object, that of the first work-item.
void pcl_note_fault(pcl_checking *checking, const pcl_fault *fault);
// Where a group starts, and its extents.
void pcl_locate_group(const pcl_launch_header *header, uint64_t group, uint64_t origin[3], uint64_t extents[3]);

// The buffer or image that holds the address, or PCL_NOT_AN_ARGUMENT.
int pcl_argument_at(const pcl_launch *launch, uint64_t address);

// report.c
void pcl_describe_fault(const pcl_launch *launch, const pcl_fault *fault, pcl_text *out);

// meetings.c
void pcl_begin_group(pcl_worker *worker, uint64_t number);
void pcl_end_group(pcl_worker *worker);
// For barriers, fences and asynchronous copies.
void pcl_note_meeting(pcl_worker *worker, const pcl_deed *deed);

// races.c
void pcl_note_touch(pcl_worker *worker, const pcl_deed *deed);

#endif  // PCL_DEVICES_CPU_CHECKS_CHECKING_H_
