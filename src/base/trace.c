// Each event overwrites the file's ending and brings a new one, so the file is whole however the process ends.
#include "src/base/trace.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "src/base/log.h"
#include "src/base/output_file.h"
#include "src/base/settings.h"
#include "src/base/sync.h"

static const char ending[] = "\n]}\n";
enum { ENDING_SIZE = sizeof ending - 1 };

bool pcl_is_tracing;

static FILE *file;  // under its lock; NULL after a failure
static unsigned long process;
static uint64_t opened_ns;
static atomic_uint thread_count;

static _Thread_local struct {
  const char *name;
  unsigned number;
  uint64_t opened_ns;  // of the trace that has heard of it
} this_thread;

// Of the character at `text`; 0 if it is not well-formed UTF-8.
static size_t character_size(const unsigned char *text) {
  if (text[0] < 0xC2 || text[0] > 0xF4) return text[0] < 0x80;
  const size_t size = 2 + (text[0] >= 0xE0) + (text[0] >= 0xF0);
  uint32_t code = text[0] & (0x7FU >> size);
  for (size_t i = 1; i < size; i++) {
    if ((text[i] & 0xC0) != 0x80) return 0;
    code = code << 6 | (text[i] & 0x3FU);
  }
  const bool is_shortest = size == 2 || code >= (size == 3 ? 0x800 : 0x10000);
  return is_shortest && code <= 0x10FFFF && code >> 11 != 0xD800 >> 11 ? size : 0;
}

static void put_string(pcl_text *out, const char *text) {
  pcl_text_append(out, "\"", 1);
  for (const unsigned char *at = (const unsigned char *)text; *at;) {
    const size_t size = character_size(at);
    if (!size || *at < ' ' || *at == '"' || *at == '\\')
      pcl_text_format(out, "\\u%04x", size ? *at : 0xFFFD);
    else
      pcl_text_append(out, (const char *)at, size);
    at += size ? size : 1;
  }
  pcl_text_append(out, "\"", 1);
}

static void put_microseconds(pcl_text *out, const char *key, uint64_t ns) {
  pcl_text_format(out, ",\"%s\":%" PRIu64 ".%03u", key, ns / 1000, (unsigned)(ns % 1000));
}

static void put_name(pcl_text *out, const char *kind, unsigned thread, const char *name) {
  pcl_text_format(out, "{\"ph\":\"M\",\"pid\":%lu,\"tid\":%u,\"name\":\"%s_name\",\"args\":{\"name\":", process, thread,
                  kind);
  put_string(out, name);
  pcl_text_format(out, "}}");
}

// Returns an errno value, or zero.
static int write_with_ending(pcl_text *events) {
  pcl_text_append(events, ending, ENDING_SIZE);
  if (events->truncated) return ENOMEM;
  const bool is_written = fwrite(events->data, 1, events->size, file) == events->size;
  return is_written && fseek(file, -ENDING_SIZE, SEEK_CUR) == 0 ? 0 : errno;
}

static void close_file(void) {
  if (file) (void)fclose(file);
  file = NULL;
}

// A child would write over its parent's events.
void pcl_trace_close(void) {
  close_file();
  pcl_is_tracing = false;
}

static void expand_path(const char *pattern, pcl_text *out) {
  for (const char *mark; (mark = strstr(pattern, "%p")); pattern = mark + 2)
    pcl_text_format(out, "%.*s%lu", (int)(mark - pattern), pattern, process);
  pcl_text_format(out, "%s", pattern);
}

bool pcl_trace_open(pcl_text *log) {
  const char *pattern = pcl_setting_value(PCL_SETTING_TRACE);
  if (!pattern) return true;
  process = pcl_process_id();
  opened_ns = pcl_now_ns();
  atomic_store_explicit(&thread_count, 0, memory_order_relaxed);
  pcl_text path = {0}, start = {0};
  expand_path(pattern, &path);
  pcl_text_format(&start, "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n");
  put_name(&start, "process", 0, "portablecl");
  int error = ENOMEM;
  if (!path.truncated && pcl_fork_on_child(pcl_trace_close)) {
    file = pcl_create_output_file(path.data);
    error = file ? write_with_ending(&start) : errno;
  }
  if (error) {
    pcl_text_format(log, "PORTABLECL_TRACE is \"%s\", which cannot be written: %s\n", pattern, strerror(error));
    close_file();
  }
  pcl_text_clear(&path);
  pcl_text_clear(&start);
  return pcl_is_tracing = !error;
}

void pcl_trace_name_thread(const char *name) { this_thread.name = name; }

static void introduce_thread(pcl_text *out) {
  this_thread.opened_ns = opened_ns;
  this_thread.number = atomic_fetch_add_explicit(&thread_count, 1, memory_order_relaxed) + 1;
  pcl_text_format(out, ",\n");
  put_name(out, "thread", this_thread.number, this_thread.name ? this_thread.name : "application");
}

void pcl_trace_slice(const char *category, const char *name, uint64_t start_ns, const pcl_trace_detail *details) {
  const uint64_t end_ns = pcl_now_ns();
  pcl_text out = {0};
  if (this_thread.opened_ns != opened_ns) introduce_thread(&out);
  pcl_text_format(&out, ",\n{\"ph\":\"X\",\"pid\":%lu,\"tid\":%u,\"cat\":\"%s\",\"name\":", process, this_thread.number,
                  category);
  put_string(&out, name);
  put_microseconds(&out, "ts", start_ns - opened_ns);
  put_microseconds(&out, "dur", end_ns - start_ns);
  pcl_text_format(&out, ",\"args\":{");
  for (const pcl_trace_detail *detail = details; detail->name; detail++) {
    pcl_text_format(&out, "%s\"%s\":", detail == details ? "" : ",", detail->name);
    put_string(&out, detail->text);
  }
  pcl_text_format(&out, "}}");

  pcl_acquire(pcl_lock_of((const void *)&file));
  const int error = file ? write_with_ending(&out) : 0;
  if (error) close_file();
  pcl_unlock(pcl_lock_of((const void *)&file));
  if (error) pcl_log(PCL_LOG_WARNING, "the trace stops here: %s", strerror(error));
  pcl_text_clear(&out);
}
