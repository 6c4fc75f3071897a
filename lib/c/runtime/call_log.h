/* The calls that stubs have had, as text. Replay and exported tests write it with the same code. */
#ifndef SEACORAL_LIB_C_RUNTIME_CALL_LOG_H_
#define SEACORAL_LIB_C_RUNTIME_CALL_LOG_H_

enum { SC_MAX_CALLS = 40, SC_MAX_CALL_SIZE = 1024 };

/* A line such as `send(3, 'hi', &, NULL)` for each of the first SC_MAX_CALLS. */
struct sc_calls {
  unsigned count;
  unsigned size;
  char text[SC_MAX_CALLS * SC_MAX_CALL_SIZE];
};
extern struct sc_calls sc_calls;

/* A call, and then each of its arguments. */
void sc_note_call(const char* name);
void sc_note_signed(__INTMAX_TYPE__ value);
void sc_note_unsigned(__UINTMAX_TYPE__ value);
void sc_note_real(long double value);
void sc_note_pointer(int is_set);
void sc_note_text(const volatile void* text);
void sc_note_bytes(const volatile void* bytes, long size);
void sc_note_other(const volatile void* value);

#endif /* SEACORAL_LIB_C_RUNTIME_CALL_LOG_H_ */
