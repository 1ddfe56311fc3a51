// The compiler as the rest of the library sees it: bytes and plain structs. Any thread may call any function.
#ifndef PCL_COMPILER_COMPILER_H_
#define PCL_COMPILER_COMPILER_H_

#include <CL/cl.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "src/base/bytes.h"
#include "src/base/cpu_level.h"
#include "src/base/kernel_table.h"
#include "src/base/launch.h"
#include "src/base/manifest.h"
#include "src/base/memory.h"
#include "src/base/text.h"
#include "src/base/tools.h"

// What the frontend fixes about a device. A module serves only devices that agree with it.
typedef struct pcl_language {
  uint32_t address_bits;
  const char *extensions;  // extension and OpenCL C feature names, separated by spaces
} pcl_language;

typedef struct pcl_header {
  const char *name;
  pcl_bytes text;
} pcl_header;

typedef enum pcl_source_form { PCL_OPENCL_C, PCL_SPIRV, PCL_SPIR } pcl_source_form;

// LLVM bitcode, bare or wrapped, counts as SPIR. What has none of the magic numbers counts as OpenCL C.
static inline pcl_source_form pcl_form_of(pcl_bytes bytes) {
  uint32_t magic = 0;
  if (bytes.size >= sizeof magic) memcpy(&magic, bytes.data, sizeof magic);
  if (magic == 0x07230203 || magic == 0x03022307) return PCL_SPIRV;
  return magic == 0xDEC04342 || magic == 0x0B17C0DE ? PCL_SPIR : PCL_OPENCL_C;
}

// A specialisation constant of SPIR-V. The struct has no padding, as it is hashed and cached as it is.
typedef struct pcl_specialization {
  uint64_t value;
  uint32_t id;
  uint16_t size, is_set;
} pcl_specialization;

typedef struct pcl_source {
  pcl_bytes text;
  const char *options;  // as the application gave them; may be NULL
  const pcl_header *headers;
  uint32_t header_count;
  uint32_t tools;          // PCL_TOOL_ bits: the module gets what they need, but does not remember them
  pcl_manifest *manifest;  // is told what else the result depends on; may be NULL
  pcl_source_form form;
  const pcl_specialization *specializations;
  uint32_t specialization_count;
} pcl_source;

// What a precompiled program has for the CPU in place of bitcode. One allocation, strings included.
typedef struct pcl_linked_module {
  const struct portablecl_program *program;
  pcl_language language;
  pcl_source source;  // from which the bitcode can be made for tuning; or zeros
} pcl_linked_module;

// A portable module and, once it is executable, its kernels.
typedef struct pcl_module {
  pcl_bytes bitcode;
  pcl_kernel_table *table;    // NULL for an object or a library
  pcl_bytes code;             // what a binary carried for the device, which may find it stale; or empty
  pcl_linked_module *linked;  // or NULL
  uint32_t tools;             // PCL_TOOL_ bits for every kernel, besides its own
} pcl_module;

static inline void pcl_module_free(pcl_module module) {
  pcl_free(module.bitcode.data);
  pcl_free(module.table);
  pcl_free(module.code.data);
  pcl_free(module.linked);
}

// Facts about a launch that its block does not show.
enum {
  PCL_FACT_SMALL_IDS = 1 << 0,         // every global id is below 2^31
  PCL_FACT_UNIFORM_GROUPS = 1 << 1,    // the local size divides the global size
  PCL_FACT_DISJOINT_BUFFERS = 1 << 2,  // no buffer or image that may be written overlaps another argument
  PCL_FACT_EXCEEDS_CACHE = 1 << 3,     // the buffers together are larger than the last-level cache
  // Shifted left by a dimension: if lanes follow that one, every group's extent in it is a multiple of
  // PCL_WHOLE_EXTENT, or of the code's tile.
  PCL_FACT_WHOLE_EXTENT = 1 << 4,
  PCL_WHOLE_EXTENT = 16,
};

// What a piece of code may assume. All zeros is the generic variant, which serves every launch.
typedef struct pcl_variant {
  uint32_t facts;
  // Zero compiles quickly. From one up, each number is another tuned form to time, the most promising first.
  uint32_t tuning;
  // Both NULL, or both as long as the launch block: where a byte of the mask is 0xFF, the block has that value.
  const uint8_t *known_mask, *known_values;
  uint32_t tools;  // PCL_TOOL_ bits, besides the kernel's own. To explain is to log, and to make no object.
  bool verify;     // check the IR after each step, as tests do
} pcl_variant;

