// Each condition can hold as Clang reads it. CBMC 6.6 reads it otherwise.
// seacoral: --entrypoint differs
enum light { RED, GREEN };
enum { ESCAPE = '\e' };
typedef char sized['\e'];
union word { unsigned raw; struct { unsigned short low : 12, high : 12; } bits; };

typedef struct { int unused; } base;
struct derived { base; int own; };
union rounded { int word; char bytes[5]; };

static const unsigned char kDigit[256] = {['0' ... '9'] = 1};
static const unsigned char *const kTable = kDigit;
static const enum light kFirst = RED;

static int escape(unsigned x) { return (x & 31) == '\e' ? 1 : 0; } // @open
static int in_enum(unsigned x) { return (x & 31) == ESCAPE ? 1 : 0; } // @open
static int in_type(unsigned x) { return (x & 31) == sizeof(sized) ? 1 : 0; } // @open
static int unnamed(unsigned x) { return (x & 7) == sizeof(struct derived) ? 1 : 0; } // @open
static int aligned(unsigned x) { return (x & 7) == _Alignof(union rounded) ? 1 : 0; } // @open
static int octal(unsigned x) { return (x | 4) == "\1234"[1] + 0u ? 1 : 0; } // @open
static int range(unsigned x) { return kTable[x & 255] * x == '7' ? 1 : 0; } // @open
static int promoted(char c) { return (c & 7) + 2 == sizeof(c ? c : c) ? 1 : 0; } // @open
static int folded(int x) { return (x & 1) * (kFirst - 1 > 0) ? 1 : 0; } // @open

static int layout(unsigned x)
{
    union word word;
    word.raw = x & 0xFFFF0000u;
    return word.bits.high == 0x123 ? 1 : 0; // @open
}

static int inferred(int x)
{
    __auto_type sum = x < 0;
    sum += 5;
    return sum == 6 ? 1 : 0; // @open
}

int differs(int which, unsigned x)
{
    switch (which) {
    case 0: return escape(x);
    case 1: return in_enum(x);
    case 2: return in_type(x);
    case 3: return octal(x);
    case 4: return range(x);
    case 5: return promoted(x);
    case 6: return folded(x);
    case 7: return layout(x);
    case 8: return inferred(x);
    case 9: return unnamed(x);
    case 10: return aligned(x);
    }
    return 0;
}
