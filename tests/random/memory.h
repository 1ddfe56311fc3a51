// The interpreter's memory, which remembers who touched each component and so finds races.
#ifndef PCL_TESTS_RANDOM_MEMORY_H_
#define PCL_TESTS_RANDOM_MEMORY_H_

#include "tests/random/program.h"

// Time advances at each barrier and between groups, and starts at 1.
typedef struct visit {
  int time, item;
} visit;

typedef struct visitor {
  visit now;
  int group_start;
} visitor;

enum { ATOMICALLY = -1 };  // as an item, which does not race with itself

typedef struct cell {
  component value;  // if written
  visit read, written;
} cell;

typedef struct memory {
  cell *cells;  // one for each component; none for a read-only buffer
  int extent;   // the elements up to the last one touched
} memory;

// These return false on a race. Work-items may store the same value at once, as kernels do with flags.
bool note_read(cell *c, visitor who);
bool write_cell(cell *c, visitor who, component value);

#endif  // PCL_TESTS_RANDOM_MEMORY_H_
