#include "src/base/vc4/disassemble.h"
#include "src/base/vc4/effects.h"
#include "src/base/vc4/hazards.h"
#include "tests/vc4/assembler.h"
#include "tests/vc4/bench.h"

static const char *text_of(uint64_t word, pcl_text *text) {
  pcl_text_clear(text);
  pcl_vc4_disassemble(word, text);
  return pcl_text_string(text);
}

TEST(known_words_have_their_text) {
  static const struct {
    uint64_t word;
    const char *text;
  } cases[] = {{0x100009e7009e7000, "nop"},
               {0x300009e7009e7000, "nop; thrend"},
               {0xa00009e7009e7000, "nop; ldtmu0"},
               {0x1002022715827d80, "or ra8, unif, unif"},
               {0xe00217a700000040, "ldi rb30, 0x40"},
               {0xe80209e700000019, "sacq -, 9"},
               {0xf00809e700000600, "brr.allz -, 1536"},
               {0xd2046061810b3192, "fadd.ifz.setf ra1, r0, ra2; v8min r1, r2, r2; rotate 3; unpack 16a"}};
  pcl_text text = {0};
  for (size_t i = 0; i < PCL_COUNT_OF(cases); i++) {
    CHECK_STRING(text_of(cases[i].word, &text), cases[i].text);
    CHECK_EQ(assemble_one(cases[i].text), cases[i].word);
  }
}

TEST(every_word_encodes_back_and_has_a_text) {
  pcl_text text = {0};
  for (int i = 0; i < 20000; i++) {
    const uint64_t word = random_word();
    const pcl_vc4_instruction instruction = pcl_vc4_decode(word);
    uint64_t again;
    CHECK(pcl_vc4_encode(&instruction, &again));
    CHECK_EQ(again, word);
    CHECK(*text_of(word, &text));
  }
}

TEST(the_text_of_a_legal_instruction_assembles_to_its_equal) {
  pcl_text text = {0}, text_again = {0};
  for (int legal = 0; legal < 3000;) {
    const uint64_t modes = (uint64_t)0xff << 52, word = random_word() & (legal % 2 ? ~modes : UINT64_MAX);
    const pcl_vc4_instruction instruction = pcl_vc4_decode(word);
    if (pcl_vc4_check_codes(&instruction) || pcl_vc4_check_combination(&instruction)) continue;
    legal++;
    const uint64_t word_again = assemble_one(text_of(word, &text));
    CHECK_STRING(text_of(word_again, &text_again), text.data);
    const pcl_vc4_instruction again = pcl_vc4_decode(word_again);
    const pcl_vc4_footprint before = pcl_vc4_footprint_of(&instruction), after = pcl_vc4_footprint_of(&again);
    CHECK_MESSAGE(!memcmp(&before, &after, sizeof before), "%s changed its footprint", text.data);
    CHECK(again.immediate == instruction.immediate && again.sets_flags == instruction.sets_flags);
    CHECK(again.pack == instruction.pack && again.unpack == instruction.unpack);
    for (int i = 0; i < 2; i++) {
      CHECK(again.alus[i].operation == instruction.alus[i].operation &&
            again.alus[i].write == instruction.alus[i].write);
    }
  }
}

TEST(a_field_that_does_not_fit_is_refused) {
  uint64_t word;
  pcl_vc4_instruction instruction = pcl_vc4_nop();
  instruction.alus[PCL_VC4_ADD_ALU].operation = PCL_VC4_FMUL;
  CHECK(!pcl_vc4_encode(&instruction, &word));
  instruction = pcl_vc4_nop();
  instruction.alus[PCL_VC4_MUL_ALU].operation = PCL_VC4_FADD;
  CHECK(!pcl_vc4_encode(&instruction, &word));
  instruction = pcl_vc4_nop();
  instruction.reads[PCL_VC4_FILE_B] = 64;
  CHECK(!pcl_vc4_encode(&instruction, &word));
}

TEST(a_branch_made_from_a_nop_encodes) {
  pcl_vc4_instruction branch = pcl_vc4_nop();
  branch.signal = PCL_VC4_BRANCH;
  branch.is_relative = true;
  branch.immediate = 0x600;
  uint64_t word;
  CHECK(!pcl_vc4_check_combination(&branch));
  CHECK(pcl_vc4_encode(&branch, &word));
  CHECK_EQ(word, 0xf00809e700000600);
}

TEST(small_immediates_are_found_by_value) {
  const uint32_t values[][2] = {{15, 15},         {16, -16},        {31, -1},        {32, 0x3f800000},
                                {39, 0x43000000}, {40, 0x3b800000}, {47, 0x3f000000}};
  for (size_t i = 0; i < PCL_COUNT_OF(values); i++) CHECK_EQ(pcl_vc4_find_small_immediate(values[i][1]), values[i][0]);
  CHECK_EQ(pcl_vc4_find_small_immediate(16), -1);
  CHECK_EQ(pcl_vc4_small_immediate(PCL_VC4_ROTATE + 3), (uint32_t)-13);
}

TEST(effects_name_what_an_instruction_depends_on) {
  const pcl_vc4_instruction instruction =
      pcl_vc4_decode(assemble_one("add.ifz.setf rb3, ra2, r1; mov recip, r2; rotate r5"));
  const pcl_vc4_effects effects = pcl_vc4_effects_of(&instruction);
  CHECK(effects.reads[PCL_VC4_FILE_A] == PCL_VC4_AT(2) && !effects.reads[PCL_VC4_FILE_B]);
  CHECK(effects.writes[PCL_VC4_FILE_A] == PCL_VC4_AT(PCL_VC4_SFU_RECIPROCAL));
  CHECK(effects.writes[PCL_VC4_FILE_B] == PCL_VC4_AT(3));
  CHECK_EQ(effects.accumulators_read, 1 << 1 | 1 << 2 | 1 << 5);
  CHECK_EQ(effects.accumulators_written, 1 << 4);
  CHECK(effects.reads_flags && effects.sets_flags);
}

TEST(a_listing_shows_where_branches_lead) {
  uint64_t words[2];
  pcl_text text = {0};
  pcl_vc4_list(words, assemble("1:|nop|brr -, @1", words, 2), &text);
  CHECK_STRING(text.data, "0000  100009e7009e7000  nop\n0008  f0f809e7ffffffd8  brr -, -40  # to 0000\n");
}
