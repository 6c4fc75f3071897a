#include "lib/c/grade/grade.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "lib/c/grade/bounds.h"
#include "lib/c/grade/excuses.h"
#include "lib/c/grade/influence.h"
#include "lib/c/grade/invent.h"
#include "lib/c/grade/overrun.h"
#include "lib/c/replay/contract_checker.h"
#include "lib/c/unit/shapes.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using absl::StrCat;
using Family = FindingKind::Family;
using Number = Influence::Number;

// What a caller might pass without thinking twice.
constexpr long double kGreatestOrdinary = 256;
// From here on, a size may be one that no allocator grants.
constexpr long double kHugeSize = 1 << 16;

std::string Shown(const Lvalue& name) { return Quoted(name.ToC()); }

bool IsOrdinary(const Number& number) {
  return number.value >= 0 && number.value <= kGreatestOrdinary;
}

// Whether the C text has this whole name, and not only one that starts with it.
bool Names(const std::string& text, const std::string& name) {
  for (size_t at = text.find(name); at != std::string::npos; at = text.find(name, at + 1)) {
    const size_t end = at + name.size();
    if ((at == 0 || !IsNamePart(text[at - 1])) && !IsNamePart(text[end]) && text[end] != '.' &&
        text.compare(end, 2, "->") != 0)
      return true;
  }
  return false;
}

class Grader {
 public:
  Grader(const Fault& fault, Instance test)
      : fault_(fault),
        unit_(fault.unit),
        model_(fault.model()),
        grading_{.instance = std::move(test)} {}

  Grading Run() && {
    std::optional<Blame> blame = FindExcuse(fault_, grading_.instance);
    if (fault_.family() == Family::kResource) {
      grading_.grade = pb::RESOURCE;
      grading_.blame = blame.value_or(Blame{"it may only mean a large input"});
      return std::move(grading_);
    }
    if (!blame.has_value()) blame = fault_.failure.clause != nullptr ? WeighViolation() : Weigh();
    if (blame.has_value()) {
      grading_.grade = pb::PRECONDITION;
      grading_.blame = *std::move(blame);
    }
    return std::move(grading_);
  }

 private:
  const Instance& test() const { return grading_.instance; }
  Lvalue NameOf(uint32_t object) const {
    return LvalueOf(model_, test(), test().object(object).owner);
  }

  // As opposed to a struct, which an index into one of its members may leave.
  bool OverrunsBlock() const {
    return overrun_.has_value() && model_.types[test().object(*overrun_).type].extent != Type::kOne;
  }

  bool HasContract() const {
    const ContractChecker* checker = fault_.runner.checker();
    return checker != nullptr && checker->contracts().has_precondition;
  }

  std::nullopt_t Cite(const char* evidence, std::string sentence) {
    grading_.evidence = evidence;
    grading_.blame.explanation = std::move(sentence);
    return std::nullopt;
  }

  template <typename Predicate>
  const Number* Find(Predicate predicate) const {
    const auto found = std::ranges::find_if(influence_.numbers, predicate);
    return found != influence_.numbers.end() ? &*found : nullptr;
  }

  const Number* Contents(bool must_decide) const {
    return Find([&](const Number& one) {
      return one.origin == Origin::kData && one.type != nullptr && (one.decides || !must_decide);
    });
  }

  const Number* Data() const {
    for (const bool must_decide : {true, false}) {
      if (const Number* contents = Contents(must_decide)) return contents;
    }
    return Find([](const Number& one) { return one.origin == Origin::kData; });
  }

  bool IsTested(const Number& number, ValueUses::Test::Kind kind) const {
    return std::ranges::count(TestsMadeOf(unit_, number, fault_.failure.labels), kind,
                              &ValueFlow::Test::kind) > 0;
  }

  bool IsStated(const Number& number) const {
    return HasContract() || IsTested(number, ValueUses::Test::kAssumption) ||
           std::ranges::any_of(unit_.assumed, [&](const std::string& text) {
             return Names(text, number.name.ToC());
           });
  }

  bool OverrunsText() const {
    return overrun_ && model_.types[test().object(*overrun_).type].extent == Type::kString;
  }

  bool OverstatesText(const Number& number) const {
    return OverrunsText() && IsNamedAsSize(number.name.LastName()) &&
           number.value > test().object(*overrun_).length;
  }

  // Next to text, a number that is checked may yet be the text's own length.
  bool IsChecked(const Number& number) const {
    const bool may_exhaust_memory =
        fault_.failure.used_null() && std::fabs(number.value) > kHugeSize;
    return (number.origin == Origin::kArgument ||
            (number.origin == Origin::kSetUp && !IsOrdinary(number))) &&
           !may_exhaust_memory && !OverrunsText() && IsTested(number, ValueUses::Test::kRangeCheck);
  }

