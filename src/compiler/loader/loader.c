// The image is the symbols' slots and the read-only sections, then the writable sections on pages of their own.
#include "src/compiler/loader/loader.h"

#include <link.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/code_memory.h"
#include "src/base/memory.h"
#include "src/base/perf_map.h"
#include "src/compiler/loader/debugger.h"
#include "src/compiler/loader/imports.h"
#include "src/compiler/loader/relocate.h"
#include "src/compiler/targets/cpu/generate.h"

enum { MAX_IMAGE_SIZE = INT32_MAX };  // what code can address

typedef ElfW(Shdr) elf_section;
typedef ElfW(Sym) elf_symbol;
enum { RELOCATION_TYPE_BITS = sizeof(void *) == 8 ? 32 : 8 };  // below the symbol's number

struct pcl_loaded_code {
  uint8_t *image;
  size_t size;
  uint64_t instruction_size;
  const uint8_t *instructions;
  pcl_shown_code *shown;
  bool is_named;  // for perf, which would take later code at this address for the same
};

typedef struct loader {
  pcl_bytes object;
  pcl_text *log;
  elf_section *sections;  // a copy, with each sh_addr set to the section's offset in the image
  size_t section_count;
  const elf_section *symbols, *names;
  size_t symbol_count, read_only_size;
  pcl_loaded_code *code;
  uintptr_t entry;
} loader;

static cl_int refuse(const loader *l, const char *problem, const char *subject) {
  pcl_text_format(l->log, "error: cannot load the kernel's code: %s%s\n", problem, subject);
  return CL_OUT_OF_RESOURCES;
}

static cl_int refuse_damaged(const loader *l) { return refuse(l, "it is not an object file for this machine", ""); }

static bool is_in_object(const loader *l, uint64_t offset, uint64_t size) {
  return pcl_fits(offset, size, l->object.size);
}

// The object need not be aligned, so its records are copied out.
static void read_object(const loader *l, uint64_t offset, void *out, size_t size) {
  memcpy(out, (const char *)l->object.data + offset, size);
}

static bool is_loaded(const elf_section *section) {
  return (section->sh_flags & SHF_ALLOC) && (section->sh_type == SHT_PROGBITS || section->sh_type == SHT_NOBITS);
}

static const elf_section *loaded_section(const loader *l, size_t index) {
  return index < l->section_count && is_loaded(&l->sections[index]) ? &l->sections[index] : NULL;
}

static cl_int read_sections(loader *l) {
  ElfW(Ehdr) header;
  if (!is_in_object(l, 0, sizeof header)) return refuse_damaged(l);
  read_object(l, 0, &header, sizeof header);
  const size_t table_size = header.e_shnum * sizeof(elf_section);
  if (memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_type != ET_REL || header.e_machine != pcl_elf_machine ||
      !is_in_object(l, header.e_shoff, table_size)) {
    return refuse_damaged(l);
  }

  l->sections = pcl_allocate(table_size, 1);
  if (!l->sections) return CL_OUT_OF_HOST_MEMORY;
  l->section_count = header.e_shnum;
  read_object(l, header.e_shoff, l->sections, table_size);
  for (const elf_section *section = l->sections; section < l->sections + l->section_count; section++) {
    if (section->sh_size > MAX_IMAGE_SIZE) return refuse(l, "it is too large", "");
    if (section->sh_type != SHT_NOBITS && !is_in_object(l, section->sh_offset, section->sh_size)) {
      return refuse_damaged(l);
    }
    if (section->sh_type == SHT_SYMTAB) l->symbols = section;
  }
  if (!l->symbols || l->symbols->sh_link >= l->section_count) return refuse_damaged(l);
  l->symbol_count = l->symbols->sh_size / sizeof(elf_symbol);
  l->names = &l->sections[l->symbols->sh_link];
  return l->names->sh_type == SHT_STRTAB ? CL_SUCCESS : refuse_damaged(l);
}

// Places the writable sections, or the others, from `offset` on, and returns where they end.
static uint64_t place_sections(loader *l, bool writable, uint64_t offset) {
  for (elf_section *section = l->sections; section < l->sections + l->section_count; section++) {
    if (!is_loaded(section) || (bool)(section->sh_flags & SHF_WRITE) != writable) continue;
    section->sh_addr = pcl_round_up(offset, pcl_max(1, (uint32_t)section->sh_addralign));
    offset = section->sh_addr + section->sh_size;
  }
  return offset;
}

static cl_int fill_image(loader *l) {
  const uint64_t read_only_end = place_sections(l, false, l->symbol_count * sizeof(pcl_symbol_slot));
  l->read_only_size = pcl_round_up(read_only_end, pcl_code_page_size());
  const uint64_t size = place_sections(l, true, l->read_only_size);
  if (pcl_max(size, read_only_end) > MAX_IMAGE_SIZE) return refuse(l, "it is too large", "");
  l->code->size = size;
  l->code->image = pcl_code_allocate(l->code->size);
  if (!l->code->image) return CL_OUT_OF_HOST_MEMORY;

  for (const elf_section *section = l->sections; section < l->sections + l->section_count; section++) {
    if (!is_loaded(section) || section->sh_type == SHT_NOBITS) continue;
    read_object(l, section->sh_offset, l->code->image + section->sh_addr, section->sh_size);
    if (!(section->sh_flags & SHF_EXECINSTR)) continue;
    if (!l->code->instruction_size) l->code->instructions = l->code->image + section->sh_addr;
    l->code->instruction_size += section->sh_size;
  }
  return CL_SUCCESS;
}

