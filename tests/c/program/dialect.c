/* C that labelling could easily break. It must print the same with labels as without. */
/* clang-format off */
#include <seacoral/custom-labels.h>
#include <stdio.h>

#undef linux
#define WIDTH 2
#define PACKED(declaration) _Pragma("pack(push, 1)") declaration _Pragma("pack(pop)")
#define MAX(a, b) ({ __typeof__(a) a_ = (a), b_ = (b); a_ > b_ ? a_ : b_; })

#pragma mark layout
PACKED(struct tight { char c; long n; };)
#pragma pack(WIDTH)
struct snug { char c; long n; };
#pragma pack()
struct loose { char c; long n; unsigned bits : 3; };

int absent(void);
#pragma weak absent

static const unsigned char kBytes[] = {
#embed __FILE__ limit(1) suffix(, 33)
};

static int calls;
static int next(void) { return calls++; }

static int duff(int count) {
  int sum = 0, rounds = (count + 3) / 4;
  switch (count % 4) {
    case 0: do { sum += 1;
    case 3: sum += 10;
    case 2: sum += 100;
    case 1: sum += 1000;
    } while (--rounds > 0);
  }
  return sum;
}

static int old(text, linux) register char* text; float linux;
{
#pragma unused(linux)
  int n = 0;
  while (*text && *text++ != ' ') n++;
  return n;
}

int main(void) {
  struct loose loose = {.bits = 5};
  const char* none = NULL;
  int sized[next() ? 1 : 3];
  sc_label(calls == 1);
  printf("%zu %zu %zu %zu\n", sizeof(struct tight), sizeof(struct snug), sizeof loose, sizeof sized);
  printf("%d %d %c%c\n", duff(6), old("ab c", 1.0), kBytes[0], kBytes[1]);
  printf("%s %d %ld\n", none ?: "none", next() ?: 9, (long)(loose.bits ?: -1) - 6);
  printf("%d %d\n", (loose.bits ?: 1) - 6 < 0, (calls && none) ?: 7);
  printf("%d\n", MAX(next(), 1));
  if ((next(), next() > 9) || (next() && 0.5) || next()) printf("%d\n", calls);
  switch (calls > 1 && calls < 99) { case 1: puts(absent ? "present" : "absent" "!"); }
  printf("%d %d\n", -1 < (unsigned)calls ? 1 : 2, 16777217 == (float)(calls + 16777210) ? 3 : 4);
  printf("%d\n", ({ int r = 0; again: if (++r < 3) goto again; r; }) && calls - -1);
}
