/* What a test expects at the hardware registers that it stands in for. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runner.h"

enum { MAX_ACCESSES = 128 };

static struct access {
  uintptr_t address;
  unsigned char size;
  unsigned char is_write;
  unsigned long left;
  uint64_t value;
} accesses[MAX_ACCESSES];
static size_t access_count;
static char complaint[96];

/* A small printf has no long long. */
static const char* in_hex(uint64_t value, char text[20]) {
  const unsigned long high = (uint32_t)(value >> 32);
  const unsigned long low = (uint32_t)value;
  if (high == 0) snprintf(text, 20, "0x%lX", low);
  if (high != 0) snprintf(text, 20, "0x%lX%08lX", high, low);
  return text;
}

static void complain(uintptr_t address, const char* what, const char* detail) {
  snprintf(complaint, sizeof complaint, "0x%08lX %s%s", (unsigned long)address, what, detail);
}

static void check_written(const struct access* access, uint64_t value) {
  char given[20];
  char expected[20];
  char both[56];
  if (value == access->value) return;
  snprintf(both, sizeof both, "%s, expected %s", in_hex(value, given),
           in_hex(access->value, expected));
  complain(access->address, "was given ", both);
}

#if !defined(SC_CROSS_BUILD) && defined(__linux__) && (defined(__x86_64__) || defined(__i386__))
#include "register_traps.h"
#else
#include "register_calls.h"
#endif

void sc_add_access(uintmax_t address, unsigned size, int is_write, uintmax_t value,
                   unsigned long times) {
  const struct access added = {(uintptr_t)address, (unsigned char)size, (unsigned char)is_write,
                               times, value};
  if (access_count == MAX_ACCESSES) abort();
  watch_register(added.address);
  accesses[access_count++] = added;
}

void sc_check_writes(const char* file, int line) {
  char expected[20];
  check_last_writes();
  for (size_t i = 0; i < access_count && complaint[0] == '\0'; i++) {
    if (accesses[i].is_write && accesses[i].left > 0)
      complain(accesses[i].address, "was not given ", in_hex(accesses[i].value, expected));
  }
  if (complaint[0] != '\0') sc_fail(file, line, "the register at %s", complaint);
}

void sc_forget_accesses(void) {
  release_registers();
  access_count = 0;
  complaint[0] = '\0';
}
