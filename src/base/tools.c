#include "src/base/tools.h"

#include <string.h>

#include "src/base/arithmetic.h"
#include "src/base/memory.h"
#include "src/base/settings.h"
#include "src/base/words.h"

uint32_t pcl_tools_for_all;

uint32_t pcl_tool_of_option(const char *option) {
  static const struct {
    const char *name;
    uint32_t tool;
  } options[] = {
      {"-g", PCL_TOOL_DEBUG},
      {"-cl-portablecl-check", PCL_TOOL_CHECK_ALL},
      {"-cl-portablecl-check=bounds", PCL_TOOL_CHECK_BOUNDS},
      {"-cl-portablecl-explain", PCL_TOOL_EXPLAIN},
  };
  for (size_t i = 0; i < PCL_COUNT_OF(options); i++)
    if (strcmp(option, options[i].name) == 0) return options[i].tool;
  return 0;
}

bool pcl_tools_of_options(const char *options, uint32_t *out) {
  *out = 0;
  if (!options || (!strstr(options, "-g") && !strstr(options, "-cl-portablecl-"))) return true;
  char *word = pcl_allocate(strlen(options) + 1, 1);
  if (!word) return false;
  for (bool is_closed; pcl_next_option(&options, word, &is_closed);) *out |= pcl_tool_of_option(word);
  pcl_free(word);
  return true;
}

static bool read_switch(pcl_setting setting, uint32_t tool, const char *expected, pcl_text *log) {
  const char *value = pcl_setting_value(setting);
  if (!value || strcmp(value, "0") == 0) return true;
  if (strcmp(value, "1") != 0) {
    pcl_setting_reject(setting, expected, log);
    return false;
  }
  pcl_tools_for_all |= tool;
  return true;
}

bool pcl_tools_configure(pcl_text *log) {
  const char *check = pcl_setting_value(PCL_SETTING_CHECK);
  const bool is_bounds = check && strcmp(check, "bounds") == 0;
  pcl_tools_for_all =
      (is_bounds ? PCL_TOOL_CHECK_BOUNDS : 0) | (pcl_setting_value(PCL_SETTING_DUMP) ? PCL_TOOL_DUMP : 0);
  return (is_bounds || read_switch(PCL_SETTING_CHECK, PCL_TOOL_CHECK_ALL, "0, 1 or bounds", log)) &&
         read_switch(PCL_SETTING_DEBUG, PCL_TOOL_DEBUG, "0 or 1", log) &&
         read_switch(PCL_SETTING_EXPLAIN, PCL_TOOL_EXPLAIN, "0 or 1", log) &&
         read_switch(PCL_SETTING_PERF, PCL_TOOL_PERF, "0 or 1", log);
}
