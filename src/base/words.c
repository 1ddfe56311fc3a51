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
