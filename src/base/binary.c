#include "src/base/binary.h"

#include <string.h>

#include "src/base/arithmetic.h"

// The version must change with the layout here, and with what a portable module means.
enum { FORMAT_VERSION = 1, SECTION_ALIGNMENT = 8 };
enum { SECTION_EXTENSIONS = 1, SECTION_BITCODE = 2 };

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

size_t pcl_binary_size(const pcl_binary *binary) {
  return sizeof(file_header) + section_size(binary->extensions.size) + section_size(binary->bitcode.size);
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
  char *at = write_section((char *)out + sizeof header, SECTION_EXTENSIONS, binary->extensions);
  write_section(at, SECTION_BITCODE, binary->bitcode);
  header.checksum = checksum(out, header.size);
  memcpy(out, &header, sizeof header);
}

const char *pcl_binary_read(pcl_bytes bytes, pcl_binary *out) {
  const char *file = bytes.data;
  file_header header;
  if (bytes.size < sizeof header || memcmp(file, magic, sizeof magic) != 0) return "it is not a portablecl binary";
  memcpy(&header, file, sizeof header);
  if (header.version != FORMAT_VERSION || header.reserved) return "it is from another version of portablecl";
  if (header.size != bytes.size || bytes.size % SECTION_ALIGNMENT) return "its length is not the one it was saved with";
  if (header.checksum != checksum(file, bytes.size)) return "its checksum is wrong";

  *out = (pcl_binary){.type = header.type, .address_bits = header.address_bits};
  for (size_t at = sizeof header; at < bytes.size;) {
    section_header section;
    if (!pcl_fits(at, sizeof section, bytes.size)) return "a section is cut short";
    memcpy(&section, file + at, sizeof section);
    if (!pcl_fits(at + sizeof section, section.size, bytes.size)) return "a section is cut short";
    const pcl_bytes content = {file + at + sizeof section, section.size};
    if (section.kind == SECTION_EXTENSIONS) out->extensions = content;
    if (section.kind == SECTION_BITCODE) out->bitcode = content;
    at += section_size(section.size);
  }
  return out->extensions.data && out->bitcode.data ? NULL : "a section is missing";
}
