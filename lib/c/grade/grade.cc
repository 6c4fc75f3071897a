#include "lib/c/grade/grade.h"

#include <algorithm>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "lib/c/grade/invent.h"
#include "lib/c/replay/contract_checker.h"
#include "lib/c/unit/finding_kinds.h"
#include "lib/support/files.h"
#include "lib/support/text.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/edit.h"
#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

using absl::StrCat;
using Family = FindingKind::Family;
using Holder = Instance::Holder;
using Leaf = Instance::Leaf;
using Reference = Instance::Reference;

constexpr size_t kMostEnumerators = 16;
constexpr uint64_t kNearby = 128;  // Half of replay's redzone.

// As a pointer name of the configuration, in which every index is [_].
std::string PointerName(Lvalue pointer) {
  for (Path::Step& step : pointer.path.steps) {
    if (step.kind == Path::Step::kIndex) step = {Path::Step::kAnyIndex};
  }
  return absl::StrReplaceAll(pointer.ToC(), {{"(", ""}, {")", ""}});
}

// Finds the first pointer that tests can set in a value, outside its arrays.
class PointerFinder : public Walk {
 public:
  using Walk::Walk;

  std::optional<Path> Find(const Part& value) && {
    Visit(value);
    return found_;
  }

 private:
  void VisitElements(const Part& /*whole*/, uint64_t /*count*/) override {}
  void VisitLeaf(const Part& part) override {
    if (!found_ && IsModelledPointer(TypeOf(part))) found_ = part.path;
  }

  std::optional<Path> found_;
};

class Grader {
 public:
  Grader(Runner* runner, const CUnit& unit, Instance instance, const Execution& failure)
      : runner_(*runner),
        unit_(unit),
        model_(runner->model()),
        failure_(failure),
        family_(KindNamed(failure.fault.kind()).family),
        grading_{.instance = std::move(instance)} {}

  Grading Run() && {
    if (NeedsUnseenCode()) {
      grading_.grade = family_ == Family::kResource ? pb::RESOURCE : pb::PRECONDITION;
    } else if (family_ == Family::kResource) {
      grading_.grade = pb::RESOURCE;
      grading_.explanation = "it may only mean a large input";
    } else if (failure_.clause != nullptr) {
      GradeViolation();
    } else if (NeedsOddShapes() || OpensWithAssert() || DeclaresPositiveSize() || NeedsOddEnum() ||
               NeedsOtherMember() || NeedsOtherThanBool() || NeedsFailedAllocation() ||
               NeedsNull() || NeedsMoreRoom() || NeedsPrivateValue() || NeedsHardware() ||
               NeedsVariadicArguments() || NeedsFillingByHand() || SkipsPrecondition() ||
               NeedsDirectCall()) {
      grading_.grade = pb::PRECONDITION;
    } else {
      grading_.explanation = "the inputs are well formed";
    }
    return std::move(grading_);
  }

 private:
  const Instance& test() const { return grading_.instance; }
  Edit Start() const { return {model_, test()}; }
  std::string Name(Reference leaf) const { return LvalueOf(model_, test(), leaf).ToC(); }

  // The entry point's postcondition must hold for all that its precondition allows, even NULL.
  void GradeViolation() {
    const bool is_promise =
        failure_.clause->keyword == "ensures" && failure_.clause->function == unit_.code.entry.name;
    if (NeedsSharing() || NeedsOddEnum() || NeedsPrivateValue() || NeedsFailedAllocation() ||
        SkipsPrecondition() ||
        (!is_promise && (NeedsNull() || NeedsLongerObject() || NeedsDirectCall()))) {
      grading_.grade = pb::PRECONDITION;
    }
  }

  bool SkipsPrecondition() {
    return runner_.checker() != nullptr && runner_.checker()->contracts().skips_precondition &&
           Blame("the inputs may break a `requires' that E-ACSL cannot check",
                 "[project] assume = [\"what that clause says\"]");
  }

  Execution Try(const Instance& instance) { return runner_.Run(instance, {.like = &failure_}); }

  // Runs it with an sc_treatment for one of its objects.
  Execution TryTreated(const Instance& instance, size_t object, char treatment) {
    const std::string treatments = std::string(object, SC_AS_IS) + treatment;
    return runner_.Run(instance, {.like = &failure_, .treatments = treatments});
  }

