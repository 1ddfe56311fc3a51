// An input is a format, a zero byte and the arguments. Eight bytes of them that start with 'S' become a string.
#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/memory.h"
#include "src/base/printf.h"
#include "tests/fuzz/target.h"

enum { SLOT_SIZE = 8, MAX_ARGUMENTS_SIZE = 64 * SLOT_SIZE };

#define SEED(text) {(text), sizeof(text) - 1}

static void list_seeds(void (*take)(pcl_bytes seed)) {
  static const pcl_bytes seeds[] = {
      SEED("plain 100%%\n"),
      SEED("%-+6.3d|%#o|%05X|%hhu|%lx\0aaaaaaaabbbbbbbbccccccccddddddddeeeeeeee"),
      SEED("%f %8.2e %G %a\0aaaaaaaabbbbbbbbccccccccdddddddd"),
      SEED("%3c|%10.2s|%p\0aaaaaaaaSSSSSSSScccccccc"),
      SEED("%v4hhd %#v2hlx %.1v3hf %v2lg\0aaaaaaaabbbbbbbbccccccccddddddddeeeeeeee"),
  };
  for (size_t i = 0; i < PCL_COUNT_OF(seeds); i++) take(seeds[i]);
}

static bool parse(pcl_bytes input) {
  char *format = strndup(input.data, input.size);
  const size_t start = pcl_min(strlen(format) + 1, input.size), size = pcl_min(input.size - start, MAX_ARGUMENTS_SIZE);
  char *arguments = pcl_duplicate((const char *)input.data + start, size);
  uint64_t pointers = 0;
  for (size_t slot = 0; slot < size / SLOT_SIZE; slot++) {
    const uint64_t address = (uintptr_t)"a string";
    if (arguments[slot * SLOT_SIZE] != 'S') continue;
    memcpy(arguments + slot * SLOT_SIZE, &address, sizeof address);
    pointers |= UINT64_C(1) << slot;
  }

  pcl_text text = {0};
  const bool is_accepted = pcl_printf_format(&text, format, (pcl_bytes){arguments, size}, pointers);
  const size_t plain_size = strcspn(format, "%");
  REQUIRE(strncmp(pcl_text_string(&text), format, plain_size) == 0);
  REQUIRE(format[plain_size] || (is_accepted && text.size == plain_size));
  pcl_text_clear(&text);
  pcl_free(arguments);
  free(format);
  return is_accepted;
}

const fuzz_target printf_target = {list_seeds, parse};
