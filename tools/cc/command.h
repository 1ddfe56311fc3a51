// What the command line asks for.
#ifndef PCL_TOOLS_CC_COMMAND_H_
#define PCL_TOOLS_CC_COMMAND_H_

#include "src/compiler/targets/cpu/platform.h"
#include "tools/cc/support.h"

typedef enum product { OBJECT, BINARY, NOTHING } product;

typedef struct command {
  string_list inputs;
  const char *output;
  product product;
  const char *options;  // as clBuildProgram takes them, with the inputs' folders ahead of any -I
  const char *name;     // of the descriptor
  const pcl_cpu_platform *platform;
  uint32_t levels;          // a bit for each pcl_cpu_level
  const char *dump_folder;  // may be NULL
  bool for_cpu, for_vc4;
  string_list specialisations;
  struct dependency_request {
    const char *path;  // NULL if no file is wanted
    pcl_text targets;  // quoted for Make
    bool adds_empty_rules;
  } dependencies;
} command;

// Ends the program on an error, and after --help or --version.
command parse_command(int count, char **arguments);

#endif  // PCL_TOOLS_CC_COMMAND_H_
