#include "src/compiler/intermediate/spir/bitstream.h"

#include <stdbool.h>
#include <string.h>

// LLVM's "Bitcode File Format" gives these numbers, and the widths below.
enum { END_BLOCK, ENTER_BLOCK, DEFINE_ABBREVIATION, PLAIN_RECORD, FIRST_ABBREVIATION };
enum { LITERAL, FIXED, VARIABLE, ARRAY, CHARACTER, BLOB };
enum { INFO_BLOCK = 0, MODULE_BLOCK = 8, BLOCK_KINDS = 32, SET_BLOCK_RECORD = 1 };
enum { MAX_DEPTH = 8, MAX_ABBREVIATIONS = 256, MAX_FIELDS = 64 };

typedef struct field {
  uint64_t encoding, value;  // a literal, or a width
} field;

typedef struct abbreviation {
  size_t count;
  field fields[];
} abbreviation;

typedef struct abbreviations {
  size_t count;
  const abbreviation *items[MAX_ABBREVIATIONS];
} abbreviations;

typedef struct stream {
  pcl_job *job;
  const uint8_t *bytes;
  uint64_t at, end;  // in bits; `end` is the innermost block's
  abbreviations of_kind[BLOCK_KINDS];
  uint64_t *numbers;  // the record's code and operands
  size_t count, capacity;
  void (*visit)(void *visitor, const pcl_bit_record *record);
  void *visitor;
} stream;

void pcl_reject_bitcode(pcl_job *job, const char *problem) { pcl_job_fail(job, "the bitcode is damaged: %s", problem); }

static void require(const stream *s, bool condition, const char *problem) {
  if (!condition) pcl_reject_bitcode(s->job, problem);
}

static uint64_t read_fixed(stream *s, uint64_t width) {
  require(s, width <= s->end - s->at, "it is cut short, or a record overruns its block");
  uint64_t value = 0;
  for (uint64_t i = 0; i < width; i++, s->at++) value |= (uint64_t)(s->bytes[s->at / 8] >> (s->at % 8) & 1) << i;
  return value;
}

static uint64_t read_variable(stream *s, uint64_t width) {
  const uint64_t more = UINT64_C(1) << (width - 1);
  for (uint64_t value = 0, shift = 0;; shift += width - 1) {
    require(s, shift < 64, "a number has no end");
    const uint64_t piece = read_fixed(s, width);
    value |= (piece & ~more) << shift;
    if (!(piece & more)) return value;
  }
}

static void align(stream *s) { read_fixed(s, -s->at % 32); }

// Each element takes a bit at least.
static uint64_t read_length(stream *s) {
  const uint64_t length = read_variable(s, 6);
  require(s, length <= s->end - s->at, "a record overruns its block");
  return length;
}

static void add_number(stream *s, uint64_t number) {
  if (s->count == s->capacity) {
    uint64_t *grown = PCL_NEW(s->job, uint64_t, s->capacity = 2 * s->capacity + 64);
    s->numbers = s->count ? memcpy(grown, s->numbers, s->count * sizeof *grown) : grown;
  }
  s->numbers[s->count++] = number;
}

static void define_abbreviation(stream *s, abbreviations *list) {
  const uint64_t count = read_variable(s, 5);
  if (!list || list->count == MAX_ABBREVIATIONS || !count || count > MAX_FIELDS)
    pcl_reject_bitcode(s->job, "an abbreviation is malformed");
  abbreviation *defined = pcl_job_allocate(s->job, 1, sizeof *defined + (size_t)count * sizeof(field));
  for (; defined->count < count; defined->count++) {
    field *f = &defined->fields[defined->count];
    const bool is_literal = read_fixed(s, 1);
    f->encoding = is_literal ? LITERAL : read_fixed(s, 3);
    if (f->encoding <= VARIABLE) f->value = read_variable(s, is_literal ? 8 : 5);
    const bool is_valid = f->encoding == ARRAY      ? defined->count && defined->count + 2 == count
                          : f->encoding == BLOB     ? defined->count && defined->count + 1 == count
                          : f->encoding == LITERAL  ? is_literal
                          : f->encoding == VARIABLE ? f->value > 1 && f->value <= 32
                                                    : f->encoding < BLOB && f->value <= 32;
    require(s, is_valid, "an abbreviation is malformed");
  }
  list->items[list->count++] = defined;
}

