#include "src/base/log.h"

#include <stdarg.h>
#include <stdio.h>

static void (*recipient)(pcl_log_level level, const char *message, void *user_data);
static void *recipient_data;

void pcl_log_configure(void (*receive)(pcl_log_level level, const char *message, void *user_data), void *user_data) {
  recipient = receive;
  recipient_data = user_data;
}

void pcl_log(pcl_log_level level, const char *format, ...) {
  if (!recipient) return;
  char message[1024];  // on the stack, since the news may be a lack of memory
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  recipient(level, message, recipient_data);
}
