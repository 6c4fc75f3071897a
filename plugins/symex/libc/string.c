// <string.h> and <strings.h>.

#include "models.h"

size_t strlen(const char* text) {
  size_t length = 0;
  while (text[length] != 0) ++length;
  return length;
}

size_t strnlen(const char* text, size_t limit) {
  size_t length = 0;
  while (length < limit && text[length] != 0) ++length;
  return length;
}

int strncmp(const char* a, const char* b, size_t limit) {
  for (size_t i = 0; i < limit; ++i) {
    const unsigned char x = a[i];
    const unsigned char y = b[i];
    // Testing both for the end lets a constant string on either side stop the loop.
    if ((x != y) | (x == 0) | (y == 0)) return sc_symex_order(x - y);
  }
  return 0;
}

int strcmp(const char* a, const char* b) { return strncmp(a, b, (size_t)-1); }

int strncasecmp(const char* a, const char* b, size_t limit) {
  for (size_t i = 0; i < limit; ++i) {
    const unsigned char x = a[i];
    const unsigned char y = b[i];
    const int lowered = sc_symex_any_lower(TO_LOWER(x), x) - sc_symex_any_lower(TO_LOWER(y), y);
    const int difference = lowered & ALL_IF(x != y);
    if ((difference != 0) | (x == 0) | (y == 0)) return sc_symex_order(difference);
  }
  return 0;
}

int strcasecmp(const char* a, const char* b) { return strncasecmp(a, b, (size_t)-1); }

// Copies go through memcpy, which knows what to make of ranges that overlap.
char* stpcpy(char* to, const char* from) {
  const size_t length = strlen(from);
  memcpy(to, from, length + 1);
  return to + length;
}

char* strcpy(char* to, const char* from) {
  stpcpy(to, from);
  return to;
}

char* strncpy(char* to, const char* from, size_t size) {
  const size_t length = strnlen(from, size);
  memcpy(to, from, length);
  memset(to + length, 0, size - length);
  return to;
}

char* strcat(char* to, const char* from) {
  stpcpy(to + strlen(to), from);
  return to;
}

char* strncat(char* to, const char* from, size_t limit) {
  char* end = to + strlen(to);
  const size_t length = strnlen(from, limit);
  memcpy(end, from, length);
  end[length] = 0;
  return to;
}

char* strchr(const char* text, int wanted) {
  while ((*text != (char)wanted) & (*text != 0)) ++text;
  return *text == (char)wanted ? (char*)text : NULL;
}

char* strrchr(const char* text, int wanted) {
  for (size_t i = strlen(text) + 1; i > 0; --i) {
    if (text[i - 1] == (char)wanted) return (char*)text + (i - 1);
  }
  return NULL;
}

char* strstr(const char* text, const char* wanted) {
  const size_t length = strlen(wanted);
  if (length == 0) return (char*)text;
  // A place is tried only once the text is known to reach its end, and then in one branch.
  for (size_t end = 1; text[end - 1] != 0; ++end) {
    if (end < length) continue;
    const char* start = text + (end - length);
    int matches = 1;
    for (size_t i = 0; i < length; ++i) matches &= start[i] == wanted[i];
    if (matches) return (char*)start;
  }
  return NULL;
}

static int IsAmong(char c, const char* set) {
  int found = 0;
  for (; *set != 0; ++set) found |= *set == c;
  return found;
}

size_t strspn(const char* text, const char* set) {
  size_t length = 0;
  while (IsAmong(text[length], set)) ++length;
  return length;
}

size_t strcspn(const char* text, const char* set) {
  size_t length = 0;
  while ((text[length] != 0) & !IsAmong(text[length], set)) ++length;
  return length;
}

char* strpbrk(const char* text, const char* set) {
  text += strcspn(text, set);
  return *text != 0 ? (char*)text : NULL;
}

int memcmp(const void* a, const void* b, size_t size) {
  sc_symex_readable(a, size);
  sc_symex_readable(b, size);
  // Every byte may be read, so no branch depends on one.
  int less = 0;
  int equal = 1;
  for (size_t i = 0; i < size; ++i) {
    const unsigned char x = ((const unsigned char*)a)[i];
    const unsigned char y = ((const unsigned char*)b)[i];
    less |= equal & (x < y);
    equal &= x == y;
  }
  return sc_symex_order(!equal - 2 * less);
}

int bcmp(const void* a, const void* b, size_t size) { return memcmp(a, b, size); }

void* memchr(const void* bytes, int wanted, size_t size) {
  const unsigned char* at = bytes;
  for (size_t i = 0; i < size; ++i) {
    if (at[i] == (unsigned char)wanted) return (void*)(at + i);
  }
  return NULL;
}

char* strndup(const char* text, size_t limit) {
  const size_t length = strnlen(text, limit);
  char* copy = malloc(length + 1);
  if (copy == NULL) return NULL;
  memcpy(copy, text, length);
  copy[length] = 0;
  return copy;
}

char* strdup(const char* text) { return strndup(text, (size_t)-1); }
