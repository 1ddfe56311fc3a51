#include "tools/cc/specialisation.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/words.h"
#include "tools/cc/support.h"

typedef struct constant {
  const char *name;
  uint32_t value;
} constant;

#define NAMED(name) {#name, CL_##name}
static const constant orders[] = {NAMED(R),         NAMED(A),     NAMED(RG),    NAMED(RA),    NAMED(RGB),
                                  NAMED(RGBA),      NAMED(BGRA),  NAMED(ARGB),  NAMED(ABGR),  NAMED(INTENSITY),
                                  NAMED(LUMINANCE), NAMED(DEPTH), NAMED(sRGBA), NAMED(sBGRA), {0}};
static const constant channel_types[] = {
    NAMED(UNORM_INT8),      NAMED(UNORM_INT16),     NAMED(SNORM_INT8),       NAMED(SNORM_INT16),
    NAMED(UNSIGNED_INT8),   NAMED(UNSIGNED_INT16),  NAMED(UNSIGNED_INT32),   NAMED(SIGNED_INT8),
    NAMED(SIGNED_INT16),    NAMED(SIGNED_INT32),    NAMED(HALF_FLOAT),       NAMED(FLOAT),
    NAMED(UNORM_SHORT_565), NAMED(UNORM_SHORT_555), NAMED(UNORM_INT_101010), {0}};
static const constant sampler_modes[] = {{"NORMALIZED", PCL_SAMPLER_NORMALIZED},
                                         {"NONE", PCL_SAMPLER_ADDRESS_NONE},
                                         {"CLAMP_TO_EDGE", PCL_SAMPLER_ADDRESS_CLAMP_TO_EDGE},
                                         {"CLAMP", PCL_SAMPLER_ADDRESS_CLAMP},
                                         {"REPEAT", PCL_SAMPLER_ADDRESS_REPEAT},
                                         {"MIRRORED_REPEAT", PCL_SAMPLER_ADDRESS_MIRRORED_REPEAT},
                                         {"NEAREST", PCL_SAMPLER_FILTER_NEAREST},
                                         {"LINEAR", PCL_SAMPLER_FILTER_LINEAR},
                                         {0}};

// One NAME=VALUE.
typedef struct setting {
  const pcl_kernel_info *kernel;
  const char *name, *value;
} setting;

static _Noreturn void reject(const setting *s, const char *problem) {
  fail("cannot specialise %s for %s=%s: %s", s->kernel->name, s->name, s->value, problem);
}

static void fix(pcl_key *key, size_t offset, pcl_bytes value) {
  memset((char *)key->mask + offset, 0xFF, value.size);
  memcpy((char *)key->values + offset, value.data, value.size);
}

// Reads up to a slash, and moves *text past that.
static uint32_t take_constant(const setting *s, const char **text, const constant *known) {
  const pcl_word word = {*text, strcspn(*text, "/")};
  *text += word.size + (word.start[word.size] == '/');
  const char *problem = "expected one of";
  for (; known->name; problem = formatted("%s %s", problem, known++->name))
    if (pcl_word_is(word, known->name)) return known->value;
  reject(s, problem);
}

static void fix_image_format(pcl_key *key, const pcl_argument_info *image, cl_image_format format) {
  fix(key, image->offset + offsetof(pcl_image_view, channel_order), PCL_BYTES_OF(format));
}

static void fix_image(pcl_key *key, const setting *s, const pcl_argument_info *argument) {
  const char *text = s->value;
  const cl_channel_order order = take_constant(s, &text, orders);
  fix_image_format(key, argument, (cl_image_format){order, take_constant(s, &text, channel_types)});
  if (*text) reject(s, "an image takes a format, as in RGBA/FLOAT");
}

static void fix_sampler(pcl_key *key, const setting *s, const pcl_argument_info *argument) {
  uint32_t bits = 0;
  for (const char *text = s->value; *text;) bits |= take_constant(s, &text, sampler_modes);
  if (!(bits & PCL_SAMPLER_FILTER_LINEAR)) bits |= PCL_SAMPLER_FILTER_NEAREST;
  fix(key, argument->offset, PCL_BYTES_OF(bits));
}

static uint64_t parse_real(const setting *s, uint32_t size) {
  char *end;
  const float single = strtof(s->value, &end);
  const double wide = strtod(s->value, &end);
  if (end == s->value || (*end && strcmp(end, "f") != 0) || size < sizeof single)
    reject(s, "expected a number of its type");
  uint64_t bits = 0;
  memcpy(&bits, size == sizeof single ? (const void *)&single : &wide, size);
  return bits;
}

static uint64_t parse_integer(const setting *s, uint32_t size) {
  char *end;
  errno = 0;
  const bool is_negative = s->value[0] == '-';
  const uint64_t magnitude = strtoull(s->value + is_negative, &end, 0), most = UINT64_MAX >> (64 - 8 * size);
  if (end == s->value + is_negative || *end) reject(s, "expected a whole number");
  if (errno || magnitude > (is_negative ? most / 2 + 1 : most)) reject(s, "it does not fit its type");
  return is_negative ? 0 - magnitude : magnitude;
}

#define INTEGER_TYPES "char uchar short ushort int uint long ulong"

