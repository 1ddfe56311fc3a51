#include "src/api/program_binary.h"

#include "src/api/program_cache.h"
#include "src/api/program_intermediate.h"
#include "src/base/digest.h"
#include "src/base/memory.h"
#include "src/base/record.h"
#include "src/base/release.h"
#include "src/base/table_record.h"
#include "src/base/words.h"

static bool offers(const pcl_language *language, pcl_bytes name) {
  const char *list = language->extensions;
  for (pcl_word word; pcl_next_word(&list, &word);)
    if (word.size == name.size && memcmp(word.start, name.data, name.size) == 0) return true;
  return false;
}

// A later release may offer more than the binary was built for.
static bool offers_all(const pcl_language *language, pcl_bytes names) {
  for (size_t start = 0, end = 0; start < names.size; start = ++end) {
    while (end < names.size && ((const char *)names.data)[end] != ' ') end++;
    if (end > start && !offers(language, (pcl_bytes){(const char *)names.data + start, end - start})) return false;
  }
  return true;
}

// Returns NULL, or why the device cannot use it.
static const char *read_binary(cl_device_id device, pcl_bytes bytes, pcl_binary *out) {
  const char *fault = pcl_binary_read(bytes, out);
  if (fault) return fault;
  if (out->type != CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT && out->type != CL_PROGRAM_BINARY_TYPE_LIBRARY &&
      out->type != CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
    return "its type is unknown";
  if (!pcl_has_compiler() && device->ops->type == CL_DEVICE_TYPE_CPU)
    return "the runtime archive loads no code: link an object from portablecl-cc instead";
  if (!out->bitcode.size && !device->ops->has_portable_code) return "it has no module";
  const pcl_language *language = &device->info->language;
  const bool suits = out->address_bits == language->address_bits && offers_all(language, out->extensions);
  return suits ? NULL : "it was built for a device with other features";
}

static pcl_bytes copy_of(pcl_bytes bytes) {
  const void *copy = bytes.size ? pcl_duplicate(bytes.data, bytes.size) : NULL;
  return (pcl_bytes){copy, copy ? bytes.size : 0};
}

cl_int pcl_program_load_binary(cl_program program, cl_uint index, pcl_bytes bytes) {
  cl_context context = program->context;
  if (!bytes.data || !bytes.size) return pcl_fail(context, CL_INVALID_VALUE, "binary %u is NULL or empty", index);
  if (pcl_form_of(bytes) == PCL_SPIR) return pcl_program_load_spir(program, index, bytes);
  // Its length is checked before so many bytes are copied.
  const char *fault = pcl_binary_check_header(bytes);
  if (!fault) {
    pcl_build *build = pcl_build_create(NULL);
    program->slots[index] = (pcl_program_slot){.binary = build, .latest = pcl_retain(build)};
    if (build) build->given_bytes = copy_of(bytes);
    if (!build || !build->given_bytes.data) return pcl_out_of_memory(context);
    fault = read_binary(program->devices[index], build->given_bytes, &build->given);
    build->type = build->given.type;
    build->bitcode = build->given.bitcode;
  }
  return fault ? pcl_fail(context, CL_INVALID_BINARY, "binary %u cannot be used: %s", index, fault) : CL_SUCCESS;
}

// A kernel table is read only by the build that wrote it, or beside portable code, by one with the same ABI.
static pcl_kernel_table *carried_table(const pcl_binary *binary) {
  pcl_reader reader = {.rest = binary->kernel_table};
  pcl_digest writer;
  PCL_TAKE(&reader, writer);
  const bool is_ours = pcl_digests_equal(writer, pcl_library_id) || pcl_digests_equal(writer, pcl_abi_digest());
  return is_ours ? pcl_read_kernel_table(reader.rest) : NULL;
}

cl_int pcl_build_binary(const pcl_binary *binary, pcl_module *out, pcl_text *log) {
  pcl_kernel_table *table = carried_table(binary);
  if (!table && !(pcl_has_compiler() && binary->bitcode.size)) {
    pcl_text_format(log, "error: the binary is not an executable from this version of portablecl: make it again\n");
    return CL_BUILD_PROGRAM_FAILURE;
  }
  if (!table) {
    const cl_int status = pcl_cached_link(&binary->bitcode, 1, NULL, out, log);
    return status == CL_LINK_PROGRAM_FAILURE ? CL_BUILD_PROGRAM_FAILURE : status;
  }
  *out = (pcl_module){.bitcode = copy_of(binary->bitcode), .table = table, .code = copy_of(binary->code)};
  if (out->bitcode.size == binary->bitcode.size && out->code.size == binary->code.size) return CL_SUCCESS;
  pcl_module_free(*out);
  *out = (pcl_module){0};
  return CL_OUT_OF_HOST_MEMORY;
}

// `out` may be NULL.
static cl_int write_binary(cl_device_id device, const pcl_build *build, void *out, size_t *out_size) {
  if (build->given_bytes.data) {
    *out_size = build->given_bytes.size;
    if (out) memcpy(out, build->given_bytes.data, *out_size);
    return CL_SUCCESS;
  }
  const pcl_language *language = &device->info->language;
  pcl_binary binary = {.type = build->type,
                       .address_bits = language->address_bits,
                       .extensions = {language->extensions, strlen(language->extensions)},
                       .bitcode = build->bitcode};
  pcl_text table = {0};
  if (build->executable) {
    PCL_TRY(device->ops->export_code(build->executable, &binary.code));
    const pcl_digest writer = device->ops->has_portable_code ? pcl_abi_digest() : pcl_library_id;
    PCL_PUT(&table, writer);
    pcl_write_kernel_table(build->executable->module.table, &table);
    binary.kernel_table = pcl_record_bytes(&table);
  }
  const cl_int status = table.truncated ? CL_OUT_OF_HOST_MEMORY : CL_SUCCESS;
  *out_size = pcl_binary_size(&binary);
  if (out && status == CL_SUCCESS) pcl_binary_write(&binary, out);
  pcl_text_clear(&table);
  return status;
}

cl_int pcl_answer_binaries(cl_program program, pcl_question question) {
  const bool wants_sizes = question.query == CL_PROGRAM_BINARY_SIZES;
  const size_t entry_size = wants_sizes ? sizeof(size_t) : sizeof(unsigned char *);
  PCL_TRY(pcl_answer_size(program->context, program->device_count * entry_size, question));
  for (cl_uint i = 0; question.value && i < program->device_count; i++) {
    unsigned char *out = wants_sizes ? NULL : ((unsigned char **)question.value)[i];
    pcl_build *build = wants_sizes || out ? pcl_program_exportable(program, i) : NULL;
    size_t size = 0;
    const cl_int status =
        build && build->bitcode.data ? write_binary(program->devices[i], build, out, &size) : CL_SUCCESS;
    pcl_release(build);
    if (status != CL_SUCCESS) return pcl_out_of_memory(program->context);
    if (wants_sizes) ((size_t *)question.value)[i] = size;
  }
  return CL_SUCCESS;
}
