// seacoral: --entrypoint journal --libfuzzer-runs 500
// suite: SC_CHECK_INT(result, 1);
// suite: SC_CHECK_EXITS(journal(1), 4);
// No test sees the file that another has written. A raw system call gets no stub.
#include <err.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

long journal(_Bool give_up)
{
    if (give_up) errx(4, "giving up");
    long file = syscall(SYS_openat, AT_FDCWD, "journal.txt", O_WRONLY | O_CREAT | O_APPEND, 0600);
    syscall(SYS_write, file, "x", 1);
    long size = syscall(SYS_lseek, file, 0L, SEEK_CUR);
    syscall(SYS_close, file);
    return size;
}
