/* Stands in for a framework's header while SeaCoral finds out whether a source can be compiled
 * beside it. The framework need not be installed where tests are generated. */
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
#include <ctype.h>
#include <fcntl.h>
#include <pthread.h>
#include <regex.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>
namespace testing {}
#else
enum { main, setUp, tearDown, Unity, print_message, print_error, fail, skip, mock };
#endif
