/* Logs the memory that a function can reach when it is entered. It knows no types: any word may be
 * a pointer, and an object ends where ASan's redzone begins. */
#define _GNU_SOURCE
#include <errno.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "lib/c/own_tests/own_backend.h"
#include "lib/c/own_tests/runtime/tables.h"
#include "lib/c/own_tests/runtime/trace.h"
#include "lib/c/runtime/internal.h"

enum {
  NULL_PAGES = 1 << 16,
  MOST_CALLS = 2000,
  MOST_BLOCKS = 512,
  BLOCK_BYTES = 16 << 10,
  CALL_BYTES = 64 << 10,
  FUNCTION_BYTES = 4 << 20
};

extern struct sc_trace* sc_own_trace;

/* The call that is being logged. */
static struct sc_logged_block blocks[MOST_BLOCKS];
static const char* copies[MOST_BLOCKS];
static unsigned block_count;
static char* end;
static size_t room;

/* The kernel makes the copy, since a bad address is then an error and no signal, for which the test
 * may have a handler of its own. */
static size_t copy(char* to, uintptr_t address, size_t size) {
  const long done =
      syscall(SYS_pwrite64, sc_native_channel, address, size, to - (char*)sc_own_trace);
  return done > 0 ? (size_t)done : 0;
}

static void add(uintptr_t address, size_t size, int may_be_empty) {
  struct sc_logged_block* block = blocks + block_count;
  if (block_count == MOST_BLOCKS) return;
  size = size < room ? size : room;
  *block = (struct sc_logged_block){address, copy(end + sizeof *block, address, size)};
  if (block->size == 0 && !may_be_empty) return;
  memcpy(end, block, sizeof *block);
  copies[block_count++] = end + sizeof *block;
  end += sizeof *block + block->size;
  room -= block->size;
}

static void follow(uintptr_t address) {
  if (address < NULL_PAGES || address > INTPTR_MAX || room == 0) return;
  for (unsigned i = 0; i < block_count; i++) {
    if (address - blocks[i].address < blocks[i].size) return;
  }
  const uintptr_t bad = (uintptr_t)__asan_region_is_poisoned((const void*)address, BLOCK_BYTES);
  if (bad != address) add(address, bad != 0 ? bad - address : BLOCK_BYTES, 0);
}

static void follow_words(unsigned index) {
  const struct sc_logged_block block = blocks[index];
  uintptr_t word = 0;
  for (size_t at = -block.address % sizeof word; at + sizeof word <= block.size;
       at += sizeof word) {
    memcpy(&word, copies[index] + at, sizeof word);
    follow(word);
  }
}

static size_t smaller(size_t size) { return size < BLOCK_BYTES ? size : BLOCK_BYTES; }

static void log_call(unsigned function, const struct sc_own_value* parameters) {
  struct sc_own_function* own = sc_own_functions + function;
  char* start = (char*)(sc_own_trace + 1) + sc_own_label_count + sc_own_trace->log_size;
  if (start - (char*)sc_own_trace > SC_TRACE_BYTES - (2 * CALL_BYTES)) return;
  block_count = 0;
  end = start + sizeof(struct sc_logged_call);
  room = CALL_BYTES;
  for (const struct sc_own_value* value = parameters; value->address != NULL; value++) {
    add((uintptr_t)value->address, smaller(value->size), 1);
  }
  for (const struct sc_own_global* global = own->globals; global->address != NULL; global++) {
    add((uintptr_t)global->address(), smaller(global->size), 1);
  }
  for (unsigned i = 0; i < block_count; i++) follow_words(i);
  const struct sc_logged_call call = {function, sc_own_trace->met, block_count};
  memcpy(start, &call, sizeof call);
  sc_own_trace->log_size += end - start;
  own->bytes += end - start;
  own->calls++;
}

void sc_own_enter(unsigned function, const struct sc_own_value* parameters) {
  const struct sc_own_function* own = sc_own_functions + function;
  if (own->globals == NULL || own->calls >= MOST_CALLS || own->bytes >= FUNCTION_BYTES) return;
  /* Threads, forks and signal handlers do not wait: a call that is not logged only costs a seed. */
  if (__atomic_exchange_n(&sc_own_trace->is_logging, 1, __ATOMIC_ACQUIRE) != 0) return;
  const int saved_errno = errno;
  log_call(function, parameters);
  errno = saved_errno;
  __atomic_store_n(&sc_own_trace->is_logging, 0, __ATOMIC_RELEASE);
}
