#include "src/api/program_cache.h"

#include "src/base/cache.h"
#include "src/base/record.h"
#include "src/base/table_record.h"

typedef cl_int (*translator)(const pcl_language *language, const pcl_source *source, pcl_module *out, pcl_text *log);

bool pcl_read_module_entry(pcl_bytes entry, pcl_module_entry *out) {
  pcl_reader reader = {.rest = entry};
  out->manifest = pcl_take_bytes(&reader);
  out->log = pcl_take_bytes(&reader);
  out->table = pcl_take_bytes(&reader);
  out->bitcode = pcl_take_bytes(&reader);
  return !reader.is_damaged;
}

static void store_module(pcl_digest key, pcl_bytes manifest, const pcl_text *log, const pcl_module *module) {
  pcl_text table = {0};
  if (module->table) pcl_write_kernel_table(module->table, &table);
  pcl_text entry = {.truncated = table.truncated || log->truncated};
  pcl_put_bytes(&entry, manifest);
  pcl_put_bytes(&entry, pcl_record_bytes(log));
  pcl_put_bytes(&entry, pcl_record_bytes(&table));
  pcl_put_bytes(&entry, module->bitcode);
  pcl_cache_store(key, &entry);
  pcl_text_clear(&entry);
  pcl_text_clear(&table);
}

static bool find_module(pcl_digest key, pcl_module *out, pcl_text *log) {
  const pcl_bytes entry = pcl_cache_find(key);
  pcl_module_entry parts;
  const bool is_current = pcl_read_module_entry(entry, &parts) && pcl_manifest_still_holds(parts.manifest);
  pcl_kernel_table *table = is_current && parts.table.size ? pcl_read_kernel_table(parts.table) : NULL;
  if (!is_current || (parts.table.size && !table)) {
    pcl_free(entry.data);
    return false;
  }
  pcl_text_append(log, parts.log.data, parts.log.size);
  // The bitcode is nearly all of the entry, and takes over its memory.
  memmove((void *)entry.data, parts.bitcode.data, parts.bitcode.size);
  *out = (pcl_module){.bitcode = {entry.data, parts.bitcode.size}, .table = table};
  return true;
}

static pcl_digest key_of_source(const char *step, const pcl_language *language, const pcl_source *source) {
  pcl_digest key = pcl_digest_add_number(pcl_cache_key(step), language->address_bits);
  key = pcl_digest_add_string(key, language->extensions);
  key = pcl_digest_add_string(key, source->options);
  key = pcl_digest_add_number(key, source->tools & PCL_TOOLS_WITH_LINES);
  for (uint32_t i = 0; i < source->header_count; i++)
    key = pcl_digest_add(pcl_digest_add_string(key, source->headers[i].name), source->headers[i].text);
  key = pcl_digest_add(pcl_digest_add_number(key, source->form),
                       (pcl_bytes){source->specializations, source->specialization_count * sizeof(pcl_specialization)});
  return pcl_digest_add(key, source->text);
}

static cl_int translate(translator run, const char *step, const pcl_language *language, pcl_source source,
                        pcl_module *out, pcl_text *log) {
  if (!pcl_cache_is_on() || (source.tools & PCL_TOOL_DUMP)) return run(language, &source, out, log);
  const pcl_digest key = key_of_source(step, language, &source);
  if (find_module(key, out, log)) return CL_SUCCESS;
  pcl_manifest manifest = {0};
  source.manifest = &manifest;
  const cl_int status = run(language, &source, out, log);
  if (status == CL_SUCCESS && pcl_manifest_is_complete(&manifest))
    store_module(key, pcl_record_bytes(&manifest.record), log, out);
  pcl_manifest_clear(&manifest);
  return status;
}

cl_int pcl_cached_build(const pcl_language *language, const pcl_source *source, pcl_module *out, pcl_text *log) {
  return translate(pcl_the_compiler.build, "build", language, *source, out, log);
}

cl_int pcl_cached_compile(const pcl_language *language, const pcl_source *source, pcl_module *out, pcl_text *log) {
  return translate(pcl_the_compiler.compile, "compile", language, *source, out, log);
}

cl_int pcl_cached_inspect(const pcl_language *language, const pcl_source *source, pcl_bytes *out, pcl_text *log) {
  pcl_module constants = {0};
  const cl_int status = translate(pcl_the_compiler.inspect, "inspect", language, *source, &constants, log);
  *out = constants.bitcode;
  return status;
}

cl_int pcl_cached_link(const pcl_bytes *bitcodes, uint32_t count, const char *options, pcl_module *out, pcl_text *log) {
  if (!pcl_has_compiler()) {
    pcl_text_format(log, "error: this needs a compiler, which the runtime archive lacks\n");
    return CL_LINK_PROGRAM_FAILURE;
  }
  if (!pcl_cache_is_on()) return pcl_the_compiler.link(bitcodes, count, options, out, log);
  pcl_digest key = pcl_digest_add_string(pcl_cache_key("link"), options);
  for (uint32_t i = 0; i < count; i++) key = pcl_digest_add(key, bitcodes[i]);
  if (find_module(key, out, log)) return CL_SUCCESS;
  const cl_int status = pcl_the_compiler.link(bitcodes, count, options, out, log);
  if (status == CL_SUCCESS) store_module(key, (pcl_bytes){0}, log, out);
  return status;
}
