// portablecl-cc, the offline compiler. docs/precompiling.md is its manual.
#include <portablecl.h>

#include "src/base/precompiled.h"
#include "src/base/record.h"
#include "src/base/source_identity.h"
#include "src/base/table_record.h"
#include "src/compiler/precompile/precompile.h"
#include "src/devices/cpu/device.h"
#include "tools/cc/binary.h"
#include "tools/cc/cpu_code.h"
#include "tools/cc/dependencies.h"

static pcl_language cpu_language(const command *c) {
  return (pcl_language){.address_bits = c->platform->address_bits, .extensions = pcl_cpu_extensions};
}

// All that clBuildProgram finds the program by.
static pcl_precompiled identify(const input *in) {
  pcl_precompiled precompiled = {0};
  pcl_option_identity options;
  if (!pcl_identify_options(in->command->options, &options) ||
      !pcl_digest_source(whole(&in->text), &precompiled.source))
    fail("out of memory");
  precompiled.options = pcl_text_string(&options.significant);
  pcl_text included = {0};
  for (size_t i = 0; i < in->included.count; i++) {
    const pcl_file file = pcl_read_file(in->included.items[i]);
    pcl_note_included_file(&included, &options, in->included.items[i], file.content);
    pcl_free(file.content.data);
  }
  precompiled.included = whole(&included);
  return precompiled;
}

static pcl_bytes make_object(const input *in, const pcl_module *for_cpu) {
  const command *c = in->command;
  pcl_precompiled precompiled = identify(in);
  cpu_code code = {0};
  pcl_text table = {0}, binaries = {0}, record = {0}, log = {0};
  if (c->for_cpu) {
    code = make_cpu_code(in, for_cpu);
    pcl_write_kernel_table(for_cpu->table, &table);
    precompiled.cpu = (struct pcl_precompiled_cpu){c->levels, pcl_digest_add((pcl_digest){0}, for_cpu->bitcode),
                                                   whole(&table), whole(&code.variants)};
  }
  if (c->for_vc4) {
    pcl_put_string(&binaries, "vc4");
    pcl_put_bytes(&binaries, without_bitcode(make_vc4_binary(in)));
  }
  precompiled.binaries = whole(&binaries);
  pcl_write_precompiled(&precompiled, &record);

  const pcl_object_contents contents = {c->platform, c->name, whole(&record), whole(&code.pieces).data,
                                        (uint32_t)(code.pieces.size / sizeof(pcl_bytes))};
  pcl_bytes object;
  check_compiler(in, pcl_assemble_object(&contents, &object, &log), &log);
  return object;
}

static void refuse_to_overwrite(const char *output, const string_list *paths) {
  for (size_t i = 0; i < paths->count; i++)
    if (is_same_file(output, paths->items[i]))
      fail("the output '%s' would overwrite the source '%s'", output, paths->items[i]);
}

static void protect_sources(const input *in, const char *output) {
  refuse_to_overwrite(output, &in->command->inputs);
  refuse_to_overwrite(output, &in->included);
}

// An object is found with or without -g, so it must be the same.
static void apply_tools(const input *in, const pcl_module *module) {
  for (uint32_t k = 0; k < module->table->kernel_count; k++)
    ((pcl_kernel_info *)module->table->kernels)[k].tools &= ~(uint32_t)PCL_TOOL_DEBUG;
  uint32_t asked;
  if (!pcl_tools_of_options(in->command->options, &asked) ||
      portablecl_set_dump_dir(in->command->dump_folder) == CL_OUT_OF_HOST_MEMORY)
    fail("out of memory");
  if (asked & PCL_TOOL_EXPLAIN) explain_cpu_code(in, module);
}

#ifdef PCL_SANITIZED
// Nothing is freed at the end, and a leak report would fail the build that runs the tool.
int __lsan_is_turned_off(void) { return 1; }
#endif

int main(int argc, char **argv) {
  const command c = parse_command(argc, argv);
  const pcl_language language = cpu_language(&c);
  input in = read_input(&c);
  const pcl_module for_cpu = c.for_cpu ? translate(&in, &language) : (pcl_module){0};
  if (c.for_cpu) apply_tools(&in, &for_cpu);
  if (c.for_vc4) pcl_module_free(translate(&in, vc4_language()));  // for its diagnostics and its included files

  if (c.product != NOTHING) protect_sources(&in, c.output);
  if (c.dependencies.path) protect_sources(&in, c.dependencies.path);
  pcl_bytes product = {0};
  if (c.product == OBJECT) product = make_object(&in, &for_cpu);
  if (c.product == BINARY) product = c.for_cpu ? make_cpu_binary(&language, for_cpu.bitcode) : make_vc4_binary(&in);
  if (c.dependencies.path) write_dependencies(&c, &in.included);
  if (product.data) write_file(c.output, product);
  return 0;
}