  // Takes the mended test if it still fails.
  bool Adopt(std::optional<Instance> mended) {
    if (!mended.has_value() || !Try(*mended).FailsLike(failure_)) return false;
    grading_.instance = *std::move(mended);
    return true;
  }

  bool Blame(std::string explanation, std::string remedy) {
    grading_.explanation = std::move(explanation);
    grading_.remedy = std::move(remedy);
    return true;
  }

  template <typename Predicate>
  std::optional<Reference> First(Leaf::Role role, Predicate predicate) const {
    for (const Reference leaf : LeavesOf(test(), role)) {
      if (predicate(test().at(leaf))) return leaf;
    }
    return std::nullopt;
  }

  // A fault that is also there with valid objects is better shown with those.
  bool NeedsOddShapes() {
    const auto fails = [&](const Instance& built) { return Try(built).FailsLike(failure_); };
    if (NeedsDeparture() || NeedsSharing()) return true;
    if (auto built = WithBuiltObjects(model_, test(), fails)) grading_.instance = *std::move(built);
    return false;
  }

  bool NeedsDeparture() {
    for (const uint32_t length : std::set(test().departures)) {
      if (Adopt(Start().Follow(length).Finish())) continue;
      for (const Leaf::Role role : {Leaf::Role::kPointer, Leaf::Role::kScalar}) {
        const std::optional<Reference> leaf = First(role, [&](const Leaf& part) {
          return model_.types[part.type].likely_length == length;
        });
        if (!leaf.has_value()) continue;
        grading_.incidental = true;
        return Blame(
            StrCat("the inputs disagree on the size of an array; see ", Quoted(Name(*leaf))),
            "[pointer-handling] array-size-mapping = [\"POINTER:SIZE\"]");
      }
    }
    return false;
  }

  bool NeedsFailedAllocation() {
    for (size_t i = 0; i < test().holders.size(); ++i) {
      const Holder& holder = test().holders[i];
      if (holder.kind != Holder::Kind::kGlobal ||
          model_.globals[holder.index].role != Global::kAllocation || IsZero(holder.leaves[0].bits))
        continue;
      return !Adopt(Start().KeepInitial(i).Finish()) &&
             Blame("an allocation fails", "an sc_assume that its result is not NULL");
    }
    return false;
  }

  bool NeedsHardware() {
    return unit_.code.has_fixed_addresses && failure_.fault.kind() == "invalid-memory-address" &&
           failure_.address.value_or(0) - 1 < UINT32_MAX &&
           Blame(
               "the code uses a fixed address, and tests only supply volatile ones from 0x10000 on",
               "[project] stubs = [\"the function that uses it\"]");
  }

  bool NeedsVariadicArguments() {
    const bool has_list = std::ranges::any_of(model_.parameters, [&](const Parameter& parameter) {
      const Type& type = model_.types[parameter.type];
      return type.is_blank && type.spelling.prefix.empty();
    });
    return (unit_.code.entry_is_variadic || has_list) && family_ == Family::kStray &&
           Blame("the variadic arguments may not be those that the function expects",
                 "a caller of it as the entry point");
  }

  bool NeedsFillingByHand() {
    const std::vector<uint32_t> parameters = FilledByHand(model_, test());
    return !parameters.empty() &&
           Blame(StrCat(Quoted(model_.parameters[parameters[0]].name),
                        " was filled in field by field, and no object that the project's own "
                        "functions built showed the fault"),
                 "[project] assume = [\"what those functions ensure\"]");
  }

  bool NeedsSharing() {
    const auto is_shared = [](const Leaf& leaf) { return leaf.shares(); };
    while (const std::optional<Reference> leaf = First(Leaf::Role::kPointer, is_shared)) {
      if (Adopt(Start().SetCopy(*leaf).Finish()) ||
          Adopt(Start().SetTarget(*leaf, std::nullopt).Finish())) {
        continue;
      }
      const Pointer target = *test().at(*leaf).target;
      const std::string other = target.kind == Pointer::kGlobal
                                    ? "&" + target.name
                                    : Name(test().object(target.object).owner);
      grading_.incidental = true;
      return Blame(StrCat(Quoted(Name(*leaf)), " and ", Quoted(other), " point into one block"),
                   StrCat("sc_assume(", Name(*leaf), " != ", other,
                          target.offset > 0 ? StrCat(" + ", target.offset) : "", ");"));
    }
    return false;
  }

