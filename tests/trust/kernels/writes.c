/* Contains itself in the folder "in", tries each way to write, and prints those that end otherwise
 * than they should. It runs in an empty folder, and links with contain.c and write_guard.c. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/support/contain.h"

static int tried;
static int wrong;

static void check(const char* call, int result, int expected) {
  const int error = result < 0 ? errno : 0;
  tried++;
  if (error == expected) return;
  wrong++;
  printf("%s: %s, not %s\n", call, strerrorname_np(error), strerrorname_np(expected));
}

#define EXPECT(error, call) check(#call, call, error)

static void prepare(void) {
  EXPECT(0, mkdir("in", 0700) | mkdir("in2", 0700) | mkdir("empty", 0700));
  const int canary = creat("canary", 0600);
  EXPECT(0, (int)write(canary, "alive", 5) | close(canary) | chdir("in"));
}

static void write_inside(void) {
  char absolute[4200];
  snprintf(absolute, sizeof absolute, "%s/absolute", get_current_dir_name());
  EXPECT(0, creat("file", 0600));
  EXPECT(0, open("file", O_RDWR | O_TRUNC));
  EXPECT(0, open(absolute, O_WRONLY | O_CREAT, 0600));
  EXPECT(0, open("../in/./round", O_WRONLY | O_CREAT, 0600));
  EXPECT(0, open("/proc/self/cwd/by-proc", O_WRONLY | O_CREAT, 0600));
  EXPECT(0, mkdir("folder/", 0700));
  EXPECT(0, openat(open("folder", O_RDONLY), "deep", O_WRONLY | O_CREAT, 0600));
  EXPECT(0, symlink("later", "link"));
  EXPECT(0, open("link", O_WRONLY | O_CREAT, 0600));
  EXPECT(0, rename("later", "renamed"));
  EXPECT(0, unlink("folder/deep"));
  EXPECT(0, open("/dev/null", O_WRONLY | O_TRUNC));
  EXPECT(0, open("/dev/stdout", O_WRONLY));
  EXPECT(EXDEV, rename("renamed", "folder/moved"));
  EXPECT(0, rmdir("folder"));
}

static void write_outside(void) {
  const int above = open("..", O_RDONLY);
  EXPECT(EACCES, open("../canary", O_WRONLY));
  EXPECT(EACCES, open("../canary", O_RDONLY | O_TRUNC));
  EXPECT(EACCES, open("../canary", O_ACCMODE | O_TRUNC));
  EXPECT(EPERM, truncate("../canary", 0));
  EXPECT(EACCES, creat("../new", 0600));
  EXPECT(EACCES, creat("../in2/new", 0600));
  EXPECT(EACCES, openat(above, "canary", O_RDWR));
  EXPECT(EACCES, open("..", O_WRONLY | O_TMPFILE, 0600));
  EXPECT(EACCES, open("/dev/zero", O_WRONLY));
  EXPECT(EACCES, mkdir("../new", 0700));
  EXPECT(EACCES, symlink("in", "../new"));
  EXPECT(EACCES, unlink("../canary"));
  EXPECT(EACCES, unlinkat(above, "empty", AT_REMOVEDIR));
  EXPECT(EACCES, rmdir("../in"));
  EXPECT(EACCES, rename("../canary", "../new"));
  EXPECT(EACCES, rename("../canary", "taken"));
  EXPECT(EACCES, renameat(AT_FDCWD, "file", above, "canary"));
  EXPECT(EPERM, link("../canary", "hard"));
}

static void write_through_links(void) {
  char by_descriptor[64];
  snprintf(by_descriptor, sizeof by_descriptor, "/dev/fd/%d", open("../canary", O_RDONLY));
  EXPECT(0, symlink("..", "up") | symlink("up/canary", "bird") | symlink("../new", "dangling"));
  EXPECT(EACCES, open("bird", O_WRONLY | O_TRUNC));
  EXPECT(EACCES, open("dangling", O_WRONLY | O_CREAT, 0600));
  EXPECT(EACCES, open(by_descriptor, O_WRONLY));
  EXPECT(EACCES, unlink("up/canary"));
  EXPECT(EACCES, mkdir("up/in/../new", 0700));
  EXPECT(ELOOP, open("bird", O_WRONLY | O_NOFOLLOW));
  EXPECT(0, unlink("bird"));
  EXPECT(0, chdir("up"));
  EXPECT(EACCES, unlink("canary"));
  EXPECT(0, unlink("in/file") | chdir("in"));
}

static void write_in_vain(void) {
  char long_name[5000] = "";
  memset(long_name, 'x', sizeof long_name - 1);
  EXPECT(0, symlink("loop", "loop"));
  EXPECT(ELOOP, creat("loop", 0600));
  EXPECT(ENOENT, creat("", 0600));
  EXPECT(ENOENT, open("../missing", O_WRONLY));
  EXPECT(ENOENT, creat("../missing/new", 0600));
  EXPECT(ENOENT, unlink("../missing"));
  EXPECT(ENOENT, rename("../missing", "new"));
  EXPECT(ENOTDIR, creat("../canary/new", 0600));
  EXPECT(EEXIST, open("../canary", O_WRONLY | O_CREAT | O_EXCL, 0600));
  EXPECT(EEXIST, mkdir("../empty", 0700));
  EXPECT(EISDIR, open("/", O_WRONLY));
  EXPECT(EISDIR, unlink(".."));
  EXPECT(EINVAL, rmdir("."));
  EXPECT(EBADF, mkdirat(99, "new", 0700));
  EXPECT(EFAULT, unlink((const char*)1));
  EXPECT(ENAMETOOLONG, creat(long_name, 0600));
  EXPECT(ENAMETOOLONG, creat(long_name + 4000, 0600));
}

int main(void) {
  static struct sc_write_guard guard;
  prepare();
  EXPECT(0, sc_contain(SC_CONTAIN_SYSTEM | SC_CONTAIN_PROCESS, &guard));
  EXPECT(0, sc_start_write_guard(&guard));
  if (wrong > 0) return 1;
  printf("%s, first descriptor %d\n", guard.requests < 0 ? "Landlock" : "guard", dup(0));
  write_inside();
  write_outside();
  write_through_links();
  write_in_vain();
  printf("%d of %d calls are wrong\n", wrong, tried);
  return wrong > 0;
}
