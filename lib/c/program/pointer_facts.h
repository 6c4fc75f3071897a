#ifndef SEACORAL_LIB_C_PROGRAM_POINTER_FACTS_H_
#define SEACORAL_LIB_C_PROGRAM_POINTER_FACTS_H_

#include <cstdint>
#include <string>

namespace seacoral {

// One thing that a function does with a pointer or an integer, from which the shapes of inputs are
// guessed. Facts are about cells, which are named by the functions below. They need not be whole.
struct PointerFact {
  enum class Kind : uint8_t {
    kFlows,    // `cell`, plus `number` bytes, goes to `other`.
    kReaches,  // The first `number` bytes behind `cell` are used.
    kWrites,
    kIsString,
    kNeedsTerminator,  // As a string does, unless only its start is compared.
    kIsFilled,         // It is where a string function puts its result.
    kIsFreed,
    kIsCast,        // From void *, to a pointer to the type with index `number`.
    kIsUnset,       // It may point to a variable that has no value yet.
    kIsUsed,        // Of a result.
    kIndexedBy,     // The integer `other` is added to it.
    kSizedBy,       // The integer `other` counts its elements.
    kIsBelow,       // The integer is compared with the larger `other`.
    kIsOrdered,     // It is compared with, or subtracted from, the pointer `other`.
    kIsSetWith,     // It is given a block at the same time as `other` is given the block's size.
    kGoesBack,      // The code steps back from it, as to a header.
    kIsAt,          // It is compared with the fixed address `number`.
    kIsPeripheral,  // It leads to a struct of registers.
  };

  // A `number` of bytes that is not a constant.
  static constexpr uint64_t kVaries = UINT64_MAX;

  Kind kind = Kind::kFlows;
  std::string cell;
  std::string other;
  uint64_t number = 0;

  auto operator<=>(const PointerFact&) const = default;
};

// The cell of a static starts with this, and means nothing outside its file.
inline constexpr char kOfThisFile = '@';

inline std::string NamedCell(const std::string& name, bool is_static) {
  return is_static ? kOfThisFile + name : name;
}

inline std::string ParameterCell(const std::string& function_cell, size_t index) {
  return function_cell + "#" + std::to_string(index);
}

inline std::string ResultCell(const std::string& function_cell) { return function_cell + "#"; }

// `record` is the first of its Type.names, or empty. An anonymous member's are its holder's.
inline std::string FieldCell(const std::string& record, const std::string& field) {
  return "{" + record + "}." + field;
}

inline std::string ElementCell(const std::string& cell) { return cell + "[_]"; }

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_POINTER_FACTS_H_
