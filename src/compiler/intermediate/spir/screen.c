// LLVM's reader follows some of a module's numbers without checking them. Here are those that damage most often hits.
#include "src/base/arithmetic.h"
#include "src/compiler/intermediate/spir/bitstream.h"
#include "src/compiler/intermediate/spir/spir.h"
#include "src/compiler/support/containers.h"

// As in llvm/Bitcode/LLVMBitCodes.h.
enum { ATTRIBUTES = 9, ATTRIBUTE_GROUPS = 10, OLD_ATTRIBUTES = 1, OLD_STRUCT_RETURN = 1 << 4, OLD_BY_VALUE = 1 << 7 };
enum { MODULE = 8, CONSTANTS = 11, FUNCTION = 12, METADATA = 15, ATTACHMENTS = 16, TYPES = 17 };
enum { MODULE_VERSION = 1, MODULE_VARIABLE = 7, MODULE_FUNCTION = 8, MODULE_OLD_ALIAS = 9, MODULE_ALIAS = 14 };
enum { TYPE_COUNT = 1, TYPE_VOID = 2, TYPE_POINTER = 8, TYPE_METADATA = 16, TYPE_NAME = 19, CONSTANTS_SET_TYPE = 1 };
enum { NODE = 3, NAME = 4, DISTINCT_NODE = 5, KIND = 6, OLD_NODE = 8, OLD_LOCAL_NODE = 9, NAMED_NODE = 10 };
enum { OLD_STRING = 1, ATTACHMENT = 11, STRINGS = 35, GLOBAL_ATTACHMENT = 36, INDEX_OFFSET = 38, INDEX = 39 };
enum { BLOCK_COUNT = 1, SAME_LOCATION = 33, LOCATION = 35, BUNDLE = 55, FIRST_AFTER_INSTRUCTIONS = 60 };

typedef struct type {
  uint64_t code, space;
} type;

typedef struct screen {
  pcl_job *job;
  uint64_t version, instruction_count;
  uint64_t metadata_count[2], highest_reference;  // in the module, and in the function
  pcl_map types, types_of_values;                 // the module's, by number
  const type *type_of_constants;
  bool has_old_metadata, has_new_metadata;
} screen;

static void add(screen *s, pcl_map *list, const type *item) {
  pcl_map_put(s->job, list, (const void *)(list->count + 1), (void *)item);
}

static const type *find(const screen *s, const pcl_map *list, uint64_t number) {
  if (number >= list->count) pcl_reject_bitcode(s->job, "a type or a value is not defined");
  return pcl_map_get(list, (const void *)(uintptr_t)(number + 1));
}

static const type *new_type(const screen *s, uint64_t code, uint64_t space) {
  type *made = PCL_NEW(s->job, type, 1);
  *made = (type){code, space};
  return made;
}

static uint64_t operand(const pcl_bit_record *record, size_t index) {
  return index < record->count ? record->operands[index] : 0;
}

// Zero is the result, parameters count from one, and UINT32_MAX is the function. LLVM makes a table as long as it says.
static void check_attribute_place(const screen *s, uint64_t place, bool suits_only_parameters) {
  const bool is_parameter = place >= 1 && place <= UINT16_MAX;
  if (!is_parameter && (suits_only_parameters || (place != 0 && place != UINT32_MAX)))
    pcl_reject_bitcode(s->job, "an attribute is out of place");
}

// Its operands are pairs of a place and a set of attributes.
static void check_old_attributes(const screen *s, const pcl_bit_record *record) {
  for (size_t i = 0; i < record->count; i += 2)
    check_attribute_place(s, record->operands[i], operand(record, i + 1) & (OLD_STRUCT_RETURN | OLD_BY_VALUE));
}

// Only old nodes need the values' types, so the records are read in their old form.
static void note_global(screen *s, const pcl_bit_record *record) {
  const bool has_own_space = operand(record, 1) & 2;
  if (record->code == MODULE_VERSION) s->version = operand(record, 0);
  if (s->version > 1) return;
  if (record->code == MODULE_VARIABLE) {
    add(s, &s->types_of_values,
        has_own_space ? new_type(s, TYPE_POINTER, operand(record, 1) >> 2) : find(s, &s->types, operand(record, 0)));
  } else if (record->code == MODULE_FUNCTION || record->code == MODULE_OLD_ALIAS || record->code == MODULE_ALIAS) {
    add(s, &s->types_of_values, new_type(s, TYPE_POINTER, 0));
  }
}

