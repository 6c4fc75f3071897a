#include "seacoral/model/edit.h"

#include <algorithm>

#include "seacoral/model/bits.h"
#include "seacoral/model/flat.h"

namespace seacoral {

Edit& Edit::SetBits(Reference leaf, const std::string& bits) {
  return SetBitsAt(leaf.holder, original_.at(leaf).path, bits);
}

Edit& Edit::SetBitsAt(size_t holder, const Path& path, const std::string& bits) {
  ValueAt(holder).SetBits(path, bits);
  return *this;
}

Edit& Edit::SetTarget(Reference leaf, const std::optional<Pointer>& target) {
  const Instance::Leaf& old = original_.at(leaf);
  if (target) {
    ValueAt(leaf.holder).SetPointer(old.path, *target);
    return *this;
  }
  if (old.owns && old.target) {
    if (const auto& size = original_.object(old.target->object).size) SetBits(*size, "");
  }
  return Clear(leaf.holder, {old.path});
}

Edit& Edit::SetFresh(size_t holder, const Path& path, uint64_t length) {
  ValueAt(holder).SetPointer(path, inputs_.AddObject(length));
  return *this;
}

Edit& Edit::SetCopy(Reference leaf) {
  const std::optional<Pointer>& target = original_.at(leaf).target;
  SetFresh(leaf.holder, original_.at(leaf).path, 1);
  if (!target || target->kind != Pointer::kObject) return *this;
  TestInputs::Object& copy = inputs_.objects.back() = original_.inputs.objects[target->object];
  for (const Instance::Leaf& part : original_.object(target->object).leaves) {
    if (part.target) copy.value.Erase(part.path);
  }
  return *this;
}

Edit& Edit::Clear(size_t holder, const std::vector<Path>& paths) {
  Value& value = ValueAt(holder);
  // From the end, so that the other elements of a long array need not move each time.
  std::for_each(paths.rbegin(), paths.rend(), [&](const Path& path) { value.Erase(path); });
  return *this;
}

Edit& Edit::RemoveElements(size_t holder, uint64_t first, uint64_t count) {
  std::vector<Value>& elements = ValueAt(holder).parts;
  std::erase_if(elements, [&](const Value& element) { return element.step.index - first < count; });
  for (Value& element : elements) element.step.index -= element.step.index >= first ? count : 0;
  return SetLength(holder, original_.holders[holder].length - count);
}

Edit& Edit::SetLength(size_t holder, uint64_t length) {
  const Instance::Holder& object = original_.holders[holder];
  inputs_.objects[object.index].length = length;
  if (object.size)
    SetBits(*object.size, FromInteger(length, original_.at(*object.size).bits.size()));
  return *this;
}

Edit& Edit::SetRoom(size_t holder, uint64_t length) {
  const Instance::Holder& object = original_.holders[holder];
  inputs_.objects[object.index].length = length;
  if (const auto likely = model_.types[object.type].likely_length) departures_.insert(*likely);
  return *this;
}

Edit& Edit::KeepInitial(size_t holder) {
  inputs_.globals.Erase(Path().Member(model_.globals[original_.holders[holder].index].name));
  return *this;
}

Edit& Edit::Follow(uint32_t length) {
  departures_.erase(length);
  // A size that no test can have gives way to a small one.
  for (const Reference at : LeavesOf(original_, Instance::Leaf::Role::kScalar)) {
    const Type& type = model_.types[original_.at(at).type];
    if (type.likely_length != length) continue;
    const uint64_t most = std::min(GreatestLength(model_, length), model_.array_length.limit());
    if (ToInteger(original_.at(at).bits, false) > most) SetBits(at, FromInteger(1, type.size));
  }
  return *this;
}

std::optional<Instance> Edit::Finish() const {
  absl::StatusOr<Instance> edited = Instantiate(model_, inputs_, departures_);
  if (!edited.ok() ||
      (edited->departures == original_.departures && edited->inputs == original_.inputs))
    return std::nullopt;
  return *std::move(edited);
}

bool IsOutsideEnum(const InputModel& model, const Instance::Leaf& leaf) {
  const Type& type = model.types[leaf.type];
  if (leaf.role != Instance::Leaf::Role::kScalar || type.enumerators.empty()) return false;
  return std::ranges::none_of(type.enumerators, [&](const Type::Enumerator& enumerator) {
    return Normalize(type, leaf.bit_width, FromInteger(enumerator.value, type.size)) == leaf.bits;
  });
}

}  // namespace seacoral
