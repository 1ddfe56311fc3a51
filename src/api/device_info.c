#include <CL/cl_ext.h>
#include <stdio.h>

#include "src/api/capabilities.h"
#include "src/api/handles.h"
#include "src/api/info.h"
#include "src/api/platform.h"
#include "src/base/common_extensions.h"
#include "src/base/digest.h"
#include "src/base/text.h"

// Debian 12's headers are older than cl_ext_float_atomics.
#ifndef CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT
typedef cl_bitfield cl_device_fp_atomic_capabilities_ext;
#define CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT 0x4231
#define CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT 0x4232
#define CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT 0x4233
#define CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT (1 << 0)
#define CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT (1 << 1)
#define CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT (1 << 2)
#define CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT (1 << 16)
#define CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT (1 << 17)
#define CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT (1 << 18)
#endif

static const cl_name_version language_versions[] = {
    {CL_MAKE_VERSION(1, 0, 0), "OpenCL C"},
    {CL_MAKE_VERSION(1, 1, 0), "OpenCL C"},
    {CL_MAKE_VERSION(1, 2, 0), "OpenCL C"},
    {CL_MAKE_VERSION(3, 0, 0), "OpenCL C"},
};

static const cl_device_partition_property partitions[] = {CL_DEVICE_PARTITION_EQUALLY, CL_DEVICE_PARTITION_BY_COUNTS};
static const cl_device_partition_property no_partition[] = {0};

static const cl_name_version spirv_versions[] = {
    {CL_MAKE_VERSION(1, 0, 0), "SPIR-V"}, {CL_MAKE_VERSION(1, 1, 0), "SPIR-V"}, {CL_MAKE_VERSION(1, 2, 0), "SPIR-V"},
    {CL_MAKE_VERSION(1, 3, 0), "SPIR-V"}, {CL_MAKE_VERSION(1, 4, 0), "SPIR-V"},
};

typedef struct name_lists {
  const char *own, *common;
} name_lists;

static name_lists names_of(cl_device_id device) {
  return (name_lists){device->info->language.extensions,
                      pcl_has_compiler() ? PCL_API_EXTENSIONS " " PCL_READER_EXTENSIONS : PCL_API_EXTENSIONS};
}

// Reads the next feature, or the next extension, from lists of both.
static bool next_name(name_lists *lists, bool features, pcl_word *out) {
  while (pcl_next_word(&lists->own, out) || pcl_next_word(&lists->common, out))
    if ((out->start[0] == '_') == features) return true;
  return false;
}

static cl_version extension_version(pcl_word name) {
  return CL_MAKE_VERSION(pcl_word_is(name, "cl_khr_integer_dot_product") ? 2 : 1, 0, 0);
}

static cl_int answer_versioned_names(cl_device_id device, bool features, pcl_question question) {
  size_t count = 0;
  pcl_word name;
  for (name_lists list = names_of(device); next_name(&list, features, &name);) count++;
  PCL_TRY(pcl_answer_size(NULL, count * sizeof(cl_name_version), question));
  cl_name_version *out = question.value;
  for (name_lists list = names_of(device); out && next_name(&list, features, &name); out++) {
    *out = (cl_name_version){.version = features ? CL_MAKE_VERSION(3, 0, 0) : extension_version(name)};
    (void)snprintf(out->name, sizeof out->name, "%.*s", (int)name.size, name.start);
  }
  return CL_SUCCESS;
}

static cl_int answer_extensions(cl_device_id device, pcl_question question) {
  pcl_text names = {0};
  pcl_word name;
  for (name_lists list = names_of(device); next_name(&list, false, &name);)
    pcl_text_format(&names, "%s%.*s", names.size ? " " : "", (int)name.size, name.start);
  const pcl_info_row row = PCL_INFO_STRING(CL_DEVICE_EXTENSIONS, pcl_text_string(&names));
  const cl_int status = names.truncated ? CL_OUT_OF_HOST_MEMORY : pcl_answer(NULL, &row, 1, question);
  pcl_text_clear(&names);
  return status;
}

static cl_ulong if_has(cl_device_id device, const char *name, cl_ulong value) {
  return pcl_device_has(device, name) ? value : 0;
}

