/* Part of registers.c: follows accesses on an x86 host, with no change to the code under test.
 *
 * The registers' pages are mapped but protected. Each access faults; the handler puts in place what
 * the register yields, lets that one instruction run, and then looks at what it wrote. */
#include <signal.h>
#include <sys/mman.h>
#include <ucontext.h>

#define UNCHECKED __attribute__((no_sanitize_address))

enum { PAGE = 4096 };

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
    complain(touched, "had a write too many", "");
    return;
  }
  for (unsigned i = 0; i < access->size; i++) {
    value |= (uint64_t)((volatile unsigned char*)access->address)[i] << 8 * i;
  }
  access->left--;
  check_written(access, value);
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

static void watch_register(uintptr_t address) {
  size_t scale = 0;
  size_t offset = 0;
  if (is_mapped(address)) return;
  map(address, PROT_NONE);
  /* ASan keeps no shadow for the upper half of these addresses. */
  if (__asan_get_shadow_mapping != NULL) __asan_get_shadow_mapping(&scale, &offset);
  if (sizeof offset > 4 && offset != 0 && address >= offset)
    map((address >> scale) + offset, PROT_READ);
  prepare();
}

/* Each was checked as it was made. */
static void check_last_writes(void) {}

static void release_registers(void) {
  for (size_t i = 0; i < access_count; i++) munmap(page_of(accesses[i].address), PAGE);
  is_prepared = 0;
}

void sc_need_register_traps(void) {}
