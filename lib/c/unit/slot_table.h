#ifndef SEACORAL_LIB_C_UNIT_SLOT_TABLE_H_
#define SEACORAL_LIB_C_UNIT_SLOT_TABLE_H_

#include <cstdint>
#include <map>
#include <string>

#include "seacoral/c_unit.pb.h"

namespace seacoral {

// The slots of one variable or object of a test, by path.
class SlotTable {
 public:
  SlotTable() = default;
  explicit SlotTable(const google::protobuf::RepeatedPtrField<pb::CInputs::Slot>& slots);

  // The scalar at `path` as a value of this type; zero if there is none.
  std::string Scalar(const std::string& path, const pb::Type& type) const;

  // The array of scalars at `path`.
  std::string Block(const std::string& path, const pb::Type& element, uint64_t count) const;

  const pb::CInputs::Pointer* Pointer(const std::string& path) const;

  // The first member of the union at `path` that a slot goes through.
  uint32_t ActiveMember(const pb::InputModel& model, const std::string& path,
                        const pb::Type& type) const;

 private:
  bool Mentions(const pb::InputModel& model, const std::string& path,
                const pb::Type::Field& field) const;

  std::map<std::string, const pb::CInputs::Slot*> slots_;
};

// Whether `path` is `outer` or a part of it.
bool IsWithin(const std::string& path, const std::string& outer);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_SLOT_TABLE_H_
