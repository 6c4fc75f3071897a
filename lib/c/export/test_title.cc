#include "lib/c/export/test_title.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "lib/c/export/phrases.h"
#include "lib/c/export/speller.h"
#include "lib/c/export/test_comment.h"
#include "lib/c/unit/c_text.h"
#include "lib/support/text.h"
#include "seacoral/model/bits.h"

namespace seacoral {
namespace {

using absl::StrCat;
using Holder = Instance::Holder;
using Phrases = std::vector<std::string>;

constexpr size_t kLongestValue = 24;
constexpr size_t kLongestNumber = 6;
constexpr size_t kMostConditions = 4;
constexpr size_t kMostInputs = 6;

class Titler {
 public:
  Titler(const CUnit& unit, const Instance& instance, const Outcome& outcome)
      : unit_(unit),
        model_(unit.code.model),
        speller_(unit),
        instance_(instance),
        outcome_(outcome) {}

  // Empty if nothing short can be said.
  std::string Result() const {
    if (outcome_.exit_status.has_value()) return "exits";
    if (outcome_.varies) return "";
    for (const Outcome::Check& check : outcome_.checks) {
      if (check.place.root != Outcome::Place::kResult) continue;
      const std::string value = check.place.path.empty() ? Returned(check) : "";
      return value.empty() ? "" : "returns_" + value;
    }
    if (!outcome_.freed.empty() || outcome_.blocks_gained.value_or(0) < 0) return "frees_memory";
    if (!outcome_.checks.empty())
      return "sets_" + PhraseOfValue(speller_.SubjectOf(instance_, outcome_.checks[0].place));
    if (!outcome_.calls.empty())
      return "calls_" + PhraseOfValue(outcome_.calls[0].substr(0, outcome_.calls[0].find('(')));
    return outcome_.accesses.empty() ? "does_nothing" : "";
  }

  // What sets the test apart, the most telling first.
  Phrases Conditions(const pb::Test& test, const std::vector<pb::Test>& all) const {
    Phrases phrases;
    const std::set<std::string> pointers = PointerNames();
    if (const int failing = FailingAllocation(); failing > 0)
      phrases.push_back(StrCat("when_allocation_", failing, "_fails"));
    for (const pb::Label& mutant : test.notices()) {
      if (!mutant.predicate().empty()) phrases.push_back("when_" + Phrase(mutant, pointers));
    }
    // A test that is there for a mutant is better known by its inputs than by a label it shares.
    const std::vector<Condition> conditions = RarestConditions(test, all, pointers);
    for (const Condition& one : conditions) {
      if (one.others.empty()) phrases.push_back("when_" + one.phrase);
    }
    for (size_t i = 0; test.notices().empty() && i < std::min(conditions.size(), kMostConditions);
         ++i) {
      const Condition& one = conditions[i];
      const auto tells_apart = [&](const Condition& second) {
        return std::ranges::find_first_of(one.others, second.others) == one.others.end();
      };
      const auto second = std::ranges::find_if(conditions, tells_apart);
      if (!one.others.empty() && second != conditions.end())
        phrases.push_back(StrCat("when_", one.phrase, "_and_", second->phrase));
    }
    if (phrases.size() > kMostConditions) phrases.resize(kMostConditions);
    if (test.notices().empty() && !conditions.empty())
      phrases.push_back("when_" + conditions[0].phrase);
    return phrases;
  }

  // Such as "size_3", for the inputs that a reader sees at a glance.
  Phrases Inputs() const {
    Phrases phrases;
    for (const PlannedCall& planned : PlannedCalls(model_, instance_)) {
      if (!planned.call->makes_object)
        phrases = {"earlier_" + PhraseOfValue(planned.call->callee.name)};
    }
    // Parameters come before what they point to, and values before NULLs and zeros.
    for (const bool wants_blanks : {false, true}) {
      for (const Holder::Kind kind :
           {Holder::Kind::kParameter, Holder::Kind::kObject, Holder::Kind::kGlobal}) {
        for (size_t holder = 0; holder < instance_.holders.size(); ++holder) {
          if (instance_.holders[holder].kind == kind) AddInputs(holder, wants_blanks, phrases);
        }
      }
    }
    phrases.erase(std::ranges::unique(phrases).begin(), phrases.end());
    if (phrases.size() > kMostInputs) phrases.resize(kMostInputs);
    return phrases;
  }

 private:
  struct Condition {
    std::string phrase;
    size_t rank = 0;
    std::vector<size_t> others;  // The other tests of which it could be said too.
  };

  // A callee's variables may have the names of the entry point's, and mean something else.
  std::string Phrase(const pb::Label& label, const std::set<std::string>& pointers) const {
    const bool is_own = label.function() == unit_.code.entry.name;
    return StrCat(PhraseOfCondition(label.predicate(), pointers),
                  is_own ? "" : "_in_" + PhraseOfValue(label.function()));
  }

  // Code often repeats a condition, and a name cannot tell its places apart.
  std::vector<Condition> RarestConditions(const pb::Test& test, const std::vector<pb::Test>& all,
                                          const std::set<std::string>& pointers) const {
    std::vector<Condition> conditions;
    std::map<std::string, size_t> by_predicate;
    for (const auto& [label, tests] : RarestLabels(unit_.description, test, all)) {
      if (!label->predicate().empty() &&
          by_predicate.emplace(label->predicate(), conditions.size()).second)
        conditions.push_back({Phrase(*label, pointers), conditions.size()});
    }
    std::vector<Condition*> by_label = {nullptr};
    for (const pb::Label& label : unit_.description.labels()) {
      const auto found = by_predicate.find(label.predicate());
      by_label.push_back(found != by_predicate.end() ? &conditions[found->second] : nullptr);
    }
    for (size_t other = 0; other < all.size(); ++other) {
      if (all[other].id() == test.id()) continue;
      for (const uint32_t id : all[other].labels()) {
        if (by_label.at(id) == nullptr) continue;
        std::vector<size_t>& others = by_label[id]->others;
        if (others.empty() || others.back() != other) others.push_back(other);
      }
    }
    std::ranges::sort(conditions, {},
                      [](const Condition& one) { return std::pair(one.others.size(), one.rank); });
    return conditions;
  }

