/* The little that these tests need. It includes no system header, so that it cannot clash with the
 * source under test, which comes first. */
#ifndef SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_SUITE_H_
#define SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_SUITE_H_

#ifdef __cplusplus
extern "C" {
#elif defined(__clang__)
/* Optimizing the tests themselves would take longer than running them. */
#pragma clang optimize off
#elif defined(__OPTIMIZE__) && !defined(__AVR__)
/* With less, gcc refuses to inline what a function that must be inlined calls through a pointer. */
#pragma GCC optimize("O1")
#endif

/* A test has no use for the result of a call that only sets it up. */
#pragma GCC diagnostic ignored "-Wunused-result"

#ifndef SC_REAL /* A target's code may have another long double than this support code. */
#define SC_REAL long double
#endif

#include "streams.h"

#ifndef NULL
#define NULL ((void*)0)
#endif
#ifndef NAN
#define NAN __builtin_nanf("")
#endif
#ifndef INFINITY
#define INFINITY __builtin_inff()
#endif

/* Inputs. A new block is zeroed, and is known by its name. Each block, the code's own too, is
 * checked for writes past its end and released when its test is over. */
#define SC_NEW(name, count) \
  (__typeof__(name))sc_new(#name, 0, (count) * sizeof *(name), __alignof__(*(name)))
#define SC_NEW_WITH(name, array, count)                                                 \
  (__typeof__(name))sc_new(#name, 0, sizeof *(name) + (count) * sizeof(name)->array[0], \
                           __alignof__(*(name)))
#define SC_NEW_STRING(name, text) (__typeof__(name))sc_new(#name, text, sizeof(text), 1)
/* These set the first elements of an array. */
#define SC_FILL(array, ...)                                            \
  do {                                                                 \
    __typeof__((array)[0]) sc_values[] = __VA_ARGS__;                  \
    sc_copy((void*)(array), (const void*)sc_values, sizeof sc_values); \
  } while (0)
#define SC_FILL_TEXT(array, text) sc_copy((void*)(array), text, sizeof(text) - 1)
#define SC_CLEAR(lvalue) sc_copy((void*)&(lvalue), 0, sizeof(lvalue))
#define SC_NAME(address) sc_name(#address, address) /* For sc_block, from another file. */
#define SC_TIMES(count) for (sc_repeats = 0; sc_repeats < (count); sc_repeats++)
/* For what is const, and so cannot be assigned. */
#define SC_SET(lvalue, value)                                          \
  do {                                                                 \
    __typeof__(lvalue) sc_value = (value);                             \
    sc_copy((void*)&(lvalue), (const void*)&sc_value, sizeof(lvalue)); \
  } while (0)
#define SC_FROM_BYTES(type, text)          \
  __extension__({                          \
    type sc_real;                          \
    sc_copy(&sc_real, text, sizeof(type)); \
    sc_real;                               \
  })

/* Streams. sc_inputs_of(file) has members that make its calls fail. */
#define SC_NEW_STREAM(name, contents) sc_new_stream(#name, contents, sizeof(contents) - 1)
#define SC_STANDARD_INPUT sc_used_stream(SC_STDIN, 0)
#define SC_STANDARD_OUTPUT sc_used_stream(SC_STDOUT, 0)
#define SC_STANDARD_ERROR sc_used_stream(SC_STDERR, 0)
#define SC_STREAM_OF(descriptor) sc_used_stream(SC_DESCRIPTOR, descriptor)

/* Hardware registers: what happens at each, in order, so many times running. */
#define SC_REGISTER(address, type) (*(volatile type*)(address))
#define SC_READ_YIELDS(reg, value, times) \
  sc_add_access((__UINTPTR_TYPE__) & (reg), sizeof(reg), 0, value, times)
#define SC_EXPECT_WRITE(reg, value, times) \
  sc_add_access((__UINTPTR_TYPE__) & (reg), sizeof(reg), 1, value, times)

/* Checks. The first that fails ends its test. */
#ifdef __AVR__ /* Each literal would take its RAM. */
#define SC_AT(text) __FILE__, __LINE__, "this"
#else
#define SC_AT(text) __FILE__, __LINE__, text
#endif
#define SC_CHECK(condition) sc_check(SC_AT(#condition), !!(condition))
#define SC_CHECK_INT(actual, expected) sc_check_int(SC_AT(#actual), actual, expected)
#define SC_CHECK_UINT(actual, expected) sc_check_uint(SC_AT(#actual), actual, expected)
#define SC_CHECK_REAL(actual, expected) sc_check_real(SC_AT(#actual), actual, expected, 0)
#define SC_CHECK_NEAR(actual, expected, tolerance) \
  sc_check_real(SC_AT(#actual), actual, expected, tolerance)
#define SC_CHECK_TEXT(actual, expected) sc_check_text(SC_AT(#actual), actual, expected)
#define SC_CHECK_SAME(actual, expected)     \
  sc_check(SC_AT(#actual " == " #expected), \
           (const volatile void*)(actual) == (const volatile void*)(expected))
#define SC_CHECK_BYTES(actual, count, text) sc_check_array(SC_AT(#actual), actual, text, count, 1)
/* The elements that are not listed are zero. */
#define SC_CHECK_ARRAY(actual, count, ...)                                         \
  do {                                                                             \
    static __typeof__((actual)[0]) sc_values[count] = __VA_ARGS__;                 \
    sc_check_array(SC_AT(#actual), actual, sc_values, count, sizeof sc_values[0]); \
  } while (0)
#define SC_CHECK_FREED(name) sc_check(SC_AT(#name " is freed"), sc_is_freed(#name))
#define SC_CHECK_WRITTEN(file, text) sc_check_written(SC_AT(#file), file, text, sizeof(text) - 1)
#define SC_CHECK_CLOSED(file) sc_check(SC_AT(#file " is closed"), sc_is_closed(file))
/* A call of a stub is its name and arguments. & is any pointer but NULL, and ? is anything. */
#define SC_CHECK_NEXT_CALL(call) sc_check_call(__FILE__, __LINE__, call, 1)
#define SC_CHECK_CALLED(call) sc_check_call(__FILE__, __LINE__, call, 0)
#define SC_CHECK_NO_OTHER_CALL() sc_check_no_other_call(__FILE__, __LINE__)
#define SC_CHECK_WRITES() sc_check_writes(__FILE__, __LINE__)
/* For an old expectation that the code no longer has a place for. */
#define SC_STILL_EXPECTS(text) sc_check(SC_AT(text), 0)
#define SC_CHECK_ORACLE(call) sc_check_oracle(SC_AT(#call), !!(call))

void* sc_new(const char* name, const char* content, __SIZE_TYPE__ size, __SIZE_TYPE__ alignment);
int sc_is_freed(const char* name);
void sc_name(const char* name, const volatile void* address);
void* sc_block(const char* name, __SIZE_TYPE__ offset);
void* sc_new_stream(const char* name, const char* contents, __SIZE_TYPE__ size);
struct sc_stream* sc_inputs_of(const void* file);
const void* sc_used_stream(enum sc_stream_kind kind, int descriptor);
int sc_is_closed(const void* file);
void sc_check_written(const char* file, int line, const char* text, const void* stream,
                      const char* expected, __SIZE_TYPE__ size);
extern int sc_repeats;
/* Of the allocations from now on, counted from 1, these fail. */
void sc_fail_allocations(unsigned first, unsigned last);
/* The handler runs when the code next waits, after those that were named before it. */
void sc_interrupt_wait(void (*handler)(void));
/* The blocks that the code has allocated, less those that it has freed, since the test began or
 * since sc_count_blocks. */
int sc_blocks_gained(void);
void sc_count_blocks(void);
__attribute__((__noreturn__)) void sc_stop(void);
void* sc_resize(void* block, __SIZE_TYPE__ size);
void sc_add_access(__UINTMAX_TYPE__ address, unsigned size, int is_write, __UINTMAX_TYPE__ value,
                   unsigned long times);
void sc_need_register_traps(void); /* The code reaches registers through pointers or structs. */
void sc_check_call(const char* file, int line, const char* expected, int must_be_next);
void sc_check_no_other_call(const char* file, int line);
void sc_check_writes(const char* file, int line);
void sc_copy(void* to, const void* from, __SIZE_TYPE__ size);
void sc_set_bits(const volatile void* base, __SIZE_TYPE__ offset, unsigned width,
                 __UINTMAX_TYPE__ value);
void sc_check(const char* file, int line, const char* text, int holds);
void sc_check_oracle(const char* file, int line, const char* text, int holds);
void sc_check_int(const char* file, int line, const char* text, __INTMAX_TYPE__ actual,
                  __INTMAX_TYPE__ expected);
void sc_check_uint(const char* file, int line, const char* text, __UINTMAX_TYPE__ actual,
                   __UINTMAX_TYPE__ expected);
void sc_check_real(const char* file, int line, const char* text, SC_REAL actual, SC_REAL expected,
                   double tolerance);
void sc_check_text(const char* file, int line, const char* text, const volatile void* actual,
                   const char* expected);
#if defined(__GNUC__) && __GNUC__ >= 11
__attribute__((__access__(__none__, 4))) /* Or gcc warns of a block that the code left unset. */
#endif
void sc_check_array(const char* file, int line, const char* text, const volatile void* actual,
                    const volatile void* expected, __SIZE_TYPE__ count, __SIZE_TYPE__ size);
/* Ends the test of a broken contract, once its checks have passed. */
void sc_note_violation(const char* file, int line, const char* text);
/* Ends the test as failed. With no file, the place is the test's own. */
__attribute__((__noreturn__, __format__(__printf__, 3, 4))) void sc_fail(const char* file, int line,
                                                                         const char* format, ...);

/* What each file of tests says of itself. These structs have no padding, so that a source's
 * -fpack-struct leaves them as the runner knows them. */
enum {
  SC_IN_PLACE = 1,         /* Its tests share a process. */
  SC_STAYS_IN_PROCESS = 2, /* The code has no known way to reach anything outside. */
  SC_SEES_EVERY_FREE = 4   /* No library frees a block of the code's. */
};
struct __attribute__((__aligned__(__alignof__(void*)))) sc_suite {
  const char* file;
  const char* subject;
  __INTPTR_TYPE__ milliseconds; /* The limit that its tests were found under. */
  __INTPTR_TYPE__ traits;
  void (*restore)(void); /* Brings back the program's initial state, if tests share a process. */
};
extern const struct sc_suite sc_suite;

/* A file that uses no framework lists its tests. */
struct __attribute__((__aligned__(__alignof__(void*)))) sc_test {
  const char* name;
  void (*run)(void);
  __INTPTR_TYPE__ line;
  __INTPTR_TYPE__ hangs;
  const char* signs; /* For a finding: what its report says; `|` parts alternatives. */
};
extern const struct sc_test sc_tests[];
#ifdef __AVR__
#define SC_IN_FLASH __attribute__((__section__(".progmem.sc_names")))
#else
#define SC_IN_FLASH
#endif

#define SC_TEST(name)                                  \
  enum { name##_line = __LINE__ };                     \
  static const char name##_name[] SC_IN_FLASH = #name; \
  static void name(void)
#define SC_ENTRY(name) {name##_name, name, name##_line, 0, NULL}
#define SC_FINDING(name, hangs, signs) {name##_name, name, name##_line, hangs, signs}
#define SC_END {NULL, NULL, 0, 0, NULL}

/* For a framework. The reporter ends the test; the message is whole, and has no place in it. */
typedef void sc_reporter(const char* file, int line, const char* message);
void sc_set_up(sc_reporter* report);
/* From now on a crash, a hang or an exit fails the test, which is at this place. */
void sc_watch(const char* file, int line);
void sc_tear_down(void);
extern int sc_has_crashed; /* The reporter is called from a signal's handler. */
extern int sc_is_skipped;  /* The test cannot run here, which is no failure. */
/* A program's arguments, if it has any, name the tests to run. */
int sc_is_chosen(const char* name, int argc, char** argv);

/* The first time, it takes note of the global's value. */
#define SC_RESTORE(global, size)                         \
  do {                                                   \
    static unsigned char sc_first[(size) + 1];           \
    void* sc_own = (void*)(__UINTPTR_TYPE__) & (global); \
    if (sc_first[size])                                  \
      sc_copy(sc_own, sc_first, size);                   \
    else                                                 \
      sc_copy(sc_first, sc_own, size);                   \
    sc_first[size] = 1;                                  \
  } while (0)
void sc_forget_calls(void);
void sc_forget_accesses(void);
void sc_forget_streams(void);

/* For an entry of a table that the linker gathers from a section. Left to itself, gcc would put
 * gaps between large entries, and reverse their order when it optimizes. */
#ifdef __clang__
#define SC_TABLE_ENTRY(name)
#else
#define SC_TABLE_ENTRY(name)   \
  extern __typeof__(name) name \
      __attribute__((__aligned__(__alignof__(__typeof__(name))), __no_reorder__));
#endif

#ifdef __cplusplus
}
#endif

#endif /* SEACORAL_LIB_C_EXPORT_SUITE_FILES_SC_SUITE_H_ */
