// Reads the disassembler's text back, so that tests can be written in it. What it cannot read fails the test.
#ifndef PCL_TESTS_VC4_ASSEMBLER_H_
#define PCL_TESTS_VC4_ASSEMBLER_H_

#include <stddef.h>
#include <stdint.h>

// Lines end in a newline or '|'. Beyond the disassembler's text, `mov x, y` is `or x, y, y` or the mul ALU's `v8min`,
// a line `N:` with a digit is a label, and `@N` is its distance for `brr`. Returns the number of instructions.
size_t assemble(const char *source, uint64_t *words, size_t capacity);

uint64_t assemble_one(const char *source);

#endif  // PCL_TESTS_VC4_ASSEMBLER_H_
