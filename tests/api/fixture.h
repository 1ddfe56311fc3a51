// A context and a queue on the default device, and shorthand for what most tests do with them.
#ifndef PCL_TESTS_API_FIXTURE_H_
#define PCL_TESTS_API_FIXTURE_H_

#include <CL/cl.h>
#include <stdbool.h>

#include "tests/support/test.h"

extern cl_device_id device;
extern cl_context context;
extern cl_command_queue queue;
extern cl_int error;      // for errcode_ret, on the main thread
extern char cause[1024];  // the context's latest message

#define OK(call)                                                                               \
  do {                                                                                         \
    const cl_int status_ = (call);                                                             \
    CHECK_MESSAGE(status_ == CL_SUCCESS, "%s gave %d; last cause: %s", #call, status_, cause); \
  } while (0)

// For calls that return a handle, and are given &error.
#define REFUSED(call, expected)  \
  do {                           \
    CHECK((call) == NULL);       \
    CHECK_EQ(error, (expected)); \
  } while (0)

// The value of a query whose entry point takes one handle. Its size must be that of `type`.
#define QUERY(function, handle, name, type)                        \
  __extension__({                                                  \
    type value_;                                                   \
    size_t size_ = 0;                                              \
    OK(function((handle), (name), sizeof(type), &value_, &size_)); \
    CHECK_EQ(size_, sizeof(type));                                 \
    value_;                                                        \
  })

#define SET_ARGUMENT(kernel, index, type, value) OK(clSetKernelArg((kernel), (index), sizeof(type), &(type){value}))

// With four threads, whatever the machine has.
void set_up(void);
void set_up_with_threads(cl_uint count);
// The context has all the devices of these types.
void set_up_context(cl_device_type types, cl_uint count);

cl_command_queue make_queue(cl_command_queue_properties properties);
// For a context whose default device is another.
cl_command_queue make_cpu_queue(void);
// Zeroed if `contents` is NULL.
cl_mem make_buffer(size_t size, const void *contents);
void read_buffer(cl_mem buffer, size_t size, void *out);
int read_int(cl_mem buffer, size_t index);

cl_program make_program(const char *source);
const char *build_log(cl_program program);
cl_program build_program(const char *source, const char *options);
// The kernel named "k", with `buffer` as its first argument unless that is NULL.
cl_kernel kernel_of(cl_program program, cl_mem buffer);
cl_kernel build_kernel(const char *source, cl_mem buffer);
void launch(cl_kernel kernel, size_t items);

cl_event make_user_event(void);
cl_int status_of(cl_event event);
// Polls, so that this thread does none of the work.
void await_status(cl_event event, cl_int status);

// The process's threads whose names start so.
int count_threads(const char *name);

#endif  // PCL_TESTS_API_FIXTURE_H_