  bool FailsInEntry(absl::string_view kind) const {
    const pb::Finding& fault = failure_.fault;
    return fault.kind() == kind && fault.stack_size() == 1 &&
           fault.file() == DisplayPath(unit_.code.entry.file, unit_.code.project_dir);
  }

  bool DeclaresPositiveSize() {
    return FailsInEntry("non-positive-vla-index") &&
           failure_.fault.line() <= unit_.code.entry.body_line &&
           Blame("the function declares an array parameter with this size, which C wants positive",
                 "[project] assume = [\"SIZE > 0\"]");
  }

  bool OpensWithAssert() {
    const pb::Finding& fault = failure_.fault;
    if (!FailsInEntry("assertion-failure")) return false;
    for (const OpeningAssert& opening : unit_.code.opening_asserts) {
      if (fault.line() < opening.first_line || fault.line() > opening.last_line) continue;
      return Blame("the function opens with this assertion on its inputs",
                   StrCat("[project] assume = [", CStringLiteral(opening.condition), "]"));
    }
    return false;
  }

  bool NeedsOddEnum() {
    const auto is_odd = [&](const Leaf& leaf) { return IsOutsideEnum(model_, leaf); };
    while (const std::optional<Reference> leaf = First(Leaf::Role::kScalar, is_odd)) {
      const Type& type = model_.types[test().at(*leaf).type];
      const auto& known = type.enumerators;
      const auto last = known.begin() + std::min(known.size(), kMostEnumerators);
      if (std::any_of(known.begin(), last, [&](const Type::Enumerator& enumerator) {
            return Adopt(Start().SetBits(*leaf, FromInteger(enumerator.value, type.size)).Finish());
          })) {
        continue;
      }
      const std::string name = Name(*leaf);
      const auto [least, greatest] = std::ranges::minmax(known, {}, &Type::Enumerator::value);
      std::string condition = StrCat(name, " >= ", least.name, " && ", name, " <= ", greatest.name);
      if (absl::int128(greatest.value) - least.value >= known.size()) {
        condition = absl::StrJoin(known, " || ", [&](std::string* out, const auto& enumerator) {
          absl::StrAppend(out, name, " == ", enumerator.name);
        });
      }
      return Blame(StrCat(Quoted(name), " is none of its enumerators"),
                   StrCat("sc_assume(", condition, ");"));
    }
    return false;
  }

  std::vector<Reference> Unions() const {
    std::vector<Reference> unions = LeavesOf(test(), Leaf::Role::kUnion);
    std::erase_if(unions, [&](Reference at) { return model_.types[test().at(at).type].is_tagged; });
    return unions;
  }

  bool BlameUnion(Reference at) {
    return Blame(StrCat("the code reads a member of the union ", Quoted(Name(at)),
                        " that is not the one set"),
                 "an init fixture or an sc_assume that makes the tag agree with the union");
  }

  // An input _Bool can only be invalid if another member of its union has set it.
  bool NeedsOtherThanBool() {
    if (failure_.fault.kind() != "invalid-bool-load") return false;
    for (const Reference at : Unions()) {
      const Leaf& leaf = test().at(at);
      const Path active = leaf.Member(model_.types[leaf.type].fields[leaf.member]).path;
      const std::optional<Instance> mended = Start().Clear(at.holder, {active}).Finish();
      if (mended.has_value() && !Try(*mended).FailsLike(failure_)) return BlameUnion(at);
    }
    return false;
  }

  bool NeedsOtherMember() {
    if (family_ != Family::kStray && failure_.fault.kind() != "bad-free" &&
        failure_.fault.kind() != "misaligned-pointer-use") {
      return false;
    }
    for (const Reference at : Unions()) {
      const Leaf& leaf = test().at(at);
      const auto& members = model_.types[leaf.type].fields;
      for (uint32_t i = 0; i < members.size(); ++i) {
        const auto path = PointerFinder(model_).Find(leaf.Member(members[i]));
        if (!path.has_value() || i == leaf.member) continue;
        const Path active = leaf.Member(members[leaf.member]).path;
        const auto mended =
            Start().Clear(at.holder, {active}).SetFresh(at.holder, *path, 1).Finish();
        if (!mended.has_value() || Try(*mended).FailsAtPlaceOf(failure_)) continue;
        return BlameUnion(at);
      }
    }
    return false;
  }

