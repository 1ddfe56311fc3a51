#include "src/devices/vc4/simulator/semaphores.h"

#include <stdio.h>

#include "src/devices/vc4/simulator/faults.h"
#include "src/devices/vc4/simulator/timing.h"

enum { LARGEST_COUNT = 15 };

static bool try_to_change(pcl_vc4_qpu *qpu, pcl_vc4_semaphore *semaphore, bool acquires) {
  if (semaphore->count == (acquires ? 0 : LARGEST_COUNT)) {
    semaphore->waiters |= 1 << qpu->program;
    qpu->state = PCL_VC4_BLOCKED;
    return false;
  }
  if (acquires) {
    semaphore->count--;
    pcl_vc4_learn(&qpu->knowledge, &semaphore->knowledge);
  } else {
    semaphore->count++;
    pcl_vc4_learn(&semaphore->knowledge, &qpu->knowledge);
    qpu->knowledge.of[qpu->program]++;
  }
  semaphore->last_user = qpu;
  semaphore->last_position = qpu->position;
  for (; semaphore->waiters; semaphore->waiters &= semaphore->waiters - 1) {
    pcl_vc4_qpu *waiter = &qpu->machine->qpus[__builtin_ctz(semaphore->waiters)];
    waiter->state = PCL_VC4_RUNNING;
    pcl_vc4_stall(waiter, qpu->clock + PCL_VC4_INSTRUCTION_CLOCKS);
  }
  return true;
}

bool pcl_vc4_use_semaphore(pcl_vc4_qpu *qpu, uint32_t immediate) {
  return try_to_change(qpu, &qpu->machine->semaphores[immediate % PCL_VC4_SEMAPHORES], immediate & PCL_VC4_ACQUIRE);
}

bool pcl_vc4_acquire_mutex(pcl_vc4_qpu *qpu) { return try_to_change(qpu, &qpu->machine->mutex, true); }

bool pcl_vc4_holds_mutex(const pcl_vc4_qpu *qpu) {
  return !qpu->machine->mutex.count && qpu->machine->mutex.last_user == qpu;
}

void pcl_vc4_release_mutex(pcl_vc4_qpu *qpu) {
  if (pcl_vc4_holds_mutex(qpu)) {
    try_to_change(qpu, &qpu->machine->mutex, false);
  } else {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_UNIT, "it releases the mutex without holding it");
  }
}

static void report_deadlock(const pcl_vc4_qpu *qpu) {
  const pcl_vc4_machine *machine = qpu->machine;
  char cause[80];
  if (machine->mutex.waiters >> qpu->program & 1) {
    snprintf(cause, sizeof cause, "it waits for the mutex, which program %u holds", machine->mutex.last_user->program);
  } else {
    const unsigned number = qpu->position.word % PCL_VC4_SEMAPHORES;
    snprintf(cause, sizeof cause, "it waits for semaphore %u, which is at %u", number,
             machine->semaphores[number].count);
  }
  if (machine->fault) {
    pcl_vc4_explain(qpu, cause);
  } else {
    pcl_vc4_fail(qpu, PCL_VC4_FAULT_DEADLOCK, "deadlock: %s", cause);
  }
}

void pcl_vc4_check_at_rest(pcl_vc4_machine *machine) {
  for (const pcl_vc4_qpu *qpu = machine->qpus; qpu < machine->qpus + PCL_VC4_QPUS; qpu++) {
    if (qpu->state == PCL_VC4_BLOCKED) report_deadlock(qpu);
  }
  for (int i = 0; i < PCL_VC4_SEMAPHORES; i++) {
    const pcl_vc4_semaphore *semaphore = &machine->semaphores[i];
    if (!semaphore->count) continue;
    pcl_vc4_qpu *culprit = &machine->qpus[semaphore->last_user->program];
    culprit->position = semaphore->last_position;
    pcl_vc4_fail(culprit, PCL_VC4_FAULT_UNFINISHED, "it leaves semaphore %d at %u when the launch ends", i,
                 semaphore->count);
  }
}
