#ifndef SEACORAL_PLUGINS_SYMEX_ENGINE_INPUTS_H_
#define SEACORAL_PLUGINS_SYMEX_ENGINE_INPUTS_H_

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "engine/layout.h"
#include "engine/variables.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::symex {

// A parameter, an input global, or what one input pointer points to if it is a fresh object.
struct Input {
  enum class Kind : uint8_t { kParameter, kGlobal, kPointee };

  // The initial content of a byte.
  struct Byte {
    Cell cell;
    Term variable = nullptr;  // The one whose bits are the input's here, from `begin` on.
    uint64_t begin = 0;
  };

  Kind kind = Kind::kParameter;
  ObjectId id = 0;
  uint32_t index = 0;  // Among the model's parameters or globals.
  uint32_t type = 0;   // Of the variable, or of one element.
  std::string name;    // For messages.
  // For a pointee:
  const Type* pointer = nullptr;
  ObjectId owner = 0;
  uint32_t pointer_type = 0;
  seacoral::Path path;    // Of the pointer in its owner.
  uint32_t depth = 0;     // Of the pointer.
  Term length = nullptr;  // 64 bits. Null if it has a fixed count, or is a string that ends itself.
  Term likely_length = nullptr;      // What tests should make `length` if they can.
  std::map<uint32_t, Term> lengths;  // Those of the structs that lead here.

  // Grows as the code reads.
  std::map<uint64_t, Byte> bytes;
  std::map<std::pair<uint64_t, uint32_t>, ObjectId> pointees;  // By offset and pointer type.

  bool is_string() const { return pointer != nullptr && pointer->extent == Type::kString; }
  uint64_t count() const {
    return pointer != nullptr && pointer->extent == Type::kFixed ? pointer->count : 1;
  }
};

// The inputs, made as the code first uses them. All states share them: a state differs only in how
// it has bound the pointers, and in what it has overwritten.
class Inputs {
 public:
  Inputs(const InputModel& model, const Code& code, Terms* terms, Variables* variables);

  const InputModel& model() const { return model_; }
  ObjectId parameter(uint32_t index) const { return kFirstInput + index; }

  // Null if the object is no input.
  Input* Find(ObjectId id);

  const Input::Byte& ByteAt(Input* input, uint64_t offset);

  // The leaves that have a bit in this byte. There are several only for bit-fields and in unions.
  std::vector<Leaf> LeavesAt(const Input& input, uint64_t offset) const;
  void Walk(const Input& input, uint64_t count, LeafWalk::Hooks hooks) const;

  Input& PointeeOf(Input* owner, const Leaf& pointer);

  // The input and offset of the union whose first eight bytes from there are this number, if any.
  std::pair<Input*, uint64_t> UnionWith(Term number);

  // The length that this pointer or integer is mapped to, or is likely to have.
  Term LengthOf(const Input& input, const Leaf& leaf);

  uint64_t LimitOf(sc_bound_name bound) const;
  const Bound& BoundOf(sc_bound_name bound) const;
  // The reason to give for a label that lies beyond the bound's limit.
  const std::string* Beyond(sc_bound_name bound);

 private:
  Term SharedLength(uint32_t length, ObjectId object, uint64_t offset);
  Input::Byte Character(const Input& input, uint64_t offset);
  void Define(Input* input, uint64_t offset);

  const InputModel& model_;
  Terms& terms_;
  Variables& variables_;
  std::map<ObjectId, Input> inputs_;
  ObjectId next_ = kFirstInput;
  std::map<Term, std::pair<Input*, uint64_t>> union_bytes_;
  std::map<std::tuple<uint32_t, ObjectId, uint64_t>, Term> lengths_;
};

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_ENGINE_INPUTS_H_
