/* Exported suites carry a copy of this file, so it uses the kernel's interfaces and no library. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "contain.h"

#include <errno.h>

#ifdef SC_CAN_CONTAIN
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/net.h>
#include <linux/sched.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define ALLOW SECCOMP_RET_ALLOW
#define DENY (SECCOMP_RET_ERRNO | EPERM)
#define NO_ACCESS (SECCOMP_RET_ERRNO | EACCES)
#define ASK_GUARD SECCOMP_RET_USER_NOTIF

/* What the rules need to know of one architecture's system calls. */
struct calls {
  unsigned architecture;
  const int* harmless; /* They change nothing outside the process, or a later rule looks at them. */
  const struct sc_writing_call* writing; /* They are confined to the current folder. */
  const int* forking;
  const int* missing; /* libc then falls back on older calls, which the rules can judge. */
  int open, openat, fcntl, ioctl, prlimit, clone, kill, tgkill, execve, socketcall;
};

enum {
  NO_CALL = -1,              /* It also ends each list. */
  SECCOMP_CALL = SYS_seccomp /* Taken before a header below renumbers it. */
};

#define CALLS(name) own_##name
#include "contain_calls.h"
#undef CALLS

/* Code for a 32-bit target runs as a 32-bit program. This header gives the names other
 * numbers, but for Landlock's, which are the same everywhere. */
#ifdef __x86_64__
#include <asm/unistd_32.h>
#define CALLS(name) i386_##name
#define CALLS_OF_I386
#include "contain_calls.h"
#endif

struct filter {
  struct sock_filter code[1024];
  unsigned short length;
};

static void add(struct filter* filter, unsigned short code, unsigned value, unsigned char skip_if,
                unsigned char skip_unless) {
  const struct sock_filter step = {code, skip_if, skip_unless, value};
  filter->code[filter->length++] = step;
}

static void load(struct filter* filter, unsigned offset) {
  add(filter, BPF_LD | BPF_W | BPF_ABS, offset, 0, 0);
}

static void answer(struct filter* filter, unsigned action) {
  add(filter, BPF_RET | BPF_K, action, 0, 0);
}

static void on_call(struct filter* filter, unsigned call, unsigned action) {
  add(filter, BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1);
  answer(filter, action);
}

/* Answers `action` if the masked argument has this value; else the next rules decide. */
static void on_argument(struct filter* filter, unsigned call, unsigned argument, unsigned mask,
                        unsigned value, unsigned action) {
  if (call == (unsigned)NO_CALL) return;
  add(filter, BPF_JMP | BPF_JEQ | BPF_K, call, 0, 5);
  load(filter, offsetof(struct seccomp_data, args) + (size_t)8 * argument);
  add(filter, BPF_ALU | BPF_AND | BPF_K, mask, 0, 0);
  add(filter, BPF_JMP | BPF_JEQ | BPF_K, value, 0, 1);
  answer(filter, action);
  load(filter, offsetof(struct seccomp_data, nr));
}

static int permit(int rules, const char* path, __u64 access) {
  struct landlock_path_beneath_attr rule = {access, open(path, O_PATH | O_CLOEXEC)};
  const long result = syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  close(rule.parent_fd);
  return result == 0;
}

/* Whether Landlock now confines writes to the current folder. It is asked only for what its first
 * version has, so that all versions answer alike. The filter sees to truncation. */
static int confine_writes(void) {
  const __u64 file = LANDLOCK_ACCESS_FS_WRITE_FILE;
  const __u64 folder = file | LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                       LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
                       LANDLOCK_ACCESS_FS_MAKE_SYM;
  const __u64 handled = folder | LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK |
                        LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO;
  const int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
  if (rules < 0) return 0;
  const int confined = permit(rules, ".", folder) && permit(rules, "/dev/null", file) &&
                       syscall(SYS_landlock_restrict_self, rules, 0) == 0;
  close(rules);
  return confined;
}

static void on_calls(struct filter* filter, const int* calls, unsigned action) {
  for (; *calls != NO_CALL; calls++) on_call(filter, (unsigned)*calls, action);
}

static void add_open_rules(struct filter* filter, unsigned call, unsigned flags) {
  on_argument(filter, call, flags, O_ACCMODE | O_CREAT | O_TRUNC, O_RDONLY, ALLOW);
  /* These two would empty a file without opening it for writing. */
  on_argument(filter, call, flags, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC, NO_ACCESS);
  on_argument(filter, call, flags, O_ACCMODE | O_TRUNC, O_ACCMODE | O_TRUNC, NO_ACCESS);
}

