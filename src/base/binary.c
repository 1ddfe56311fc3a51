#include "src/base/binary.h"

#include <string.h>

#include "src/base/arithmetic.h"

// The version must change with the layout here, and with what a portable module means. Every older one still loads.
enum { OLDEST_VERSION = 1, FORMAT_VERSION = 2, SECTION_ALIGNMENT = 8 };
enum { SECTION_EXTENSIONS = 1, SECTION_BITCODE = 2, SECTION_KERNEL_TABLE = 3, SECTION_CODE = 4 };

static const char magic[8] = {'\x89', 'P', 'C', 'L', '\r', '\n', '\x1A', '\n'};

typedef struct file_header {
  char magic[8];
  uint32_t version, reserved;
  uint64_t checksum;  // of all that follows it
  uint64_t size;
  uint32_t type, address_bits;
} file_header;

typedef struct section_header {
  uint64_t kind, size;
} section_header;

// Each step is a bijection of the state, so damage within any one word always shows.
static uint64_t checksum(const char *file, size_t size) {
  uint64_t sum = 0;
  for (size_t at = offsetof(file_header, size); at < size; at += sizeof sum) {
    uint64_t word;
    memcpy(&word, file + at, sizeof word);
    sum = (sum ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    sum ^= sum >> 32;
  }
  return sum;
}

static size_t section_size(size_t content_size) {
  return sizeof(section_header) + pcl_round_up(content_size, SECTION_ALIGNMENT);
}

// NULL for a kind that is unknown.
static pcl_bytes *section_of(pcl_binary *binary, uint64_t kind) {
  switch (kind) {
    case SECTION_EXTENSIONS: return &binary->extensions;
    case SECTION_BITCODE: return &binary->bitcode;
    case SECTION_KERNEL_TABLE: return &binary->kernel_table;
    case SECTION_CODE: return &binary->code;
    default: return NULL;
  }
}

size_t pcl_binary_size(const pcl_binary *binary) {
  pcl_binary copy = *binary;
  size_t size = sizeof(file_header);
  for (uint64_t kind = SECTION_EXTENSIONS; section_of(&copy, kind); kind++)
    if (section_of(&copy, kind)->data) size += section_size(section_of(&copy, kind)->size);
  return size;
}

void pcl_binary_seal(void *file, size_t size) {
  const uint64_t sum = checksum(file, size);
  memcpy((char *)file + offsetof(file_header, checksum), &sum, sizeof sum);
}

static char *write_section(char *at, uint64_t kind, pcl_bytes content) {
  const section_header header = {kind, content.size};
  memset(at, 0, section_size(content.size));
  memcpy(at, &header, sizeof header);
  memcpy(at + sizeof header, content.data, content.size);
  return at + section_size(content.size);
}

void pcl_binary_write(const pcl_binary *binary, void *out) {
  file_header header = {.version = FORMAT_VERSION,
                        .size = pcl_binary_size(binary),
                        .type = binary->type,
                        .address_bits = binary->address_bits};
  memcpy(header.magic, magic, sizeof magic);
  memcpy(out, &header, sizeof header);
  char *at = (char *)out + sizeof header;
  pcl_binary copy = *binary;
  for (uint64_t kind = SECTION_EXTENSIONS; section_of(&copy, kind); kind++)
    if (section_of(&copy, kind)->data) at = write_section(at, kind, *section_of(&copy, kind));
  pcl_binary_seal(out, header.size);
}

const char *pcl_binary_check_header(pcl_bytes bytes) {
  file_header header;
  if (bytes.size < sizeof header || memcmp(bytes.data, magic, sizeof magic) != 0)
    return "it is not a portablecl binary";
  memcpy(&header, bytes.data, sizeof header);
  if (header.version < OLDEST_VERSION || header.version > FORMAT_VERSION || header.reserved)
    return "it is from a later version of portablecl";
  if (header.size != bytes.size || bytes.size % SECTION_ALIGNMENT) return "its length is not the one it was saved with";
  return NULL;
}

const char *pcl_binary_read(pcl_bytes bytes, pcl_binary *out) {
  const char *file = bytes.data, *fault = pcl_binary_check_header(bytes);
  if (fault) return fault;
  file_header header;
  memcpy(&header, file, sizeof header);
  if (header.checksum != checksum(file, bytes.size)) return "its checksum is wrong";

  *out = (pcl_binary){.type = header.type, .address_bits = header.address_bits};
  for (size_t at = sizeof header; at < bytes.size;) {
    section_header section;
    if (!pcl_fits(at, sizeof section, bytes.size)) return "a section is cut short";
    memcpy(&section, file + at, sizeof section);
    if (!pcl_fits(at + sizeof section, section.size, bytes.size)) return "a section is cut short";
    pcl_bytes *content = section_of(out, section.kind);
    if (content) *content = (pcl_bytes){file + at + sizeof section, section.size};
    at += section_size(section.size);
  }
  return out->extensions.data && (out->bitcode.size || (out->kernel_table.size && out->code.size))
             ? NULL
             : "a section is missing";
}