static bool is_number(const pcl_argument_info *argument) {
  const char *type = argument->type_name;
  const size_t letters = strcspn(type, "0123456789");
  const bool is_vector = pcl_has_word(INTEGER_TYPES " half float double", formatted("%.*s", (int)letters, type)) &&
                         pcl_has_word("2 3 4 8 16", type + letters);
  return !is_vector && !pcl_has_word(type, "half") && !pcl_has_word(type, "struct") && !pcl_has_word(type, "union") &&
         argument->size && argument->size <= sizeof(uint64_t);
}

// Behind a typedef, only the way that the number is written tells what it is.
static void fix_number(pcl_key *key, const setting *s, const pcl_argument_info *argument) {
  if (!is_number(argument)) reject(s, "only integers, float and double can be named");
  const char *type = argument->type_name;
  const bool is_real =
      pcl_has_word("float double", type) || (!pcl_has_word(INTEGER_TYPES, type) && strchr(s->value, '.'));
  const uint64_t bits = is_real ? parse_real(s, argument->size) : parse_integer(s, argument->size);
  fix(key, argument->offset, (pcl_bytes){&bits, argument->size});
}

static void fix_argument(pcl_key *key, const setting *s) {
  for (uint32_t i = 0; i < s->kernel->argument_count; i++) {
    const pcl_argument_info *argument = &s->kernel->arguments[i];
    if (strcmp(argument->name, s->name) != 0) continue;
    switch (argument->kind) {
      case PCL_ARGUMENT_VALUE: fix_number(key, s, argument); return;
      case PCL_ARGUMENT_IMAGE: fix_image(key, s, argument); return;
      case PCL_ARGUMENT_SAMPLER: fix_sampler(key, s, argument); return;
      default: reject(s, "a pointer cannot be named");
    }
  }
  reject(s, "it has no such argument");
}

static void parse_extents(const setting *s, uint64_t most_items, uint64_t out[3]) {
  const char *text = s->value;
  uint64_t items = 1;
  for (int d = 0; d < 3; d++) {
    char *end = (char *)text;
    out[d] = d == 0 || *text == 'x' ? strtoull(text + (d > 0), &end, 10) : 1;
    items = pcl_saturating_mad(items, out[d], 0);
    text = end;
  }
  if (*text || !items) reject(s, "expected a size such as 256 or 16x16");
  if (items > most_items) reject(s, "it is too large");
}

// Sizes that are zeros were not named. A kernel that cannot observe its groups gets whichever suit the code.
static void fix_sizes(pcl_key *key, const pcl_kernel_info *kernel, const uint64_t global[3], const uint64_t local[3]) {
  for (size_t d = 0; d < 3; d++) {
    const size_t step = d * sizeof(uint64_t);
    const uint64_t required = kernel->required_local_size[d], extent = local[d] ? local[d] : required;
    if (required && extent != required) fail("cannot specialise %s: it requires another local size", kernel->name);
    const bool has_groups = extent && kernel->observes_group;
    if (has_groups) fix(key, offsetof(pcl_launch_header, local_size) + step, PCL_BYTES_OF(extent));
    if (!global[d]) continue;
    fix(key, offsetof(pcl_launch_header, global_size) + step, PCL_BYTES_OF(global[d]));
    if (global[d] > INT32_MAX) key->facts &= ~(uint32_t)PCL_FACT_SMALL_IDS;
    if (!kernel->observes_group && global[d] % PCL_WHOLE_EXTENT == 0) key->facts |= PCL_FACT_WHOLE_EXTENT << d;
    if (!has_groups) continue;
    const uint64_t groups = pcl_divide_up(global[d], extent);
    fix(key, offsetof(pcl_launch_header, group_count) + step, PCL_BYTES_OF(groups));
    if (global[d] % extent) key->facts &= ~(uint32_t)PCL_FACT_UNIFORM_GROUPS;
  }
}

const pcl_kernel_info *specialised_kernel(const char *specialisation, const pcl_kernel_table *table) {
  const pcl_word name = {specialisation, strcspn(specialisation, ":")};
  if (!strchr(specialisation + name.size, '='))
    fail("--specialise takes KERNEL:NAME=VALUE,..., not '%s'", specialisation);
  for (uint32_t k = 0; k < table->kernel_count; k++)
    if (pcl_word_is(name, table->kernels[k].name)) return &table->kernels[k];
  fail("cannot specialise %.*s: the program has no such kernel", (int)name.size, name.start);
}

void specialise(const char *specialisation, const pcl_kernel_info *kernel, pcl_key *key) {
  uint64_t global[3] = {0}, local[3] = {0};
  const char *list = strchr(specialisation, ':') + 1;
  for (pcl_word word; pcl_next_word(&list, &word);) {
    char *name = formatted("%.*s", (int)word.size, word.start), *equals = strchr(name, '=');
    if (!equals || !equals[1]) fail("cannot specialise %s: '%s' is not NAME=VALUE", kernel->name, name);
    *equals = '\0';
    const setting s = {kernel, name, equals + 1};
    if (strcmp(name, "local") == 0)
      parse_extents(&s, PCL_MAX_WORK_GROUP_SIZE, local);
    else if (strcmp(name, "global") == 0)
      parse_extents(&s, INT64_MAX, global);
    else
      fix_argument(key, &s);
  }
  fix_sizes(key, kernel, global, local);
}
