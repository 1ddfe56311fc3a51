// A random kernel and its launch, as a tree. It is never freed: a process checks only a few.
#ifndef PCL_TESTS_RANDOM_PROGRAM_H_
#define PCL_TESTS_RANDOM_PROGRAM_H_

#include <stddef.h>

#include "tests/compiler/forms/forms.h"
#include "tests/random/value.h"

enum { MAX_FIELDS = 4, MAX_OPERANDS = 4, MAX_ARRAYS = 48, MAX_VARIABLES = 160, MAX_FUNCTIONS = 3, MAX_RECORDS = 2 };

// The element of an array: a struct, or one field that is not wrapped in one.
typedef struct record {
  int struct_number;  // from 1, or 0
  int field_count, size, component_count;
  struct {
    type type;
    int offset, first_component;
  } fields[MAX_FIELDS];
} record;

// An array that is passed by value is the only field of a struct argument.
typedef enum space { BY_VALUE, INPUT, CONSTANT, OUTPUT, LOCAL, LOCAL_ARGUMENT, PRIVATE } space;

typedef struct array {
  int number;
  space space;
  const record *record;
  int length;              // accesses outside it get a guard; a buffer is cut down to what is touched
  bool is_zeroed;          // a private array that has an initialiser
  struct array *twin;      // one like it, for an access to choose between at run time
  struct expression *own;  // if ordinary stores go to it: an index that no other work-item has
  int own_count;           // how many elements from there on are the work-item's
  bool is_result;          // random statements leave it alone
  bool is_volatile;
  bool is_atomic;
  bool retries_exchanges;      // its atomics are loops around atomic_cmpxchg
  operation atomic_operation;  // the only one used on it, so their order does not matter
  // If set, each atomic adds the rise in the square of its element to this array's first one. The sum is the same in
  // any order, but only if each atomic returns the right old value.
  struct array *witness;
} array;

typedef enum role {
  ARGUMENT,  // of the kernel
  IDENTITY,  // set once from the work-item's ids. These two are passed on to every function
  PARAMETER,
  COUNTER,  // changed only by its loop, goto or call
  POINTER,  // its value is an index into `points_into`
  ORDINARY,
} role;

// Each is declared at the top of its function, and is zero there unless it is passed in.
typedef struct variable {
  int number;
  role role;
  type type;
  const struct statement *function;
  array *points_into;
  component argument[MAX_WIDTH];
} variable;

typedef enum query { GLOBAL_ID, GLOBAL_SIZE, GLOBAL_OFFSET, LOCAL_ID, LOCAL_SIZE, GROUP_ID, GROUP_COUNT } query;

// Expressions have no side effects, and may be shared.
typedef struct expression {
  enum {
    LITERAL,
    VARIABLE,
    QUERY,
    ELEMENT,  // the index, and perhaps a condition that picks the twin; a vector of plain scalars is a vloadn
    BINARY,
    LOGICAL,      // AND or OR, cut short
    CONDITIONAL,  // on a scalar
    NEGATION,     // of floats
    CONVERSION,   // from a float to an integer goes through `int`
    SWIZZLE,
    COMPOSITION,  // a vector from scalars, repeated to fill it
  } kind;
  type type;
  int operand_count;
  struct expression *operands[MAX_OPERANDS];
  operation operation;
  component literal;   // of every component
  variable *variable;  // for an ELEMENT, a pointer to start from, or NULL
  query query;
  int dimension;
  array *array;
  int field;  // or WHOLE_ELEMENT
  int picks[MAX_WIDTH];
  bool is_guarded;        // the interpreter found it undefined for some work-item, so it is printed with a test
  bool guard_comes_last;  // a division runs whatever its operands, and the test discards the result
} expression;

enum { WHOLE_ELEMENT = -1 };

typedef struct statement {
  enum {
    NOTHING,  // begins each block, and replaces what is removed
    ASSIGN,   // `value` to `target`: a variable, one of its components, or an element
    COPY,     // the whole element `value` to `target`
    ADVANCE,  // the pointer `target` by `value`
    ATOMIC,   // on `target` with `value`
    BARRIER,
    BLOCK,
    IF,
    LOOP,  // target = value; condition; target = step
    SWITCH,
    CASE,  // of `number`, or the default if that is negative
    BREAK,
    CONTINUE,
    LABEL,
    GOTO,  // to `destination`; does nothing once that is removed
    CALL,  // target = destination(value)
    RETURN,
    FUNCTION,  // of the parameter `target`, unless it is the kernel
  } kind;
  int number;
  expression *target, *value, *condition, *step;
  bool tests_last;  // a `do` loop
  struct statement *parent, *next, *body, *otherwise, *destination;
} statement;

typedef struct program {
  uint64_t seed;
  pcl_launch_header launch;
  const char *options;
  // It has no doubles, and since that GPU rounds towards zero, the operands of floats are cut short so that none
  // rounds.
  bool is_for_videocore;
  const record *structs[MAX_RECORDS];
  array *arrays[MAX_ARRAYS];
  variable *variables[MAX_VARIABLES];
  statement *functions[MAX_FUNCTIONS];  // each may call those before it, and the last is the kernel
  int struct_count, array_count, variable_count, function_count;
} program;

// Zeroed; exits if there is no memory.
void *allocate(size_t count, size_t size);

static inline statement *kernel_of(const program *p) { return p->functions[p->function_count - 1]; }
static inline bool is_read_only(const array *a) { return a->space <= CONSTANT; }
static inline bool is_buffer(const array *a) { return a->space <= OUTPUT; }
static inline bool is_local(const array *a) { return a->space == LOCAL || a->space == LOCAL_ARGUMENT; }

static inline bool has_short_ids(const program *p) { return p->is_for_videocore || sizeof(size_t) == 4; }

// Whether integers pass through `short` on their way to a float, and floats keep and gain these bits before arithmetic.
enum { KEPT_BITS = 0x00ffc000, SET_BITS = 0x40000000 };
static inline bool cuts_operands(const program *p, const expression *e) {
  return p->is_for_videocore && is_float(e->type.element) &&
         (e->kind == BINARY || (e->kind == CONVERSION && !is_float(e->operands[0]->type.element)));
}

// How many elements one step of the ELEMENT's index covers.
int index_scale(const expression *element);

// False if it, or a statement around it, has been removed.
bool is_present(const statement *label);

// Components are numbered through all the elements of an array.
typedef struct component_layout {
  scalar scalar;
  size_t offset;
} component_layout;

component_layout find_component(const array *a, size_t number);

// What a buffer holds before the launch.
component initial_component(const program *p, const array *buffer, size_t number);

#endif  // PCL_TESTS_RANDOM_PROGRAM_H_
