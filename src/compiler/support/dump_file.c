#include "src/compiler/support/dump_file.h"

#include <string.h>

#include "src/base/output_file.h"
#include "src/base/settings.h"

const char *pcl_dump_file(pcl_job *job, const char *name, pcl_bytes content) {
  const char *folder = pcl_setting_value(PCL_SETTING_DUMP);
  char *path = pcl_job_format(job, "%s/%s", folder, name);
  for (char *at = path + strlen(folder) + 1; *at; at++)
    if ((unsigned char)*at <= ' ' || strchr("/\\:*?\"<>|", *at)) *at = '_';
  const int error = pcl_write_whole_file(folder, path, content);
  if (error) pcl_job_fail(job, "cannot write '%s' for PORTABLECL_DUMP: %s", path, strerror(error));
  return path;
}
