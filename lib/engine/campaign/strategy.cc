#include "lib/engine/campaign/strategy.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

constexpr int kMaxDepth = 200;

Step Group(Step::Kind kind, std::vector<Step> parts) {
  Step group = {.kind = kind};
  for (Step& part : parts) {
    if (part.kind == kind || (part.kind != Step::Kind::kTool && part.parts.empty())) {
      std::ranges::move(part.parts, std::back_inserter(group.parts));
    } else {
      group.parts.push_back(std::move(part));
    }
  }
  return group.parts.size() == 1 ? group.parts[0] : group;
}

Step SideBySide(std::vector<Step> tools) { return Group(Step::Kind::kParallel, std::move(tools)); }

Step InTurn(std::vector<Step> tools) { return Group(Step::Kind::kSequence, std::move(tools)); }

Step GeneratorsThenProvers(std::vector<Step> tools) {
  std::vector<Step> generators;
  std::vector<Step> provers;
  for (Step& step : tools)
    (step.tool.makes_tests ? generators : provers).push_back(std::move(step));
  return InTurn({SideBySide(std::move(generators)), SideBySide(std::move(provers))});
}

struct Strategy {
  const char* name;
  const char* abbreviation;
  Step (*arrange)(std::vector<Step> tools);
  Plan::Kind kind = Plan::Kind::kFixed;
};

constexpr std::array<Strategy, 6> kStrategies = {
    {{"adaptive", "adaptive", SideBySide, Plan::Kind::kAdaptive},
     {"cycle", "cycle", SideBySide, Plan::Kind::kCycle},
     {"select", "select", SideBySide, Plan::Kind::kSelect},
     {"parallel", "p", SideBySide},
     {"sequential", "s", InTurn},
     {"optimized", "o", GeneratorsThenProvers}}};

std::vector<std::string> ToolNames(const std::vector<Tool>& tools) {
  std::vector<std::string> names = {kTestRunner};
  for (const Tool& tool : tools) names.push_back(tool.name);
  return names;
}

// The step for a tool that the user named.
absl::StatusOr<Step> Named(absl::string_view key, const std::string& name,
                           const std::vector<Tool>& tools) {
  if (name == kTestRunner) return Step();
  const auto tool = std::ranges::find(tools, name, &Tool::name);
  if (tool == tools.end()) {
    return absl::InvalidArgumentError(
        absl::StrCat(key, ": unknown tool ", Quoted(name), DidYouMean(name, ToolNames(tools))));
  }
  if (!tool->unavailable.empty()) {
    return absl::FailedPreconditionError(
        absl::StrCat(key, ": ", Quoted(name), " is unavailable: ", tool->unavailable));
  }
  return Step{.kind = Step::Kind::kTool, .tool = *tool};
}

bool IsNameCharacter(char c) { return absl::ascii_isalnum(c) || c == '-' || c == '_'; }

// expression := term [("~>" | "//") expression]      term := name | "(" expression ")"
class Parser {
 public:
  // A known tool that is not among `allowed` is left out, unless that list is empty.
  Parser(absl::string_view text, const std::vector<Tool>& tools, std::vector<std::string> allowed)
      : text_(text), rest_(text), tools_(tools), allowed_(std::move(allowed)) {}

  absl::StatusOr<Step> Parse() {
    SC_ASSIGN_OR_RETURN(Step step, Expression(0));
    if (!rest_.empty()) return Expected("`~>' or `//'");
    return step;
  }

 private:
  bool Take(absl::string_view token) {
    rest_ = absl::StripLeadingAsciiWhitespace(rest_);
    return absl::ConsumePrefix(&rest_, token);
  }

  absl::Status Expected(absl::string_view what) const {
    return absl::InvalidArgumentError(absl::StrCat(
        "run.strategy: expected ", what, rest_.empty() ? " at the end" : " before " + Quoted(rest_),
        " in ", Quoted(text_)));
  }

  absl::StatusOr<Step> Expression(int depth) {
    if (depth > kMaxDepth) return absl::InvalidArgumentError("run.strategy: it nests too deeply");
    SC_ASSIGN_OR_RETURN(Step first, Term(depth));
    const bool then = Take("~>");
    if (!then && !Take("//")) return first;
    SC_ASSIGN_OR_RETURN(Step second, Expression(depth + 1));
    return (then ? InTurn : SideBySide)({std::move(first), std::move(second)});
  }

