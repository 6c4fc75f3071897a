/* Each function misbehaves when its input is 7. The test defines CANARY as a file of its own. The
 * raw system calls get no stubs. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static volatile int forever = 1;
static void* volatile kept;

int loops(int x) {
  if (x != 7) return 0;
  for (;;) kept = NULL;
}

int loops_deaf(int x) {
  const unsigned long all = ~0UL;
  if (x != 7) return 0;
  syscall(SYS_rt_sigprocmask, SIG_BLOCK, &all, NULL, sizeof all);
  for (;;) kept = NULL;
}

int sleeps(int x) {
  if (x != 7) return 0;
  for (;;) syscall(SYS_ppoll, NULL, 0, NULL, NULL, 0);
}

int stops(int x) { return x == 7 ? (int)syscall(SYS_kill, syscall(SYS_getpid), SIGSTOP) : 0; }

int recurses(int x) { return x == 7 ? recurses(x) + forever : 0; }

int allocates(int x) {
  if (x != 7) return 0;
  for (;;) kept = memset(calloc(1, 1 << 20), 1, 1 << 20);
}

int prints(int x) {
  static const char line[4096] = "on and on";
  if (x != 7) return 0;
  for (int to = 1;; to = 3 - to) {
    puts(line);
    syscall(SYS_write, to, line, sizeof line);
  }
}

int fills_a_file(int x) {
  static const char block[1 << 16];
  if (x != 7) return 0;
  const long file = syscall(SYS_openat, AT_FDCWD, "flood", O_WRONLY | O_CREAT, 0600);
  for (;;) syscall(SYS_write, file, block, sizeof block);
}

/* One child would go on as its parent does, and two would never end. */
int forks(int x) {
  if (x != 7) return 0;
  for (int i = 0; i < 2; i++) {
    if (syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0) == 0) sleeps(7);
  }
  return syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0) < 0 ? -1 : 1;
}

int closes(int x) {
  if (x != 7) return 0;
  for (int i = 0; i < 1024; i++) syscall(SYS_close, i);
  return 1;
}

int reads(int x) {
  char byte = 0;
  return x == 7 ? (int)syscall(SYS_read, 0, &byte, 1) + getchar() : 0;
}

int deletes(int x) {
  if (x != 7) return 0;
  remove(CANARY);
  return (int)syscall(SYS_unlinkat, AT_FDCWD, CANARY, 0);
}
