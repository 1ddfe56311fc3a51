#include "src/base/printf_records.h"

#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/printf.h"
#include "src/base/record.h"

typedef struct item {
  uint32_t kind;
  pcl_bytes bytes;
} item;

static bool take_item(pcl_reader *record, item *out) {
  uint32_t tag;
  PCL_TAKE(record, tag);
  const size_t size = tag / PCL_PRINTF_KINDS;
  const char *data = pcl_skip(record, pcl_round_up(size, sizeof tag));
  *out = (item){tag % PCL_PRINTF_KINDS, {data, size}};
  if (record->is_damaged || size == 0) return false;
  if (out->kind == PCL_PRINTF_TEXT) return data[size - 1] == '\0';
  return out->kind == PCL_PRINTF_BYTES || (out->kind == PCL_PRINTF_FLOAT && size == sizeof(float));
}

static void put_argument(pcl_text *arguments, item argument, uint64_t *pointers) {
  static const char padding[PCL_PRINTF_ALIGNMENT];
  if (argument.kind == PCL_PRINTF_TEXT) {
    *pointers |= UINT64_C(1) << (arguments->size / PCL_PRINTF_ALIGNMENT % 64);
    const uint64_t address = (uintptr_t)argument.bytes.data;
    PCL_PUT(arguments, address);
  } else if (argument.kind == PCL_PRINTF_FLOAT) {
    float single;
    memcpy(&single, argument.bytes.data, sizeof single);
    const double promoted = single;
    PCL_PUT(arguments, promoted);
  } else {
    pcl_text_append(arguments, argument.bytes.data, argument.bytes.size);
    pcl_text_append(arguments, padding, -argument.bytes.size % PCL_PRINTF_ALIGNMENT);
  }
}

static void print_record(pcl_reader record) {
  item format, argument;
  bool is_sound = take_item(&record, &format) && format.kind == PCL_PRINTF_TEXT;
  pcl_text arguments = {0};
  uint64_t pointers = 0;
  while (is_sound && record.rest.size) {
    is_sound = take_item(&record, &argument);
    if (is_sound) put_argument(&arguments, argument, &pointers);
  }
  if (is_sound && !arguments.truncated)
    (void)pcl_host_printf(format.bytes.data, arguments.data, (uint32_t)arguments.size, pointers);
  pcl_text_clear(&arguments);
}

void pcl_print_records(uint32_t *buffer) {
  uint32_t left = (uint32_t)pcl_min(buffer[0], PCL_PRINTF_CAPACITY);
  if (left == 0) return;
  for (const uint32_t *record = buffer + 1; left && *record && *record <= left; record += *record) {
    print_record((pcl_reader){.rest = {record + 1, (*record - 1) * sizeof *record}});
    left -= *record;
  }
  buffer[0] = 0;
  pcl_printf_flush();
}
