#ifndef SEACORAL_LIB_C_UNIT_VALUE_FLOW_H_
#define SEACORAL_LIB_C_UNIT_VALUE_FLOW_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "lib/c/unit/reach.h"

namespace seacoral {

// The ValueUses of all that a unit reaches, put together.
class ValueFlow {
 public:
  struct Test {
    ValueUses::Test::Kind kind = ValueUses::Test::kCondition;
    std::string file;  // As results name it.
    uint32_t line = 0;
  };

  ValueFlow() = default;
  ValueFlow(const Linkage& linkage, const std::set<Symbol>& functions,
            const std::filesystem::path& project_dir);

  // Of the value, and of all that is computed from it.
  std::vector<Test> TestsOf(const std::string& value) const;

  // Whether any function of the program writes a member of this name.
  bool IsWrittenMember(const std::string& name) const;

  // The first line of the outermost loop around this line of the function, or 0.
  uint32_t LoopAround(const std::string& function, uint32_t line) const;

 private:
  std::multimap<std::string, std::string> feeds_;
  std::multimap<std::string, Test> tests_;
  std::set<std::string> written_members_;
  std::multimap<std::string, std::pair<uint32_t, uint32_t>> loops_;  // By function.
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_VALUE_FLOW_H_
