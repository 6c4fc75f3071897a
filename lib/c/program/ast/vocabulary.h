#ifndef SEACORAL_LIB_C_PROGRAM_AST_VOCABULARY_H_
#define SEACORAL_LIB_C_PROGRAM_AST_VOCABULARY_H_

#include "clang/AST/Decl.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/vocabulary.h"

namespace seacoral {

Vocabulary ReadVocabulary(const clang::FunctionDecl& function, const Source& source);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_VOCABULARY_H_
