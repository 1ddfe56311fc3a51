#include "src/api/program_precompiled.h"

#include "src/api/program_binary.h"
#include "src/base/linked_programs.h"
#include "src/base/log.h"
#include "src/base/settings.h"
#include "src/base/source_identity.h"
#include "src/base/table_record.h"

static bool is_cpu(cl_device_id device) { return device->ops->type == CL_DEVICE_TYPE_CPU; }

static pcl_cpu_level cpu_level_cap(void) {
  pcl_cpu_level cap;
  pcl_setting_cpu_level(&cap, NULL);  // it is valid, or there would be no such device
  return cap;
}

static bool has_code_for(cl_device_id device, const pcl_precompiled *precompiled) {
  pcl_cpu_level level;
  return is_cpu(device) ? pcl_choose_precompiled_level(precompiled, cpu_level_cap(), &level)
                        : pcl_precompiled_binary(precompiled, device->ops->name).size > 0;
}

static void explain_missing_code(cl_device_id device, pcl_text *log) {
  if (is_cpu(device))
    pcl_text_format(log, "it has no code for the instruction set %s: see portablecl-cc's --cpu and --device\n",
                    pcl_cpu_levels[pcl_usable_cpu_level(cpu_level_cap())].name);
  else
    pcl_text_format(log, "it has no code for the device %s: see portablecl-cc's --device\n", device->ops->name);
}

typedef struct wanted {
  cl_device_id device;
  pcl_digest source;
  pcl_option_identity options;
  bool checks_files;
  pcl_text near_misses;
} wanted;

static bool matches(wanted *want, const portablecl_program *program) {
  const pcl_precompiled precompiled = pcl_read_precompiled(program);
  if (!pcl_digests_equal(precompiled.source, want->source)) return false;
  if (strcmp(precompiled.options, pcl_text_string(&want->options.significant)) != 0) {
    pcl_text_format(&want->near_misses, "note: this source was precompiled, but with %s%s\n",
                    *precompiled.options ? "other options: " : "no options", precompiled.options);
    return false;
  }
  if (!has_code_for(want->device, &precompiled)) {
    pcl_text_format(&want->near_misses, "note: this source was precompiled, but ");
    explain_missing_code(want->device, &want->near_misses);
    return false;
  }
  if (!want->checks_files || !pcl_has_included_file_changed(precompiled.included, &want->options)) return true;
  pcl_text_format(&want->near_misses, "note: this source was precompiled, but a file that it includes has changed\n");
  return false;
}

static bool include_the_same(const portablecl_program *a, const portablecl_program *b) {
  const pcl_bytes of_a = pcl_read_precompiled(a).included, of_b = pcl_read_precompiled(b).included;
  return of_a.size == of_b.size && memcmp(of_a.data, of_b.data, of_a.size) == 0;
}

// Programs can differ in nothing but their included files. It is then no use guessing, unless those tell them apart.
static const portablecl_program *find_only_match(wanted *want) {
  const portablecl_program *found = NULL;
  pcl_program_cursor cursor = {0};
  for (const portablecl_program *program; (program = pcl_next_linked_program(&cursor));) {
    if (!matches(want, program) || (found && include_the_same(found, program))) continue;
    if (!found) {
      found = program;
    } else if (!want->checks_files) {
      want->checks_files = true;
      pcl_text_clear(&want->near_misses);
      return find_only_match(want);
    } else {
      pcl_text_format(
          &want->near_misses,
          "note: this source was precompiled twice with different included files: tell them apart by a -D\n");
      return NULL;
    }
  }
  return found;
}

static void explain_precompiling(const wanted *want, size_t source_size, pcl_text *log) {
  const char *options = pcl_text_string(&want->options.significant);
  const char *device = want->device->ops->name;
  pcl_text_format(log,
                  "error: the program was not precompiled, and portablecl's runtime archive has no compiler\n%s"
                  "note: save its source (%zu bytes, with the strings joined) as kernels.cl, and link the result of\n"
                  "  portablecl-cc ",
                  pcl_text_string(&want->near_misses), source_size);
  if (!is_cpu(want->device)) pcl_text_format(log, "--device=cpu,%.*s ", (int)strcspn(device, "-"), device);
  pcl_text_format(log,
                  "%s%skernels.cl -o kernels.o\n"
                  "note: an object in a static library or in another module needs portablecl_register_program\n",
                  options, *options ? " " : "");
}

