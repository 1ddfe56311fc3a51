// An open executor, shared between threads, and the memory that has been taken from it.
#ifndef PCL_DEVICES_VC4_SESSION_H_
#define PCL_DEVICES_VC4_SESSION_H_

#include "src/base/turn.h"
#include "src/devices/device.h"
#include "src/devices/vc4/executor.h"

typedef struct pcl_vc4_session pcl_vc4_session;

typedef struct pcl_vc4_memory {
  pcl_vc4_block block;
  pcl_vc4_session *session;
  struct pcl_vc4_memory *next, **link;
} pcl_vc4_memory;

struct pcl_vc4_session {
  const pcl_vc4_executor *executor;
  pcl_turn turn;
  // Written during the turn.
  _Atomic(const char *) absence;  // why the executor cannot be used, or NULL while it is open
  pcl_vc4_memory *memories;
  pcl_vc4_memory *workspace, *printed;  // made when a launch first needs them
};

extern pcl_vc4_session pcl_vc4_hardware_session, pcl_vc4_simulated_session;

bool pcl_vc4_open_session(pcl_vc4_session *session, pcl_vc4_capacity *out, pcl_text *reason);
void pcl_vc4_close_session(pcl_vc4_session *session);

// False, with the reason, if the executor cannot be used.
bool pcl_vc4_is_open(pcl_vc4_session *session, pcl_text *reason);

// These two take the turn. NULL on failure.
pcl_vc4_memory *pcl_vc4_allocate(pcl_vc4_session *session, size_t size, pcl_text *reason);
// Accepts NULL.
void pcl_vc4_free(pcl_vc4_memory *memory);

// Takes the turn, with a workspace of at least `size` bytes and a buffer for printf.
bool pcl_vc4_begin_run(pcl_vc4_session *session, uint64_t size, pcl_text *reason);
void pcl_vc4_end_run(pcl_vc4_session *session);

#endif  // PCL_DEVICES_VC4_SESSION_H_
