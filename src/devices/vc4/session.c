#include "src/devices/vc4/session.h"

#include <stdlib.h>

#include "src/base/arithmetic.h"
#include "src/base/memory.h"
#include "src/base/printf_records.h"
#include "src/base/sync.h"

static const char closed[] = "the GPU has been closed";

pcl_vc4_session pcl_vc4_hardware_session = {&pcl_vc4_hardware, .absence = closed};
pcl_vc4_session pcl_vc4_simulated_session = {&pcl_vc4_simulation, .absence = closed};

// A run that was cut short leaves the simulator fit for the next.
static void reset_in_child(void) {
  pcl_vc4_simulated_session.turn = pcl_vc4_hardware_session.turn = (pcl_turn){0};
  pcl_vc4_hardware_session.absence = "the GPU belongs to the process from which this one was forked";
}

// Few programs release everything and shut the library down, and the firmware keeps what they leave until a reboot.
static void give_back_hardware(void) {
  pcl_vc4_session *session = &pcl_vc4_hardware_session;
  if (session->absence) return;
  pcl_take_turn(&session->turn);
  session->absence = "the process is ending";
  for (const pcl_vc4_memory *memory = session->memories; memory; memory = memory->next)
    session->executor->abandon(&memory->block);
  session->executor->close();
  pcl_end_turn(&session->turn);
}

static bool watch_for_exit(void) {
  static bool is_watching;
  if (!is_watching) is_watching = atexit(give_back_hardware) == 0;
  return is_watching;
}

bool pcl_vc4_is_open(pcl_vc4_session *session, pcl_text *reason) {
  const char *absence = session->absence;
  if (absence) pcl_text_format(reason, "%s", absence);
  return !absence;
}

bool pcl_vc4_open_session(pcl_vc4_session *session, pcl_vc4_capacity *out, pcl_text *reason) {
  if (!pcl_fork_on_child(reset_in_child) || (session->executor->is_hardware && !watch_for_exit())) {
    pcl_text_format(reason, "out of host memory");
    return false;
  }
  if (!session->executor->open(out, reason)) return false;
  session->absence = NULL;
  return true;
}

static pcl_vc4_memory *allocate(pcl_vc4_session *session, uint64_t size, pcl_text *reason) {
  pcl_vc4_memory *memory = pcl_vc4_is_open(session, reason) ? pcl_allocate(1, sizeof *memory) : NULL;
  if (!memory || !session->executor->allocate((size_t)pcl_min(size, SIZE_MAX), &memory->block, reason)) {
    pcl_free(memory);
    return NULL;
  }
  memory->session = session;
  memory->next = session->memories;
  if (memory->next) memory->next->link = &memory->next;
  memory->link = &session->memories;
  session->memories = memory;
  return memory;
}

static void deallocate(pcl_vc4_memory *memory) {
  if (!memory) return;
  if (!memory->session->absence) memory->session->executor->deallocate(&memory->block);
  *memory->link = memory->next;
  if (memory->next) memory->next->link = memory->link;
  pcl_free(memory);
}

pcl_vc4_memory *pcl_vc4_allocate(pcl_vc4_session *session, size_t size, pcl_text *reason) {
  pcl_take_turn_blocking_fork(&session->turn);
  pcl_vc4_memory *memory = allocate(session, size, reason);
  pcl_end_turn_blocking_fork(&session->turn);
  return memory;
}

void pcl_vc4_free(pcl_vc4_memory *memory) {
  if (!memory) return;
  pcl_vc4_session *session = memory->session;
  pcl_take_turn_blocking_fork(&session->turn);
  deallocate(memory);
  pcl_end_turn_blocking_fork(&session->turn);
}

// Fork may interrupt the run, which can be long, but not a change to the list.
bool pcl_vc4_begin_run(pcl_vc4_session *session, uint64_t size, pcl_text *reason) {
  pcl_take_turn_blocking_fork(&session->turn);
  if (session->workspace && session->workspace->block.size < size) {
    deallocate(session->workspace);
    session->workspace = NULL;
  }
  if (!session->workspace) session->workspace = allocate(session, size, reason);
  if (session->workspace && !session->printed) session->printed = allocate(session, PCL_PRINTF_BUFFER_SIZE, reason);
  const bool is_ready = session->workspace && session->printed && pcl_vc4_is_open(session, reason);
  if (!is_ready) pcl_end_turn(&session->turn);
  pcl_fork_unblock();
  return is_ready;
}

void pcl_vc4_end_run(pcl_vc4_session *session) { pcl_end_turn(&session->turn); }

void pcl_vc4_close_session(pcl_vc4_session *session) {
  pcl_take_turn_blocking_fork(&session->turn);
  deallocate(session->workspace);
  deallocate(session->printed);
  session->workspace = session->printed = NULL;
  if (!session->absence) session->executor->close();
  session->absence = closed;
  pcl_end_turn_blocking_fork(&session->turn);
}
