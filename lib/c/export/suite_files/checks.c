/* The checks, and what sets a test's inputs. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "call_log.h"
#include "sc_suite.h"

int sc_repeats;

static char numbers[2][SC_NUMBER_SIZE];

void sc_copy(void* to, const void* from, size_t size) {
  if (from == NULL) {
    memset(to, 0, size);
  } else {
    memcpy(to, from, size);
  }
}

void sc_set_bits(const volatile void* base, size_t offset, unsigned width, uintmax_t value) {
  unsigned char* bytes = (unsigned char*)(uintptr_t)base;
  for (; width > 0; width--, offset++, value >>= 1) {
    bytes[offset / 8] &= (unsigned char)~(1U << offset % 8);
    bytes[offset / 8] |= (unsigned char)((value & 1) << offset % 8);
  }
}

#define FAIL(...) sc_fail(file, line, __VA_ARGS__)

void sc_check(const char* file, int line, const char* text, int holds) {
  if (!holds) FAIL("expected %s", text);
}

void sc_check_oracle(const char* file, int line, const char* text, int holds) {
  if (!holds) FAIL("the oracle rejects the result: %s", text);
}

void sc_check_int(const char* file, int line, const char* text, intmax_t actual,
                  intmax_t expected) {
  if (actual == expected) return;
  FAIL("%s is %s, expected %s", text, sc_signed_text(numbers[0], actual),
       sc_signed_text(numbers[1], expected));
}

void sc_check_uint(const char* file, int line, const char* text, uintmax_t actual,
                   uintmax_t expected) {
  if (actual == expected) return;
  FAIL("%s is %s, expected %s", text, sc_unsigned_text(numbers[0], actual, 10),
       sc_unsigned_text(numbers[1], expected, 10));
}

void sc_check_real(const char* file, int line, const char* text, SC_REAL actual, SC_REAL expected,
                   double tolerance) {
  const SC_REAL scale = __builtin_fabsl(expected) > 1 ? __builtin_fabsl(expected) : 1;
  if (isnan(actual) && isnan(expected)) return;
  if (actual == expected && !signbit(actual) == !signbit(expected)) return;
  if (tolerance > 0 && isfinite(expected) &&
      __builtin_fabsl(actual - expected) <= tolerance * scale)
    return;
  FAIL("%s is %s, expected %s", text, sc_real_text(numbers[0], actual, 1),
       sc_real_text(numbers[1], expected, 1));
}

void sc_check_text(const char* file, int line, const char* text, const volatile void* actual,
                   const char* expected) {
  const char* found = (const char*)(uintptr_t)actual;
  if (found == NULL) FAIL("%s is NULL, expected \"%s\"", text, expected);
  if (strcmp(found, expected) != 0) FAIL("%s is \"%s\", expected \"%s\"", text, found, expected);
}

static uintmax_t element_at(const unsigned char* bytes, size_t size) {
  union {
    uint8_t one;
    uint16_t two;
    uint32_t four;
    uint64_t eight;
  } value = {0};
  memcpy(&value, bytes, size);
  return size == 1 ? value.one : size == 2 ? value.two : size == 4 ? value.four : value.eight;
}

void sc_check_array(const char* file, int line, const char* text, const volatile void* actual,
                    const volatile void* expected, size_t count, size_t size) {
  const unsigned char* found = (const unsigned char*)(uintptr_t)actual;
  const unsigned char* wanted = (const unsigned char*)(uintptr_t)expected;
  if (found == NULL) FAIL("%s is NULL", text);
  for (size_t i = 0; i < count; i++, found += size, wanted += size) {
    if (memcmp(found, wanted, size) == 0) continue;
    FAIL("element %lu of %s is 0x%s, expected 0x%s", (unsigned long)i, text,
         sc_unsigned_text(numbers[0], element_at(found, size), 16),
         sc_unsigned_text(numbers[1], element_at(wanted, size), 16));
  }
}

void sc_note_violation(const char* file, int line, const char* text) {
  fprintf(stderr, "The call still has the results which break the contract.\n%s:%d: %s\n", file,
          line, text);
}
