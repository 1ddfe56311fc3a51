// Dependency files, as Make and Ninja read them.
#ifndef PCL_TOOLS_CC_DEPENDENCIES_H_
#define PCL_TOOLS_CC_DEPENDENCIES_H_

#include "tools/cc/command.h"

// Appends the quoted path, after a space unless the text is empty.
void add_path_for_make(pcl_text *text, const char *path);

void write_dependencies(const command *c, const string_list *included);

#endif  // PCL_TOOLS_CC_DEPENDENCIES_H_
