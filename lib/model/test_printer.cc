#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "lib/support/text.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/input_name.h"
#include "seacoral/model/literals.h"
#include "seacoral/model/test_notation.h"

namespace seacoral {
namespace {

using absl::StrCat;
using Holder = Instance::Holder;
using Role = Instance::Leaf::Role;

constexpr size_t kSummaryLength = 200;

std::string GlobalText(const std::string& name) { return "::" + RootText(name); }

class TestPrinter {
 public:
  TestPrinter(const InputModel& model, const Instance& instance)
      : model_(model), instance_(instance) {
    for (const Holder& own : instance.holders) {
      if (own.kind == Holder::Kind::kObject) {
        names_.push_back(PartText(own.owner.holder, instance.at(own.owner).path));
      } else {
        names_.push_back(own.kind == Holder::Kind::kGlobal
                             ? GlobalText(model.globals[own.index].name)
                             : RootText(model.parameters[own.index].name));
      }
    }
  }

  TestText Run(const Outcome& outcome) && {
    for (size_t holder = 0; holder < names_.size(); ++holder) {
      if (instance_.holders[holder].kind != Holder::Kind::kObject) AddVariable(holder);
    }
    AddResults(outcome);
    return std::move(text_);
  }

 private:
  // An input line starts with a name, so it has `p->x` but `p[0]`.
  std::string PartText(size_t holder, const Path& path) const {
    const Spelling written = AsWritten(model_, instance_.holders[holder], path).Spell();
    return names_[holder] + (written.prefix.empty() ? written : path.Spell()).suffix;
  }

  // In braces, since the pointer that led to it may have changed.
  std::string Block(uint32_t object) const {
    const std::string& name = names_[instance_.objects.at(object)];
    return IsIdentifier(name) ? name : StrCat("{", name, "}");
  }

  std::string Address(const Pointer& pointer) const {
    if (pointer.kind == Pointer::kFunction) return "function " + pointer.name;
    return StrCat(
        "&", pointer.kind == Pointer::kGlobal ? GlobalText(pointer.name) : Block(pointer.object),
        "[", pointer.offset, "]");
  }

  void AddVariable(size_t holder) {
    const Holder& own = instance_.holders[holder];
    const size_t before = text_.inputs.size();
    const bool is_listed = own.kind == Holder::Kind::kParameter
                               ? !IsVariadicName(model_.parameters[own.index].name)
                               : IsOfProgram(model_.globals[own.index]);
    AddValues(holder, is_listed);
    if (is_listed && text_.inputs.size() == before)
      text_.inputs.push_back({names_[holder] + " = {}"});
  }

  void AddValues(size_t holder, bool shows_zero) {
    const Holder& own = instance_.holders[holder];
    const Value& whole = ValueOf(model_, own, inputs_);
    for (const Instance::Leaf& leaf : own.leaves) {
      const Type& type = model_.types[leaf.type];
      const Value* value = whole.Find(leaf.path);
      const bool is_mentioned = value != nullptr && (value->bits || value->pointer);
      if (leaf.role == Role::kUnion ||
          !(is_mentioned || (shows_zero && leaf.role != Role::kBlock && leaf.path.empty())))
        continue;
      const auto add = [&](const auto&... parts) {
        text_.inputs.push_back({StrCat(PartText(holder, leaf.path), " = ", parts...)});
      };
      if (leaf.role != Role::kPointer) {
        add(leaf.role == Role::kBlock ? "{}" : ScalarText(type, leaf.bits));
      } else if (!leaf.owns) {
        add(leaf.target ? Address(*leaf.target) : "NULL");
      } else if (type.extent == Type::kString) {
        add(CStringLiteral(TextOf(instance_.object(leaf.target->object))));
      } else {
        add("new[", instance_.object(leaf.target->object).length, "]");
        AddValues(instance_.objects[leaf.target->object], false);
      }
    }
  }

  std::string CheckText(const Outcome::Check& check) const {
    const Outcome::Place& place = check.place;
    if (place.root == Outcome::Place::kNowhere) return check.bytes;
    std::string root = place.root == Outcome::Place::kGlobal ? GlobalText(place.global) : "return";
    if (place.root == Outcome::Place::kObject) root = Block(place.object);
    std::string value = "NULL";
    if (check.kind == Outcome::Check::kBits)
      value = ScalarText(model_.types[check.type], check.bytes);
    if (check.kind == Outcome::Check::kText) value = CStringLiteral(check.bytes);
    if (check.kind == Outcome::Check::kPointer) value = Address(check.pointer);
    const Spelling around = Spell(place);
    return StrCat(around.prefix, root, around.suffix,
                  check.kind == Outcome::Check::kNotNull ? " != " : " == ", value);
  }

