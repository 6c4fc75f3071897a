/* Checks the calls that stubs have had. */
#include <string.h>

#include "call_log.h"
#include "sc_suite.h"

static char is_checked[SC_MAX_CALLS];

/* `?` in the pattern stands for any text. */
static int matches(const char* pattern, const char* call) {
  for (; *pattern != '?'; pattern++, call++) {
    if (*pattern == '\0') return *call == '\n';
    if (*pattern != *call) return 0;
  }
  for (; *call != '\n'; call++) {
    if (matches(pattern + 1, call)) return 1;
  }
  return 0;
}

static void fail_on_call(const char* file, int line, const char* expected) {
  sc_fail(file, line, "expected %s; the calls were:\n%s", expected, sc_calls.text);
}

void sc_forget_calls(void) {
  memset(is_checked, 0, sizeof is_checked);
  memset(&sc_calls, 0, sizeof sc_calls);
}

void sc_check_call(const char* file, int line, const char* expected, int must_be_next) {
  const char* call = sc_calls.text;
  for (unsigned i = 0; i < sc_calls.count && i < SC_MAX_CALLS; i++, call = strchr(call, '\n') + 1) {
    if (is_checked[i]) continue;
    if (matches(expected, call)) {
      is_checked[i] = 1;
      return;
    }
    if (must_be_next) break;
  }
  fail_on_call(file, line, expected);
}

void sc_check_no_other_call(const char* file, int line) {
  if (sc_calls.count > SC_MAX_CALLS || memchr(is_checked, 0, sc_calls.count) != NULL) {
    fail_on_call(file, line, "no other call");
  }
}
