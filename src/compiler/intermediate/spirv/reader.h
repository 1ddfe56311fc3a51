// What the files of the SPIR-V reader share. It trusts nothing of a module: the accessors here check each word and id,
// a rule's form checks the types of its operands, and LLVM's verifier checks the rest.
#ifndef PCL_COMPILER_INTERMEDIATE_SPIRV_READER_H_
#define PCL_COMPILER_INTERMEDIATE_SPIRV_READER_H_

#include "src/compiler/compiler.h"
#include "src/compiler/intermediate/builtin_calls.h"
#include "src/compiler/intermediate/spirv/binary.h"

// The decorations that matter here, each with its literal in pcl_spv_entity.decorations.
typedef enum pcl_spv_decoration {
  PCL_SPV_ALIGNMENT,
  PCL_SPV_BUILT_IN,
  PCL_SPV_BY_VALUE,
  PCL_SPV_CONSTANT,
  PCL_SPV_FAST_MATH,
  PCL_SPV_LINKAGE,
  PCL_SPV_NO_SIGNED_WRAP,
  PCL_SPV_NO_UNSIGNED_WRAP,
  PCL_SPV_NO_WRITE,
  PCL_SPV_PACKED,  // also of a pointer into a packed struct
  PCL_SPV_RESTRICT,
  PCL_SPV_ROUNDING,
  PCL_SPV_SATURATED,
  PCL_SPV_SPEC_ID,
  PCL_SPV_VOLATILE,
  PCL_SPV_DECORATION_COUNT,
} pcl_spv_decoration;

// All that is known of an id.
typedef struct pcl_spv_entity {
  const pcl_spv_instruction *definition;
  const char *name, *linkage_name;  // or NULL
  uint32_t decorated;               // a bit for each pcl_spv_decoration
  uint32_t decorations[PCL_SPV_DECORATION_COUNT];
  bool is_declaration;  // a type, a constant or a variable of the module, which is read when it is first needed
  bool is_begun, is_read;
  LLVMTypeRef type;  // of a type
  uint32_t depth;
  uint64_t part_count;
  LLVMValueRef value, sampler;  // a sampled image has both
  LLVMValueRef function;
  struct pcl_spv_block *block;
} pcl_spv_entity;

typedef struct pcl_spv_reader {
  pcl_job *job;
  LLVMBuilderRef b;
  const pcl_spv_binary *binary;
  pcl_map specializations;  // those that are set, by id
  pcl_map entities, rules, extended_names;
  const pcl_spv_instruction *inst;  // the one being read
  LLVMModuleRef module;
  LLVMTargetDataRef layout;
  LLVMTypeRef bool_type, i32, size_type;
  struct pcl_spv_body *body;  // of the function being read, or NULL
  pcl_map built_in_copies;    // that function's
} pcl_spv_reader;

enum { PCL_SPV_MAX_FORM = 8 };

// An instruction on its way to LLVM.
typedef struct pcl_spv_step {
  pcl_spv_entity *result;                   // or NULL
  LLVMTypeRef type;                         // of the result, or NULL
  LLVMValueRef operands[PCL_SPV_MAX_FORM];  // those that the form names
  int code;                                 // the rule's
} pcl_spv_step;

// A form has a letter for the result, and one for each of the leading operands:
//   i f b   integers or booleans, floating point, booleans: scalars or vectors, and as many as the result has
//   I B     a scalar integer, a scalar boolean
//   n v     numbers or booleans, and a vector of them, of any length
//   p h     a pointer, an image
//   = ^     the type of the result, and of the operand before
//   *       any value
//   -       not a value, or left to the rule
typedef struct pcl_spv_rule {
  SpvOp op;
  char form[PCL_SPV_MAX_FORM + 1];
  LLVMValueRef (*read)(pcl_spv_reader *r, const pcl_spv_step *s);  // returns the result's value, if it has one
  int code;
} pcl_spv_rule;

// Each is in the file of its name, and ends with a rule that has no function. The first two hold declarations.
extern const pcl_spv_rule pcl_spv_type_rules[], pcl_spv_constant_rules[], pcl_spv_arithmetic_rules[],
    pcl_spv_atomic_rules[], pcl_spv_composite_rules[], pcl_spv_control_rules[], pcl_spv_conversion_rules[],
    pcl_spv_extended_rules[], pcl_spv_group_rules[], pcl_spv_image_rules[], pcl_spv_memory_rules[],
    pcl_spv_variable_rules[];

// reader.c. Indices count the words of r->inst after its type and result.

// Ends the job with a message that names r->inst.
_Noreturn void pcl_spv_fail(const pcl_spv_reader *r, const char *format, ...) __attribute__((format(printf, 2, 3)));
_Noreturn void pcl_spv_refuse(const pcl_spv_reader *r, const char *what, const char *names, uint32_t number);
uint32_t pcl_spv_word(const pcl_spv_reader *r, uint32_t index);
// Moves *index past the string.
const char *pcl_spv_string(const pcl_spv_reader *r, uint32_t *index);

