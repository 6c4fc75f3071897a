/* Stands in for Landlock on a kernel that lacks it. The filter of contain.c holds each call that
 * writes, and a thread here lets it go on or gives it the error that Landlock would. Exported
 * suites carry a copy of this file. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "contain.h"

#ifdef SC_CAN_CONTAIN
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#ifndef __GLIBC__
#define pread64 pread
#endif

enum { MOST_LINKS = 40, HIDDEN_DESCRIPTOR = 200 };

/* Where a path leads. */
struct place {
  char path[PATH_MAX]; /* It holds no link, but perhaps its last name. The root is "". */
  int exists;
  int has_name; /* The path did not end in ".", ".." or the root. */
  int links_followed;
};

/* A call that waits for its answer. */
struct held_call {
  unsigned caller;
  const struct sc_writing_call* known;
  const __u64* next_argument;
  const char* folder;
};

static void drop_last_name(char* path) {
  char* const slash = strrchr(path, '/');
  if (slash != NULL) *slash = '\0';
}

/* Goes along `path` as the kernel will. Returns 0 or the error. realpath would not do, since it
 * follows no link to a file that is yet to be made, and takes /proc/self for the guard. */
static int walk(unsigned caller, const char* path, int follows_last, struct place* place) {
  char link[PATH_MAX];
  if (*path == '/') place->path[0] = '\0';
  place->has_name = 0;
  for (path += strspn(path, "/"); *path != '\0';) {
    const size_t length = strcspn(path, "/");
    char* const end = place->path + strlen(place->path);
    const size_t room = sizeof place->path - (size_t)(end - place->path);
    if (!place->exists) return ENOENT;
    if (snprintf(end, room, "/%.*s", (int)length, path) >= (int)room) return ENAMETOOLONG;
    path += length + strspn(path + length, "/");
    const ssize_t link_size = readlink(place->path, link, sizeof link - 1);
    if (link_size < 0 && errno != EINVAL && errno != ENOENT) return errno;
    place->exists = link_size >= 0 || errno == EINVAL;
    const int goes_up = strcmp(end, "/..") == 0;
    place->has_name = !goes_up && strcmp(end, "/.") != 0;
    if (!place->has_name) *end = '\0';
    if (goes_up) drop_last_name(place->path);
    if (link_size < 0 || (*path == '\0' && !follows_last)) continue;

    if (++place->links_followed > MOST_LINKS) return ELOOP;
    link[link_size] = '\0';
    if (strcmp(place->path, "/proc/self") == 0 || strcmp(place->path, "/proc/thread-self") == 0) {
      snprintf(link, sizeof link, "%u", caller);
    }
    *end = '\0';
    const int error = walk(caller, link, 1, place);
    if (error != 0) return error;
  }
  return 0;
}

static int read_path(unsigned caller, __u64 address, char path[PATH_MAX]) {
  snprintf(path, PATH_MAX, "/proc/%u/mem", caller);
  const int memory = open(path, O_RDONLY | O_CLOEXEC);
  if (memory < 0) return EACCES;
  const ssize_t size = pread64(memory, path, PATH_MAX, (long long)address);
  close(memory);
  if (size <= 0) return EFAULT;
  if (memchr(path, '\0', (size_t)size) == NULL) return size < PATH_MAX ? EFAULT : ENAMETOOLONG;
  return *path == '\0' ? ENOENT : 0;
}

/* Takes the call's next path, and the descriptor before it. Returns 0 or the error. */
static int locate(struct held_call* call, int follows_last, struct place* place) {
  char path[PATH_MAX];
  char start[64];
  const int folder = call->known->takes_folders ? (int)*call->next_argument++ : AT_FDCWD;
  if (folder == SC_GUARD_PROBE) return EALREADY;
  int error = read_path(call->caller, *call->next_argument++, path);
  memset(place, 0, sizeof *place);
  place->exists = 1;
  if (error == 0 && *path != '/') {
    snprintf(start, sizeof start, "/proc/%u/cwd", call->caller);
    if (folder != AT_FDCWD) snprintf(start, sizeof start, "/proc/%u/fd/%d", call->caller, folder);
    error = walk(call->caller, start, 1, place);
    if (error == 0 && !place->exists && folder != AT_FDCWD) error = EBADF;
  }
  return error != 0 ? error : walk(call->caller, path, follows_last, place);
}

static int is_inside(const struct held_call* call, const struct place* place) {
  const size_t length = strlen(call->folder);
  return strncmp(place->path, call->folder, length) == 0 && place->path[length] == '/';
}

/* /dev/stdout may lead to one, which /proc shows as "pipe:[1234]". */
static int is_pipe(const struct place* place) {
  return strncmp(place->path, "/proc/", 6) == 0 && strstr(place->path, "/fd/pipe:[") != NULL;
}

