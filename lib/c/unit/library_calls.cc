#include "lib/c/unit/library_calls.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>

#include <algorithm>
#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace seacoral {
namespace {

constexpr absl::string_view kInexactMath =
    "sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp exp2 exp10 expm1 log "
    "log2 log10 log1p pow cbrt hypot erf erfc lgamma tgamma sincos j0 j1 jn y0 y1 yn";

constexpr absl::string_view kExactMath =
    "sqrt fabs floor ceil round lround trunc rint lrint nearbyint fmod remainder fmin fmax fma "
    "frexp ldexp modf scalbn copysign nextafter";

// By whole names: a prefix such as "str" would also admit a library's stream_open.
constexpr absl::string_view kInProcess =
    "malloc calloc realloc aligned_alloc alloca free exit _exit _Exit abort __assert_fail "
    "__errno_location setjmp _setjmp longjmp qsort bsearch rand srand time clock "
    "printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf sscanf puts fputs "
    "putchar fputc putc fwrite fflush perror "
    "abs labs llabs div ldiv atoi atol atoll atof htons htonl ntohs ntohl "
    "strtol strtoll strtoul strtoull strtod strtof strtold strerror "
    "memchr memrchr memcmp memcpy memmove memmem memset strcat strncat strchr strrchr strcmp "
    "strncmp strcasecmp strncasecmp strcpy strncpy strdup strndup strlen strnlen strpbrk strspn "
    "strcspn strstr strtok strtok_r strsep "
    "isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper "
    "isxdigit tolower toupper sc_assume_hook sc_assert_hook";

constexpr absl::string_view kComputing =
    "abs labs llabs htons htonl ntohs ntohl tolower toupper strlen strnlen strcmp strncmp memcmp "
    "strchr strrchr memchr strstr abort __assert_fail sc_assume_hook sc_assert_hook";

constexpr absl::string_view kStreamOutput =
    "fprintf vfprintf fputs fputc putc fwrite fflush ferror feof clearerr fileno setbuf setvbuf "
    "setlinebuf flockfile funlockfile fputs_unlocked fputc_unlocked putc_unlocked fwrite_unlocked "
    "fflush_unlocked feof_unlocked ferror_unlocked clearerr_unlocked";

constexpr absl::string_view kOutside =
    "fopen fopen64 freopen fdopen fclose tmpfile fread fread_unlocked fgets fgetc getc getchar "
    "getc_unlocked getchar_unlocked fgetc_unlocked fgets_unlocked ungetc getline getdelim fscanf "
    "vfscanf scanf vscanf fseek fseeko fseeko64 ftell ftello ftello64 pread64 pwrite64 lseek64 "
    "rewind fgetpos fsetpos remove rename renameat popen pclose system getenv secure_getenv setenv "
    "unsetenv putenv open open64 openat creat close read write pread pwrite readv writev lseek "
    "fsync fdatasync sync dup dup2 pipe pipe2 fcntl ioctl flock lockf isatty access faccessat stat "
    "fstat lstat fstatat statvfs unlink unlinkat link symlink readlink truncate ftruncate mkdir "
    "rmdir mkfifo mknod chdir fchdir chroot getcwd chmod fchmod chown fchown umask utime utimes "
    "opendir readdir closedir rewinddir mkstemp shm_open shm_unlink tcgetattr tcsetattr tcflush "
    "tcdrain fork vfork daemon execl execlp execle execv execvp execve posix_spawn posix_spawnp "
    "wait waitpid kill killpg signal sigaction alarm pause sleep usleep nanosleep clock_nanosleep "
    "setuid setgid seteuid setegid setsid reboot mount umount settimeofday clock_settime openlog "
    "syslog vsyslog closelog dlopen dlsym dlclose socket socketpair bind listen accept accept4 "
    "connect shutdown send sendto sendmsg recv recvfrom recvmsg getsockopt setsockopt getsockname "
    "getpeername getaddrinfo freeaddrinfo gethostbyname select pselect poll epoll_create "
    "epoll_create1 epoll_ctl epoll_wait pthread_create pthread_join pthread_detach "
    "pthread_cond_wait pthread_cond_timedwait sem_wait";

constexpr absl::string_view kClockAndDice = "time clock getpid rand random lrand48";

constexpr auto kResults = std::to_array<std::pair<Stub::Result, absl::string_view>>({
    {Stub::kCharacter, "fgetc getc getchar getc_unlocked getchar_unlocked ungetc fputc putc"},
    {Stub::kCount,
     "read write pread pwrite readlink send sendto recv recvfrom fread fread_unlocked fwrite "
     "fwrite_unlocked"},
    {Stub::kFailure, "getline getdelim fscanf vfscanf scanf vscanf"},
    {Stub::kLine, "fgets getcwd"},
});

bool IsIn(const char* library, const std::string& name) {
  void* handle = dlopen(library, RTLD_LAZY);
  const bool found = handle != nullptr && dlsym(handle, name.c_str()) != nullptr;
  if (handle != nullptr) dlclose(handle);
  return found;
}

// With its float and long double forms.
bool IsMathAmong(absl::string_view words, absl::string_view name) {
  return IsAmong(words, name) || IsAmong(words, absl::StripSuffix(name, "f")) ||
         IsAmong(words, absl::StripSuffix(name, "l"));
}

}  // namespace

