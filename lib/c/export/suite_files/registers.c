/* Hardware registers on a host, with no change to the code under test.
 *
 * Their pages are mapped but protected. Each access faults; the handler puts in place what the
 * register yields, lets that one instruction run, and then looks at what it wrote. That takes an
 * x86 processor. */
#if defined(__linux__) && (defined(__x86_64__) || defined(__i386__))
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "runner.h"

#define UNCHECKED __attribute__((no_sanitize_address))

enum { MAX_ACCESSES = 128, PAGE = 4096 };

static struct access {
  uintptr_t address;
  unsigned size;
  int is_write;
  uint64_t value;
  unsigned left;
} accesses[MAX_ACCESSES];
static size_t access_count;
static char complaint[128];
static int is_prepared;

void __asan_get_shadow_mapping(size_t* scale, size_t* offset) __attribute__((weak));

static void* page_of(uintptr_t address) { return (void*)(address / PAGE * PAGE); }

static int is_mapped(uintptr_t address) {
  for (size_t i = 0; i < access_count; i++) {
    if (page_of(accesses[i].address) == page_of(address)) return 1;
  }
  return 0;
}

UNCHECKED static void put(const struct access* access) {
  for (unsigned i = 0; i < access->size; i++) {
    ((volatile unsigned char*)access->address)[i] = (unsigned char)(access->value >> 8 * i);
  }
}

enum { STEP_FLAG = 0x100, WRITE_FLAG = 2 };

static struct sigaction former;
static uintptr_t touched;
static int is_writing;

/* The next access that is expected at an address, or else the last of this kind. */
static struct access* next_at(uintptr_t address, int is_write) {
  struct access* last = NULL;
  for (struct access* access = accesses; access != accesses + access_count; access++) {
    if (address - access->address >= access->size) continue;
    if (access->left > 0) return access;
    if (access->is_write == is_write) last = access;
  }
  return last;
}

static void on_access(int number, siginfo_t* info, void* context) {
  greg_t* registers = ((ucontext_t*)context)->uc_mcontext.gregs;
  touched = (uintptr_t)info->si_addr;
  if (!is_mapped(touched)) {
    sigaction(number, &former, NULL); /* The access is made again, and is a real fault. */
    return;
  }
  mprotect(page_of(touched), PAGE, PROT_READ | PROT_WRITE);
  is_writing = (registers[REG_ERR] & WRITE_FLAG) != 0;
  /* One instruction may both read and write. */
  struct access* access = next_at(touched, is_writing);
  if (access != NULL && !access->is_write) {
    put(access);
    access->left -= access->left > 0;
  }
  registers[REG_EFL] |= STEP_FLAG;
}

UNCHECKED static void check_write(void) {
  struct access* access = next_at(touched, 1);
  uint64_t value = 0;
  if (access == NULL || !access->is_write || access->left == 0) {
    snprintf(complaint, sizeof complaint, "0x%08jX had a write too many", (uintmax_t)touched);
    return;
  }
  for (unsigned i = 0; i < access->size; i++) {
    value |= (uint64_t)((volatile unsigned char*)access->address)[i] << 8 * i;
  }
  access->left--;
  if (value == access->value) return;
  snprintf(complaint, sizeof complaint, "0x%08jX was given 0x%jX, expected 0x%jX",
           (uintmax_t)access->address, (uintmax_t)value, (uintmax_t)access->value);
}

static void on_step(int number, siginfo_t* info, void* context) {
  (void)number;
  (void)info;
  if (is_writing) check_write();
  mprotect(page_of(touched), PAGE, PROT_NONE);
  ((ucontext_t*)context)->uc_mcontext.gregs[REG_EFL] &= ~STEP_FLAG;
}

static void prepare(void) {
  struct sigaction action = {.sa_flags = SA_SIGINFO | SA_ONSTACK};
  if (is_prepared) return;
  is_prepared = 1;
  action.sa_sigaction = on_access;
  sigaction(SIGSEGV, &action, &former);
  action.sa_sigaction = on_step;
  sigaction(SIGTRAP, &action, NULL);
}

static void map(uintptr_t address, int protection) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED;
  if (mmap(page_of(address), PAGE, protection, flags, -1, 0) != MAP_FAILED) return;
  sc_fail(NULL, 0, "cannot map the register at 0x%08jX", (uintmax_t)address);
}

void sc_add_access(uintmax_t address, unsigned size, int is_write, uintmax_t value,
                   unsigned times) {
  const struct access added = {(uintptr_t)address, size, is_write, value, times};
  if (access_count == MAX_ACCESSES) abort();
  if (!is_mapped(added.address)) {
    size_t scale = 0;
    size_t offset = 0;
    map(added.address, PROT_NONE);
    /* ASan keeps no shadow for the upper half of these addresses. */
    if (__asan_get_shadow_mapping != NULL) __asan_get_shadow_mapping(&scale, &offset);
    if (sizeof offset > 4 && offset != 0 && address >= offset)
      map((added.address >> scale) + offset, PROT_READ);
  }
  accesses[access_count++] = added;
  prepare();
}

void sc_check_writes(const char* file, int line) {
  for (size_t i = 0; i < access_count && complaint[0] == '\0'; i++) {
    if (!accesses[i].is_write || accesses[i].left == 0) continue;
    snprintf(complaint, sizeof complaint, "0x%08jX was not given 0x%jX",
             (uintmax_t)accesses[i].address, (uintmax_t)accesses[i].value);
  }
  if (complaint[0] == '\0') return;
  sc_fail(file, line, "the register at %s", complaint);
}

void sc_forget_accesses(void) {
  for (; access_count > 0; access_count--)
    munmap(page_of(accesses[access_count - 1].address), PAGE);
  complaint[0] = '\0';
  is_prepared = 0;
}

#else /* On a target the registers are real, and elsewhere no access can be followed. */
#include "runner.h"

void sc_add_access(__UINTMAX_TYPE__ address, unsigned size, int is_write, __UINTMAX_TYPE__ value,
                   unsigned times) {
  (void)address, (void)size, (void)is_write, (void)value, (void)times;
  sc_skip("the test stands in for hardware registers, which it can do on x86 Linux only");
}

void sc_check_writes(const char* file, int line) { (void)file, (void)line; }
void sc_forget_accesses(void) {}
#endif
