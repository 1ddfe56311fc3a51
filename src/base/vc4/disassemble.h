// VideoCore IV instructions as text. The add ALU comes first, then the mul ALU, then whatever else there is:
//
//   fadd.ifz.setf ra1, r0, ra2; v8min r1, r2, r2; rotate 3; unpack 16a
#ifndef PCL_BASE_VC4_DISASSEMBLE_H_
#define PCL_BASE_VC4_DISASSEMBLE_H_

#include "src/base/text.h"
#include "src/base/vc4/instruction.h"

// Appends one line, without its end. Any word has a text.
void pcl_vc4_disassemble(uint64_t word, pcl_text *text);

// Appends a line for each instruction, with its offset and word, and where a relative branch leads.
void pcl_vc4_list(const uint64_t *words, size_t count, pcl_text *text);

#endif  // PCL_BASE_VC4_DISASSEMBLE_H_
