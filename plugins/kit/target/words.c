/* The values in other analyzers' tests. A constant or a keyword that a solver has worked out for
 * one place often serves at others too. */
#include "target.h"

enum { MAX_WORDS = 512, MAX_WORD_BYTES = 64, TRIES = 8 };

static struct word {
  const struct sc_domain* domain;
  uint32_t count;
  unsigned char bytes[MAX_WORD_BYTES];
} words[MAX_WORDS];
static uint64_t word_count;

/* Mutation soon finds such a number by itself. */
static bool is_small(const unsigned char* value, const struct sc_domain* domain) {
  return domain->kind != SC_FLOAT && load_integer(value, domain) + 256 < 512;
}

void learn_words(void) {
  for (const struct node* node = trace->nodes; node != trace->nodes + trace->count; node++) {
    if (node->kind != DRAW || node->domain->kind >= SC_POINTER) continue;
    const unsigned char* values = trace->bytes + node->offset;
    const uint32_t width = node->domain->size;
    uint32_t count = node->count < MAX_WORD_BYTES / width ? node->count : MAX_WORD_BYTES / width;
    while (count > 0 && load_integer(values + (count - 1) * width, node->domain) == 0) count--;
    if (count == 0 || (count == 1 && is_small(values, node->domain))) continue;
    struct word* word = &words[word_count < MAX_WORDS ? word_count++ : random_below(MAX_WORDS)];
    *word = (struct word){node->domain, count};
    memcpy(word->bytes, values, (size_t)count * width);
  }
}

const unsigned char* pick_word(const struct sc_domain* domain, uint32_t* count) {
  for (int i = 0; i < TRIES && word_count > 0; i++) {
    const struct word* word = &words[random_below(word_count)];
    if (word->domain->size != domain->size ||
        (word->domain->kind == SC_FLOAT) != (domain->kind == SC_FLOAT)) {
      continue;
    }
    const uint32_t first = one_in(2) ? 0 : random_below(word->count);
    *count = one_in(2) ? word->count - first : 1 + random_below(word->count - first);
    return word->bytes + (size_t)first * domain->size;
  }
  return NULL;
}