  // A stub says that all is well, and the fault is with an argument that the code has tested.
  bool OnlyLetsThrough(const Number& answer) const {
    return answer.value == 0 && fault_.failure.fault.kind() != "division-by-zero" &&
           Find([&](const Number& one) { return one.decides && IsChecked(one); }) != nullptr;
  }

  // Whether the fault takes the code's trust in this number, rather than a mistake of the code's.
  bool IsToBlame(const Number& number) const {
    const bool is_overrun_length = number.type == nullptr && OverrunsBlock();
    if (number.origin == Origin::kData || IsStated(number)) return false;
    if (number.origin == Origin::kState)
      return number.value != 0 || (number.decides && Data() == nullptr);
    if (OverstatesText(number)) return true;
    if (!number.decides || is_overrun_length || IsChecked(number)) return false;
    if (number.origin == Origin::kAnswer) return !OnlyLetsThrough(number);
    if (!IsOrdinary(number)) return true;
    return number.origin != Origin::kSetUp && Contents(/*must_decide=*/true) == nullptr &&
           !(number.value == 0 && OverrunsBlock());
  }

  // With a condition on a number that decides the fault, if there is one.
  Blame Bounded(Blame blame) const {
    const Number* number =
        Find([](const Number& one) { return one.decides && one.origin != Origin::kData; });
    blame.is_suspect = true;
    if (number == nullptr) return blame;
    Blame bounded = BlameNumber(fault_, test(), influence_, *number, blame.explanation);
    return bounded.conditions.empty() ? blame : bounded;
  }

  Blame BlameSize(uint32_t object) const {
    return {.explanation = StrCat("nobody stated how much ", Shown(NameOf(object)),
                                  " points to; see pointer-handling.array-size-mapping"),
            .subject = SubjectOf(unit_.code, NameOf(object)),
            .is_suspect = true};
  }

  Blame BlameDirectCall() const {
    const std::string& entry = unit_.code.entry.name;
    return Bounded(
        {StrCat(Quoted(entry), " is not public, and its callers may never pass these inputs"),
         Data() != nullptr ? SubjectOf(unit_.code, Data()->name) : entry});
  }

  std::optional<Blame> BlameState() const {
    if (const std::vector<uint32_t> filled = FilledByHand(model_, test()); !filled.empty()) {
      const std::string& name = model_.parameters[filled[0]].name;
      return Bounded({StrCat(Quoted(name),
                             " was filled in field by field, and no object that the "
                             "project's own functions built showed the fault"),
                      name});
    }
    if (const std::optional<uint32_t> object = NeededGuess(fault_, test()))
      return BlameSize(*object);
    if (!influence_.state_pointer.has_value() || HasContract()) return std::nullopt;
    return Bounded({StrCat(Shown(*influence_.state_pointer),
                           " was set by hand, and the project's own "
                           "functions may never leave it so"),
                    SubjectOf(unit_.code, *influence_.state_pointer)});
  }

  std::optional<Blame> BlameNumbers() const {
    const Number* number = Find([&](const Number& one) { return one.decides && IsToBlame(one); });
    if (number == nullptr) number = Find([&](const Number& one) { return IsToBlame(one); });
    if (number == nullptr) return std::nullopt;
    const char* why =
        number->origin == Origin::kState
            ? " was set by hand, and the project's own functions may never leave it so"
            : " decides it, and the code takes that value on trust";
    return BlameNumber(fault_, test(), influence_, *number, Shown(number->name) + why);
  }

  // A check of the code's own, or a NULL in an object, mostly says that a call came too early.
  std::optional<Blame> BlameMisuse() const {
    const bool has_objects =
        !PlannedCalls(model_, test()).empty() ||
        std::ranges::any_of(test().objects, [&](size_t holder) {
          return IsRecord(model_.types[model_.types[test().holders[holder].type].element]);
        });
    if (Contents(/*must_decide=*/false) != nullptr ||
        (fault_.family() != Family::kCheck && !(fault_.failure.used_null() && has_objects)))
      return std::nullopt;
    const std::string explanation = "the code turns this call down, or is not ready for it";
    if (influence_.numbers.empty()) return Blame{explanation, unit_.code.entry.name};
    return BlameNumber(fault_, test(), influence_, influence_.numbers.back(), explanation);
  }

