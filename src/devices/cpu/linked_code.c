#include "src/devices/cpu/linked_code.h"

typedef struct description {
  uint32_t entry, facts, form;
  pcl_code code;
} description;

static const pcl_field fields[] = {
    PCL_FIELD(description, entry),
    PCL_FIELD(description, facts),
    PCL_FIELD(description, form),
    PCL_FIELD(description, code.scratch_size),
    PCL_FIELD(description, code.most_steps),
    PCL_FIELD(description, code.tile),
    {0},
};

void pcl_put_linked_variant(pcl_text *list, uint32_t entry, const pcl_key *key, uint32_t form, const pcl_code *code) {
  description described = {entry, key->facts, form, *code};
  PCL_CLEAR_PADDING(described);
  pcl_put_fields(list, &described, fields);
  pcl_text_append(list, pcl_key_words(key).data, pcl_key_words(key).size);
}

pcl_reader pcl_linked_kernels(const pcl_precompiled *precompiled, pcl_cpu_level level) {
  pcl_reader levels = {.rest = precompiled->cpu.variants};
  for (uint32_t lower = 0; lower < (uint32_t)level; lower++)
    if (precompiled->cpu.levels >> lower & 1) pcl_take_bytes(&levels);
  return (pcl_reader){.rest = pcl_take_bytes(&levels)};
}

static void take_variant(pcl_reader *list, const portablecl_program *program, pcl_cpu_variant *variant) {
  description described = {.code.stack_size = program->stack_size};
  pcl_take_fields(list, &described, fields);
  pcl_take(list, variant->key.mask, pcl_key_words(&variant->key).size);
  variant->key.facts = described.facts;
  variant->entry = program->entries[described.entry];
  pcl_variant_describe(variant, &described.code, described.form);
}

pcl_cpu_variant *pcl_take_linked_variants(pcl_reader *kernels, const portablecl_program *program,
                                          const pcl_kernel_info *kernel) {
  pcl_cpu_variant *first = NULL, **end = &first;
  for (pcl_reader list = {.rest = pcl_take_bytes(kernels)}; list.rest.size; end = &(*end)->next) {
    *end = pcl_variant_create(kernel);
    if (!*end) {
      pcl_variant_destroy(first);
      return NULL;
    }
    take_variant(&list, program, *end);
  }
  return first;
}
