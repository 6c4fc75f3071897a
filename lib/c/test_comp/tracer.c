/* Linked with a Test-Comp task, to learn in which order it asks for its inputs.
 *
 * Each line of the file `given` is a type's name and a value's bytes in hex, and those of one type
 * are used in order, the last for ever. Or else each is `*` and a number, all are used in order,
 * and the run ends with them. The file `taken` gets the type, the bytes as C's escapes,
 * and the number for each call. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 1 << 16 };

static struct {
  char type[16];
  char value[80];
} given[MOST];
static int count;
static FILE* taken;

static void start(void) {
  FILE* file = fopen("given", "r");
  taken = fopen("taken", "w");
  if (file == NULL || taken == NULL) _Exit(125);
  while (count < MOST && fscanf(file, "%15s %79s", given[count].type, given[count].value) == 2)
    count++;
  fclose(file);
}

/* Returns the number to read, or else fills in the bytes. */
static const char* next(const char* type, int* position, void* value, size_t size) {
  static int calls;
  if (taken == NULL) start();
  if (++calls > MOST) _Exit(0);
  if (count > 0 && given[0].type[0] == '*') {
    if (calls > count) _Exit(0);
    return given[calls - 1].value;
  }
  for (int i = *position; i < count; i++) {
    if (strcmp(given[i].type, type) != 0) continue;
    *position = i + 1;
    break;
  }
  const char* hex = *position > 0 ? given[*position - 1].value : "";
  for (size_t i = 0; i < size && 2 * i < strlen(hex); i++)
    sscanf(hex + (2 * i), "%2hhx", (unsigned char*)value + i);
  return NULL;
}

static void note(const char* type, const void* value, size_t size, long double number, int digits) {
  fprintf(taken, "%s ", type);
  for (size_t i = 0; i < size; i++) fprintf(taken, "\\%03o", ((const unsigned char*)value)[i]);
  fprintf(taken, digits > 0 ? " %.*Lg\n" : " %.*Lf\n", digits, number);
  fflush(taken);
}

static unsigned long long integer(const char* text) {
  return text[0] == '\'' ? (unsigned long long)text[1] : strtoull(text, NULL, 0);
}

static double real(const char* text) { return strtod(text, NULL); }

#define NONDET(name, type, read, digits)                             \
  __attribute__((weak)) type __VERIFIER_nondet_##name(void) {        \
    static int position;                                             \
    type value = 0;                                                  \
    const char* text = next(#name, &position, &value, sizeof value); \
    if (text != NULL) value = (type)read(text);                      \
    note(#name, &value, sizeof value, value, digits);                \
    return value;                                                    \
  }

NONDET(bool, _Bool, integer, 0)
NONDET(char, char, integer, 0)
NONDET(uchar, unsigned char, integer, 0)
NONDET(short, short, integer, 0)
NONDET(ushort, unsigned short, integer, 0)
NONDET(int, int, integer, 0)
NONDET(uint, unsigned, integer, 0)
NONDET(unsigned, unsigned, integer, 0)
NONDET(long, long, integer, 0)
NONDET(ulong, unsigned long, integer, 0)
NONDET(longlong, long long, integer, 0)
NONDET(ulonglong, unsigned long long, integer, 0)
NONDET(size_t, size_t, integer, 0)
NONDET(loff_t, long long, integer, 0)
NONDET(sector_t, unsigned long long, integer, 0)
NONDET(pthread_t, unsigned long, integer, 0)
NONDET(u8, unsigned char, integer, 0)
NONDET(u16, unsigned short, integer, 0)
NONDET(u32, unsigned, integer, 0)
NONDET(float, float, real, 9)
NONDET(double, double, real, 17)

__attribute__((weak)) void __VERIFIER_assume(int holds) {
  if (!holds) _Exit(0);
}
