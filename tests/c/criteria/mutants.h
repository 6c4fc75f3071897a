/* A program that applies each operator to edge values of four types. After each operation that is
 * defined, it prints the mutants that differ or would fault, worked out with wider numbers. */
/* clang-format off */
int printf(const char* format, ...);

typedef __int128 wide;
static const char* const symbols[] = {"+", "-", "*", "/", "<<", ">>"};
static const wide undefined = (wide)1 << 100;

static wide exact(int symbol, wide a, wide b, int bits, int is_signed) {
  const wide end = (wide)1 << (bits - is_signed);
  wide value = 0;
  if (symbol == 3 && b == 0) return undefined;
  if (symbol >= 4 && (b < 0 || b >= bits || (symbol == 4 && a < 0))) return undefined;
  switch (symbol) {
    case 0: value = a + b; break;
    case 1: value = a - b; break;
    case 2: value = (wide)((unsigned __int128)a * b); break;
    case 3: value = a / b; break;
    case 4: value = a << b; break;
    default: value = a >> b;
  }
  if (!is_signed) return value & (end - 1);
  return value < -end || value >= end ? undefined : value;
}

static void expect(int symbol, wide a, wide b, int bits, int is_signed) {
  for (int other = symbol < 4 ? 0 : 4; other < (symbol < 4 ? 4 : 6); other++) {
    if (exact(other, a, b, bits, is_signed) == exact(symbol, a, b, bits, is_signed)) continue;
    printf("a %s b becomes a %s b\n", symbols[symbol], symbols[other]);
  }
  printf("= %ld %s %ld in %d bits\n", (long)a, symbols[symbol], (long)b, bits);
}

#define CHECK(T, index, operator)                                          \
  if (exact(index, a, b, 8 * sizeof(T), (T)-1 < 0) != undefined) {         \
    result = a operator b;                                                 \
    expect(index, a, b, 8 * sizeof(T), (T)-1 < 0);                         \
  }
#define CHECK_TYPE(T, o0, o1, o2, o3, o4, o5) {                            \
    const unsigned long top = 1UL << (8 * sizeof(T) - 1);                  \
    const T values[] = {0, 1, 2, 3, 31, -1, -2, -4, top, top - 1, top / 2, 1UL << (4 * sizeof(T))}; \
    for (int i = 0; i < 12 * 12; i++) {                                    \
      T a = values[i / 12], b = values[i % 12], result;                    \
      CHECK(T, 0, o0) CHECK(T, 1, o1) CHECK(T, 2, o2) CHECK(T, 3, o3) CHECK(T, 4, o4) CHECK(T, 5, o5) \
    }                                                                      \
  }
#define CHECK_MUTANTS(...) int main(void) {                                \
    CHECK_TYPE(int, __VA_ARGS__) CHECK_TYPE(unsigned, __VA_ARGS__)         \
    CHECK_TYPE(long, __VA_ARGS__) CHECK_TYPE(unsigned long, __VA_ARGS__)   \
  }
