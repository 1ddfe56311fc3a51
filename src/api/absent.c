// The entry points of features that we lack, each with the error that the specification gives for that. Programs that
// bind the whole API when they load need all of them to exist.
#include <CL/cl_egl.h>
#include <CL/cl_ext.h>
#include <CL/cl_gl.h>

#include "src/api/memory.h"
#include "src/api/program.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter): the signatures are the standard's

static cl_int refuse(cl_context context, cl_int error, const char *feature) {
  PCL_TRY(pcl_check_handle(context, PCL_OBJECT_CONTEXT));
  return pcl_fail(context, error, "portablecl does not support %s", feature);
}

static void *refuse_to_create(cl_context context, cl_int error, const char *feature, cl_int *errcode_ret) {
  pcl_store_error(errcode_ret, refuse(context, error, feature));
  return NULL;
}

static cl_int refuse_for_memory(cl_mem memory, cl_int error, const char *feature) {
  PCL_TRY(pcl_check_handle(memory, PCL_OBJECT_MEMORY));
  return refuse(memory->context, error, feature);
}

static cl_int refuse_for_queue(cl_command_queue queue, cl_int error, const char *feature) {
  PCL_TRY(pcl_check_queue(queue));
  return refuse(queue->context, error, feature);
}

static cl_int refuse_for_program(cl_program program, const char *feature) {
  PCL_TRY(pcl_check_handle(program, PCL_OBJECT_PROGRAM));
  return refuse(program->context, CL_INVALID_OPERATION, feature);
}

static const char pipes[] = "pipes", opengl[] = "sharing with OpenGL", egl[] = "sharing with EGL";

// cl_ext_device_fission is not reported: the core API has what it offered.
cl_int clCreateSubDevicesEXT(cl_device_id in_device, const cl_device_partition_property_ext *properties,
                             cl_uint num_entries, cl_device_id *out_devices, cl_uint *num_devices) {
  PCL_TRY(pcl_check_handle(in_device, PCL_OBJECT_DEVICE));
  return CL_INVALID_VALUE;
}

cl_int clRetainDeviceEXT(cl_device_id device) { return clRetainDevice(device); }

cl_int clReleaseDeviceEXT(cl_device_id device) { return clReleaseDevice(device); }

cl_mem clCreatePipe(cl_context context, cl_mem_flags flags, cl_uint pipe_packet_size, cl_uint pipe_max_packets,
                    const cl_pipe_properties *properties, cl_int *errcode_ret) {
  return refuse_to_create(context, CL_INVALID_OPERATION, pipes, errcode_ret);
}

cl_int clGetPipeInfo(cl_mem pipe, cl_pipe_info param_name, size_t param_value_size, void *param_value,
                     size_t *param_value_size_ret) {
  return refuse_for_memory(pipe, CL_INVALID_MEM_OBJECT, pipes);
}

cl_int clSetDefaultDeviceCommandQueue(cl_context context, cl_device_id device, cl_command_queue command_queue) {
  return refuse(context, CL_INVALID_OPERATION, "queues on the device");
}

cl_int clSetProgramReleaseCallback(cl_program program, void(CL_CALLBACK *pfn_notify)(cl_program, void *),
                                   void *user_data) {
  return refuse_for_program(program, "program-scope destructors");
}

cl_int clGetGLContextInfoKHR(const cl_context_properties *properties, cl_gl_context_info param_name,
                             size_t param_value_size, void *param_value, size_t *param_value_size_ret) {
  return CL_INVALID_OPERATION;
}

cl_mem clCreateFromGLBuffer(cl_context context, cl_mem_flags flags, cl_GLuint bufobj, cl_int *errcode_ret) {
  return refuse_to_create(context, CL_INVALID_CONTEXT, opengl, errcode_ret);
}

cl_mem clCreateFromGLRenderbuffer(cl_context context, cl_mem_flags flags, cl_GLuint renderbuffer, cl_int *errcode_ret) {
  return refuse_to_create(context, CL_INVALID_CONTEXT, opengl, errcode_ret);
}

cl_mem clCreateFromGLTexture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint miplevel,
                             cl_GLuint texture, cl_int *errcode_ret) {
  return refuse_to_create(context, CL_INVALID_CONTEXT, opengl, errcode_ret);
}

cl_mem clCreateFromGLTexture2D(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint miplevel,
                               cl_GLuint texture, cl_int *errcode_ret) {
  return refuse_to_create(context, CL_INVALID_CONTEXT, opengl, errcode_ret);
}

cl_mem clCreateFromGLTexture3D(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint miplevel,
                               cl_GLuint texture, cl_int *errcode_ret) {
  return refuse_to_create(context, CL_INVALID_CONTEXT, opengl, errcode_ret);
}

cl_event clCreateEventFromGLsyncKHR(cl_context context, cl_GLsync sync, cl_int *errcode_ret) {
  return refuse_to_create(context, CL_INVALID_CONTEXT, opengl, errcode_ret);
}

cl_int clGetGLObjectInfo(cl_mem memobj, cl_gl_object_type *gl_object_type, cl_GLuint *gl_object_name) {
  return refuse_for_memory(memobj, CL_INVALID_GL_OBJECT, opengl);
}

cl_int clGetGLTextureInfo(cl_mem memobj, cl_gl_texture_info param_name, size_t param_value_size, void *param_value,
                          size_t *param_value_size_ret) {
  return refuse_for_memory(memobj, CL_INVALID_GL_OBJECT, opengl);
}

cl_int clEnqueueAcquireGLObjects(cl_command_queue command_queue, cl_uint num_objects, const cl_mem *mem_objects,
                                 cl_uint num_events_in_wait_list, const cl_event *event_wait_list, cl_event *event) {
  return refuse_for_queue(command_queue, CL_INVALID_CONTEXT, opengl);
}

cl_int clEnqueueReleaseGLObjects(cl_command_queue command_queue, cl_uint num_objects, const cl_mem *mem_objects,
                                 cl_uint num_events_in_wait_list, const cl_event *event_wait_list, cl_event *event) {
  return refuse_for_queue(command_queue, CL_INVALID_CONTEXT, opengl);
}

cl_mem clCreateFromEGLImageKHR(cl_context context, CLeglDisplayKHR egldisplay, CLeglImageKHR eglimage,
                               cl_mem_flags flags, const cl_egl_image_properties_khr *properties, cl_int *errcode_ret) {
  return refuse_to_create(context, CL_INVALID_OPERATION, egl, errcode_ret);
}

cl_event clCreateEventFromEGLSyncKHR(cl_context context, CLeglSyncKHR sync, CLeglDisplayKHR display,
                                     cl_int *errcode_ret) {
  return refuse_to_create(context, CL_INVALID_OPERATION, egl, errcode_ret);
}

cl_int clEnqueueAcquireEGLObjectsKHR(cl_command_queue command_queue, cl_uint num_objects, const cl_mem *mem_objects,
                                     cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                                     cl_event *event) {
  return refuse_for_queue(command_queue, CL_INVALID_OPERATION, egl);
}

cl_int clEnqueueReleaseEGLObjectsKHR(cl_command_queue command_queue, cl_uint num_objects, const cl_mem *mem_objects,
                                     cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                                     cl_event *event) {
  return refuse_for_queue(command_queue, CL_INVALID_OPERATION, egl);
}

// NOLINTEND(misc-unused-parameters,readability-non-const-parameter)
