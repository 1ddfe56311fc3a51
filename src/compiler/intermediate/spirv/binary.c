#define SPV_ENABLE_UTILITY_CODE
#include "src/compiler/intermediate/spirv/binary.h"

#include <stdlib.h>
#include <string.h>

#include "src/base/words.h"

extern inline void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

enum { MAGIC, VERSION, GENERATOR, BOUND, HEADER_WORDS = 5 };
enum { OLDEST_VERSION = 0x10000, NEWEST_VERSION = 0x10400 };

static uint32_t *copy_words(pcl_job *job, pcl_bytes bytes) {
  const size_t count = bytes.size / sizeof(uint32_t);
  if (count < HEADER_WORDS) pcl_job_fail(job, "%zu bytes are too few for a SPIR-V module", bytes.size);
  uint32_t *words = memcpy(PCL_NEW(job, uint32_t, count), bytes.data, count * sizeof *words);
  if (words[MAGIC] == __builtin_bswap32(SpvMagicNumber)) {
    for (size_t i = 0; i < count; i++) words[i] = __builtin_bswap32(words[i]);
  }
  if (words[MAGIC] != SpvMagicNumber) pcl_job_fail(job, "the module does not start with SPIR-V's magic number");
  if (bytes.size % sizeof *words) pcl_job_fail(job, "the module's %zu bytes are not whole words", bytes.size);
  const uint32_t version = words[VERSION];
  if (version < OLDEST_VERSION || version > NEWEST_VERSION || (version & 0xFF))
    pcl_job_fail(job, "the module is SPIR-V %u.%u; 1.0 to 1.4 are supported", version >> 16, version >> 8 & 0xFF);
  return words;
}

static _Noreturn void reject(pcl_job *job, const uint32_t *words, size_t at, const char *problem) {
  pcl_job_fail(job, "Op%s at word %zu %s", pcl_spv_name(job, pcl_spv_Op_names, words[at] & SpvOpCodeMask), at, problem);
}

static pcl_spv_instruction decode(pcl_job *job, const uint32_t *words, size_t at) {
  pcl_spv_instruction inst = {.op = words[at] & SpvOpCodeMask, .position = (uint32_t)at, .operands = words + at + 1};
  bool has_result, has_type;
  SpvHasResultAndType(inst.op, &has_result, &has_type);
  const uint32_t length = words[at] >> SpvWordCountShift, head = 1U + has_type + has_result;
  if (length < head) reject(job, words, at, "is too short");
  inst.count = length - head;
  if (has_type) inst.type_id = *inst.operands++;
  if (has_result) inst.result_id = *inst.operands++;
  if ((has_type && !inst.type_id) || (has_result && (!inst.result_id || inst.result_id >= words[BOUND])))
    reject(job, words, at, "has an id that is zero, or past the module's bound");
  return inst;
}

pcl_spv_binary pcl_spv_split(pcl_job *job, pcl_bytes bytes) {
  const uint32_t *words = copy_words(job, bytes);
  const size_t word_count = bytes.size / sizeof *words;
  size_t count = 0;
  for (size_t at = HEADER_WORDS; at < word_count; at += words[at] >> SpvWordCountShift, count++) {
    const size_t length = words[at] >> SpvWordCountShift;
    if (!length || length > word_count - at) reject(job, words, at, length ? "is cut short" : "has a length of zero");
  }
  pcl_spv_instruction *instructions = PCL_NEW(job, pcl_spv_instruction, count);
  for (size_t i = 0, at = HEADER_WORDS; i < count; at += words[at] >> SpvWordCountShift)
    instructions[i++] = decode(job, words, at);
  return (pcl_spv_binary){words, word_count, words[GENERATOR] >> 16, instructions, instructions + count};
}

const char *pcl_spv_name(pcl_job *job, const char *names, uint32_t number) {
  for (pcl_word key, name; pcl_next_word(&names, &key) && pcl_next_word(&names, &name);) {
    if (strtoul(key.start, NULL, 10) == number) return pcl_job_format(job, "%.*s", (int)name.size, name.start);
  }
  return pcl_job_format(job, "%u", number);
}
