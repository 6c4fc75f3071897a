/* The calls that stubs have had, as text. Replay and exported tests write it with the same code. */
#ifndef SEACORAL_LIB_C_RUNTIME_CALL_LOG_H_
#define SEACORAL_LIB_C_RUNTIME_CALL_LOG_H_

#ifndef SC_REAL /* A target's code may have another long double than this support code. */
#define SC_REAL long double
#endif

/* A real part may have as little as 8 KB of RAM. */
#if defined(__AVR__) || (defined(SC_CROSS_BUILD) && !defined(SC_ON_SIMULATOR))
#define SC_HAS_LITTLE_RAM
#define SC_CALLS_SIZE 1280
#else
#define SC_CALLS_SIZE (SC_MAX_CALLS * SC_MAX_CALL_SIZE)
#endif

enum { SC_MAX_CALLS = 40, SC_MAX_CALL_SIZE = 1024, SC_NUMBER_SIZE = 32 };

/* A line such as `send(3, 'hi', &, NULL)` for each of the first SC_MAX_CALLS. */
struct sc_calls {
  unsigned count;
  unsigned size;
  char text[SC_CALLS_SIZE];
};
extern struct sc_calls sc_calls;

/* A target's printf may know no number wider than a long or a double. Each of these writes in a
 * buffer of SC_NUMBER_SIZE, and returns where the text starts. */
const char* sc_signed_text(char* buffer, __INTMAX_TYPE__ value);
const char* sc_unsigned_text(char* buffer, __UINTMAX_TYPE__ value, unsigned base);
const char* sc_real_text(char* buffer, SC_REAL value, int is_exact);

/* A call, and then each of its arguments. */
void sc_note_call(const char* name);
void sc_note_signed(__INTMAX_TYPE__ value);
void sc_note_unsigned(__UINTMAX_TYPE__ value);
void sc_note_real(SC_REAL value);
void sc_note_pointer(int is_set);
void sc_note_text(const volatile void* text);
void sc_note_bytes(const volatile void* bytes, long size);
void sc_note_other(const volatile void* value);

#endif /* SEACORAL_LIB_C_RUNTIME_CALL_LOG_H_ */
