#include "seacoral/model/instance.h"

namespace seacoral {
namespace {

using Holder = Instance::Holder;

}  // namespace

Value& ValueOf(const InputModel& model, const Holder& holder, TestInputs& inputs) {
  if (holder.kind == Holder::Kind::kObject) return inputs.objects[holder.index].value;
  return holder.kind == Holder::Kind::kGlobal
             ? inputs.globals.Member(model.globals[holder.index].name)
             : inputs.arguments.Member(model.parameters[holder.index].name);
}

std::vector<Instance::Reference> LeavesOf(const Instance& instance, Instance::Leaf::Role role) {
  std::vector<Instance::Reference> found;
  for (size_t holder = 0; holder < instance.holders.size(); ++holder) {
    for (size_t leaf = 0; leaf < instance.holders[holder].leaves.size(); ++leaf) {
      if (instance.at({holder, leaf}).role == role) found.push_back({holder, leaf});
    }
  }
  return found;
}

Path AsWritten(const InputModel& model, const Holder& holder, Path path) {
  if (holder.kind == Holder::Kind::kObject && model.types[holder.type].extent == Type::kOne &&
      !path.empty() && path.steps[0].index == 0) {
    path.steps[0] = {Path::Step::kPointee};
  }
  return path;
}

Lvalue LvalueOf(const InputModel& model, const Instance& instance, Instance::Reference leaf) {
  const Holder& holder = instance.holders[leaf.holder];
  const Path& path = instance.at(leaf).path;
  if (holder.kind == Holder::Kind::kParameter) return {model.parameters[holder.index].name, path};
  if (holder.kind == Holder::Kind::kObject) {
    const Lvalue owner = LvalueOf(model, instance, holder.owner);
    return {owner.root, owner.path + AsWritten(model, holder, path)};
  }
  if (model.globals[holder.index].role != Global::kSetUp)
    return {model.globals[holder.index].identifier, path};
  // In a set-up, the last two members are a function and its parameter.
  auto first = path.steps.end();
  for (int members = 0; members < 2 && first != path.steps.begin();)
    members += (--first)->kind == Path::Step::kMember ? 1 : 0;
  return {first->member, {{first + 1, path.steps.end()}}};
}

std::string TextOf(const Holder& object) {
  std::string text;
  for (const Instance::Leaf& leaf : object.leaves) text += leaf.bits;
  return text;
}

std::vector<PlannedCall> PlannedCalls(const InputModel& model, const Instance& instance) {
  std::vector<PlannedCall> calls;
  if (model.calls.empty()) return calls;
  // The set-up is drawn first.
  const std::vector<Instance::Leaf>& leaves = instance.holders[0].leaves;
  for (size_t i = 0; i < leaves.size(); ++i) {
    if (leaves[i].role != Instance::Leaf::Role::kUnion || leaves[i].member == 0) continue;
    const Type::Field& step = model.types[leaves[i].type].fields[leaves[i].member];
    PlannedCall& planned = calls.emplace_back(&model.calls[*step.call], Instance::Reference{0, i});
    ++i;
    if (planned.call->may_repeat) planned.times += static_cast<uint8_t>(leaves[i].bits[0]);
    for (const std::string& name : planned.call->arguments) {
      planned.arguments.push_back(name.empty() ? std::nullopt
                                               : std::optional(Instance::Reference{0, ++i}));
    }
  }
  return calls;
}

}  // namespace seacoral