static pcl_symbol_slot *symbol_slots(const loader *l) { return (pcl_symbol_slot *)l->code->image; }

static const char *symbol_name(const loader *l, const elf_symbol *symbol) {
  if (symbol->st_name >= l->names->sh_size) return "";
  const char *name = (const char *)l->object.data + l->names->sh_offset + symbol->st_name;
  return memchr(name, '\0', l->names->sh_size - symbol->st_name) ? name : "";
}

static cl_int resolve_symbols(loader *l) {
  for (size_t i = 1; i < l->symbol_count; i++) {  // the first is null
    elf_symbol symbol;
    read_object(l, l->symbols->sh_offset + i * sizeof symbol, &symbol, sizeof symbol);
    const char *name = symbol_name(l, &symbol);
    const elf_section *section = loaded_section(l, symbol.st_shndx);
    uintptr_t address = 0;
    if (section) {
      address = (uintptr_t)l->code->image + section->sh_addr + symbol.st_value;
      if (strcmp(name, PCL_ENTRY_SYMBOL) == 0) l->entry = address;
    } else if (symbol.st_shndx == SHN_UNDEF) {
      address = pcl_find_import(name);
      if (!address) return refuse(l, "it needs the unknown symbol ", name);
    }
    symbol_slots(l)[i] = pcl_make_symbol_slot(address);
  }
  return l->entry ? CL_SUCCESS : refuse(l, "it lacks the symbol ", PCL_ENTRY_SYMBOL);
}

static cl_int apply_relocations(loader *l) {
  for (const elf_section *table = l->sections; table < l->sections + l->section_count; table++) {
    // The shorter kind leaves its addend in the place to be patched.
    const size_t size = table->sh_type == SHT_RELA ? sizeof(ElfW(Rela)) : sizeof(ElfW(Rel));
    const elf_section *target =
        table->sh_type == SHT_RELA || table->sh_type == SHT_REL ? loaded_section(l, table->sh_info) : NULL;
    for (size_t i = 0; target && i < table->sh_size / size; i++) {
      ElfW(Rela) relocation = {0};
      read_object(l, table->sh_offset + i * size, &relocation, size);
      const size_t symbol = relocation.r_info >> RELOCATION_TYPE_BITS;
      const uint32_t type = (uint32_t)(relocation.r_info - (symbol << RELOCATION_TYPE_BITS));
      if (symbol >= l->symbol_count || relocation.r_offset > target->sh_size) return refuse_damaged(l);
      if (!pcl_relocate(type, l->code->image + target->sh_addr + relocation.r_offset,
                        target->sh_size - relocation.r_offset, &symbol_slots(l)[symbol], relocation.r_addend)) {
        return refuse(l, "it is not position-independent code of the small model", "");
      }
    }
  }
  return CL_SUCCESS;
}

static cl_int seal_image(loader *l) {
  if (pcl_code_seal(l->code->image, l->read_only_size)) return CL_SUCCESS;
  return refuse(l, "the system does not allow executable memory", "");
}

cl_int pcl_load_code(pcl_bytes object, pcl_loaded_code **out, pcl_kernel_entry *out_entry, pcl_text *log) {
  loader l = {.object = object, .log = log, .code = pcl_allocate(1, sizeof(pcl_loaded_code))};
  if (!l.code) return CL_OUT_OF_HOST_MEMORY;
  cl_int status = read_sections(&l);
  if (status == CL_SUCCESS) status = fill_image(&l);
  if (status == CL_SUCCESS) status = resolve_symbols(&l);
  if (status == CL_SUCCESS) status = apply_relocations(&l);
  if (status == CL_SUCCESS) status = seal_image(&l);
  if (status == CL_SUCCESS) l.code->shown = pcl_show_to_debugger(object, l.sections, l.section_count, l.code->image);
  pcl_free(l.sections);
  if (status != CL_SUCCESS) {
    pcl_unload_code(l.code);
    return status;
  }
  *out = l.code;
  *out_entry = (pcl_kernel_entry)l.entry;
  return CL_SUCCESS;
}

uint64_t pcl_instruction_size(const pcl_loaded_code *code) { return code->instruction_size; }

void pcl_name_code(pcl_loaded_code *code, const char *name) {
  pcl_add_to_perf_map((pcl_bytes){code->instructions, (size_t)code->instruction_size}, name);
  code->is_named = true;
}

void pcl_unload_code(pcl_loaded_code *code) {
  pcl_hide_from_debugger(code->shown);
  if (code->image && !code->is_named) pcl_code_free(code->image, code->size);
  pcl_free(code);
}