static int is_folder(const struct place* place) {
  const int folder = open(place->path[0] != '\0' ? place->path : "/", O_PATH | O_DIRECTORY);
  return folder >= 0 && close(folder) == 0;
}

/* Each judge returns 0 to let the call go on, or else its error. Landlock is asked only after the
 * kernel has looked the path up, so the errors of that come first. */
static int judge_open(struct held_call* call, int flags) {
  struct place place;
  const int must_be_new = (flags & O_CREAT) && (flags & O_EXCL);
  const int is_unnamed = (flags & O_TMPFILE) == O_TMPFILE;
  const int error = locate(call, is_unnamed || !(must_be_new || (flags & O_NOFOLLOW)), &place);
  if (error != 0) return error;
  if (is_inside(call, &place) || strcmp(place.path, call->folder) == 0) return 0;
  if (strcmp(place.path, "/dev/null") == 0 || is_pipe(&place)) return 0;
  if (!place.exists) return flags & O_CREAT ? EACCES : ENOENT;
  if (must_be_new) return EEXIST;
  if (is_folder(&place) && !is_unnamed) return EISDIR;
  return (flags & O_ACCMODE) == O_RDONLY ? 0 : EACCES;
}

/* The kernel itself refuses to make, remove or rename what has no name. */
static int judge_entry(struct held_call* call, int removes) {
  struct place place;
  const int error = locate(call, 0, &place);
  if (error != 0 || !place.has_name || is_inside(call, &place)) return error;
  if (removes) return place.exists ? EACCES : ENOENT;
  return place.exists ? EEXIST : EACCES;
}

static int judge_rename(struct held_call* call) {
  struct place from;
  struct place to;
  int error = locate(call, 0, &from);
  if (error == 0) error = locate(call, 0, &to);
  if (error != 0 || !from.has_name || !to.has_name) return error;
  if (!from.exists) return ENOENT;
  if (!is_inside(call, &from) || !is_inside(call, &to)) return EACCES;
  /* The first Landlock moves nothing from one folder to another. */
  drop_last_name(from.path);
  drop_last_name(to.path);
  return strcmp(from.path, to.path) == 0 ? 0 : EXDEV;
}

static int judge(const struct seccomp_notif* request, const char* folder) {
  struct held_call call = {request->pid, sc_find_writing_call(request->data.arch, request->data.nr),
                           request->data.args, folder};
  if (call.known == NULL) return EACCES;
  switch (call.known->kind) {
    case SC_OPENS:
      return judge_open(&call, (int)request->data.args[1 + call.known->takes_folders]);
    case SC_CREATES:
      return judge_open(&call, O_WRONLY | O_CREAT | O_TRUNC);
    case SC_MAKES_LINK:
      call.next_argument++; /* The first is what the link will hold. */
      return judge_entry(&call, 0);
    case SC_MAKES_FOLDER:
      return judge_entry(&call, 0);
    case SC_REMOVES:
      return judge_entry(&call, 1);
    case SC_RENAMES:
      return judge_rename(&call);
  }
  return EACCES;
}

static void* answer_requests(void* given) {
  const struct sc_write_guard* const guard = given;
  struct pollfd requests = {guard->requests, POLLIN, 0};
  /* The descriptor hangs up when the last contained process has ended. */
  while (poll(&requests, 1, -1) < 0 || requests.revents == POLLIN) {
    struct seccomp_notif request;
    struct seccomp_notif_resp response;
    memset(&request, 0, sizeof request);
    memset(&response, 0, sizeof response);
    if (ioctl(guard->requests, SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) continue;
    response.id = request.id;
    response.error = -judge(&request, guard->folder);
    response.flags = response.error == 0 ? SECCOMP_USER_NOTIF_FLAG_CONTINUE : 0;
    if (ioctl(guard->requests, SECCOMP_IOCTL_NOTIF_SEND, &response) == 0) continue;
    /* Before Linux 5.5 a call cannot be let go on, and it must not be left waiting. */
    response.error = -EACCES;
    response.flags = 0;
    ioctl(guard->requests, SECCOMP_IOCTL_NOTIF_SEND, &response);
  }
  return NULL;
}

int sc_start_write_guard(struct sc_write_guard* guard) {
  sigset_t all;
  sigset_t before;
  pthread_t thread;
  if (guard->requests < 0) return 0;
  /* The code under test should get the same descriptors as it does under Landlock. */
  const int hidden = fcntl(guard->requests, F_DUPFD_CLOEXEC, HIDDEN_DESCRIPTOR);
  close(guard->requests);
  guard->requests = hidden;
  if (hidden < 0) return -1;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  errno = pthread_create(&thread, NULL, answer_requests, guard);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return errno == 0 ? 0 : -1;
}
#elif defined(__linux__) || defined(__unix__)
int sc_start_write_guard(struct sc_write_guard* guard) { return guard->requests < 0 ? 0 : -1; }
#endif /* SC_CAN_CONTAIN */
