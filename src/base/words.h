// Lists of names in one string, separated by spaces or commas.
#ifndef PCL_BASE_WORDS_H_
#define PCL_BASE_WORDS_H_

#include <stdbool.h>
#include <stddef.h>

typedef struct pcl_word {
  const char *start;
  size_t size;
} pcl_word;

// Reads a word and moves *list past it. Returns false at the end.
bool pcl_next_word(const char **list, pcl_word *out);
bool pcl_word_is(pcl_word word, const char *name);
bool pcl_has_word(const char *list, const char *name);

// Copies the next word of a build's options to `out`, terminated, and moves *text past it. Returns false at the end.
// Double quotes group, and so do single quotes that begin a word. A backslash makes a quote or a space ordinary.
bool pcl_next_option(const char **text, char *out, bool *out_closes_quotes);

#endif  // PCL_BASE_WORDS_H_
