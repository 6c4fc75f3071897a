/* How an input gets from afl-fuzz to the target, and its coverage back. afl-fuzz needs signals and
 * System V memory, which the code under test must not have. So it runs a relay in the target's
 * place, and the two meet in the exchange. */
#ifndef SEACORAL_PLUGINS_AFL_HAND_OVER_H_
#define SEACORAL_PLUGINS_AFL_HAND_OVER_H_

#include <linux/futex.h>
#include <seacoral/kit/target/exchange.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_INPUT = 1 << 20, MAP_BYTES = 1 << 14, EXCHANGE_DESCRIPTOR = 3 };

enum { MOST_COMPARISONS = 256, MOST_OPERAND = 32 };

struct operands {
  uint8_t size;
  uint8_t seen[MOST_OPERAND];
  uint8_t wanted[MOST_OPERAND];
};

/* The first of a run whose operands differed. */
struct comparisons {
  uint32_t count;
  struct operands items[MOST_COMPARISONS];
};

struct hand_over {
  uint32_t asked; /* These count inputs. */
  uint32_t started;
  uint32_t answered;
  uint32_t size;
  struct comparisons comparisons;
  uint8_t map[MAP_BYTES];
  uint8_t input[MOST_INPUT];
};

static inline struct sc_fuzz_exchange* map_exchange(void) {
  void* memory = mmap(NULL, sizeof(struct sc_fuzz_exchange), PROT_READ | PROT_WRITE, MAP_SHARED,
                      EXCHANGE_DESCRIPTOR, 0);
  if (memory == MAP_FAILED) _exit(1);
  return (struct sc_fuzz_exchange*)memory;
}

static inline void announce(uint32_t* counter, uint32_t value) {
  __atomic_store_n(counter, value, __ATOMIC_RELEASE);
  syscall(SYS_futex, counter, FUTEX_WAKE, 1, NULL);
}

/* Returns its new value. */
static inline uint32_t await_change(uint32_t* counter, uint32_t from) {
  uint32_t value = 0;
  while ((value = __atomic_load_n(counter, __ATOMIC_ACQUIRE)) == from) {
    syscall(SYS_futex, counter, FUTEX_WAIT, from, NULL);
  }
  return value;
}

#endif /* SEACORAL_PLUGINS_AFL_HAND_OVER_H_ */