  void AddResults(const Outcome& outcome) {
    const auto add = [&](const auto&... parts) { text_.results.push_back({StrCat(parts...)}); };
    if (outcome.exit_status) add("exits with ", *outcome.exit_status);
    if (outcome.varies) add("results vary");
    for (const Outcome::Check& check : outcome.checks) add(CheckText(check));
    for (const uint32_t object : outcome.freed) add("frees ", Block(object));
    if (outcome.blocks_gained) add(absl::StrFormat("heap blocks %+d", *outcome.blocks_gained));
    for (const Outcome::Stream& stream : outcome.streams) {
      std::string name = kStreamNames.at(stream.kind);
      if (stream.kind == Outcome::Stream::kObject) name = Block(stream.number);
      if (stream.kind == Outcome::Stream::kDescriptor) absl::StrAppend(&name, stream.number);
      if (!stream.written.empty()) add("outputs ", CStringLiteral(stream.written), " to ", name);
      if (stream.is_closed) add("closes ", name);
    }
    for (const std::string& call : outcome.calls) add("calls ", call);
    if (outcome.has_more_calls) add("makes more calls");
    for (const Outcome::Access& access : outcome.accesses) {
      add(absl::StrFormat("%s 0x%08X: 0x%X, size %d, times %d",
                          access.is_write ? "writes" : "reads", access.address, access.value,
                          access.size, access.count));
    }
    if (outcome.has_more_accesses) add("makes more accesses");
  }

  const InputModel& model_;
  const Instance& instance_;
  TestInputs inputs_ = instance_.inputs;
  std::vector<std::string> names_;  // By holder.
  TestText text_;
};

// The leaf's value as a summary shows it, which is nearer to C and need not read back.
std::string ShortValue(const InputModel& model, const Instance& instance,
                       const Instance::Leaf& leaf) {
  if (leaf.role != Role::kPointer) return Literal(model.types[leaf.type], leaf.bits);
  if (!leaf.target) return "NULL";
  if (leaf.target->kind == Pointer::kFunction) return leaf.target->name;
  const std::string offset = leaf.target->offset == 0 ? "" : StrCat(" + ", leaf.target->offset);
  if (leaf.target->kind == Pointer::kGlobal) return StrCat("&", leaf.target->name, offset);
  const Holder& object = instance.object(leaf.target->object);
  if (!leaf.owns) return LvalueOf(model, instance, object.owner).ToC() + offset;
  const Type::Extent extent = model.types[object.type].extent;
  if (extent == Type::kString) return CStringLiteral(TextOf(object));
  return extent == Type::kOne && object.length == 1 ? "new" : StrCat("new[", object.length, "]");
}

}  // namespace

TestText PrintTest(const InputModel& model, const Instance& instance, const Outcome& outcome) {
  return TestPrinter(model, instance).Run(outcome);
}

std::string Summarize(const InputModel& model, const Instance& instance) {
  std::vector<std::string> parts;
  size_t length = 0;
  for (const PlannedCall& planned : PlannedCalls(model, instance)) {
    const auto describe = [&](std::string* out,
                              const std::optional<Instance::Reference>& argument) {
      *out += argument ? ShortValue(model, instance, instance.at(*argument))
                       : model.parameters[*planned.call->object].name;
    };
    parts.push_back(StrCat(planned.times > 1 ? StrCat(planned.times, " times ") : "",
                           planned.call->callee.name, "(",
                           absl::StrJoin(planned.arguments, ", ", describe), ")"));
    length += parts.back().size();
  }
  for (size_t h = model.calls.empty() ? 0 : 1; h < instance.holders.size(); ++h) {
    const Holder& holder = instance.holders[h];
    if (holder.kind == Holder::Kind::kObject && model.types[holder.type].extent == Type::kString)
      continue;
    if (holder.kind == Holder::Kind::kGlobal &&
        model.globals[holder.index].role == Global::kArguments)
      continue;
    const bool is_spare = holder.kind == Holder::Kind::kParameter &&
                          IsVariadicName(model.parameters[holder.index].name);
    for (size_t l = 0; l < holder.leaves.size(); ++l) {
      const Instance::Leaf& leaf = holder.leaves[l];
      // Whole variables always show; of their parts, those that are not zero.
      const bool is_whole =
          !is_spare && leaf.path.empty() && (leaf.role == Role::kPointer || !leaf.bits.empty());
      if (!leaf.target && IsZero(leaf.bits) && !is_whole) continue;
      if (length > kSummaryLength) return StrCat(absl::StrJoin(parts, ", "), ", ...");
      parts.push_back(StrCat(LvalueOf(model, instance, {h, l}).ToC(), " = ",
                             ShortValue(model, instance, leaf)));
      length += parts.back().size() + 2;
    }
  }
  return absl::StrJoin(parts, ", ");
}

}  // namespace seacoral
