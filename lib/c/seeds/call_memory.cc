#include "lib/c/seeds/call_memory.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "seacoral/model/bits.h"
#include "seacoral/model/input_model.h"
#include "seacoral/model/walk.h"

namespace seacoral {
namespace {

constexpr size_t kMostSeedObjects = 512;

class CallReader : public Walk {
 public:
  CallReader(const CallMemory& call, const InputModel& model) : Walk(model), call_(call) {}

  TestInputs Run() && {
    for (const Parameter& parameter : model_.parameters) {
      if (const absl::string_view bytes = call_.named(parameter.name, true); !bytes.empty()) {
        here_ = {bytes, &inputs_.arguments.Member(parameter.name)};
        Visit({parameter.type});
      }
    }
    for (const Global& global : model_.globals) {
      if (!global.is_input) continue;
      if (const absl::string_view bytes = call_.named(global.identifier, false); !bytes.empty()) {
        here_ = {bytes, &inputs_.globals.Member(global.name)};
        Visit({global.type});
      }
    }
    for (const auto& [id, length] : lengths_) Settle(length);
    return std::move(inputs_);
  }

 private:
  // The variable or block that is being read.
  struct Reading {
    absl::string_view memory;
    Value* value = nullptr;
    uint32_t depth = 0;
  };

  // One for each of inputs_.objects.
  struct Object {
    uint64_t address = 0;
    Pointees pointees;
    bool is_string = false;
  };

  // A size mapping's integer may come after its pointers.
  struct Length {
    std::optional<uint64_t> value;
    std::vector<TestInputs::Object*> objects;
  };

  uint64_t AddressAt(const Part& part) const {
    const size_t size = model_.target.pointer_size;
    if (part.offset() + size > here_.memory.size()) return 0;
    return absl::Int128Low64(ToInteger(here_.memory.substr(part.offset(), size), false));
  }

  void VisitLeaf(const Part& part) override {
    const Type& type = TypeOf(part);
    if (!type.functions.empty()) return ReadFunction(part);
    if (IsModelledPointer(type)) return ReadPointer(part);
    if (!IsScalar(type) || part.bit_offset + BitsOf(model_, part) > 8 * here_.memory.size()) return;
    std::string bits = Extract(here_.memory, part.bit_offset, type, part.bit_width);
    if (type.length) {
      const Bound& bound =
          CountsCharacters(model_, *type.length) ? model_.string_length : model_.array_length;
      const absl::int128 value =
          std::clamp<absl::int128>(ToInteger(bits, type.is_signed), 0, bound.limit());
      lengths_[*type.length].value = absl::Int128Low64(value);
      bits = FromInteger(value, type.size);
    }
    if (!IsZero(bits)) here_.value->SetBits(part.path, std::move(bits));
  }

  void VisitElements(const Part& whole, uint64_t count) override {
    const uint64_t size = ElementTypeOf(whole).size;
    for (uint64_t i = 0; i < count && size > 0 && whole.offset() + (i * size) < here_.memory.size();
         ++i)
      Visit(Element(whole, i));
  }

  void VisitRecord(const Part& part) override {
    const Type& type = TypeOf(part);
    std::map<uint32_t, Length> outer;
    for (const uint32_t id : type.own_lengths) outer[id] = std::exchange(lengths_[id], {});
    if (type.kind == Type::kStruct) {
      Walk::VisitRecord(part);
    } else if (!type.fields.empty()) {
      // Nothing says which member is active: a pointer if it leads somewhere, else the widest.
      const bool leads_somewhere = !call_.at(AddressAt(part)).empty();
      const auto fitness = [&](const Type::Field& field) {
        const Type& member = model_.types[field.type];
        return std::pair(IsModelledPointer(member) == leads_somewhere, member.size);
      };
      Visit(part.Member(*std::ranges::max_element(type.fields, {}, fitness)));
    }
    for (auto& [id, saved] : outer) Settle(std::exchange(lengths_[id], std::move(saved)));
  }

  static void Settle(const Length& length) {
    for (TestInputs::Object* object : length.objects)
      object->length = length.value.value_or(object->length);
  }

  std::optional<Pointer> Shared(const Type& type, uint64_t address) const {
    const uint64_t size = model_.types[type.element].size;
    for (uint32_t i = 0; i < objects_.size(); ++i) {
      const Object& object = objects_[i];
      const uint64_t offset = address - object.address;
      const uint64_t places = object.pointees.count + (type.extent == Type::kSeveral ? 1 : 0);
      if (object.pointees.type == type.element && offset % size == 0 && offset / size < places &&
          object.is_string == (type.extent == Type::kString)) {
        return Pointer{.object = i, .offset = offset / size};
      }
    }
    return std::nullopt;
  }

  uint64_t LengthOf(const Type& type, absl::string_view memory) const {
    if (type.extent == Type::kString)
      return std::min<uint64_t>({memory.find('\0'), memory.size(), model_.string_length.limit()});
    if (type.extent == Type::kSeveral)
      return std::min<uint64_t>(memory.size() / model_.types[type.element].size,
                                model_.array_length.limit());
    return type.extent == Type::kFixed ? type.count : 1;
  }

  std::optional<Pointer> Fresh(uint32_t id, uint64_t address) {
    const Type& type = model_.types[id];
    const absl::string_view memory = call_.at(address);
    if (memory.empty() || objects_.size() == kMostSeedObjects) return std::nullopt;
    const bool is_string = type.extent == Type::kString;
    const uint64_t length = LengthOf(type, memory);
    const Pointer pointer = inputs_.AddObject(length);
    objects_.push_back({address, {type.element, length + (is_string ? 1 : 0)}, is_string});
    if (type.length) lengths_[*type.length].objects.push_back(&inputs_.objects.back());
    const Reading outer =
        std::exchange(here_, {memory, &inputs_.objects.back().value, here_.depth + 1});
    VisitElements({id}, length);
    here_ = outer;
    return pointer;
  }

  // The stub stands for a function that tests cannot name.
  void ReadFunction(const Part& part) {
    if (AddressAt(part) == 0) return;
    const std::vector<Type::Function>& functions = TypeOf(part).functions;
    const std::string name = call_.function_at(AddressAt(part));
    const bool is_known = std::ranges::count(functions, name, &Type::Function::name) > 0;
    here_.value->SetPointer(part.path,
                            {Pointer::kFunction, 0, is_known ? name : functions[0].name});
  }

  void ReadPointer(const Part& part) {
    if (here_.depth >= model_.depth.limit() || ElementTypeOf(part).size == 0) return;
    // A shared array has what is left of its object for its length, which a mapping need not.
    std::optional<Pointer> target =
        TypeOf(part).length ? std::nullopt : Shared(TypeOf(part), AddressAt(part));
    if (!target) target = Fresh(part.type, AddressAt(part));
    if (target) here_.value->SetPointer(part.path, *target);
  }

  const CallMemory& call_;
  TestInputs inputs_;
  Reading here_;
  std::vector<Object> objects_;
  std::map<uint32_t, Length> lengths_;
};

}  // namespace

TestInputs InputsOf(const CallMemory& call, const InputModel& model) {
  return CallReader(call, model).Run();
}

}  // namespace seacoral
