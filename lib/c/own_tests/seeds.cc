#include "lib/c/own_tests/seeds.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lib/c/unit/bits.h"
#include "lib/c/unit/types.h"

namespace seacoral {
namespace {

using Slots = google::protobuf::RepeatedPtrField<pb::CInputs::Slot>;

class Walk {
 public:
  Walk(const pb::Snapshot& snapshot, const pb::InputModel& model)
      : snapshot_(snapshot), model_(model) {}

  pb::CInputs Run() && {
    pb::CInputs::Call& call = *inputs_.add_calls();
    for (const pb::Parameter& parameter : model_.parameters()) {
      const pb::Snapshot::Block* block = Named(parameter.name(), true);
      if (block != nullptr) Fill(parameter.name(), parameter.type(), *block, *call.add_arguments());
    }
    for (const pb::Global& global : model_.globals()) {
      const pb::Snapshot::Block* block = Named(global.identifier(), false);
      if (block == nullptr || !global.is_input()) continue;
      Fill(global.name(), global.type(), *block, *inputs_.add_globals());
    }
    for (const auto& [id, length] : lengths_) Settle(length);
    return std::move(inputs_);
  }

 private:
  // Where a value lives.
  struct Position {
    absl::string_view memory;
    Slots* slots = nullptr;
    uint32_t depth = 0;
    std::string path;
    uint64_t bit_offset = 0;
    uint32_t bit_width = 0;
  };

  // One for each of inputs_.objects.
  struct Object {
    uint64_t address = 0;
    uint32_t element = 0;
    uint64_t count = 0;
    bool is_string = false;
  };

  // A size mapping's integer may come after its pointers.
  struct Length {
    std::optional<uint64_t> value;
    std::vector<pb::CInputs::Object*> objects;
  };

  const pb::Snapshot::Block* Named(const std::string& name, bool is_parameter) const {
    for (const pb::Snapshot::Block& block : snapshot_.blocks()) {
      if (block.name() == name && block.is_parameter() == is_parameter) return &block;
    }
    return nullptr;
  }

  // From the address to the end of its object.
  absl::string_view MemoryAt(uint64_t address) const {
    absl::string_view longest;
    for (const pb::Snapshot::Block& block : snapshot_.blocks()) {
      const absl::string_view content = block.content();
      const uint64_t offset = address - block.address();
      if (offset < content.size() && content.size() - offset > longest.size()) {
        longest = content.substr(offset);
      }
    }
    return longest;
  }

  static uint64_t AddressAt(const Position& at) {
    const size_t offset = std::min<size_t>(at.bit_offset / 8, at.memory.size());
    const absl::string_view bits = at.memory.substr(offset, sizeof(void*));
    return bits.size() < sizeof(void*) ? 0 : absl::Int128Low64(ToInteger(bits, false));
  }

  void Fill(const std::string& name, uint32_t type, const pb::Snapshot::Block& block,
            pb::CInputs::Variable& variable) {
    variable.set_name(name);
    Value(type, {.memory = block.content(), .slots = variable.mutable_slots()});
  }

  void Value(uint32_t id, const Position& at) {
    const pb::Type& type = model_.types(id);
    if (IsScalar(type)) {
      Scalar(type, at);
    } else if (IsModelledPointer(type)) {
      Pointer(type, at);
    } else if (type.kind() == pb::Type::ARRAY) {
      Elements(type.element(), type.count(), at);
    } else if (IsRecord(type)) {
      Record(type, at);
    }
  }

  void Scalar(const pb::Type& type, const Position& at) {
    const uint64_t width = at.bit_width > 0 ? at.bit_width : 8 * type.size();
    if (at.bit_offset + width > 8 * at.memory.size()) return;
    std::string bits = Extract(at.memory, at.bit_offset, type, at.bit_width);
    if (type.has_length()) {
      const pb::Bound& bound =
          CountsCharacters(model_, type.length()) ? model_.string_length() : model_.array_length();
      const absl::int128 value =
          std::clamp<absl::int128>(ToInteger(bits, type.is_signed()), 0, LimitOf(bound));
      lengths_[type.length()].value = absl::Int128Low64(value);
      bits = FromInteger(value, type.size());
    }
    if (IsZero(bits)) return;
    pb::CInputs::Slot& slot = *at.slots->Add();
    slot.set_path(at.path);
    slot.set_bits(std::move(bits));
  }

  void Elements(uint32_t id, uint64_t count, const Position& at) {
    const uint64_t size = model_.types(id).size();
    Position element = at;
    for (uint64_t i = 0; i < count && size > 0 && element.bit_offset < 8 * at.memory.size(); ++i) {
      element.path = IndexPath(at.path, i);
      Value(id, element);
      element.bit_offset += 8 * size;
    }
  }

