#include "src/api/queue.h"

#include "src/api/capabilities.h"
#include "src/api/info.h"
#include "src/exec/event.h"
#include "src/exec/flight.h"

cl_int pcl_check_wait_list(cl_context context, cl_uint count, const cl_event *events, cl_int error) {
  if (!pcl_list_is_consistent(count, (const void *)events))
    return pcl_fail(context, error, "the wait list is %s, with a length of %u", events ? "given" : "NULL", count);
  for (cl_uint i = 0; i < count; i++) {
    if (!pcl_object_is(events[i], PCL_OBJECT_EVENT))
      return pcl_fail(context, error, "entry %u of the wait list is not an event", i);
    if (events[i]->context != context)
      return pcl_fail(context, CL_INVALID_CONTEXT, "entry %u of the wait list belongs to another context", i);
  }
  return CL_SUCCESS;
}

cl_int pcl_enqueue(const pcl_request *request, const pcl_command *command) {
  PCL_TRY(pcl_check_wait_list(request->queue->context, request->wait_count, request->wait_list,
                              CL_INVALID_EVENT_WAIT_LIST));
  return pcl_queue_submit(request->queue, command, (pcl_wait_list){request->wait_count, request->wait_list},
                          request->blocking, request->event);
}

cl_int pcl_enqueue_nothing(const pcl_request *request, cl_command_type type) {
  PCL_TRY(pcl_check_queue(request->queue));
  return pcl_enqueue(request, &(pcl_command){.type = type});
}

static cl_int check_properties(cl_context context, cl_command_queue_properties properties) {
  const cl_command_queue_properties on_device = CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT;
  if (properties & ~(PCL_QUEUE_PROPERTIES | on_device))
    return pcl_fail(context, CL_INVALID_VALUE, "the queue properties have an unknown bit");
  if (!(properties & on_device)) return CL_SUCCESS;
  const bool is_valid = (properties & CL_QUEUE_ON_DEVICE) && (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  return pcl_fail(context, is_valid ? CL_INVALID_QUEUE_PROPERTIES : CL_INVALID_VALUE,
                  "queues on the device are not supported");
}

static cl_int create_queue(cl_context context, cl_device_id device, cl_command_queue_properties properties,
                           const cl_queue_properties *list, cl_command_queue *out) {
  PCL_TRY(pcl_check_handle(context, PCL_OBJECT_CONTEXT));
  PCL_TRY(pcl_check_device_of(context, device));
  pcl_property known[] = {{.key = CL_QUEUE_PROPERTIES, .value = properties}, {.key = CL_QUEUE_SIZE}};
  size_t length;
  PCL_TRY(pcl_read_properties(context, list, sizeof *list, known, PCL_COUNT_OF(known), CL_INVALID_VALUE, &length));
  PCL_TRY(check_properties(context, known[0].value));
  if (known[1].is_given) return pcl_fail(context, CL_INVALID_VALUE, "CL_QUEUE_SIZE is only for queues on the device");
  return pcl_queue_create(context, device, known[0].value, list, length, out);
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties *properties, cl_int *errcode_ret) {
  cl_command_queue queue = NULL;
  pcl_store_error(errcode_ret, create_queue(context, device, 0, properties, &queue));
  return queue;
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device, cl_command_queue_properties properties,
                                      cl_int *errcode_ret) {
  cl_command_queue queue = NULL;
  pcl_store_error(errcode_ret, create_queue(context, device, properties, NULL, &queue));
  return queue;
}

cl_int clRetainCommandQueue(cl_command_queue command_queue) {
  return pcl_retain_handle(command_queue, PCL_OBJECT_QUEUE);
}

cl_int clReleaseCommandQueue(cl_command_queue command_queue) {
  if (pcl_object_is(command_queue, PCL_OBJECT_QUEUE)) pcl_request_landings(command_queue);
  return pcl_release_handle(command_queue, PCL_OBJECT_QUEUE);
}

cl_int clGetCommandQueueInfo(cl_command_queue command_queue, cl_command_queue_info param_name, size_t param_value_size,
                             void *param_value, size_t *param_value_size_ret) {
  PCL_TRY(pcl_check_queue(command_queue));
  if (param_name == CL_QUEUE_SIZE)
    return pcl_fail(command_queue->context, CL_INVALID_COMMAND_QUEUE, "only a queue on the device has a size");
  const pcl_info_row rows[] = {
      PCL_INFO(CL_QUEUE_CONTEXT, cl_context, command_queue->context),
      PCL_INFO(CL_QUEUE_DEVICE, cl_device_id, command_queue->device),
      PCL_INFO(CL_QUEUE_REFERENCE_COUNT, cl_uint, pcl_application_references(&command_queue->object)),
      PCL_INFO(CL_QUEUE_PROPERTIES, cl_command_queue_properties, command_queue->properties),
      PCL_INFO_ARRAY(CL_QUEUE_PROPERTIES_ARRAY, cl_queue_properties, command_queue->property_list,
                     command_queue->property_length),
      PCL_INFO(CL_QUEUE_DEVICE_DEFAULT, cl_command_queue, NULL),
  };
  return PCL_ANSWER(command_queue->context, rows, param_name, param_value_size, param_value, param_value_size_ret);
}

cl_int clSetCommandQueueProperty(cl_command_queue command_queue, cl_command_queue_properties properties, cl_bool enable,
                                 cl_command_queue_properties *old_properties) {
  PCL_TRY(pcl_check_queue(command_queue));
  PCL_TRY(check_properties(command_queue->context, properties));
  if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) pcl_queue_finish(command_queue);
  const cl_command_queue_properties old = enable ? atomic_fetch_or(&command_queue->properties, properties)
                                                 : atomic_fetch_and(&command_queue->properties, ~properties);
  if (old_properties) *old_properties = old;
  return CL_SUCCESS;
}

