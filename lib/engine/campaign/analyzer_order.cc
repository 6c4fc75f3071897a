#include "lib/engine/campaign/analyzer_order.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"

namespace seacoral {
namespace {

using absl::StrAppend;
using absl::StrCat;

// The published limits are for searches of this many seconds.
constexpr double kPublishedSeconds = 900;
constexpr double kCheapTurn = 20;
constexpr double kCostlyTurn = 80;

bool Has(const pb::Unit& unit, absl::string_view feature) {
  const bool lacks = absl::ConsumePrefix(&feature, "!");
  return (std::ranges::count(unit.features(), feature) > 0) != lacks;
}

// 1 if the unit is of a kind that the tool says it is good at, -1 if not, and 0 if it does not say.
int Fit(const Tool& tool, const pb::Unit& unit) {
  if (tool.strengths.empty()) return 0;
  const auto is_met = [&](const std::string& strength) { return Has(unit, strength); };
  return std::ranges::all_of(tool.strengths, is_met) ? 1 : -1;
}

// The tools lie in the order of run.tools, so their addresses break ties.
std::vector<PlannedAnalyzer> Everyone(const Step& root) {
  std::vector<PlannedAnalyzer> analyzers;
  if (root.kind == Step::Kind::kTool) return {{.tool = &root.tool, .waits_for_stall = root.waits}};
  analyzers.reserve(root.parts.size());
  for (const Step& step : root.parts)
    analyzers.push_back({.tool = &step.tool, .waits_for_stall = step.waits});
  std::ranges::sort(analyzers, {}, [](const PlannedAnalyzer& one) {
    return std::pair(one.tool->is_costly, one.tool);
  });
  return analyzers;
}

void Adaptive(const pb::Unit& unit, absl::Duration time, AnalyzerOrder& order) {
  const absl::Duration turn = std::clamp(time / 8, absl::Milliseconds(100), absl::Seconds(4));
  std::ranges::sort(order.analyzers, {}, [&](const PlannedAnalyzer& one) {
    return std::tuple(one.tool->is_costly, -Fit(*one.tool, unit), !one.tool->makes_tests, one.tool);
  });
  for (PlannedAnalyzer& one : order.analyzers) {
    const int fit = Fit(*one.tool, unit);
    one.turn = fit < 0 ? turn / 2 : turn;
    if (fit == 0) continue;
    StrAppend(&order.why, "; ", one.tool->name, " is for ",
              absl::StrJoin(one.tool->strengths, " and "),
              fit > 0 ? ", so it comes early" : ", so it comes late");
  }
}

void Cycle(absl::Duration time, AnalyzerOrder& order) {
  for (PlannedAnalyzer& one : order.analyzers) {
    const bool reasons = one.tool->proves || one.tool->is_costly;
    one.turn = time * ((reasons ? kCostlyTurn : kCheapTurn) / kPublishedSeconds);
  }
}

// The two selectors of Jakobs, "Towards Algorithm Selection for Test-Case Generation with
// CPAchecker". Symbolic execution and then static proof stand for her predicate analysis.
void Select(const pb::Unit& unit, absl::Duration time, AnalyzerOrder& order) {
  const bool a = Has(unit, "array");
  const bool c = Has(unit, "struct");
  const bool f = Has(unit, "float");
  const bool l = Has(unit, "loop");
  const bool checks_model = !c && (l ? f : a != f);
  const bool only_executes = !a && c == f && f == l;
  const auto [cheap, costly] = !a && c != f   ? std::pair(250., 250.)
                               : a && !c && f ? std::pair(10., 10.)
                                              : std::pair(kCheapTurn, kCostlyTurn);
  StrAppend(&order.why, "; the selectors choose ",
            checks_model    ? "model checking"
            : only_executes ? "symbolic execution"
                            : "symbolic execution, then static proof",
            " with limits ", cheap, "/", costly);

  std::vector<PlannedAnalyzer> rest = std::exchange(order.analyzers, {});
  std::optional<size_t> last;  // The analysis that those still to come wait for.
  const auto add = [&](PlannedAnalyzer one, double limit, double at_latest) {
    one.turn = time * (limit / kPublishedSeconds);
    one.follows = last;
    one.at_latest = at_latest;
    order.analyzers.push_back(one);
  };
  const auto take = [&](const char* technique, double limit) {
    const auto found = std::ranges::find_if(
        rest, [&](const PlannedAnalyzer& one) { return one.tool->technique == technique; });
    if (found == rest.end()) {
      StrAppend(&order.why, "; no analyzer here does ", technique);
      return false;
    }
    add(*found, limit, 0.5);
    rest.erase(found);
    return true;
  };
  if (!f || !take("numeric-search", cheap)) take("fuzzing", cheap);
  if (take(checks_model ? "model-checking" : "symbolic-execution", costly))
    last = order.analyzers.size() - 1;
  if (!checks_model && !only_executes && take("static-proof", costly))
    last = order.analyzers.size() - 1;
  for (const PlannedAnalyzer& one : rest) add(one, costly, 1);
}

}  // namespace

AnalyzerOrder OrderAnalyzers(const Plan& plan, const pb::Unit& unit, absl::Duration time) {
  AnalyzerOrder order = {Everyone(plan.root),
                         unit.features().empty()
                             ? "the unit has no feature"
                             : "the unit has " + absl::StrJoin(unit.features(), ", ")};
  if (plan.kind == Plan::Kind::kAdaptive) Adaptive(unit, time, order);
  if (plan.kind == Plan::Kind::kCycle) Cycle(time, order);
  if (plan.kind == Plan::Kind::kSelect) Select(unit, time, order);
  const auto name = [](std::string* text, const PlannedAnalyzer& one) { *text += one.tool->name; };
  StrAppend(&order.why, "; the order is ", absl::StrJoin(order.analyzers, ", ", name));
  return order;
}

}  // namespace seacoral
