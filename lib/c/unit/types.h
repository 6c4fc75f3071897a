#ifndef SEACORAL_LIB_C_UNIT_TYPES_H_
#define SEACORAL_LIB_C_UNIT_TYPES_H_

#include <algorithm>
#include <cstdint>
#include <string>

#include "seacoral/c_unit.pb.h"

namespace seacoral {

// Small questions about the types of an input model.

inline bool IsInteger(const pb::Type& type) {
  return type.kind() == pb::Type::BOOL || type.kind() == pb::Type::INTEGER ||
         type.kind() == pb::Type::ENUM;
}

inline bool IsScalar(const pb::Type& type) {
  return IsInteger(type) || type.kind() == pb::Type::FLOAT;
}

// Whether an array of this type is drawn all at once.
inline bool IsPlainScalar(const pb::Type& type) {
  return IsScalar(type) && !type.has_length() && !type.has_likely_length();
}

inline bool IsRecord(const pb::Type& type) {
  return type.kind() == pb::Type::STRUCT || type.kind() == pb::Type::UNION;
}

inline bool IsModelledPointer(const pb::Type& type) {
  return type.kind() == pb::Type::POINTER && type.extent() != pb::Type::UNMODELLED;
}

// Whether a test can give any part of it a value.
inline bool HasValues(const pb::InputModel& model, const pb::Type& type) {
  if (type.kind() == pb::Type::ARRAY) {
    return type.count() > 0 && HasValues(model, model.types(type.element()));
  }
  return IsScalar(type) || IsModelledPointer(type) || !type.functions().empty() ||
         std::ranges::any_of(type.fields(), [&](const pb::Type::Field& field) {
           return HasValues(model, model.types(field.type()));
         });
}

inline bool HasPointers(const pb::InputModel& model, const pb::Type& type) {
  if (type.kind() == pb::Type::ARRAY) return HasPointers(model, model.types(type.element()));
  return type.kind() == pb::Type::POINTER ||
         std::ranges::any_of(type.fields(), [&](const pb::Type::Field& field) {
           return HasPointers(model, model.types(field.type()));
         });
}

// What a pointer into a global would point to: its elements, or else the global itself.
struct Target {
  uint32_t type = 0;
  uint64_t count = 1;
};

inline Target TargetOf(const pb::InputModel& model, const pb::Global& global) {
  const pb::Type& type = model.types(global.type());
  return type.kind() == pb::Type::ARRAY ? Target{type.element(), type.count()}
                                        : Target{global.type(), 1};
}

// How far a bound may go.
inline uint32_t LimitOf(const pb::Bound& bound) {
  return bound.fixed() ? bound.value() : bound.ceiling();
}

// Whether the size mapping counts the characters of a string.
inline bool CountsCharacters(const pb::InputModel& model, uint32_t length) {
  return std::ranges::any_of(model.types(), [&](const pb::Type& type) {
    return type.extent() == pb::Type::STRING && type.has_length() && type.length() == length;
  });
}

inline uint32_t GreatestLength(const pb::InputModel& model, uint32_t length) {
  return std::min<uint64_t>(model.lengths(length).greatest(), UINT32_MAX);
}

// One test in this many may depart from likely lengths.
inline constexpr uint32_t kDepartureOdds = 8;

// The type with its likely length made a stated one, if the test follows that.
inline pb::Type AsDrawn(const pb::InputModel& model, pb::Type type, bool follows) {
  if (!follows || !type.has_likely_length()) return type;
  const uint64_t count = model.lengths(type.likely_length()).count();
  if (count == 0) type.set_length(type.likely_length());
  if (count > 0) type.set_extent(pb::Type::FIXED);
  type.set_count(count);
  return type;
}

inline bool IsOfProgram(const pb::Global& global) { return global.role() == pb::Global::PROGRAM; }

// The index of the first global with this role; -1 if there is none.
inline int FindGlobal(const pb::InputModel& model, pb::Global::Role role) {
  const auto found = std::ranges::find(model.globals(), role, &pb::Global::role);
  return found == model.globals().end() ? -1 : static_cast<int>(found - model.globals().begin());
}

inline const pb::Type::Field* FindField(const pb::Type& record, const std::string& name) {
  const auto found = std::ranges::find(record.fields(), name, &pb::Type::Field::name);
  return found == record.fields().end() ? nullptr : &*found;
}

inline std::string FieldPath(const std::string& path, const pb::Type::Field& field) {
  return field.name().empty() ? path : path + "." + field.name();
}

inline std::string IndexPath(const std::string& path, uint64_t index) {
  return path + "[" + std::to_string(index) + "]";
}

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_TYPES_H_
