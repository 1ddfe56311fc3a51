#include "tests/random/print.h"

#include <inttypes.h>
#include <string.h>

#include "src/base/text.h"

typedef struct printer {
  const program *program;
  pcl_text text;
  bool array_is_used[MAX_ARRAYS], variable_is_used[MAX_VARIABLES], function_is_used[MAX_FUNCTIONS];
  bool division_is_used[F32];
} printer;

static const char *const scalar_names[] = {"char", "uchar", "short", "ushort", "int",
                                           "uint", "long",  "ulong", "float",  "double"};
static const char *const operators[] = {"+",   "-", "*", "&", "|",  "^", "<<", ">>", "min",
                                        "max", "/", "%", "<", "<=", ">", ">=", "==", "!="};
static const char *const atomic_names[] = {"add", "sub", [AND] = "and", "or", "xor", [MINIMUM] = "min", "max"};
static const char *const query_names[] = {"global_id",  "global_size", "global_offset", "local_id",
                                          "local_size", "group_id",    "num_groups"};
static const char *const space_names[] = {"private const", "global const", "constant", "global",
                                          "local",         "local",        "private"};

static void print_expression(printer *p, const expression *e);

static void print_type(printer *p, const type *t) {
  pcl_text_format(&p->text, t->width > 1 ? "%s%d" : "%s", scalar_names[t->element], t->width);
}

static void print_record(printer *p, const record *r) {
  if (r->struct_number) {
    pcl_text_format(&p->text, "struct s%d", r->struct_number);
  } else {
    print_type(p, &r->fields[0].type);
  }
}

static void print_element_type(printer *p, const array *a) {
  pcl_text_format(&p->text, "%s%s ", a->is_volatile ? "volatile " : "", space_names[a->space]);
  print_record(p, a->record);
}

static void print_name(printer *p, char letter, int number, bool *is_used) {
  is_used[number] = true;
  pcl_text_format(&p->text, "%c%d", letter, number);
}

// As printf, with %d and %s, and these for pointers: %E expression, %T type, %R record, %V variable, %A array and
// %Q the qualified type of its elements.
static void print(printer *p, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  for (const char *percent; (percent = strchr(format, '%')); format = percent + 2) {
    pcl_text_append(&p->text, format, (size_t)(percent - format));
    switch (percent[1]) {
      case 'd': pcl_text_format(&p->text, "%d", va_arg(arguments, int)); break;
      case 's': pcl_text_format(&p->text, "%s", va_arg(arguments, const char *)); break;
      case 'E': print_expression(p, va_arg(arguments, const expression *)); break;
      case 'T': print_type(p, va_arg(arguments, const type *)); break;
      case 'R': print_record(p, va_arg(arguments, const record *)); break;
      case 'Q': print_element_type(p, va_arg(arguments, const array *)); break;
      case 'A': print_name(p, 'a', va_arg(arguments, const array *)->number, p->array_is_used); break;
      default: print_name(p, 'v', va_arg(arguments, const variable *)->number, p->variable_is_used); break;
    }
  }
  pcl_text_append(&p->text, format, strlen(format));
  va_end(arguments);
}

static void print_component(printer *p, scalar s, component value) {
  if (is_float(s)) {
    pcl_text_format(&p->text, s == F32 ? "%af" : "%a", as_double(value));
  } else if (s == I32 && (int)value != INT32_MIN) {
    print(p, "%d", (int)value);
  } else {
    pcl_text_format(&p->text, value < 1000 ? "(%s)%" PRIu64 : "(%s)0x%" PRIx64, scalar_names[s], value);
  }
}

static void print_base(printer *p, const expression *e) {
  if (e->variable) {
    p->array_is_used[e->array->number] = true;
    print(p, "%V", e->variable);
  } else if (e->operand_count > 1) {
    print(p, "(%E ? %A : %A)", e->operands[1], e->array->twin, e->array);
  } else {
    print(p, "%A", e->array);
  }
}

