#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif
#include "call_log.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { MAX_NAME = 200, MAX_BYTES = 48, MAX_ARGUMENT = 4 * MAX_BYTES + 8 };

struct sc_calls sc_calls;
static unsigned call_start;

static char* digits(char* buffer, uintmax_t value, unsigned base) {
  char* start = buffer + SC_NUMBER_SIZE;
  *--start = '\0';
  do {
    *--start = "0123456789ABCDEF"[value % base];
  } while ((value /= base) != 0);
  return start;
}

const char* sc_unsigned_text(char* buffer, uintmax_t value, unsigned base) {
  return digits(buffer, value, base);
}

const char* sc_signed_text(char* buffer, intmax_t value) {
  char* start = digits(buffer, value < 0 ? -(uintmax_t)value : (uintmax_t)value, 10);
  if (value < 0) *--start = '-';
  return start;
}

const char* sc_real_text(char* buffer, SC_REAL value, int is_exact) {
#ifdef SC_CROSS_BUILD
  snprintf(buffer, SC_NUMBER_SIZE, is_exact ? "%.17g" : "%.5g", (double)value);
#else
  snprintf(buffer, SC_NUMBER_SIZE, is_exact ? "%.21Lg" : "%.5Lg", (long double)value);
#endif
  return buffer;
}

static void append(const char* text) {
  const size_t size = strlen(text);
#ifdef SC_HAS_LITTLE_RAM
  if (sc_calls.size + size >= sizeof sc_calls.text) sc_skip("there is no room to note its calls");
#endif
  memcpy(sc_calls.text + sc_calls.size, text, size + 1);
  sc_calls.size += (unsigned)size;
}

void sc_note_call(const char* name) {
  if (sc_calls.count > SC_MAX_CALLS || ++sc_calls.count > SC_MAX_CALLS) return;
  call_start = sc_calls.size;
  char text[MAX_NAME + 4];
  sprintf(text, "%.200s()\n", name);
  append(text);
}

static void note(const char* argument) {
  if (sc_calls.count > SC_MAX_CALLS) return;
  if (sc_calls.size - call_start + MAX_ARGUMENT + 8 > SC_MAX_CALL_SIZE) return;
  sc_calls.size -= 2;
  if (sc_calls.text[sc_calls.size - 1] != '(') append(", ");
  append(argument);
  append(")\n");
}

void sc_note_signed(intmax_t value) {
  char text[SC_NUMBER_SIZE];
  note(sc_signed_text(text, value));
}

void sc_note_unsigned(uintmax_t value) {
  char text[SC_NUMBER_SIZE];
  note(sc_unsigned_text(text, value, 10));
}

/* Few digits, since the last ones may differ from one libm to the next. */
void sc_note_real(SC_REAL value) {
  char text[SC_NUMBER_SIZE];
  note(__builtin_isnan(value) ? "nan" : sc_real_text(text, value, 0));
}

void sc_note_pointer(int is_set) { note(is_set ? "&" : "NULL"); }

void sc_note_other(const volatile void* value) {
  (void)value;
  note("{}");
}

void sc_note_bytes(const volatile void* bytes, long size) {
  unsigned char copy[MAX_BYTES];
  char text[MAX_ARGUMENT] = "'";
  char* end = text + 1;
  const size_t shown = size < 0 ? 0 : size > MAX_BYTES ? MAX_BYTES : (size_t)size;
  if (bytes == NULL) {
    note("NULL");
    return;
  }
  memcpy(copy, (const void*)(uintptr_t)bytes, shown);
  for (size_t i = 0; i < shown; i++) {
    const int is_plain = copy[i] >= ' ' && copy[i] <= '~' && strchr("'?\\", copy[i]) == NULL;
    end += sprintf(end, is_plain ? "%c" : "\\x%02x", copy[i]);
  }
  sprintf(end, size > MAX_BYTES ? "'..." : "'");
  note(text);
}

void sc_note_text(const volatile void* text) {
  const char* characters = (const char*)(uintptr_t)text;
  sc_note_bytes(text, text != NULL ? (long)strnlen(characters, MAX_BYTES + 1) : 0);
}
