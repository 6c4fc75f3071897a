/* A plugin that cannot be used, built once for each way of being so. */
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "seacoral/plugin/abi.h"

static bool is(const char* flaw) { return strcmp(PLUGIN_NAME, flaw) == 0; }

static sc_error check(void) { return is("needy") ? "it needs a crystal ball; buy one" : NULL; }

static int run(const sc_host* host, sc_error* failure) {
  *failure = host->entrypoint;
  return SC_FAILED;
}

const sc_plugin* seacoral_plugin(void) {
  static sc_plugin plugin = {.size = sizeof plugin,
                             .abi_version = SC_ABI_VERSION,
                             .name = PLUGIN_NAME,
                             .check = check,
                             .run = run};
  if (is("wrong-abi")) plugin.abi_version = SC_ABI_VERSION + 1;
  if (is("bad-name")) plugin.name = "Bad Name";
  if (is("load-crash")) {
    signal(SIGSEGV, SIG_DFL); /* A sanitizer would catch it. */
    raise(SIGSEGV);
  }
  while (is("load-hang")) pause();
  return &plugin;
}
