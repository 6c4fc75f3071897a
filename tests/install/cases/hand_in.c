#include <seacoral/c_api.h>
#include <stdio.h>

static void print_test(void* data, const seacoral_test* test) {
  const seacoral_value* result = test->data->expected.items;
  printf("%s: %s %s = %s\n", test->name, result->type, result->name, result->value);
}

static void print_coverage(void* data, const seacoral_coverage* coverage) {
  printf("%s: %zu covered\n", coverage->criterion, coverage->covered);
}

static void print_text(void* data, const char* text) { puts(text); }

int main(void) {
  const seacoral_value inputs[] = {{"config->limits.low", "-5"}};
  const seacoral_test_case data = {.size = sizeof data, .inputs = {inputs, 1}};
  const seacoral_new_test test = {"drive", &data, "test_low"};
  seacoral_config* config = NULL;
  seacoral_campaign* campaign = NULL;
  seacoral_report* report = NULL;
  seacoral_gates* gates = NULL;
  seacoral_error* error = seacoral_config_new(&config);
  if (!error) error = seacoral_config_load(config, "seacoral.toml");
  if (!error) error = seacoral_campaign_new(config, NULL, &campaign);
  if (!error) error = seacoral_campaign_add_tests(campaign, &test, 1, &report);
  if (!error) error = seacoral_report_tests(report, SEACORAL_SUITE, print_test, NULL);
  if (!error) error = seacoral_report_coverage(report, print_coverage, NULL);
  if (!error) error = seacoral_gates_new(&gates);
  if (!error) error = seacoral_gates_min_coverage(gates, "90");
  if (!error) error = seacoral_gates_failures(gates, report, print_text, NULL);
  if (error) puts(seacoral_error_message(error));
  return error != NULL;
}