static void print_place(printer *p, const expression *e) {
  print_base(p, e);
  print(p, e->array->record->struct_number && e->field != WHOLE_ELEMENT ? "[%E].f%d" : "[%E]", e->operands[0],
        e->field);
}

static void print_bounds_test(printer *p, const expression *e) {
  if (e->variable) print(p, "(%V - %A) + ", e->variable, e->array);
  const int end = e->array->length / index_scale(e);
  const expression *index = e->operands[0];
  const bool is_plain = !e->variable && !is_signed(index->type.element);
  print(p,
        is_plain                                     ? "%E < %d"
        : !e->variable && index->type.element == I32 ? "(uint)%E < %d"
                                                     : "(ulong)%E < %d",
        index, end);
}

// Undoes C's promotion to `int`.
static void print_narrowing(printer *p, const expression *e) {
  if (e->type.width == 1 && e->type.element < I32) print(p, "(%T)", &e->type);
}

static void print_load(printer *p, const expression *e) {
  if (e->is_guarded) {
    print_narrowing(p, e);
    print(p, "(");
    print_bounds_test(p, e);
    print(p, " ? ");
  }
  if (index_scale(e) > 1) {
    print(p, "vload%d(%E, %A)", e->type.width, e->operands[0], e->array);
  } else {
    print_place(p, e);
  }
  if (e->is_guarded) print(p, " : (%T)0)", &e->type);
}

static void print_guarded_binary(printer *p, const expression *e) {
  const scalar s = e->type.element;
  if (e->operation >= DIVIDE) {
    const scalar promoted = s < I32 ? I32 : s;
    p->division_is_used[promoted] = true;
    print(p, "(%T)%s_%s_%s(%E, %E)", &e->type, e->guard_comes_last ? "eager" : "lazy",
          e->operation == DIVIDE ? "div" : "rem", scalar_names[promoted], e->operands[0], e->operands[1]);
  } else {
    const char *wrapping = s == I64 ? "ulong" : "uint";
    print(p, "(%T)((%s)%E %s (%s)%E)", &e->type, wrapping, e->operands[0], operators[e->operation], wrapping,
          e->operands[1]);
  }
}

static void print_binary(printer *p, const expression *e) {
  if (cuts_operands(p->program, e)) {
    const type bits = {U32, e->type.width};
    for (int i = 0; i < 2; i++) {
      print(p, "%sas_%T(as_%T(%E) & %d | %d)", i ? operators[e->operation] : "(", &e->type, &bits, e->operands[i],
            KEPT_BITS, SET_BITS);
    }
    print(p, ")");
  } else if (e->is_guarded) {
    print_guarded_binary(p, e);
  } else if (e->operation == MINIMUM || e->operation == MAXIMUM) {
    print(p, "%s(%E, %E)", operators[e->operation], e->operands[0], e->operands[1]);
  } else {
    print_narrowing(p, e);
    print(p, "(%E %s %E)", e->operands[0], operators[e->operation], e->operands[1]);
  }
}

static void print_conversion(printer *p, const expression *e) {
  const expression *from = e->operands[0];
  if (cuts_operands(p->program, e)) {
    print(p, "convert_%T(convert_%T(%E))", &e->type, &(type){I16, e->type.width}, from);
  } else if (e->type.width > 1) {
    print(p, "convert_%T(%E)", &e->type, from);
  } else if (e->is_guarded) {
    print(p, "(%T)(fabs(%E) < 1e9f ? (int)%E : 0)", &e->type, from, from);
  } else {
    const bool goes_through_int = is_float(from->type.element) && !is_float(e->type.element) && e->type.element != I32;
    print(p, goes_through_int ? "(%T)(int)%E" : "(%T)%E", &e->type, from);
  }
}

