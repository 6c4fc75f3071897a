/* The memory that a plugin shares with its target. It outlasts the target's crashes, so a
 * new fork takes up where the last one fell. */
#ifndef SEACORAL_KIT_TARGET_EXCHANGE_H_
#define SEACORAL_KIT_TARGET_EXCHANGE_H_

#include <seacoral/plugin/harness.h>
#include <stdint.h>
#include <string.h>

enum { FUZZ_LOG_BYTES = 64 << 20, FUZZ_OWN_BYTES = 4 << 20 };
enum { FUZZ_MAX_LABELS = 1 << 20, FUZZ_MAX_FAULTS = 1024 };

/* Flat tests, appended by one process and read by any. */
struct sc_fuzz_log {
  uint64_t end;
  unsigned char bytes[FUZZ_LOG_BYTES];
};

struct sc_fuzz_entry {
  uint32_t size;
  uint32_t tag; /* For a failing run: one more than its place in `faults`. */
};

struct sc_fuzz_label {
  uint8_t decided; /* These two are written by the plugin. */
  uint8_t needs_fault;
  uint8_t clean_offers;
  uint8_t failed_offers;
};

/* One way in which runs have failed. */
struct sc_fuzz_fault {
  uint64_t signature;
  uint64_t count;
  uint32_t fewest_nulls;
  uint8_t settled; /* Written by the plugin: no other test can give it a worse grade. */
};

enum sc_fuzz_finish { FUZZ_OUT_OF_RUNS = 1, FUZZ_GAVE_UP };

struct sc_fuzz_exchange {
  /* Set by the plugin before the start. */
  uint64_t seed;
  uint64_t max_runs; /* 0: no limit. */
  double run_seconds;

  uint64_t runs;
  uint64_t forks;
  uint64_t work;         /* In short runs. */
  uint64_t long_runs_at; /* The work after which a run that was cut short may be made in full. */
  int64_t patience;      /* The steps after which a run is cut short. */
  uint64_t stall;        /* Work done since the last new label or change of tactics. */
  uint32_t stalls;
  uint32_t hang_offers;
  uint32_t bounds[SC_BOUND_COUNT];
  uint8_t pressed[SC_BOUND_COUNT]; /* An input has reached this bound. */
  uint8_t finished;                /* 0, or an sc_fuzz_finish. */
  struct sc_fuzz_fault faults[FUZZ_MAX_FAULTS];
  struct sc_fuzz_label labels[FUZZ_MAX_LABELS];
  struct sc_fuzz_log seeds;                        /* From the plugin. */
  struct sc_fuzz_log offers;                       /* To the plugin. */
  struct sc_fuzz_log corpus;                       /* To the next fork. */
  uint64_t own[FUZZ_OWN_BYTES / sizeof(uint64_t)]; /* For the search's own use; zero at first. */
};

/* A full log takes no more. */
static inline void fuzz_append(struct sc_fuzz_log* log, const void* data,
                               struct sc_fuzz_entry entry) {
  const uint64_t end = log->end;
  if (end > FUZZ_LOG_BYTES || sizeof entry + entry.size > FUZZ_LOG_BYTES - end) return;
  memcpy(log->bytes + end, &entry, sizeof entry);
  memcpy(log->bytes + end + sizeof entry, data, entry.size);
  __atomic_store_n(&log->end, end + sizeof entry + entry.size, __ATOMIC_RELEASE);
}

/* The entry at `*cursor`, if there is one. The code under test may have scribbled on the log. */
static inline const unsigned char* fuzz_next(const struct sc_fuzz_log* log, uint64_t* cursor,
                                             struct sc_fuzz_entry* entry) {
  const uint64_t end = __atomic_load_n(&log->end, __ATOMIC_ACQUIRE);
  const uint64_t start = *cursor + sizeof *entry;
  if (end > FUZZ_LOG_BYTES || start > end) return NULL;
  memcpy(entry, log->bytes + *cursor, sizeof *entry);
  if (entry->size > end - start) return NULL;
  *cursor = start + entry->size;
  return log->bytes + start;
}

#endif /* SEACORAL_KIT_TARGET_EXCHANGE_H_ */
