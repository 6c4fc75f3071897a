#ifndef SEACORAL_MODEL_WALK_H_
#define SEACORAL_MODEL_WALK_H_

#include <cstdint>

#include "seacoral/model/input_model.h"
#include "seacoral/model/path.h"

namespace seacoral {

// A part of a variable or of a block, with its type and its position.
struct Part {
  Part Member(const Type::Field& field) const {
    return {field.type, path.Member(field.name), bit_offset + field.bit_offset, field.bit_width,
            is_const || field.is_const};
  }
  uint64_t offset() const { return bit_offset / 8; }

  uint32_t type = 0;
  Path path;
  uint64_t bit_offset = 0;
  uint32_t bit_width = 0;  // 0 unless it is a bit-field.
  bool is_const = false;
};

// How many bits of memory the part has.
inline uint64_t BitsOf(const InputModel& model, const Part& part) {
  return part.bit_width > 0 ? part.bit_width : 8 * model.types[part.type].size;
}

// The walk over the parts of a value, in the order of their declarations. A subclass says what
// happens at the leaves, and may skip or repeat any step. It never follows a pointer by itself.
class Walk {
 public:
  explicit Walk(const InputModel& model) : model_(model) {}
  virtual ~Walk() = default;

  virtual void Visit(const Part& part) {
    const Type& type = TypeOf(part);
    if (type.kind == Type::kArray) return VisitElements(part, type.count);
    IsRecord(type) ? VisitRecord(part) : VisitLeaf(part);
  }

  // Of an array, or of a block if `whole` has the type of the pointer to it.
  virtual void VisitElements(const Part& whole, uint64_t count) {
    for (uint64_t i = 0; i < count; ++i) Visit(Element(whole, i));
  }

 protected:
  // Whatever is neither an array nor a struct or union.
  virtual void VisitLeaf(const Part& part) = 0;

  // Goes into every member, also of a union.
  virtual void VisitRecord(const Part& part) {
    for (const Type::Field& field : TypeOf(part).fields) Visit(part.Member(field));
  }

  const Type& TypeOf(const Part& part) const { return model_.types[part.type]; }
  const Type& ElementTypeOf(const Part& whole) const { return model_.types[TypeOf(whole).element]; }

  Part Element(const Part& whole, uint64_t index) const {
    return {TypeOf(whole).element, whole.path.Index(index),
            whole.bit_offset + (8 * index * ElementTypeOf(whole).size), 0, whole.is_const};
  }

  const InputModel& model_;
};

}  // namespace seacoral

#endif  // SEACORAL_MODEL_WALK_H_
