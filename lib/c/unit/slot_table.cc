#include "lib/c/unit/slot_table.h"

#include <charconv>

#include "lib/c/unit/bits.h"
#include "lib/c/unit/types.h"

namespace seacoral {

bool IsWithin(const std::string& path, const std::string& outer) {
  return path.starts_with(outer) &&
         (path.size() == outer.size() || path[outer.size()] == '.' || path[outer.size()] == '[');
}

SlotTable::SlotTable(const google::protobuf::RepeatedPtrField<pb::CInputs::Slot>& slots) {
  for (const pb::CInputs::Slot& slot : slots) slots_[slot.path()] = &slot;
}

std::string SlotTable::Scalar(const std::string& path, const pb::Type& type) const {
  const auto found = slots_.find(path);
  return Normalize(type, 0, found == slots_.end() ? "" : found->second->bits());
}

std::string SlotTable::Block(const std::string& path, const pb::Type& element,
                             uint64_t count) const {
  std::string block(count * element.size(), '\0');
  const std::string prefix = path + "[";
  for (auto slot = slots_.lower_bound(prefix);
       slot != slots_.end() && slot->first.starts_with(prefix); ++slot) {
    const char* last = &slot->first.back();
    uint64_t index = 0;
    if (std::from_chars(slot->first.data() + prefix.size(), last, index).ptr != last) continue;
    if (index >= count) continue;
    block.replace(index * element.size(), element.size(),
                  Normalize(element, 0, slot->second->bits()));
  }
  return block;
}

const pb::CInputs::Pointer* SlotTable::Pointer(const std::string& path) const {
  const auto found = slots_.find(path);
  if (found == slots_.end() || !found->second->has_pointer()) return nullptr;
  const pb::CInputs::Pointer& pointer = found->second->pointer();
  return pointer.target_case() != pb::CInputs::Pointer::TARGET_NOT_SET ? &pointer : nullptr;
}

bool SlotTable::Mentions(const pb::InputModel& model, const std::string& path,
                         const pb::Type::Field& field) const {
  if (field.name().empty()) {
    return std::ranges::any_of(model.types(field.type()).fields(),
                               [&](const auto& inner) { return Mentions(model, path, inner); });
  }
  const std::string member = FieldPath(path, field);
  for (auto slot = slots_.lower_bound(member);
       slot != slots_.end() && slot->first.starts_with(member); ++slot) {
    if (IsWithin(slot->first, member)) return true;
  }
  return false;
}

uint32_t SlotTable::ActiveMember(const pb::InputModel& model, const std::string& path,
                                 const pb::Type& type) const {
  for (int i = 0; i < type.fields_size(); ++i) {
    if (Mentions(model, path, type.fields(i))) return i;
  }
  return 0;
}

}  // namespace seacoral
