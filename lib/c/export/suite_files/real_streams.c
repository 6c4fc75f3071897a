/* The streams of a test. With glibc each is a real FILE, which any function can take. */
#include "runner.h"

#ifndef __AVR__
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char* new_stream_bytes(void) {
  char* bytes = calloc(1, SC_STREAM_ROOM);
  if (bytes == NULL) sc_skip("there is no memory for what it writes");
  return bytes;
}

#define SC_FILE FILE
#define SC_HAS_FILES
#define SC_IS_INPUT_STREAM(file) 0 /* Each of a test's is known from its start. */
#define SC_IS_REAL_FILE(file) 1
#define SC_LETS_STUBS_ANSWER
#define SC_REALLOC(old, size) sc_resize(old, size)
#define SC_STREAM_BYTES(number) new_stream_bytes()
#ifndef SC_REJECT
#define SC_REJECT() sc_fail(NULL, 0, "the code uses a stream in a way that no test can follow")
#endif
#include "streams.c" /* NOLINT(bugprone-suspicious-include) */

#ifdef __GLIBC__
static ssize_t read_stream(void* state, char* to, size_t count) {
  return (ssize_t)sc_take(state, to, count);
}

static ssize_t write_stream(void* state, const char* from, size_t count) {
  return (ssize_t)sc_put(state, from, count);
}

static int seek_stream(void* state, off64_t* offset, int whence) {
  *offset = sc_move(state, *offset, whence);
  return *offset < 0 ? -1 : 0;
}

static int close_stream(void* cookie) {
  struct sc_state* state = cookie;
  state->real = NULL;
  state->result->is_closed = 1;
  return 0;
}

static void make_real(struct sc_state* state) {
  state->real = fopencookie(
      state, "r+", (cookie_io_functions_t){read_stream, write_stream, seek_stream, close_stream});
  if (state->real == NULL) sc_fail(NULL, 0, "there is no memory for a stream");
  setvbuf(state->real, NULL, _IONBF, 0);
  state->result->file.pointer = state->real;
}
#else
static void make_real(struct sc_state* state) { (void)state; }
#endif

void* sc_new_stream(const char* name, const char* contents, size_t size) {
  void* block = sc_new("a stream", NULL, SC_FILE_ROOM + sizeof(struct sc_stream), sizeof(void*));
  sc_given(block)->contents = contents;
  sc_given(block)->size = (unsigned)size;
  struct sc_state* state = sc_add_state(block, sc_given(block));
  make_real(state);
  sc_name(name, state->result->file.pointer);
  return state->result->file.pointer;
}

struct sc_stream* sc_inputs_of(const void* file) { return sc_find_state(file)->given; }

const void* sc_used_stream(enum sc_stream_kind kind, int descriptor) {
  for (unsigned i = 0; i < sc_own_stream_count; i++) {
    const struct sc_stream_result* result = &sc_own_stream_results[i];
    if (result->kind == (int)kind && result->descriptor == descriptor) return result->file.pointer;
  }
  return &sc_own_empty_stream;
}

int sc_is_closed(const void* file) {
  const struct sc_state* state = sc_find_state(file);
  return state != NULL && state->result->is_closed;
}

void sc_check_written(const char* file, int line, const char* text, const void* stream,
                      const char* expected, size_t size) {
  const struct sc_state* state = sc_find_state(stream);
  const unsigned written = state != NULL ? state->result->written : 0;
  const char* bytes = written > 0 ? state->result->bytes.pointer : "";
  size_t same = 0;
  while (same < size && same < written && bytes[same] == expected[same]) same++;
  if (same == size && same == written) return;
  sc_fail(file, line, "%s got \"%.*s\", expected \"%.*s\"; they differ from byte %lu on", text,
          (int)written, bytes, (int)size, expected, (unsigned long)same);
}

void sc_forget_streams(void) {
  for (unsigned i = 0; i < sc_own_stream_count; i++) {
    if (sc_own_states[i].real != NULL && !sc_is_codes_own(&sc_own_states[i]))
      fclose(sc_own_states[i].real);
    free(sc_own_stream_results[i].bytes.pointer);
  }
  memset(sc_own_states, 0, sizeof sc_own_states);
  memset(sc_own_stream_results, 0, sizeof sc_own_stream_results);
  memset(&sc_io, 0, sizeof sc_io);
  sc_own_stream_count = sc_own_descriptor_count = 0;
  sc_own_open_has_failed = 0;
}
#endif
