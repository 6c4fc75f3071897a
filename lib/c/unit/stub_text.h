#ifndef SEACORAL_LIB_C_UNIT_STUB_TEXT_H_
#define SEACORAL_LIB_C_UNIT_STUB_TEXT_H_

#include <string>

#include "seacoral/c_unit.pb.h"

namespace seacoral {

// CUnit.surroundings. It has none of the program's types, so that it is one file whatever sources
// declare the functions.
std::string WriteSurroundings(const pb::CUnit& unit);

// The same stub and its answers under this name, in the program's own types, for an exported test.
std::string WriteTypedStub(const pb::CUnit& unit, const pb::Stub& stub, const std::string& name);

// The head of its definition.
std::string TypedHead(const pb::Stub& stub, const std::string& name);

// A statement for its body, which hands the call on to the function of this name.
std::string Forwarding(const pb::CUnit& unit, const pb::Stub& stub, const std::string& name);

// For an exported test, after the source of a weak function: its stub, and what chooses between the
// two. The flag makes the linker send every call of the function there.
std::string WriteReplacement(const pb::CUnit& unit, const pb::Stub& stub);
std::string ReplacementLinkFlag(const pb::Stub& stub);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_STUB_TEXT_H_
