#ifndef SEACORAL_LIB_C_PROGRAM_AST_SECTIONS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_SECTIONS_H_

#include <map>
#include <string>

#include "clang/AST/Decl.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/program.h"

namespace seacoral {

// Whether it is __start_NAME or __stop_NAME, which the linker defines.
bool IsSectionBound(const clang::VarDecl& variable);

// SourceFile::sections.
std::map<std::string, Uses> ReadSections(const Source& source);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_SECTIONS_H_
