#ifndef SEACORAL_LIB_C_UNIT_SOURCES_H_
#define SEACORAL_LIB_C_UNIT_SOURCES_H_

#include <cstdint>
#include <set>
#include <vector>

#include "lib/c/unit/reach.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// Which of a program's files a unit is built from.
class UnitSources {
 public:
  // Those that hold what it reaches or names in its model, the fixtures, and `more`.
  UnitSources(const Linkage& linkage, const Reach& reach, const UnitCode& unit,
              std::set<uint32_t> more);

  // Indexes into Program::files, in the order of UnitCode::sources.
  const std::vector<uint32_t>& files() const { return files_; }

  // Adds them without their labelled text, and makes the unit's indexes of sources refer to them.
  void AddTo(UnitCode* unit) const;

  // Digests of all the code in them that can bear on a run of the unit, or on a proof.
  Digests DigestsOf(const Reach& reach) const;

 private:
  bool DefineANameTwice() const;

  const Linkage& linkage_;
  std::vector<uint32_t> files_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_SOURCES_H_
