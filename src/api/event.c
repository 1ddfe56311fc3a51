#include "src/exec/event.h"

#include "src/api/info.h"
#include "src/api/queue.h"
#include "src/exec/flight.h"

cl_int clWaitForEvents(cl_uint num_events, const cl_event *event_list) {
  if (num_events == 0 || !event_list) return pcl_fail(NULL, CL_INVALID_VALUE, "the event list is empty");
  PCL_TRY(pcl_check_handle(event_list[0], PCL_OBJECT_EVENT));
  cl_context context = event_list[0]->context;
  PCL_TRY(pcl_check_wait_list(context, num_events, event_list, CL_INVALID_EVENT));
  cl_int status = CL_SUCCESS;
  for (cl_uint i = 0; i < num_events; i++) {
    cl_event event = pcl_retain(event_list[i]);  // its callback may release it
    const cl_int outcome = pcl_event_wait(event);
    if (outcome < 0)
      status = pcl_fail(event->context, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "event %u ended with error %d", i,
                        outcome);
    pcl_release(event);
  }
  return status;
}

cl_int clRetainEvent(cl_event event) { return pcl_retain_handle(event, PCL_OBJECT_EVENT); }

cl_int clReleaseEvent(cl_event event) { return pcl_release_handle(event, PCL_OBJECT_EVENT); }

cl_int clGetEventInfo(cl_event event, cl_event_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret) {
  PCL_TRY(pcl_check_handle(event, PCL_OBJECT_EVENT));
  if (param_name == CL_EVENT_COMMAND_EXECUTION_STATUS) pcl_request_landing(event);
  const pcl_info_row rows[] = {
      PCL_INFO(CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int, pcl_event_status(event)),
      PCL_INFO(CL_EVENT_COMMAND_QUEUE, cl_command_queue, event->queue),
      PCL_INFO(CL_EVENT_CONTEXT, cl_context, event->context),
      PCL_INFO(CL_EVENT_COMMAND_TYPE, cl_command_type, event->command.type),
      PCL_INFO(CL_EVENT_REFERENCE_COUNT, cl_uint, pcl_application_references(&event->object)),
  };
  return PCL_ANSWER(event->context, rows, param_name, param_value_size, param_value, param_value_size_ret);
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info param_name, size_t param_value_size, void *param_value,
                               size_t *param_value_size_ret) {
  PCL_TRY(pcl_check_handle(event, PCL_OBJECT_EVENT));
  if (!event->is_profiled)
    return pcl_fail(event->context, CL_PROFILING_INFO_NOT_AVAILABLE,
                    "the event is not from a queue with CL_QUEUE_PROFILING_ENABLE");
  pcl_request_landing(event);
  if (pcl_event_status(event) != CL_COMPLETE)
    return pcl_fail(event->context, CL_PROFILING_INFO_NOT_AVAILABLE, "the event is not complete");
  const pcl_info_row rows[] = {
      PCL_INFO(CL_PROFILING_COMMAND_QUEUED, cl_ulong, event->queued_ns),
      PCL_INFO(CL_PROFILING_COMMAND_SUBMIT, cl_ulong, event->queued_ns),
      PCL_INFO(CL_PROFILING_COMMAND_START, cl_ulong, event->start_ns),
      PCL_INFO(CL_PROFILING_COMMAND_END, cl_ulong, event->end_ns),
      PCL_INFO(CL_PROFILING_COMMAND_COMPLETE, cl_ulong, event->end_ns),
  };
  return PCL_ANSWER(event->context, rows, param_name, param_value_size, param_value, param_value_size_ret);
}

cl_int clSetEventCallback(cl_event event, cl_int command_exec_callback_type, pcl_event_function pfn_notify,
                          void *user_data) {
  PCL_TRY(pcl_check_handle(event, PCL_OBJECT_EVENT));
  if (!pfn_notify) return pcl_fail(event->context, CL_INVALID_VALUE, "pfn_notify is NULL");
  if (command_exec_callback_type < CL_COMPLETE || command_exec_callback_type > CL_SUBMITTED)
    return pcl_fail(event->context, CL_INVALID_VALUE, "a callback is for CL_SUBMITTED, CL_RUNNING or CL_COMPLETE");
  pcl_request_landing(event);
  return pcl_event_add_callback(event, command_exec_callback_type, pfn_notify, user_data);
}

cl_event clCreateUserEvent(cl_context context, cl_int *errcode_ret) {
  cl_event event = NULL;
  const cl_int status = pcl_check_handle(context, PCL_OBJECT_CONTEXT);
  pcl_store_error(errcode_ret, status == CL_SUCCESS ? pcl_user_event_create(context, &event) : status);
  return event;
}

cl_int clSetUserEventStatus(cl_event event, cl_int execution_status) {
  PCL_TRY(pcl_check_handle(event, PCL_OBJECT_EVENT));
  cl_context context = event->context;
  if (event->queue) return pcl_fail(context, CL_INVALID_EVENT, "the event is not a user event");
  if (execution_status > CL_COMPLETE)
    return pcl_fail(context, CL_INVALID_VALUE, "a user event's status must be CL_COMPLETE or negative");
  if (pcl_user_event_set(event, execution_status)) return CL_SUCCESS;
  return pcl_fail(context, CL_INVALID_OPERATION, "the user event's status has been set before");
}
