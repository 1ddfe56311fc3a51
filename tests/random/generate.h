// Makes random programs. They are mostly free of races and undefined operations; the interpreter mends the rest.
#ifndef PCL_TESTS_RANDOM_GENERATE_H_
#define PCL_TESTS_RANDOM_GENERATE_H_

#include "tests/random/build_tree.h"

program *generate_program(uint64_t seed, bool is_for_videocore);

// The rest is shared by the generator's files.

// Each program uses only some features, so that plain kernels, which take the fast paths, are common too.
typedef struct features {
  bool floats, doubles, longs, narrow_integers, vectors, structs, divisions;
  bool branches, loops, switches, jumps, gotos, helpers;
  bool groups, barriers, private_arrays, atomics, pointers, odd_indices;
  bool value_structs, rows, butterflies;
  // For tiles of 32 and 64 lanes, which need small types and regular accesses throughout.
  bool only_narrow, only_bytes;
} features;

typedef struct generator {
  program *program;
  features uses;
  int statements_left, label_count;
  int item_count, group_size;
  int dimensions[3];  // of the range, first the one along which the linear id runs
  array *rows;        // in which each work-item has `row_length` elements, `row_pitch` apart
  int row_length;
  expression *row_pitch;
  bool function_has_barriers[MAX_FUNCTIONS];
  variable *ids[3], *linear_id, *local_id, *local_size;  // ids follow `dimensions`, relative to the offset
  variable *width, *limit, *small;  // arguments: the range's width, about its item count, and from 1 to 9
} generator;

enum { MAX_DEPTH = 3 };

// What is known at one place in the program.
typedef struct scope {
  generator *g;
  statement *function;
  int depth;
  variable *counters[MAX_DEPTH + 1];  // of the enclosing loops whose counter is the same for the whole group
  int counter_count;
  bool is_converged;  // the whole group gets here together, so a barrier is legal
  bool may_break, may_continue, may_return;
  bool wants_uniform;  // expressions must have one value for the whole group
  bool avoids_local_memory;
} scope;

variable *add_variable(const scope *s, role role, type t);

// One that satisfies the predicate, or NULL.
array *pick_array(const scope *s, bool (*is_suitable)(const array *));
variable *pick_variable(const scope *s, role least, role most);

scalar random_integer_type(const generator *g);
type random_type(const generator *g);
expression *reshaped(expression *e, type t);  // by conversion, and by picking or repeating components
expression *random_expression(const scope *s, type t, int depth);
expression *random_condition(const scope *s, int depth);
expression *random_small_number(const scope *s);  // an `int` from 0 to about 9
expression *random_index(const scope *s, const array *a);
expression *random_own_index(const scope *s, const array *a);

// Perhaps of the array's twin, through a pointer, or as a vector.
expression *random_access(const scope *s, array *a, expression *index);

// An index that differs between any two of `count` work-items numbered by `id`.
expression *random_permutation(const generator *g, variable *id, int count);

// Each appends to the block and returns true, or returns false if it does not suit the scope.
typedef bool statement_maker(const scope *s, cursor *at);
statement_maker make_row_walk, make_record_map, make_butterflies;

// Keeps the old value alive, so that a fault anywhere reaches the results.
void accumulate(cursor *at, expression *target, expression *value);
void keep_in_variable(const scope *s, cursor *at, expression *value);

void generate_statements(const scope *s, cursor *at, int count);

#endif  // PCL_TESTS_RANDOM_GENERATE_H_