// The work-items that code runs at once. It is fastest on groups that are made of whole tiles.
typedef struct pcl_tile_shape {
  uint32_t extents[3];
  uint32_t order[3];      // the dimensions, first the one along which memory is most nearly contiguous
  bool takes_any_groups;  // the header's local size and group count may be changed, without changing the results
  bool is_nearly_best;    // of quick code: it only computes, and tuned code would have the same tile
  bool is_serial;         // it has no lanes; if that beats a tuned form with lanes, it will beat the others too
  bool wants_squares;     // one access runs across the lanes' dimension, so long groups would not stay in the cache
} pcl_tile_shape;

typedef struct pcl_code {
  pcl_bytes object;       // the owner gives it to pcl_free
  uint64_t scratch_size;  // what pcl_kernel_entry needs
  uint64_t stack_size;    // for a stack of its own, a multiple of 16; zero if any thread's will do
  uint32_t tuning_count;  // from a tuned variant: the highest pcl_variant.tuning worth trying for this key
  uint32_t most_steps;    // instructions that a work-item can run; zero if loops or calls leave that open
  pcl_tile_shape tile;
} pcl_code;

typedef struct pcl_loaded_code pcl_loaded_code;

// Diagnostics are appended to `log`. Besides the errors named, each may return CL_OUT_OF_HOST_MEMORY.
typedef struct pcl_compiler {
  // Source to an executable module. CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE.
  cl_int (*build)(const pcl_language *language, const pcl_source *source, pcl_module *out, pcl_text *log);
  // Source to an object. CL_INVALID_COMPILER_OPTIONS, CL_COMPILE_PROGRAM_FAILURE.
  cl_int (*compile)(const pcl_language *language, const pcl_source *source, pcl_module *out, pcl_text *log);
  // Whether SPIR-V or SPIR is well formed. In place of bitcode, *out has a pcl_specialization for each of its
  // constants. CL_INVALID_VALUE for SPIR-V, CL_INVALID_BINARY for SPIR.
  cl_int (*inspect)(const pcl_language *language, const pcl_source *source, pcl_module *out, pcl_text *log);
  // Objects and libraries to an executable module, or to a library under -create-library. An executable module on
  // its own gives its kernel table again. CL_INVALID_LINKER_OPTIONS, CL_LINK_PROGRAM_FAILURE.
  cl_int (*link)(const pcl_bytes *bitcodes, uint32_t count, const char *options, pcl_module *out, pcl_text *log);
  // One kernel of an executable module to an object file for this machine. CL_OUT_OF_RESOURCES.
  cl_int (*generate_cpu)(pcl_bytes bitcode, const pcl_kernel_info *kernel, pcl_cpu_level level,
                         const pcl_variant *variant, pcl_code *out, pcl_text *log);
  // The same, from a 32-bit module, to an image for the VideoCore IV: see src/base/vc4/launch.h.
  cl_int (*generate_vc4)(pcl_bytes bitcode, const pcl_kernel_info *kernel, const pcl_variant *variant, pcl_code *out,
                         pcl_text *log);
  // The same to a pcl_ptx_traits and then terminated PTX, or to nothing for a form past the last: see src/base/ptx.h.
  // The compute capability is 90 for 9.0. NULL unless the cuda device is linked in.
  cl_int (*generate_ptx)(pcl_bytes bitcode, const pcl_kernel_info *kernel, uint32_t capability,
                         const pcl_variant *variant, pcl_code *out, pcl_text *log);
  // Makes an object file runnable until *out is given to unload. CL_OUT_OF_RESOURCES.
  cl_int (*load)(pcl_bytes object, pcl_loaded_code **out, pcl_kernel_entry *out_entry, pcl_text *log);
  uint64_t (*instruction_size)(const pcl_loaded_code *code);  // in bytes
  void (*name_for_perf)(pcl_loaded_code *code, const char *name);
  void (*unload)(pcl_loaded_code *code);
} pcl_compiler;

// All NULL in the runtime archive.
extern const pcl_compiler pcl_the_compiler;

static inline bool pcl_has_compiler(void) { return pcl_the_compiler.build != NULL; }

#endif  // PCL_COMPILER_COMPILER_H_
