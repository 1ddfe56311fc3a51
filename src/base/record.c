#include "src/base/record.h"

#include <string.h>

#include "src/base/arithmetic.h"

void pcl_put_bytes(pcl_text *record, pcl_bytes bytes) {
  const uint64_t size = bytes.size;
  PCL_PUT(record, size);
  pcl_text_append(record, bytes.data, bytes.size);
}

void pcl_put_string(pcl_text *record, const char *string) { pcl_text_append(record, string, strlen(string) + 1); }

bool pcl_finish_record(pcl_text *record, pcl_bytes *out) {
  const bool is_whole = !record->truncated;
  if (!is_whole) pcl_text_clear(record);
  *out = pcl_record_bytes(record);
  return is_whole;
}

const void *pcl_skip(pcl_reader *reader, size_t size) {
  const char *start = reader->rest.data;
  if (!start || size > reader->rest.size) {
    *reader = (pcl_reader){.is_damaged = true};
    return NULL;
  }
  reader->rest = (pcl_bytes){start + size, reader->rest.size - size};
  return start;
}

void pcl_take(pcl_reader *reader, void *out, size_t size) {
  const void *value = pcl_skip(reader, size);
  if (value)
    memcpy(out, value, size);
  else
    memset(out, 0, size);
}

bool pcl_take_equal(pcl_reader *reader, pcl_bytes expected) {
  const void *found = pcl_skip(reader, expected.size);
  return found && memcmp(found, expected.data, expected.size) == 0;
}

pcl_bytes pcl_take_bytes(pcl_reader *reader) {
  uint64_t size;
  PCL_TAKE(reader, size);
  const void *data = pcl_skip(reader, (size_t)pcl_min(size, SIZE_MAX));
  return (pcl_bytes){data, data ? (size_t)size : 0};
}

const char *pcl_take_string(pcl_reader *reader) {
  const size_t length = reader->rest.data ? strnlen(reader->rest.data, reader->rest.size) : 0;
  const char *string = pcl_skip(reader, length + 1);
  return string ? string : "";
}

void pcl_put_fields(pcl_text *record, const void *object, const pcl_field *fields) {
  for (const pcl_field *field = fields; field->size; field++) {
    const char *member = (const char *)object + field->offset;
    if (field->kind == PCL_FIELD_STRING)
      pcl_put_string(record, *(const char *const *)member);
    else
      pcl_text_append(record, member, field->size);
  }
}

void pcl_take_fields(pcl_reader *reader, void *object, const pcl_field *fields) {
  for (const pcl_field *field = fields; field->size; field++) {
    char *member = (char *)object + field->offset;
    if (field->kind == PCL_FIELD_STRING)
      *(const char **)member = pcl_take_string(reader);
    else
      pcl_take(reader, member, field->size);
    if (field->kind == PCL_FIELD_FLAG) *(bool *)member = *member != 0;
  }
}