// Notes what defines each id.
void pcl_spv_index(pcl_spv_reader *r);
pcl_spv_entity *pcl_spv_find(const pcl_spv_reader *r, uint32_t id);
// These first read a declaration that is still to come.
pcl_spv_entity *pcl_spv_type(pcl_spv_reader *r, uint32_t id);
pcl_spv_entity *pcl_spv_operand(pcl_spv_reader *r, uint32_t index);
LLVMValueRef pcl_spv_value(pcl_spv_reader *r, uint32_t index);
// Fails unless the value suits the letter of a form. `other` is the type that the letter refers to, or NULL.
LLVMValueRef pcl_spv_typed_value(pcl_spv_reader *r, uint32_t index, char letter, LLVMTypeRef other);
uint64_t pcl_spv_constant(pcl_spv_reader *r, uint32_t index);
// The type that the pointer operand points to.
pcl_spv_entity *pcl_spv_pointee(pcl_spv_reader *r, uint32_t index);
// Fails unless memory can hold the type.
LLVMTypeRef pcl_spv_data_type(const pcl_spv_reader *r, const pcl_spv_entity *type);

// Applies the instruction's rule at the position of the builder.
void pcl_spv_read(pcl_spv_reader *r, const pcl_spv_instruction *inst);
LLVMValueRef pcl_spv_ignore(pcl_spv_reader *r, const pcl_spv_step *s);

// Fails if OpenCL C has no such overload.
LLVMValueRef pcl_spv_call(pcl_spv_reader *r, const char *name, LLVMTypeRef result,
                          const pcl_builtin_argument *arguments, unsigned count);
#define PCL_SPV_CALL(r, name, result, ...)                                   \
  pcl_spv_call((r), (name), (result), (pcl_builtin_argument[]){__VA_ARGS__}, \
               PCL_COUNT_OF(((pcl_builtin_argument[]){__VA_ARGS__})))

static inline const void *pcl_spv_key(uint32_t number) { return (const void *)((uintptr_t)number + 1); }

static inline bool pcl_spv_has(const pcl_spv_entity *entity, pcl_spv_decoration decoration) {
  return entity->decorated >> decoration & 1;
}

// Of an alignment. Clang writes 128 as -128.
static inline uint32_t pcl_spv_lowest_bit(uint32_t number) { return number & -number; }

// Scalars count as one component.
unsigned pcl_spv_length(LLVMTypeRef type);
LLVMTypeRef pcl_spv_shaped_like(LLVMTypeRef element, LLVMTypeRef model);
LLVMValueRef pcl_spv_component(const pcl_spv_reader *r, LLVMValueRef value, unsigned index);
LLVMValueRef pcl_spv_with_component(const pcl_spv_reader *r, LLVMValueRef whole, unsigned index, LLVMValueRef part);
LLVMValueRef pcl_spv_resize(const pcl_spv_reader *r, LLVMValueRef integer, LLVMTypeRef type);

// annotations.c
void pcl_spv_read_annotations(pcl_spv_reader *r);
// The entity's, or `least` if that is greater.
unsigned pcl_spv_alignment(const pcl_spv_entity *entity, unsigned least);
// Gives a function or a variable its linkage, or none.
void pcl_spv_link(const pcl_spv_entity *entity, LLVMValueRef global);

// capabilities.c
// The first OpCapability that the device lacks, or with no language that every device lacks; or NULL.
const pcl_spv_instruction *pcl_spv_find_missing_capability(const pcl_spv_binary *binary, const pcl_language *language);

// control.c
// `first` is its OpFunction, and `end` its OpFunctionEnd.
void pcl_spv_read_body(pcl_spv_reader *r, const pcl_spv_instruction *first, const pcl_spv_instruction *end);

// conversions.c
const char *pcl_spv_rounding_suffix(const pcl_spv_reader *r, SpvFPRoundingMode mode);

// entry_points.c
void pcl_spv_add_kernels(pcl_spv_reader *r);

// extended.c
// Fails on an operand of OpenCL.std that has no type, even where no branch leads: the validator would crash on it.
void pcl_spv_check_extended_operands(pcl_spv_reader *r);

// functions.c
void pcl_spv_read_functions(pcl_spv_reader *r);

// groups.c
// By the execution scope in the first operand; if not, it is for the work-group.
bool pcl_spv_is_for_sub_group(pcl_spv_reader *r);

// images.c and variables.c: operands that are constants or variables in SPIR-V, and calls in OpenCL C.
LLVMValueRef pcl_spv_build_sampler(pcl_spv_reader *r, const pcl_spv_entity *constant);
LLVMValueRef pcl_spv_build_built_in(pcl_spv_reader *r, const pcl_spv_entity *variable, LLVMTypeRef type);
LLVMValueRef pcl_spv_address_of_built_in(pcl_spv_reader *r, const pcl_spv_entity *variable);

static inline bool pcl_spv_is_built_in(const pcl_spv_entity *entity) {
  return entity->definition->op == SpvOpVariable && pcl_spv_has(entity, PCL_SPV_BUILT_IN);
}

#endif  // PCL_COMPILER_INTERMEDIATE_SPIRV_READER_H_
