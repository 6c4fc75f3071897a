#include "lib/c/grade/excuses.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "lib/c/grade/invent.h"
#include "lib/c/replay/contract_checker.h"
#include "lib/c/unit/set_up.h"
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
constexpr char kAllocations[] = "allocations";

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

class Excuser {
 public:
  Excuser(const Fault& fault, Instance& test)
      : fault_(fault),
        unit_(fault.unit),
        model_(fault.model()),
        failure_(fault.failure),
        family_(fault.family()),
        test_(test) {}

  std::optional<Blame> Any() && {
    const bool is_excused = NeedsUnseenCode() || NeedsPeripheral() ||
                            (family_ != Family::kResource &&
                             (failure_.clause != nullptr ? ExcusesViolation() : ExcusesError()));
    return is_excused ? std::optional(std::move(blame_)) : std::nullopt;
  }

  std::optional<Blame> PrivateValue() && {
    const Global* global = NeededGlobal([](const Global& one) { return one.is_static; });
    if (global == nullptr) return std::nullopt;
    return Blame{StrCat("the program may never store that value in the private ",
                        Quoted(global->identifier)),
                 global->identifier};
  }

 private:
  const Instance& test() const { return test_; }
  Edit Start() const { return {model_, test_}; }
  Lvalue NameOf(Reference leaf) const { return LvalueOf(model_, test_, leaf); }
  std::string Shown(Reference leaf) const { return Quoted(NameOf(leaf).ToC()); }

  bool ExcusesError() {
    return NeedsOddShapes() || OpensWithAssert() || DeclaresPositiveSize() || NeedsOddEnum() ||
           NeedsOtherMember() || NeedsOtherThanBool() || NeedsFailedAllocation() || NeedsNull() ||
           NeedsUntypedHandle() || NeedsHardware() || NeedsVariadicArguments() ||
           SkipsPrecondition();
  }

  // The entry point's postcondition must hold for all that its precondition allows, even NULL.
  bool ExcusesViolation() {
    return NeedsSharing() || NeedsOddEnum() || NeedsFailedAllocation() || SkipsPrecondition() ||
           (!fault_.BreaksPromise() && NeedsNull());
  }

  // Takes the mended test if it still fails.
  bool Adopt(std::optional<Instance> mended) {
    if (!mended.has_value() || !fault_.ShowsIn(mended)) return false;
    test_ = *std::move(mended);
    return true;
  }

  bool Excuse(std::string explanation, std::string subject,
              const std::optional<Condition>& condition = std::nullopt) {
    blame_.explanation = std::move(explanation);
    blame_.subject = std::move(subject);
    if (condition.has_value()) blame_.conditions = {*condition};
    return true;
  }

  bool Excuse(std::string explanation, Reference leaf,
              const std::optional<Condition>& condition = std::nullopt) {
    return Excuse(std::move(explanation), SubjectOf(unit_.code, NameOf(leaf)), condition);
  }

  template <typename Predicate>
  std::optional<Reference> First(Leaf::Role role, Predicate predicate) const {
    for (const Reference leaf : LeavesOf(test(), role)) {
      if (predicate(test().at(leaf))) return leaf;
    }
    return std::nullopt;
  }

  bool SkipsPrecondition() {
    const ContractChecker* checker = fault_.runner.checker();
    return checker != nullptr && checker->contracts().skips_precondition &&
           Excuse("the inputs may break a `requires' that E-ACSL cannot check",
                  unit_.code.entry.name);
  }

