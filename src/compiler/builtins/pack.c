// Build tool: `pack OUTPUT INPUT.bc...` cuts the compiled builtins into small modules and indexes them, so that a
// kernel reads only the few kilobytes that it needs. An input below a folder flavours/NAME belongs to that flavour.
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <llvm-c/Linker.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "src/compiler/builtins/archive_format.h"
#include "src/compiler/builtins/signature.h"
#include "src/compiler/llvm/lifetime.h"

// More functions in a module share its 2 KB of overhead, and each costs a little to skip.
enum { FUNCTIONS_PER_MODULE = 12, MAX_FUNCTIONS = 1 << 14, MAX_DATA_SIZE = 1 << 25 };

typedef struct packer {
  LLVMContextRef context;
  pcl_archive_entry entries[MAX_FUNCTIONS];  // with offsets into `data`
  uint32_t entry_count, data_size;
  char data[MAX_DATA_SIZE];
} packer;

typedef struct input {
  LLVMModuleRef module;
  char *flavour;  // NULL for a common file
} input;

static packer the_packer;

static _Noreturn void fail(const char *problem, const char *subject) {
  (void)fprintf(stderr, "pack: %s: %s\n", problem, subject);
  _Exit(EXIT_FAILURE);
}

static const char *name_of(LLVMValueRef value) {
  size_t length = 0;
  return LLVMGetValueName2(value, &length);
}

static uint32_t append_data(packer *p, const void *data, size_t size) {
  const uint32_t offset = p->data_size;
  if (size + 4 > MAX_DATA_SIZE - offset) fail("raise the limit", "MAX_DATA_SIZE");
  memcpy(p->data + offset, data, size);
  p->data_size += ((uint32_t)size + 3) & ~3U;
  return offset;
}

static LLVMModuleRef read_module(packer *p, const char *path) {
  LLVMMemoryBufferRef buffer = NULL;
  LLVMModuleRef module = NULL;
  char *message = NULL;
  if (LLVMCreateMemoryBufferWithContentsOfFile(path, &buffer, &message)) fail(message, path);
  if (LLVMParseBitcodeInContext2(p->context, buffer, &module)) fail("not bitcode", path);
  LLVMDisposeMemoryBuffer(buffer);
  return module;
}

static char *flavour_of(const char *path) {
  static const char parent[] = "/library/flavours/";
  const char *start = strstr(path, parent);
  if (!start) return NULL;
  start += strlen(parent);
  char *flavour = strndup(start, strcspn(start, "/"));
  if (!flavour) fail("out of memory", path);
  return flavour;
}

static bool is_exported(LLVMValueRef function) {
  return !LLVMIsDeclaration(function) && LLVMGetLinkage(function) != LLVMInternalLinkage;
}

static bool key_of(LLVMValueRef function, pcl_builtin_key *out) {
  pcl_signature signature;
  if (!pcl_parse_signature(name_of(function), &signature)) return false;
  *out = pcl_signature_key(&signature);
  return true;
}

static int compare_entries(const void *a, const void *b) {
  return strcmp(the_packer.data + ((const pcl_archive_entry *)a)->key_offset,
                the_packer.data + ((const pcl_archive_entry *)b)->key_offset);
}

static int compare_with_entry(const void *key, const void *entry) {
  return strcmp(key, the_packer.data + ((const pcl_archive_entry *)entry)->key_offset);
}

static pcl_archive_entry *find_entry(packer *p, const char *key) {
  return bsearch(key, p->entries, p->entry_count, sizeof p->entries[0], compare_with_entry);
}

static void add_entries(packer *p, input in) {
  for (LLVMValueRef function = LLVMGetFirstFunction(in.module); function; function = LLVMGetNextFunction(function)) {
    if (!is_exported(function)) continue;
    pcl_builtin_key key;
    if (!key_of(function, &key)) fail("not overloadable", name_of(function));
    key = pcl_flavoured_key(in.flavour, key.text);
    LLVMSetValueName2(function, key.text, strlen(key.text));
    if (p->entry_count == MAX_FUNCTIONS) fail("raise the limit", "MAX_FUNCTIONS");
    // COMPONENTWISE in library/builtin.h marks a function by giving it a section.
    p->entries[p->entry_count++] = (pcl_archive_entry){.key_offset = append_data(p, key.text, strlen(key.text) + 1),
                                                       .is_componentwise = LLVMGetSection(function) != NULL};
    LLVMSetSection(function, "");
    LLVMSetLinkage(function, LLVMLinkOnceODRLinkage);
  }
}

