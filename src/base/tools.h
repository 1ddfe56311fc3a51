// The tools for people who write kernels, and the options and settings that turn them on. docs/debugging.md shows each.
#ifndef PCL_BASE_TOOLS_H_
#define PCL_BASE_TOOLS_H_

#include <stdbool.h>
#include <stdint.h>

#include "src/base/text.h"

enum {
  PCL_TOOL_CHECK_BOUNDS = 1 << 0,
  PCL_TOOL_CHECK_ALL = 1 << 1,  // takes the place of the one before
  PCL_TOOL_DEBUG = 1 << 2,
  PCL_TOOL_EXPLAIN = 1 << 3,
  PCL_TOOL_DUMP = 1 << 4,
  PCL_TOOL_PERF = 1 << 5,

  PCL_CHECKING_TOOLS = PCL_TOOL_CHECK_BOUNDS | PCL_TOOL_CHECK_ALL,
  PCL_TOOLS_THAT_CHANGE_CODE = PCL_CHECKING_TOOLS | PCL_TOOL_DEBUG,
  PCL_TOOLS_WITH_LINES = PCL_TOOLS_THAT_CHANGE_CODE | PCL_TOOL_EXPLAIN,
  PCL_UNOPTIMISED_TOOLS = PCL_TOOL_CHECK_ALL | PCL_TOOL_DEBUG,
};

// The tool that a build option turns on, or 0.
uint32_t pcl_tool_of_option(const char *option);

// Those that a build's options turn on. False without memory.
bool pcl_tools_of_options(const char *options, uint32_t *out);

// Reads the settings when the library starts. False, and logged, if one makes no sense.
bool pcl_tools_configure(pcl_text *log);

// What those turn on for every program.
extern uint32_t pcl_tools_for_all;

#endif  // PCL_BASE_TOOLS_H_
