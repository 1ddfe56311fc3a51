// Writing values one after another, and reading them back. Values are stored as they lie in memory. Every platform is
// little-endian, so a record is the same on all of them unless a struct or a size_t is put whole.
#ifndef PCL_BASE_RECORD_H_
#define PCL_BASE_RECORD_H_

#include <stdbool.h>

#include "src/base/bytes.h"
#include "src/base/text.h"

// Records are written into a pcl_text, whose `truncated` tells of any lack of memory.
#define PCL_PUT(record, value) pcl_text_append((record), (const char *)&(value), sizeof(value))
void pcl_put_bytes(pcl_text *record, pcl_bytes bytes);
void pcl_put_string(pcl_text *record, const char *string);

// For a struct, so that equal values give equal records.
#if __has_builtin(__builtin_clear_padding)
#define PCL_CLEAR_PADDING(value) __builtin_clear_padding(&(value))
#else
#define PCL_CLEAR_PADDING(value) ((void)(value))
#endif

static inline pcl_bytes pcl_record_bytes(const pcl_text *record) { return (pcl_bytes){record->data, record->size}; }

// Hands over the record's memory, for pcl_free. False, and frees it, if it is truncated.
bool pcl_finish_record(pcl_text *record, pcl_bytes *out);

// Reading past the end gives zeros or empty values and sets `is_damaged`, so one check at the end will do.
typedef struct pcl_reader {
  pcl_bytes rest;
  bool is_damaged;
} pcl_reader;

// NULL past the end.
const void *pcl_skip(pcl_reader *reader, size_t size);
void pcl_take(pcl_reader *reader, void *out, size_t size);
#define PCL_TAKE(reader, value) pcl_take((reader), &(value), sizeof(value))
// Whether the next bytes are these.
bool pcl_take_equal(pcl_reader *reader, pcl_bytes expected);
// Whether a member of a struct that was taken whole holds true or false.
static inline bool pcl_is_sound_flag(const bool *flag) { return *(const unsigned char *)flag <= 1; }
// These point into the record.
pcl_bytes pcl_take_bytes(pcl_reader *reader);
const char *pcl_take_string(pcl_reader *reader);

// A member of a struct: a string, a flag, or numbers whose size is the same on every platform.
typedef struct pcl_field {
  enum { PCL_FIELD_NUMBERS, PCL_FIELD_FLAG, PCL_FIELD_STRING } kind;
  size_t offset, size;
} pcl_field;

#define PCL_FIELD(type, member)                                                                                     \
  {_Generic(((type *)0)->member, const char *: PCL_FIELD_STRING, bool: PCL_FIELD_FLAG, default: PCL_FIELD_NUMBERS), \
   offsetof(type, member), sizeof(((type *)0)->member)}

// `fields` ends with zeros. Strings that are taken point into the record.
void pcl_put_fields(pcl_text *record, const void *object, const pcl_field *fields);
void pcl_take_fields(pcl_reader *reader, void *object, const pcl_field *fields);

#endif  // PCL_BASE_RECORD_H_
