#include "tests/builtins/running/expressions.h"

#include <float.h>

enum { MULTIPLE_OF_WIDTHS = 48 };

static void *allocate(size_t count, size_t size) {
  void *memory = calloc(count, size);
  CHECK(memory);
  return memory;
}

void choose_operands(evaluation *e, size_t count) {
  const char *scale = getenv("BUILTIN_TEST_SCALE");
  e->count = (count * (scale ? strtoul(scale, NULL, 10) : 1) / MULTIPLE_OF_WIDTHS + 1) * MULTIPLE_OF_WIDTHS;
  number edges[MAX_OPERANDS][MAX_EDGE_VALUES];
  size_t edge_counts[MAX_OPERANDS], combinations = 1, operand_count = 0;
  for (; operand_count < MAX_OPERANDS && e->operand_types[operand_count]; operand_count++) {
    combinations *= edge_counts[operand_count] = edge_values(e->operand_types[operand_count], edges[operand_count]);
    CHECK(edge_counts[operand_count] > 0);
    e->operands[operand_count] = allocate(e->count, sizeof(number));
  }
  for (size_t i = 0; i < e->count; i++) {
    size_t combination = combinations <= e->count / 2 ? i : random_bits();
    for (size_t k = 0; k < operand_count; k++) {
      const bool is_edge = (i < combinations && i < e->count / 2) || random_bits() % 32 == 0;
      e->operands[k][i] = is_edge ? edges[k][combination % edge_counts[k]] : random_number(e->operand_types[k]);
      combination /= edge_counts[k];
    }
  }
}

void flush_operands(evaluation *e) {
  for (int k = 0; is_on_simulator() && k < MAX_OPERANDS && e->operand_types[k]; k++)
    for (size_t i = 0; i < e->count; i++) e->operands[k][i] *= !(fabsl(e->operands[k][i]) < FLT_MIN);
}

static const char *kernel_source(const evaluation *e) {
  const char *source = e->width == 1
                           ? "#define WIDE(type) type\n#define LOAD(i, p) (p)[i]\n#define STORE(x, i, p) (p)[i] = x\n"
                           : format_text("#define WIDE(type) type##%d\n#define LOAD vload%d\n#define STORE vstore%d\n",
                                         e->width, e->width, e->width);
  const char *body = "";
  source = format_text("%stypedef WIDE(%s) R;\nkernel void k(global %s *out", source, e->result_type->name,
                       e->result_type->name);
  for (int k = 0; k < MAX_OPERANDS && e->operand_types[k]; k++) {
    const char *type = e->operand_types[k]->name;
    source = format_text("%s, global const %s *in%d", source, type, k);
    body = format_text("%s  typedef WIDE(%s) %c;\n  const %c %c = LOAD(i, in%d);\n", body, type, 'A' + k, 'A' + k,
                       'a' + k, k);
  }
  for (size_t k = 0; k < MAX_EXPRESSIONS && e->expressions[k]; k++)
    body = format_text("%s  STORE((R)(%s), i, out + %zu);\n", body, e->expressions[k], k * e->count);
  return format_text("%s) {\n  const size_t i = get_global_id(0);\n%s}\n", source, body);
}

void evaluate(evaluation *e) {
  cl_kernel kernel = build_kernel(kernel_source(e), e->options);
  size_t expression_count = 1;
  while (expression_count < MAX_EXPRESSIONS && e->expressions[expression_count]) expression_count++;
  void *output = allocate(expression_count * e->count, sizeof(uint64_t)), *inputs[MAX_OPERANDS] = {0};
  set_buffer(kernel, 0, output, expression_count * e->count * e->result_type->bits / 8);
  for (int k = 0; k < MAX_OPERANDS && e->operand_types[k]; k++) {
    inputs[k] = allocate(e->count, sizeof(uint64_t));
    for (size_t i = 0; i < e->count; i++) store_number(e->operand_types[k], inputs[k], i, e->operands[k][i]);
    set_buffer(kernel, k + 1, inputs[k], e->count * e->operand_types[k]->bits / 8);
  }
  run_kernel(kernel, (size_t[3]){e->count / e->width}, NULL);

  for (size_t k = 0; k < expression_count; k++) {
    e->results[k] = allocate(e->count, sizeof(number));
    for (size_t i = 0; i < e->count; i++) e->results[k][i] = load_number(e->result_type, output, k * e->count + i);
  }
  for (int k = 0; k < MAX_OPERANDS; k++) free(inputs[k]);
  free(output);
  CHECK_EQ(clReleaseKernel(kernel), CL_SUCCESS);
}

void release_evaluation(evaluation *e) {
  for (int k = 0; k < MAX_OPERANDS; k++) free(e->operands[k]);
  for (int k = 0; k < MAX_EXPRESSIONS; k++) free(e->results[k]);
}

int next_width(void) {
  static const int widths[] = {1, 2, 3, 4, 8, 16};
  static size_t next;
  return widths[next++ % COUNT(widths)];
}

static const char *number_text(const number_type *type, number value) {
  return type->precision ? format_text("%a (%.9Lg)", (double)value, value) : format_text("%.0Lf", value);
}

const char *describe(const evaluation *e, size_t expression, size_t index) {
  const char *text = format_text("%s at width %d", e->expressions[expression], e->width);
  for (int k = 0; k < MAX_OPERANDS && e->operand_types[k]; k++) {
    const number_type *type = e->operand_types[k];
    text = format_text("%s, %s %c = %s", text, type->name, 'a' + k, number_text(type, e->operands[k][index]));
  }
  return format_text("%s gives %s", text, number_text(e->result_type, e->results[expression][index]));
}
