#include "src/compiler/builtins/builtins.h"

#include <llvm-c/Linker.h>
#include <stdio.h>
#include <string.h>

#include "src/compiler/builtins/archive.h"
#include "src/compiler/builtins/componentwise.h"
#include "src/compiler/builtins/generic_pointers.h"
#include "src/compiler/builtins/group_slots.h"
#include "src/compiler/builtins/literal_powers.h"
#include "src/compiler/builtins/printf.h"
#include "src/compiler/builtins/signature.h"
#include "src/compiler/builtins/sizes.h"

// What a program may call that the library does not define.
static const char *const lowered_elsewhere[] = {
    "_Z12get_work_dimv",
    "_Z15get_global_sizej",
    "_Z13get_global_idj",
    "_Z14get_local_sizej",
    "_Z23get_enqueued_local_sizej",
    "_Z12get_local_idj",
    "_Z14get_num_groupsj",
    "_Z12get_group_idj",
    "_Z17get_global_offsetj",
    "_Z7barrierj",
    "__translate_sampler_initializer",
    "__to_global",
    "__to_local",
    "__to_private",
    "printf",
};

// How one declaration of the program gets its definition.
typedef struct binding {
  LLVMValueRef declaration;
  const pcl_archive_entry *entry;  // NULL if the library has none
  bool is_componentwise;
} binding;

static const char *name_of(LLVMValueRef value) {
  size_t length = 0;
  return LLVMGetValueName2(value, &length);
}

static binding find_binding(const char *flavour, const pcl_signature *signature) {
  const pcl_archive_entry *entry = pcl_archive_find(flavour, pcl_signature_key(signature).text);
  if (entry) return (binding){.entry = entry};
  pcl_signature other = *signature;
  if (pcl_signature_to_components(&other) != 0) entry = pcl_archive_find(flavour, pcl_signature_key(&other).text);
  if (entry && entry->is_componentwise) return (binding){.entry = entry, .is_componentwise = true};
  return (binding){0};
}

// The flavour's function or else the common one, with a size_t of either width.
static binding find_any_binding(const char *flavour, pcl_signature signature) {
  binding result = {0};
  do {
    if (flavour) result = find_binding(flavour, &signature);
    if (!result.entry) result = find_binding(NULL, &signature);
  } while (!result.entry && pcl_signature_widen_size(&signature));
  return result;
}

bool pcl_is_builtin(const char *name) {
  for (size_t i = 0; i < sizeof lowered_elsewhere / sizeof lowered_elsewhere[0]; i++)
    if (strcmp(name, lowered_elsewhere[i]) == 0) return true;
  pcl_signature signature;
  return pcl_parse_signature(name, &signature) && !strstr(signature.name, "__pcl_") &&
         find_any_binding(NULL, signature).entry;
}

// Under -cl-fast-relaxed-math, Clang puts these flags on every call that returns a floating-point value.
static bool is_always_relaxed(LLVMValueRef function) {
  const LLVMFastMathFlags relaxed = LLVMFastMathApproxFunc | LLVMFastMathNoNaNs | LLVMFastMathNoInfs;
  for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use)) {
    LLVMValueRef call = LLVMGetUser(use);
    if (!LLVMIsACallInst(call) || !LLVMCanValueUseFastMathFlags(call)) return false;
    if ((LLVMGetFastMathFlags(call) & relaxed) != relaxed) return false;
  }
  return true;
}

static binding bind(const char *flavour, LLVMValueRef declaration) {
  pcl_signature signature;
  if (!pcl_parse_signature(name_of(declaration), &signature)) return (binding){0};
  binding result = {0};
  if (is_always_relaxed(declaration)) {
    pcl_signature relaxed = signature;
    (void)snprintf(relaxed.name, sizeof relaxed.name, "__pcl_relaxed_%.200s", signature.name);
    result = find_binding(flavour, &relaxed);
    if (!result.entry && flavour && !find_binding(flavour, &signature).entry) result = find_binding(NULL, &relaxed);
  }
  if (!result.entry) result = find_any_binding(flavour, signature);
  result.declaration = declaration;
  return result;
}

// The linker takes a linkonce_odr function only if the destination declares it, with whatever type.
static void request(pcl_job *job, LLVMModuleRef module, const pcl_archive_entry *entry) {
  if (LLVMGetNamedFunction(module, pcl_archive_key(entry))) return;
  LLVMAddFunction(module, pcl_archive_key(entry),
                  LLVMFunctionType(LLVMVoidTypeInContext(job->context), NULL, 0, false));
}

