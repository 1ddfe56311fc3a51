// The capabilities that a module may declare, and what each needs of the device.
#include "src/base/words.h"
#include "src/compiler/intermediate/spirv/reader.h"

static const struct {
  SpvCapability capability;
  const char *need;  // an extension or a feature, or NULL. A capability may have several rows, of which one will do.
} capabilities[] = {
    {SpvCapabilityAddresses, NULL},
    {SpvCapabilityAtomicFloat16AddEXT, "cl_ext_float_atomics"},
    {SpvCapabilityAtomicFloat16MinMaxEXT, "cl_ext_float_atomics"},
    {SpvCapabilityAtomicFloat32AddEXT, "cl_ext_float_atomics"},
    {SpvCapabilityAtomicFloat32MinMaxEXT, "cl_ext_float_atomics"},
    {SpvCapabilityAtomicFloat64AddEXT, "cl_ext_float_atomics"},
    {SpvCapabilityAtomicFloat64MinMaxEXT, "cl_ext_float_atomics"},
    {SpvCapabilityBitInstructions, NULL},
    {SpvCapabilityDotProduct, NULL},
    {SpvCapabilityDotProductInput4x8Bit, NULL},
    {SpvCapabilityDotProductInput4x8BitPacked, NULL},
    {SpvCapabilityDotProductInputAll, NULL},
    {SpvCapabilityExpectAssumeKHR, NULL},
    {SpvCapabilityFloat16, "cl_khr_fp16"},
    {SpvCapabilityFloat16Buffer, NULL},
    {SpvCapabilityFloat64, "cl_khr_fp64"},
    {SpvCapabilityGenericPointer, "__opencl_c_generic_address_space"},
    {SpvCapabilityGroupNonUniform, "cl_khr_subgroups"},
    {SpvCapabilityGroupNonUniformArithmetic, "cl_khr_subgroup_non_uniform_arithmetic"},
    {SpvCapabilityGroupNonUniformBallot, "cl_khr_subgroup_ballot"},
    {SpvCapabilityGroupNonUniformClustered, "cl_khr_subgroup_clustered_reduce"},
    {SpvCapabilityGroupNonUniformRotateKHR, "cl_khr_subgroup_rotate"},
    {SpvCapabilityGroupNonUniformShuffle, "cl_khr_subgroup_shuffle"},
    {SpvCapabilityGroupNonUniformShuffleRelative, "cl_khr_subgroup_shuffle_relative"},
    {SpvCapabilityGroupNonUniformVote, "cl_khr_subgroup_non_uniform_vote"},
    {SpvCapabilityGroups, "__opencl_c_work_group_collective_functions"},
    {SpvCapabilityGroups, "cl_khr_subgroups"},
    {SpvCapabilityImage1D, "__opencl_c_images"},
    {SpvCapabilityImageBasic, "__opencl_c_images"},
    {SpvCapabilityImageBuffer, "__opencl_c_images"},
    {SpvCapabilityImageReadWrite, "__opencl_c_read_write_images"},
    {SpvCapabilityInt16, NULL},
    {SpvCapabilityInt64, "__opencl_c_int64"},
    {SpvCapabilityInt64, "cles_khr_int64"},
    {SpvCapabilityInt64Atomics, "cl_khr_int64_base_atomics"},
    {SpvCapabilityInt8, NULL},
    {SpvCapabilityKernel, NULL},
    {SpvCapabilityLinkage, NULL},
    {SpvCapabilityLiteralSampler, "__opencl_c_images"},
    {SpvCapabilityOptNoneINTEL, NULL},
    {SpvCapabilitySampled1D, "__opencl_c_images"},
    {SpvCapabilitySampledBuffer, "__opencl_c_images"},
    {SpvCapabilitySubgroupDispatch, "cl_khr_subgroups"},
    {SpvCapabilityVector16, NULL},
};

static bool offers(const pcl_language *language, SpvCapability capability) {
  for (size_t i = 0; i < PCL_COUNT_OF(capabilities); i++) {
    const char *need = capabilities[i].need;
    if (capabilities[i].capability == capability && (!need || !language || pcl_has_word(language->extensions, need)))
      return true;
  }
  return false;
}

static bool has_bit_instructions(const pcl_spv_binary *binary) {
  for (const pcl_spv_instruction *inst = binary->instructions; inst < binary->end; inst++) {
    if (inst->op >= SpvOpBitFieldInsert && inst->op <= SpvOpBitReverse) return true;
  }
  return false;
}

// Producers that do without BitInstructions ask for Shader, and with it Matrix, to get the same instructions.
const pcl_spv_instruction *pcl_spv_find_missing_capability(const pcl_spv_binary *binary, const pcl_language *language) {
  const bool excuses_shader = has_bit_instructions(binary);
  for (const pcl_spv_instruction *inst = binary->instructions; inst < binary->end; inst++) {
    if (inst->op != SpvOpCapability) continue;
    if (!inst->count) return inst;
    const SpvCapability capability = *inst->operands;
    const bool is_shader = capability == SpvCapabilityShader || capability == SpvCapabilityMatrix;
    if (is_shader ? !excuses_shader : !offers(language, capability)) return inst;
  }
  return NULL;
}
