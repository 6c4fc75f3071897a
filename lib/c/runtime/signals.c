/* Turns the signals of a crash into faults. */
#define _GNU_SOURCE
#include <signal.h>
#include <ucontext.h>

#include "lib/c/runtime/internal.h"

enum { HANDLER_STACK_BYTES = 256 << 10, STACK_REACH = 1 << 20 };

jmp_buf* volatile sc_rescue;

#if defined(__x86_64__)
#define PROGRAM_COUNTER(context) ((context)->uc_mcontext.gregs[REG_RIP])
#define STACK_POINTER(context) ((context)->uc_mcontext.gregs[REG_RSP])
#elif defined(__i386__)
#define PROGRAM_COUNTER(context) (*(uintptr_t*)&(context)->uc_mcontext.gregs[REG_EIP])
#define STACK_POINTER(context) (*(uintptr_t*)&(context)->uc_mcontext.gregs[REG_ESP])
#else
#define PROGRAM_COUNTER(context) ((context)->uc_mcontext.pc)
#define STACK_POINTER(context) ((context)->uc_mcontext.sp)
#endif

/* After a call through a bad pointer there is no code to unwind from, so go back to the caller. */
static void undo_call(ucontext_t* context) {
#if defined(__x86_64__) || defined(__i386__)
  PROGRAM_COUNTER(context) = *(const greg_t*)STACK_POINTER(context) - 1;
  STACK_POINTER(context) += sizeof(greg_t);
#else
  PROGRAM_COUNTER(context) = context->uc_mcontext.regs[30] - 4;
#endif
}

static void on_bad_access(const siginfo_t* info, ucontext_t* context) {
  const void* address = info->si_addr;
  const uintptr_t from_stack = (uintptr_t)address - STACK_POINTER(context) + STACK_REACH;
  if (sc_rescue != NULL) sc_jump(*sc_rescue, 1);
  if ((uintptr_t)address == (uintptr_t)PROGRAM_COUNTER(context)) undo_call(context);
  /* A bad access near the stack pointer, with no stack just below that, ran off the end. */
  if (from_stack < 2 * STACK_REACH &&
      sc_readable_prefix((const char*)STACK_POINTER(context) - 4096, 1) == 0) {
    sc_fatal_fault("stack-overflow", 0, NULL);
  }
  /* The kernel gives no address for one that is outside the address space. */
  if (info->si_code == SI_KERNEL) address = (const void*)INTPTR_MAX;
  sc_fatal_fault("invalid-memory-address", PROGRAM_COUNTER(context), &address);
}

static void on_signal(int number, siginfo_t* info, void* raw_context) {
  ucontext_t* context = raw_context;
  if (sc_rescue == NULL) sc_interrupted_stack = STACK_POINTER(context);
  if (number == SIGSEGV || number == SIGBUS) on_bad_access(info, context);
  /* libc aborts with its own state half changed. */
  if (number == SIGABRT) sc_outcome.tainted = 1;
  sc_fatal_fault(number == SIGFPE ? "division-by-zero" : "abort", PROGRAM_COUNTER(context), NULL);
}

void sc_catch_signals(void) {
  /* ASan insists on the alignment, which a 32-bit build does not give by itself. */
  static _Alignas(16) char handler_stack[HANDLER_STACK_BYTES];
  static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
  const stack_t stack = {.ss_sp = handler_stack, .ss_size = sizeof handler_stack};
  /* Handlers leave by a jump that does not restore the mask, so they must block nothing. */
  const struct sigaction action = {.sa_sigaction = on_signal,
                                   .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
  sigaltstack(&stack, NULL);
  for (size_t i = 0; i < sizeof crashes / sizeof crashes[0]; i++) {
    sigaction(crashes[i], &action, NULL);
  }
}