  // Whether the fault goes when this NULL pointer gets something to point to.
  bool DependsOnNull(Reference leaf) {
    const Type& type = model_.types[test().at(leaf).type];
    const uint64_t length = type.length.has_value() || type.extent == Type::kString ? 0 : 1;
    Edit edit = Start();
    if (type.functions.empty()) {
      edit.SetFresh(leaf.holder, test().at(leaf).path, length);
    } else {
      edit.SetTarget(leaf, Pointer{Pointer::kFunction, 0, type.functions[0].name});
    }
    const std::optional<Instance> mended = edit.Finish();
    if (!mended.has_value()) return false;
    const Execution run = Try(*mended);
    if (run.is_clean()) return true;
    if (!run.is_failure() || (!failure_.used_null() && family_ != Family::kCheck)) return false;
    if (!run.FailsLike(failure_)) return true;
    // In a walk along a list the fault only moves to the new end. So poison the new object: if the
    // same line now trips over that, it was this pointer that the line used.
    const auto& target = mended->at(leaf).target;
    if (!failure_.used_null() || !target.has_value() || target->kind != Pointer::kObject)
      return false;
    const Execution poisoned = TryTreated(*mended, target->object, SC_POISONED);
    return poisoned.FailsAtPlaceOf(failure_) && poisoned.fault.kind() == "heap-buffer-overflow";
  }

  // Whether a parameter or a global of the program leads to the leaf. No option can name the other
  // inputs, which belong to stubs and earlier calls.
  bool IsOfTheCall(Reference leaf) const {
    const Holder& holder = test().holders[leaf.holder];
    if (holder.kind == Holder::Kind::kObject) return IsOfTheCall(holder.owner);
    return holder.kind == Holder::Kind::kParameter || IsOfProgram(model_.globals[holder.index]);
  }

  bool NeedsNull() {
    // Every list ends in NULL, so deep ones can only be blamed for a use of NULL or a check.
    const bool any_depth = failure_.used_null() || family_ == Family::kCheck;
    std::optional<Reference> unmodelled;
    for (const Reference leaf : LeavesOf(test(), Leaf::Role::kPointer)) {
      if (test().at(leaf).target.has_value()) continue;
      if (!HasValues(model_, model_.types[test().at(leaf).type])) {
        unmodelled = unmodelled.value_or(leaf);
      } else if ((any_depth || test().holders[leaf.holder].kind != Holder::Kind::kObject) &&
                 DependsOnNull(leaf)) {
        if (!IsOfTheCall(leaf))
          return Blame(StrCat(Quoted(Name(leaf)), " is NULL"), "an sc_assume that it is not");
        return Blame(StrCat(Quoted(Name(leaf)), " is NULL"),
                     StrCat("[pointer-handling] non-null = [",
                            CStringLiteral(PointerName(LvalueOf(model_, test(), leaf))), "]"));
      }
    }
    return any_depth && unmodelled.has_value() &&
           Blame(StrCat("tests cannot set ", Quoted(Name(*unmodelled)), ", so it is NULL"),
                 StrCat("sc_assume(", Name(*unmodelled), " != NULL);"));
  }

  bool HasUnstatedSize(size_t object) const {
    const Type& pointer = model_.types[test().object(object).type];
    return pointer.extent == Type::kOne || pointer.is_inferred ||
           (pointer.extent == Type::kSeveral && !pointer.length.has_value());
  }

  std::optional<size_t> ObjectBeside(const Execution& run) const {
    for (size_t i = 0; i < run.objects.size() && run.address.has_value(); ++i) {
      const uint64_t size =
          test().object(i).length * model_.types[model_.types[test().object(i).type].element].size;
      if (*run.address + kNearby - run.objects[i] < size + (2 * kNearby)) return i;
    }
    return std::nullopt;
  }

