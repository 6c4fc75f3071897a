#ifndef SEACORAL_MODEL_EDIT_H_
#define SEACORAL_MODEL_EDIT_H_

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "seacoral/model/instance.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// A variation of a test, for shrinking and grading. References are into the original.
class Edit {
 public:
  using Reference = Instance::Reference;

  Edit(const InputModel& model, const Instance& original)
      : model_(model),
        original_(original),
        inputs_(original.inputs),
        departures_(original.departures) {}

  Edit& SetBits(Reference leaf, const std::string& bits);
  // For a scalar that may be no leaf, as a zero in an array is not.
  Edit& SetBitsAt(size_t holder, const Path& path, const std::string& bits);
  // NULL if there is no target.
  Edit& SetTarget(Reference leaf, const std::optional<Pointer>& target);
  // Points the pointer at `path` to a new object of zeros.
  Edit& SetFresh(size_t holder, const Path& path, uint64_t length);
  // Points the leaf, which shares an object, to a copy of it that has no pointers.
  Edit& SetCopy(Reference leaf);
  // Makes everything at and under these paths zero.
  Edit& Clear(size_t holder, const std::vector<Path>& paths);
  // Closes the gap, and lowers the array's mapped size.
  Edit& RemoveElements(size_t holder, uint64_t first, uint64_t count);
  // Of an array and its mapped size. New elements are zero.
  Edit& SetLength(size_t holder, uint64_t length);
  // Of an array alone, which then departs from its likely length.
  Edit& SetRoom(size_t holder, uint64_t length);
  Edit& KeepInitial(size_t holder);
  // Changes the test so that it follows this likely length.
  Edit& Follow(uint32_t length);

  // Nothing if the result is not a legal test, or is the original.
  std::optional<Instance> Finish() const;

 private:
  Value& ValueAt(size_t holder) { return ValueOf(model_, original_.holders[holder], inputs_); }

  const InputModel& model_;
  const Instance& original_;
  TestInputs inputs_;
  std::set<uint32_t> departures_;
};

// Whether the leaf is an enum whose value is none of its enumerators.
bool IsOutsideEnum(const InputModel& model, const Instance::Leaf& leaf);

}  // namespace seacoral

#endif  // SEACORAL_MODEL_EDIT_H_
