// The readers of records, over what a checksum would not have let through.
#include "src/base/record.h"

#include "src/base/table_record.h"
#include "src/devices/common/tuning_results.h"
#include "tests/support/test.h"

TEST(a_kernel_table_comes_back_whole_or_not_at_all) {
  enum { START = sizeof(pcl_launch_header) };
  const pcl_argument_info arguments[] = {{"a", "int*", PCL_ARGUMENT_BUFFER, START, 8, .may_be_written = true},
                                         {"b", "char", PCL_ARGUMENT_VALUE, START + 8, 1, .may_be_written = false}};
  const pcl_kernel_info kernels[] = {{"none", "", .block_size = START},
                                     {"two", "hint", arguments, 2, START + 16, .observes_group = true}};
  pcl_text record = {0}, again = {0};
  pcl_write_kernel_table(&(pcl_kernel_table){kernels, 2, 24, 8}, &record);
  pcl_kernel_table *table = pcl_read_kernel_table(pcl_record_bytes(&record));
  CHECK(table && table->variables_size == 24 && table->kernels[1].observes_group);
  CHECK_STRING(table->kernels[1].arguments[1].type_name, "char");
  pcl_write_kernel_table(table, &again);
  CHECK(again.size == record.size && memcmp(again.data, record.data, record.size) == 0);
  pcl_free(table);
  for (size_t size = 0; size < record.size; size++) CHECK(!pcl_read_kernel_table((pcl_bytes){record.data, size}));
  pcl_text_clear(&record);
  pcl_text_clear(&again);
}

static void put_row(pcl_text *entry, uint32_t form, uint32_t facts, uint64_t mask, uint64_t value) {
  const pcl_tuning_result result = {.best_form = form};
  PCL_PUT(entry, result);
  PCL_PUT(entry, facts);
  PCL_PUT(entry, mask);
  PCL_PUT(entry, value);
}

// Zero if none is chosen.
static uint32_t chosen_form(const pcl_text *entry, uint32_t facts, uint64_t mask, uint64_t value) {
  uint64_t words[] = {mask, value};
  pcl_tuning_result result;
  pcl_key key = {facts, 1, &words[0], &words[1]};
  return pcl_choose_tuning_result(pcl_record_bytes(entry), &key, &result) ? result.best_form : 0;
}

TEST(the_narrowest_result_that_covers_a_key_is_chosen) {
  pcl_text entry = {0};
  put_row(&entry, 1, 0, 0xFF, 0x07);
  put_row(&entry, 2, 0, 0xFFFF, 0x0307);
  put_row(&entry, 3, PCL_FACT_SMALL_IDS, 0xFF, 0x07);
  CHECK_EQ(chosen_form(&entry, PCL_FACT_SMALL_IDS, 0xFFFF, 0x0307), 2);
  CHECK_EQ(chosen_form(&entry, PCL_FACT_SMALL_IDS, 0xFFFF, 0x0407), 3);
  CHECK_EQ(chosen_form(&entry, 0, 0xFF, 0x07), 1);
  CHECK_EQ(chosen_form(&entry, 0, 0xFF00, 0x0300), 0);
  entry.size--;
  CHECK_EQ(chosen_form(&entry, PCL_FACT_SMALL_IDS, 0xFF, 0x07), 1);
  pcl_text_clear(&entry);
}
