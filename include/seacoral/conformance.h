#ifndef SEACORAL_CONFORMANCE_H_
#define SEACORAL_CONFORMANCE_H_

#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "seacoral/config.h"

namespace seacoral {

// How one analyzer did on one of the rules of docs/plugins.md.
struct RuleResult {
  std::string analyzer;
  std::string rule;
  std::string failure;  // Empty if it keeps the rule.
};

// Tries each named analyzer, or each available one, on sample programs. Only the plugin folders and
// the plugins' own options are taken from `config`. `on_result` is called as each rule is tried.
// Once `should_stop` is true, it soon fails with kCancelled.
absl::Status CheckConformance(
    const Config& config, const std::vector<std::string>& names,
    const std::function<void(const RuleResult&)>& on_result,
    const std::function<bool()>& should_stop = [] { return false; });

}  // namespace seacoral

#endif  // SEACORAL_CONFORMANCE_H_
