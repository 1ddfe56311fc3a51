// The clGet*Info queries. Each is a row of a table that its entry point builds on the stack.
#ifndef PCL_API_INFO_H_
#define PCL_API_INFO_H_

#include <CL/cl.h>
#include <stddef.h>
#include <string.h>

#include "src/base/arithmetic.h"

typedef struct pcl_info_row {
  cl_uint query;
  const void *data;
  size_t size;
} pcl_info_row;

// `type` is the one that the specification gives the query.
#define PCL_INFO(query, type, ...) {(query), &(type){__VA_ARGS__}, sizeof(type)}
#define PCL_INFO_ARRAY(query, type, array, count) {(query), (const type *){array}, (count) * sizeof(type)}
#define PCL_INFO_STRING(query, string) {(query), (string), strlen(string) + 1}
#define PCL_INFO_EMPTY(query) {(query), NULL, 0}

// The last four parameters of every query.
typedef struct pcl_question {
  cl_uint query;
  size_t capacity;
  void *value;
  size_t *size_out;
} pcl_question;

// Handles unknown queries, short buffers and size-only calls. `context` hears of errors, and may be NULL.
cl_int pcl_answer(cl_context context, const pcl_info_row *rows, size_t row_count, pcl_question question);
#define PCL_ANSWER(context, rows, ...) pcl_answer((context), (rows), PCL_COUNT_OF(rows), (pcl_question){__VA_ARGS__})

// For an answer that is written in place: checks that `size` bytes fit in question.value if there is one.
cl_int pcl_answer_size(cl_context context, size_t size, pcl_question question);

#endif  // PCL_API_INFO_H_
