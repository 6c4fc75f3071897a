#ifndef SEACORAL_LIB_C_UNIT_FILLERS_H_
#define SEACORAL_LIB_C_UNIT_FILLERS_H_

#include <cstdint>
#include <set>
#include <string>

#include "seacoral/c_unit.pb.h"

namespace seacoral {

// Writes the harness's function for each type that needs one. flat.cc must draw in the same order.
class Fillers {
 public:
  explicit Fillers(const pb::InputModel& model);

  // The statements with which drawing begins.
  std::string Start() const;

  // A statement that fills the value at the address `to`; empty if there is nothing to fill.
  std::string Fill(uint32_t id, const std::string& to, const std::string& depth,
                   uint32_t width = 0);

  std::string Text() const { return declarations_ + "\n" + definitions_; }

 private:
  std::string Domain(uint32_t id, uint32_t width);
  std::string Elements(const pb::Type& holder, const std::string& count, const std::string& tag,
                       const std::string& depth);
  std::string Block(uint32_t id, bool follows);
  std::string PointerBody(uint32_t id);
  std::string FunctionBody(const pb::Type& type);
  std::string Member(const pb::Type::Field& field);
  std::string RecordBody(const pb::Type& type);
  void Define(uint32_t id);

  const pb::InputModel& model_;
  std::set<uint32_t> defined_;
  std::set<std::string> domains_;
  std::string declarations_;
  std::string definitions_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_FILLERS_H_