bool IsAmong(absl::string_view words, absl::string_view name) {
  const auto split = absl::StrSplit(words, ' ');
  return std::find(split.begin(), split.end(), name) != split.end();
}

bool IsInexactMath(absl::string_view name) {
  return IsMathAmong(kInexactMath, absl::StripPrefix(name, "__builtin_"));
}

bool IsInLibc(const std::string& name) { return IsIn(LIBC_SO, name); }
bool IsInLibm(const std::string& name) { return IsIn(LIBM_SO, name); }

bool IsAlwaysLinked(const std::string& name) {
  return IsInLibm(name) || IsInLibc(name) || name.starts_with("__builtin_") ||
         IsAmong("alloca atexit at_quick_exit pthread_atfork sc_assume_hook sc_assert_hook", name);
}

bool ReachesOutside(absl::string_view name) { return IsAmong(kOutside, name); }
bool IsClockOrDice(absl::string_view name) { return IsAmong(kClockAndDice, name); }
bool WritesToStream(absl::string_view name) { return IsAmong(kStreamOutput, name); }

bool NeedsHostInt(absl::string_view name) {
  return IsAmong("qsort bsearch scanf sscanf vsscanf div ldiv", name) ||
         IsMathAmong("frexp modf", name);
}

bool Allocates(absl::string_view name) {
  return IsAmong("malloc calloc realloc aligned_alloc strdup strndup", name);
}

bool LeavesBlocksAlone(const std::string& name) {
  return IsAlwaysLinked(name) && !name.starts_with("argz_") && !name.starts_with("envz_") &&
         !IsAmong("getline getdelim reallocarray tdestroy open_memstream", name);
}

Stub::Result ResultOf(absl::string_view name) {
  for (const auto& [result, names] : kResults) {
    if (IsAmong(names, name)) return result;
  }
  return ReachesOutside(name) || WritesToStream(name) ? Stub::kStatus : Stub::kAny;
}

bool StaysInProcess(absl::string_view name) {
  return absl::StartsWith(name, "__builtin_") || absl::StartsWith(name, "__ctype_") ||
         IsAmong(kInProcess, name) || IsMathAmong(kExactMath, name) || IsInexactMath(name);
}

bool OnlyComputes(absl::string_view name) {
  return IsAmong(kComputing, name) || absl::StartsWith(name, "__ctype_") ||
         ((IsMathAmong(kExactMath, name) || IsInexactMath(name)) &&
          !IsMathAmong("frexp modf sincos lgamma", name));
}

}  // namespace seacoral
