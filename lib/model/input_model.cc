#include "seacoral/model/input_model.h"

#include <algorithm>

namespace seacoral {

bool HasValues(const InputModel& model, const Type& type) {
  if (type.kind == Type::kArray)
    return type.count > 0 && HasValues(model, model.types[type.element]);
  return IsScalar(type) || IsModelledPointer(type) || !type.functions.empty() ||
         std::ranges::any_of(type.fields, [&](const Type::Field& field) {
           return HasValues(model, model.types[field.type]);
         });
}

bool HasPointers(const InputModel& model, const Type& type) {
  if (type.kind == Type::kArray) return HasPointers(model, model.types[type.element]);
  return type.kind == Type::kPointer ||
         std::ranges::any_of(type.fields, [&](const Type::Field& field) {
           return HasPointers(model, model.types[field.type]);
         });
}

const Type::Field* FindField(const InputModel& model, const Type& record, const std::string& name) {
  for (const Type::Field& field : record.fields) {
    if (field.name == name) return &field;
    if (!field.name.empty()) continue;
    if (const Type::Field* inner = FindField(model, model.types[field.type], name)) return inner;
  }
  return nullptr;
}

int FindGlobal(const InputModel& model, Global::Role role) {
  const auto found = std::ranges::find(model.globals, role, &Global::role);
  return found == model.globals.end() ? -1 : static_cast<int>(found - model.globals.begin());
}

const Global* GlobalNamed(const InputModel& model, const std::string& name) {
  const auto found = std::ranges::find(model.globals, name, &Global::name);
  return found != model.globals.end() ? &*found : nullptr;
}

Pointees PointeesIn(const InputModel& model, const Global& global) {
  const Type& type = model.types[global.type];
  return type.kind == Type::kArray ? Pointees{type.element, type.count} : Pointees{global.type, 1};
}

bool CountsCharacters(const InputModel& model, uint32_t length) {
  return std::ranges::any_of(model.types, [&](const Type& type) {
    return type.extent == Type::kString && type.length == length;
  });
}

uint32_t GreatestLength(const InputModel& model, uint32_t length) {
  return std::min<uint64_t>(model.lengths[length].greatest, UINT32_MAX);
}

Type WithLikelyLength(const InputModel& model, Type pointer) {
  pointer.count = model.lengths[*pointer.likely_length].count;
  if (pointer.count == 0) pointer.length = pointer.likely_length;
  if (pointer.count > 0) pointer.extent = Type::kFixed;
  return pointer;
}

}  // namespace seacoral
