#include "lib/c/program/criteria/truth_vector.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"

namespace seacoral {
namespace {

// More sites than this are sorted into branches by their values, so that a run tests few of them.
constexpr size_t kMostInARow = 32;

bool IsDefinite(char letter) { return letter == Letter(true) || letter == Letter(false); }

}  // namespace

TruthVector::TruthVector(const Decision& decision, Skipped skipped, Labeller& labeller)
    : decision_(decision), skipped_(skipped), labeller_(labeller) {
  for (size_t i = 0; i < decision.conditions.size(); ++i) {
    // These goals are in no pairing. They give analyzers the guidance that branches would.
    names_.push_back(labeller.Observe(decision.conditions[i]));
    labeller.SiteAt(names_.back()).is_goal = labeller.SiteAt(names_.back() + 1).is_goal = true;
    is_always_known_.push_back(skipped == Skipped::kIgnored ||
                               decision.conditions[i].guard == "1" ||
                               RouteOf(decision.formula, i, true).before.empty());
    labeller.DeclareInt(Variable(i, true));
    if (!IsAlwaysKnown(i)) labeller.DeclareInt(Variable(i, false));
    auto [before, after] = Recording(i);
    labeller.Surround(decision.conditions[i].span, std::move(before), std::move(after));
  }
}

std::string TruthVector::Variable(size_t condition, bool value) const {
  return absl::StrCat(value ? "sc_true_" : "sc_false_", names_[condition]);
}

// What to put around the condition for its variables to be set. The result is its truth.
std::pair<std::string, std::string> TruthVector::Recording(size_t condition) const {
  const std::string set = absl::StrCat("(", Variable(condition, true), " = !!(");
  if (IsAlwaysKnown(condition)) return {set, "))"};
  return {absl::StrCat("(!(", Variable(condition, false), " = !", set), "))))"};
}

std::string TruthVector::Probe(size_t condition) const {
  const Predicate& predicate = decision_.conditions[condition];
  const auto [before, after] = Recording(condition);
  const std::string record = absl::StrCat(before, predicate.code, after);
  if (IsAlwaysKnown(condition)) return predicate.guard == "1" ? record + ", " : "";
  return absl::StrCat(Variable(condition, true), " = 1, ", Variable(condition, false), " = 1, ",
                      predicate.guard ? Guarded(*predicate.guard, record) + ", " : "");
}

std::string TruthVector::MayBe(size_t condition, bool value) const {
  return value || !IsAlwaysKnown(condition) ? Variable(condition, value)
                                            : "!" + Variable(condition, true);
}

// `context` is the operator that the test will be an operand of. Compilers limit how deeply
// parentheses nest, so a chain gets none. The `contrary` condition never has the value asked for.
std::string TruthVector::MayBe(const Formula& formula, bool value, char context,
                               std::optional<size_t> contrary) const {
  if (formula.kind == Formula::Kind::kCondition) {
    return formula.condition == contrary ? "0" : MayBe(formula.condition, value);
  }
  if (formula.operands.empty()) return (formula.kind == Formula::Kind::kTrue) == value ? "1" : "0";
  if (formula.kind == Formula::Kind::kNot)
    return MayBe(formula.operands.front(), !value, context, contrary);
  const char sign = (formula.kind == Formula::Kind::kAnd) == value ? '&' : '|';
  const std::string test =
      absl::Substitute("$0 $1 $2", MayBe(formula.operands.front(), value, sign, contrary), sign,
                       MayBe(formula.operands.back(), value, sign, contrary));
  return sign == context ? test : absl::StrCat("(", test, ")");
}

std::string TruthVector::MayHold(const Claims& claims) const {
  std::string test = "1";
  for (const Claim& claim : claims) test = Both(test, MayBe(*claim.part, claim.value, '&'));
  return test;
}

std::string TruthVector::MayHoldDespite(size_t condition, bool outcome) const {
  return MayBe(decision_.formula, outcome, '&', condition);
}

std::string TruthVector::IsKnown(size_t condition) const {
  if (IsAlwaysKnown(condition)) return "1";
  return absl::StrCat("!(", Both(MayBe(condition, true), MayBe(condition, false)), ")");
}

Values TruthVector::Only(size_t condition, bool value) const {
  Values values(names_.size(), kAnyValue);
  values[condition] = Letter(value);
  return values;
}

uint32_t TruthVector::AddLabel(const Predicate& at, std::string text, Values values,
                               std::string test) {
  const uint32_t site = labeller_.AddSite(at.span.first, at.place, std::move(text));
  checks_.push_back({site, std::move(values), std::move(test)});
  return site;
}

uint32_t TruthVector::AddGoal(std::string text, const Values& values, const std::string& test) {
  const auto [goal, is_new] = goals_.try_emplace({values, test});
  if (is_new) {
    goal->second = AddLabel(decision_.whole, std::move(text), values, test);
    labeller_.SiteAt(goal->second).is_goal = true;
  }
  return goal->second;
}

// Each expression has a comma after it. The values before `from` have been tested.
std::string TruthVector::WriteChecks(const std::vector<const Check*>& checks, size_t from) const {
  std::string code;
  if (checks.size() <= kMostInARow || from == names_.size()) {
    for (const Check* check : checks) {
      std::string test = "1";
      for (size_t i = from; i < names_.size(); ++i) {
        const char letter = check->values[i];
        if (IsDefinite(letter)) test = Both(test, MayBe(i, letter == Letter(true)));
      }
      absl::StrAppend(&code, When(check->site, Both(test, check->test)), ", ");
    }
    return code;
  }
  std::map<char, std::vector<const Check*>> groups;
  for (const Check* check : checks) {
    groups[IsDefinite(check->values[from]) ? check->values[from] : kAnyValue].push_back(check);
  }
  for (const auto& [letter, group] : groups) {
    const std::string inner = WriteChecks(group, from + 1);
    code += IsDefinite(letter)
                ? Guarded(MayBe(from, letter == Letter(true)), "(" + inner + "0)") + ", "
                : inner;
  }
  return code;
}

void TruthVector::Finish() && {
  if (skipped_ == Skipped::kProbed) {
    std::vector<std::string> probes;
    probes.reserve(names_.size());
    for (size_t i = 0; i < names_.size(); ++i) probes.push_back(Probe(i));
    labeller_.ProbeSkipped(decision_.formula, probes);
  }
  std::vector<const Check*> checks;
  checks.reserve(checks_.size());
  for (const Check& check : checks_) checks.push_back(&check);
  const std::string outcome = absl::StrCat("sc_outcome_", names_.front());
  labeller_.DeclareInt(outcome);
  labeller_.Surround(decision_.whole.span, absl::StrCat("(", outcome, " = !!("),
                     absl::StrCat("), ", WriteChecks(checks, 0), outcome, ")"));
}

std::string Both(const std::string& first, const std::string& second) {
  if (first == "1" || second == "0") return second;
  if (second == "1" || first == "0") return first;
  return absl::StrCat(first, " & ", second);
}

std::string OperandText(const Predicate& condition, bool value) {
  if (!value) return Negated(condition.text);
  std::string bare = condition.text;
  for (const char* comparison : {"==", "!=", "<=", ">="}) {
    absl::StrReplaceAll({{comparison, ""}}, &bare);
  }
  const bool may_bind_loosely =
      bare.find_first_of("=?,") != std::string::npos || absl::StrContains(bare, "||");
  return may_bind_loosely ? absl::StrCat("(", condition.text, ")") : condition.text;
}

}  // namespace seacoral
