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
#include <linux/sched.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined(__x86_64__)
#define ARCHITECTURE AUDIT_ARCH_X86_64
#else
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#endif

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define ALLOW SECCOMP_RET_ALLOW
#define DENY (SECCOMP_RET_ERRNO | EPERM)

/* clang-format off */
/* Calls that change nothing outside the process, or that a later filter looks at. */
static const int harmless_calls[] = {
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_lseek, SYS_close,
    SYS_sigaltstack, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend,
    SYS_rt_sigpending, SYS_rt_sigtimedwait, SYS_mmap, SYS_munmap, SYS_mprotect, SYS_mremap,
    SYS_madvise, SYS_brk, SYS_msync, SYS_mincore, SYS_futex, SYS_set_robust_list,
    SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_fstat,
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_readlinkat,
    SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask, SYS_dup, SYS_dup3, SYS_pipe2,
    SYS_ppoll, SYS_pselect6, SYS_fsync, SYS_fdatasync, SYS_ftruncate, SYS_sendto, SYS_recvfrom,
    SYS_nanosleep, SYS_clock_nanosleep, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday,
    SYS_getitimer, SYS_setitimer, SYS_times, SYS_getrusage, SYS_getrlimit, SYS_sysinfo, SYS_uname,
    SYS_getrandom, SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getpgid, SYS_clone, SYS_wait4, SYS_waitid, SYS_exit, SYS_exit_group,
    SYS_execve, SYS_kill, SYS_tgkill, SYS_prctl, SYS_restart_syscall, SYS_memfd_create,
#ifdef __x86_64__
    SYS_arch_prctl, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_dup2, SYS_pipe, SYS_poll,
    SYS_select, SYS_alarm, SYS_pause, SYS_time, SYS_getpgrp, SYS_fork, SYS_vfork,
#endif
};

/* Calls that Landlock confines to the current folder. */
static const int writing_calls[] = {
    SYS_openat, SYS_mkdirat, SYS_unlinkat, SYS_renameat, SYS_renameat2, SYS_symlinkat,
#ifdef __x86_64__
    SYS_open, SYS_creat, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_symlink,
#endif
};
/* clang-format on */

struct filter {
  struct sock_filter code[400];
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

/* Whether writes are now confined to the current folder. Before its third version, Landlock lets
 * any file be truncated, which is not good enough. */
static int confine_writes(void) {
  const __u64 truncate_file = 1ULL << 14;
  const __u64 file = LANDLOCK_ACCESS_FS_WRITE_FILE | truncate_file;
  const __u64 folder = file | LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                       LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
                       LANDLOCK_ACCESS_FS_MAKE_SYM;
  const __u64 handled = folder | LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK |
                        LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO;
  if (syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION) < 3) return 0;
  const int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
  if (rules < 0) return 0;
  const int confined = permit(rules, ".", folder) && permit(rules, "/dev/null", file) &&
                       syscall(SYS_landlock_restrict_self, rules, 0) == 0;
  close(rules);
  return confined;
}

static void add_system_rules(struct filter* filter) {
  static const unsigned descriptor_commands[] = {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD,
                                                 F_SETFD, F_GETFL,         F_SETFL};
  const unsigned writes = O_ACCMODE | O_CREAT | O_TRUNC;
  for (size_t i = 0; i < COUNT(harmless_calls); i++) on_call(filter, harmless_calls[i], ALLOW);
  if (confine_writes()) {
    for (size_t i = 0; i < COUNT(writing_calls); i++) on_call(filter, writing_calls[i], ALLOW);
  }
  on_argument(filter, SYS_openat, 2, writes, O_RDONLY, ALLOW);
#ifdef __x86_64__
  on_argument(filter, SYS_open, 1, writes, O_RDONLY, ALLOW);
#endif
  for (size_t i = 0; i < COUNT(descriptor_commands); i++) {
    on_argument(filter, SYS_fcntl, 1, ~0U, descriptor_commands[i], ALLOW);
  }
  on_argument(filter, SYS_ioctl, 1, ~0U, TCGETS, ALLOW);
  on_argument(filter, SYS_prlimit64, 0, ~0U, 0, ALLOW);
  /* libc falls back on older calls, which the rules above can judge. */
  on_call(filter, SYS_clone3, SECCOMP_RET_ERRNO | ENOSYS);
  on_call(filter, SYS_faccessat2, SECCOMP_RET_ERRNO | ENOSYS);
}

static void add_fork_rules(struct filter* filter) {
  const unsigned refuse = SECCOMP_RET_ERRNO | EAGAIN;
  on_argument(filter, SYS_clone, 0, CLONE_THREAD, 0, refuse);
#ifdef __x86_64__
  on_call(filter, SYS_fork, refuse);
  on_call(filter, SYS_vfork, refuse);
#endif
}

int sc_contain(unsigned limits) {
  struct filter filter;
  filter.length = 0;
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return -1;
  load(&filter, offsetof(struct seccomp_data, arch));
  add(&filter, BPF_JMP | BPF_JEQ | BPF_K, ARCHITECTURE, 1, 0);
  answer(&filter, DENY);
  load(&filter, offsetof(struct seccomp_data, nr));
  if (limits & SC_CONTAIN_SIGNALS) {
    on_argument(&filter, SYS_kill, 0, ~0U, getpid(), ALLOW);
    on_argument(&filter, SYS_tgkill, 0, ~0U, getpid(), ALLOW);
    on_call(&filter, SYS_kill, DENY);
    on_call(&filter, SYS_tgkill, DENY);
  }
  if (limits & SC_CONTAIN_PROGRAMS) on_call(&filter, SYS_execve, DENY);
  if (limits & SC_CONTAIN_FORKS) add_fork_rules(&filter);
  if (limits & SC_CONTAIN_SYSTEM) add_system_rules(&filter);
  answer(&filter, limits & SC_CONTAIN_SYSTEM ? DENY : ALLOW);
  const struct sock_fprog program = {filter.length, filter.code};
  return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program, 0, 0);
}
#elif defined(__linux__) || defined(__unix__) /* A bare target has nothing to contain. */
int sc_contain(unsigned limits) {
  (void)limits;
  errno = ENOSYS;
  return -1;
}
#endif                                        /* SC_CAN_CONTAIN */