cl_int pcl_find_precompiled(cl_device_id device, const pcl_source *source, const portablecl_program **out,
                            pcl_text *log) {
  *out = NULL;
  if (pcl_has_compiler() && !pcl_next_linked_program(&(pcl_program_cursor){0})) return CL_SUCCESS;

  // Without a compiler there is nothing better to do about a changed header than to run what was precompiled.
  wanted want = {.device = device, .checks_files = pcl_has_compiler()};
  const bool is_known =
      pcl_identify_options(source->options, &want.options) && pcl_digest_source(source->text, &want.source);
  if (is_known) *out = find_only_match(&want);
  cl_int status = is_known ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
  if (is_known && !*out && !pcl_has_compiler()) {
    explain_precompiling(&want, source->text.size, log);
    status = CL_COMPILER_NOT_AVAILABLE;
  } else if (!*out && want.near_misses.size) {
    pcl_log(PCL_LOG_WARNING, "%.*s", (int)want.near_misses.size - 1, want.near_misses.data);
  }
  pcl_option_identity_clear(&want.options);
  pcl_text_clear(&want.near_misses);
  return status;
}

cl_int pcl_is_precompiled(pcl_bytes source, bool *out) {
  pcl_digest digest;
  if (!pcl_digest_source(source, &digest)) return CL_OUT_OF_HOST_MEMORY;
  pcl_program_cursor cursor = {0};
  *out = false;
  for (const portablecl_program *program; !*out && (program = pcl_next_linked_program(&cursor));)
    *out = pcl_digests_equal(pcl_read_precompiled(program).source, digest);
  return CL_SUCCESS;
}

// The source is kept only if a compiler can use it later.
static pcl_linked_module *make_linked_module(cl_device_id device, const portablecl_program *program,
                                             const pcl_source *source) {
  if (!pcl_has_compiler()) source = NULL;
  const char *options = source && source->options ? source->options : "";
  const size_t text_size = source ? source->text.size : 0, options_size = strlen(options) + 1;
  pcl_linked_module *linked = pcl_allocate(1, sizeof *linked + options_size + text_size + 1);
  if (!linked) return NULL;
  *linked = (pcl_linked_module){.program = program, .language = device->info->language};
  if (!source) return linked;
  char *copies = (char *)(linked + 1);
  linked->source.form = source->form;
  linked->source.options = memcpy(copies, options, options_size);
  linked->source.text = (pcl_bytes){memcpy(copies + options_size, source->text.data, text_size), text_size};
  return linked;
}

cl_int pcl_open_precompiled(cl_device_id device, const portablecl_program *program, const pcl_source *source,
                            pcl_module *out, pcl_text *log) {
  const pcl_precompiled precompiled = pcl_read_precompiled(program);
  if (!has_code_for(device, &precompiled)) {
    pcl_text_format(log, "error: the program was precompiled, but ");
    explain_missing_code(device, log);
    return CL_BUILD_PROGRAM_FAILURE;
  }
  if (!is_cpu(device)) {
    pcl_binary binary;
    const char *fault = pcl_binary_read(pcl_precompiled_binary(&precompiled, device->ops->name), &binary);
    if (fault) pcl_text_format(log, "error: the precompiled binary cannot be used: %s\n", fault);
    return fault ? CL_BUILD_PROGRAM_FAILURE : pcl_build_binary(&binary, out, log);
  }
  const pcl_module module = {.table = pcl_read_kernel_table(precompiled.cpu.kernel_table),
                             .linked = make_linked_module(device, program, source)};
  if (module.table && module.linked) {
    *out = module;
    return CL_SUCCESS;
  }
  pcl_module_free(module);
  return CL_OUT_OF_HOST_MEMORY;
}
