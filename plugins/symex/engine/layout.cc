#include "engine/layout.h"

#include <algorithm>

namespace seacoral::symex {
namespace {

// As C's aliasing rules have it, but generously: each file has its own entries for its types.
bool AreAlike(const Type& a, const Type& b) {
  if (a.is_character || b.is_character || a.kind == Type::kOpaque || b.kind == Type::kOpaque)
    return true;
  if (a.size != b.size) return false;
  return a.kind == b.kind ? a.fields.size() == b.fields.size() : IsInteger(a) && IsInteger(b);
}

bool Holds(const InputModel& model, uint32_t outer, uint32_t inner, bool at_start) {
  const Type& type = model.types[outer];
  if (AreAlike(type, model.types[inner])) return true;
  if (type.kind == Type::kArray) return Holds(model, type.element, inner, at_start);
  return std::ranges::any_of(type.fields, [&](const Type::Field& field) {
    // A struct that starts with characters is not thereby every other type.
    const Type* member = &model.types[field.type];
    while (member->kind == Type::kArray) member = &model.types[member->element];
    return (!at_start || field.bit_offset == 0) && !member->is_character &&
           Holds(model, field.type, inner, at_start);
  });
}

}  // namespace

void LeafWalk::VisitLeaf(const Part& part) {
  if (TypeOf(part).kind != Type::kOpaque && TypeOf(part).size > 0)
    hooks_.visit({part, around_.in_union, around_.scopes});
}

void LeafWalk::VisitRecord(const Part& part) {
  const Type& type = TypeOf(part);
  const Leaf outer = around_;
  around_.in_union |= type.kind == Type::kUnion && !type.is_tagged;
  for (const uint32_t length : type.own_lengths) around_.scopes[length] = part.offset();
  const bool chooses = type.kind == Type::kUnion && hooks_.choose && !type.fields.empty();
  chooses ? Visit(part.Member(type.fields[hooks_.choose(part)])) : Walk::VisitRecord(part);
  around_ = outer;
}

void LeafWalk::VisitElements(const Part& whole, uint64_t count) {
  const uint64_t size = ElementTypeOf(whole).size;
  for (uint64_t index = 0; size > 0 && index < count; ++index) {
    const uint64_t wanted = hooks_.next_wanted(whole.offset() + (index * size));
    if (wanted == kNowhere) return;
    index = (wanted - whole.offset()) / size;
    if (index < count) Visit(Element(whole, index));
  }
}

bool MayCoincide(const InputModel& model, uint32_t a, uint32_t b) {
  return Holds(model, a, b, true) || Holds(model, b, a, true);
}

bool MayHold(const InputModel& model, uint32_t outer, uint32_t inner) {
  return Holds(model, outer, inner, false);
}

}  // namespace seacoral::symex
