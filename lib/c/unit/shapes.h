#ifndef SEACORAL_LIB_C_UNIT_SHAPES_H_
#define SEACORAL_LIB_C_UNIT_SHAPES_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lib/c/unit/pointer_flow.h"
#include "lib/c/unit/reach.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// Guesses what pointers point to, from what the code does with them and from their names.

// A parameter, member or global.
struct Sibling {
  std::string name;
  std::string cell;
  Symbol type;
};

// Variables that probably describe one array, as indexes into those given.
struct Range {
  std::vector<size_t> pointers;  // Each to a block of its own.
  std::optional<size_t> size;
  std::vector<size_t> ends;  // Of the first pointer's block.
  std::vector<size_t> cursors;
};

struct Shape {
  Type::Extent extent = Type::kOne;  // Or kSeveral or kString.
  uint64_t count = 0;                // For kSeveral: as many elements as should be enough.
};

class Shapes {
 public:
  Shapes(const Linkage& linkage, const PointerFlow& flow) : linkage_(linkage), flow_(flow) {}

  // The type that a void pointer is used as, unless that is plain bytes.
  std::optional<Symbol> CastOf(const std::string& cell) const;
  bool IsCastToFile(const std::string& cell) const;  // And to nothing else.

  // For a pointer that is in no range.
  Shape ShapeOf(const std::string& cell, const Type& pointer, const Type& element) const;

  // Among a function's parameters, or a struct's members.
  std::vector<Range> RangesOf(const std::vector<Sibling>& siblings, bool are_members) const;

  // The sibling that counts the elements of this array.
  std::optional<size_t> SizeOf(const std::vector<Sibling>& siblings, size_t array,
                               bool are_members) const;

 private:
  const Type& TypeOf(Symbol type) const { return linkage_.file(type).types[type.index]; }
  const Type& PointeeOf(Symbol type) const { return TypeOf({type.file, TypeOf(type).element}); }
  bool MayBeArray(const Sibling& pointer, bool has_size_next) const;
  bool IsBoundedBy(const Sibling& array, const Sibling& size) const;
  int ScoreOf(const std::vector<Sibling>& siblings, size_t array, size_t index,
              bool are_members) const;
  bool AreOrdered(const Sibling& a, const Sibling& b) const;
  Range RangeFrom(const std::vector<Sibling>& siblings, size_t begin) const;

  const Linkage& linkage_;
  const PointerFlow& flow_;
};

// Whether any word of the name is among `words`, which are parted by spaces.
bool HasWord(const std::string& name, const char* words);

bool IsNamedAsSize(const std::string& name);

// As `{T}` names it, which may also leave out the word struct.
bool IsNamed(const Type& record, const std::string& name);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_SHAPES_H_
