#include "lib/c/grade/invent.h"

#include <array>
#include <random>
#include <utility>

#include "absl/time/clock.h"
#include "lib/c/unit/streams.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/edit.h"
#include "seacoral/model/flat.h"
#include "seacoral/model/input_model.h"
#include "seacoral/plugin/names.h"

namespace seacoral {
namespace {

using Holder = Instance::Holder;

constexpr int kAttempts = 200;
constexpr int kSureAttempts = 32;  // These are made even after the deadline.
constexpr absl::Duration kMostTime = absl::Milliseconds(300);

class Inventor : public Walk {
 public:
  Inventor(const InputModel& model, const Instance& instance) : Walk(model), instance_(instance) {
    // The call may look for a value that a step has put in.
    for (const Instance::Reference at : LeavesOf(instance, Instance::Leaf::Role::kScalar)) {
      const Type& type = model.types[instance.at(at).type];
      if (IsInteger(type) && numbers_.size() < 16) {
        numbers_.push_back(ToInteger(instance.at(at).bits, type.is_signed));
      }
    }
  }

  absl::StatusOr<Instance> Next(const std::vector<uint32_t>& parameters, uint32_t most_steps) {
    inputs_ = instance_.inputs;
    most_steps_ = most_steps;
    const Holder& set_up = instance_.holders[0];
    for (const uint32_t parameter : parameters) {
      const std::string& name = model_.parameters[parameter].name;
      value_ = &ValueOf(model_, set_up, inputs_);
      Visit(Part().Member(*FindField(model_, model_.types[set_up.type], name)));
    }
    return Instantiate(model_, inputs_, instance_.departures);
  }

  absl::StatusOr<Instance> Whole() {
    inputs_ = {};
    const auto fill = [&](const auto& input, Value& variables) {
      value_ = &variables.Member(input.name);
      Visit({input.type});
    };
    for (const Parameter& parameter : model_.parameters) fill(parameter, inputs_.arguments);
    for (const Global& global : model_.globals) {
      const bool is_plain = IsOfProgram(global) && !global.may_keep;
      const bool is_idle = global.role == Global::kAnswers && global.may_keep;
      const bool is_wanted = global.role != Global::kAllocation && !is_idle && Below(2) == 0;
      if (global.is_input && (is_plain || is_wanted)) fill(global, inputs_.globals);
    }
    return Instantiate(model_, inputs_, {});
  }

 private:
  uint32_t Below(size_t count) { return random_() % count; }

  std::string Scalar(const Type& type) {
    if (!type.enumerators.empty()) {
      return FromInteger(type.enumerators[Below(type.enumerators.size())].value, type.size);
    }
    const absl::int128 number =
        numbers_[Below(type.likely_length.has_value() ? kLengths : numbers_.size())];
    return type.kind == Type::kFloat ? FromReal(static_cast<long double>(number), type.size)
                                     : FromInteger(number, type.size);
  }

  void VisitLeaf(const Part& part) override {
    static constexpr std::array kRepeats = {0, 0, 0, 0, 0, 0, 1, 2, 3, 7, 16, 255};
    const Type& type = TypeOf(part);
    if (part.path == Path().Member(kStubsAnswer)) return;
    if (type.is_stream) return value_->SetPointer(part.path, inputs_.AddObject(1));
    if (!part.path.empty() && part.path.steps.back().member == SC_REPEATS_MEMBER) {
      // A count that was set by hand says how many calls would lead to it.
      const absl::int128 repeats =
          Below(4) == 0 ? std::max<absl::int128>(0, numbers_[Below(numbers_.size())] - 1 - Below(2))
                        : kRepeats[Below(kRepeats.size())];
      value_->SetBits(part.path, FromInteger(repeats, 1));
    } else if (IsScalar(type)) {
      value_->SetBits(part.path, Scalar(type));
    } else if (!type.functions.empty()) {
      value_->SetPointer(
          part.path, {Pointer::kFunction, 0, type.functions[Below(type.functions.size())].name});
    } else if (IsModelledPointer(type) && depth_ < 2) {
      const uint64_t length =
          type.extent == Type::kOne ? 1 : static_cast<uint64_t>(numbers_[Below(kLengths)]);
      value_->SetPointer(part.path, inputs_.AddObject(length));
      Value* const outer = std::exchange(value_, &inputs_.objects.back().value);
      ++depth_;
      Walk::VisitElements({part.type},
                          type.extent == Type::kString ? 0 : std::min<uint64_t>(length, 4));
      --depth_;
      value_ = outer;
    }
  }

  void VisitElements(const Part& whole, uint64_t count) override {
    if (!ElementTypeOf(whole).is_tagged)
      return Walk::VisitElements(whole, std::min<uint64_t>(count, 2));
    for (uint64_t i = std::min<uint64_t>(count, Below(most_steps_ + 1)); i-- > 0;)
      Visit(Element(whole, i));
  }

  void VisitRecord(const Part& part) override {
    const Type& type = TypeOf(part);
    if (type.is_tagged) Visit(part.Member(type.fields[1 + Below(type.fields.size() - 1)]));
    if (type.kind == Type::kStruct) Walk::VisitRecord(part);
  }

  static constexpr size_t kLengths = 8;  // The first of the numbers.

  const Instance& instance_;
  std::vector<absl::int128> numbers_ = {1, 2, 3, 4, 8, 16, 64, 0, -1};
  std::mt19937 random_;
  TestInputs inputs_;
  Value* value_ = nullptr;  // The variable or block that is being filled,
  int depth_ = 0;           // and the pointers that lead to it.
  uint32_t most_steps_ = 0;
};

std::optional<Instance> Attempt(const std::function<absl::StatusOr<Instance>(int)>& next,
                                const std::function<bool(const Instance&)>& holds,
                                absl::Time deadline) {
  deadline = std::min(deadline, absl::Now() + kMostTime);
  for (int attempt = 0; attempt < kAttempts && (attempt < kSureAttempts || absl::Now() < deadline);
       ++attempt) {
    absl::StatusOr<Instance> candidate = next(attempt);
    if (candidate.ok() && holds(*candidate)) return *std::move(candidate);
  }
  return std::nullopt;
}

}  // namespace

std::vector<uint32_t> FilledByHand(const InputModel& model, const Instance& instance) {
  std::vector<uint32_t> parameters;
  for (const Holder& holder : instance.holders) {
    const bool has_maker = std::ranges::any_of(model.calls, [&](const InputModel::Call& call) {
      return call.makes_object && call.object == holder.index;
    });
    if (holder.kind == Holder::Kind::kParameter && has_maker && !holder.leaves.empty() &&
        holder.leaves[0].target.has_value()) {
      parameters.push_back(holder.index);
    }
  }
  return parameters;
}

std::optional<Instance> PlainTest(const InputModel& model,
                                  const std::function<bool(const Instance&)>& holds) {
  const Instance none;
  Inventor inventor(model, none);
  return Attempt([&](int /*attempt*/) { return inventor.Whole(); }, holds, absl::InfiniteFuture());
}

std::optional<Instance> WithBuiltObjects(const InputModel& model, const Instance& instance,
                                         const std::function<bool(const Instance&)>& holds,
                                         absl::Time deadline) {
  const std::vector<uint32_t> parameters = FilledByHand(model, instance);
  if (parameters.empty()) return std::nullopt;
  Inventor inventor(model, instance);
  // Short sequences first.
  return Attempt([&](int attempt) { return inventor.Next(parameters, attempt / 8); }, holds,
                 deadline);
}

}  // namespace seacoral
