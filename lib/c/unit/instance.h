#ifndef SEACORAL_LIB_C_UNIT_INSTANCE_H_
#define SEACORAL_LIB_C_UNIT_INSTANCE_H_

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "seacoral/c_unit.pb.h"

namespace seacoral {

// A test laid over its input model: each value with its type and place, in the order in which the
// harness builds them.
struct Instance {
  struct Leaf {
    enum class Role : uint8_t {
      kScalar,
      kSize,     // The integer of a size mapping.
      kPointer,  // An unmodelled one too, which is NULL.
      kBlock,    // An array of scalars. Of its elements, only those that are not zero follow.
      kUnion,    // The leaves of its active member follow.
    };

    Role role = Role::kScalar;
    std::string path;
    uint32_t type = 0;
    uint64_t bit_offset = 0;  // In its holder.
    uint32_t bit_width = 0;
    bool is_const = false;
    std::string bits;
    std::optional<pb::CInputs::Pointer> target;
    bool owns = false;     // It is the first pointer to its object.
    bool follows = false;  // It points where an earlier pointer's block says.
    uint32_t member = 0;   // Of a union.

    // Whether it points to something that another input has, or to a global.
    bool shares() const {
      return target.has_value() && !owns && !follows && !target->has_function();
    }
  };

  struct Reference {
    size_t holder = 0;
    size_t leaf = 0;
  };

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

  std::vector<Holder> holders;  // A global that keeps its initial value has none.
  std::vector<size_t> objects;  // The holder of each object.
  pb::CInputs inputs;           // Canonical: equal tests have equal bytes.
  std::string flat;
  std::set<uint32_t> departures;  // The likely lengths that it does not follow.
};

// Both fail for inputs past a bound that the user set, or past a ceiling.
absl::StatusOr<Instance> Instantiate(const pb::InputModel& model, const pb::CInputs& inputs);
// The same, but the test is bent to follow all likely lengths other than these.
absl::StatusOr<Instance> Instantiate(const pb::InputModel& model, const pb::CInputs& inputs,
                                     const std::set<uint32_t>& may_depart);
absl::StatusOr<Instance> InstantiateFlat(const pb::InputModel& model, absl::string_view flat);

// The slots of `holder` in a copy of its instance's inputs.
google::protobuf::RepeatedPtrField<pb::CInputs::Slot>* SlotsOf(const pb::InputModel& model,
                                                               const Instance::Holder& holder,
                                                               pb::CInputs* inputs);

// The C expression for a leaf, from the parameter or global that leads to it: "list->next->key".
std::string Expression(const pb::InputModel& model, const Instance& instance,
                       Instance::Reference leaf);

// The lvalue at `path` in the object that `pointer` points to: "p->key", "*p", "p[2].key".
std::string ElementExpression(const std::string& pointer, const std::string& path, bool is_array);

// The characters of a string object.
std::string TextOf(const Instance::Holder& object);

// The inputs on one line, cut short if they are many.
std::string Summarize(const pb::InputModel& model, const Instance& instance);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_INSTANCE_H_