  // A fault that is also there with valid objects is better shown with those.
  bool NeedsOddShapes() {
    if (NeedsDeparture() || NeedsSharing()) return true;
    const auto fails = [&](const Instance& built) { return fault_.Run(built).FailsLike(failure_); };
    if (auto built = WithBuiltObjects(model_, test(), fails)) test_ = *std::move(built);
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
        blame_.incidental = true;
        return Excuse("the inputs disagree on the size of an array; see " + Shown(*leaf), *leaf);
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
      return !Adopt(Start().KeepInitial(i).Finish()) && Excuse("an allocation fails", kAllocations);
    }
    return false;
  }

  // No type says that it is of the kind, or has the size of element, that the call goes by.
  bool NeedsUntypedHandle() {
    for (const PlannedCall& planned : PlannedCalls(model_, test())) {
      if (!planned.call->makes_object) continue;
      const Parameter& handle = model_.parameters[*planned.call->object];
      if (!model_.types[handle.type].spelling.prefix.ends_with("void *")) continue;
      if (Adopt(Start().Clear(0, {test().at(planned.choice).path}).Finish())) return false;
      return Excuse(StrCat(Quoted(handle.name),
                           " has no type, and the calls that built it may not "
                           "suit this one"),
                    handle.name);
    }
    return false;
  }

  bool NeedsHardware() {
    return unit_.code.has_fixed_addresses && failure_.fault.kind() == "invalid-memory-address" &&
           failure_.address.value_or(0) - 1 < UINT32_MAX &&
           Excuse(
               "the code uses a fixed address, and tests only supply registers, which are "
               "volatile; project.stubs can replace the function that uses it",
               unit_.code.entry.name);
  }

  // Code waits for ever on registers that are plain memory.
  bool NeedsPeripheral() {
    if (failure_.fault.kind() != "timeout") return false;
    for (const uint32_t parameter : FilledByHand(model_, test())) {
      const auto is_its_address = [&](const InputModel::Call& call) {
        return call.object == parameter && !PeripheralOf(call).empty();
      };
      if (std::ranges::none_of(model_.calls, is_its_address)) continue;
      const std::string& name = model_.parameters[parameter].name;
      blame_.incidental = true;
      return Excuse(Quoted(name) + " is memory, and no peripheral", name);
    }
    return false;
  }

  bool NeedsVariadicArguments() {
    const bool has_list = std::ranges::any_of(model_.parameters, [&](const Parameter& parameter) {
      const Type& type = model_.types[parameter.type];
      return type.is_blank && type.spelling.prefix.empty();
    });
    return (unit_.code.entry_is_variadic || has_list || unit_.variadics) &&
           (family_ == Family::kStray || failure_.fault.kind() == "misaligned-pointer-use") &&
           Excuse("the variadic arguments may not be those that the function expects",
                  unit_.code.entry.name);
  }

  bool NeedsSharing() {
    const auto is_shared = [](const Leaf& leaf) { return leaf.shares(); };
    while (const std::optional<Reference> leaf = First(Leaf::Role::kPointer, is_shared)) {
      if (Adopt(Start().SetCopy(*leaf).Finish()) ||
          Adopt(Start().SetTarget(*leaf, std::nullopt).Finish())) {
        continue;
      }
      const Pointer target = *test().at(*leaf).target;
      const bool is_global = target.kind == Pointer::kGlobal;
      const Lvalue other =
          is_global ? Lvalue{"&" + target.name} : NameOf(test().object(target.object).owner);
      const bool is_whole =
          !is_global && target.offset == 0 && test().object(target.object).length == 1;
      blame_.incidental = true;
      return Excuse(StrCat(Shown(*leaf), " and ", Quoted(other.ToC()), " point into one block"),
                    *leaf, is_whole ? Apart(unit_, NameOf(*leaf), other) : std::nullopt);
    }
    return false;
  }

  bool FailsInEntry(absl::string_view kind) const {
    const pb::Finding& fault = failure_.fault;
    return fault.kind() == kind && fault.stack_size() == 1 &&
           fault.file() == DisplayPath(unit_.code.entry.file, unit_.code.project_dir);
  }

  bool DeclaresPositiveSize() {
    if (!FailsInEntry("non-positive-vla-index") ||
        failure_.fault.line() > unit_.code.entry.body_line)
      return false;
    std::optional<Condition> positive;
    for (const InputNumber& number : NumbersOf(unit_, test())) {
      if (number.value > 0 || number.type == nullptr ||
          fault_.ShowsIn(With(model_, test(), number, 1)))
        continue;
      positive = Compared(unit_, number, Relation::kAtLeast, 1.0L);
    }
    for (const Reference size : LeavesOf(test(), Leaf::Role::kSize)) {
      if (IsZero(test().at(size).bits))
        positive = Compared(unit_, {.name = NameOf(size)}, Relation::kAtLeast, 1.0L);
    }
    return Excuse("the function declares an array parameter with this size, which C wants positive",
                  unit_.code.entry.name, positive);
  }

  bool OpensWithAssert() {
    const pb::Finding& fault = failure_.fault;
    if (!FailsInEntry("assertion-failure")) return false;
    for (const OpeningAssert& opening : unit_.code.opening_asserts) {
      if (fault.line() < opening.first_line || fault.line() > opening.last_line) continue;
      // No test that fails there keeps to it.
      return Excuse("the function opens with this assertion on its inputs", unit_.code.entry.name,
                    Condition{opening.condition, "", [](const InputValues&) { return false; }});
    }
    return false;
  }

  bool NeedsOddEnum() {
    const auto is_odd = [&](const Leaf& leaf) { return IsOutsideEnum(model_, leaf); };
    while (const std::optional<Reference> leaf = First(Leaf::Role::kScalar, is_odd)) {
      const Type& type = model_.types[test().at(*leaf).type];
      const auto& known = type.enumerators;
      const auto with = [&](const Type::Enumerator& enumerator) {
        return Start().SetBits(*leaf, FromInteger(enumerator.value, type.size)).Finish();
      };
      const auto last = known.begin() + std::min(known.size(), kMostEnumerators);
      if (std::any_of(known.begin(), last, [&](const auto& one) { return Adopt(with(one)); }))
        continue;
      blame_.mended = with(known[0]);
      return Excuse(Shown(*leaf) + " is none of its enumerators", *leaf,
                    IsEnumerator(unit_, NameOf(*leaf), type));
    }
    return false;
  }

  std::vector<Reference> Unions() const {
    std::vector<Reference> unions = LeavesOf(test(), Leaf::Role::kUnion);
    std::erase_if(unions, [&](Reference at) { return model_.types[test().at(at).type].is_tagged; });
    return unions;
  }

  bool BlameUnion(Reference at) {
    return Excuse(
        StrCat("the code reads a member of the union ", Shown(at), " that is not the one set"), at);
  }

  // An input _Bool can only be invalid if another member of its union has set it.
  bool NeedsOtherThanBool() {
    if (failure_.fault.kind() != "invalid-bool-load") return false;
    for (const Reference at : Unions()) {
      const Leaf& leaf = test().at(at);
      const Path active = leaf.Member(model_.types[leaf.type].fields[leaf.member]).path;
      const std::optional<Instance> mended = Start().Clear(at.holder, {active}).Finish();
      if (mended.has_value() && !fault_.Run(*mended).FailsLike(failure_)) return BlameUnion(at);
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
        if (!mended.has_value() || fault_.Run(*mended).FailsAtPlaceOf(failure_)) continue;
        return BlameUnion(at);
      }
    }
    return false;
  }

  std::optional<Instance> WithTarget(Reference leaf) const {
    const Type& type = model_.types[test().at(leaf).type];
    const bool has_size =
        type.length || (type.likely_length && model_.lengths[*type.likely_length].count == 0);
    const uint64_t length = has_size || type.extent == Type::kString ? 0 : 1;
    if (type.functions.empty())
      return Start().SetFresh(leaf.holder, test().at(leaf).path, length).Finish();
    return Start().SetTarget(leaf, Pointer{Pointer::kFunction, 0, type.functions[0].name}).Finish();
  }

  // Whether the fault goes when this NULL pointer gets something to point to.
  bool DependsOnNull(Reference leaf) {
    const std::optional<Instance> mended = WithTarget(leaf);
    if (!mended.has_value()) return false;
    const Execution run = fault_.Run(*mended);
    // Code that asks whether a pointer is NULL means to take that, and has failed at something
    // else.
    if (!failure_.used_null() && family_ != Family::kCheck)
      return run.is_clean() && TestsMadeOf(unit_, {.name = NameOf(leaf)}, failure_.labels).empty();
    if (!run.is_failure()) return run.is_clean() || failure_.used_null();
    if (!run.FailsLike(failure_)) return true;
    // In a walk along a list the fault only moves to the new end. So poison the new object: if the
    // same line now trips over that, it was this pointer that the line used.
    const auto& target = mended->at(leaf).target;
    if (!failure_.used_null() || !target.has_value() || target->kind != Pointer::kObject)
      return false;
    const Execution poisoned = fault_.RunTreated(*mended, target->object, SC_POISONED);
    return poisoned.FailsAtPlaceOf(failure_) && poisoned.fault.kind() == "heap-buffer-overflow";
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
        blame_.mended = WithTarget(leaf);
        return Excuse(Shown(leaf) + " is NULL", leaf, NotNull(unit_, NameOf(leaf)));
      }
    }
    // To assume that it is set would leave no test at all.
    return any_depth && unmodelled.has_value() &&
           Excuse(StrCat("tests cannot set ", Shown(*unmodelled), ", so it is NULL"), *unmodelled);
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

  // Tests try values that only unseen code could set, so that no label is wrongly called
  // uncoverable. Nothing shows that they ever occur, so a fault that needs one is incidental.
  bool NeedsUnseenCode() {
    const Global* global = NeededGlobal(
        [&](const Global& one) { return unit_.set_by_unseen_code.contains(one.name); });
    blame_.incidental = global != nullptr;
    return global != nullptr &&
           Excuse(StrCat("no given source ",
                         IsOfProgram(*global) ? "writes " + Quoted(global->identifier)
                                              : "replaces the weak function",
                         "; see project.closed"),
                  SubjectOf(unit_.code, {global->identifier}));
  }

  const Fault& fault_;
  const CUnit& unit_;
  const InputModel& model_;
  const Execution& failure_;
  const Family family_;
  Instance& test_;
  Blame blame_;
};

}  // namespace

std::optional<Blame> FindExcuse(const Fault& fault, Instance& test) {
  return Excuser(fault, test).Any();
}

std::optional<Blame> FindPrivateValue(const Fault& fault, Instance& test) {
  return Excuser(fault, test).PrivateValue();
}

}  // namespace seacoral
