#include "lib/c/unit/instance.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lib/c/unit/bits.h"
#include "lib/c/unit/planned_calls.h"
#include "lib/c/unit/types.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using Holder = Instance::Holder;
using Leaf = Instance::Leaf;

constexpr size_t kSummaryLength = 200;

std::string DescribeTarget(const pb::InputModel& model, const Instance& instance,
                           const Leaf& leaf) {
  if (!leaf.target.has_value()) return "NULL";
  if (leaf.target->has_function()) return leaf.target->function();
  const std::string offset =
      leaf.target->offset() == 0 ? "" : absl::StrCat(" + ", leaf.target->offset());
  if (leaf.target->has_global()) return absl::StrCat("&", leaf.target->global(), offset);
  const Holder& object = instance.holders[instance.objects[leaf.target->object()]];
  if (!leaf.owns) return Expression(model, instance, object.owner) + offset;
  const pb::Type::Extent extent = model.types(object.type).extent();
  if (extent == pb::Type::STRING) return CStringLiteral(TextOf(object));
  return extent == pb::Type::ONE && object.length == 1 ? "new"
                                                       : absl::StrCat("new[", object.length, "]");
}

}  // namespace

google::protobuf::RepeatedPtrField<pb::CInputs::Slot>* SlotsOf(const pb::InputModel& model,
                                                               const Holder& holder,
                                                               pb::CInputs* inputs) {
  if (holder.kind == Holder::Kind::kObject) {
    return inputs->mutable_objects(holder.index)->mutable_slots();
  }
  if (holder.kind == Holder::Kind::kParameter) {
    return inputs->mutable_calls(0)->mutable_arguments(holder.index)->mutable_slots();
  }
  const std::string& name = model.globals(holder.index).name();
  for (pb::CInputs::Variable& global : *inputs->mutable_globals()) {
    if (global.name() == name) return global.mutable_slots();
  }
  pb::CInputs::Variable* added = inputs->add_globals();
  added->set_name(name);
  return added->mutable_slots();
}

std::string ElementExpression(const std::string& pointer, const std::string& path, bool is_array) {
  const std::string base = pointer.starts_with('*') ? "(" + pointer + ")" : pointer;
  if (is_array || !path.starts_with("[0]")) return base + path;
  const std::string rest = path.substr(3);
  if (rest.empty()) return "*" + pointer;
  return rest[0] == '.' ? base + "->" + rest.substr(1) : "(*" + pointer + ")" + rest;
}

std::string Expression(const pb::InputModel& model, const Instance& instance,
                       Instance::Reference leaf) {
  const Holder& holder = instance.holders[leaf.holder];
  const std::string& path = instance.at(leaf).path;
  if (holder.kind == Holder::Kind::kParameter) return model.parameters(holder.index).name() + path;
  if (holder.kind == Holder::Kind::kGlobal) {
    const pb::Global& global = model.globals(holder.index);
    // The path ends with a function and its parameter.
    if (global.role() == pb::Global::SET_UP)
      return path.substr(path.rfind('.', path.rfind('.') - 1) + 1);
    return global.identifier() + path;
  }
  return ElementExpression(Expression(model, instance, holder.owner), path,
                           model.types(holder.type).extent() != pb::Type::ONE);
}

std::string TextOf(const Holder& object) {
  std::string text;
  for (const Leaf& leaf : object.leaves) text += leaf.bits;
  return text;
}

std::string Summarize(const pb::InputModel& model, const Instance& instance) {
  std::vector<std::string> parts;
  size_t length = 0;
  const auto describe = [&](const Leaf& leaf) {
    return leaf.role == Leaf::Role::kPointer ? DescribeTarget(model, instance, leaf)
                                             : Literal(model.types(leaf.type), leaf.bits);
  };
  for (const PlannedCall& planned : PlannedCalls(model, instance)) {
    std::vector<std::string> arguments;
    arguments.reserve(planned.arguments.size());
    for (const auto& argument : planned.arguments) {
      arguments.push_back(argument.has_value() ? describe(instance.at(*argument))
                                               : model.parameters(planned.call->object()).name());
    }
    parts.push_back(absl::StrCat(planned.times > 1 ? absl::StrCat(planned.times, " times ") : "",
                                 planned.call->callee().name(), "(", absl::StrJoin(arguments, ", "),
                                 ")"));
    length += parts.back().size();
  }
  for (size_t h = model.calls().empty() ? 0 : 1; h < instance.holders.size(); ++h) {
    const Holder& holder = instance.holders[h];
    const bool is_object = holder.kind == Holder::Kind::kObject;
    if (is_object && model.types(holder.type).extent() == pb::Type::STRING) continue;
    for (size_t l = 0; l < holder.leaves.size(); ++l) {
      const Leaf& leaf = holder.leaves[l];
      const bool is_pointer = leaf.role == Leaf::Role::kPointer;
      const bool is_set = leaf.target.has_value() || !IsZero(leaf.bits);
      // Whole variables always show; of their parts, those that are not zero.
      if (!is_set && !(leaf.path.empty() && (is_pointer || !leaf.bits.empty()))) continue;
      if (length > kSummaryLength) return absl::StrCat(absl::StrJoin(parts, ", "), ", ...");
      parts.push_back(absl::StrCat(Expression(model, instance, {h, l}), " = ", describe(leaf)));
      length += parts.back().size() + 2;
    }
  }
  return absl::StrJoin(parts, ", ");
}

}  // namespace seacoral
