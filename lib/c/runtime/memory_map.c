/* Tells a 32-bit process's own memory from the addresses where a target may have registers. */

#define _GNU_SOURCE

#include <errno.h>
#include <sys/mman.h>

#include "lib/c/runtime/internal.h"

enum { PAGE = 4096, WINDOW = 2 << 20 };
enum owner { UNASKED, PROCESS, TARGET };

/* The kernel hands out memory from the top down, where these windows have many parts' registers. */
static const uintptr_t windows[] = {0xD0000000, 0xE0000000, 0xF0000000};

static unsigned char owners[1 << 20]; /* By page. */

__attribute__((constructor(101))) static void keep_windows_free(void) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
  for (size_t i = 0; i < sizeof windows / sizeof *windows; i++) {
    if (mmap((void*)windows[i], WINDOW, PROT_NONE, flags, -1, 0) == MAP_FAILED) continue;
    for (size_t page = 0; page < WINDOW / PAGE; page++) owners[windows[i] / PAGE + page] = TARGET;
  }
}

static int is_mapped(uintptr_t page) {
  const int saved_errno = errno;
  const int status = msync((void*)(page * PAGE), PAGE, MS_ASYNC);
  errno = saved_errno;
  return status == 0;
}

int sc_native_is_free(const volatile void* address) {
  extern const char __executable_start[];
  const uintptr_t page = (uintptr_t)address / PAGE;
  /* Below the executable there is only ASan's shadow, which no code names. */
  if ((uintptr_t)address < (uintptr_t)__executable_start) return 1;
  if (owners[page] == UNASKED && is_mapped(page)) owners[page] = PROCESS;
  return owners[page] != PROCESS;
}