static uint64_t read_scalar(stream *s, field f) {
  if (f.encoding == LITERAL) return f.value;
  return f.encoding == VARIABLE ? read_variable(s, f.value) : read_fixed(s, f.encoding == FIXED ? f.value : 6);
}

static void read_abbreviated(stream *s, const abbreviation *form) {
  for (const field *f = form->fields; f < form->fields + form->count; f++) {
    if (f->encoding == ARRAY) {
      f++;
      for (uint64_t left = read_length(s); left; left--) add_number(s, read_scalar(s, *f));
    } else if (f->encoding == BLOB) {
      uint64_t left = read_length(s);
      for (align(s); left; left--) read_fixed(s, 8);
      align(s);
    } else {
      add_number(s, read_scalar(s, *f));
    }
  }
}

static void read_record(stream *s, const abbreviations *known, uint64_t id) {
  s->count = 0;
  if (id == PLAIN_RECORD) {
    add_number(s, read_variable(s, 6));
    for (uint64_t left = read_length(s); left; left--) add_number(s, read_variable(s, 6));
    return;
  }
  require(s, id - FIRST_ABBREVIATION < known->count, "an abbreviation is not defined");
  read_abbreviated(s, known->items[id - FIRST_ABBREVIATION]);
}

// Returns its kind.
static uint64_t read_block(stream *s, uint64_t outer_kind, int depth) {
  const uint64_t kind = read_variable(s, 8), width = read_variable(s, 4), outer_end = s->end;
  align(s);
  const uint64_t length = 32 * read_fixed(s, 32);
  require(s, length <= s->end - s->at, "it is cut short, or a block overruns another");
  require(s, kind < BLOCK_KINDS && width <= 32 && depth < MAX_DEPTH, "a block is malformed");
  s->end = s->at + length;
  abbreviations known = s->of_kind[kind], *defined = kind == INFO_BLOCK ? NULL : &known;
  for (uint64_t id; (id = read_fixed(s, width)) != END_BLOCK;) {
    if (id == ENTER_BLOCK) {
      read_block(s, kind, depth + 1);
    } else if (id == DEFINE_ABBREVIATION) {
      define_abbreviation(s, defined);
    } else {
      read_record(s, &known, id);
      if (kind == INFO_BLOCK && s->numbers[0] == SET_BLOCK_RECORD)
        defined = s->count > 1 && s->numbers[1] < BLOCK_KINDS ? &s->of_kind[s->numbers[1]] : NULL;
      s->visit(s->visitor, &(pcl_bit_record){kind, outer_kind, s->numbers[0], s->numbers + 1, s->count - 1});
    }
  }
  align(s);
  require(s, s->at == s->end, "a block ends early");
  s->end = outer_end;
  return kind;
}

void pcl_walk_bitstream(pcl_job *job, pcl_bytes bitcode, void (*visit)(void *visitor, const pcl_bit_record *record),
                        void *visitor) {
  enum { WRAPPER_MAGIC = 0x0B17C0DE };
  stream *s = PCL_NEW(job, stream, 1);
  s->job = job, s->bytes = bitcode.data, s->end = 8 * (uint64_t)bitcode.size;
  s->visit = visit, s->visitor = visitor;
  if (read_fixed(s, 32) == WRAPPER_MAGIC) {
    read_fixed(s, 32);
    const uint64_t offset = read_fixed(s, 32), size = read_fixed(s, 32);
    require(s, size >= 4 && offset + size <= bitcode.size, "it is cut short");
    s->bytes += offset, s->at = 32, s->end = 8 * size;
  }
  do {
    require(s, read_fixed(s, 2) == ENTER_BLOCK, "it has no module");
  } while (read_block(s, 0, 0) != MODULE_BLOCK);
}
