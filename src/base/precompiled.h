// What an object file from portablecl-cc holds. Only the version that wrote it can link it, so it is trusted.
#ifndef PCL_BASE_PRECOMPILED_H_
#define PCL_BASE_PRECOMPILED_H_

#include <portablecl.h>

#include "src/base/cpu_level.h"
#include "src/base/digest.h"
#include "src/base/launch.h"
#include "src/base/text.h"

// Each object puts a pointer to its descriptor in this section.
#define PCL_ELF_PROGRAM_SECTION "portablecl_programs"
#define PCL_MACH_O_PROGRAM_SECTION "__portablecl"  // of the segment __DATA
#define PCL_COFF_PROGRAM_SECTION ".pcl"            // with "$M" after it

// The descriptor.
struct portablecl_program {
  uint64_t stack_size;  // pcl_code.stack_size, for every entry
  uint64_t record_size;
  const void *record;  // of a pcl_precompiled
  void (*abi)(void);   // see pcl_abi_name
  pcl_kernel_entry entries[];
};

// It borrows what it points to.
typedef struct pcl_precompiled {
  pcl_digest source;    // from pcl_digest_source
  const char *options;  // pcl_option_identity.significant
  pcl_bytes included;   // see pcl_note_included_file
  struct pcl_precompiled_cpu {
    uint32_t levels;     // a bit for each pcl_cpu_level that has code
    pcl_digest bitcode;  // of the module, which is left out
    pcl_bytes kernel_table;
    pcl_bytes variants;  // see devices/cpu/linked_code.h
  } cpu;
  pcl_bytes binaries;  // for other devices: a name and a program binary, for each
} pcl_precompiled;

void pcl_write_precompiled(const pcl_precompiled *precompiled, pcl_text *out);
pcl_precompiled pcl_read_precompiled(const portablecl_program *program);

// The best of the program's levels that this machine runs, up to `cap`. False if there is none.
bool pcl_choose_precompiled_level(const pcl_precompiled *precompiled, pcl_cpu_level cap, pcl_cpu_level *out);

// Empty if there is none. A simulator, such as "vc4-sim", gets the binary of what it simulates.
pcl_bytes pcl_precompiled_binary(const pcl_precompiled *precompiled, const char *device);

// What objects call in place of pcl_host_printf, which the archives hide.
int portablecl_kernel_printf(const char *format, const void *arguments, uint32_t size, uint64_t pointers);

#endif  // PCL_BASE_PRECOMPILED_H_
