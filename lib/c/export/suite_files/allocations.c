/* Makes allocations fail. Link with --wrap for each function here, and with checks.c. */
#include <stddef.h>

#include "test.h"

#define WRAP(type, name, parameters, arguments) \
  type __real_##name parameters;                \
  type __wrap_##name parameters;                \
  type __wrap_##name parameters { return sc_allocation_fails() ? NULL : __real_##name arguments; }

WRAP(void*, malloc, (size_t size), (size))
WRAP(void*, calloc, (size_t count, size_t size), (count, size))
WRAP(void*, aligned_alloc, (size_t alignment, size_t size), (alignment, size))
WRAP(char*, strdup, (const char* text), (text))
WRAP(char*, strndup, (const char* text, size_t most), (text, most))
