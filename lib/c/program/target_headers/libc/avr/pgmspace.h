/* Tests keep constants in RAM, so that they can pass their own data for them. */
#ifndef SC_PGMSPACE_H
#define SC_PGMSPACE_H

#include <avr/io.h>
#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

#define PROGMEM
#define PGM_P const char*
#define PGM_VOID_P const void*
#define PSTR(text) (text)

/* A word may be an entry of a table of pointers, which are wider in replay. */
#define SC_IS_POINTER(value) (__builtin_classify_type(value) == 5)
#define SC_IF_POINTER(value) __builtin_choose_expr(SC_IS_POINTER(value), (value) + 0, (char*)0)
#define SC_IF_TYPED(pointer)                                                                  \
  __builtin_choose_expr(__builtin_types_compatible_p(__typeof__(*(pointer)), void), (char*)0, \
                        pointer)
#define SC_ENTRY_AT(address) (*SC_IF_TYPED(SC_IF_POINTER(address)))

#define pgm_read_byte(address) (*(const uint8_t*)(address))
#define pgm_read_word(address)                                                     \
  __builtin_choose_expr(SC_IS_POINTER(SC_ENTRY_AT(address)), SC_ENTRY_AT(address), \
                        *(const uint16_t*)(address))
#define pgm_read_dword(address) (*(const uint32_t*)(address))
#define pgm_read_float(address) (*(const float*)(address))
#define pgm_read_ptr(address) (*(void* const*)(address))
#define pgm_read_byte_near pgm_read_byte
#define pgm_read_word_near pgm_read_word
#define pgm_read_dword_near pgm_read_dword
#define pgm_read_float_near pgm_read_float
#define pgm_read_ptr_near pgm_read_ptr

#define memchr_P memchr
#define memcmp_P memcmp
#define memcpy_P memcpy
#define snprintf_P snprintf
#define sprintf_P sprintf
#define strcasecmp_P strcasecmp
#define strcat_P strcat
#define strchr_P strchr
#define strcmp_P strcmp
#define strcpy_P strcpy
#define strcspn_P strcspn
#define strlen_P strlen
#define strncasecmp_P strncasecmp
#define strncat_P strncat
#define strncmp_P strncmp
#define strncpy_P strncpy
#define strnlen_P strnlen
#define strpbrk_P strpbrk
#define strrchr_P strrchr
#define strspn_P strspn
#define strstr_P strstr
#define vsnprintf_P vsnprintf
#define vsprintf_P vsprintf

#endif
