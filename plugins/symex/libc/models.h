#ifndef SEACORAL_PLUGINS_SYMEX_LIBC_MODELS_H_
#define SEACORAL_PLUGINS_SYMEX_LIBC_MODELS_H_

// Models of libc functions, which the engine interprets like the unit's own code. Tests get the
// results of the "C" locale, and proofs those of any.
//
// Each branch on input doubles the paths, so truth values are joined with & and | wherever both
// sides are safe to evaluate. No model reads a byte that the real function may not. Nothing static
// is writable, since the engine would take its contents as unknown. No system header is included:
// glibc's define several of these names as macros.

#include <stddef.h>

// From the engine.
void* malloc(size_t size);
void* memcpy(void* to, const void* from, size_t size);
void* memset(void* to, int byte, size_t size);
int* __errno_location(void);
// 0 for 0, and otherwise an unspecified value of the same sign.
int sc_symex_order(int difference);
// A fault unless all these bytes can be read.
void sc_symex_readable(const void* bytes, size_t size);
// `usual` in the "C" locale. In another, the bits of `open` may be anything.
int sc_symex_in_any_locale(int usual, int open);
unsigned long long sc_symex_long_in_any_locale(unsigned long long usual, unsigned long long open);
// If `holds`, what follows is right only in the "C" locale.
void sc_symex_needs_c_locale(int holds);

// Nothing defines these. A call of one gives any value, and bars the proofs that lie behind it.
#define UNMODELLED(name)          \
  ({                              \
    int sc_own_stub_##name(void); \
    sc_own_stub_##name();         \
  })

// From ctype.c: what tolower(c) may be in any locale, if it is `usual` in the "C" locale.
int sc_symex_any_lower(int usual, int c);

#define BETWEEN(c, first, last) ((unsigned)(c) - (first) <= (unsigned)((last) - (first)))

#define IS_UPPER(c) BETWEEN(c, 'A', 'Z')
#define IS_LOWER(c) BETWEEN(c, 'a', 'z')
#define IS_DIGIT(c) BETWEEN(c, '0', '9')
#define IS_PRINT(c) BETWEEN(c, ' ', '~')
#define IS_GRAPH(c) BETWEEN(c, '!', '~')
#define IS_ALPHA(c) BETWEEN((c) | 0x20, 'a', 'z')
#define IS_ALNUM(c) (IS_ALPHA(c) | IS_DIGIT(c))
#define IS_XDIGIT(c) (IS_DIGIT(c) | BETWEEN((c) | 0x20, 'a', 'f'))
#define IS_SPACE(c) (((c) == ' ') | BETWEEN(c, '\t', '\r'))
#define IS_BLANK(c) (((c) == ' ') | ((c) == '\t'))
#define IS_CNTRL(c) (BETWEEN(c, 0, 0x1f) | ((c) == 0x7f))
#define IS_PUNCT(c) (IS_GRAPH(c) & !IS_ALNUM(c))

// All bits if `holds`, which is 0 or 1; otherwise none.
#define ALL_IF(holds) (-(holds))

#define TO_LOWER(c) ((c) | IS_UPPER(c) << 5)
#define TO_UPPER(c) ((c) ^ IS_LOWER(c) << 5)

#endif  // SEACORAL_PLUGINS_SYMEX_LIBC_MODELS_H_
