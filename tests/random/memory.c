#include "tests/random/memory.h"

enum { SEVERAL_ITEMS = -2 };

static bool is_concurrent(visit past, visitor who) {
  return past.time && (past.time == who.now.time || past.time < who.group_start);
}

static bool races_with(visit past, visitor who) { return is_concurrent(past, who) && past.item != who.now.item; }

// No barrier orders the visit of an earlier group, so that one is kept.
static void note(visit *past, visitor who) {
  if (!is_concurrent(*past, who)) {
    *past = who.now;
  } else if (past->item != who.now.item) {
    past->item = SEVERAL_ITEMS;
  }
}

bool note_read(cell *c, visitor who) {
  note(&c->read, who);
  return !races_with(c->written, who);
}

bool write_cell(cell *c, visitor who, component value) {
  const bool repeats = value == c->value && who.now.item != ATOMICALLY && c->written.item != ATOMICALLY;
  if (races_with(c->read, who) || (races_with(c->written, who) && !repeats)) return false;
  note(&c->written, who);
  c->value = value;
  return true;
}