  // Finds the object that a far access started from by padding each in turn: for the right one, the
  // access then lands in the padding, or stays at the same distance from the object.
  std::optional<size_t> ObjectBehind(const Execution& run) {
    for (size_t i = 0; i < run.objects.size(); ++i) {
      if (!HasUnstatedSize(i)) continue;
      const Execution padded = TryTreated(test(), i, SC_PADDED);
      if (padded.is_clean()) return i;
      if (padded.FailsAtPlaceOf(run) && padded.address.has_value() && run.address.has_value() &&
          *padded.address - padded.objects[i] == *run.address - run.objects[i]) {
        return i;
      }
    }
    return std::nullopt;
  }

  bool NeedsMoreRoom() {
    const std::string& kind = failure_.fault.kind();
    if (failure_.used_null() || (kind != "heap-buffer-overflow" &&
                                 kind != "invalid-memory-address" && kind != "pointer-overflow")) {
      return false;
    }
    const Execution run = Try(test());
    if (run.objects.size() != test().objects.size()) return false;
    std::optional<size_t> object = ObjectBeside(run);
    if (!object.has_value()) object = ObjectBehind(run);
    return object.has_value() && HasUnstatedSize(*object) && BlameSize(*object);
  }

  bool NeedsLongerObject() {
    const std::optional<size_t> object = ObjectBehind(Try(test()));
    return object.has_value() && BlameSize(*object);
  }

  bool BlameSize(size_t object) {
    const std::string name = PointerName(LvalueOf(model_, test(), test().object(object).owner));
    const bool of_characters =
        model_.types[model_.types[test().object(object).type].element].is_character;
    return Blame(
        StrCat("nobody stated how much ", Quoted(name), " points to"),
        StrCat("[pointer-handling] array-size-mapping = [", CStringLiteral(name + ":SIZE"), "]",
               of_characters ? StrCat(", or treat-pointer-as-string = [", CStringLiteral(name), "]")
                             : ""));
  }

  // Puts back each global that `is_doubtful`, and returns the first that the fault needs.
  template <typename Predicate>
  const Global* NeededGlobal(Predicate is_doubtful) {
    for (size_t holder = test().holders.size(); holder-- > 0;) {
      if (holder >= test().holders.size() || test().holders[holder].kind != Holder::Kind::kGlobal) {
        continue;
      }
      const Global& global = model_.globals[test().holders[holder].index];
      if (!is_doubtful(global)) continue;
      std::optional<Instance> mended = Start().KeepInitial(holder).Finish();
      if (mended.has_value() && !Adopt(std::move(mended))) return &global;
    }
    return nullptr;
  }

  bool NeedsPrivateValue() {
    const Global* global = NeededGlobal([](const Global& one) { return one.is_static; });
    return global != nullptr &&
           Blame(StrCat("the program may never store that value in the private ",
                        Quoted(global->identifier)),
                 StrCat("[project] ignored-globals = [", CStringLiteral(global->identifier), "]"));
  }

  // Tests try values that only unseen code could set, so that no label is wrongly called
  // uncoverable. Nothing shows that they ever occur, so a fault that needs one is incidental.
  bool NeedsUnseenCode() {
    const Global* global = NeededGlobal(
        [&](const Global& one) { return unit_.set_by_unseen_code.contains(one.name); });
    grading_.incidental = global != nullptr;
    return global != nullptr &&
           Blame(IsOfProgram(*global)
                     ? StrCat("no given source writes ", Quoted(global->identifier))
                     : "no given source replaces the weak function",
                 "[project] closed = true");
  }

  bool NeedsDirectCall() {
    const Callee& entry = unit_.code.entry;
    const bool has_precondition =
        runner_.checker() != nullptr && runner_.checker()->contracts().has_precondition;
    return entry.is_static && !has_precondition &&
           Blame(StrCat(Quoted(entry.name),
                        " is static, and its callers may never pass these inputs"),
                 "[project] assume = [\"what its callers ensure\"]");
  }

  Runner& runner_;
  const CUnit& unit_;
  const InputModel& model_;
  const Execution& failure_;
  const Family family_;
  Grading grading_;
};

}  // namespace

Grading Grade(Runner* runner, const CUnit& unit, Instance instance, const Execution& failure) {
  return Grader(runner, unit, std::move(instance), failure).Run();
}

}  // namespace seacoral
