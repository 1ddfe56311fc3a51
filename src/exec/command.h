// What a queue can be asked to do, and doing it.
#ifndef PCL_EXEC_COMMAND_H_
#define PCL_EXEC_COMMAND_H_

#include <CL/cl.h>
#include <stdbool.h>

#include "src/base/bytes.h"
#include "src/devices/device.h"
#include "src/exec/residency.h"
#include "src/exec/transfer.h"

typedef enum pcl_action {
  PCL_ACTION_NONE,      // it only takes its place in the order
  PCL_ACTION_COPY,      // `transfer`; it holds the destination's object and then the source's
  PCL_ACTION_FILL,      // `transfer`; the payload is the pattern
  PCL_ACTION_MIGRATE,   // `migration`, of the objects that it holds
  PCL_ACTION_LAUNCH,    // `launch` and `header`; the payload is the launch block with its spans
  PCL_ACTION_NATIVE,    // `native`; the payload is its argument
  PCL_ACTION_FREE_SVM,  // `free_svm`; the payload is the pointers
} pcl_action;

typedef void(CL_CALLBACK *pcl_svm_free_callback)(cl_command_queue queue, cl_uint count, void *pointers[], void *data);

typedef struct pcl_migration {
  pcl_transfer region;  // a map's, as its destination; zeros for whole objects
  bool to_host;         // or else to the queue's device
  pcl_access access;
} pcl_migration;

typedef struct pcl_command {
  cl_command_type type;
  pcl_action action;
  pcl_bytes payload;  // copied when the command is submitted
  void *const *held;  // memory objects, or NULLs, that must last until it has run
  cl_uint held_count;
  bool is_retained;
  union {
    pcl_transfer transfer;
    pcl_migration migration;
    struct {
      pcl_launch launch;
      const pcl_launch_header *header;  // goes over the start of the payload's copy
    };
    void(CL_CALLBACK *native)(void *arguments);
    struct {
      pcl_svm_free_callback callback;  // may be NULL
      void *user_data;
    } free_svm;
  };
} pcl_command;

// Makes `to` a copy with its payload in `payload`. Its objects are still the caller's, which is enough if it runs now.
void pcl_command_capture(pcl_command *to, const pcl_command *from, void *payload);
// For a command that outlives its call: retains its objects, and lists them in `held`.
void pcl_command_retain(pcl_command *command, void **held);
void pcl_command_release(pcl_command *command);

// Whether running it at once is quicker than handing it to another thread.
bool pcl_command_is_brief(const pcl_command *command, cl_command_queue queue);

// What must come before the command counts as running, such as compiling and moving memory. Failures go to the
// context's callback.
cl_int pcl_command_prepare(pcl_command *command, cl_command_queue queue);

// With `briefly` it may return PCL_UNFINISHED, to be called again without.
cl_int pcl_command_run(pcl_command *command, cl_command_queue queue, bool briefly);

// Does a copy or a fill between the host's copies.
static inline void pcl_transfer_on_host(const pcl_command *command) {
  if (command->action == PCL_ACTION_COPY)
    pcl_copy(&command->transfer);
  else
    pcl_fill(&command->transfer, command->payload.data, command->payload.size);
}

#endif  // PCL_EXEC_COMMAND_H_
