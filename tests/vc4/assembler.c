#include "tests/vc4/assembler.h"

#include <stdlib.h>

#include "src/base/vc4/instruction.h"
#include "src/base/vc4/names.h"
#include "tests/support/test.h"

typedef struct part {
  const char *words[4];  // the mnemonic, then the operands
  const char *suffix;
  bool sets_flags;
} part;

typedef struct line {
  pcl_vc4_instruction instruction;
  const part *alu_parts[2];
  const char *unused_reads[2];
  int alu_count, unused_read_count;
} line;

static bool is(const char *a, const char *b) { return strcmp(a, b) == 0; }

static int find(const char *name, const char *const *names, int count) {
  for (int i = 0; i < count; i++) {
    if (is(name, names[i])) return i;
  }
  return -1;
}

static int known(int code, const char *name) {
  CHECK_MESSAGE(code >= 0, "cannot assemble \"%s\"", name);
  return code;
}

static int find_address(const char *name, int file, bool is_written) {
  for (int address = 0; address < 64; address++) {
    if (is(name, pcl_vc4_address_name(file, address, is_written).text)) return address;
  }
  return -1;
}

static uint32_t number(const char *text) { return (uint32_t)strtoll(text, NULL, 0); }

static bool is_in_both_files(const char *name) {
  return find_address(name, PCL_VC4_FILE_A, false) >= 0 && find_address(name, PCL_VC4_FILE_B, false) >= 0;
}

static int select_source(pcl_vc4_instruction *instruction, const char *name) {
  if (name[0] == 'r' && name[1] <= '5') return name[1] - '0';
  const bool has_immediate = instruction->signal == PCL_VC4_SMALL_IMMEDIATE;
  for (int file = 0; file < 2 - has_immediate; file++) {
    const int address = find_address(name, file, false);
    if (address < 0 || (instruction->reads[file] != PCL_VC4_NOWHERE && instruction->reads[file] != address)) continue;
    instruction->reads[file] = address;
    return PCL_VC4_FROM_A + file;
  }
  for (int code = 0; code < 64; code++) {
    if (!is(name, pcl_vc4_small_immediate_name(code).text)) continue;
    if (has_immediate && instruction->reads[PCL_VC4_FILE_B] != code) continue;
    CHECK(has_immediate || (instruction->signal == PCL_VC4_NO_SIGNAL && instruction->reads[1] == PCL_VC4_NOWHERE));
    instruction->signal = PCL_VC4_SMALL_IMMEDIATE;
    instruction->reads[PCL_VC4_FILE_B] = code;
    return PCL_VC4_FROM_B;
  }
  return known(-1, name);
}

// What either file can read takes the one that is left.
static void place_sources(line *line, bool in_both_files) {
  for (int i = 0; i < line->alu_count; i++) {
    for (int k = 0; k < 2 && line->alu_parts[i]->words[2]; k++) {
      const char *name = line->alu_parts[i]->words[line->alu_parts[i]->words[3] ? 2 + k : 2];
      if (is_in_both_files(name) != in_both_files) continue;
      line->instruction.alus[i].inputs[k] = select_source(&line->instruction, name);
    }
  }
  for (int i = 0; i < line->unused_read_count; i++) {
    if (is_in_both_files(line->unused_reads[i]) == in_both_files)
      select_source(&line->instruction, line->unused_reads[i]);
  }
}

static void place_destinations(line *line) {
  pcl_vc4_instruction *instruction = &line->instruction;
  const char *names[2] = {"-", "-"};
  for (int i = 0; i < line->alu_count; i++) {
    if (line->alu_parts[i]->words[1]) names[i] = line->alu_parts[i]->words[1];
    instruction->swaps_files |= find_address(names[i], i, true) < 0;
  }
  for (int i = 0; i < 2; i++) {
    instruction->alus[i].write = known(find_address(names[i], pcl_vc4_file_written(instruction, i), true), names[i]);
  }
}

static int find_operation(const char *name, int alu) {
  if (is(name, "mov")) return alu ? PCL_VC4_V8MIN : PCL_VC4_OR;
  for (int i = alu * PCL_VC4_MUL_NOP; i < (alu ? PCL_VC4_OPERATIONS : PCL_VC4_MUL_NOP); i++) {
    if (pcl_vc4_operations[i].name && is(name, pcl_vc4_operations[i].name)) return i;
  }
  return known(-1, name);
}

