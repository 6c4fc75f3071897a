#include "lib/c/grade/edit.h"

#include <algorithm>
#include <charconv>
#include <set>

#include "lib/c/unit/bits.h"
#include "lib/c/unit/slot_table.h"
#include "lib/c/unit/types.h"

namespace seacoral {
namespace {

template <typename Items, typename Predicate>
void EraseIf(Items* items, Predicate predicate) {
  items->erase(std::remove_if(items->begin(), items->end(), predicate), items->end());
}

// The index that an object's path starts with.
uint64_t IndexOf(const std::string& path) {
  uint64_t index = 0;
  std::from_chars(path.data() + 1, path.data() + path.size(), index);
  return index;
}

}  // namespace

google::protobuf::RepeatedPtrField<pb::CInputs::Slot>* Edit::Slots(size_t holder) {
  return SlotsOf(model_, original_.holders[holder], &inputs_);
}

pb::CInputs::Slot* Edit::Slot(size_t holder, const std::string& path) {
  auto* slots = Slots(holder);
  const auto found = std::ranges::find(*slots, path, &pb::CInputs::Slot::path);
  pb::CInputs::Slot* slot = found != slots->end() ? &*found : slots->Add();
  slot->set_path(path);
  return slot;
}

Edit& Edit::SetBits(Reference leaf, const std::string& bits) {
  return SetBitsAt(leaf.holder, original_.at(leaf).path, bits);
}

Edit& Edit::SetBitsAt(size_t holder, const std::string& path, const std::string& bits) {
  Slot(holder, path)->set_bits(bits);
  return *this;
}

Edit& Edit::SetTarget(Reference leaf, const std::optional<pb::CInputs::Pointer>& target) {
  const Instance::Leaf& old = original_.at(leaf);
  if (target.has_value()) {
    *Slot(leaf.holder, old.path)->mutable_pointer() = *target;
    return *this;
  }
  if (old.owns && old.target.has_value()) {
    const auto& size = original_.holders[original_.objects[old.target->object()]].size;
    if (size.has_value()) SetBits(*size, "");
  }
  return Clear(leaf.holder, {old.path});
}

Edit& Edit::SetFresh(size_t holder, const std::string& path, uint64_t length) {
  Slot(holder, path)->mutable_pointer()->set_object(inputs_.objects_size());
  inputs_.add_objects()->set_length(length);
  return *this;
}

Edit& Edit::SetCopy(Reference leaf) {
  const pb::CInputs::Pointer target = original_.at(leaf).target.value_or(pb::CInputs::Pointer());
  SetFresh(leaf.holder, original_.at(leaf).path, 1);
  if (!target.has_object()) return *this;
  pb::CInputs::Object& copy = *inputs_.mutable_objects()->rbegin();
  copy = original_.inputs.objects(target.object());
  EraseIf(copy.mutable_slots(), [](const pb::CInputs::Slot& slot) { return slot.has_pointer(); });
  return *this;
}

Edit& Edit::Clear(size_t holder, const std::vector<std::string>& paths) {
  const std::set<std::string> cleared(paths.begin(), paths.end());
  EraseIf(Slots(holder), [&](const pb::CInputs::Slot& slot) {
    const auto after = cleared.upper_bound(slot.path());
    return after != cleared.begin() && IsWithin(slot.path(), *std::prev(after));
  });
  return *this;
}

Edit& Edit::RemoveElements(size_t holder, uint64_t first, uint64_t count) {
  const Instance::Holder& object = original_.holders[holder];
  auto* slots = Slots(holder);
  EraseIf(slots,
          [&](const pb::CInputs::Slot& slot) { return IndexOf(slot.path()) - first < count; });
  for (pb::CInputs::Slot& slot : *slots) {
    const uint64_t index = IndexOf(slot.path());
    if (index < first) continue;
    slot.set_path(IndexPath("", index - count) + slot.path().substr(slot.path().find(']') + 1));
  }
  return SetLength(holder, object.length - count);
}

Edit& Edit::SetLength(size_t holder, uint64_t length) {
  const Instance::Holder& object = original_.holders[holder];
  inputs_.mutable_objects(object.index)->set_length(length);
  if (object.size.has_value()) {
    SetBits(*object.size, FromInteger(length, original_.at(*object.size).bits.size()));
  }
  return *this;
}

Edit& Edit::SetRoom(size_t holder, uint64_t length) {
  const Instance::Holder& object = original_.holders[holder];
  inputs_.mutable_objects(object.index)->set_length(length);
  const pb::Type& type = model_.types(object.type);
  if (type.has_likely_length()) departures_.insert(type.likely_length());
  return *this;
}

Edit& Edit::KeepInitial(size_t holder) {
  const std::string& name = model_.globals(original_.holders[holder].index).name();
  EraseIf(inputs_.mutable_globals(),
          [&](const pb::CInputs::Variable& global) { return global.name() == name; });
  return *this;
}

Edit& Edit::Follow(uint32_t length) {
  departures_.erase(length);
  // A size that no test can have gives way to a small one.
  for (const Reference at : LeavesOf(original_, Instance::Leaf::Role::kScalar)) {
    const pb::Type& type = model_.types(original_.at(at).type);
    if (!type.has_likely_length() || type.likely_length() != length) continue;
    const uint64_t most =
        std::min<uint64_t>(GreatestLength(model_, length), LimitOf(model_.array_length()));
    if (ToInteger(original_.at(at).bits, false) > most) SetBits(at, FromInteger(1, type.size()));
  }
  return *this;
}

std::optional<Instance> Edit::Finish() const {
  absl::StatusOr<Instance> edited = Instantiate(model_, inputs_, departures_);
  if (!edited.ok() ||
      (edited->departures == original_.departures &&
       edited->inputs.SerializeAsString() == original_.inputs.SerializeAsString())) {
    return std::nullopt;
  }
  return *std::move(edited);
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

bool IsOutsideEnum(const pb::InputModel& model, const Instance::Leaf& leaf) {
  const pb::Type& type = model.types(leaf.type);
  if (leaf.role != Instance::Leaf::Role::kScalar || type.enumerators().empty()) return false;
  return std::ranges::none_of(type.enumerators(), [&](const pb::Type::Enumerator& enumerator) {
    return Normalize(type, leaf.bit_width, FromInteger(enumerator.value(), type.size())) ==
           leaf.bits;
  });
}

}  // namespace seacoral
