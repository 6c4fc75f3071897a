#include "lib/c/grade/input_numbers.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "lib/c/unit/shapes.h"
#include "lib/c/unit/streams.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/input_model.h"
#include "seacoral/plugin/names.h"

namespace seacoral {
namespace {

using Holder = Instance::Holder;
using Role = Instance::Leaf::Role;

constexpr uint64_t kZerosAtEachEnd = 8;
constexpr long double kLongestBlock = 256;
constexpr long double kGreatestReal = 1e30L;

// A stub that fills a buffer may answer with a count, and nothing says what it could be.
bool DeliversData(const Stub& stub) {
  const auto is_value = [](const Stub::Argument& one) {
    return one.use != Stub::Argument::kFilled;
  };
  return stub.result != Stub::kAny ||
         (HasWord(stub.name, "read recv receive rx getc getchar input sample") &&
          std::ranges::all_of(stub.arguments, is_value));
}

Origin OriginOfGlobal(const UnitCode& unit, uint32_t index) {
  const Global& global = unit.model.globals[index];
  if (global.role == Global::kSetUp) return Origin::kSetUp;
  if (global.role == Global::kRegisters || global.is_volatile) return Origin::kData;
  if (global.role != Global::kAnswers) return Origin::kState;
  const auto stub = std::ranges::find(unit.stubs, std::optional(index), &Stub::answers);
  return DeliversData(*stub) ? Origin::kData : Origin::kAnswer;
}

Origin OriginAt(const CUnit& unit, const Instance& test, const Holder& holder, const Path& path) {
  if (IsOfStream(unit.code.model, test, &holder - test.holders.data())) return Origin::kData;
  Origin origin = Origin::kArgument;
  if (holder.kind == Holder::Kind::kGlobal) origin = OriginOfGlobal(unit.code, holder.index);
  if (holder.kind == Holder::Kind::kObject) origin = OriginOf(unit, test, holder.owner);
  // The members of the harness's own globals only share their names with the program's.
  const bool is_written =
      holder.kind != Holder::Kind::kGlobal &&
      std::ranges::any_of(path.steps, [&](const Path::Step& step) {
        return step.kind == Path::Step::kMember && unit.value_flow.IsWrittenMember(step.member);
      });
  return is_written ? Origin::kState : origin;
}

class Lister {
 public:
  Lister(const CUnit& unit, const Instance& test)
      : unit_(unit), model_(unit.code.model), test_(test) {}

  std::vector<InputNumber> Run() && {
    for (holder_ = 0; holder_ < test_.holders.size(); ++holder_) {
      const Holder& own = holder();
      if (own.kind == Holder::Kind::kGlobal &&
          model_.globals[own.index].role == Global::kAllocation)
        continue;
      listed_.clear();
      for (size_t leaf = 0; leaf < own.leaves.size(); ++leaf) {
        const Instance::Leaf& part = own.leaves[leaf];
        const bool is_no_failure = own.kind == Holder::Kind::kObject &&
                                   model_.types[own.type].is_stream && IsZero(part.bits);
        if (part.role != Role::kScalar || is_no_failure) continue;
        Add(part.path, part.type, part.bits, LvalueOf(model_, test_, {holder_, leaf}),
            part.bit_width);
      }
      for (size_t leaf = 0; leaf < own.leaves.size(); ++leaf) {
        const Instance::Leaf& part = own.leaves[leaf];
        if (part.role != Role::kBlock) continue;
        const Type& array = model_.types[part.type];
        AddZeros(LvalueOf(model_, test_, {holder_, leaf}), part.path, array, array.count);
      }
      if (own.kind == Holder::Kind::kObject) AddBlock();
    }
    return std::move(numbers_);
  }

 private:
  const Holder& holder() const { return test_.holders[holder_]; }

  void Add(const Path& path, uint32_t id, const std::string& bits, Lvalue name, uint32_t width) {
    const Type& type = model_.types[id];
    if (!IsScalar(type) || (IsInteger(type) && type.size > 8) ||
        name.LastName() == SC_REPEATS_MEMBER || name.LastName() == kStubsAnswer ||
        !listed_.insert(path).second)
      return;
    Origin origin = OriginAt(unit_, test_, holder(), path);
    const bool is_byte = type.is_character && !name.path.empty() &&
                         name.path.steps.back().kind == Path::Step::kIndex;
    if (is_byte && origin != Origin::kState) origin = Origin::kData;
    const long double value = type.kind == Type::kFloat
                                  ? ToReal(bits)
                                  : static_cast<long double>(ToInteger(bits, type.is_signed));
    numbers_.push_back({holder_, path, &type, width, value, std::move(name), origin});
  }

