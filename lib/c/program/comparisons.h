/* The library functions of whose result only the sign is fixed: name, parameters, arguments. */
#ifndef SEACORAL_LIB_C_PROGRAM_COMPARISONS_H_
#define SEACORAL_LIB_C_PROGRAM_COMPARISONS_H_

/* clang-format off */
#define SC_COMPARISONS(X) \
  X(strcmp, (const char* a, const char* b), (a, b)) \
  X(strcasecmp, (const char* a, const char* b), (a, b)) \
  X(strcoll, (const char* a, const char* b), (a, b)) \
  X(strverscmp, (const char* a, const char* b), (a, b)) \
  X(strncmp, (const char* a, const char* b, size_t n), (a, b, n)) \
  X(strncasecmp, (const char* a, const char* b, size_t n), (a, b, n)) \
  X(memcmp, (const void* a, const void* b, size_t n), (a, b, n)) \
  X(bcmp, (const void* a, const void* b, size_t n), (a, b, n)) \
  X(wcscmp, (const wchar_t* a, const wchar_t* b), (a, b)) \
  X(wcscasecmp, (const wchar_t* a, const wchar_t* b), (a, b)) \
  X(wcscoll, (const wchar_t* a, const wchar_t* b), (a, b)) \
  X(wcsncmp, (const wchar_t* a, const wchar_t* b, size_t n), (a, b, n)) \
  X(wcsncasecmp, (const wchar_t* a, const wchar_t* b, size_t n), (a, b, n)) \
  X(wmemcmp, (const wchar_t* a, const wchar_t* b, size_t n), (a, b, n))
/* clang-format on */

#endif /* SEACORAL_LIB_C_PROGRAM_COMPARISONS_H_ */
