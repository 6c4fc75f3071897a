#include "lib/api/worker/named_inputs.h"

#include <algorithm>
#include <optional>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using Slots = google::protobuf::RepeatedPtrField<pb::CInputs::Slot>;

uint32_t InputKind(const pb::Type& type) {
  switch (type.kind()) {
    case pb::Type::BOOL:
      return SC_INPUT_BOOL;
    case pb::Type::INTEGER:
    case pb::Type::ENUM:
      return type.is_signed() ? SC_INPUT_SIGNED : SC_INPUT_UNSIGNED;
    case pb::Type::FLOAT:
      return SC_INPUT_FLOAT;
    case pb::Type::POINTER:
      return SC_INPUT_POINTER;
    case pb::Type::ARRAY:
      return SC_INPUT_ARRAY;
    case pb::Type::STRUCT:
      return SC_INPUT_STRUCT;
    case pb::Type::UNION:
      return SC_INPUT_UNION;
    default:
      return SC_INPUT_OTHER;
  }
}

Slots* VariableSlots(pb::CInputs& test, const NamedInputs::Input& input) {
  auto& variables =
      input.is_global ? *test.mutable_globals() : *test.mutable_calls(0)->mutable_arguments();
  for (pb::CInputs::Variable& variable : variables) {
    if (variable.name() == input.model_name) return variable.mutable_slots();
  }
  pb::CInputs::Variable* added = variables.Add();
  added->set_name(input.model_name);
  return added->mutable_slots();
}

// Follows a designator from one input down to a scalar, making the blocks on the way.
class Designator {
 public:
  Designator(const pb::InputModel& model, pb::CInputs& test, const NamedInputs::Input& input)
      : model_(model), test_(test), slots_(VariableSlots(test, input)), type_(input.type) {}

  absl::Status Follow(absl::string_view path) {
    while (!path.empty()) {
      const size_t length = std::min(path.find_first_of(".[", 1), path.size());
      absl::string_view step = path.substr(0, length);
      path.remove_prefix(length);
      uint32_t index = 0;
      if (absl::ConsumePrefix(&step, ".")) {
        SC_RETURN_IF_ERROR(Member(step));
      } else if (absl::ConsumePrefix(&step, "[") && absl::ConsumeSuffix(&step, "]") &&
                 absl::SimpleAtoi(step, &index)) {
        SC_RETURN_IF_ERROR(Element(index));
      } else {
        return absl::InvalidArgumentError("the path is not made of .member and [index]");
      }
    }
    return absl::OkStatus();
  }

  absl::Status Assign(const sc_value& value) {
    const uint32_t kind = InputKind(type());
    if (kind < SC_INPUT_BOOL || kind > SC_INPUT_FLOAT) {
      return absl::InvalidArgumentError("it is not an integer or a float");
    }
    if (value.size > type().size()) {
      return absl::InvalidArgumentError(
          absl::StrCat("it holds ", type().size(), " bytes, not ", value.size));
    }
    std::string bits(type().size(), '\0');
    std::copy_n(static_cast<const char*>(value.bits), value.size, bits.begin());
    Slot().set_bits(bits);
    return absl::OkStatus();
  }

 private:
  const pb::Type& type() const { return model_.types(static_cast<int>(type_)); }

  pb::CInputs::Slot& Slot() {
    for (pb::CInputs::Slot& slot : *slots_) {
      if (slot.path() == path_) return slot;
    }
    pb::CInputs::Slot& added = *slots_->Add();
    added.set_path(path_);
    return added;
  }

  std::optional<uint32_t> MemberType(uint32_t record, absl::string_view name) const {
    for (const pb::Type::Field& field : model_.types(static_cast<int>(record)).fields()) {
      if (!field.name().empty()) {
        if (field.name() == name) return field.type();
      } else if (const std::optional<uint32_t> inner = MemberType(field.type(), name)) {
        return inner;
      }
    }
    return std::nullopt;
  }

  absl::Status Member(absl::string_view name) {
    const std::optional<uint32_t> member = MemberType(type_, name);
    if (!member.has_value())
      return absl::InvalidArgumentError("there is no member " + Quoted(name));
    absl::StrAppend(&path_, ".", name);
    type_ = *member;
    return absl::OkStatus();
  }

  absl::Status Element(uint32_t index) {
    if (type().kind() == pb::Type::POINTER) {
      EnterBlock(index + uint64_t{1});
    } else if (type().kind() != pb::Type::ARRAY || index >= type().count()) {
      return absl::InvalidArgumentError(absl::StrCat("there is no element ", index));
    }
    absl::StrAppend(&path_, "[", index, "]");
    type_ = type().element();
    return absl::OkStatus();
  }

  void EnterBlock(uint64_t length) {
    pb::CInputs::Slot& slot = Slot();
    if (!slot.has_pointer()) {
      slot.mutable_pointer()->set_object(test_.objects_size());
      test_.add_objects()->set_length(type().extent() == pb::Type::FIXED ? type().count() : 0);
    }
    pb::CInputs::Object& block = *test_.mutable_objects(static_cast<int>(slot.pointer().object()));
    block.set_length(std::max(block.length(), length));
    slots_ = block.mutable_slots();
    path_.clear();
  }

  const pb::InputModel& model_;
  pb::CInputs& test_;
  Slots* slots_;
  uint32_t type_;
  std::string path_;  // From the owner of `slots_`.
};

}  // namespace

NamedInputs::NamedInputs(const pb::InputModel& model) : model_(model) {
  for (const pb::Parameter& parameter : model.parameters()) {
    inputs_.push_back({parameter.name(), parameter.name(), parameter.type(), false});
  }
  for (const pb::Global& global : model.globals()) {
    if (!global.is_input()) continue;
    const bool hidden = std::ranges::find(inputs_, global.name(), &Input::name) != inputs_.end();
    inputs_.push_back({(hidden ? "::" : "") + global.name(), global.name(), global.type(), true});
  }
}

sc_input_info NamedInputs::Info(const Input& input) const {
  const pb::Type& type = model_.types(static_cast<int>(input.type));
  return {.size = sizeof(sc_input_info),
          .kind = InputKind(type),
          .name = input.name.c_str(),
          .bytes = type.size(),
          .is_global = input.is_global};
}

absl::StatusOr<pb::CInputs> NamedInputs::MakeTest(std::span<const sc_value> values) const {
  pb::CInputs test;
  test.add_calls();
  for (const sc_value& value : values) {
    const std::string name = value.name != nullptr ? value.name : "";
    const std::string path = value.path != nullptr ? value.path : "";
    const auto input = std::ranges::find(inputs_, name, &Input::name);
    if (input == inputs_.end()) return absl::NotFoundError("there is no input " + Quoted(name));
    Designator designator(model_, test, *input);
    absl::Status status = designator.Follow(path);
    if (status.ok()) status = designator.Assign(value);
    if (!status.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat("cannot set ", Quoted(name + path), ": ", status.message()));
    }
  }
  return test;
}

}  // namespace seacoral
