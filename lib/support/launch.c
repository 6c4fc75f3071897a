/* seacoral-launch MEMORY_MB CONTAINMENT DIRECTORY PROGRAM [ARGUMENT...]
 *
 * Runs a program and sees to it that nothing it starts outlives whoever holds the lifeline. */
#define _GNU_SOURCE
#include "lib/support/launch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/support/contain.h"

enum { POLL_MS = 50, MAX_CHILDREN = 1024, MAX_FILE_BYTES = 256 << 20 };

static void report(struct sc_launch_report message) {
  send(SC_LAUNCH_LIFELINE, &message, sizeof message, MSG_NOSIGNAL);
}

static int read_numbers(const char* path, long* numbers, int most) {
  FILE* file = fopen(path, "re");
  int count = 0;
  if (file == NULL) return 0;
  while (count < most && fscanf(file, "%ld", &numbers[count]) == 1) count++;
  fclose(file);
  return count;
}

/* Each thread has children of its own. */
static int list_children(long parent, long* children, int most) {
  char path[320];
  int count = 0;
  snprintf(path, sizeof path, "/proc/%ld/task", parent);
  DIR* threads = opendir(path);
  if (threads == NULL) return 0;
  for (const struct dirent* thread; (thread = readdir(threads)) != NULL;) {
    if (thread->d_name[0] == '.') continue;
    snprintf(path, sizeof path, "/proc/%ld/task/%s/children", parent, thread->d_name);
    count += read_numbers(path, children + count, most - count);
  }
  closedir(threads);
  return count;
}

/* A parent is stopped whenever its children are signalled, so it cannot reap one in between. */
static void pause_descendants(long parent, int pauses, int generations) {
  long children[MAX_CHILDREN];
  for (int i = generations > 0 ? list_children(parent, children, MAX_CHILDREN) : 0; i-- > 0;) {
    if (pauses) kill((pid_t)children[i], SIGSTOP);
    pause_descendants(children[i], pauses, generations - 1);
    if (!pauses) kill((pid_t)children[i], SIGCONT);
  }
}

/* False once the lifeline has closed. */
static int obey(void) {
  char order = 0;
  if (recv(SC_LAUNCH_LIFELINE, &order, 1, 0) != 1) return 0;
  pause_descendants(getpid(), order == SC_LAUNCH_PAUSE, 16);
  return 1;
}

struct usage {
  long pages;
  long tasks; /* Processes and threads. */
};

/* Adds what the descendants use. It stops at the limit, since they may be multiplying. */
static void measure(long parent, struct usage* usage) {
  long children[SC_LAUNCH_MOST_TASKS + 1];
  const int count = list_children(parent, children, SC_LAUNCH_MOST_TASKS + 1);
  for (int i = 0; i < count && usage->tasks <= SC_LAUNCH_MOST_TASKS; i++) {
    char path[64];
    long sizes[2] = {0, 0};
    struct stat threads;
    snprintf(path, sizeof path, "/proc/%ld/statm", children[i]);
    read_numbers(path, sizes, 2);
    usage->pages += sizes[1];
    /* The folder has a link for each thread, besides the usual two. */
    snprintf(path, sizeof path, "/proc/%ld/task", children[i]);
    usage->tasks += stat(path, &threads) == 0 && threads.st_nlink > 2 ? threads.st_nlink - 2 : 1;
    measure(children[i], usage);
  }
}

/* As a subreaper we inherit every orphan, so this also finds those that left the group. */
static int end_descendants(pid_t child) {
  int status = 0;
  long orphans[MAX_CHILDREN];
  kill(-child, SIGKILL);
  kill(child, SIGKILL);
  waitpid(child, &status, 0);
  for (int count = 0; (count = list_children(getpid(), orphans, MAX_CHILDREN)) > 0;) {
    for (int i = 0; i < count; i++) kill((pid_t)orphans[i], SIGKILL);
    for (int i = 0; i < count; i++) waitpid((pid_t)orphans[i], NULL, 0);
  }
  return status;
}

static struct sc_write_guard write_guard = {.requests = -1};
static int start_error;

static int prepare(const char* directory, unsigned containment) {
  sigset_t none;
  const struct rlimit no_core = {0, 0};
  const struct rlimit file_size = {MAX_FILE_BYTES, MAX_FILE_BYTES};
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setrlimit(RLIMIT_CORE, &no_core);
  if (directory[0] != '\0' && chdir(directory) != 0) return -1;
  if (containment == 0) return 0;
  setrlimit(RLIMIT_FSIZE, &file_size);
  return sc_contain(containment, &write_guard);
}

static int become_program(void* arguments) {
  char** const argv = arguments;
  if (prepare(argv[3], strtoul(argv[2], NULL, 10)) == 0) execvp(argv[4], argv + 4);
  start_error = errno;
  _exit(127);
}

/* Until it runs the program, the child shares our memory and descriptors. That is how its error and
 * the guard's requests reach us. */
static pid_t start(char** argv) {
  static _Alignas(16) char stack[1 << 20];
  const pid_t child = clone(become_program, stack + sizeof stack,
                            CLONE_VM | CLONE_FILES | CLONE_VFORK | SIGCHLD, argv);
  if (child < 0 || (start_error == 0 && sc_start_write_guard(&write_guard) != 0)) {
    start_error = errno;
  }
  return child;
}

/* Looks without reaping, so that the child's number and group cannot be reused under us. */
static int has_ended(pid_t child) {
  siginfo_t info = {0};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == child;
}

int main(int argc, char** argv) {
  if (argc < 5) return 2;
  const long most_pages = strtol(argv[1], NULL, 10) * ((1 << 20) / sysconf(_SC_PAGESIZE));
  const int is_contained = strtoul(argv[2], NULL, 10) != 0;
  struct sc_launch_report result = {0};
  sigset_t watched;
  sigemptyset(&watched);
  sigaddset(&watched, SIGCHLD);
  sigaddset(&watched, SIGTERM);
  sigprocmask(SIG_BLOCK, &watched, NULL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  fcntl(SC_LAUNCH_LIFELINE, F_SETFD, FD_CLOEXEC);

  const pid_t child = start(argv);
  result.start_error = start_error;
  report(result);
  if (child < 0) return 1;
  /* The other ends of these should see them close when the child is done with them. */
  close(STDOUT_FILENO);
  close(STDERR_FILENO);
  close(SC_LAUNCH_CHANNEL);

  struct pollfd events[2] = {{SC_LAUNCH_LIFELINE, POLLIN, 0},
                             {signalfd(-1, &watched, SFD_NONBLOCK), POLLIN, 0}};
  while (!has_ended(child) && !result.out_of_memory && !result.out_of_tasks) {
    struct signalfd_siginfo signal = {0};
    poll(events, 2, most_pages > 0 || is_contained ? POLL_MS : -1);
    if (events[0].revents != 0 && !obey()) break;
    if (read(events[1].fd, &signal, sizeof signal) > 0 && signal.ssi_signo == SIGTERM) break;
    struct usage usage = {0, 0};
    measure(getpid(), &usage);
    result.out_of_memory = most_pages > 0 && usage.pages > most_pages;
    result.out_of_tasks = is_contained && usage.tasks > SC_LAUNCH_MOST_TASKS;
  }
  result.wait_status = end_descendants(child);
  report(result);
  return 0;
}
