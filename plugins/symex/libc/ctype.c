// <ctype.h>, and the tables that glibc's macros of the same names read.

#include "models.h"

// glibc's _ISupper and the rest, on a little-endian machine.
enum {
  kBlank = 1 << 0,
  kCntrl = 1 << 1,
  kPunct = 1 << 2,
  kAlnum = 1 << 3,
  kUpper = 1 << 8,
  kLower = 1 << 9,
  kAlpha = 1 << 10,
  kSpace = 1 << 13,
  kPrint = 1 << 14,
  kGraph = 1 << 15,
};

// Whether the classes of `c` are the same in every locale. EOF is in none.
static int IsFixed(int c) { return IS_ALNUM(c) | (c == ' ') | BETWEEN(c, -1, 0); }

// The classes that a locale may put `c` in, or take it out of. None changes what a digit is.
static int OpenClasses(int c) {
  const int of_any = kBlank | kCntrl | kPrint | kGraph;
  const int unless_space = kPunct | kAlnum | kUpper | kLower | kAlpha | kSpace;
  const int open = of_any | (unless_space & ALL_IF(!IS_SPACE(c)));
  return open & ALL_IF(!IsFixed(c)) & ~(kBlank & ALL_IF(c == '\t'));
}

static int IsIn(int wanted, int c, int usually) {
  return sc_symex_order(sc_symex_in_any_locale(usually, (OpenClasses(c) & wanted) != 0));
}

// The bits that a locale may change in tolower(c) or toupper(c). Even the partner of a basic letter
// is open: in Turkish, that of 'i' is not 'I'.
static int OpenCase(int c, int has_case_already) {
  const int is_kept = has_case_already | IS_DIGIT(c) | IS_SPACE(c) | BETWEEN(c, -1, 0);
  return 0xff & ALL_IF(BETWEEN(c, -128, 255) & !is_kept);
}

unsigned short sc_symex_any_classes(unsigned short usual, int c) {
  return (unsigned short)sc_symex_in_any_locale(usual, OpenClasses(c));
}

int sc_symex_any_lower(int usual, int c) {
  return sc_symex_in_any_locale(usual, OpenCase(c, IS_LOWER(c)));
}

int sc_symex_any_upper(int usual, int c) {
  return sc_symex_in_any_locale(usual, OpenCase(c, IS_UPPER(c)));
}

int isalnum(int c) { return IsIn(kAlnum, c, IS_ALNUM(c)); }
int isalpha(int c) { return IsIn(kAlpha, c, IS_ALPHA(c)); }
int isascii(int c) { return sc_symex_order(BETWEEN(c, 0, 0x7f)); }
int isblank(int c) { return IsIn(kBlank, c, IS_BLANK(c)); }
int iscntrl(int c) { return IsIn(kCntrl, c, IS_CNTRL(c)); }
int isdigit(int c) { return sc_symex_order(IS_DIGIT(c)); }
int isgraph(int c) { return IsIn(kGraph, c, IS_GRAPH(c)); }
int islower(int c) { return IsIn(kLower, c, IS_LOWER(c)); }
int isprint(int c) { return IsIn(kPrint, c, IS_PRINT(c)); }
int ispunct(int c) { return IsIn(kPunct, c, IS_PUNCT(c)); }
int isspace(int c) { return IsIn(kSpace, c, IS_SPACE(c)); }
int isupper(int c) { return IsIn(kUpper, c, IS_UPPER(c)); }
int isxdigit(int c) { return sc_symex_order(IS_XDIGIT(c)); }

// glibc maps a negative char, other than EOF, to the unsigned one.
#define UNSIGNED(c) ((c) + (BETWEEN((unsigned)(c) + 128, 0, 126) << 8))
#define LOWERED(c) UNSIGNED(TO_LOWER(c))
#define RAISED(c) UNSIGNED(TO_UPPER(c))

int tolower(int c) { return sc_symex_any_lower(LOWERED(c), c); }
int toupper(int c) { return sc_symex_any_upper(RAISED(c), c); }

// An entry of the table of classes.
#define CLASSES(c)                                                                                \
  (IS_UPPER(c) << 8 | IS_LOWER(c) << 9 | IS_ALPHA(c) << 10 | IS_DIGIT(c) << 11 |                  \
   IS_XDIGIT(c) << 12 | IS_SPACE(c) << 13 | IS_PRINT(c) << 14 | IS_GRAPH(c) << 15 | IS_BLANK(c) | \
   IS_CNTRL(c) << 1 | IS_PUNCT(c) << 2 | IS_ALNUM(c) << 3)

// A table has an entry for each of -128 to 255.
#define FOUR(f, c) f(c), f((c) + 1), f((c) + 2), f((c) + 3)
#define SIXTEEN(f, c) FOUR(f, c), FOUR(f, (c) + 4), FOUR(f, (c) + 8), FOUR(f, (c) + 12)
#define ROW(f, c) SIXTEEN(f, c), SIXTEEN(f, (c) + 16), SIXTEEN(f, (c) + 32), SIXTEEN(f, (c) + 48)
#define TABLE(f) {ROW(f, -128), ROW(f, -64), ROW(f, 0), ROW(f, 64), ROW(f, 128), ROW(f, 192)}

static const unsigned short kClasses[] = TABLE(CLASSES);
static const int kLowered[] = TABLE(LOWERED);
static const int kRaised[] = TABLE(RAISED);

static const unsigned short* const kClassesAtZero = kClasses + 128;
static const int* const kLoweredAtZero = kLowered + 128;
static const int* const kRaisedAtZero = kRaised + 128;

const unsigned short* const* __ctype_b_loc(void) { return &kClassesAtZero; }
const int* const* __ctype_tolower_loc(void) { return &kLoweredAtZero; }
const int* const* __ctype_toupper_loc(void) { return &kRaisedAtZero; }
