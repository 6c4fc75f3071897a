#include_next <stdio.h>

#ifndef SC_HAS_STREAMS
#define SC_HAS_STREAMS
#if defined(__AVR__)
/* Its programs make their own streams, which must not take the place of the runner's. */
static FILE* sc_streams[3] __attribute__((__unused__));
#define __iob sc_streams
#elif !defined(SC_CROSS_BUILD)
#undef stdin
#undef stdout
#undef stderr
#undef clearerr
#undef feof
#undef ferror
#undef fileno
#undef getc
#undef getchar
#undef putc
#undef putchar
#ifndef __PICOLIBC__
extern FILE *stdin, *stdout, *stderr;
#endif
#endif
#endif
