#include "seacoral/model/value.h"

#include <algorithm>
#include <map>
#include <set>

namespace seacoral {
namespace {

// Where the part with this step is, or else where it belongs.
auto PlaceOfPart(auto& parts, const Path::Step& step) {
  if (step.kind != Path::Step::kMember) {
    return std::ranges::partition_point(parts, [&](const Value& part) {
      return part.step.kind == Path::Step::kMember || part.step.index < step.index;
    });
  }
  return std::ranges::find_if(parts, [&](const Value& part) {
    return part.step.kind != Path::Step::kMember || part.step == step;
  });
}

void EraseFrom(Value& value, const Path& path, size_t depth) {
  if (depth == path.steps.size()) {
    value = {value.step};
    return;
  }
  const auto part = PlaceOfPart(value.parts, path.steps[depth]);
  if (part == value.parts.end() || part->step != path.steps[depth]) return;
  EraseFrom(*part, path, depth + 1);
  if (part->parts.empty() && !part->bits && !part->pointer) value.parts.erase(part);
}

class InputsComparer {
 public:
  InputsComparer(const TestInputs& one, const TestInputs& other) : one_(one), other_(other) {}

  // A value that is not mentioned is null.
  bool AreSame(const Value* first, const Value* second) {
    const Value& a = first != nullptr ? *first : zero_;
    const Value& b = second != nullptr ? *second : zero_;
    if (a.pointer || b.pointer) return a.pointer && b.pointer && AreSame(*a.pointer, *b.pointer);
    return Trimmed(a) == Trimmed(b) &&
           std::ranges::all_of(
               a.parts, [&](const Value& part) { return AreSame(&part, b.Find(part.step)); }) &&
           std::ranges::all_of(b.parts, [&](const Value& part) {
             return a.Find(part.step) != nullptr || AreSame(nullptr, &part);
           });
  }

 private:
  static std::string Trimmed(const Value& value) {
    return value.bits ? value.bits->substr(0, value.bits->find_last_not_of('\0') + 1) : "";
  }

  bool AreSame(const Pointer& a, const Pointer& b) {
    if (a.kind != Pointer::kObject || b.kind != a.kind || a.offset != b.offset) return a == b;
    const auto [known, is_new] = pairs_.emplace(a.object, b.object);
    if (!is_new) return known->second == b.object;
    return paired_.insert(b.object).second &&
           one_.objects[a.object].length == other_.objects[b.object].length &&
           AreSame(&one_.objects[a.object].value, &other_.objects[b.object].value);
  }

  const TestInputs& one_;
  const TestInputs& other_;
  const Value zero_ = {};
  std::map<uint32_t, uint32_t> pairs_;  // The object of `other_` for each of `one_`.
  std::set<uint32_t> paired_;
};

}  // namespace

const Value* Value::Find(const Path::Step& step) const {
  const auto part = PlaceOfPart(parts, step);
  return part != parts.end() && part->step == step ? &*part : nullptr;
}

const Value* Value::Find(const Path& path) const {
  const Value* value = this;
  for (size_t i = 0; i < path.steps.size() && value != nullptr; ++i)
    value = value->Find(path.steps[i]);
  return value;
}

Value& Value::At(const Path& path) {
  Value* value = this;
  for (const Path::Step& next : path.steps) {
    const auto part = PlaceOfPart(value->parts, next);
    value =
        &*(part != value->parts.end() && part->step == next ? part
                                                            : value->parts.insert(part, {next}));
  }
  return *value;
}

void Value::SetBits(const Path& path, std::string new_bits) {
  Value& part = At(path);
  part.bits = std::move(new_bits);
  part.pointer.reset();
}

void Value::SetPointer(const Path& path, Pointer target) {
  Value& part = At(path);
  part.bits.reset();
  part.pointer = std::move(target);
}

void Value::Erase(const Path& path) { EraseFrom(*this, path, 0); }

Pointer TestInputs::AddObject(uint64_t length) {
  objects.push_back({length});
  return {.object = static_cast<uint32_t>(objects.size() - 1)};
}

bool AreSameInputs(const InputModel& model, const TestInputs& one, const TestInputs& other) {
  InputsComparer comparer(one, other);
  return comparer.AreSame(&one.arguments, &other.arguments) &&
         std::ranges::all_of(model.globals, [&](const Global& global) {
           const Value* a = one.globals.Find(Path().Member(global.name));
           const Value* b = other.globals.Find(Path().Member(global.name));
           return (!global.has_initializer || (a == nullptr) == (b == nullptr)) &&
                  comparer.AreSame(a, b);
         });
}

}  // namespace seacoral