  // The zeros of an array of numbers are no leaves.
  void AddZeros(const Lvalue& name, const Path& array, const Type& whole, uint64_t count) {
    const std::string zero(model_.types[whole.element].size, '\0');
    for (uint64_t i = 0; i < count; ++i) {
      if (i == kZerosAtEachEnd) i = std::max(i, count - kZerosAtEachEnd);
      const Path step =
          array.empty() ? AsWritten(model_, holder(), Path().Index(i)) : Path().Index(i);
      Add(array.Index(i), whole.element, zero, {name.root, name.path + step}, 0);
    }
  }

  void AddBlock() {
    const Holder& block = holder();
    const Type& pointer = model_.types[block.type];
    const Lvalue name = LvalueOf(model_, test_, block.owner);
    AddZeros(name, {}, pointer, block.length);
    const bool has_end = pointer.likely_length && model_.lengths[*pointer.likely_length].count == 0;
    if (pointer.extent != Type::kString && !block.size && !has_end) return;
    Origin origin = OriginOf(unit_, test_, block.size.value_or(block.owner));
    if (origin != Origin::kState && model_.types[pointer.element].is_character)
      origin = Origin::kData;
    numbers_.push_back({.holder = holder_,
                        .value = static_cast<long double>(block.length),
                        .name = block.size ? LvalueOf(model_, test_, *block.size) : name,
                        .origin = origin});
  }

  const CUnit& unit_;
  const InputModel& model_;
  const Instance& test_;
  size_t holder_ = 0;
  std::set<Path> listed_;  // Of that holder.
  std::vector<InputNumber> numbers_;
};

// As ValueUses names it.
std::string ValueNamed(const UnitCode& unit, const Lvalue& name) {
  const auto is_member = [](const Path::Step& step) { return step.kind == Path::Step::kMember; };
  const auto members = std::ranges::count_if(name.path.steps, is_member);
  if (std::ranges::count(unit.model.parameters, name.root, &Parameter::name) > 0)
    return members == 0 ? LocalValue(unit.entry.name, name.root) : MemberValue(name.LastName());
  // An argument of an earlier call is named as a member of its function.
  const bool is_argument =
      members == 1 && std::ranges::any_of(unit.model.calls, [&](const InputModel::Call& call) {
        return call.callee.name == name.root;
      });
  if (is_argument) return LocalValue(name.root, name.LastName());
  return members == 0 ? name.root : MemberValue(name.LastName());
}

}  // namespace

long double InputNumber::least() const {
  if (is_real()) return -kGreatestReal;
  return type != nullptr && type->is_signed ? -greatest() - 1 : 0;
}

long double InputNumber::greatest() const {
  if (type == nullptr) return kLongestBlock;
  if (is_real()) return kGreatestReal;
  if (type->kind == Type::kBool) return 1;
  const uint64_t bits = (bit_width > 0 ? bit_width : 8 * type->size) - (type->is_signed ? 1 : 0);
  return std::ldexp(1.0L, static_cast<int>(bits)) - 1;
}

void InputNumber::Set(long double to, Edit& edit) const {
  if (type == nullptr) {
    edit.SetLength(holder, static_cast<uint64_t>(to));
  } else {
    edit.SetBitsAt(
        holder, path,
        is_real() ? FromReal(to, type->size) : FromInteger(absl::int128(to), type->size));
  }
}

Origin OriginOf(const CUnit& unit, const Instance& test, Instance::Reference leaf) {
  return OriginAt(unit, test, test.holders[leaf.holder], test.at(leaf).path);
}

std::vector<InputNumber> NumbersOf(const CUnit& unit, const Instance& test) {
  return Lister(unit, test).Run();
}

std::optional<Instance> With(const InputModel& model, const Instance& test,
                             const InputNumber& number, long double value) {
  const bool is_in_range = value >= number.least() && value <= number.greatest();
  if (!is_in_range) return std::nullopt;
  Edit edit(model, test);
  number.Set(value, edit);
  return edit.Finish();
}

std::vector<ValueFlow::Test> TestsMadeOf(const CUnit& unit, const InputNumber& number,
                                         const std::vector<uint32_t>& labels) {
  std::map<std::pair<std::string_view, uint32_t>, bool> is_reached;
  for (const pb::Label& label : unit.description.labels()) {
    if (!label.needs_fault())
      is_reached[{label.file(), label.line()}] |= std::ranges::binary_search(labels, label.id());
  }
  std::vector<ValueFlow::Test> tests = unit.value_flow.TestsOf(ValueNamed(unit.code, number.name));
  std::erase_if(tests, [&](const ValueFlow::Test& test) {
    const auto line = is_reached.find({test.file, test.line});
    return line != is_reached.end() && !line->second;
  });
  return tests;
}

}  // namespace seacoral
