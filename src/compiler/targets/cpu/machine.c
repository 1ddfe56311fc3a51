#include "src/compiler/targets/cpu/machine.h"

#include "src/compiler/llvm/data_layout.h"
#include "src/compiler/targets/cpu/expand_arithmetic.h"
#include "src/compiler/targets/cpu/operations.h"

typedef struct instruction_set {
  const char *cpu, *features;  // as LLVM names them; an ARM processor's name does not imply NEON
  pcl_target target;
  unsigned lacks;
} instruction_set;

#define VECTORS(lane_count, register_count, builder) \
  .lanes = (lane_count), .registers = (register_count), .build_operation = (builder)

enum { LACKS_ON_ARM32 = PCL_LACKS_ROUNDING | PCL_LACKS_MIN_MAX | PCL_LACKS_DOUBLE_TO_HALF };

static const instruction_set sets[] = {
    [PCL_CPU_X86_64] = {"x86-64", "", {VECTORS(4, 16, pcl_build_x86_operation)}, PCL_LACKS_ROUNDING | PCL_LACKS_HALVES},
    [PCL_CPU_X86_64_V2] = {"x86-64-v2", "", {VECTORS(4, 16, pcl_build_x86_operation)}, PCL_LACKS_HALVES},
    [PCL_CPU_X86_64_V3] = {"x86-64-v3",
                           "",
                           {VECTORS(8, 16, pcl_build_x86_operation), .has_masked_words = true,
                            .build_permutation = pcl_build_x86_permutation},
                           PCL_LACKS_DOUBLE_TO_HALF},
    [PCL_CPU_X86_64_V4] = {"x86-64-v4",
                           "",
                           {VECTORS(16, 32, pcl_build_x86_operation), .has_masked_words = true,
                            .build_permutation = pcl_build_x86_permutation, .has_masks = true, .has_permutes = true,
                            .converts_longs = true, .has_maths_operations = true},
                           PCL_LACKS_DOUBLE_TO_HALF},
    [PCL_CPU_ARMV6] = {"arm1176jzf-s",
                       "+vfp2,+strict-align",
                       {VECTORS(4, 8, pcl_build_plain_operation), .is_scalar = true},
                       LACKS_ON_ARM32 | PCL_LACKS_HALVES},
    [PCL_CPU_ARMV7] = {"generic",
                       "+armv7-a,+neon",
                       {VECTORS(4, 16, pcl_build_arm_operation)},
                       LACKS_ON_ARM32 | PCL_LACKS_HALVES},
    [PCL_CPU_ARMV7VE] = {"cortex-a7",
                         "+neon,+vfp4,+fp16,+hwdiv-arm",
                         {VECTORS(4, 16, pcl_build_arm_operation)},
                         LACKS_ON_ARM32},
    [PCL_CPU_ARMV8] = {"generic", "+neon", {VECTORS(4, 32, pcl_build_arm64_operation)}, 0},
    [PCL_CPU_POWER8] = {"pwr8", "", {VECTORS(4, 32, pcl_build_plain_operation)}, PCL_LACKS_HALVES},
    [PCL_CPU_RV64GC] = {"generic-rv64",
                        "+m,+a,+f,+d,+c",
                        {VECTORS(4, 8, pcl_build_plain_operation), .is_scalar = true},
                        PCL_LACKS_ROUNDING | PCL_LACKS_HALVES},
};

static pcl_target open_target(pcl_job *job, const pcl_cpu_platform *platform, pcl_cpu_level level, const char *cpu,
                              const char *features, bool is_tuned) {
  LLVMTargetRef back_end = NULL;
  char *message = NULL;
  if (LLVMGetTargetFromTriple(platform->triple, &back_end, &message)) pcl_job_fail(job, "%s", message);
  pcl_target target = sets[level].target;
  target.has_fma = pcl_cpu_levels[level].has_fma;
  target.flushes_denormals = pcl_cpu_levels[level].flushes_denormals;
  target.machine = LLVMCreateTargetMachine(back_end, platform->triple, cpu, features,
                                           is_tuned ? LLVMCodeGenLevelDefault : LLVMCodeGenLevelLess, LLVMRelocPIC,
                                           LLVMCodeModelSmall);
  // 32-bit ARM aligns a float4 to 8 bytes, which would move the members of OpenCL C's structs.
  if (pcl_cpu_levels[level].lowest == PCL_CPU_ARMV6) pcl_amend_data_layout(target.machine, "-v128:128:128");
  return target;
}

pcl_target pcl_open_platform_target(pcl_job *job, const pcl_cpu_platform *platform, pcl_cpu_level level,
                                    bool is_tuned) {
  return open_target(job, platform, level, sets[level].cpu, sets[level].features, is_tuned);
}

// Only x86 is asked for more than its level. The cores of one ARM chip may differ, and a thread moves between them.
pcl_target pcl_open_cpu_target(pcl_job *job, pcl_cpu_level level, bool is_tuned) {
  const pcl_cpu_platform *host = pcl_host_cpu_platform();
  const pcl_cpu_level usable = pcl_usable_cpu_level(level);
  if (level != PCL_CPU_NATIVE || host->first_level != PCL_CPU_X86_64)
    return pcl_open_platform_target(job, host, usable, is_tuned);
  return open_target(job, host, usable, LLVMGetHostCPUName(), LLVMGetHostCPUFeatures(), is_tuned);
}

unsigned pcl_lacking_arithmetic(const pcl_cpu_platform *platform, pcl_cpu_level level) {
  if (pcl_cpu_levels[level].has_fma) return sets[level].lacks;
  return sets[level].lacks | PCL_LACKS_FMA | (platform->format == PCL_COFF ? PCL_LACKS_LIBRARY_FMA : 0);
}

void pcl_fit_to_platform(const pcl_unit *unit, const pcl_cpu_platform *platform, LLVMValueRef function) {
  enum { ASYNCHRONOUS_TABLES = 2 };
  LLVMTargetMachineRef machine = unit->target->machine;
  LLVMAddTargetDependentFunctionAttr(function, "target-cpu", LLVMGetTargetMachineCPU(machine));
  const char *features = LLVMGetTargetMachineFeatureString(machine);
  // The vector unit of 32-bit ARM flushes denormals.
  if (unit->has_same_bits && platform->address_bits == 32) features = pcl_job_format(unit->job, "%s,-neon", features);
  LLVMAddTargetDependentFunctionAttr(function, "target-features", features);
  if (unit->target->has_masks) LLVMAddTargetDependentFunctionAttr(function, "prefer-vector-width", "512");
  pcl_add_attributes(unit->job, function, LLVMAttributeFunctionIndex, "nounwind");
  // These two systems require that a stack can be walked.
  if (platform->format == PCL_MACH_O) LLVMAddTargetDependentFunctionAttr(function, "frame-pointer", "non-leaf");
  if (platform->format == PCL_COFF)
    pcl_add_attribute(unit->job, function, LLVMAttributeFunctionIndex, "uwtable", ASYNCHRONOUS_TABLES);
}