static void note_constant(screen *s, const pcl_bit_record *record) {
  if (record->code == CONSTANTS_SET_TYPE) {
    s->type_of_constants = find(s, &s->types, operand(record, 0));
  } else if (record->outer_block == MODULE) {
    add(s, &s->types_of_values, s->type_of_constants);
  }
}

// Here metadata is numbered from one.
static void refer(screen *s, uint64_t number) { s->highest_reference = pcl_max(s->highest_reference, number); }

// Its operands are pairs of a type and a value. Until a type is set, constants are i32.
static void check_old_node(screen *s, const pcl_bit_record *record) {
  for (size_t i = 0; i < record->count; i += 2) {
    const type *stated = find(s, &s->types, record->operands[i]);
    if (stated->code == TYPE_METADATA) refer(s, operand(record, i + 1) + 1);
    if (stated->code == TYPE_VOID || stated->code == TYPE_METADATA) continue;
    const type *actual = find(s, &s->types_of_values, operand(record, i + 1));
    if (actual ? actual->code != stated->code || actual->space != stated->space ||
                     (stated->code != TYPE_POINTER && actual != stated)
               : stated->code == TYPE_POINTER)
      pcl_reject_bitcode(s->job, "metadata gives a value another type");
  }
}

static void note_metadata(screen *s, const pcl_bit_record *record) {
  const uint64_t code = record->code;
  const bool is_local = record->outer_block != MODULE;
  if (code == OLD_NODE || code == OLD_LOCAL_NODE) {
    s->has_old_metadata = true;
    if (!is_local) check_old_node(s, record);
  } else if (code != OLD_STRING && code != NAME && code != KIND && code != NAMED_NODE) {
    s->has_new_metadata = true;
  }
  for (size_t i = 0; !is_local && i < record->count && (code == NODE || code == DISTINCT_NODE || code == NAMED_NODE);
       i++)
    refer(s, record->operands[i] + (code == NAMED_NODE));
  const bool has_number = code != NAME && code != KIND && code != NAMED_NODE && code != GLOBAL_ATTACHMENT &&
                          code != INDEX_OFFSET && code != INDEX;
  s->metadata_count[is_local] += code == STRINGS ? operand(record, 0) : has_number;
}

// An instruction's number, unless it is for the function, and then pairs of a kind and a node.
static void check_attachment(const screen *s, const pcl_bit_record *record) {
  bool is_valid = record->count % 2 == 0 || record->operands[0] < s->instruction_count;
  for (size_t i = record->count % 2 + 1; i < record->count; i += 2)
    is_valid &= record->operands[i] < s->metadata_count[0] + s->metadata_count[1];
  if (!is_valid) pcl_reject_bitcode(s->job, "an attachment of metadata has nothing at one end");
}

static void count_instruction(screen *s, uint64_t code) {
  if (code == BLOCK_COUNT) {
    s->instruction_count = s->metadata_count[1] = 0;
  } else if (code != SAME_LOCATION && code != LOCATION && code != BUNDLE && code < FIRST_AFTER_INSTRUCTIONS) {
    s->instruction_count++;
  }
}

static void visit(void *visitor, const pcl_bit_record *record) {
  screen *s = visitor;
  const uint64_t code = record->code;
  switch (record->block) {
    case MODULE: note_global(s, record); break;
    case ATTRIBUTES:
      if (code == OLD_ATTRIBUTES) check_old_attributes(s, record);
      break;
    case ATTRIBUTE_GROUPS: check_attribute_place(s, operand(record, 1), false); break;
    case CONSTANTS: note_constant(s, record); break;
    case FUNCTION: count_instruction(s, code); break;
    case TYPES:
      if (code != TYPE_COUNT && code != TYPE_NAME) add(s, &s->types, new_type(s, code, operand(record, 1)));
      break;
    case METADATA: note_metadata(s, record); break;
    case ATTACHMENTS:
      if (code == ATTACHMENT) check_attachment(s, record);
      break;
  }
}

void pcl_screen_bitcode(pcl_job *job, pcl_bytes bitcode) {
  screen s = {.job = job};
  pcl_walk_bitstream(job, bitcode, visit, &s);
  if (s.has_old_metadata && s.has_new_metadata) pcl_reject_bitcode(job, "metadata is in two formats");
  if (s.highest_reference > s.metadata_count[0]) pcl_reject_bitcode(job, "metadata is not defined");
}