static void sort_entries(packer *p) {
  qsort(p->entries, p->entry_count, sizeof p->entries[0], compare_entries);
  for (uint32_t i = 1; i < p->entry_count; i++)
    if (compare_entries(&p->entries[i - 1], &p->entries[i]) == 0)
      fail("defined twice", p->data + p->entries[i].key_offset);
}

// Primitives, which have no entry, keep their mangled names. The flavour of a call is chosen at link time.
static void rename_declarations(packer *p, input in) {
  for (LLVMValueRef function = LLVMGetFirstFunction(in.module); function; function = LLVMGetNextFunction(function)) {
    pcl_builtin_key key;
    if (!LLVMIsDeclaration(function) || !key_of(function, &key)) continue;
    const char *common = pcl_common_key(key.text);
    if (common && !find_entry(p, common)) fail("no such common function", key.text);
    if (common || find_entry(p, key.text) || find_entry(p, pcl_flavoured_key(in.flavour, key.text).text))
      LLVMSetValueName2(function, key.text, strlen(key.text));
  }
}

static void pack_functions(packer *p, LLVMMemoryBufferRef source, const LLVMValueRef *functions, uint32_t count) {
  LLVMModuleRef piece = LLVMModuleCreateWithNameInContext("", p->context);
  for (uint32_t i = 0; i < count; i++)
    LLVMAddFunction(piece, name_of(functions[i]), LLVMGlobalGetValueType(functions[i]));

  // Linking from a lazily read module brings these functions and what they use, and reads no other body.
  LLVMModuleRef lazy = NULL;
  LLVMMemoryBufferRef view =
      LLVMCreateMemoryBufferWithMemoryRange(LLVMGetBufferStart(source), LLVMGetBufferSize(source), "", false);
  if (LLVMGetBitcodeModuleInContext2(p->context, view, &lazy) || LLVMLinkModules2(piece, lazy))
    fail("cannot extract", name_of(functions[0]));

  LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(piece);
  const uint32_t offset = append_data(p, LLVMGetBufferStart(bitcode), LLVMGetBufferSize(bitcode));
  for (uint32_t i = 0; i < count; i++) {
    pcl_archive_entry *entry = find_entry(p, name_of(functions[i]));
    entry->bitcode_offset = offset;
    entry->bitcode_size = (uint32_t)LLVMGetBufferSize(bitcode);
  }
  LLVMDisposeMemoryBuffer(bitcode);
  LLVMDisposeModule(piece);
}

static void pack_module(packer *p, LLVMModuleRef module) {
  LLVMMemoryBufferRef source = LLVMWriteBitcodeToMemoryBuffer(module);
  LLVMValueRef functions[FUNCTIONS_PER_MODULE];
  uint32_t count = 0;
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function)) {
    if (is_exported(function)) functions[count++] = function;
    if (count == FUNCTIONS_PER_MODULE) {
      pack_functions(p, source, functions, count);
      count = 0;
    }
  }
  if (count > 0) pack_functions(p, source, functions, count);
  LLVMDisposeMemoryBuffer(source);
}

static void write_archive(packer *p, const char *path) {
  const pcl_archive header = {p->entry_count};
  const uint32_t data_offset = (uint32_t)(sizeof header + p->entry_count * sizeof p->entries[0]);
  for (uint32_t i = 0; i < p->entry_count; i++) {
    p->entries[i].key_offset += data_offset;
    p->entries[i].bitcode_offset += data_offset;
  }
  FILE *file = fopen(path, "wb");
  if (!file || fwrite(&header, sizeof header, 1, file) != 1 ||
      fwrite(p->entries, sizeof p->entries[0], p->entry_count, file) != p->entry_count ||
      fwrite(p->data, p->data_size, 1, file) != 1 || fclose(file) != 0)
    fail("cannot write", path);
}

int main(int argc, char **argv) {
  if (argc < 3) fail("usage", "pack OUTPUT INPUT.bc...");
  packer *p = &the_packer;
  pcl_start_llvm();
  p->context = LLVMContextCreate();
  const int input_count = argc - 2;
  input *inputs = calloc((size_t)input_count, sizeof *inputs);
  if (!inputs) fail("out of memory", argv[1]);

  for (int i = 0; i < input_count; i++) {
    inputs[i] = (input){read_module(p, argv[i + 2]), flavour_of(argv[i + 2])};
    add_entries(p, inputs[i]);
  }
  sort_entries(p);
  for (int i = 0; i < input_count; i++) {
    rename_declarations(p, inputs[i]);
    pack_module(p, inputs[i].module);
    free(inputs[i].flavour);
  }
  write_archive(p, argv[1]);
  free(inputs);
  LLVMContextDispose(p->context);
  return EXIT_SUCCESS;
}
