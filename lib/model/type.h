#ifndef SEACORAL_MODEL_TYPE_H_
#define SEACORAL_MODEL_TYPE_H_

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace seacoral {

// How to declare something of a type: prefix, name, suffix. Empty for a type with no name.
struct Spelling {
  auto operator<=>(const Spelling&) const = default;

  std::string prefix;
  std::string suffix;
};

// A parameter or a result of a function.
struct Parameter {
  auto operator<=>(const Parameter&) const = default;

  std::string name;
  uint32_t type = 0;
  Spelling spelling;  // As the user wrote it, after decay and without top-level qualifiers.
  Spelling pointee;   // The same for what it points to.
  bool points_to_const = false;
  uint64_t elements = 0;  // N of `T p[N]`.
};

struct Prototype {
  auto operator<=>(const Prototype&) const = default;

  std::vector<Parameter> parameters;
  Parameter result;
  bool is_variadic = false;
  std::string signature;  // Equal for functions that one pointer type can call.
};

// A C type without its qualifiers. Types refer to each other by their index in a table. An input
// model has several entries for one C type when its pointers are used in different ways.
struct Type {
  // kOpaque is not modelled: as an input it stays zero. Its size is 0 if it is incomplete.
  enum Kind : uint8_t {
    kOpaque,
    kVoid,
    kFunction,
    kBool,
    kInteger,
    kEnum,
    kFloat,
    kPointer,
    kArray,
    kStruct,
    kUnion
  };

  // What an input pointer points to, when it is not NULL.
  enum Extent : uint8_t {
    kOne,         // One element; nobody stated the size.
    kSeveral,     // Any number of elements.
    kString,      // Characters and one terminator.
    kFixed,       // `count` elements.
    kUnmodelled,  // Tests leave it NULL, but a caller need not.
  };

  // Whether a pointer has a block of its own, or points to the end or the inside of the block of an
  // earlier pointer with the same `likely_length`.
  enum Place : uint8_t { kOwn, kEnd, kInside };

  struct Field {
    auto operator<=>(const Field&) const = default;

    std::string name;  // Empty for an anonymous struct or union.
    uint32_t type = 0;
    uint64_t bit_offset = 0;
    uint32_t bit_width = 0;  // 0 unless it is a bit-field.
    bool is_const = false;
    std::optional<uint32_t> call;  // In a set-up: an index into InputModel::calls.
  };

  struct Function {
    auto operator<=>(const Function&) const = default;

    std::string name;
    std::string accessor;  // The symbol of `void *accessor(void)`, which gives its address.
  };

  struct Enumerator {
    auto operator<=>(const Enumerator&) const = default;

    std::string name;
    int64_t value = 0;
  };

  auto operator<=>(const Type&) const = default;

  Kind kind = kOpaque;
  Spelling spelling;
  uint64_t size = 0;
  uint32_t alignment = 0;
  bool is_signed = false;
  bool is_character = false;
  std::vector<Enumerator> enumerators;
  std::vector<Field> fields;
  uint32_t element = 0;            // Of a pointer or an array.
  uint64_t count = 0;              // Of an array (0 if flexible), or of a kFixed pointer.
  std::vector<std::string> names;  // Of a struct or union: "struct T", and its typedef names.
  Prototype prototype;             // Of a function. Not in input models.

  // The rest is set in input models only.
  Extent extent = kOne;
  bool non_null = false;
  // A size mapping: an index into InputModel::lengths, on the pointers and on their integer.
  std::optional<uint32_t> length;
  std::vector<uint32_t> own_lengths;  // Those of which each struct of this type has its own value.
  std::vector<Function> functions;    // What tests may set a function pointer to; a stub first.

  // What follows is guessed. It guides tests, and no proof may assume it.
  bool is_inferred = false;               // The extent is.
  std::optional<uint32_t> likely_length;  // As `length`, but a test may depart from it.
  Place likely_place = kOwn;
  bool is_retyped = false;  // It is declared as pointing to void or to an incomplete type.
  std::optional<uint32_t> element_source;  // The source that knows `element`, if another.
  bool is_blank = false;                   // Tests leave its block zero.
  bool is_enlarged = false;                // A struct with room for its flexible array member.
  bool is_tagged = false;  // A union of calls, which starts with the number of its active member.
  bool is_stream = false;  // A `FILE *`, whose block holds what the stream is made of.
};

inline bool IsInteger(const Type& type) {
  return type.kind == Type::kBool || type.kind == Type::kInteger || type.kind == Type::kEnum;
}

inline bool IsScalar(const Type& type) { return IsInteger(type) || type.kind == Type::kFloat; }

// Whether it is a scalar that is the size of no array.
inline bool IsPlainScalar(const Type& type) {
  return IsScalar(type) && !type.length && !type.likely_length;
}

// Plain char is text, where signed and unsigned char are mostly small numbers.
inline bool IsPlainChar(const Type& type) {
  return type.is_character && type.spelling.prefix.starts_with("char");
}

inline bool IsRecord(const Type& type) {
  return type.kind == Type::kStruct || type.kind == Type::kUnion;
}

inline bool IsModelledPointer(const Type& type) {
  return type.kind == Type::kPointer && type.extent != Type::kUnmodelled;
}

}  // namespace seacoral

#endif  // SEACORAL_MODEL_TYPE_H_