  std::string Number(const std::string& subject, const Type& type, const std::string& bits) const {
    const std::string phrase = PhraseOfValue(speller_.Spell(subject, type, bits));
    const absl::string_view digits = absl::StripPrefix(phrase, "minus_");
    const bool is_number = !digits.empty() && absl::ascii_isdigit(digits[0]);
    return digits.size() <= (is_number ? kLongestNumber : kLongestValue) ? phrase : "";
  }

  std::string Returned(const Outcome::Check& check) const {
    if (check.kind == Outcome::Check::kNull) return "null";
    if (check.kind == Outcome::Check::kText) return check.bytes.empty() ? "empty_text" : "text";
    if (check.kind != Outcome::Check::kBits) return "non_null";
    if (check.place.is_sign)
      return ToInteger(check.bytes, true) < 0 ? "negative" : IsZero(check.bytes) ? "0" : "positive";
    return Number(speller_.SubjectOf(instance_, check.place), model_.types[check.type],
                  check.bytes);
  }

  void AddInputs(size_t index, bool wants_blanks, Phrases& phrases) const {
    const Holder& holder = instance_.holders[index];
    const bool is_parameter = holder.kind == Holder::Kind::kParameter;
    if (holder.kind == Holder::Kind::kObject && model_.types[holder.type].extent == Type::kString)
      return;
    if (holder.kind == Holder::Kind::kGlobal &&
        (model_.globals[holder.index].role == Global::kAllocation ||
         model_.globals[holder.index].role == Global::kArguments))
      return;
    if (wants_blanks && is_parameter && unit_.variadics && unit_.variadics->IsSpare(holder.index))
      return;
    for (size_t i = 0; i < holder.leaves.size() && phrases.size() < kMostInputs; ++i) {
      const Instance::Leaf& leaf = holder.leaves[i];
      const Type& type = model_.types[leaf.type];
      const bool is_blank = !leaf.target.has_value() && IsZero(leaf.bits);
      if (is_blank != wants_blanks || (is_blank && !is_parameter)) continue;
      const std::string subject = speller_.SubjectOf(instance_, Instance::Reference{index, i});
      const std::string name = PhraseOfValue(subject);
      if (subject.starts_with("sc_")) continue;
      if (IsScalar(type)) {
        const std::string value = Number(subject, type, leaf.bits);
        phrases.push_back(value.empty() ? "large_" + name : StrCat(name, "_", value));
      } else if (type.kind == Type::kPointer && is_blank) {
        phrases.push_back("null_" + name);
      } else if (leaf.owns && leaf.target.has_value() && type.extent == Type::kString) {
        phrases.push_back(Text(name, TextOf(instance_.object(leaf.target->object))));
      }
    }
  }

  static std::string Text(const std::string& name, const std::string& text) {
    if (text.empty()) return "empty_" + name;
    const bool is_word =
        text.size() <= kLongestNumber && std::ranges::all_of(text, absl::ascii_isalnum);
    return is_word ? StrCat(name, "_", absl::AsciiStrToLower(text))
                   : StrCat(name, "_of_length_", text.size());
  }

  int FailingAllocation() const {
    for (const Holder& holder : instance_.holders) {
      if (holder.kind == Holder::Kind::kGlobal &&
          model_.globals[holder.index].role == Global::kAllocation)
        return static_cast<uint8_t>(holder.leaves[0].bits[0]);
    }
    return 0;
  }

  std::set<std::string> PointerNames() const {
    std::set<std::string> names;
    const auto add = [&](const auto& variable) {
      if (model_.types[variable.type].kind == Type::kPointer) names.insert(variable.name);
    };
    std::ranges::for_each(model_.parameters, add);
    std::ranges::for_each(model_.globals, add);
    for (const Type& type : model_.types) std::ranges::for_each(type.fields, add);
    return names;
  }

  const CUnit& unit_;
  const InputModel& model_;
  const Speller speller_;
  const Instance& instance_;
  const Outcome& outcome_;
};

}  // namespace

std::vector<std::string> TestTitles(const CUnit& unit, const pb::Test& test,
                                    const Instance& instance, const Outcome& outcome,
                                    const std::string& shows, const std::vector<pb::Test>& all) {
  const Titler titler(unit, instance, outcome);
  const std::string result = shows.empty() ? titler.Result() : Identifier(shows);
  Phrases reasons = shows.empty() ? titler.Conditions(test, all) : Phrases();
  const Phrases inputs = titler.Inputs();
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (i + 1 < inputs.size())
      reasons.push_back(StrCat("with_", inputs[i], "_and_", inputs[i + 1]));
    reasons.push_back("with_" + inputs[i]);
  }
  Phrases titles;
  for (const std::string& reason : reasons) {
    if (!result.empty()) titles.push_back(StrCat(result, "_", reason));
    if (shows.empty()) titles.push_back(reason);
  }
  titles.push_back(result.empty() ? "runs" : result);
  return titles;
}

}  // namespace seacoral
