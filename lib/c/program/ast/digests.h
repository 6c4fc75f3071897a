#ifndef SEACORAL_LIB_C_PROGRAM_AST_DIGESTS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_DIGESTS_H_

#include <map>
#include <string>

#include "lib/c/program/ast/source.h"
#include "lib/c/program/program.h"

namespace seacoral {

// As SourceFile::digests.
std::map<std::string, Digests> DigestsByName(const Source& source);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_DIGESTS_H_
