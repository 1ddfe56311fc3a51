// What portablecl adds to the standard OpenCL API.
#ifndef PORTABLECL_H_
#define PORTABLECL_H_

#include <CL/cl.h>

#ifdef __cplusplus
extern "C" {
#endif

// The settings. Each overrides the environment variable named, if any, and must come before the first OpenCL call:
// from then until portablecl_shutdown it returns CL_INVALID_OPERATION. Strings are copied. NULL undoes a setting.

// PORTABLECL_THREADS: how many threads run kernels at once, up to 1024 (else CL_INVALID_VALUE). With zero the library
// starts no thread, and each command runs in the call that makes it ready.
cl_int portablecl_set_threads(cl_uint count);

// PORTABLECL_DEVICES: the devices to offer, in order, separated by commas.
cl_int portablecl_set_devices(const char *names);

// PORTABLECL_CPU: the most capable instruction set to use: a level of docs/platforms.md, such as "x86-64-v3" or
// "armv7", or "native".
cl_int portablecl_set_cpu(const char *level);

// PORTABLECL_CACHE_DIR: the folder in which compiled programs are kept between runs. It is created when first needed.
// Without one, or with the empty string, the library writes no file.
cl_int portablecl_set_cache_dir(const char *path);

// PORTABLECL_CACHE_SIZE: the most that the cache may hold, by default 512 MiB. With zero it is read but never written.
cl_int portablecl_set_cache_size(cl_ulong bytes);

// The tools of docs/debugging.md, for every program. Each is off by default.

typedef enum portablecl_checks {
  PORTABLECL_CHECK_NOTHING,
  PORTABLECL_CHECK_BOUNDS,  // out-of-bounds access and writes to read-only buffers, at little cost
  PORTABLECL_CHECK_ALL,     // also alignment, data races, uninitialised local memory and divergent barriers
} portablecl_checks;

// PORTABLECL_CHECK: what kernels check as they run. A fault is reported, and fails its command.
cl_int portablecl_set_check(portablecl_checks checks);

// PORTABLECL_DEBUG: builds as if with -g, so that a debugger sees a kernel's lines and variables.
cl_int portablecl_set_debug(cl_bool is_on);

// PORTABLECL_EXPLAIN: adds to each build log how its kernels are vectorised, and which lines cost speed.
cl_int portablecl_set_explain(cl_bool is_on);

// PORTABLECL_DUMP: the folder that gets the IR of each step of each compile, and the assembly.
cl_int portablecl_set_dump_dir(const char *path);

// PORTABLECL_TRACE: the file that gets a timeline of builds, commands and threads. "%p" stands for the process's id.
cl_int portablecl_set_trace(const char *path);

// PORTABLECL_PERF: names the kernels' code for Linux's perf, in /tmp/perf-PID.map.
cl_int portablecl_set_perf(cl_bool is_on);

typedef enum portablecl_priority {
  PORTABLECL_PRIORITY_NORMAL,      // it runs commands, which the application may be waiting for
  PORTABLECL_PRIORITY_BACKGROUND,  // it compiles faster code, which takes milliseconds or more; nothing waits for it
} portablecl_priority;

// Must have `job(argument)` called once, on any thread, at any time. It is called from any thread that calls the
// library, and from jobs; it must return on the thread that called it.
typedef void (*portablecl_submit_function)(void (*job)(void *argument), void *argument, portablecl_priority priority,
                                           void *user_data);

// Runs all work as the application's jobs: the library starts no thread. At most as many normal jobs as the thread
// count are out at a time. No job waits for one that has not begun, and a thread that waits for a command does the
// work itself, so a busy or stalled job system cannot cause a deadlock.
cl_int portablecl_set_job_system(portablecl_submit_function submit, void *user_data);

// Returns `size` bytes at a multiple of `alignment`, a power of two from 128 to 4096, or NULL. They need not be zeroed.
typedef void *(*portablecl_allocate_function)(size_t size, size_t alignment, void *user_data);
// Gets each allocation back once, with the size that was asked for.
typedef void (*portablecl_deallocate_function)(void *memory, size_t size, void *user_data);

// Supplies the memory of buffers, images and SVM. Give both functions or neither (else CL_INVALID_VALUE). Any thread
// may call them, several at once.
cl_int portablecl_set_allocator(portablecl_allocate_function allocate, portablecl_deallocate_function deallocate,
                                void *user_data);

typedef enum portablecl_log_level {
  PORTABLECL_LOG_ERROR,    // a call or a command fails
  PORTABLECL_LOG_WARNING,  // the library carries on, but worse than it could
  PORTABLECL_LOG_INFO,     // something slow or rare has happened, such as a compile
} portablecl_log_level;

// `message` has no final newline, and lasts until the function returns. Any thread may call it, several at once. It
// must not call the library.
typedef void (*portablecl_log_function)(portablecl_log_level level, const char *message, void *user_data);

// Receives the library's messages, which otherwise go nowhere.
cl_int portablecl_set_log(portablecl_log_function log, void *user_data);

// A program in an object file from portablecl-cc. Declare it by the name that it was given:
//   extern const portablecl_program portablecl_program_NAME;
typedef struct portablecl_program portablecl_program;

// Lets clBuildProgram find the program, until portablecl_shutdown; it must stay loaded that long. Linking the object is
// usually enough: this is for one in a static library or in another module. It may be called at any time, and repeated.
cl_int portablecl_register_program(const portablecl_program *precompiled);

// Creates a program without its source. Build it with clBuildProgram, whose options then have no effect on the code.
cl_program portablecl_create_program(cl_context context, const portablecl_program *precompiled, cl_int *errcode_ret);

// Finishes every command that can run, ends the library's threads, frees its memory and forgets the settings. The
// module that holds the library may then be unloaded, or the library set up and used again. No other thread may be
// calling it meanwhile.
//
// Returns CL_INVALID_OPERATION if an object has not been released: unloading is then safe too but leaks, and the
// objects and settings stay valid. It returns the same from a callback, and nothing may be unloaded then.
cl_int portablecl_shutdown(void);

// Why devices are missing, such as a setting that makes no sense: one line for each cause, or the empty string. Counts
// as an OpenCL call. The text lasts until portablecl_shutdown.
const char *portablecl_startup_log(void);

#ifdef __cplusplus
}
#endif

#endif  // PORTABLECL_H_