static void print_expression(printer *p, const expression *e) {
  expression *const *operands = e->operands;
  switch (e->kind) {
    case LITERAL:
      if (e->type.width > 1) print(p, "(%T)(", &e->type);
      print_component(p, e->type.element, e->literal);
      if (e->type.width > 1) print(p, ")");
      break;
    case VARIABLE: print(p, "%V", e->variable); break;
    case QUERY:
      print(p, has_short_ids(p->program) ? "(ulong)get_%s(%d)" : "get_%s(%d)", query_names[e->query], e->dimension);
      break;
    case ELEMENT: print_load(p, e); break;
    case BINARY: print_binary(p, e); break;
    case LOGICAL: print(p, e->operation == AND ? "(%E && %E)" : "(%E || %E)", operands[0], operands[1]); break;
    case CONDITIONAL:
      print_narrowing(p, e);
      print(p, "(%E ? %E : %E)", operands[0], operands[1], operands[2]);
      break;
    case NEGATION: print(p, "(- %E)", operands[0]); break;
    case CONVERSION: print_conversion(p, e); break;
    case SWIZZLE:
      print(p, "(%E).s", operands[0]);
      for (int i = 0; i < e->type.width; i++) print(p, "%d", e->picks[i]);
      break;
    case COMPOSITION:
      print(p, "(%T)(%E", &e->type, operands[0]);
      for (int i = 1; e->operand_count > 1 && i < e->type.width; i++) print(p, ", %E", operands[i % e->operand_count]);
      print(p, ")");
      break;
  }
}

static void print_guard(printer *p, const expression *e) {
  if (e->kind != ELEMENT || !e->is_guarded) return;
  print(p, "if (");
  print_bounds_test(p, e);
  print(p, ") ");
}

static void print_assignment(printer *p, const statement *s) {
  const expression *target = s->target;
  print_guard(p, target);
  if (target->kind != ELEMENT) {
    print(p, "%E = %E;", target, s->value);
  } else if (index_scale(target) > 1) {
    print(p, "vstore%d(%E, %E, %A);", target->type.width, s->value, target->operands[0], target->array);
  } else {
    print_place(p, target);
    print(p, " = %E;", s->value);
  }
}

static void print_copy(printer *p, const statement *s) {
  print_guard(p, s->target);
  print_guard(p, s->value);
  print_place(p, s->target);
  print(p, " = ");
  print_place(p, s->value);
  print(p, ";");
}

static void print_updated_value(printer *p, const statement *atomic) {
  const operation op = atomic->target->array->atomic_operation;
  print(p, op >= MINIMUM ? "(%T)%s(old, operand)" : "(%T)((uint)old %s operand)", &atomic->target->type, operators[op]);
}

static void print_atomic(printer *p, const statement *s) {
  const array *a = s->target->array;
  print_guard(p, s->target);
  print(p, "{ %T operand = %E, seen = 0, old; size_t i = %E; ", &s->target->type, s->value, s->target->operands[0]);
  if (a->retries_exchanges) {
    print(p, "do { old = seen; seen = atomic_cmpxchg(&%A[i], old, ", a);
    print_updated_value(p, s);
    print(p, "); } while (seen != old); ");
  } else {
    print(p, "old = atomic_%s(&%A[i], operand); ", atomic_names[a->atomic_operation], a);
  }
  if (a->witness) {
    print(p, "uint now = ");
    print_updated_value(p, s);
    print(p, "; atomic_add(%A, now * now - (uint)old * old); ", a->witness);
  }
  print(p, "}");
}

static void print_statements(printer *p, const statement *first, int depth);

static void print_indent(printer *p, int depth) { pcl_text_format(&p->text, "%*s", 2 * depth, ""); }

static void print_block(printer *p, const statement *first, int depth) {
  print(p, "{\n");
  print_statements(p, first, depth + 1);
  print_indent(p, depth);
  print(p, "}");
}

static void print_loop(printer *p, const statement *s, int depth) {
  if (s->tests_last) {
    print(p, "%E = %E; do ", s->target, s->value);
    print_block(p, s->body, depth);
    print(p, " while (%E = %E, %E);", s->target, s->step, s->condition);
  } else {
    print(p, "for (%E = %E; %E; %E = %E) ", s->target, s->value, s->condition, s->target, s->step);
    print_block(p, s->body, depth);
  }
}

