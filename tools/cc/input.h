// The input files as one program, and its translation into portable modules.
#ifndef PCL_TOOLS_CC_INPUT_H_
#define PCL_TOOLS_CC_INPUT_H_

#include "src/compiler/compiler.h"
#include "tools/cc/command.h"

typedef struct input {
  const command *command;
  pcl_text text;  // the files, joined
  pcl_source_form form;
  size_t *first_lines;   // of each file, in the text
  string_list included;  // by all translations so far
} input;

input read_input(const command *c);

// An executable module. Prints the diagnostics, and ends the program if there is an error among them.
pcl_module translate(input *in, const pcl_language *language);

// Prints a log of the compiler's and clears it. Ends the program unless `status` is success.
void check_compiler(const input *in, cl_int status, pcl_text *log);

#endif  // PCL_TOOLS_CC_INPUT_H_