// Commands are never held back.
cl_int clFlush(cl_command_queue command_queue) {
  PCL_TRY(pcl_check_queue(command_queue));
  pcl_request_landings(command_queue);
  return CL_SUCCESS;
}

cl_int clFinish(cl_command_queue command_queue) {
  PCL_TRY(pcl_check_queue(command_queue));
  pcl_queue_finish(command_queue);
  return CL_SUCCESS;
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue command_queue, cl_uint num_events_in_wait_list,
                                   const cl_event *event_wait_list, cl_event *event) {
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  return pcl_enqueue_nothing(&request, CL_COMMAND_MARKER);
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue command_queue, cl_uint num_events_in_wait_list,
                                    const cl_event *event_wait_list, cl_event *event) {
  const pcl_request request = {command_queue, num_events_in_wait_list, event_wait_list, event, CL_FALSE};
  return pcl_enqueue_nothing(&request, CL_COMMAND_BARRIER);
}

cl_int clEnqueueMarker(cl_command_queue command_queue, cl_event *event) {
  PCL_TRY(pcl_check_queue(command_queue));
  if (!event) return pcl_fail(command_queue->context, CL_INVALID_VALUE, "event is NULL");
  return clEnqueueMarkerWithWaitList(command_queue, 0, NULL, event);
}

cl_int clEnqueueBarrier(cl_command_queue command_queue) {
  return clEnqueueBarrierWithWaitList(command_queue, 0, NULL, NULL);
}

cl_int clEnqueueWaitForEvents(cl_command_queue command_queue, cl_uint num_events, const cl_event *event_list) {
  PCL_TRY(pcl_check_queue(command_queue));
  if (!num_events || !event_list) return pcl_fail(command_queue->context, CL_INVALID_VALUE, "the event list is empty");
  PCL_TRY(pcl_check_wait_list(command_queue->context, num_events, event_list, CL_INVALID_EVENT));
  return clEnqueueBarrierWithWaitList(command_queue, num_events, event_list, NULL);
}
