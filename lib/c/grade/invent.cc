#include "lib/c/grade/invent.h"

#include <array>
#include <random>

#include "absl/time/clock.h"
#include "lib/c/grade/edit.h"
#include "lib/c/unit/bits.h"
#include "lib/c/unit/types.h"

namespace seacoral {
namespace {

using Holder = Instance::Holder;
using Slots = google::protobuf::RepeatedPtrField<pb::CInputs::Slot>;

constexpr int kAttempts = 200;
constexpr int kSureAttempts = 32;  // However late it is.
constexpr absl::Duration kMostTime = absl::Milliseconds(300);

class Inventor {
 public:
  Inventor(const pb::InputModel& model, const Instance& instance)
      : model_(model), instance_(instance) {
    // The call may look for a value that a step has put in.
    for (const Instance::Reference at : LeavesOf(instance, Instance::Leaf::Role::kScalar)) {
      const pb::Type& type = model.types(instance.at(at).type);
      if (IsInteger(type) && numbers_.size() < 16) {
        numbers_.push_back(ToInteger(instance.at(at).bits, type.is_signed()));
      }
    }
  }

  absl::StatusOr<Instance> Next(const std::vector<uint32_t>& parameters, uint32_t most_steps) {
    inputs_ = instance_.inputs;
    most_steps_ = most_steps;
    const Holder& set_up = instance_.holders[0];
    for (const uint32_t parameter : parameters) {
      const std::string& name = model_.parameters(parameter).name();
      const pb::Type::Field& makers = *FindField(model_.types(set_up.type), name);
      Fill(model_.types(makers.type()), "." + name, SlotsOf(model_, set_up, &inputs_), 0);
    }
    return Instantiate(model_, inputs_, instance_.departures);
  }

  absl::StatusOr<Instance> Whole() {
    inputs_.Clear();
    pb::CInputs::Call* call = inputs_.add_calls();
    const auto fill = [&](const auto& input, pb::CInputs::Variable* variable) {
      variable->set_name(input.name());
      Fill(model_.types(input.type()), "", variable->mutable_slots(), 0);
    };
    for (const pb::Parameter& parameter : model_.parameters())
      fill(parameter, call->add_arguments());
    for (const pb::Global& global : model_.globals()) {
      const bool is_plain = IsOfProgram(global) && !global.may_keep();
      const bool is_wanted = global.role() != pb::Global::ALLOCATION && Below(2) == 0;
      if (global.is_input() && (is_plain || is_wanted)) fill(global, inputs_.add_globals());
    }
    return Instantiate(model_, inputs_, {});
  }

 private:
  uint32_t Below(size_t count) { return random_() % count; }

  std::string Scalar(const pb::Type& type) {
    if (!type.enumerators().empty()) {
      return FromInteger(type.enumerators(Below(type.enumerators_size())).value(), type.size());
    }
    const absl::int128 number =
        numbers_[Below(type.has_likely_length() ? kLengths : numbers_.size())];
    return type.kind() == pb::Type::FLOAT ? FromReal(static_cast<long double>(number), type.size())
                                          : FromInteger(number, type.size());
  }

  void Fill(const pb::Type& type, const std::string& path, Slots* slots, int depth) {
    const auto add = [&](const std::string& at) {
      pb::CInputs::Slot* slot = slots->Add();
      slot->set_path(at);
      return slot;
    };
    if (path.ends_with(".sc_again")) {
      static constexpr std::array kRepeats = {0, 0, 0, 0, 0, 0, 1, 2, 3, 7, 16, 255};
      add(path)->set_bits(FromInteger(kRepeats[Below(kRepeats.size())], 1));
    } else if (IsScalar(type)) {
      add(path)->set_bits(Scalar(type));
    } else if (!type.functions().empty()) {
      add(path)->mutable_pointer()->set_function(
          type.functions(Below(type.functions_size())).name());
    } else if (IsModelledPointer(type) && depth < 2) {
      add(path)->mutable_pointer()->set_object(inputs_.objects_size());
      pb::CInputs::Object* object = inputs_.add_objects();
      object->set_length(
          type.extent() == pb::Type::ONE ? 1 : static_cast<uint64_t>(numbers_[Below(kLengths)]));
      for (uint64_t i = 0; i < object->length() && i < 4 && type.extent() != pb::Type::STRING;
           ++i) {
        Fill(model_.types(type.element()), IndexPath("", i), object->mutable_slots(), depth + 1);
      }
    } else if (type.kind() == pb::Type::ARRAY && model_.types(type.element()).is_tagged()) {
      for (uint64_t i = std::min<uint64_t>(type.count(), Below(most_steps_ + 1)); i-- > 0;) {
        Fill(model_.types(type.element()), IndexPath(path, i), slots, depth);
      }
    } else if (type.kind() == pb::Type::ARRAY) {
      for (uint64_t i = 0; i < type.count() && i < 2; ++i) {
        Fill(model_.types(type.element()), IndexPath(path, i), slots, depth);
      }
    } else if (type.is_tagged()) {
      const pb::Type::Field& step = type.fields(1 + Below(type.fields_size() - 1));
      Fill(model_.types(step.type()), FieldPath(path, step), slots, depth);
    } else if (type.kind() == pb::Type::STRUCT) {
      for (const pb::Type::Field& field : type.fields()) {
        Fill(model_.types(field.type()), FieldPath(path, field), slots, depth);
      }
    }
  }

  static constexpr size_t kLengths = 8;  // The first of the numbers.

  const pb::InputModel& model_;
  const Instance& instance_;
  std::vector<absl::int128> numbers_ = {1, 2, 3, 4, 8, 16, 64, 0, -1};
  std::mt19937 random_;
  pb::CInputs inputs_;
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

std::vector<uint32_t> FilledByHand(const pb::InputModel& model, const Instance& instance) {
  std::vector<uint32_t> parameters;
  for (const Holder& holder : instance.holders) {
    const bool has_maker =
        std::ranges::any_of(model.calls(), [&](const pb::InputModel::Call& call) {
          return call.makes_object() && call.object() == holder.index;
        });
    if (holder.kind == Holder::Kind::kParameter && has_maker && !holder.leaves.empty() &&
        holder.leaves[0].target.has_value()) {
      parameters.push_back(holder.index);
    }
  }
  return parameters;
}

std::optional<Instance> PlainTest(const pb::InputModel& model,
                                  const std::function<bool(const Instance&)>& holds) {
  const Instance none;
  Inventor inventor(model, none);
  return Attempt([&](int /*attempt*/) { return inventor.Whole(); }, holds, absl::InfiniteFuture());
}

std::optional<Instance> WithBuiltObjects(const pb::InputModel& model, const Instance& instance,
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
