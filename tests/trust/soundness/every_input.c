/* Calls program.c on all its inputs, or on a sample if it is WIDE.
 *
 * With RECORD, it is built with no labels and with checks that trap, and writes each result to a
 * file. Without, it is a user's test: it repeats the calls that ended cleanly, and compares. */
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>

#include "program.c"

#if defined(SMALL)
enum { INPUTS = 1 << 16 };

static unsigned long call_with(unsigned index) { return target(index, index >> 8); }

#elif defined(LOOPS)
enum { INPUTS = 1 << 8 };

static unsigned long call_with(unsigned index) { return target(index); }

#elif defined(CSMITH)
enum { INPUTS = 1 << 8 };

#define DECLARE(name) static char initial_##name[sizeof name];
#define SAVE(name) memcpy(initial_##name, &name, sizeof name);
#define RESTORE(name) memcpy(&name, initial_##name, sizeof name);
#define DIGEST(name) \
  for (size_t i = 0; i < sizeof name; i++) digest = 31 * digest + ((unsigned char*)&name)[i];
GLOBALS(DECLARE)

static unsigned long call_with(unsigned index) {
  static int has_saved;
  if (!has_saved++) {
    GLOBALS(SAVE)
  }
  GLOBALS(RESTORE)
  unsigned long digest = target(index);
  INTEGERS(DIGEST)
  return digest;
}

#else
enum { INPUTS = 1 << 16, NODES = 8 };

static unsigned long state;

static unsigned long draw(void) {
  state = state * 6364136223846793005UL + 1442695040888963407UL;
  return state ^ state >> 29;
}

static long integer(void) {
  static const long edges[] = {0, 7, 100, 127, 255, 32767, 65535, INT_MAX, UINT_MAX, LONG_MAX};
  const unsigned long near = edges[draw() % 10] + draw() % 5 - 2;
  if (draw() % 4 == 0) return draw() >> draw() % 64;
  return draw() % 3 == 0 ? -near : near;
}

static double real(void) {
  static const double edges[] = {0, 5e-324, 0.1, 1, 3, 16777217, 1e39, 1e300, INFINITY, NAN};
  const double size = draw() % 2 == 0 ? edges[draw() % 10] : integer() / 8.0;
  return draw() % 2 == 0 ? size : -size;
}

/* The two pointers may be one, or lead into the list. */
static unsigned long call_with(unsigned index) {
  state = index;
  struct node nodes[NODES];
  for (int i = 0; i < NODES; i++) {
    nodes[i].value = integer();
    nodes[i].tag = draw();
    nodes[i].next = i + 1 < NODES ? &nodes[i + 1] : NULL;
  }
  int cell = integer();
  int other = integer();
  int* const places[] = {NULL, &cell, &cell, &other, &other, &nodes[NODES - 1].value};
  const int a = integer();
  const long b = integer();
  const double f = real();
  int* in = places[draw() % 6];
  int* out = places[draw() % 6];
  const unsigned first = draw() % (NODES + 1);
  return target(a, b, f, in, out, first < NODES ? &nodes[first] : NULL);
}
#endif

static struct {
  unsigned long is_clean;
  unsigned long result;
} runs[INPUTS];

#ifdef RECORD
static sigjmp_buf escape;

static void leave(int signal) { siglongjmp(escape, signal); }

/* The timer stops a run that may never end. */
static void record(unsigned index) {
  const struct itimerval patience = {.it_value.tv_usec = 10000};
  setitimer(ITIMER_VIRTUAL, &patience, NULL);
  if (sigsetjmp(escape, 1) != 0) return;
  runs[index].result = call_with(index);
  runs[index].is_clean = 1;
}

int main(void) {
  const struct sigaction action = {.sa_handler = leave};
  const int faults[] = {SIGILL, SIGTRAP, SIGSEGV, SIGFPE, SIGVTALRM};
  for (int i = 0; i < 5; i++) sigaction(faults[i], &action, NULL);
  unsigned clean = 0;
  for (unsigned i = 0; i < INPUTS; i++) {
    record(i);
    clean += runs[i].is_clean;
  }
  signal(SIGVTALRM, SIG_IGN);
  printf("%u\n", clean);
  FILE* file = fopen("results", "w");
  return fwrite(runs, sizeof runs, 1, file) != 1 || fclose(file) != 0;
}
#else
int main(void) {
  FILE* file = fopen("results", "r");
  if (file == NULL || fread(runs, sizeof runs, 1, file) != 1) return 2;
  for (unsigned i = 0; i < INPUTS; i++) {
    if (!runs[i].is_clean || call_with(i) == runs[i].result) continue;
    printf("input %u has another result than with no labels\n", i);
    return 1;
  }
  return 0;
}
#endif