  void Member(const pb::Type::Field& field, Position at) {
    at.path = FieldPath(at.path, field);
    at.bit_offset += field.bit_offset();
    at.bit_width = field.bit_width();
    Value(field.type(), at);
  }

  void Record(const pb::Type& type, const Position& at) {
    std::map<uint32_t, Length> outer;
    for (const uint32_t id : type.own_lengths()) outer[id] = std::exchange(lengths_[id], {});
    if (type.kind() == pb::Type::STRUCT) {
      for (const pb::Type::Field& field : type.fields()) Member(field, at);
    } else if (!type.fields().empty()) {
      // Nothing says which member is active: a pointer if it leads somewhere, else the widest.
      const bool leads_somewhere = !MemoryAt(AddressAt(at)).empty();
      const auto fitness = [&](const pb::Type::Field& field) {
        const pb::Type& member = model_.types(field.type());
        return std::pair(IsModelledPointer(member) == leads_somewhere, member.size());
      };
      Member(*std::ranges::max_element(type.fields(), {}, fitness), at);
    }
    for (auto& [id, saved] : outer) Settle(std::exchange(lengths_[id], std::move(saved)));
  }

  static void Settle(const Length& length) {
    for (pb::CInputs::Object* object : length.objects) {
      object->set_length(length.value.value_or(object->length()));
    }
  }

  std::optional<pb::CInputs::Pointer> Shared(const pb::Type& type, uint64_t address) const {
    const uint64_t size = model_.types(type.element()).size();
    for (size_t i = 0; i < objects_.size(); ++i) {
      const Object& object = objects_[i];
      const uint64_t offset = address - object.address;
      const uint64_t places = object.count + (type.extent() == pb::Type::SEVERAL ? 1 : 0);
      if (object.element != type.element() || offset % size != 0 || offset / size >= places ||
          object.is_string != (type.extent() == pb::Type::STRING)) {
        continue;
      }
      pb::CInputs::Pointer pointer;
      pointer.set_object(i);
      pointer.set_offset(offset / size);
      return pointer;
    }
    return std::nullopt;
  }

  uint64_t LengthOf(const pb::Type& type, absl::string_view memory) const {
    if (type.extent() == pb::Type::STRING) {
      return std::min<uint64_t>(
          {memory.find('\0'), memory.size(), LimitOf(model_.string_length())});
    }
    if (type.extent() == pb::Type::SEVERAL) {
      return std::min<uint64_t>(memory.size() / model_.types(type.element()).size(),
                                LimitOf(model_.array_length()));
    }
    return type.extent() == pb::Type::FIXED ? type.count() : 1;
  }

  std::optional<pb::CInputs::Pointer> Fresh(const pb::Type& type, uint64_t address,
                                            uint32_t depth) {
    const absl::string_view memory = MemoryAt(address);
    if (memory.empty()) return std::nullopt;
    const bool is_string = type.extent() == pb::Type::STRING;
    const uint64_t length = LengthOf(type, memory);
    pb::CInputs::Pointer pointer;
    pointer.set_object(objects_.size());
    objects_.push_back({address, type.element(), length + (is_string ? 1 : 0), is_string});
    pb::CInputs::Object* object = inputs_.add_objects();
    object->set_length(length);
    if (type.has_length()) lengths_[type.length()].objects.push_back(object);
    Elements(type.element(), length, {memory, object->mutable_slots(), depth + 1});
    return pointer;
  }

  void Pointer(const pb::Type& type, const Position& at) {
    const uint64_t address = AddressAt(at);
    if (at.depth >= LimitOf(model_.depth()) || model_.types(type.element()).size() == 0) return;
    // A shared array has what is left of its object for its length, which a mapping need not.
    std::optional<pb::CInputs::Pointer> target =
        type.has_length() ? std::nullopt : Shared(type, address);
    if (!target.has_value() && objects_.size() < kMostObjects) {
      target = Fresh(type, address, at.depth);
    }
    if (!target.has_value()) return;
    pb::CInputs::Slot& slot = *at.slots->Add();
    slot.set_path(at.path);
    *slot.mutable_pointer() = *std::move(target);
  }

  static constexpr size_t kMostObjects = 512;

  const pb::Snapshot& snapshot_;
  const pb::InputModel& model_;
  pb::CInputs inputs_;
  std::vector<Object> objects_;
  std::map<uint32_t, Length> lengths_;
};

}  // namespace

pb::CInputs InputsOf(const pb::Snapshot& snapshot, const pb::InputModel& model) {
  return Walk(snapshot, model).Run();
}

}  // namespace seacoral
