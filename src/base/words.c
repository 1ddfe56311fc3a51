#include "src/base/words.h"

#include <string.h>

static const char separators[] = " ,";

bool pcl_next_word(const char **list, pcl_word *out) {
  out->start = *list + strspn(*list, separators);
  out->size = strcspn(out->start, separators);
  *list = out->start + out->size;
  return out->size > 0;
}

bool pcl_word_is(pcl_word word, const char *name) {
  return strlen(name) == word.size && memcmp(word.start, name, word.size) == 0;
}

bool pcl_has_word(const char *list, const char *name) {
  for (pcl_word word; pcl_next_word(&list, &word);)
    if (pcl_word_is(word, name)) return true;
  return false;
}

static bool is_one_of(char c, const char *set) { return c && strchr(set, c); }

bool pcl_next_option(const char **text, char *out, bool *out_closes_quotes) {
  static const char spaces[] = " \t\n\v\f\r";
  const char *start = *text + strspn(*text, spaces), *in = start;
  if (!*start) return false;
  char quote = 0;
  for (; *in && (quote || !is_one_of(*in, spaces)); in++) {
    if (*in == '\\' && is_one_of(in[1], "\"' ")) {
      *out++ = *++in;
    } else if (*in == quote) {
      quote = 0;
    } else if (!quote && (*in == '"' || (*in == '\'' && in == start))) {
      quote = *in;
    } else {
      *out++ = *in;
    }
  }
  *out = '\0';
  *text = in;
  *out_closes_quotes = !quote;
  return true;
}
