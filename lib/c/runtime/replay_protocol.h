/* The messages between the judge and the replay server, on the server's channel. */
#ifndef SEACORAL_LIB_C_RUNTIME_REPLAY_PROTOCOL_H_
#define SEACORAL_LIB_C_RUNTIME_REPLAY_PROTOCOL_H_

#include <seacoral/plugin/native.h>
#include <stdint.h>

#include "lib/c/runtime/choices.h"

enum sc_request_kind {
  SC_REQUEST_RUN,     /* The flat test follows, then one sc_treatment byte for each object. */
  SC_REQUEST_RESTART, /* The next run is in a new fork. No reply. */
  SC_REQUEST_PEEK,    /* While paused. The reply is an sc_peek, then the bytes. */
  SC_REQUEST_RESUME
};

/* Experiments that tell why a fault happens. */
enum sc_treatment { SC_AS_IS, SC_POISONED, SC_PADDED };

enum { SC_MAX_FLAT = 1 << 24, SC_PADDING = 1 << 20, SC_REPLY_MAGIC = 0x5EAC0DA1 };

enum { SC_MAX_WATCHED = 68, SC_MAX_ARGUMENTS = 32 };

struct sc_request {
  uint32_t kind;
  uint32_t pause; /* Before and after the call. In a peek: it is the last for now. */
  uint64_t size;  /* Of the flat test, or to peek. */
  uint64_t object_count;
  uint64_t address;
  int64_t steps;
  double seconds;
  uint32_t variant;
  uint32_t mutant; /* The label of the one to run, or 0. */
  /* If set, a byte for each label from 0 comes last. The mutants that are marked there, and whose
   * labels the run meets, are then run too. */
  uint32_t sifts;
  char watched[SC_MAX_WATCHED]; /* A function at whose calls the run pauses, or nothing. */
};

/* In a reply, for each label. */
enum sc_hit { SC_MISSED, SC_MET, SC_MUTANT_DIFFERS };

enum sc_reply_kind {
  SC_REPLY_ENDED,
  SC_REPLY_BEFORE_CALL,
  SC_REPLY_AFTER_CALL,
  SC_REPLY_DIED,
  SC_REPLY_ENTERED
};

/* Unless the fork died, there follow a byte for each label from 0, the address of each object, and
 * the address of each global. At the end of a run with pauses, its calls and accesses follow. */
struct sc_reply {
  uint32_t magic;
  uint32_t kind;
  int32_t wait_status;
  uint32_t object_count;
  uint32_t phase;
  int64_t steps;
  uint64_t image;  /* Where the executable is loaded. */
  uint64_t result; /* Or where the arguments of a watched call are, in 8 bytes each. */
  struct sc_outcome outcome;
  uint32_t calls_size; /* Of a text with a line for each call of a stub. */
  uint32_t has_more_calls;
  uint32_t access_count;
  uint32_t has_more_accesses;
  struct sc_choices choices;
  uint32_t live_blocks; /* At a pause. */
};

enum { SC_MAX_ACCESSES = 128, SC_MAX_CALLS_SIZE = 1 << 16 };

struct sc_access {
  uint64_t address;
  uint64_t value;
  uint32_t size;
  uint32_t is_write;
  uint32_t count;
};

enum sc_region { SC_ELSEWHERE, SC_HEAP, SC_STATIC };

struct sc_peek {
  uint32_t region; /* SC_HEAP only for a live block that the run allocated. */
  uint64_t block;
  uint64_t block_size;
  uint64_t size; /* What could be read. */
};

#endif /* SEACORAL_LIB_C_RUNTIME_REPLAY_PROTOCOL_H_ */
