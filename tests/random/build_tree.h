// Constructors of the tree.
#ifndef PCL_TESTS_RANDOM_BUILD_TREE_H_
#define PCL_TESTS_RANDOM_BUILD_TREE_H_

#include "tests/random/program.h"

expression *new_expression(expression e);
expression *literal(scalar s, int64_t value);
expression *read_variable(variable *v);
expression *ask(query q, int dimension);
expression *element(array *a, expression *index, int field);
expression *converted(scalar to, expression *e);
expression *logical(operation op, expression *a, expression *b);

// These convert the last operand to the type of the one before it.
expression *binary(operation op, expression *a, expression *b);
expression *with_literal(operation op, expression *a, int64_t b);
expression *conditional(expression *condition, expression *a, expression *b);

// The end of a block that is being written.
typedef struct cursor {
  statement *last;
} cursor;

cursor begin_block(statement *parent, statement **out_first);
statement *append(cursor *at, statement s);
cursor begin_if(cursor *at, expression *condition);
void append_assignment(cursor *at, expression *target, expression *value);

// Lays the fields out as OpenCL C does.
const record *new_record(int struct_number, const type *fields, int field_count);

#endif  // PCL_TESTS_RANDOM_BUILD_TREE_H_
