/* Precedes the code under test, whose allocations and exits then go through the suite. A name that
 * is a macro already is one that the code defines itself. */
#ifndef SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_PRELUDE_H_
#define SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_PRELUDE_H_

#ifndef malloc
#pragma redefine_extname malloc sc_malloc
#endif
#ifndef calloc
#pragma redefine_extname calloc sc_calloc
#endif
#ifndef realloc
#pragma redefine_extname realloc sc_realloc
#endif
#ifndef aligned_alloc
#pragma redefine_extname aligned_alloc sc_aligned_alloc
#endif
#ifndef strdup
#pragma redefine_extname strdup sc_strdup
#endif
#ifndef strndup
#pragma redefine_extname strndup sc_strndup
#endif
#ifndef free
#pragma redefine_extname free sc_free
#endif
#ifndef exit
#pragma redefine_extname exit sc_exit
#endif
#ifndef _exit
#pragma redefine_extname _exit sc_posix_exit
#endif
#ifndef _Exit
#pragma redefine_extname _Exit sc_plain_exit
#endif

#endif /* SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_PRELUDE_H_ */
