/* A whole analyzer in C: it tries small values for each integer in the inputs, fields and pointees
 * too, and each enumerator of an enum. */
#include <seacoral/plugin/abi.h>

/* What an offer leaves out is zero, and the blocks on the way to the place are made. */
static sc_error offer(const sc_host* host, const sc_place_info* place, int64_t n) {
  const sc_value value = {place->name, "", &n, place->type->bytes};
  return host->offer_values(host, &value, 1, 0);
}

static int run(const sc_host* host, sc_error* failure) {
  host->ready(host);
  const sc_place_info* place = NULL;
  for (uint32_t i = 0; (place = host->place(host, i)) != NULL; i++) {
    const sc_type_info* type = place->type;
    const bool is_integer = type->kind == SC_INPUT_SIGNED || type->kind == SC_INPUT_UNSIGNED;
    if (!is_integer || type->bytes > sizeof(int64_t)) continue;
    const size_t count = type->enumerator_count > 0 ? type->enumerator_count : 201;
    for (size_t k = 0; k < count && !host->should_stop(host); k++) {
      const int64_t n = type->enumerator_count > 0 ? type->enumerators[k].value : (int64_t)k - 100;
      *failure = offer(host, place, n);
      if (*failure != NULL) return SC_FAILED;
    }
  }
  return SC_FINISHED;
}

const sc_plugin* seacoral_plugin(void) {
  static const sc_plugin plugin = {.size = sizeof plugin,
                                   .abi_version = SC_ABI_VERSION,
                                   .name = "counter",
                                   .version = "1",
                                   .summary = "Tries small integers.",
                                   .capabilities = SC_MAKES_TESTS,
                                   .run = run};
  return &plugin;
}
