/* Runs interrupt handlers while the code under test waits for them. Code that has used so much
 * processor time since the last one can only be waiting. */
#include "runner.h"

#ifdef SC_HAS_POSIX
#include <signal.h>
#include <sys/time.h>

enum { MAX_INTERRUPTS = 8, WAIT_MICROSECONDS = 20000 };

static void (*volatile handlers[MAX_INTERRUPTS])(void);
static volatile sig_atomic_t handler_count;
static volatile sig_atomic_t handlers_run;

static void await_wait(long microseconds) {
  const struct itimerval once = {{0, 0}, {0, microseconds}};
  setitimer(ITIMER_VIRTUAL, &once, NULL);
}

static void on_wait(int number) {
  (void)number;
  handlers[handlers_run++]();
  if (handlers_run < handler_count) await_wait(WAIT_MICROSECONDS);
}

void sc_interrupt_wait(void (*handler)(void)) {
  /* A test that fails in a handler leaves by a jump that does not restore the mask. */
  struct sigaction action = {.sa_flags = SA_NODEFER | SA_RESTART};
  action.sa_handler = on_wait;
  sigaction(SIGVTALRM, &action, NULL);
  handlers[handler_count++] = handler;
  await_wait(WAIT_MICROSECONDS);
}

void sc_forget_interrupts(void) {
  await_wait(0);
  handler_count = handlers_run = 0;
}

#else

void sc_interrupt_wait(void (*handler)(void)) {
  (void)handler;
  sc_skip("only a host can interrupt the code's wait");
}

void sc_forget_interrupts(void) {}

#endif
