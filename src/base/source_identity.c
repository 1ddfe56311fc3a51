#include "src/base/source_identity.h"

#include <stdlib.h>

#include "src/base/file.h"
#include "src/base/memory.h"
#include "src/base/record.h"
#include "src/base/words.h"

bool pcl_digest_source(pcl_bytes text, pcl_digest *out) {
  if (memchr(text.data, '\0', text.size)) {
    *out = pcl_digest_add((pcl_digest){0}, text);
    return true;
  }
  static const char mark[] = "\xEF\xBB\xBF";
  const size_t mark_size = strlen(mark);
  const char *in = text.data;
  char *plain = pcl_allocate(text.size + 1, 1);
  if (!plain) return false;
  size_t size = 0;
  for (size_t at = 0; at < text.size;) {
    const bool starts_line = !size || plain[size - 1] == '\n';
    if (starts_line && text.size - at >= mark_size && memcmp(in + at, mark, mark_size) == 0) {
      at += mark_size;
      continue;
    }
    const char *newline = memchr(in + at, '\n', text.size - at);
    const size_t end = newline ? (size_t)(newline - in) : text.size;
    const size_t length = end - at - (end > at && in[end - 1] == '\r');
    memcpy(plain + size, in + at, length);
    size += length;
    plain[size++] = '\n';
    at = end + 1;
  }
  while (size && plain[size - 1] == '\n') size--;
  *out = pcl_digest_add((pcl_digest){0}, (pcl_bytes){plain, size});
  pcl_free(plain);
  return true;
}

static bool is_option(const char *word, char letter) { return word[0] == '-' && word[1] == letter; }
static bool is_about_macro(const char *word) { return is_option(word, 'D') || is_option(word, 'U'); }

// The macro or the setting that an option is about. Only options with one subject can override each other.
static pcl_word subject_of(const char *word) {
  if (is_about_macro(word)) word += 2;
  return (pcl_word){word, strcspn(word, "=(")};
}

// Words lie in the order in which they were given.
static int by_subject(const void *left, const void *right) {
  const char *a = *(const char *const *)left, *b = *(const char *const *)right;
  const pcl_word x = subject_of(a), y = subject_of(b);
  const int order = strncmp(x.start, y.start, x.size < y.size ? x.size : y.size);
  if (order) return order;
  if (x.size != y.size) return x.size < y.size ? -1 : 1;
  return (a > b) - (a < b);
}

static void append_for_shell(pcl_text *text, const char *word) {
  static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=_";
  const char *quote = word[strspn(word, plain)] ? "'" : "";
  pcl_text_format(text, "%s%s", text->size ? " " : "", quote);
  for (; *word; word++) pcl_text_append(text, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
  pcl_text_format(text, "%s", quote);
}

// Joins -D, -I and -U to values that stand apart. Returns how many words there are.
static size_t split(const char *options, char *characters, const char **words) {
  size_t count = 0;
  for (bool is_closed; pcl_next_option(&options, characters, &is_closed);) {
    const char *word = words[count++] = characters;
    if ((is_about_macro(word) || is_option(word, 'I')) && !word[2])
      pcl_next_option(&options, characters + 2, &is_closed);
    characters += strlen(word) + 1;
  }
  return count;
}

static void sort_out(const char **words, size_t count, pcl_option_identity *out) {
  for (size_t i = 0; i < count; i++)
    if (is_option(words[i], 'I')) pcl_put_string(&out->folders, words[i] + 2);
  qsort((void *)words, count, sizeof *words, by_subject);
  for (size_t i = 0; i < count; i++) {
    const bool repeats = i && strcmp(words[i], words[i - 1]) == 0;
    const bool only_informs =
        pcl_has_word("-cl-kernel-arg-info -cl-portablecl-explain -g -w -Werror -x spir -spir-std=1.2", words[i]);
    if (!repeats && !only_informs && !is_option(words[i], 'I')) append_for_shell(&out->significant, words[i]);
  }
}

bool pcl_identify_options(const char *options, pcl_option_identity *out) {
  *out = (pcl_option_identity){0};
  const size_t length = options ? strlen(options) : 0;
  if (!length) return true;
  char *characters = pcl_allocate(length + 1, 1);
  const char **words = (const char **)pcl_allocate(length / 2 + 1, sizeof *words);
  const bool has_room = characters && words;
  if (has_room) sort_out(words, split(options, characters, words), out);
  pcl_free(characters);
  pcl_free((const void *)words);
  return has_room && !out->significant.truncated && !out->folders.truncated;
}

void pcl_option_identity_clear(pcl_option_identity *identity) {
  pcl_text_clear(&identity->significant);
  pcl_text_clear(&identity->folders);
}

// NULL if it is not below.
static const char *path_below(const char *folder, const char *path) {
  size_t length = strlen(folder);
  while (length && folder[length - 1] == '/') length--;
  if (strncmp(path, folder, length) == 0 && path[length] == '/') return path + length + strspn(path + length, "/");
  return strcmp(folder, ".") == 0 && path[0] != '/' && path[0] != '.' ? path : NULL;
}

// Where folders lie within each other, there is no telling which of them it was found through.
void pcl_note_included_file(pcl_text *record, const pcl_option_identity *options, const char *path, pcl_bytes content) {
  pcl_digest digest;
  record->truncated |= !pcl_digest_source(content, &digest);
  const size_t size_before = record->size;
  for (pcl_reader folders = {.rest = pcl_record_bytes(&options->folders)}; folders.rest.size;) {
    const char *name = path_below(pcl_take_string(&folders), path);
    if (!name) continue;
    pcl_put_string(record, name);
    PCL_PUT(record, digest);
  }
  if (record->size != size_before) return;
  pcl_put_string(record, path);
  PCL_PUT(record, digest);
}

// The working folder comes last.
static pcl_file find_included_file(const char *name, const pcl_option_identity *options) {
  for (pcl_reader folders = {.rest = pcl_record_bytes(&options->folders)}; name[0] != '/' && folders.rest.size;) {
    pcl_text path = {0};
    pcl_text_format(&path, "%s/%s", pcl_take_string(&folders), name);
    const pcl_file file = pcl_read_file(pcl_text_string(&path));
    pcl_text_clear(&path);
    if (file.content.data) return file;
  }
  return pcl_read_file(name);
}

bool pcl_has_included_file_changed(pcl_bytes record, const pcl_option_identity *options) {
  bool differs = false;
  for (pcl_reader reader = {.rest = record}; !differs && reader.rest.size;) {
    const pcl_file file = find_included_file(pcl_take_string(&reader), options);
    pcl_digest expected, found;
    PCL_TAKE(&reader, expected);
    differs = file.content.data && !(pcl_digest_source(file.content, &found) && pcl_digests_equal(found, expected));
    pcl_free(file.content.data);
  }
  return differs;
}