static void read_alu(line *line, const part *part) {
  CHECK(line->alu_count < 2);
  pcl_vc4_instruction *instruction = &line->instruction;
  const char *name = part->words[0];
  const int index = line->alu_count++, load = find(name, pcl_vc4_load_names, 8);
  line->alu_parts[index] = part;
  if (is(name, "link")) return;
  if (is(name, "brr") || is(name, "bra")) {
    instruction->signal = PCL_VC4_BRANCH;
    instruction->is_relative = is(name, "brr");
    instruction->branch_condition = known(find(part->suffix, pcl_vc4_branch_suffixes, 16), part->suffix);
    instruction->immediate = number(part->words[2]);
    instruction->adds_register = part->words[3];
    instruction->branch_register = part->words[3] ? known(find_address(part->words[3], 0, false), part->words[3]) : 0;
    return;
  }
  if (load >= 0 || is(name, "sacq") || is(name, "srel")) {
    instruction->signal = PCL_VC4_LOAD;
    instruction->load = load >= 0 ? load : PCL_VC4_LOAD_SEMAPHORE;
    instruction->immediate = number(part->words[2]) | (is(name, "sacq") ? PCL_VC4_ACQUIRE : 0);
  } else {
    instruction->alus[index].operation = find_operation(name, index);
  }
  if (part->words[1])
    instruction->alus[index].condition = known(find(part->suffix, pcl_vc4_condition_suffixes, 8), name);
  instruction->sets_flags |= part->sets_flags;
}

static void read_part(line *line, const part *part) {
  pcl_vc4_instruction *instruction = &line->instruction;
  const char *name = part->words[0], *operand = part->words[1];
  const int signal = find(name, pcl_vc4_signal_names, 16);
  if (signal >= 0) {
    instruction->signal = signal;
  } else if (is(name, "read")) {
    line->unused_reads[line->unused_read_count++] = operand;
  } else if (is(name, "rotate")) {
    instruction->signal = PCL_VC4_SMALL_IMMEDIATE;
    instruction->reads[PCL_VC4_FILE_B] = PCL_VC4_ROTATE + number(operand);
  } else if (strstr(name, "pack")) {
    *(name[0] == 'u' ? &instruction->unpack : &instruction->pack) =
        known(find(operand, pcl_vc4_pack_names, 16), operand);
    instruction->packs_colour = strchr(name, '_');
  } else {
    read_alu(line, part);
  }
}

// `suffix` gets a copy of the condition.
static part split(char *text, char suffix[16]) {
  part part = {.suffix = suffix};
  char *rest, *mnemonic = strtok_r(text, " ,", &rest), *flags = strstr(mnemonic, ".setf");
  if ((part.sets_flags = flags)) *flags = 0;
  char *dot = strchrnul(mnemonic, '.');
  CHECK(memccpy(suffix, dot, 0, 16));
  *dot = 0;
  part.words[0] = mnemonic;
  for (int i = 1; i < 4; i++) part.words[i] = strtok_r(NULL, " ,", &rest);
  return part;
}

uint64_t assemble_one(const char *source) {
  char text[256], suffixes[8][16], *rest = text;
  CHECK(memccpy(text, source, 0, sizeof text));
  part parts[8];
  line line = {.instruction = pcl_vc4_nop()};
  for (int i = 0; rest && i < 8; i++) {
    parts[i] = split(strsep(&rest, ";"), suffixes[i]);
    read_part(&line, &parts[i]);
  }
  place_destinations(&line);
  if (pcl_vc4_computes(&line.instruction)) {
    place_sources(&line, false);
    place_sources(&line, true);
  }
  uint64_t word;
  CHECK(pcl_vc4_encode(&line.instruction, &word));
  return word;
}

size_t assemble(const char *source, uint64_t *words, size_t capacity) {
  size_t labels[10] = {0}, count = 0;
  for (int pass = 0; pass < 2; pass++) {
    char *copy = strdup(source), *rest = copy;
    for (count = 0; rest;) {
      const char *text = strsep(&rest, "|\n");
      text += strspn(text, " ");
      if (!text[0]) continue;
      if (text[1] == ':') {
        labels[text[0] - '0'] = count;
        continue;
      }
      CHECK(count < capacity);
      if (pass) words[count] = assemble_one(text);
      const char *label = strchr(text, '@');
      if (pass && label) {
        words[count] |= (uint32_t)((labels[label[1] - '0'] - count) * PCL_VC4_INSTRUCTION_BYTES - PCL_VC4_LINK_BYTES);
      }
      count++;
    }
    free(copy);
  }
  return count;
}
