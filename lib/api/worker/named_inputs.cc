#include "lib/api/worker/named_inputs.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "lib/api/worker/abi_structs.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

// Sets the scalar that `path` leads to from a variable, and makes the blocks on the way.
absl::Status Assign(const InputModel& model, uint32_t id, const Path& path, const sc_value& given,
                    Value* holder, TestInputs& test) {
  Path inside;  // From `holder`.
  for (const Path::Step& step : path.steps) {
    const Type& type = model.types[id];
    const Destination next = Follow(model, id, {{step}});
    if (next.kind != Destination::kFound) {
      return absl::InvalidArgumentError(step.kind == Path::Step::kMember
                                            ? "there is no member " + Quoted(step.member)
                                            : absl::StrCat("there is no element ", step.index));
    }
    if (type.kind == Type::kPointer) {
      std::optional<Pointer>& pointer = holder->At(std::exchange(inside, {})).pointer;
      if (!pointer) pointer = test.AddObject(type.extent == Type::kFixed ? type.count : 0);
      TestInputs::Object& block = test.objects[pointer->object];
      block.length = std::max(block.length, step.index + 1);
      holder = &block.value;
    }
    inside =
        step.kind == Path::Step::kMember ? inside.Member(step.member) : inside.Index(step.index);
    id = next.type;
  }
  const Type& type = model.types[id];
  if (!IsScalar(type)) return absl::InvalidArgumentError("it is not an integer or a float");
  if (given.size > type.size)
    return absl::InvalidArgumentError(
        absl::StrCat("it holds ", type.size, " bytes, not ", given.size));
  std::string bits(type.size, '\0');
  std::copy_n(static_cast<const char*>(given.bits), given.size, bits.begin());
  holder->SetBits(inside, bits);
  return absl::OkStatus();
}

}  // namespace

NamedInputs::NamedInputs(const InputModel& model) : model_(model) {
  for (const Parameter& parameter : model.parameters) {
    inputs_.push_back({parameter.name, parameter.name, parameter.type, false});
  }
  for (const Global& global : model.globals) {
    if (!global.is_input) continue;
    const bool hidden = std::ranges::find(inputs_, global.name, &Input::name) != inputs_.end();
    inputs_.push_back({(hidden ? "::" : "") + global.name, global.name, global.type, true});
  }
}

std::vector<NamedInputs::Input>::const_iterator NamedInputs::Find(const InputName& name) const {
  return std::ranges::find_if(inputs_, [&](const Input& input) {
    return input.model_name == name.root && input.is_global == name.is_global;
  });
}

absl::StatusOr<TestInputs> NamedInputs::MakeTest(std::span<const sc_value> values) const {
  TestInputs test;
  for (const sc_value& value : values) {
    const std::string name = Text(value.name);
    const std::string path = Text(value.path);
    auto input = std::ranges::find(inputs_, name, &Input::name);
    std::optional<Path> parsed = Path::Parse("", path);
    absl::string_view rest = name;
    if (const std::optional<InputName> place = TakeName(rest);
        input == inputs_.end() && place && parsed) {
      input = Find(*place);
      parsed = place->path + *parsed;
    }
    if (input == inputs_.end()) return absl::NotFoundError("there is no input " + Quoted(name));
    Value& variable = (input->is_global ? test.globals : test.arguments).Member(input->model_name);
    const absl::Status status =
        parsed ? Assign(model_, input->type, *parsed, value, &variable, test)
               : absl::InvalidArgumentError("the path is not made of .member and [index]");
    if (!status.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat("cannot set ", Quoted(name + path), ": ", status.message()));
    }
  }
  return test;
}

}  // namespace seacoral
