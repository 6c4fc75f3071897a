/* A test as data, for C. Each struct is its namesake in test.h, which says what the fields mean.
 * In what you hand in, NULL stands for an empty text. */
#ifndef SEACORAL_C_TEST_H_
#define SEACORAL_C_TEST_H_

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include <stddef.h>
#include <stdint.h>

typedef struct seacoral_texts {
  const char* const* items;
  size_t count;
} seacoral_texts;

enum {
  SEACORAL_VALUE_INTEGER,
  SEACORAL_VALUE_REAL,
  SEACORAL_VALUE_STRING,
  SEACORAL_VALUE_NULL,
  SEACORAL_VALUE_NOT_NULL,
  SEACORAL_VALUE_BLOCK,
  SEACORAL_VALUE_ADDRESS,
  SEACORAL_VALUE_FUNCTION,
  SEACORAL_VALUE_ZEROS,
  SEACORAL_VALUE_OTHER
};

typedef struct seacoral_value {
  const char* name;
  const char* value;
  int kind;    /* SEACORAL_VALUE_* */
  size_t size; /* Of `value`, which may hold zeros. If you hand in 0, it ends at the first. */
  const char* type;
  const char* text;
} seacoral_value;

typedef struct seacoral_values {
  const seacoral_value* items;
  size_t count;
} seacoral_values;

typedef struct seacoral_earlier_call {
  const char* function;
  seacoral_values arguments;
  const char* object;
  uint32_t times;
} seacoral_earlier_call;

typedef struct seacoral_stub_answer {
  const char* function;
  uint32_t call;
  seacoral_values values;
} seacoral_stub_answer;

enum {
  SEACORAL_EFFECT_CALL,
  SEACORAL_EFFECT_EXIT,
  SEACORAL_EFFECT_FREE,
  SEACORAL_EFFECT_HEAP_BLOCKS,
  SEACORAL_EFFECT_OUTPUT,
  SEACORAL_EFFECT_CLOSE,
  SEACORAL_EFFECT_READ,
  SEACORAL_EFFECT_WRITE,
  SEACORAL_EFFECT_OTHER
};

typedef struct seacoral_side_effect {
  int kind; /* SEACORAL_EFFECT_* */
  const char* subject;
  seacoral_values values;
} seacoral_side_effect;

/* It only gains fields at its end. */
typedef struct seacoral_test_case {
  size_t size; /* sizeof(seacoral_test_case) */
  seacoral_values inputs;
  seacoral_values expected;
  const seacoral_stub_answer* stubs;
  size_t stub_count;
  const seacoral_earlier_call* earlier_calls;
  size_t earlier_call_count;
  const seacoral_side_effect* effects;
  size_t effect_count;
  seacoral_values register_reads;
  uint32_t first_failing_allocation;
  uint32_t last_failing_allocation;
} seacoral_test_case;

/* Also a changed or retired test. It only gains fields at its end. */
typedef struct seacoral_test {
  const char* entrypoint;
  const char* name;
  uint32_t id;
  const char* analyzer;
  const char* inputs; /* One line for people. */
  const uint32_t* labels;
  size_t label_count;
  seacoral_texts requirements;
  const seacoral_test_case* data;
  const seacoral_test_case* now; /* NULL unless it has changed. */
  const char* reason;            /* Why it is retired or removed. */
} seacoral_test;

typedef struct seacoral_new_test {
  const char* entrypoint;
  const seacoral_test_case* data;
  const char* name;
  seacoral_texts requirements;
} seacoral_new_test;
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif /* SEACORAL_C_TEST_H_ */
