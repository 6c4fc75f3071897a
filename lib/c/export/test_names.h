#ifndef SEACORAL_LIB_C_EXPORT_TEST_NAMES_H_
#define SEACORAL_LIB_C_EXPORT_TEST_NAMES_H_

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lib/c/export/speller.h"
#include "lib/c/unit/c_unit.h"
#include "seacoral/model/instance.h"
#include "seacoral/model/outcome.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// What one exported test calls its inputs. Each has a home: the source that can name it, which is
// not the entry point's for another file's static and for what that points to.
class TestNames {
 public:
  struct Located {
    uint32_t home = 0;
    std::string lvalue;
  };

  // The unit and the instance must outlive it.
  TestNames(const CUnit& whole, const Instance& instance, std::string test);

  const UnitCode& unit() const { return unit_; }
  const Speller& speller() const { return speller_; }
  const Instance& instance() const { return instance_; }
  const std::string& test() const { return test_; }
  const std::string& result() const { return result_; }
  const std::string& name(size_t holder) const { return names_[holder]; }
  const std::string& parameter(uint32_t index) const { return parameters_[index]; }
  uint32_t home(size_t holder) const { return homes_[holder]; }

  // Whether the leaf is a whole parameter.
  bool IsParameter(Instance::Reference leaf) const;
  // Whether the parameter needs no variable, since the call can have its value written out.
  bool IsWrittenOut(uint32_t parameter) const;
  // What the call has for the parameter.
  std::string Argument(uint32_t parameter) const;
  // The same for all parameters, and the variadic arguments.
  std::vector<std::string> Arguments() const;
  // Not so for the entry point's va_list, a spare parameter that the call lacks, and the blocks
  // that only these lead to.
  bool IsInTest(size_t holder) const { return is_in_test_[holder]; }
  // The object that has the parameter's name and stands in for it, if any.
  const Instance::Holder* StandIn(uint32_t parameter) const;
  // The C expression for a scalar's or a pointer's value, in its holder's home.
  std::string ValueOf(Instance::Reference at) const;
  std::string PartOf(size_t holder, const Path& path) const;
  std::string Address(const Pointer& pointer) const;
  uint32_t HomeOf(const Pointer& pointer) const;
  Located Locate(const Outcome::Place& place) const;

 private:
  size_t HolderOf(uint32_t parameter) const;
  std::string Spell(const Variadics::Argument& argument) const;
  std::string Unique(const std::string& wish, uint32_t home);
  std::optional<uint32_t> ParameterOwning(const Instance::Holder& object) const;
  void AddObject(const Instance::Holder& object);
  bool IsPassed(uint32_t parameter) const;
  void PutInTest(size_t holder);

  const UnitCode& unit_;
  const InputModel& model_;
  const Instance& instance_;
  const Speller speller_;
  const bool takes_literals_;
  const std::optional<Variadics>& variadics_;
  const std::string test_;
  std::set<std::string> taken_;
  std::string result_;
  std::vector<std::string> parameters_;
  std::vector<std::string> names_;
  std::vector<uint32_t> homes_;
  std::vector<bool> is_in_test_;
};

// Whether a test's block is of another type than this pointer is declared to point to.
bool NeedsCast(const Type& pointer);

// The source's macros that would rewrite a name that tests use, as `sa_handler` does a member.
std::vector<std::string> MacrosInTheWay(const UnitCode& unit, uint32_t source);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_TEST_NAMES_H_
