#ifndef _BITS_TYPES_H
#define __int16_t sc_glibc_int16
#define __uint16_t sc_glibc_uint16
#define __int32_t sc_glibc_int32
#define __uint32_t sc_glibc_uint32
#include_next <bits/types.h>
#undef __int16_t
#undef __uint16_t
#undef __int32_t
#undef __uint32_t

typedef __INT16_TYPE__ __int16_t;
typedef __UINT16_TYPE__ __uint16_t;
typedef __INT32_TYPE__ __int32_t;
typedef __UINT32_TYPE__ __uint32_t;
#endif