static void print_statement(printer *p, const statement *s, int depth) {
  switch (s->kind) {
    case ASSIGN: print_assignment(p, s); break;
    case COPY: print_copy(p, s); break;
    case ADVANCE: print(p, "%E += %E;", s->target, s->value); break;
    case ATOMIC: print_atomic(p, s); break;
    case BARRIER: print(p, "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);"); break;
    case BLOCK: print_block(p, s->body, depth); break;
    case IF:
    case SWITCH:
      print(p, s->kind == IF ? "if (%E) " : "switch (%E) ", s->condition);
      print_block(p, s->body, depth);
      if (!s->otherwise) break;
      print(p, " else ");
      print_block(p, s->otherwise, depth);
      break;
    case LOOP: print_loop(p, s, depth); break;
    case CASE: print(p, s->number < 0 ? "default:;" : "case %d:;", s->number); break;
    case BREAK: print(p, "break;"); break;
    case CONTINUE: print(p, "continue;"); break;
    case LABEL: print(p, "label%d:;", s->number); break;
    case GOTO: print(p, is_present(s->destination) ? "goto label%d;" : ";", s->destination->number); break;
    case CALL:
      p->function_is_used[s->destination->number] = true;
      print(p, "%E = f%d(%E SHARED_NAMES);", s->target, s->destination->number, s->value);
      break;
    default: print(p, s->value ? "return %E;" : "return;", s->value); break;
  }
}

static void print_statements(printer *p, const statement *first, int depth) {
  for (const statement *s = first; s; s = s->next) {
    if (s->kind == NOTHING) continue;
    print_indent(p, depth);
    print_statement(p, s, depth);
    print(p, "\n");
  }
}

static bool is_kernel_argument(const array *a) { return is_buffer(a) || a->space == LOCAL_ARGUMENT; }

typedef enum list { KERNEL_PARAMETERS, SHARED_PARAMETERS, SHARED_NAMES } list;

// Each item has a comma before it, since every list follows a first parameter.
static void print_list(printer *p, list kind) {
  for (int i = 0; i < p->program->array_count; i++) {
    const array *a = p->program->arrays[i];
    if (!p->array_is_used[i] || (kind == KERNEL_PARAMETERS && !is_kernel_argument(a))) continue;
    if (kind == KERNEL_PARAMETERS && a->space == BY_VALUE) {
      print(p, ", struct w%d w%d", i, i);
    } else {
      print(p, kind == SHARED_NAMES ? ", " : ", %Q *", a);
      print(p, "%A", a);
    }
  }
  for (int i = 1; i < p->program->variable_count; i++) {
    const variable *v = p->program->variables[i];
    if (!p->variable_is_used[i] || v->role > (kind == KERNEL_PARAMETERS ? ARGUMENT : IDENTITY)) continue;
    print(p, kind == SHARED_NAMES ? ", " : ", %T ", &v->type);
    print(p, "%V", v);
  }
}

static void print_kernel_head(printer *p) {
  print(p, "kernel void random(int v0");
  print_list(p, KERNEL_PARAMETERS);
  print(p, ") {\n");
  for (int i = 0; i < p->program->array_count; i++) {
    const array *a = p->program->arrays[i];
    if (!p->array_is_used[i]) continue;
    if (a->space == BY_VALUE) print(p, "  %Q *%A = w%d.elements;\n", a, a, i);
    if (!is_kernel_argument(a)) print(p, "  %Q %A[%d]%s;\n", a, a, a->length, a->is_zeroed ? " = {}" : "");
  }
}

