/* How stubs give their answers, in analysis and in exported tests alike. */
#ifndef SEACORAL_LIB_C_RUNTIME_ANSWERS_H_
#define SEACORAL_LIB_C_RUNTIME_ANSWERS_H_

int* __errno_location(void);

#ifndef SC_COPY_BYTES
#define SC_COPY_BYTES(to, from, size) __builtin_memcpy(to, from, size)
#define SC_ZERO_BYTES(to, size) __builtin_memset(to, 0, size)
#endif

/* The index of the answer for this call. The last one goes on for ever. */
static __inline__ unsigned sc_turn(unsigned* turns, unsigned last) {
  const unsigned turn = (*turns)++;
  return turn < last ? turn : last;
}

/* Fills a buffer with what an answer has, and then with zeros. */
static __inline__ void sc_fill(volatile void* buffer, long size, const void* answer, long known) {
  char* to = (char*)(__UINTPTR_TYPE__)buffer;
  if (to == 0 || size <= 0) return;
  if (size > 65536) size = 65536;
  SC_COPY_BYTES(to, answer, (__SIZE_TYPE__)(size < known ? size : known));
  if (size > known) SC_ZERO_BYTES(to + known, (__SIZE_TYPE__)(size - known));
}

/* The same, as fgets would. */
static __inline__ void* sc_fill_line(void* buffer, long size, const void* answer, long known) {
  if (buffer == 0 || size <= 0) return 0;
  sc_fill(buffer, size, answer, size - 1 < known ? size - 1 : known);
  return buffer;
}

static __inline__ void* sc_zeroed(void* block, __SIZE_TYPE__ size) {
  return block != 0 ? SC_ZERO_BYTES(block, size) : block;
}

static __inline__ long sc_between(long least, long value, long most) {
  return value < least ? least : most >= 0 && value > most ? most : value;
}

#endif /* SEACORAL_LIB_C_RUNTIME_ANSWERS_H_ */
