#include "src/compiler/frontend/source_limits.h"

#include <stdint.h>

#include "src/base/arithmetic.h"
#include "src/base/large_stack.h"

enum {
  MAX_TEXT_SIZE = 128 << 20,
  MAX_INCLUDES = 1 << 16,
  MAX_TOKENS = 1 << 24,
  MAX_BRACKET_DEPTH = 2048,
  MAX_OPERATOR_DEPTH = 100000,
  MAX_TYPE_DEPTH = 1024,
  // Clang's time grows with the square of each of these.
  MAX_TOKEN_SIZE = 256 << 10,
  MAX_LOGICAL_OPERATORS = 4096,
  MAX_SUFFIXES = 2048,
  // The steps after parsing recurse as deeply, in larger frames.
  MAX_PARSER_STACK = PCL_LARGE_STACK_SIZE / 16,
};

// The parser reads `a + b + c` in a loop, but the tree that it makes is walked by recursion. No tree is deeper than its
// operators at one level of brackets, plus the deepest tree in brackets among them.
typedef struct tree {
  uint32_t operators, deepest_inner, logical_operators;
  uint32_t suffixes;  // members and subscripts, in a row
} tree;

typedef struct level {
  tree tree;  // the statement or list element being read
  uint32_t deepest_finished;
  bool is_list;  // of initial values, members or enumerators, where a comma is no operator
} level;

struct pcl_source_meter {
  pcl_job *job;
  uintptr_t stack_floor;
  uint64_t file_bytes, token_bytes, files, tokens;
  pcl_clang_event previous;
  level *level;
  level levels[MAX_BRACKET_DEPTH + 2];
};

pcl_source_meter *pcl_start_source_meter(pcl_job *job) {
  pcl_source_meter *meter = PCL_NEW(job, pcl_source_meter, 1);
  meter->job = job;
  meter->stack_floor = (uintptr_t)__builtin_frame_address(0) - MAX_PARSER_STACK;
  meter->level = meter->levels;
  return meter;
}

static const char *past_limit(const pcl_source_meter *meter, int limit, const char *what) {
  return pcl_job_format(meter->job, "the program is past the limit of %d %s", limit, what);
}

static void finish_tree(level *at) {
  at->deepest_finished = (uint32_t)pcl_max(at->deepest_finished, at->tree.operators + at->tree.deepest_inner);
  at->tree = (tree){0};
}

static void enter_level(pcl_source_meter *meter, bool is_brace) {
  const bool begins_list =
      meter->level->is_list || meter->previous == PCL_CLANG_EQUALS_SIGN || meter->previous == PCL_CLANG_OPERAND;
  *++meter->level = (level){.is_list = is_brace && begins_list};
}

static void leave_level(pcl_source_meter *meter) {
  if (meter->level == meter->levels) return;
  level *inner = meter->level--;
  finish_tree(inner);
  meter->level->tree.deepest_inner = (uint32_t)pcl_max(meter->level->tree.deepest_inner, inner->deepest_finished);
}

static void count_operator(pcl_source_meter *meter, pcl_clang_event event) {
  tree *t = &meter->level->tree;
  t->operators++;
  t->logical_operators += event == PCL_CLANG_LOGICAL_OPERATOR;
  t->suffixes = event == PCL_CLANG_OPEN_BRACKET || event == PCL_CLANG_MEMBER_OPERATOR ? t->suffixes + 1 : 0;
  if (event == PCL_CLANG_OPEN_BRACKET || event == PCL_CLANG_OPEN_BRACE)
    enter_level(meter, event == PCL_CLANG_OPEN_BRACE);
}

static const char *follow_nesting(pcl_source_meter *meter, pcl_clang_event event) {
  if (meter->level > &meter->levels[MAX_BRACKET_DEPTH]) return past_limit(meter, MAX_BRACKET_DEPTH, "nested brackets");
  // Anything else after a brace may continue an expression that a compound literal began.
  const bool may_start_statement =
      event == PCL_CLANG_OPERAND || event == PCL_CLANG_KEYWORD || event == PCL_CLANG_OPEN_BRACE;
  level *at = meter->level;
  if (meter->previous == PCL_CLANG_CLOSE_BRACE && may_start_statement) finish_tree(at);

  if (event == PCL_CLANG_CLOSE_BRACE || event == PCL_CLANG_CLOSE_BRACKET)
    leave_level(meter);
  else if (event == PCL_CLANG_SEMICOLON || (event == PCL_CLANG_COMMA && at->is_list))
    finish_tree(at);
  else if (event != PCL_CLANG_OPERAND)
    count_operator(meter, event);
  meter->previous = event;

  const tree *t = &meter->level->tree;
  if (t->operators + t->deepest_inner > MAX_OPERATOR_DEPTH)
    return past_limit(meter, MAX_OPERATOR_DEPTH, "operators in one statement");
  if (t->logical_operators > MAX_LOGICAL_OPERATORS)
    return past_limit(meter, MAX_LOGICAL_OPERATORS, "uses of && and || in one statement");
  return t->suffixes > MAX_SUFFIXES ? past_limit(meter, MAX_SUFFIXES, "members and subscripts in a row") : NULL;
}

const char *pcl_meter_source(pcl_source_meter *meter, pcl_clang_event event, size_t size) {
  if ((uintptr_t)__builtin_frame_address(0) < meter->stack_floor) return "the program is nested too deeply";
  if (event == PCL_CLANG_TYPE)
    return size > MAX_TYPE_DEPTH ? past_limit(meter, MAX_TYPE_DEPTH, "levels in a type") : NULL;
  if (event == PCL_CLANG_FILE) {
    if ((meter->file_bytes += size) > MAX_TEXT_SIZE) return past_limit(meter, MAX_TEXT_SIZE >> 20, "MiB of source");
    return ++meter->files > MAX_INCLUDES ? past_limit(meter, MAX_INCLUDES, "inclusions") : NULL;
  }
  if (size > MAX_TOKEN_SIZE) return past_limit(meter, MAX_TOKEN_SIZE >> 10, "KiB in one token");
  if ((meter->token_bytes += size) > MAX_TEXT_SIZE)
    return past_limit(meter, MAX_TEXT_SIZE >> 20, "MiB of source once macros are expanded");
  if (++meter->tokens > MAX_TOKENS) return past_limit(meter, MAX_TOKENS, "tokens and macro expansions");
  return event == PCL_CLANG_EXPANSION || event == PCL_CLANG_RAW_TOKEN ? NULL : follow_nesting(meter, event);
}
