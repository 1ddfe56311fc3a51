#include "tools/cc/cpu_code.h"

#include "src/base/words.h"
#include "src/compiler/precompile/precompile.h"
#include "src/compiler/precompile/survey.h"
#include "src/devices/common/carried_code.h"
#include "src/devices/cpu/linked_code.h"
#include "tools/cc/specialisation.h"

enum { QUICK_FORM, FIRST_TUNED_FORM };
enum { MAX_SIZE_FOR_GUESSES = 1000 };  // instructions: in longer kernels, barriers matter less and copies cost more

// One kernel at one level.
typedef struct batch {
  const input *in;
  const pcl_module *module;
  pcl_cpu_level level;
  const pcl_kernel_info *kernel;
  pcl_text list;
  cpu_code *out;
} batch;

// Tuned code has stricter limits. Quick code then takes its place, since the generic variant has to be there.
static void add_variant(batch *b, pcl_key key, uint32_t form) {
  pcl_variant variant = pcl_variant_of_key(&key, form);
  variant.tools = b->in->command->dump_folder ? PCL_TOOL_DUMP : 0;
  pcl_code code;
  pcl_text log = {0};
  const cl_int status =
      pcl_lower_piece(b->in->command->platform, b->level, b->module->bitcode, b->kernel, &variant, &code, &log);
  if (status == CL_OUT_OF_RESOURCES && form != QUICK_FORM) {
    warn("kernel %s gets slower code for %s: %s", b->kernel->name, pcl_cpu_levels[b->level].name, pcl_first_line(&log));
    add_variant(b, key, QUICK_FORM);
    return;
  }
  check_compiler(b->in, status, &log);
  pcl_put_linked_variant(&b->list, (uint32_t)(b->out->pieces.size / sizeof code.object), &key, form, &code);
  PCL_PUT(&b->out->pieces, code.object);
  pcl_key_free(&key);
}

static pcl_key generic_key(const pcl_kernel_info *kernel) {
  pcl_key key;
  if (!pcl_key_allocate(kernel, &key)) fail("out of memory");
  return key;
}

static pcl_key usual_key(const pcl_kernel_info *kernel) {
  pcl_key key = generic_key(kernel);
  pcl_usual_key(kernel, &key);
  return key;
}

static pcl_key key_with_usual_images(const pcl_kernel_info *kernel) {
  pcl_key key = usual_key(kernel);
  pcl_assume_usual_images(kernel, &key);
  return key;
}

static void add_specialised(batch *b, pcl_key key, const char *specialisation) {
  specialise(specialisation, b->kernel, &key);
  add_variant(b, key, FIRST_TUNED_FORM);
}

// A kernel with barriers can be several times faster for knowing its local size, and applications use few sizes.
static void add_common_local_sizes(batch *b) {
  static const char *const sizes_by_dimensions[] = {[1] = "64 128 256", [2] = "8x8 16x16", [3] = ""};
  if (!b->kernel->observes_group || b->kernel->required_local_size[0]) return;
  pcl_survey survey;
  pcl_text log = {0};
  check_compiler(b->in, pcl_survey_kernel(b->in->command->platform, b->module->bitcode, b->kernel, &survey, &log),
                 &log);
  if (!survey.has_barrier || survey.instructions > MAX_SIZE_FOR_GUESSES) return;
  const char *sizes = sizes_by_dimensions[survey.dimensions];
  for (pcl_word size; pcl_next_word(&sizes, &size);)
    add_specialised(b, key_with_usual_images(b->kernel), formatted(":local=%.*s", (int)size.size, size.start));
}

static void add_special_variants(batch *b) {
  const string_list *named = &b->in->command->specialisations;
  for (size_t i = 0; i < named->count; i++)
    if (specialised_kernel(named->items[i], b->module->table) == b->kernel)
      add_specialised(b, usual_key(b->kernel), named->items[i]);
  if (!b->list.size) add_common_local_sizes(b);
  add_variant(b, key_with_usual_images(b->kernel), FIRST_TUNED_FORM);
}

static void add_kernel(batch b, pcl_text *lists) {
  if (!b.kernel->initialises_variables) add_special_variants(&b);
  add_variant(&b, generic_key(b.kernel), b.kernel->initialises_variables ? QUICK_FORM : FIRST_TUNED_FORM);
  pcl_put_bytes(lists, whole(&b.list));
  pcl_text_clear(&b.list);
}

cpu_code make_cpu_code(const input *in, const pcl_module *module) {
  const pcl_kernel_table *table = module->table;
  const command *c = in->command;
  for (size_t i = 0; i < c->specialisations.count; i++) specialised_kernel(c->specialisations.items[i], table);
  cpu_code code = {0};
  for (pcl_cpu_level level = c->platform->first_level; level <= c->platform->last_level; level++) {
    if (!(c->levels >> level & 1)) continue;
    pcl_text lists = {0};
    for (uint32_t k = 0; k < table->kernel_count; k++)
      add_kernel((batch){in, module, level, &table->kernels[k], .out = &code}, &lists);
    if (table->variables_size) add_kernel((batch){in, module, level, &pcl_initialiser_kernel, .out = &code}, &lists);
    pcl_put_bytes(&code.variants, whole(&lists));
    pcl_text_clear(&lists);
  }
  return code;
}

void explain_cpu_code(const input *in, const pcl_module *module) {
  const command *c = in->command;
  const pcl_cpu_level highest = (pcl_cpu_level)(31 - __builtin_clz(c->levels));
  for (uint32_t k = 0; k < module->table->kernel_count; k++) {
    const pcl_kernel_info *kernel = &module->table->kernels[k];
    pcl_key key = key_with_usual_images(kernel);
    for (size_t i = 0; i < c->specialisations.count; i++) {
      if (specialised_kernel(c->specialisations.items[i], module->table) != kernel) continue;
      specialise(c->specialisations.items[i], kernel, &key);
      break;
    }
    pcl_variant variant = pcl_variant_of_key(&key, FIRST_TUNED_FORM);
    variant.tools = PCL_TOOL_EXPLAIN;
    pcl_code code = {0};
    pcl_text log = {0};
    const cl_int status = pcl_lower_piece(c->platform, highest, module->bitcode, kernel, &variant, &code, &log);
    if (status == CL_OUT_OF_RESOURCES)
      warn("kernel %s cannot be tuned: %s", kernel->name, pcl_first_line(&log));
    else
      check_compiler(in, status, &log);
    pcl_free(code.object.data);
    pcl_key_free(&key);
  }
}
