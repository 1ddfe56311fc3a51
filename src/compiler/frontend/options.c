#include "src/compiler/frontend/options.h"

#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/tools.h"
#include "src/base/words.h"

enum {
  COMPILE = 1 << 0,
  LINK = 1 << 1,
  CLANG = 1 << 2,  // Clang takes it as it is
};

// A flag that neither Clang nor the code below acts on is a permission that we do not use.
static const struct {
  const char *name;
  unsigned uses;
} flags[] = {
    {"-cl-denorms-are-zero", COMPILE | LINK},
    {"-cl-fast-relaxed-math", COMPILE | LINK | CLANG},
    {"-cl-finite-math-only", COMPILE | LINK | CLANG},
    {"-cl-fp32-correctly-rounded-divide-sqrt", COMPILE | CLANG},
    {"-cl-kernel-arg-info", COMPILE},
    {"-cl-mad-enable", COMPILE | CLANG},
    {"-cl-no-signed-zeroes", LINK},  // the spelling of OpenCL 1.2's linker
    {"-cl-no-signed-zeros", COMPILE | LINK | CLANG},
    {"-cl-no-subgroup-ifp", COMPILE | LINK},
    {"-cl-opt-disable", COMPILE},
    {"-cl-portablecl-same-bits", COMPILE},
    {"-cl-single-precision-constant", COMPILE | CLANG},
    {"-cl-strict-aliasing", COMPILE},
    {"-cl-uniform-work-group-size", COMPILE | CLANG},
    {"-cl-unsafe-math-optimizations", COMPILE | LINK | CLANG},
    {"-create-library", LINK},
    {"-enable-link-options", LINK},
    {"-w", COMPILE | CLANG},
    {"-Werror", COMPILE | CLANG},
};

static const struct {
  const char *name;
  int version;
} standards[] = {
    {"-cl-std=CL1.0", 100}, {"-cl-std=CL1.1", 110}, {"-cl-std=CL1.2", 120},
    {"-cl-std=CL2.0", 200}, {"-cl-std=CL3.0", 300},
};

bool pcl_split_words(pcl_job *job, const char *text, pcl_words *out) {
  const size_t length = text ? strlen(text) : 0;
  char *characters = PCL_NEW(job, char, length + 1);
  *out = (pcl_words){.items = PCL_NEW(job, const char *, length / 2 + 1)};
  bool closes_quotes = true;
  for (; text && pcl_next_option(&text, characters, &closes_quotes); characters += strlen(characters) + 1) {
    out->items[out->count++] = characters;
  }
  return closes_quotes;
}

static bool reject(pcl_job *job, const char *option, const char *problem) {
  pcl_text_format(job->log, "error: the option '%s' %s\n", option, problem);
  return false;
}

static bool split_options(pcl_job *job, const char *text, pcl_words *out) {
  return pcl_split_words(job, text, out) || reject(job, out->items[out->count - 1], "has no closing quote");
}

static unsigned uses_of(const char *option) {
  if (pcl_tool_of_option(option)) return LINK;
  for (size_t i = 0; i < PCL_COUNT_OF(flags); i++) {
    if (strcmp(option, flags[i].name) == 0) return flags[i].uses;
  }
  return 0;
}

static int language_version_of(const char *option) {
  for (size_t i = 0; i < PCL_COUNT_OF(standards); i++) {
    if (strcmp(option, standards[i].name) == 0) return standards[i].version;
  }
  return 0;
}

static bool has_word(const pcl_words *words, const char *word) {
  for (size_t i = 0; i < words->count; i++) {
    if (strcmp(words->items[i], word) == 0) return true;
  }
  return false;
}

bool pcl_parse_compile_options(pcl_job *job, const char *text, pcl_compile_options *out) {
  pcl_words words;
  if (!split_options(job, text, &words)) return false;
  *out = (pcl_compile_options){.for_clang.items = PCL_NEW(job, const char *, words.count),
                               .language_version = 120,
                               .disables_optimization = has_word(&words, "-cl-opt-disable"),
                               .wants_same_bits = has_word(&words, "-cl-portablecl-same-bits"),
                               .warnings_are_errors = has_word(&words, "-Werror")};
  pcl_words *for_clang = &out->for_clang;
  for (size_t i = 0; i < words.count; i++) {
    const char *option = words.items[i];
    if (option[0] == '-' && strspn(option + 1, "DIU")) {
      for_clang->items[for_clang->count++] = option;
      if (option[2]) continue;
      if (++i == words.count) return reject(job, option, "needs a value");
      for_clang->items[for_clang->count++] = words.items[i];
    } else if (strcmp(option, "-s") == 0) {
      if (++i == words.count) return reject(job, option, "needs a value");
      out->source_name = words.items[i];
    } else if (pcl_tool_of_option(option)) {
      out->tools |= pcl_tool_of_option(option);
    } else if (language_version_of(option)) {
      out->language_version = language_version_of(option);
    } else if (!(uses_of(option) & COMPILE)) {
      return reject(job, option, "is not one of OpenCL's compiler options");
    } else if (uses_of(option) & CLANG) {
      for_clang->items[for_clang->count++] = option;
    }
  }
  return true;
}

bool pcl_parse_link_options(pcl_job *job, const char *text, bool *out_creates_library) {
  pcl_words words;
  if (!split_options(job, text, &words)) return false;
  for (size_t i = 0; i < words.count; i++) {
    if (!(uses_of(words.items[i]) & LINK)) return reject(job, words.items[i], "is not one of OpenCL's linker options");
  }
  *out_creates_library = has_word(&words, "-create-library");
  if (*out_creates_library || !has_word(&words, "-enable-link-options")) return true;
  return reject(job, "-enable-link-options", "needs -create-library");
}
