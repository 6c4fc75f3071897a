/* The contents and the position of each stream. Only streams.c includes this. */
#ifndef SEACORAL_LIB_C_UNIT_STREAM_CODE_STREAM_STATE_H_
#define SEACORAL_LIB_C_UNIT_STREAM_CODE_STREAM_STATE_H_

#include "answers.h"
#include "streams.h"

#ifndef SC_REJECT /* A test never gets there. */
#define SC_REJECT() __builtin_trap()
#endif

enum { SC_EIO = 5, SC_EBADF = 9, SC_ENOMEM = 12, SC_EINVAL = 22, SC_FURTHEST_WRITE = 1 << 24 };

struct sc_state {
  struct sc_stream* given;
  struct sc_stream_result* result;
  void* real; /* The C library's FILE, if it has one for the stream. */
  long long position;
  long long size;
  unsigned calls;
  unsigned char pushed;
  unsigned char has_pushed;
  unsigned char is_at_end;
  unsigned char has_failed;
  /* Until the code seeks, a descriptor may be a socket, where writing leaves the input as it is. */
  unsigned char is_duplex;
};

/* Analyzers know by the prefix that the code under test cannot reach these. */
static struct sc_state sc_own_states[SC_MAX_STREAMS];
static struct sc_stream_result sc_own_stream_results[SC_MAX_STREAMS];
static unsigned sc_own_stream_count;
static unsigned sc_own_descriptor_count;
static struct sc_stream sc_own_empty_stream;

#ifndef SC_STREAM_BYTES /* SC_STREAM_ROOM zeros for the stream of this number. */
static char sc_own_stream_bytes[SC_MAX_STREAMS][SC_STREAM_ROOM];
#define SC_STREAM_BYTES(number) sc_own_stream_bytes[number]
#endif

static struct sc_stream* sc_given(void* block) {
  return (struct sc_stream*)((char*)block + SC_FILE_ROOM);
}

static struct sc_state* sc_find_state(const void* file) {
  for (unsigned i = 0; i < sc_own_stream_count; i++) {
    if (sc_own_stream_results[i].file.pointer == file) return &sc_own_states[i];
  }
  return 0;
}

static struct sc_state* sc_add_state(void* file, struct sc_stream* given) {
  if (sc_own_stream_count == SC_MAX_STREAMS) SC_REJECT();
  struct sc_state* state = &sc_own_states[sc_own_stream_count];
  state->result = &sc_own_stream_results[sc_own_stream_count++];
  state->result->file.pointer = (char*)file;
  state->result->kind = SC_GIVEN;
  state->given = given;
  state->size = given->size;
  return state;
}

/* For a member of sc_io. */
static struct sc_state* sc_state_in(void** member, enum sc_stream_kind kind) {
  void* file = *member != 0 ? *member : (void*)member;
  struct sc_state* state = sc_find_state(file);
  if (state == 0) state = sc_add_state(file, *member != 0 ? sc_given(file) : &sc_own_empty_stream);
  state->result->kind = kind;
  return state;
}

/* Descriptors beyond the last stream share it. */
static struct sc_state* sc_state_of_descriptor(int descriptor) {
  for (unsigned i = 0; i < sc_own_stream_count; i++) {
    const struct sc_stream_result* result = &sc_own_stream_results[i];
    if (result->kind == SC_DESCRIPTOR && result->descriptor == descriptor) return &sc_own_states[i];
  }
  if (sc_own_descriptor_count == SC_DESCRIPTORS)
    return sc_state_in(&sc_io.descriptors[SC_DESCRIPTORS - 1], SC_DESCRIPTOR);
  struct sc_state* state =
      sc_state_in(&sc_io.descriptors[sc_own_descriptor_count++], SC_DESCRIPTOR);
  state->result->descriptor = descriptor;
  state->is_duplex = 1;
  return state;
}

static int sc_fail_with(int error) {
  *__errno_location() = error;
  return -1;
}

/* Counts a call, and tells whether it is one of those that fail. */
static int sc_fails(struct sc_state* state) {
  const struct sc_stream* given = state->given;
  const unsigned first = given->failing_call;
  const int is_chosen = (first != 0) & (++state->calls - first <= given->more_failures);
  if (!is_chosen && !state->result->is_closed) return 0;
  sc_fail_with(state->result->is_closed ? SC_EBADF : given->error + SC_EIO * (given->error == 0));
  state->has_failed = 1;
  return 1;
}

static const char* sc_bytes_of(const struct sc_state* state) {
  const int is_rewritten = state->result->bytes.pointer != 0 && !state->is_duplex;
  return is_rewritten ? state->result->bytes.pointer : state->given->contents;
}

/* What was written beyond a stream's room cannot be read again. */
static __SIZE_TYPE__ sc_take(struct sc_state* state, void* to, __SIZE_TYPE__ count) {
  if (state->position >= state->size || count == 0) return 0;
  if (count > (unsigned long long)(state->size - state->position))
    count = (__SIZE_TYPE__)(state->size - state->position);
  if (state->position + (long long)count > SC_STREAM_ROOM) SC_REJECT();
  SC_COPY_BYTES(to, sc_bytes_of(state) + state->position, count);
  state->position += (long long)count;
  return count;
}

static __SIZE_TYPE__ sc_put(struct sc_state* state, const void* from, __SIZE_TYPE__ count) {
#ifdef SC_FORGETS_WRITES /* The back end cannot afford them. */
  (void)state;
  (void)from;
#else
  struct sc_stream_result* result = state->result;
  if (count == 0) return 0;
  if (count > SC_FURTHEST_WRITE || state->position > SC_FURTHEST_WRITE) SC_REJECT();
  if (result->bytes.pointer == 0) {
    result->bytes.pointer = SC_STREAM_BYTES(state - sc_own_states);
    if (state->size > 0)
      SC_COPY_BYTES(result->bytes.pointer, state->given->contents, (__SIZE_TYPE__)state->size);
  }
  const long long end = state->position + (long long)count;
  const long long kept = end < SC_STREAM_ROOM ? end : SC_STREAM_ROOM;
  if (state->position < kept) {
    SC_COPY_BYTES(result->bytes.pointer + state->position, from,
                  (__SIZE_TYPE__)(kept - state->position));
  }
  if (kept > result->written) result->written = (unsigned)kept;
  if (end > state->size) state->size = end;
  state->position = end;
#endif
  return count;
}

static __SIZE_TYPE__ sc_send(struct sc_state* state, const void* from, __SIZE_TYPE__ count) {
  const long long position = state->position;
  const long long size = state->size;
  state->position = state->result->written;
  sc_put(state, from, count);
  state->position = position;
  state->size = size;
  return count;
}

/* What was sent so far lies at the file's start. */
static void sc_make_file(struct sc_state* state) {
  const unsigned sent = state->is_duplex ? state->result->written : 0;
  if (sent == SC_STREAM_ROOM || (sent > 0 && state->position > 0)) SC_REJECT();
  if (sent > state->size) state->size = sent;
  state->position += sent;
  state->is_duplex = 0;
}

static long long sc_move(struct sc_state* state, long long offset, int whence) {
  const long long base = whence == 0 ? 0 : whence == 1 ? state->position : state->size;
  if ((unsigned)whence > 2 || offset < -base) return sc_fail_with(SC_EINVAL);
  if (offset > __INT32_MAX__ - base) SC_REJECT(); /* File systems differ on so large a file. */
  return state->position = base + offset;
}

#endif /* SEACORAL_LIB_C_UNIT_STREAM_CODE_STREAM_STATE_H_ */
