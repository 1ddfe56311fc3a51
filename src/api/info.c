#include "src/api/info.h"

#include "src/api/handles.h"

cl_int pcl_answer_size(cl_context context, size_t size, pcl_question question) {
  if (question.value && question.capacity < size)
    return pcl_fail(context, CL_INVALID_VALUE, "query 0x%x needs %zu bytes, and param_value_size is %zu",
                    question.query, size, question.capacity);
  if (question.size_out) *question.size_out = size;
  return CL_SUCCESS;
}

cl_int pcl_answer(cl_context context, const pcl_info_row *rows, size_t row_count, pcl_question question) {
  for (const pcl_info_row *row = rows; row < rows + row_count; row++) {
    if (row->query != question.query) continue;
    PCL_TRY(pcl_answer_size(context, row->size, question));
    if (question.value && row->size) memcpy(question.value, row->data, row->size);
    return CL_SUCCESS;
  }
  return pcl_fail(context, CL_INVALID_VALUE, "0x%x is not a query for this kind of object", question.query);
}