static cl_device_atomic_capabilities atomic_capabilities(cl_device_id device) {
  return CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP |
         if_has(device, "__opencl_c_atomic_order_acq_rel", CL_DEVICE_ATOMIC_ORDER_ACQ_REL) |
         if_has(device, "__opencl_c_atomic_order_seq_cst", CL_DEVICE_ATOMIC_ORDER_SEQ_CST) |
         if_has(device, "__opencl_c_atomic_scope_device", CL_DEVICE_ATOMIC_SCOPE_DEVICE) |
         if_has(device, "__opencl_c_atomic_scope_all_devices", CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES);
}

static cl_device_integer_dot_product_capabilities_khr dot_product_capabilities(cl_device_id device) {
  return if_has(device, "__opencl_c_integer_dot_product_input_4x8bit", CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR) |
         if_has(device, "__opencl_c_integer_dot_product_input_4x8bit_packed",
                CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR);
}

// `type` is fp16, fp32 or fp64. Loads and stores come with addition: only fp16 has features of their own for them.
static cl_device_fp_atomic_capabilities_ext float_atomic_capabilities(cl_device_id device, const char *type) {
  static const struct {
    const char *name;
    cl_device_fp_atomic_capabilities_ext bits;
  } features[] = {
      {"global_atomic_add", CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT | CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT},
      {"global_atomic_min_max", CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT},
      {"local_atomic_add", CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT | CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT},
      {"local_atomic_min_max", CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT},
  };
  cl_device_fp_atomic_capabilities_ext capabilities = 0;
  for (size_t i = 0; i < PCL_COUNT_OF(features); i++) {
    char name[CL_NAME_VERSION_MAX_NAME_SIZE];
    (void)snprintf(name, sizeof name, "__opencl_c_ext_%s_%s", type, features[i].name);
    capabilities |= if_has(device, name, features[i].bits);
  }
  return capabilities;
}

typedef cl_device_integer_dot_product_acceleration_properties_khr dot_product_acceleration;

