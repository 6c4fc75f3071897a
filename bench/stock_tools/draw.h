/* How a harness gets its inputs from libFuzzer, KLEE or CBMC, or from a file when it is replayed.
 * Each of the three is used in its own way: the fuzzer's lengths come from the size of its input,
 * and the solvers get one symbolic object for each value, with small bounds. */
#include <stdlib.h>
#include <string.h>

#ifdef FOR_FUZZER
#define BOUND(fuzzer, solver) (fuzzer)
#else
#define BOUND(fuzzer, solver) (solver)
#endif

#if defined(IN_KLEE)
void klee_make_symbolic(void* block, size_t size, const char* name);
void klee_silent_exit(int status);
static void draw(void* to, size_t size) {
  void* own = malloc(size);
  klee_make_symbolic(own, size, "input");
  memcpy(to, own, size);
}
#define ASSUME(condition) ((condition) ? (void)0 : klee_silent_exit(0))
#elif defined(IN_CBMC)
static unsigned char flat[CBMC_BYTES];
static size_t drawn;
static void draw(void* to, size_t size) {
  memcpy(to, flat + drawn, size);
  drawn += size;
}
#define ASSUME(condition) __CPROVER_assume(condition)
#else
#include <setjmp.h>
static const unsigned char* flat;
static size_t flat_left;
static jmp_buf rejected;
static void draw(void* to, size_t size) {
  const size_t given = size < flat_left ? size : flat_left;
  memset(to, 0, size);
  memcpy(to, flat, given);
  flat += given;
  flat_left -= given;
}
#define ASSUME(condition) ((condition) ? (void)0 : longjmp(rejected, 1))
#endif

#define ANY(type)                   \
  ({                                \
    type any_value;                 \
    draw(&any_value, sizeof(type)); \
    any_value;                      \
  })

static int between(int least, int most) {
  const unsigned value = most - least < 256 ? ANY(unsigned char) : ANY(unsigned short);
#ifdef FOR_FUZZER
  return least + (int)(value % (most - least + 1));
#else
  ASSUME(value <= (unsigned)(most - least));
  return least + (int)value;
#endif
}

/* A harness's blocks are freed before its next run. */
static void* blocks[64];
static int block_count;

static void* room(size_t size) { return blocks[block_count++] = calloc(size, 1); }

static void* bytes(size_t size) {
  void* block = room(size);
  draw(block, size);
  return block;
}

/* The last input of a harness: up to `most` bytes, and a zero after them. */
static char* rest(size_t* size, size_t most) {
#ifdef FOR_FUZZER
  *size = most = flat_left < most ? flat_left : most;
#else
  *size = between(0, most);
#endif
  char* block = room(most + 1);
  draw(block, most);
  return block;
}

static char* text(void) {
  const size_t most = BOUND(256, 10);
#ifdef FOR_FUZZER
  size_t size;
  return rest(&size, most);
#else
  char* block = room(most + 1);
  draw(block, most);
  return block;
#endif
}
