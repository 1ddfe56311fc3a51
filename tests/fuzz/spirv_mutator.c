// libFuzzer's own changes nearly always spoil the lengths of instructions, and so get no further than that check.
#include <spirv/unified1/spirv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

enum { BOUND = 3, HEADER_WORDS = 5, CORE_OPCODES = SpvOpPtrDiff + 1 };

static size_t below(unsigned *seed, size_t limit) { return (size_t)rand_r(seed) % limit; }
static size_t length_at(const uint32_t *words, size_t at) { return words[at] >> SpvWordCountShift; }

// Zero if there is no whole instruction.
static size_t pick_instruction(const uint32_t *words, size_t count, unsigned *seed) {
  size_t picked = 0, seen = 0;
  for (size_t at = HEADER_WORDS; at < count && length_at(words, at) && at + length_at(words, at) <= count;) {
    if (below(seed, ++seen) == 0) picked = at;
    at += length_at(words, at);
  }
  return picked;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  uint32_t *words = (uint32_t *)data;
  const size_t count = size / sizeof *words;
  const size_t at = pick_instruction(words, count, &seed), other = pick_instruction(words, count, &seed);
  if (!at || below(&seed, 8) == 0) return LLVMFuzzerMutate(data, size, max_size);
  const size_t length = length_at(words, at), bytes = length * sizeof *words, rest = size - at * sizeof *words;
  uint32_t *operand = &words[at + (length > 1 ? 1 + below(&seed, length - 1) : 0)];
  switch (below(&seed, 8)) {
    case 0: words[at] = (words[at] & ~SpvOpCodeMask) | (uint32_t)below(&seed, CORE_OPCODES); return size;
    case 1: words[at] += (uint32_t)below(&seed, 9) - 4; return size;
    case 2: *operand = (uint32_t)below(&seed, (size_t)words[BOUND] + 1); return size;
    case 3: *operand += (uint32_t)below(&seed, 9) - 4; return size;
    case 4: *operand = words[other + below(&seed, length_at(words, other))]; return size;
    case 5: *operand ^= 1U << below(&seed, 32); return size;
    case 6: memmove(words + at, words + at + length, rest - bytes); return size - bytes;
    default:
      if (size + bytes > max_size) return size;
      memmove(words + at + length, words + at, rest);
      if (length > 2) words[at + 2] = words[BOUND]++;  // which is where most have their result
      return size + bytes;
  }
}