// Work-items are what gets vectorised, so each component of a vector takes a whole register, and the preferred width
// is 1. Programs that size their vectors by the native width run best with two chains in flight, and spill with more.
#define VECTOR_WIDTHS(TYPE, is_supported)                                   \
  PCL_INFO(CL_DEVICE_PREFERRED_VECTOR_WIDTH_##TYPE, cl_uint, is_supported), \
      PCL_INFO(CL_DEVICE_NATIVE_VECTOR_WIDTH_##TYPE, cl_uint, 2 * (is_supported))

static cl_int answer_from_table(cl_device_id device, pcl_question question) {
  const pcl_device_info *info = device->info;
  const bool has_double = pcl_device_has(device, "cl_khr_fp64"), has_half = pcl_device_has(device, "cl_khr_fp16");
  const cl_uint has_images = pcl_device_has(device, "__opencl_c_images");
  const cl_uint has_2d_from_buffer = pcl_device_has(device, "cl_khr_image2d_from_buffer");
  const size_t variable_size = if_has(device, "__opencl_c_program_scope_global_variables", PCL_MAX_VARIABLE_SIZE);
  const bool is_host = pcl_device_is_host(device), divides = is_host && device->compute_units > 1;
  const size_t item_sizes[] = {info->max_work_group_size, info->max_work_group_size, info->max_work_group_size};
  const char *il_version = pcl_has_compiler() ? "SPIR-V_1.0 SPIR-V_1.1 SPIR-V_1.2 SPIR-V_1.3 SPIR-V_1.4" : "";
  const char *spir_versions = pcl_has_compiler() ? "1.2" : "";
  // Each kind of device is offered at most once.
  const pcl_digest uuid = pcl_digest_add_string(pcl_digest_add_string((pcl_digest){0}, device->ops->name), info->name);
  const pcl_info_row rows[] = {
      PCL_INFO(CL_DEVICE_TYPE, cl_device_type, device->ops->type),
      PCL_INFO(CL_DEVICE_PLATFORM, cl_platform_id, pcl_platform()),
      PCL_INFO_STRING(CL_DEVICE_NAME, info->name),
      PCL_INFO_STRING(CL_DEVICE_VENDOR, info->vendor ? info->vendor : PCL_NAME),
      PCL_INFO(CL_DEVICE_VENDOR_ID, cl_uint, info->vendor_id),
      PCL_INFO_STRING(CL_DEVICE_PROFILE, info->profile),
      PCL_INFO_STRING(CL_DEVICE_VERSION, PCL_OPENCL_VERSION),
      PCL_INFO(CL_DEVICE_NUMERIC_VERSION, cl_version, CL_MAKE_VERSION(3, 0, 0)),
      PCL_INFO_STRING(CL_DRIVER_VERSION, PCL_RELEASE),
      PCL_INFO_STRING(CL_DEVICE_OPENCL_C_VERSION, "OpenCL C 1.2 " PCL_NAME),
      PCL_INFO_ARRAY(CL_DEVICE_OPENCL_C_ALL_VERSIONS, cl_name_version, language_versions,
                     PCL_COUNT_OF(language_versions)),
      // The specification's form, with a date that says no run has been submitted to Khronos.
      PCL_INFO_STRING(CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, "v0000-01-01-00"),
      PCL_INFO(CL_DEVICE_AVAILABLE, cl_bool, CL_TRUE),
      PCL_INFO(CL_DEVICE_COMPILER_AVAILABLE, cl_bool, pcl_has_compiler()),
      PCL_INFO(CL_DEVICE_LINKER_AVAILABLE, cl_bool, pcl_has_compiler()),
      PCL_INFO(CL_DEVICE_ENDIAN_LITTLE, cl_bool, CL_TRUE),
      PCL_INFO(CL_DEVICE_ADDRESS_BITS, cl_uint, info->language.address_bits),
      PCL_INFO(CL_DEVICE_REFERENCE_COUNT, cl_uint, pcl_application_references(&device->object)),

      PCL_INFO(CL_DEVICE_MAX_COMPUTE_UNITS, cl_uint, device->compute_units),
      PCL_INFO(CL_DEVICE_MAX_CLOCK_FREQUENCY, cl_uint, info->clock_mhz),
      PCL_INFO(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, cl_uint, 3),
      PCL_INFO_ARRAY(CL_DEVICE_MAX_WORK_ITEM_SIZES, size_t, item_sizes, 3),
      PCL_INFO(CL_DEVICE_MAX_WORK_GROUP_SIZE, size_t, info->max_work_group_size),
      PCL_INFO(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, size_t, info->preferred_work_group_multiple),
      PCL_INFO(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, cl_bool, CL_TRUE),
      PCL_INFO(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, cl_bool,
               pcl_device_has(device, "__opencl_c_work_group_collective_functions")),
      PCL_INFO(CL_DEVICE_MAX_NUM_SUB_GROUPS, cl_uint,
               if_has(device, "__opencl_c_subgroups", info->max_work_group_size / info->sub_group_size)),
      PCL_INFO(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, cl_bool, pcl_device_has(device, "cl_khr_subgroups")),
      PCL_INFO(CL_DEVICE_EXECUTION_CAPABILITIES, cl_device_exec_capabilities,
               CL_EXEC_KERNEL | (is_host ? CL_EXEC_NATIVE_KERNEL : 0)),
      PCL_INFO(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, cl_command_queue_properties, PCL_QUEUE_PROPERTIES),
      PCL_INFO(CL_DEVICE_PROFILING_TIMER_RESOLUTION, size_t, 1),
      PCL_INFO(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, cl_bool, CL_TRUE),

      VECTOR_WIDTHS(CHAR, true),
      VECTOR_WIDTHS(SHORT, true),
      VECTOR_WIDTHS(INT, true),
      VECTOR_WIDTHS(LONG, true),
      VECTOR_WIDTHS(HALF, has_half),
      VECTOR_WIDTHS(FLOAT, true),
      VECTOR_WIDTHS(DOUBLE, has_double),
      PCL_INFO(CL_DEVICE_HALF_FP_CONFIG, cl_device_fp_config, has_half ? info->half_config : 0),
      PCL_INFO(CL_DEVICE_SINGLE_FP_CONFIG, cl_device_fp_config, info->single_config),
      PCL_INFO(CL_DEVICE_DOUBLE_FP_CONFIG, cl_device_fp_config, has_double ? info->double_config : 0),
      PCL_INFO(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR, cl_device_integer_dot_product_capabilities_khr,
               dot_product_capabilities(device)),
      PCL_INFO(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR, dot_product_acceleration, 0),
      PCL_INFO(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR, dot_product_acceleration, 0),

      PCL_INFO(CL_DEVICE_GLOBAL_MEM_SIZE, cl_ulong, info->memory_size),
      PCL_INFO(CL_DEVICE_MAX_MEM_ALLOC_SIZE, cl_ulong, info->max_allocation),
      PCL_INFO(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, cl_device_mem_cache_type,
               info->cache_type ? info->cache_type : CL_READ_WRITE_CACHE),
      PCL_INFO(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, cl_uint, info->cache_line_size),
      PCL_INFO(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, cl_ulong, info->cache_size),
      PCL_INFO(CL_DEVICE_LOCAL_MEM_TYPE, cl_device_local_mem_type,
               info->local_memory_type ? info->local_memory_type : CL_GLOBAL),
      PCL_INFO(CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong, info->local_memory_size),
      PCL_INFO(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, cl_ulong, pcl_min(info->max_allocation, PCL_MAX_VARIABLE_SIZE)),
      PCL_INFO(CL_DEVICE_MAX_CONSTANT_ARGS, cl_uint, 64),
      PCL_INFO(CL_DEVICE_MAX_PARAMETER_SIZE, size_t, 4096),
      PCL_INFO(CL_DEVICE_PRINTF_BUFFER_SIZE, size_t, info->printf_buffer_size ? info->printf_buffer_size : 16 << 20),
      PCL_INFO(CL_DEVICE_MEM_BASE_ADDR_ALIGN, cl_uint, 8 * PCL_MAX_ALIGNMENT),
      PCL_INFO(CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, cl_uint, PCL_MAX_ALIGNMENT),
      PCL_INFO(CL_DEVICE_ERROR_CORRECTION_SUPPORT, cl_bool, CL_FALSE),
      PCL_INFO(CL_DEVICE_HOST_UNIFIED_MEMORY, cl_bool, !device->ops->memory),
      PCL_INFO(CL_DEVICE_SVM_CAPABILITIES, cl_device_svm_capabilities, info->svm_capabilities),
      PCL_INFO(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, cl_bool,
               pcl_device_has(device, "__opencl_c_generic_address_space")),
      PCL_INFO(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, size_t, variable_size),
      PCL_INFO(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, size_t, variable_size),
      PCL_INFO(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, cl_device_atomic_capabilities, atomic_capabilities(device)),
      PCL_INFO(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, cl_device_atomic_capabilities,
               atomic_capabilities(device) | CL_DEVICE_ATOMIC_ORDER_ACQ_REL | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM),
      PCL_INFO(CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT, cl_device_fp_atomic_capabilities_ext,
               float_atomic_capabilities(device, "fp16")),
      PCL_INFO(CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT, cl_device_fp_atomic_capabilities_ext,
               float_atomic_capabilities(device, "fp32")),
      PCL_INFO(CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT, cl_device_fp_atomic_capabilities_ext,
               float_atomic_capabilities(device, "fp64")),
      PCL_INFO(CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, cl_uint, 0),
      PCL_INFO(CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, cl_uint, 0),
      PCL_INFO(CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, cl_uint, 0),

      PCL_INFO(CL_DEVICE_IMAGE_SUPPORT, cl_bool, has_images),
      PCL_INFO(CL_DEVICE_MAX_READ_IMAGE_ARGS, cl_uint, has_images * 128),
      PCL_INFO(CL_DEVICE_MAX_WRITE_IMAGE_ARGS, cl_uint, has_images * 64),
      PCL_INFO(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, cl_uint, if_has(device, "__opencl_c_read_write_images", 64)),
      PCL_INFO(CL_DEVICE_MAX_SAMPLERS, cl_uint, has_images * 16),
      PCL_INFO(CL_DEVICE_IMAGE2D_MAX_WIDTH, size_t, info->max_image_2d_extent),
      PCL_INFO(CL_DEVICE_IMAGE2D_MAX_HEIGHT, size_t, info->max_image_2d_extent),
      PCL_INFO(CL_DEVICE_IMAGE3D_MAX_WIDTH, size_t, info->max_image_3d_extent),
      PCL_INFO(CL_DEVICE_IMAGE3D_MAX_HEIGHT, size_t, info->max_image_3d_extent),
      PCL_INFO(CL_DEVICE_IMAGE3D_MAX_DEPTH, size_t, info->max_image_3d_extent),
      PCL_INFO(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, size_t, info->max_image_buffer_size),
      PCL_INFO(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, size_t, info->max_image_array_size),
      PCL_INFO(CL_DEVICE_IMAGE_PITCH_ALIGNMENT, cl_uint, has_2d_from_buffer),
      PCL_INFO(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, cl_uint, has_2d_from_buffer),

      PCL_INFO(CL_DEVICE_PARENT_DEVICE, cl_device_id, device->parent),
      PCL_INFO(CL_DEVICE_PARTITION_MAX_SUB_DEVICES, cl_uint, divides ? device->compute_units : 0),
      PCL_INFO_ARRAY(CL_DEVICE_PARTITION_PROPERTIES, cl_device_partition_property, divides ? partitions : no_partition,
                     divides ? PCL_COUNT_OF(partitions) : 1),
      PCL_INFO(CL_DEVICE_PARTITION_AFFINITY_DOMAIN, cl_device_affinity_domain, 0),
      PCL_INFO_ARRAY(CL_DEVICE_PARTITION_TYPE, cl_device_partition_property, device->partition,
                     device->partition_length),

      PCL_INFO_STRING(CL_DEVICE_IL_VERSION, il_version),
      PCL_INFO_ARRAY(CL_DEVICE_ILS_WITH_VERSION, cl_name_version, spirv_versions,
                     pcl_has_compiler() ? PCL_COUNT_OF(spirv_versions) : 0),
      PCL_INFO_STRING(CL_DEVICE_SPIR_VERSIONS, spir_versions),
      PCL_INFO_ARRAY(CL_DEVICE_UUID_KHR, pcl_digest, &uuid, 1),
      PCL_INFO_ARRAY(CL_DRIVER_UUID_KHR, pcl_digest, &pcl_library_id, 1),
      PCL_INFO(CL_DEVICE_LUID_VALID_KHR, cl_bool, CL_FALSE),
      PCL_INFO(CL_DEVICE_LUID_KHR, cl_ulong, 0),
      PCL_INFO(CL_DEVICE_NODE_MASK_KHR, cl_uint, 0),

      // Absent features.
      PCL_INFO_STRING(CL_DEVICE_BUILT_IN_KERNELS, ""),
      PCL_INFO_EMPTY(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION),
      PCL_INFO(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, cl_device_device_enqueue_capabilities, 0),
      PCL_INFO(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, cl_command_queue_properties, 0),
      PCL_INFO(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, cl_uint, 0),
      PCL_INFO(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, cl_uint, 0),
      PCL_INFO(CL_DEVICE_MAX_ON_DEVICE_QUEUES, cl_uint, 0),
      PCL_INFO(CL_DEVICE_MAX_ON_DEVICE_EVENTS, cl_uint, 0),
      PCL_INFO(CL_DEVICE_PIPE_SUPPORT, cl_bool, CL_FALSE),
      PCL_INFO(CL_DEVICE_MAX_PIPE_ARGS, cl_uint, 0),
      PCL_INFO(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, cl_uint, 0),
      PCL_INFO(CL_DEVICE_PIPE_MAX_PACKET_SIZE, cl_uint, 0),
  };
  return pcl_answer(NULL, rows, PCL_COUNT_OF(rows), question);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size, void *param_value,
                       size_t *param_value_size_ret) {
  PCL_TRY(pcl_check_handle(device, PCL_OBJECT_DEVICE));
  const pcl_question question = {param_name, param_value_size, param_value, param_value_size_ret};
  switch (param_name) {
    case CL_DEVICE_EXTENSIONS: return answer_extensions(device, question);
    case CL_DEVICE_EXTENSIONS_WITH_VERSION: return answer_versioned_names(device, false, question);
    case CL_DEVICE_OPENCL_C_FEATURES: return answer_versioned_names(device, true, question);
    default: return answer_from_table(device, question);
  }
}
