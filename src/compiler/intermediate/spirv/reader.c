#include "src/compiler/intermediate/spirv/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "src/compiler/intermediate/handles.h"

enum { MAX_EXPRESSION_SIZE = 64 };

void pcl_spv_fail(const pcl_spv_reader *r, const char *format, ...) {
  char problem[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(problem, sizeof problem, format, arguments);
  va_end(arguments);
  const pcl_spv_instruction *inst = r->inst;
  pcl_job_fail(r->job, "%sOp%s at word %u: %s",
               inst->result_id ? pcl_job_format(r->job, "%%%u = ", inst->result_id) : "",
               pcl_spv_name(r->job, pcl_spv_Op_names, inst->op), inst->position, problem);
}

void pcl_spv_refuse(const pcl_spv_reader *r, const char *what, const char *names, uint32_t number) {
  pcl_spv_fail(r, "the %s %s is not supported", what, pcl_spv_name(r->job, names, number));
}

uint32_t pcl_spv_word(const pcl_spv_reader *r, uint32_t index) {
  if (index >= r->inst->count) pcl_spv_fail(r, "it has too few operands");
  return r->inst->operands[index];
}

const char *pcl_spv_string(const pcl_spv_reader *r, uint32_t *index) {
  char *text = PCL_NEW(r->job, char, sizeof(uint32_t) * r->inst->count);
  for (size_t i = 0;; i++) {
    text[i] = (char)(pcl_spv_word(r, *index + (uint32_t)(i / 4)) >> (i % 4 * 8));
    if (text[i]) continue;
    *index += (uint32_t)(i / 4 + 1);
    return text;
  }
}

static bool is_in(const pcl_spv_rule *rules, SpvOp op) {
  while (rules->read && rules->op != op) rules++;
  return rules->read;
}

static bool is_declaration(const pcl_spv_instruction *inst, bool is_in_function) {
  if (inst->op == SpvOpVariable) return !is_in_function || (inst->count && *inst->operands != SpvStorageClassFunction);
  return is_in(pcl_spv_constant_rules, inst->op) || (!inst->type_id && is_in(pcl_spv_type_rules, inst->op));
}

void pcl_spv_index(pcl_spv_reader *r) {
  static const pcl_spv_rule *const tables[] = {
      pcl_spv_type_rules,      pcl_spv_constant_rules, pcl_spv_arithmetic_rules, pcl_spv_atomic_rules,
      pcl_spv_composite_rules, pcl_spv_control_rules,  pcl_spv_conversion_rules, pcl_spv_extended_rules,
      pcl_spv_group_rules,     pcl_spv_image_rules,    pcl_spv_memory_rules,     pcl_spv_variable_rules};
  for (size_t i = 0; i < PCL_COUNT_OF(tables); i++) {
    for (const pcl_spv_rule *rule = tables[i]; rule->read; rule++)
      pcl_map_put(r->job, &r->rules, pcl_spv_key(rule->op), (void *)rule);
  }
  bool is_in_function = false;
  for (r->inst = r->binary->instructions; r->inst < r->binary->end; r->inst++) {
    is_in_function = r->inst->op == SpvOpFunction || (is_in_function && r->inst->op != SpvOpFunctionEnd);
    if (!r->inst->result_id) continue;
    const void *key = pcl_spv_key(r->inst->result_id);
    if (pcl_map_get(&r->entities, key)) pcl_spv_fail(r, "the id is defined twice");
    pcl_spv_entity *entity = PCL_NEW(r->job, pcl_spv_entity, 1);
    entity->definition = r->inst;
    entity->is_declaration = is_declaration(r->inst, is_in_function);
    pcl_map_put(r->job, &r->entities, key, entity);
  }
}

pcl_spv_entity *pcl_spv_find(const pcl_spv_reader *r, uint32_t id) {
  pcl_spv_entity *entity = id < UINT32_MAX ? pcl_map_get(&r->entities, pcl_spv_key(id)) : NULL;
  if (!entity) pcl_spv_fail(r, "%%%u is not defined", id);
  return entity;
}

static pcl_spv_entity *resolve(pcl_spv_reader *r, uint32_t id) {
  pcl_spv_entity *entity = pcl_spv_find(r, id);
  if (!entity->is_declaration || entity->is_read) return entity;
  if (entity->is_begun) pcl_spv_fail(r, "%%%u is defined by itself", id);
  pcl_spv_read(r, entity->definition);
  return entity;
}

pcl_spv_entity *pcl_spv_type(pcl_spv_reader *r, uint32_t id) {
  pcl_spv_entity *entity = resolve(r, id);
  if (!entity->type) pcl_spv_fail(r, "%%%u is not a type", id);
  return entity;
}

pcl_spv_entity *pcl_spv_operand(pcl_spv_reader *r, uint32_t index) {
  pcl_spv_entity *entity = resolve(r, pcl_spv_word(r, index));
  if (!entity->value) pcl_spv_fail(r, "%%%u is not a value here", pcl_spv_word(r, index));
  return entity;
}

LLVMValueRef pcl_spv_value(pcl_spv_reader *r, uint32_t index) {
  const pcl_spv_entity *entity = pcl_spv_operand(r, index);
  if (entity->definition->op == SpvOpConstantSampler) return pcl_spv_build_sampler(r, entity);
  return pcl_spv_is_built_in(entity) ? pcl_spv_address_of_built_in(r, entity) : entity->value;
}

static bool is_floating(LLVMTypeRef type) {
  const LLVMTypeKind kind = LLVMGetTypeKind(type);
  return kind == LLVMHalfTypeKind || kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind;
}

static bool suits(const pcl_spv_reader *r, LLVMTypeRef type, char letter, LLVMTypeRef other) {
  LLVMTypeRef element = pcl_element_type(type);
  const bool is_as_long = !other || pcl_spv_length(other) == pcl_spv_length(type);
  switch (letter) {
    case 'i': return is_as_long && pcl_is_integer(element);
    case 'f': return is_as_long && is_floating(element);
    case 'b': return is_as_long && element == r->bool_type;
    case 'I': return pcl_is_integer(type);
    case 'B': return type == r->bool_type;
    case 'n': return pcl_is_integer(element) || is_floating(element);
    case 'v': return pcl_is_vector(type);
    case 'p': return pcl_is_pointer(type);
    case 'h': return pcl_image_kind_of(r->job, type);
    case '*': return LLVMTypeIsSized(type);
    case '-': return true;
    default: return type == other;
  }
}

LLVMValueRef pcl_spv_typed_value(pcl_spv_reader *r, uint32_t index, char letter, LLVMTypeRef other) {
  LLVMValueRef value = pcl_spv_value(r, index);
  if (!suits(r, LLVMTypeOf(value), letter, other)) pcl_spv_fail(r, "%%%u has the wrong type", pcl_spv_word(r, index));
  return value;
}

uint64_t pcl_spv_constant(pcl_spv_reader *r, uint32_t index) {
  LLVMValueRef value = pcl_spv_typed_value(r, index, 'I', NULL);
  if (!LLVMIsAConstantInt(value)) pcl_spv_fail(r, "%%%u is not a constant", pcl_spv_word(r, index));
  return LLVMConstIntGetZExtValue(value);
}

pcl_spv_entity *pcl_spv_pointee(pcl_spv_reader *r, uint32_t index) {
  const pcl_spv_instruction *type = pcl_spv_type(r, pcl_spv_operand(r, index)->definition->type_id)->definition;
  if (type->op != SpvOpTypePointer) pcl_spv_fail(r, "%%%u is not a pointer", pcl_spv_word(r, index));
  return pcl_spv_type(r, type->operands[1]);
}

LLVMTypeRef pcl_spv_data_type(const pcl_spv_reader *r, const pcl_spv_entity *type) {
  if (!LLVMTypeIsSized(type->type)) pcl_spv_fail(r, "the type %%%u has no size", type->definition->result_id);
  return type->type;
}

static bool fits(LLVMValueRef value, int *budget) {
  for (int i = 0; LLVMIsAConstantExpr(value) && i < LLVMGetNumOperands(value); i++) {
    if (--*budget < 0 || !fits(LLVMGetOperand(value, (unsigned)i), budget)) return false;
  }
  return true;
}

static void define(pcl_spv_reader *r, const pcl_spv_step *s, LLVMValueRef value) {
  if (LLVMTypeOf(value) != s->type) pcl_spv_fail(r, "its result has the wrong type");
  if (LLVMGetTypeKind(s->type) == LLVMVoidTypeKind) return;
  // Sums of addresses fold to trees that share their branches, and walking one can take exponential time.
  if (!fits(value, &(int){MAX_EXPRESSION_SIZE})) value = LLVMBuildFreeze(r->b, value, "");
  if (s->result->is_declaration && !LLVMIsAConstant(value)) pcl_spv_fail(r, "its value is not known until it runs");
  s->result->value = value;
}

void pcl_spv_read(pcl_spv_reader *r, const pcl_spv_instruction *inst) {
  const pcl_spv_instruction *outer = r->inst;
  r->inst = inst;
  const pcl_spv_rule *rule = pcl_map_get(&r->rules, pcl_spv_key(inst->op));
  if (!rule) pcl_spv_fail(r, "the instruction is not supported here");
  pcl_spv_step *s = PCL_NEW(r->job, pcl_spv_step, 1);  // an allocation is also where deep recursion is stopped
  s->code = rule->code;
  if (inst->result_id) {
    s->result = pcl_spv_find(r, inst->result_id);
    s->result->is_begun = true;
  }
  if (inst->type_id) {
    s->type = pcl_spv_type(r, inst->type_id)->type;
    if (!suits(r, s->type, rule->form[0], NULL)) pcl_spv_fail(r, "its result has the wrong type");
  }
  for (uint32_t i = 0; rule->form[i + 1]; i++) {
    const char letter = rule->form[i + 1];
    if (letter == '-') continue;
    s->operands[i] = pcl_spv_typed_value(r, i, letter, letter == '^' ? LLVMTypeOf(s->operands[i - 1]) : s->type);
  }
  LLVMValueRef value = rule->read(r, s);
  if (s->result && s->type && value) define(r, s, value);
  if (s->result) s->result->is_read = true;
  r->inst = outer;
}

LLVMValueRef pcl_spv_ignore(pcl_spv_reader *r, const pcl_spv_step *s) {
  (void)r, (void)s;
  return NULL;
}

LLVMValueRef pcl_spv_call(pcl_spv_reader *r, const char *name, LLVMTypeRef result,
                          const pcl_builtin_argument *arguments, unsigned count) {
  LLVMValueRef call = pcl_build_builtin_call(r->job, name, result, arguments, count);
  if (!call) pcl_spv_fail(r, "OpenCL's %s does not take operands of these types", name);
  return call;
}

unsigned pcl_spv_length(LLVMTypeRef type) { return pcl_is_vector(type) ? LLVMGetVectorSize(type) : 1; }

LLVMTypeRef pcl_spv_shaped_like(LLVMTypeRef element, LLVMTypeRef model) {
  return pcl_is_vector(model) ? LLVMVectorType(element, LLVMGetVectorSize(model)) : element;
}

LLVMValueRef pcl_spv_component(const pcl_spv_reader *r, LLVMValueRef value, unsigned index) {
  return pcl_is_vector(LLVMTypeOf(value)) ? LLVMBuildExtractElement(r->b, value, pcl_i32(r->job, index), "") : value;
}

LLVMValueRef pcl_spv_with_component(const pcl_spv_reader *r, LLVMValueRef whole, unsigned index, LLVMValueRef part) {
  if (LLVMTypeOf(part) != pcl_element_type(LLVMTypeOf(whole))) pcl_spv_fail(r, "a component has the wrong type");
  return pcl_is_vector(LLVMTypeOf(whole)) ? LLVMBuildInsertElement(r->b, whole, part, pcl_i32(r->job, index), "")
                                          : part;
}

LLVMValueRef pcl_spv_resize(const pcl_spv_reader *r, LLVMValueRef integer, LLVMTypeRef type) {
  return LLVMBuildIntCast2(r->b, integer, type, false, "");
}
