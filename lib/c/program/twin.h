#ifndef SEACORAL_LIB_C_PROGRAM_TWIN_H_
#define SEACORAL_LIB_C_PROGRAM_TWIN_H_

#include <set>
#include <string>
#include <string_view>

#include "lib/c/program/parsed_file.h"

namespace seacoral {

// Whether only the sign of this library function's result is fixed.
bool IsComparison(std::string_view name);

// Twin::differing of this file.
std::set<std::string> WhatDiffersInTwin(const ParsedFile& parsed);

// What a twin's text starts with.
std::string TwinPrologue();

// The file's tokens, with the stand-ins in their places.
TokenText TwinTokens(const ParsedFile& parsed);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_TWIN_H_
