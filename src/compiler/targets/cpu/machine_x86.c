#include <string.h>

#include "src/compiler/targets/cpu/machine.h"
#include "src/compiler/targets/cpu/operations_x86.h"

typedef struct x86_level {
  const char *cpu;
  const char *needs;  // beyond the level before, as LLVM names the features
} x86_level;

// The levels of the x86-64 psABI.
static const x86_level levels[] = {
    [PCL_CPU_X86_64] = {"x86-64", ""},
    [PCL_CPU_X86_64_V2] = {"x86-64-v2", "cx16 popcnt sahf sse3 ssse3 sse4.1 sse4.2"},
    [PCL_CPU_X86_64_V3] = {"x86-64-v3", "avx avx2 bmi bmi2 f16c fma lzcnt movbe xsave"},
    [PCL_CPU_X86_64_V4] = {"x86-64-v4", "avx512f avx512bw avx512cd avx512dq avx512vl"},
};

// `features` is a list like "+avx,-sha".
static bool has_feature(const char *features, const char *name, size_t length) {
  for (const char *at = strchr(features, '+'); at; at = strchr(at, '+')) {
    at++;
    if (!strncmp(at, name, length) && (at[length] == ',' || !at[length])) return true;
  }
  return false;
}

static pcl_cpu_level highest_level(const char *features) {
  for (pcl_cpu_level level = PCL_CPU_X86_64_V2; level <= PCL_CPU_X86_64_V4; level++) {
    size_t length = 0;
    for (const char *name = levels[level].needs; *name; name += length + (name[length] == ' ')) {
      length = strcspn(name, " ");
      if (!has_feature(features, name, length)) return level - 1;
    }
  }
  return PCL_CPU_X86_64_V4;
}

pcl_target pcl_open_cpu_target(pcl_job *job, pcl_cpu_level level, bool is_tuned) {
  static const char triple[] = "x86_64-unknown-linux-gnu";
  const char *features = LLVMGetHostCPUFeatures();
  const pcl_cpu_level available = highest_level(features);
  const bool is_native = level == PCL_CPU_NATIVE;
  if (level > available) level = available;
  LLVMTargetRef llvm_target = NULL;
  char *message = NULL;
  if (LLVMGetTargetFromTriple(triple, &llvm_target, &message)) pcl_job_fail(job, "%s", message);
  LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
      llvm_target, triple, is_native ? LLVMGetHostCPUName() : levels[level].cpu, is_native ? features : "",
      is_tuned ? LLVMCodeGenLevelDefault : LLVMCodeGenLevelLess, LLVMRelocPIC, LLVMCodeModelSmall);
  const bool has_avx2 = level >= PCL_CPU_X86_64_V3;
  const bool has_avx512 = level >= PCL_CPU_X86_64_V4;
  return (pcl_target){.machine = machine,
                      .lanes = 4 << (has_avx2 + has_avx512),
                      .registers = has_avx512 ? 32 : 16,
                      .has_fma = has_avx2,
                      .has_masks = has_avx512,
                      .has_permutes = has_avx512,
                      .converts_longs = has_avx512,
                      .has_masked_words = has_avx2,
                      .has_maths_operations = has_avx512,
                      .build_permutation = has_avx2 ? pcl_build_x86_permutation : NULL,
                      .build_operation = pcl_build_x86_operation};
}

void pcl_use_wide_registers(const pcl_unit *unit, LLVMValueRef function) {
  if (unit->target->has_masks) LLVMAddTargetDependentFunctionAttr(function, "prefer-vector-width", "512");
}
