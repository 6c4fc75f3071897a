#include "lib/c/program/criteria/labeller.h"

#include <algorithm>
#include <cstddef>
#include <numeric>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "lib/support/limits.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

// The number that each site gets when they are put in source order.
std::vector<uint32_t> NumberSites(const std::vector<uint32_t>& positions, uint32_t first_site) {
  std::vector<size_t> order(positions.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t site) { return std::pair(positions[site], site); });
  std::vector<uint32_t> numbers(positions.size());
  for (const size_t site : order) numbers[site] = first_site++;
  return numbers;
}

}  // namespace

uint32_t Labeller::AddSite(uint32_t position, const Place& place, std::string predicate) {
  const size_t index = positions_.size();
  positions_.push_back(position);
  result_.sites.resize(std::max(index + 1, numbers_.size()));
  const uint32_t number = numbers_.empty() ? first_site_ + index : numbers_[index];
  SiteAt(number) = {.place = place,
                    .criterion = criterion_,
                    .predicate = std::move(predicate),
                    .token = position};
  return number;
}

void Labeller::Surround(Span span, std::string before, std::string after) {
  result_.wraps.push_back({span, std::move(before), std::move(after)});
}

uint32_t Labeller::Observe(const Predicate& predicate) {
  const uint32_t site = AddSite(predicate.span.first, predicate.place, predicate.text);
  AddSite(predicate.span.first, predicate.place, Negated(predicate.text));
  if (predicate.keeps_value) {
    // The plus promotes a bit-field as the operator itself would.
    Surround(
        predicate.span,
        absl::Substitute("({ __auto_type sc_value_$0 = $1(", site, predicate.is_integer ? "+" : ""),
        absl::Substitute("); SC_IF($0) sc_value_$0 SC_FI($0); sc_value_$0; })", site));
  } else {
    Surround(predicate.span, absl::Substitute("SC_IF($0)", site),
             absl::Substitute("SC_FI($0)", site));
  }
  if (predicate.comparison) ReportOperands(*predicate.comparison, site);
  return site;
}

void Labeller::ReportOperands(const ComparedOperands& comparison, uint32_t site) {
  Surround(comparison.left,
           absl::Substitute("SC_LEFT($0, $1) ($2)(", site, comparison.kind, comparison.type),
           ") SC_OPERAND_END");
  Surround(comparison.right,
           absl::Substitute("SC_RIGHT($0, $1, $2) ($3)(", site, comparison.kind,
                            comparison.relation, comparison.type),
           ") SC_OPERAND_END");
}

std::string Labeller::ProbeSkipped(const Formula& formula, const std::vector<std::string>& probes,
                                   bool only_short) {
  if (formula.kind == Formula::Kind::kCondition) return probes[formula.condition];
  if (formula.operands.empty()) return "";
  std::string left = ProbeSkipped(formula.operands.front(), probes, only_short);
  if (formula.kind == Formula::Kind::kNot) return left;
  const std::string right = ProbeSkipped(formula.operands.back(), probes, only_short);
  if (only_short && !IsShort(formula.operands.back().span)) return left;
  if (!right.empty()) {
    Surround(formula.operands.front().span, "((",
             formula.kind == Formula::Kind::kAnd ? absl::StrCat(") || (", right, "0))")
                                                 : absl::StrCat(") && (", right, "1))"));
  }
  return left + right;
}

// A hit after each `case` would count falling through, so a function makes the same choice first.
void Labeller::ObserveCases(const Body& body) {
  for (const Switch& choice : body.switches) {
    std::string arms;
    uint32_t site = 0;
    for (const Case& arm : choice.cases) {
      site = AddSite(arm.position, arm.place, arm.text);
      absl::SubstituteAndAppend(&arms, "    $0: SC_HIT(SC_LABEL($1)); break;\n", arm.code, site);
    }
    absl::SubstituteAndAppend(
        &result_.helpers,
        "static $0 sc_switch_$1($0 sc_value) {\n  switch (sc_value) {\n$2  }\n"
        "  return sc_value;\n}\n",
        choice.type, site, arms);
    Surround(choice.subject, absl::Substitute("sc_switch_$0((", site), "))");
  }
}

absl::Status Labeller::Run(const Body& body, const std::vector<Criterion>& criteria) {
  for (const Criterion& criterion : criteria) {
    criterion_ = criterion.name;
    SC_RETURN_IF_ERROR(criterion.label(body, *this));
  }
  probes_.Write(body.span, result_.wraps);
  return absl::OkStatus();
}

// The code that criteria write holds site numbers, which depend on where all the other sites are.
// So a first run finds the sites, and a second writes the code.
absl::StatusOr<Labelling> LabelBody(const Body& body, const std::vector<Criterion>& criteria,
                                    uint32_t first_site) {
  for (const Decision& decision : body.decisions) {
    if (decision.conditions.size() <= limits::kConditions) continue;
    return absl::InvalidArgumentError(
        absl::Substitute("$0:$1: this decision has $2 conditions, and the limit is $3; split it",
                         decision.whole.place.file.string(), decision.whole.place.line,
                         decision.conditions.size(), limits::kConditions));
  }
  Labeller survey(first_site, {});
  SC_RETURN_IF_ERROR(survey.Run(body, criteria));
  Labeller labeller(first_site, NumberSites(survey.positions_, first_site));
  SC_RETURN_IF_ERROR(labeller.Run(body, criteria));
  return std::move(labeller.result_);
}

std::string Negated(const std::string& text) {
  const bool is_name =
      std::ranges::all_of(text, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
  return is_name ? absl::StrCat("!", text) : absl::StrCat("!(", text, ")");
}

std::string Guarded(const std::string& guard, const std::string& action) {
  return absl::Substitute("(($0) ? (void)$1 : (void)0)", guard, action);
}

}  // namespace seacoral
