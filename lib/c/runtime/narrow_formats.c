/* Formatted text for a target whose int has 16 bits. Its code calls these in place of libc's. */

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "lib/c/runtime/internal.h"

enum { LONGEST_FORMAT = 1024 };

/* The format with which this machine's libc prints what the target's would. */
static const char* adapted(const char* format) {
  static char own[4 * LONGEST_FORMAT];
  char* end = own;
  if (strlen(format) >= LONGEST_FORMAT) sc_native_reject();
  while (*format != '\0') {
    if ((*end++ = *format++) != '%') continue;
    char* const start = end;
    while (*format != '\0' && strchr("0123456789#-+ .*", *format) != NULL) *end++ = *format++;
    if (*format == '\0') break;
    if (strchr("diouxXn", *format) != NULL) *end++ = 'h';
    if (strchr("aAeEfFgG", *format) != NULL) {
      /* Whether floats are printed at all is up to the linker's flags. This skips the value. */
      sc_native_varies(1);
      end = stpcpy(start, ".0s?");
    } else {
      if (*format == 'S') sc_native_varies(1); /* The target reads this string from flash. */
      *end++ = *format == 'S' ? 's' : *format;
    }
    format++;
  }
  *end = '\0';
  return own;
}

#define WITH_ARGUMENTS(call)   \
  va_list arguments;           \
  va_start(arguments, format); \
  const int count = call;      \
  va_end(arguments);           \
  return count

int sc_narrow_vsnprintf(char* text, size_t size, const char* format, va_list arguments) {
  return vsnprintf(text, size, adapted(format), arguments);
}

int sc_narrow_vsprintf(char* text, const char* format, va_list arguments) {
  return vsprintf(text, adapted(format), arguments);
}

int sc_narrow_snprintf(char* text, size_t size, const char* format, ...) {
  WITH_ARGUMENTS(sc_narrow_vsnprintf(text, size, format, arguments));
}

int sc_narrow_sprintf(char* text, const char* format, ...) {
  WITH_ARGUMENTS(sc_narrow_vsprintf(text, format, arguments));
}
