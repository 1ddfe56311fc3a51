// A program object, and what building it leaves for each device.
#ifndef PCL_API_PROGRAM_H_
#define PCL_API_PROGRAM_H_

#include "src/api/handles.h"
#include "src/base/binary.h"
#include "src/base/text.h"
#include "src/devices/device.h"

// The outcome of one build, compile or link, or a binary as it was given. It never changes once a program has it, and
// devices of one kind share it.
typedef struct pcl_build {
  pcl_object object;
  cl_build_status status;
  cl_program_binary_type type;
  char *options;
  uint32_t option_tools;  // the PCL_TOOL_ bits that those ask for
  bool has_argument_info;
  pcl_text log;
  pcl_bytes bitcode;           // the executable's or the given binary's, if there is one, and otherwise its own
  pcl_executable *executable;  // retained
  pcl_bytes given_bytes;       // a copy of the application's binary
  pcl_binary given;            // its parts
  bool is_precompiled;         // it was found by its source, and has no bitcode
  struct pcl_build *compiled;  // retained: the same source, once a binary was asked for; under the program's lock
} pcl_build;

// All retained.
typedef struct pcl_program_slot {
  pcl_build *binary;  // what the program was created from, or NULL
  pcl_build *latest;  // NULL before any build; under the program's lock, as is the flag
  bool is_building;
} pcl_program_slot;

struct _cl_program {
  pcl_object object;
  cl_context context;  // retained
  char *source;        // terminated; NULL if it was not created from source
  size_t source_size;
  const struct portablecl_program *precompiled;  // if it was created from that
  pcl_bytes il;                                  // or from SPIR-V
  uint32_t specialization_count;
  cl_uint device_count;
  cl_device_id *devices;    // some of the context's
  pcl_program_slot *slots;  // one for each
  // Under pcl_lock_of(the program).
  cl_uint kernel_count;
  pcl_specialization *specializations;
};

// The caller has a library reference. NULL without memory.
pcl_build *pcl_build_create(const char *options);

// An empty program for checked devices.
cl_int pcl_program_create(cl_context context, cl_uint device_count, const cl_device_id *devices, cl_program *out);

cl_int pcl_program_find_device(cl_program program, cl_device_id device, cl_uint *out_index);

// The caller releases it. NULL if there is none.
pcl_build *pcl_program_latest(cl_program program, cl_uint device_index);

// The same, but with bitcode if the latest was precompiled and its source can be compiled.
pcl_build *pcl_program_exportable(cl_program program, cl_uint device_index);

// The first device's that has one; the caller releases it. CL_INVALID_PROGRAM_EXECUTABLE.
cl_int pcl_program_any_executable(cl_program program, pcl_executable **out);

#endif  // PCL_API_PROGRAM_H_
