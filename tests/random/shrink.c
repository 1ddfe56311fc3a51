#include "tests/random/shrink.h"

#include <string.h>

typedef struct shrinker {
  program *program;
  bool (*still_fails)(program *p);
  bool has_progressed;
} shrinker;

// Overwrites a part of the program, and puts it back unless the failure stays.
static bool try_replacing(shrinker *k, void *part, const void *replacement, size_t size) {
  void *original = memcpy(allocate(1, size), part, size);
  memcpy(part, replacement, size);
  if (k->still_fails(k->program)) return k->has_progressed = true;
  memcpy(part, original, size);
  return false;
}

static bool try_kind(shrinker *k, statement *s, int kind) {
  statement changed = *s;
  changed.kind = kind;
  return try_replacing(k, s, &changed, sizeof changed);
}

static void shrink_expression(shrinker *k, expression *e) {
  if (!e || e->kind == LITERAL) return;
  if (try_replacing(k, e, &(expression){.kind = LITERAL, .type = e->type}, sizeof *e)) return;
  for (int i = 0; i < e->operand_count; i++) {
    if (is_same_type(e->operands[i]->type, e->type) && try_replacing(k, e, e->operands[i], sizeof *e)) {
      shrink_expression(k, e);
      return;
    }
  }
  for (int i = 0; i < e->operand_count; i++) shrink_expression(k, e->operands[i]);
}

static void shrink_place(shrinker *k, expression *e) {
  if (e && e->kind == ELEMENT) shrink_expression(k, e->operands[0]);
}

// Later statements go first, since they are what keeps earlier ones alive.
static void remove_statements(shrinker *k, statement *s) {
  if (!s) return;
  remove_statements(k, s->next);
  if (s->kind == NOTHING || try_kind(k, s, NOTHING)) return;
  remove_statements(k, s->otherwise);
  remove_statements(k, s->body);
}

static bool holds_loop_jump(const statement *first) {
  for (const statement *s = first; s; s = s->next) {
    if (s->kind == BREAK || s->kind == CONTINUE) return true;
    if (s->kind != NOTHING && s->kind != LOOP && (holds_loop_jump(s->body) || holds_loop_jump(s->otherwise)))
      return true;
  }
  return false;
}

static bool holds_label(const statement *first) {
  for (const statement *s = first; s; s = s->next) {
    if (s->kind == LABEL || (s->kind != NOTHING && (holds_label(s->body) || holds_label(s->otherwise)))) return true;
  }
  return false;
}

static void simplify_statements(shrinker *k, statement *first) {
  for (statement *s = first; s; s = s->next) {
    if (s->kind == NOTHING) continue;
    if ((s->kind == IF && !holds_label(s->otherwise)) || (s->kind == LOOP && !holds_loop_jump(s->body)))
      try_kind(k, s, BLOCK);
    simplify_statements(k, s->body);
    if (s->kind == BLOCK) continue;
    simplify_statements(k, s->otherwise);
    shrink_place(k, s->target);
    (s->kind == COPY ? shrink_place : shrink_expression)(k, s->value);
    shrink_expression(k, s->condition);
  }
}

static void drop_groups(shrinker *k) {
  pcl_launch_header *launch = &k->program->launch;
  for (int d = 0; d < 3; d++) {
    while (launch->group_count[d] > 1) {
      pcl_launch_header smaller = *launch;
      smaller.global_size[d] -= launch->group_count[d] / 2 * launch->local_size[d];
      count_groups(&smaller);
      if (!try_replacing(k, launch, &smaller, sizeof smaller)) break;
    }
  }
}

void shrink(program *p, bool (*still_fails)(program *p)) {
  shrinker k = {p, still_fails, true};
  while (k.has_progressed) {
    k.has_progressed = false;
    drop_groups(&k);
    for (int i = p->function_count - 1; i >= 0; i--) remove_statements(&k, p->functions[i]->body);
    for (int i = p->function_count - 1; i >= 0; i--) simplify_statements(&k, p->functions[i]->body);
  }
}
