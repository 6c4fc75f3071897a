#ifndef SEACORAL_MODEL_VALUE_H_
#define SEACORAL_MODEL_VALUE_H_

#include <compare>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "seacoral/model/path.h"

namespace seacoral {

// What a pointer that is not NULL points to.
struct Pointer {
  enum Kind : uint8_t { kObject, kGlobal, kFunction };
  auto operator<=>(const Pointer&) const = default;

  Kind kind = kObject;
  uint32_t object = 0;  // An index into TestInputs::objects.
  std::string name;     // Of a global or a function.
  uint64_t offset = 0;  // In elements.
};

// A value as a tree of its members and elements. It has no type, and whatever it does not mention
// is zero or NULL, so a test outlives edits to the code. A union holds the member that is
// mentioned.
struct Value {
  bool operator==(const Value&) const = default;

  // Null if it is not mentioned.
  const Value* Find(const Path::Step& step) const;
  const Value* Find(const Path& path) const;
  // Mentions it, if need be. This may move the other parts on the way.
  Value& At(const Path& path);
  Value& Member(const std::string& name) { return At(Path().Member(name)); }
  void SetBits(const Path& path, std::string new_bits);
  void SetPointer(const Path& path, Pointer target);
  // Stops mentioning it, and whatever was mentioned only for its sake.
  void Erase(const Path& path);

  Path::Step step;                  // From the value that it is a part of.
  std::optional<std::string> bits;  // Little-endian.
  std::optional<Pointer> pointer;
  std::vector<Value> parts;  // Members in the order of their first mention, then elements by index.
};

// The inputs of a test.
struct TestInputs {
  // A heap block. Its type is that of the first pointer to it.
  struct Object {
    bool operator==(const Object&) const = default;

    uint64_t length = 0;  // Elements; for a string, characters without the terminator.
    Value value;
  };

  bool operator==(const TestInputs&) const = default;
  Pointer AddObject(uint64_t length);

  std::deque<Object> objects;
  Value arguments;  // A member for each parameter.
  Value globals;    // The same. One that `may_keep` and is not mentioned keeps its initializer.
};

// Whether two tests build the same memory, however they number their objects and whichever zeros
// they mention.
bool AreSameInputs(const InputModel& model, const TestInputs& one, const TestInputs& other);

}  // namespace seacoral

#endif  // SEACORAL_MODEL_VALUE_H_
