#ifndef SEACORAL_LIB_C_PROGRAM_AST_STAND_INS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_STAND_INS_H_

#include <cstdint>
#include <map>
#include <string>

#include "lib/c/program/ast/source.h"

namespace seacoral {

// Other text for each token that tells where, when or by what the code was compiled.
std::map<uint32_t, std::string> StandIns(const Source& source);

// Whether the token is what __DATE__, __TIME__ or __TIMESTAMP__ gave.
bool TellsTheTime(const Source& source, uint32_t index);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_STAND_INS_H_
