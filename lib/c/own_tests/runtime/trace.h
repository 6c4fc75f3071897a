/* The file in which one of the user's tests leaves its results. The test's processes map it, so
 * nothing is lost however they end. It holds an sc_trace, a byte for each label, and the log. */
#ifndef SEACORAL_LIB_C_OWN_TESTS_RUNTIME_TRACE_H_
#define SEACORAL_LIB_C_OWN_TESTS_RUNTIME_TRACE_H_

#include <seacoral/plugin/native.h>
#include <stdint.h>

enum { SC_TRACE_BYTES = 128 << 20 };

struct sc_trace {
  uint64_t image; /* Where the executable is loaded. */
  uint64_t log_size;
  uint32_t is_logging;
  uint32_t met; /* How many labels are. */
  uint32_t has_ended;
  int32_t wait_status;
  struct sc_outcome outcome;
};

/* An entry of the log. Its blocks follow: the parameters, the globals, then what they lead to. */
struct sc_logged_call {
  uint32_t function;
  uint32_t met; /* Before the call. */
  uint32_t block_count;
};

/* Its bytes follow. */
struct sc_logged_block {
  uint64_t address;
  uint64_t size;
};

#endif /* SEACORAL_LIB_C_OWN_TESTS_RUNTIME_TRACE_H_ */
