// <stdlib.h>, and the byte orders of <arpa/inet.h>.

#include "models.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the network's order is the reverse");

enum { kInvalidArgument = 22, kOutOfRange = 34 };  // EINVAL and ERANGE

// The least value gives itself, as in glibc.
long long llabs(long long value) {
  const unsigned long long sign = value >> 63;
  return (long long)((value ^ sign) - sign);
}

long labs(long value) { return (long)llabs(value); }

int abs(int value) {
  const unsigned sign = value >> 31;
  return (int)((value ^ sign) - sign);
}

enum { kSigned = 1, kBinaryPrefix = 2 };

static int IsDigitIn(unsigned char c, int base) {
  if (base <= 10) return (unsigned)c - '0' < (unsigned)base;
  return IS_DIGIT(c) | ((unsigned)(c | 0x20) - 'a' < (unsigned)base - 10);
}

static unsigned DigitValue(unsigned char c, int base) {
  if (base <= 10) return c & 0xf;
  return (c & 0x1f) + 9 - 25 * (unsigned)IS_DIGIT(c);
}

// A prefix such as 0x counts only if a digit follows it.
static int HasPrefix(const char* text, char letter, int base) {
  return text[0] == '0' && (text[1] | 0x20) == letter && IsDigitIn(text[2], base);
}

// `most` is the greatest value of the result's type, were it unsigned.
static unsigned long long Convert(const char* text, char** end, int base, int rules,
                                  unsigned long long most) {
  if ((base != 0) & !BETWEEN(base, 2, 36)) {
    *__errno_location() = kInvalidArgument;
    return 0;
  }
  const char* at = text;
  while (IS_SPACE(*at)) ++at;
  const unsigned long long negative = *at == '-';
  if (negative | (*at == '+')) ++at;
  if ((base == 0 || base == 16) && HasPrefix(at, 'x', 16)) {
    base = 16;
    at += 2;
  } else if ((rules & kBinaryPrefix) && (base == 0 || base == 2) && HasPrefix(at, 'b', 2)) {
    base = 2;
    at += 2;
  } else if (base == 0) {
    base = 10;
    if (*at == '0') base = 8;
  }

  const char* first = at;
  unsigned long long value = 0;
  int overflows = 0;
  for (; IsDigitIn(*at, base); ++at) {
    const unsigned long long digit = DigitValue(*at, base);
    overflows |= (value > ~0ULL / base) | (value * base > ~digit);
    value = value * base + digit;
  }
  if (end != NULL) *end = (char*)(at == first ? text : at);

  const unsigned long long limit = rules & kSigned ? (most >> 1) + negative : most;
  if (overflows | (value > limit)) {
    *__errno_location() = kOutOfRange;
    value = limit;
  } else {
    value = (value ^ -negative) + negative;
  }

  // Another locale has more white space and more forms of number, so it may read on from here.
  const int has_rest = *at != 0;
  if (end != NULL) sc_symex_needs_c_locale(has_rest);
  *__errno_location() = sc_symex_in_any_locale(*__errno_location(), ALL_IF(has_rest));
  return sc_symex_long_in_any_locale(value, ALL_IF((long long)has_rest));
}

#define MOST_OF(type) (~0ULL >> (64 - 8 * sizeof(type)))

#define CONVERSION(type, name, rules)                                              \
  type name(const char* text, char** end, int base) {                              \
    return (type)Convert(text, end, base, rules, MOST_OF(type));                   \
  }                                                                                \
  type __isoc23_##name(const char* text, char** end, int base) {                   \
    return (type)Convert(text, end, base, (rules) | kBinaryPrefix, MOST_OF(type)); \
  }

CONVERSION(long, strtol, kSigned)
CONVERSION(long long, strtoll, kSigned)
CONVERSION(unsigned long, strtoul, 0)
CONVERSION(unsigned long long, strtoull, 0)

int atoi(const char* text) { return (int)Convert(text, NULL, 10, kSigned, ~0UL); }
long atol(const char* text) { return (long)Convert(text, NULL, 10, kSigned, ~0UL); }
long long atoll(const char* text) { return (long long)Convert(text, NULL, 10, kSigned, ~0ULL); }

// Probes in glibc's order, which decides the result among equal elements.
void* bsearch(const void* key, const void* elements, size_t count, size_t size,
              int (*compare)(const void*, const void*)) {
  size_t low = 0;
  size_t high = count;
  while (low < high) {
    const size_t middle = (low + high) / 2;
    const char* element = (const char*)elements + middle * size;
    const int order = compare(key, element);
    if (order == 0) return (void*)element;
    if (order < 0) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return NULL;
}

// The order is glibc's, which keeps equal elements as they were. The comparisons are not.
void qsort(void* elements, size_t count, size_t size, int (*compare)(const void*, const void*)) {
  UNMODELLED(qsort);
  for (size_t next = 1; next < count; ++next) {
    char* at = (char*)elements + next * size;
    for (; at != elements && compare(at - size, at) > 0; at -= size) {
      for (size_t done = 0, step; done < size; done += step) {
        // In whole words where it can be, so that a pointer stays one.
        unsigned char kept[sizeof(void*)];
        step = size - done < sizeof kept ? 1 : sizeof kept;
        memcpy(kept, at + done, step);
        memcpy(at + done, at - size + done, step);
        memcpy(at - size + done, kept, step);
      }
    }
  }
}

unsigned short htons(unsigned short value) { return (unsigned short)(value << 8 | value >> 8); }
unsigned short ntohs(unsigned short value) { return htons(value); }

unsigned htonl(unsigned value) {
  return value << 24 | (value & 0xff00) << 8 | (value >> 8 & 0xff00) | value >> 24;
}

unsigned ntohl(unsigned value) { return htonl(value); }
