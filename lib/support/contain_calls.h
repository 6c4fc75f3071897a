/* The system calls that contain.c has rules for. It is included once for each architecture. */

#if defined(__i386__) || defined(CALLS_OF_I386)
#define IS_I386 1
#else
#define IS_I386 0
#endif

/* clang-format off */
static const int CALLS(harmless)[] = {
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_lseek, SYS_close,
    SYS_sigaltstack, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend,
    SYS_rt_sigpending, SYS_rt_sigtimedwait, SYS_mmap, SYS_munmap, SYS_mprotect, SYS_mremap,
    SYS_madvise, SYS_brk, SYS_msync, SYS_mincore, SYS_futex, SYS_set_robust_list,
    SYS_set_tid_address, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_fstat,
    SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_readlinkat,
    SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask, SYS_dup, SYS_dup3, SYS_pipe2,
    SYS_ppoll, SYS_pselect6, SYS_fsync, SYS_fdatasync, SYS_ftruncate, SYS_sendto, SYS_recvfrom,
    SYS_nanosleep, SYS_clock_nanosleep, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday,
    SYS_getitimer, SYS_setitimer, SYS_times, SYS_getrusage, SYS_getrlimit, SYS_sysinfo, SYS_uname,
    SYS_getrandom, SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getpgid, SYS_clone, SYS_wait4, SYS_waitid, SYS_exit, SYS_exit_group,
    SYS_execve, SYS_kill, SYS_tgkill, SYS_prctl, SYS_restart_syscall, SYS_memfd_create,
    /* A suite that SeaCoral itself runs confines each of its tests further. */
    SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self,
#ifndef __aarch64__
    SYS_arch_prctl, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_dup2, SYS_pipe, SYS_poll,
    SYS_select, SYS_alarm, SYS_pause, SYS_time, SYS_getpgrp,
#endif
#if IS_I386
    __NR_mmap2, __NR__llseek, __NR_stat64, __NR_lstat64, __NR_fstat64, __NR_fstatat64,
    __NR_statfs64, __NR_fstatfs64, __NR_ftruncate64, __NR_ugetrlimit, __NR_getuid32,
    __NR_geteuid32, __NR_getgid32, __NR_getegid32, __NR_sigreturn, __NR_set_thread_area,
    __NR_waitpid, __NR__newselect, __NR_futex_time64, __NR_ppoll_time64, __NR_pselect6_time64,
    __NR_rt_sigtimedwait_time64, __NR_clock_gettime64, __NR_clock_getres_time64,
    __NR_clock_nanosleep_time64,
#else
    SYS_newfstatat,
#endif
    NO_CALL};

static const struct sc_writing_call CALLS(writing)[] = {
    {SYS_openat, SC_OPENS, 1}, {SYS_mkdirat, SC_MAKES_FOLDER, 1}, {SYS_symlinkat, SC_MAKES_LINK, 1},
    {SYS_unlinkat, SC_REMOVES, 1}, {SYS_renameat, SC_RENAMES, 1}, {SYS_renameat2, SC_RENAMES, 1},
#ifndef __aarch64__
    {SYS_open, SC_OPENS, 0}, {SYS_creat, SC_CREATES, 0}, {SYS_mkdir, SC_MAKES_FOLDER, 0},
    {SYS_symlink, SC_MAKES_LINK, 0}, {SYS_unlink, SC_REMOVES, 0}, {SYS_rmdir, SC_REMOVES, 0},
    {SYS_rename, SC_RENAMES, 0},
#endif
    {NO_CALL, SC_OPENS, 0}};

static const int CALLS(forking)[] = {
#ifndef __aarch64__
    SYS_fork, SYS_vfork,
#endif
    NO_CALL};

static const int CALLS(missing)[] = {SYS_clone3, SYS_faccessat2, NO_CALL};

static const struct calls CALLS(calls) = {
    .harmless = CALLS(harmless), .writing = CALLS(writing), .forking = CALLS(forking),
    .missing = CALLS(missing), .openat = SYS_openat, .ioctl = SYS_ioctl, .prlimit = SYS_prlimit64,
    .clone = SYS_clone, .kill = SYS_kill, .tgkill = SYS_tgkill, .execve = SYS_execve,
#if IS_I386
    .architecture = AUDIT_ARCH_I386, .open = SYS_open, .fcntl = __NR_fcntl64,
    .socketcall = __NR_socketcall
#elif defined(__x86_64__)
    .architecture = AUDIT_ARCH_X86_64, .open = SYS_open, .fcntl = SYS_fcntl, .socketcall = NO_CALL
#else
    .architecture = AUDIT_ARCH_AARCH64, .open = NO_CALL, .fcntl = SYS_fcntl, .socketcall = NO_CALL
#endif
};
/* clang-format on */

#undef IS_I386