  std::nullopt_t CiteOverrun(uint32_t object) {
    const Instance::Holder& block = test().object(object);
    const Type::Extent extent = model_.types[block.type].extent;
    const std::string name = Shown(NameOf(object));
    if (HasStatedSize(model_, block))
      return Cite("contract", StrCat("it runs out of ", name, ", which is as large as was stated"));
    if (extent == Type::kString)
      return Cite("outside-data", StrCat("it runs out of the string ", name));
    const std::string length =
        block.size ? Shown(LvalueOf(model_, test(), *block.size)) : "its end pointer";
    return Cite(Contents(/*must_decide=*/false) != nullptr ? "outside-data" : "failed-check",
                StrCat("it runs out of ", name, ", though the code goes by ", length));
  }

  std::optional<Blame> CiteEvidence(const Number* stated) {
    const Number* checked = Find([&](const Number& one) { return one.decides && IsChecked(one); });
    if (checked == nullptr && stated == nullptr && !overrun_.has_value()) {
      if (std::optional<Blame> misuse = BlameMisuse()) return misuse;
    }
    if (OverrunsBlock()) return CiteOverrun(*overrun_);
    if (stated != nullptr)
      return Cite("contract",
                  StrCat("the inputs keep to what was stated of ", Shown(stated->name)));
    if (const Number* data = Data(); data != nullptr && checked == nullptr)
      return Cite("outside-data", StrCat(Quoted(SubjectOf(unit_.code, data->name)),
                                         " is data from outside, and decides it"));
    const bool has_calls = !PlannedCalls(model_, test()).empty();
    const auto& stack = fault_.failure.fault.stack();
    if (checked == nullptr && !has_calls && stack.size() < 2)
      checked = Find([](const Number& one) { return one.origin == Origin::kArgument; });
    if (checked != nullptr)
      return Cite("failed-check",
                  StrCat("it gets through the code's own test of ", Shown(checked->name)));
    if (has_calls || stack.size() < 2)
      return Cite("sequence", "public calls alone show it, with ordinary values");
    return Cite("caller", StrCat(Quoted(stack[1].function()), " passes ",
                                 Quoted(stack[0].function()), " what that cannot take"));
  }

  std::optional<Blame> Weigh() {
    const std::optional<Blame> private_value = FindPrivateValue(fault_, grading_.instance);
    influence_ = InfluenceOn(fault_, test());
    grading_.is_sure = influence_.is_whole;
    overrun_ = OverrunObject(fault_, test());
    grading_.overruns_input = OverrunsBlock();
    if (overrun_.has_value() && !HasStatedSize(model_, test().object(*overrun_)) &&
        !HasEvidentSize(fault_, test(), *overrun_, influence_))
      return BlameSize(*overrun_);
    if (private_value.has_value()) return Bounded(*private_value);
    if (fault_.failure.fault.kind() == "oracle-failure")
      return Cite("contract", "the oracle rejects the result");
    if (std::optional<Blame> state = BlameState()) return state;
    const Number* stated = Find([&](const Number& one) {
      return one.origin != Origin::kData && (one.decides || HasContract()) && IsStated(one);
    });
    if (!unit_.is_public && !HasContract()) return BlameDirectCall();
    if (std::optional<Blame> number = BlameNumbers()) return number;
    if (!influence_.is_whole)
      return Blame{.explanation = "it needs too many inputs to tell which decide it",
                   .subject = unit_.code.entry.name,
                   .is_suspect = true};
    return CiteEvidence(stated);
  }

  std::optional<Blame> WeighViolation() {
    if (std::optional<Blame> private_value = FindPrivateValue(fault_, grading_.instance))
      return private_value;
    if (fault_.BreaksPromise()) return Cite("contract", "");
    if (const std::optional<uint32_t> object = ObjectTooShort(fault_, test()))
      return BlameSize(*object);
    if (unit_.is_public || HasContract()) return Cite("contract", "");
    influence_ = InfluenceOn(fault_, test());
    return BlameDirectCall();
  }

  const Fault& fault_;
  const CUnit& unit_;
  const InputModel& model_;
  Grading grading_;
  Influence influence_;
  std::optional<uint32_t> overrun_;  // The object that the access has left.
};

}  // namespace

Grading Grade(const Fault& fault, Instance test) { return Grader(fault, std::move(test)).Run(); }

bool IsTrusted(const CUnit& unit, const Grading& grading) {
  if (grading.grade != pb::PRECONDITION) return false;
  const auto is_trusted = [&](const std::string& name) {
    return std::ranges::count(unit.trusted, name) > 0;
  };
  const InputModel& model = unit.code.model;
  return is_trusted(grading.blame.subject) || is_trusted(unit.code.entry.name) ||
         std::ranges::any_of(FilledByHand(model, grading.instance), [&](uint32_t parameter) {
           return is_trusted(model.parameters[parameter].name);
         });
}

}  // namespace seacoral
