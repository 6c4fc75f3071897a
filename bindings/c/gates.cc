#include "handles.h"

using seacoral::c_api::Call;
using seacoral::c_api::Give;

seacoral_error* seacoral_gates_new(seacoral_gates** gates) {
  return Call(__func__, {gates}, [&] { return Give<seacoral::Gates>(seacoral::Gates(), gates); });
}

void seacoral_gates_free(seacoral_gates* gates) { delete gates; }

seacoral_error* seacoral_gates_fail_on(seacoral_gates* gates, const char* list) {
  return Call(__func__, {gates, list}, [&] { return gates->value.FailOn(list); });
}

seacoral_error* seacoral_gates_min_coverage(seacoral_gates* gates, const char* list) {
  return Call(__func__, {gates, list}, [&] { return gates->value.RequireCoverage(list); });
}

seacoral_error* seacoral_gates_min_mutation_score(seacoral_gates* gates, const char* percent) {
  return Call(__func__, {gates, percent},
              [&] { return gates->value.RequireMutationScore(percent); });
}

seacoral_error* seacoral_gates_baseline(seacoral_gates* gates, const seacoral_report* baseline) {
  return Call(__func__, {gates, baseline}, [&] {
    gates->value.SetBaseline(baseline->value);
    return absl::OkStatus();
  });
}

seacoral_error* seacoral_gates_failures(const seacoral_gates* gates, const seacoral_report* report,
                                        void (*visit)(void*, const char*), void* data) {
  return Call(__func__, {gates, report, visit}, [&] {
    for (const std::string& failure : gates->value.Failures(report->value))
      visit(data, failure.c_str());
    return absl::OkStatus();
  });
}
