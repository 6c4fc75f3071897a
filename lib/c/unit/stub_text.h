#ifndef SEACORAL_LIB_C_UNIT_STUB_TEXT_H_
#define SEACORAL_LIB_C_UNIT_STUB_TEXT_H_

#include <string>

#include "seacoral/model/unit_code.h"

namespace seacoral {

// UnitCode::surroundings. It uses none of the program's types, so that one file can hold the stubs
// of functions that different sources declare.
std::string WriteSurroundings(const UnitCode& unit);

// The same stub and its answers under this name, in the program's own types, for an exported test.
std::string WriteTypedStub(const UnitCode& unit, const Stub& stub, const std::string& name);

// The head of its definition.
std::string TypedHead(const Stub& stub, const std::string& name);

// A statement for its body, which hands the call on to the function of this name.
std::string Forwarding(const UnitCode& unit, const Stub& stub, const std::string& name);

// For an exported test, after the source of a weak function: its stub, and what chooses between the
// two. The flag makes the linker send every call of the function there.
std::string WriteReplacement(const UnitCode& unit, const Stub& stub);
std::string ReplacementLinkFlag(const Stub& stub);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_STUB_TEXT_H_
