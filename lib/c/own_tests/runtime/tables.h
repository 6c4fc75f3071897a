/* What the generated source of a test's executable defines. That has this text at its head. */
#ifndef SEACORAL_LIB_C_OWN_TESTS_RUNTIME_TABLES_H_
#define SEACORAL_LIB_C_OWN_TESTS_RUNTIME_TABLES_H_

struct sc_own_global {
  void* (*address)(void);
  unsigned long size;
};

struct sc_own_function {
  /* Those that it may read, up to one with no address. Null if its calls are not to be logged. */
  const struct sc_own_global* globals;
  unsigned calls;
  unsigned long bytes;
};

extern struct sc_own_function sc_own_functions[];
extern const unsigned sc_own_label_count;

#endif /* SEACORAL_LIB_C_OWN_TESTS_RUNTIME_TABLES_H_ */
