#ifndef SEACORAL_MODEL_INSTANCE_H_
#define SEACORAL_MODEL_INSTANCE_H_

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "seacoral/model/value.h"
#include "seacoral/model/walk.h"

namespace seacoral {

// A test laid over its input model: each value with its type and place, in the order in which the
// harness builds them.
struct Instance {
  struct Leaf : Part {
    enum class Role : uint8_t {
      kScalar,
      kSize,     // The integer of a size mapping.
      kPointer,  // An unmodelled one too, which is NULL.
      kBlock,    // An array of scalars. Of its elements, only those that are not zero follow.
      kUnion,    // The leaves of its active member follow.
    };

    Role role = Role::kScalar;
    std::string bits;
    std::optional<Pointer> target;
    bool owns = false;     // It is the first pointer to its object.
    bool follows = false;  // It points where an earlier pointer's block says.
    uint32_t member = 0;   // Of a union.

    // Whether it points to something that another input has, or to a global.
    bool shares() const {
      return target.has_value() && !owns && !follows && target->kind != Pointer::kFunction;
    }
  };

  struct Reference {
    bool operator==(const Reference&) const = default;

    size_t holder = 0;
    size_t leaf = 0;
  };

  // A variable or a block of the test.
  struct Holder {
    enum class Kind : uint8_t { kParameter, kGlobal, kObject };

    Kind kind = Kind::kParameter;
    uint32_t index = 0;  // In the model's parameters or globals, or in the test's objects.
    uint32_t type = 0;   // For an object, that of its first pointer.
    std::vector<Leaf> leaves;
    // For an object:
    uint64_t length = 0;
    Reference owner;
    std::optional<Reference> size;  // Its size mapping's integer.
  };

  const Leaf& at(Reference reference) const {
    return holders[reference.holder].leaves[reference.leaf];
  }
  const Holder& object(uint32_t index) const { return holders[objects[index]]; }

  std::vector<Holder> holders;  // A global that keeps its initial value has none.
  std::vector<size_t> objects;  // The holder of each object.
  TestInputs inputs;            // Canonical: equal tests have equal bytes.
  std::string flat;
  std::set<uint32_t> departures;  // The likely lengths that it does not follow.
};

// The holder's value in `inputs`, which are its instance's or a copy of them.
Value& ValueOf(const InputModel& model, const Instance::Holder& holder, TestInputs& inputs);

// The leaves with this role, in order.
std::vector<Instance::Reference> LeavesOf(const Instance& instance, Instance::Leaf::Role role);

// A path in the holder as people write it: the one element of a block is `*p`, not `p[0]`.
Path AsWritten(const InputModel& model, const Instance::Holder& holder, Path path);

// The C expression for a leaf, from the parameter or global that leads to it: `list->next->key`.
Lvalue LvalueOf(const InputModel& model, const Instance& instance, Instance::Reference leaf);

// The characters of a string object.
std::string TextOf(const Instance::Holder& object);

// A call that a test makes before the entry point's.
struct PlannedCall {
  const InputModel::Call* call = nullptr;
  Instance::Reference choice;  // The union that says so.
  uint32_t times = 1;
  std::vector<std::optional<Instance::Reference>> arguments;  // Nothing for the object.
};

// In their order.
std::vector<PlannedCall> PlannedCalls(const InputModel& model, const Instance& instance);

}  // namespace seacoral

#endif  // SEACORAL_MODEL_INSTANCE_H_
