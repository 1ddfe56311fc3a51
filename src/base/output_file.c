#include "src/base/output_file.h"

#include <errno.h>

#if defined(_WIN32)
#include <direct.h>
#include <process.h>
static const char mode[] = "wbN";
static void make_folder(const char *path) { (void)_mkdir(path); }
unsigned long pcl_process_id(void) { return (unsigned long)_getpid(); }
#else
#include <sys/stat.h>
#include <unistd.h>
static const char mode[] = "wbe";
static void make_folder(const char *path) { (void)mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO); }
unsigned long pcl_process_id(void) { return (unsigned long)getpid(); }
#endif

FILE *pcl_create_output_file(const char *path) {
  FILE *file = fopen(path, mode);
  if (file) (void)setvbuf(file, NULL, _IONBF, 0);
  return file;
}

int pcl_write_whole_file(const char *folder, const char *path, pcl_bytes content) {
  make_folder(folder);
  FILE *file = pcl_create_output_file(path);
  if (!file) return errno;
  const int error = fwrite(content.data, 1, content.size, file) == content.size ? 0 : errno;
  return fclose(file) == 0 || error ? error : errno;
}
