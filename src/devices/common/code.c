#include "src/devices/common/code.h"

#include "src/base/cache.h"
#include "src/base/memory.h"
#include "src/base/record.h"
#include "src/base/status.h"
#include "src/base/sync.h"
#include "src/base/trace.h"

pcl_code_origin pcl_code_origin_of(pcl_bytes bitcode, const pcl_code_generator *generator, uint32_t model) {
  pcl_code_origin origin = {.bitcode = bitcode, .generator = generator, .model = model};
  if (!pcl_cache_is_on()) return origin;
  const pcl_digest target = pcl_code_target(&origin);
  origin.digest = pcl_digest_add(pcl_digest_add(pcl_cache_key("code"), PCL_BYTES_OF(target)), bitcode);
  return origin;
}

void pcl_add_tools(pcl_code_origin *origin, uint32_t tools) {
  origin->tools = tools;
  const uint32_t changes = tools & PCL_TOOLS_THAT_CHANGE_CODE;
  if (changes) origin->digest = pcl_digest_add_number(origin->digest, changes);
}

static pcl_digest cache_key(const pcl_code_origin *origin, const pcl_kernel_info *kernel, const pcl_key *key,
                            uint32_t form) {
  const uint32_t numbers[] = {key->facts, form};
  const pcl_digest of_kernel = pcl_digest_add_string(origin->digest, kernel->name);
  return pcl_digest_add(pcl_digest_add(of_kernel, PCL_BYTES_OF(numbers)), pcl_key_words(key));
}

pcl_bytes pcl_find_code(const pcl_code_origin *origin, const pcl_kernel_info *kernel, const pcl_key *key,
                        uint32_t form) {
  if (origin->tools & PCL_TOOL_DUMP) return (pcl_bytes){0};
  return pcl_cache_find(cache_key(origin, kernel, key, form));
}

// The members after the object's pointer lie alike on every platform, so a binary can go from a PC to a Raspberry Pi.
enum { DETAILS_AT = offsetof(pcl_code, scratch_size), DETAILS_SIZE = sizeof(pcl_code) - DETAILS_AT };

static void write_code(pcl_code code, pcl_text *out) {
  PCL_CLEAR_PADDING(code);
  pcl_text_append(out, (const char *)&code + DETAILS_AT, DETAILS_SIZE);
  pcl_put_bytes(out, code.object);
}

static bool is_usable(const pcl_tile_shape *tile) {
  for (int d = 0; d < 3; d++)
    if (!tile->extents[d] || tile->order[d] >= 3) return false;
  return pcl_is_sound_flag(&tile->takes_any_groups) && pcl_is_sound_flag(&tile->wants_squares) &&
         pcl_is_sound_flag(&tile->is_nearly_best) && pcl_is_sound_flag(&tile->is_serial);
}

bool pcl_read_code(pcl_bytes record, pcl_code *out) {
  pcl_reader reader = {.rest = record};
  pcl_take(&reader, (char *)out + DETAILS_AT, DETAILS_SIZE);
  out->object = pcl_take_bytes(&reader);
  return !reader.is_damaged && is_usable(&out->tile);
}

static cl_int generate(const pcl_code_origin *origin, const pcl_kernel_info *kernel, const pcl_key *key, uint32_t form,
                       pcl_code *out, pcl_text *log) {
  pcl_variant request = pcl_variant_of_key(key, form);
  request.tools = origin->tools;
  const uint64_t start_ns = pcl_trace_clock();
  pcl_fork_block();
  const cl_int status = origin->generator->generate(origin->bitcode, kernel, origin->model, &request, out, log);
  pcl_fork_unblock();
  if (pcl_is_tracing)
    pcl_trace_slice("build", form ? "tuned code" : "quick code", start_ns,
                    (pcl_trace_detail[]){{"kernel", kernel->name}, {0}});
  return status;
}

cl_int pcl_compile_code(const pcl_code_origin *origin, const pcl_kernel_info *kernel, const pcl_key *key, uint32_t form,
                        pcl_bytes *out_record, pcl_text *log) {
  pcl_code code = {0};
  PCL_TRY(generate(origin, kernel, key, form, &code, log));
  pcl_text record = {0};
  write_code(code, &record);
  pcl_free(code.object.data);
  pcl_cache_store(cache_key(origin, kernel, key, form), &record);
  return pcl_finish_record(&record, out_record) ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}
