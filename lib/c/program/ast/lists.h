#ifndef SEACORAL_LIB_C_PROGRAM_AST_LISTS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_LISTS_H_

#include <cstdint>
#include <map>
#include <vector>

#include "clang/AST/Decl.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/ast/types.h"

namespace seacoral {

// Whether the type is va_list, which for some targets is a plain pointer.
bool IsList(clang::QualType type, const clang::ASTContext& context);

// Adds a hook to the list of each va_start and va_arg. Returns the types that va_arg takes, by key.
std::map<uint32_t, Parameter> HookLists(const clang::FunctionDecl& function, const Source& source,
                                        TypeTable& types, std::vector<Wrap>& hooks);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_LISTS_H_