static void print_function(printer *p, const statement *function) {
  const expression *parameter = function->target;
  if (parameter) {
    print(p, "%T f%d(%T %E SHARED_PARAMETERS) {\n", &parameter->type, function->number, &parameter->type, parameter);
  } else {
    print_kernel_head(p);
  }
  for (int i = 0; i < p->program->variable_count; i++) {
    const variable *v = p->program->variables[i];
    if (!p->variable_is_used[i] || (v->role == IDENTITY ? parameter != NULL : v->function != function)) continue;
    if (v->role == POINTER) {
      print(p, "  %Q *%V = %A;\n", v->points_into, v, v->points_into);
    } else if (v->role != PARAMETER) {
      print(p, "  %T %V = 0;\n", &v->type, v);
    }
  }
  print_statements(p, function->body, 1);
  print(p, parameter ? "  return 0;\n}\n" : "}\n");
}

static void print_launch(printer *p) {
  const pcl_launch_header *launch = &p->program->launch;
  pcl_text_format(&p->text, "// seed %" PRIu64 ", options %s\n", p->program->seed, p->program->options);
  for (uint32_t d = 0; d < launch->work_dim; d++) {
    pcl_text_format(&p->text, "// dimension %u: global %" PRIu64 ", local %" PRIu64 ", offset %" PRIu64 "\n", d,
                    launch->global_size[d], launch->local_size[d], launch->global_offset[d]);
  }
  for (int i = 0; i < p->program->variable_count; i++) {
    const variable *v = p->program->variables[i];
    if (v->role != ARGUMENT || !p->variable_is_used[i]) continue;
    print(p, "// %V =", v);
    for (int c = 0; c < v->type.width; c++) {
      print(p, " ");
      print_component(p, v->type.element, v->argument[c]);
    }
    print(p, "\n");
  }
}

static void print_divisions(printer *p, scalar s) {
  const char *t = scalar_names[s];
  const char *overflows = s == I32 ? " || (a == INT_MIN && b == -1)" : s == I64 ? " || (a == LONG_MIN && b == -1)" : "";
  for (operation op = DIVIDE; op <= REMAINDER; op++) {
    const char *name = op == DIVIDE ? "div" : "rem";
    print(p, "static %s lazy_%s_%s(%s a, %s b) { return !b%s ? a : a %s b; }\n", t, name, t, t, t, overflows,
          operators[op]);
    print(p, "static %s eager_%s_%s(%s a, %s b) { %s c = a %s b; return !b%s ? a : c; }\n", t, name, t, t, t, t,
          operators[op], overflows);
  }
}

static void print_prelude(printer *p) {
  print(p, "#pragma OPENCL FP_CONTRACT OFF\n");
  for (int i = 0; i < p->program->struct_count; i++) {
    const record *r = p->program->structs[i];
    print(p, "%R {", r);
    for (int field = 0; field < r->field_count; field++) print(p, " %T f%d;", &r->fields[field].type, field);
    print(p, " };\n");
  }
  for (int i = 0; i < p->program->array_count; i++) {
    const array *a = p->program->arrays[i];
    if (p->array_is_used[i] && a->space == BY_VALUE)
      print(p, "struct w%d { %R elements[%d]; };\n", i, a->record, a->length);
  }
  for (scalar s = I32; s <= U64; s++) {
    if (p->division_is_used[s]) print_divisions(p, s);
  }
  if (p->program->function_count == 1) return;
  print(p, "#define SHARED_PARAMETERS , int v0");
  print_list(p, SHARED_PARAMETERS);
  print(p, "\n#define SHARED_NAMES , v0");
  print_list(p, SHARED_NAMES);
  print(p, "\n");
}

const char *print_program(const program *source) {
  printer p = {.program = source, .variable_is_used[0] = true};
  p.function_is_used[source->function_count - 1] = true;
  // A first printing finds what is used. Callers come before callees in it, and bodies before declarations.
  for (int i = source->function_count - 1; i >= 0; i--) {
    if (!p.function_is_used[i]) continue;
    print_statements(&p, source->functions[i]->body, 0);
    print_function(&p, source->functions[i]);
  }
  pcl_text_clear(&p.text);

  print_launch(&p);
  print_prelude(&p);
  for (int i = 0; i < source->function_count; i++) {
    if (p.function_is_used[i]) print_function(&p, source->functions[i]);
  }
  return pcl_text_string(&p.text);
}
