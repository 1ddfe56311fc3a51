load("//tests/support:test.bzl", "pcl_test")

# As docs/language.md lists them.
EXTENSIONS = """cl_ext_float_atomics __opencl_c_ext_fp16_global_atomic_add __opencl_c_ext_fp16_global_atomic_load_store
__opencl_c_ext_fp16_global_atomic_min_max __opencl_c_ext_fp16_local_atomic_add
__opencl_c_ext_fp16_local_atomic_load_store __opencl_c_ext_fp16_local_atomic_min_max
__opencl_c_ext_fp32_global_atomic_add __opencl_c_ext_fp32_global_atomic_min_max
__opencl_c_ext_fp32_local_atomic_add __opencl_c_ext_fp32_local_atomic_min_max
__opencl_c_ext_fp64_global_atomic_add __opencl_c_ext_fp64_global_atomic_min_max
__opencl_c_ext_fp64_local_atomic_add __opencl_c_ext_fp64_local_atomic_min_max
cl_khr_3d_image_writes cl_khr_byte_addressable_store cl_khr_depth_images cl_khr_extended_bit_ops
cl_khr_fp16 cl_khr_fp64 cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics cl_khr_int64_base_atomics
cl_khr_int64_extended_atomics cl_khr_integer_dot_product cl_khr_local_int32_base_atomics
cl_khr_local_int32_extended_atomics cl_khr_srgb_image_writes cl_khr_subgroup_ballot cl_khr_subgroup_clustered_reduce
cl_khr_subgroup_extended_types cl_khr_subgroup_non_uniform_arithmetic cl_khr_subgroup_non_uniform_vote
cl_khr_subgroup_rotate cl_khr_subgroup_shuffle cl_khr_subgroup_shuffle_relative __opencl_c_3d_image_writes
__opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst __opencl_c_atomic_scope_all_devices
__opencl_c_atomic_scope_device __opencl_c_fp64 __opencl_c_images __opencl_c_int64
__opencl_c_integer_dot_product_input_4x8bit __opencl_c_integer_dot_product_input_4x8bit_packed
__opencl_c_program_scope_global_variables __opencl_c_read_write_images __opencl_c_subgroups
__opencl_c_work_group_collective_functions""".replace("\n", " ")

LANGUAGES = {
    "opencl_c_1_2": "spir64 CL1.2",
    "opencl_c_3_0": "spir64 CL3.0",
    "opencl_c_3_0_generic": "spir64 CL3.0 __opencl_c_generic_address_space",
    "opencl_c_3_0_narrow": "spir CL3.0 __opencl_c_generic_address_space",
}

pcl_test(
    name = "linking",
    data = [name + ".txt" for name in LANGUAGES],
    deps = [
        "//src/compiler",
        "//src/compiler/builtins",
    ],
)

[genrule(
    name = "list_" + name,
    outs = [name + ".txt"],
    cmd = "$(location list_declarations.sh) $(location @llvm//:bin/clang) %s %s >$@" % (language, EXTENSIONS),
    tools = [
        "list_declarations.sh",
        "@llvm//:bin/clang",
    ],
) for name, language in LANGUAGES.items()]