static void link_into(pcl_job *job, LLVMModuleRef destination, LLVMModuleRef source) {
  LLVMSetTarget(source, LLVMGetTarget(destination));
  LLVMSetDataLayout(source, LLVMGetDataLayoutStr(destination));
  if (LLVMLinkModules2(destination, source)) pcl_job_fail(job, "cannot link the builtins");
}

static void rename_to(LLVMValueRef function, const pcl_archive_entry *entry) {
  LLVMSetValueName2(function, pcl_archive_key(entry), strlen(pcl_archive_key(entry)));
}

// What one file of the library calls in another is the flavour's, if it has that, unless it asks for the common one.
static void redirect_to_flavour(LLVMModuleRef piece, const char *flavour) {
  for (LLVMValueRef function = LLVMGetFirstFunction(piece); function; function = LLVMGetNextFunction(function)) {
    const pcl_archive_entry *entry = LLVMIsDeclaration(function) ? pcl_archive_find(flavour, name_of(function)) : NULL;
    if (entry) rename_to(function, entry);
  }
  for (LLVMValueRef function = LLVMGetFirstFunction(piece); function; function = LLVMGetNextFunction(function)) {
    const char *key = pcl_common_key(name_of(function));
    const pcl_archive_entry *entry = key ? pcl_archive_find(NULL, key) : NULL;
    if (entry) rename_to(function, entry);
  }
}

static const pcl_archive_entry *next_missing_entry(LLVMModuleRef library) {
  for (LLVMValueRef function = LLVMGetFirstFunction(library); function; function = LLVMGetNextFunction(function)) {
    const pcl_archive_entry *entry = LLVMIsDeclaration(function) ? pcl_archive_find(NULL, name_of(function)) : NULL;
    if (entry) return entry;
  }
  return NULL;
}

// Each link walks its whole destination, so the pieces are gathered apart from the kernel, which may be huge.
static void link_definitions(pcl_job *job, LLVMModuleRef module, const char *flavour, const binding *bindings,
                             size_t count) {
  LLVMModuleRef library = LLVMModuleCreateWithNameInContext("", job->context);
  LLVMSetTarget(library, LLVMGetTarget(module));
  LLVMSetDataLayout(library, LLVMGetDataLayoutStr(module));
  for (size_t i = 0; i < count; i++) {
    request(job, library, bindings[i].entry);
    request(job, module, bindings[i].entry);
  }
  for (const pcl_archive_entry *entry = next_missing_entry(library); entry; entry = next_missing_entry(library)) {
    LLVMModuleRef piece = pcl_job_open_bitcode(job, pcl_archive_bitcode(entry));
    if (flavour) redirect_to_flavour(piece, flavour);
    link_into(job, library, piece);
  }
  if (pcl_has_narrow_sizes(module)) pcl_narrow_work_item_queries(job, library);
  link_into(job, module, library);

  for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function))
    if (strchr(name_of(function), '(') && !LLVMIsDeclaration(function)) LLVMSetLinkage(function, LLVMInternalLinkage);
}

static void apply_binding(pcl_job *job, LLVMModuleRef module, const binding *binding, unsigned register_width) {
  LLVMValueRef definition = LLVMGetNamedFunction(module, pcl_archive_key(binding->entry));
  if (binding->is_componentwise) {
    pcl_define_componentwise(job, binding->declaration, definition, register_width);
    return;
  }
  if (LLVMGlobalGetValueType(definition) != LLVMGlobalGetValueType(binding->declaration)) {
    if (pcl_has_narrow_sizes(module) && pcl_define_with_other_sizes(job, binding->declaration, definition)) return;
    pcl_job_fail(job, "the builtin '%s' is declared with the wrong type", name_of(binding->declaration));
  }
  LLVMReplaceAllUsesWith(binding->declaration, definition);
  LLVMDeleteFunction(binding->declaration);
}

void pcl_link_builtins(pcl_job *job, LLVMModuleRef module, const char *flavour, uint64_t max_group_size,
                       unsigned register_width) {
  pcl_lower_printf(job, module);

  size_t capacity = 1;
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function))
    capacity++;
  binding *bindings = PCL_NEW(job, binding, capacity);
  size_t count = 0;
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function)) {
    if (!LLVMIsDeclaration(function)) continue;
    pcl_expand_literal_powers(job, function, flavour != NULL);
    if (!LLVMGetFirstUse(function)) continue;
    bindings[count] = bind(flavour, function);
    if (bindings[count].entry) count++;
  }

  if (count > 0) link_definitions(job, module, flavour, bindings, count);
  for (size_t i = 0; i < count; i++) apply_binding(job, module, &bindings[i], register_width);
  pcl_define_group_slots(job, module, max_group_size);
  if (!pcl_has_narrow_sizes(module)) pcl_lower_address_space_queries(job, module);
}