  absl::StatusOr<Step> Term(int depth) {
    if (Take("(")) {
      SC_ASSIGN_OR_RETURN(Step inner, Expression(depth + 1));
      if (!Take(")")) return Expected("`)'");
      return inner;
    }
    const std::string name(rest_.begin(), std::ranges::find_if_not(rest_, IsNameCharacter));
    if (name.empty()) return Expected("a tool");
    rest_.remove_prefix(name.size());
    const bool known = std::ranges::count(tools_, name, &Tool::name) > 0;
    if (known && !allowed_.empty() && std::ranges::count(allowed_, name) == 0) return Step();
    return Named("run.strategy", name, tools_);
  }

  absl::string_view text_;
  absl::string_view rest_;
  const std::vector<Tool>& tools_;
  std::vector<std::string> allowed_;
};

// One unknown word could be meant as either a strategy or a tool.
absl::Status CheckSingleWord(const std::string& word, const std::vector<Tool>& tools) {
  std::vector<std::string> known = ToolNames(tools);
  if (!std::ranges::all_of(word, IsNameCharacter) || std::ranges::count(known, word) > 0) {
    return absl::OkStatus();
  }
  for (const Strategy& strategy : kStrategies) known.emplace_back(strategy.name);
  return absl::InvalidArgumentError(absl::StrCat("run.strategy: unknown strategy or tool ",
                                                 Quoted(word), DidYouMean(word, known)));
}

// The tools that run.tools asks for, each once and in its order.
absl::StatusOr<std::vector<Step>> Chosen(const std::vector<std::string>& names,
                                         const std::vector<Tool>& tools) {
  std::vector<std::string> expanded;
  for (const std::string& name : names) {
    if (name != "*") expanded.push_back(name);
    for (const Tool& tool : tools) {
      if (name == "*" && tool.unavailable.empty() && !tool.runs_only_if_named)
        expanded.push_back(tool.name);
    }
  }
  std::vector<Step> chosen;
  for (auto name = expanded.begin(); name != expanded.end(); ++name) {
    if (std::find(expanded.begin(), name, *name) != name) continue;
    SC_ASSIGN_OR_RETURN(chosen.emplace_back(), Named("run.tools", *name, tools));
  }
  return chosen;
}

}  // namespace

std::string Step::ToString() const {
  if (kind == Kind::kTool) return tool.name;
  const auto format = [](std::string* text, const Step& part) {
    *text += part.kind == Kind::kTool ? part.ToString() : "(" + part.ToString() + ")";
  };
  return absl::StrJoin(parts, kind == Kind::kSequence ? " ~> " : " // ", format);
}

absl::StatusOr<Plan> MakePlan(const std::string& strategy, const std::vector<std::string>& names,
                              const std::vector<Tool>& tools) {
  const std::vector<std::string> wildcard = {"*"};
  const bool all = names.empty() || std::ranges::count(names, "*") > 0;
  SC_ASSIGN_OR_RETURN(std::vector<Step> chosen, Chosen(names.empty() ? wildcard : names, tools));

  Plan plan;
  const std::string text(absl::StripAsciiWhitespace(strategy));
  for (const Strategy& known : kStrategies) {
    if (text != known.name && text != known.abbreviation) continue;
    for (Step& step : chosen) {
      step.waits = known.kind == Plan::Kind::kAdaptive && step.tool.is_costly &&
                   std::ranges::count(names, step.tool.name) == 0;
    }
    plan.kind = known.kind;
    plan.root = known.arrange(std::move(chosen));
    for (const Tool& tool : tools) {
      const bool is_wanted = all && !tool.runs_only_if_named && tool.state != Tool::State::kOff;
      if (is_wanted && !tool.unavailable.empty()) plan.missed.push_back(tool);
    }
    return plan;
  }

  SC_RETURN_IF_ERROR(CheckSingleWord(text, tools));
  SC_ASSIGN_OR_RETURN(plan.root,
                      Parser(text, tools, all ? std::vector<std::string>() : names).Parse());
  if (!all && plan.root.ToString().empty() && !SideBySide(std::move(chosen)).ToString().empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat("run.strategy: ", Quoted(text), " names none of the tools in run.tools"));
  }
  return plan;
}

}  // namespace seacoral