static void add_system_rules(struct filter* filter, const struct calls* calls, unsigned on_write) {
  static const unsigned descriptor_commands[] = {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD,
                                                 F_SETFD, F_GETFL,         F_SETFL};
  static const unsigned socket_commands[] = {SYS_SEND, SYS_RECV, SYS_SENDTO, SYS_RECVFROM};
  static const unsigned device_commands[] = {TCGETS, SECCOMP_IOCTL_NOTIF_RECV,
                                             SECCOMP_IOCTL_NOTIF_SEND};
  on_calls(filter, calls->harmless, ALLOW);
  on_calls(filter, calls->forking, ALLOW);
  add_open_rules(filter, calls->openat, 2);
  add_open_rules(filter, calls->open, 1);
  for (const struct sc_writing_call* call = calls->writing; call->number != NO_CALL; call++) {
    on_call(filter, (unsigned)call->number, on_write);
  }
  for (size_t i = 0; i < COUNT(descriptor_commands); i++) {
    on_argument(filter, calls->fcntl, 1, ~0U, descriptor_commands[i], ALLOW);
  }
  for (size_t i = 0; i < COUNT(socket_commands); i++) {
    on_argument(filter, calls->socketcall, 0, ~0U, socket_commands[i], ALLOW);
  }
  for (size_t i = 0; i < COUNT(device_commands); i++) {
    on_argument(filter, calls->ioctl, 1, ~0U, device_commands[i], ALLOW);
  }
  on_argument(filter, calls->prlimit, 0, ~0U, 0, ALLOW);
  on_calls(filter, calls->missing, SECCOMP_RET_ERRNO | ENOSYS);
}

/* The rules for one architecture. A call of another goes on to what follows them. */
static void add_rules(struct filter* filter, const struct calls* calls, unsigned limits,
                      unsigned on_write) {
  load(filter, offsetof(struct seccomp_data, arch));
  add(filter, BPF_JMP | BPF_JEQ | BPF_K, calls->architecture, 1, 0);
  const unsigned jump = filter->length;
  add(filter, BPF_JMP | BPF_JA, 0, 0, 0);
  load(filter, offsetof(struct seccomp_data, nr));
  if (limits & SC_CONTAIN_SIGNALS) {
    on_argument(filter, calls->kill, 0, ~0U, getpid(), ALLOW);
    on_argument(filter, calls->tgkill, 0, ~0U, getpid(), ALLOW);
    on_call(filter, calls->kill, DENY);
    on_call(filter, calls->tgkill, DENY);
  }
  if (limits & SC_CONTAIN_PROGRAMS) on_call(filter, calls->execve, DENY);
  if (limits & SC_CONTAIN_FORKS) {
    on_argument(filter, calls->clone, 0, CLONE_THREAD, 0, SECCOMP_RET_ERRNO | EAGAIN);
    on_calls(filter, calls->forking, SECCOMP_RET_ERRNO | EAGAIN);
  }
  if (limits & SC_CONTAIN_SYSTEM) add_system_rules(filter, calls, on_write);
  answer(filter, limits & SC_CONTAIN_SYSTEM ? DENY : ALLOW);
  filter->code[jump].k = filter->length - jump - 1;
}

/* Returns the descriptor of the requests if `on_write` is ASK_GUARD. */
static int apply_filter(unsigned limits, unsigned on_write) {
  struct filter filter;
  filter.length = 0;
  add_rules(&filter, &own_calls, limits, on_write);
#ifdef CALLS_OF_I386
  add_rules(&filter, &i386_calls, limits, on_write);
#endif
  answer(&filter, DENY);
  const struct sock_fprog program = {filter.length, filter.code};
  if (on_write != ASK_GUARD) return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program, 0, 0);
  return (int)syscall(SECCOMP_CALL, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER,
                      &program);
}

/* A process can have one guard only, so a suite that SeaCoral itself runs keeps the launcher's. */
static int has_guard(void) { return openat(SC_GUARD_PROBE, "", O_WRONLY) < 0 && errno == EALREADY; }

int sc_contain(unsigned limits, struct sc_write_guard* guard) {
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return -1;
  if (!(limits & SC_CONTAIN_SYSTEM)) return apply_filter(limits, ALLOW);
  guard->requests = -1;
  if (confine_writes() || has_guard()) return apply_filter(limits, ALLOW);
  if (getcwd(guard->folder, sizeof guard->folder) == NULL) return -1;
  guard->requests = apply_filter(limits, ASK_GUARD);
  return guard->requests >= 0 ? 0 : apply_filter(limits, NO_ACCESS);
}

const struct sc_writing_call* sc_find_writing_call(unsigned architecture, int number) {
  const struct calls* calls = &own_calls;
#ifdef CALLS_OF_I386
  if (architecture == i386_calls.architecture) calls = &i386_calls;
#endif
  const struct sc_writing_call* call = calls->writing;
  while (call->number != NO_CALL && call->number != number) call++;
  return architecture == calls->architecture && call->number != NO_CALL ? call : NULL;
}
#elif defined(__linux__) || defined(__unix__) /* A bare target has nothing to contain. */
int sc_contain(unsigned limits, struct sc_write_guard* guard) {
  (void)limits;
  (void)guard;
  errno = ENOSYS;
  return -1;
}
#endif                                        /* SC_CAN_CONTAIN */
