#include "src/base/log.h"

#include <stdarg.h>
#include <stdio.h>

#include "src/base/settings.h"

void pcl_log(pcl_log_level level, const char *format, ...) {
  if (!pcl_host.log.receive) return;
  char message[1024];  // on the stack, since the news may be a lack of memory
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  pcl_host.log.receive((portablecl_log_level)level, message, pcl_host.log.user_data);
}

void pcl_print_error(const char *line, size_t size) { (void)fprintf(stderr, "portablecl: %.*s\n", (int)size, line); }
