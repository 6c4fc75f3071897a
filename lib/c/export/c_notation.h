#ifndef SEACORAL_LIB_C_EXPORT_C_NOTATION_H_
#define SEACORAL_LIB_C_EXPORT_C_NOTATION_H_

#include <memory>

#include "lib/engine/language/notation.h"
#include "seacoral/c_unit.pb.h"

namespace seacoral {

// C tests as text; docs/life-cycle.md gives the forms. The unit must outlive it.
std::unique_ptr<Notation> MakeCNotation(const pb::CUnit& unit);

// Reading, for MakeCNotation. A result that the unit has no place for becomes a check with no
// place, whose text is the line.
absl::StatusOr<pb::Test> ReadCTest(const pb::InputModel& model, const TestText& text);

// As Notation::ReadsExactly.
bool ReadsCTestExactly(const pb::InputModel& model, const TestText& text);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_C_NOTATION_H_
