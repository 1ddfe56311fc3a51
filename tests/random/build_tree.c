#include "tests/random/build_tree.h"

#include "src/base/arithmetic.h"

expression *new_expression(expression e) {
  while (e.operand_count < MAX_OPERANDS && e.operands[e.operand_count]) e.operand_count++;
  expression *copy = allocate(1, sizeof e);
  *copy = e;
  return copy;
}

expression *literal(scalar s, int64_t value) {
  return new_expression((expression){.kind = LITERAL, .type = {s, 1}, .literal = from_integer(s, value)});
}

expression *read_variable(variable *v) {
  return new_expression((expression){.kind = VARIABLE, .type = v->type, .variable = v});
}

expression *ask(query q, int dimension) {
  return new_expression((expression){.kind = QUERY, .type = {U64, 1}, .query = q, .dimension = dimension});
}

expression *element(array *a, expression *index, int field) {
  const type t = a->record->fields[field == WHOLE_ELEMENT ? 0 : field].type;
  return new_expression((expression){.kind = ELEMENT, .type = t, .operands = {index}, .array = a, .field = field});
}

expression *converted(scalar to, expression *e) {
  if (e->type.element == to) return e;
  return new_expression((expression){.kind = CONVERSION, .type = {to, e->type.width}, .operands = {e}});
}

expression *logical(operation op, expression *a, expression *b) {
  return new_expression((expression){.kind = LOGICAL, .type = {I32, 1}, .operation = op, .operands = {a, b}});
}

expression *binary(operation op, expression *a, expression *b) {
  return new_expression((expression){.kind = BINARY,
                                     .type = op >= LESS ? scalar_type(I32) : a->type,
                                     .operation = op,
                                     .operands = {a, converted(a->type.element, b)}});
}

expression *with_literal(operation op, expression *a, int64_t b) { return binary(op, a, literal(a->type.element, b)); }

expression *conditional(expression *condition, expression *a, expression *b) {
  return new_expression(
      (expression){.kind = CONDITIONAL, .type = a->type, .operands = {condition, a, converted(a->type.element, b)}});
}

cursor begin_block(statement *parent, statement **out_first) {
  *out_first = allocate(1, sizeof(statement));
  (*out_first)->parent = parent;
  return (cursor){*out_first};
}

statement *append(cursor *at, statement s) {
  statement *added = allocate(1, sizeof s);
  *added = s;
  if (s.target) added->target = new_expression(*s.target);  // unshared, as a value may be turned into a literal
  added->parent = at->last->parent;
  added->next = at->last->next;
  return at->last = at->last->next = added;
}

cursor begin_if(cursor *at, expression *condition) {
  statement *branch = append(at, (statement){.kind = IF, .condition = condition});
  return begin_block(branch, &branch->body);
}

void append_assignment(cursor *at, expression *target, expression *value) {
  append(at, (statement){.kind = ASSIGN, .target = target, .value = converted(target->type.element, value)});
}

const record *new_record(int struct_number, const type *fields, int field_count) {
  record *r = allocate(1, sizeof *r);
  *r = (record){.struct_number = struct_number, .field_count = field_count};
  int alignment = 1;
  for (int i = 0; i < field_count; i++) {
    const int size = size_of(fields[i]);
    r->fields[i].type = fields[i];
    r->fields[i].offset = (int)pcl_round_up(r->size, size);
    r->fields[i].first_component = r->component_count;
    r->size = r->fields[i].offset + size;
    r->component_count += fields[i].width;
    if (size > alignment) alignment = size;
  }
  r->size = (int)pcl_round_up(r->size, alignment);
  return r;
}
