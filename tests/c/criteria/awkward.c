/* What every random program is made around: C that labels on operations could easily break. */
/* clang-format off */
#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <sys/wait.h>
#include <unistd.h>

#define SWAP(a, b) do { int t_ = a; a = b; b = t_; } while (0)
#define LARGER(a, b) ({ __typeof__(a) a_ = (a), b_ = (b); a_ > b_ ? a_ : b_; })
#define OFFSET(type, member) ((unsigned long)&((type*)0)->member)

typedef struct { int n; } box;
typedef int loose_int __attribute__((aligned(1), may_alias));
struct record { long wide; int cells[3]; int bits : 5; unsigned flags : 3; union { short narrow; char byte; }; };
struct __attribute__((packed)) tight { char tag; int count; int rest[]; };
struct item { int value; SLIST_ENTRY(item) link; };
enum mode { OFF = -1, IDLE, ON = 1 << 4 };

static unsigned long log_digest;
static volatile int ticks;
static _Atomic int shared;

/* Each call shows in the output, in its order. */
static long note(int id, long value) {
  log_digest = log_digest * 31 + (unsigned long)value * 7 + (unsigned)id;
  return value;
}

static int halve(int value) { return value / 2; }
static int *same(int *p) { return p; }
static int (*const choices[2])(int) = {halve, abs};

static int old(text, n, f) register char* text; register short n; float f;
{
  __label__ done;
  register int i;
  for (i = 0; i < n; i++) if (!*text++) goto done; else n -= f > 1;
done:
  return i - n;
}

static long sum(int count, ...) {
  long total = 0;
  va_list list;
  va_start(list, count);
  while (count-- > 0) total += va_arg(list, int);
  va_end(list);
  return total;
}

static int duff(int count) {
  int total = 0, rounds = (count + 3) / 4;
  switch (count % 4) {
    case 1 - 1: do { total += 1;
    case 3: total += 10; __attribute__((fallthrough));
    case 1 << 1: total *= 3;
    case 1: total -= 1000;
    } while (--rounds > 0);
  }
  if (count > 2) for (;;) { if (count--) break; } else if (count) total++; else ;
  return total;
}

static int grid(int n, int rows[][n]) {
  int local[n + 1][2], (*row)[n] = rows;
  typedef char sized[n * 2];
  for (int i = 0; i <= n; i++) local[i][1] = i;
  row++;
  rows[1][n - 1] += local[n][1];
  return (*row)[n - 1] + (int)sizeof(sized) + row[-1][0];
}

static int shadowed(box *box, enum mode mode, _Bool is_set) {
  struct own { struct own *next; int n; } last = {0, 4}, first = {&last, 3}, *p = &first;
  box->n += p->next->n - (mode < ON) + is_set;
  box[0].n <<= 1;
  return (*p).n * box->n;
}

static __int128 wide(__int128 a, unsigned __int128 b) {
  if (a >= (__int128)b) a -= 1;
  return -a * 3 + (b >> 70) / 5 + (a << 2);
}

static int tail(int n) {
  if (n > 0) __attribute__((musttail)) return tail(n - 1);
  return n;
}

static void awkward(void) {
  static const int folded = 2 * 3 + 1, *const inside = &folded + 0;
  const int local_constant = 2;
  int rows[2][3] = {{1, 2, 3}, [1][0 ... 2] = local_constant + 1}, k = 0, x = 5, y = -6;
  int *literal = same((int[]){7, 8} + k) + 1;
  struct record records[2] = {{1, {2, 3, 4}, -3, 6}}, *r = records;
  struct tight *tight = calloc(1, 32);
  struct item one = {1}, two = {2}, *each;
  SLIST_HEAD(, item) list = {0};
  char bytes[9] = {0}, *end = bytes + 8;
  box box = {2};
  _Complex double z = 1;
  _Static_assert(OFFSET(struct record, cells) + 1 == 9, "");

  r++->bits += 4; --r; r->flags -= 7; r->narrow = 300; r[k++].byte *= 2; records[--k].cells[k + 2]++;
  tight->count += 3; tight->rest[1] = 4; tight->rest[k++] -= 2; *(loose_int*)(bytes + 1) += 9;
  ticks += 2; ticks++; shared += ticks; shared++; z *= x; __real__ z += 1;
  rows[note(1, 0)][note(2, 1)] += note(3, 2); k[rows[0]] *= *literal; *same(&x) -= (x += 2);
  SWAP(x, y);
  SLIST_INSERT_HEAD(&list, &one, link);
  SLIST_INSERT_HEAD(&list, &two, link);
  SLIST_FOREACH(each, &list, link) x += each->value;
  while (end > bytes && !*--end) y++;
  while (k > 9) k--;
  assert(x + y != 1000);
  printf("%d %d %d %d %d %d\n", r->bits, r->flags, r->narrow, r->cells[2], *literal + *inside, r->flags - 9 < 0);
  printf("%d %d %d %d %d %g\n", tight->count, tight->rest[0], bytes[1], ticks, shared, __real__ z);
  printf("%d %d %d %d %d\n", x, y, rows[0][1], LARGER(x - 1, y * 2), (*choices[k])(y) + (x - y ?: 4));
  printf("%d %ld %d %d\n", old("abc", 5, 0.5), sum(2, x, -y), duff(6) + duff(1), grid(3, rows));
  printf("%d %ld %d\n", shadowed(&box, OFF, 1), (long)wide(9, -1), tail(3));
  printf("%d\n", _Generic(x + 1L, long: x * 2, default: 0) + __builtin_choose_expr(1 + 1, y - 1, 0));
}

#define PARAMETERS int a, unsigned b, long c, signed char d, double x, int *maybe
#define LOCALS struct record r = {c, {1, 2, 3}, d}; int cells[4] = {1, a, d, 40}, *p = &cells[1], k = 0;
#define DIGEST \
  note(0, a), note(0, b), note(0, c), note(0, d), note(0, r.wide ^ r.bits ^ r.narrow ^ r.cells[1]), \
  note(0, cells[0] ^ cells[1]), note(0, cells[2] ^ cells[3]), note(0, k), printf("%a\n", x == x ? x : 0)

/* FUNCTIONS */

static const struct { int a; unsigned b; long c; signed char d; double x; } inputs[] = {
    {3, 5, 7, 2, 1.5}, {1, 2, 30, 1, 0.0}, {-4, 1, -2, -3, -0.0},
    {2147483647, -1, 1L << 62, 127, 1e308}, {-2147483647 - 1, 0, -1, -1, -2.0}};

/* A fault ends only the call that has it. */
int main(void) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  awkward();
  printf("%lu\n", log_digest);
  for (unsigned f = 0; f < sizeof functions / sizeof *functions; f++) {
    for (unsigned i = 0; i < sizeof inputs / sizeof *inputs; i++) {
      int status = 0, spare = 6;
      printf("call %u %u\n", f, i);
      const pid_t child = fork();
      wait(&status); /* Before any label, whose output would mix with the child's. */
      if (child == 0) {
        functions[f](inputs[i].a, inputs[i].b, inputs[i].c, inputs[i].d, inputs[i].x, i == 2 ? NULL : &spare);
        printf("ended %lu\n", log_digest);
        _exit(0);
      }
    }
  }
  return 0;
}
