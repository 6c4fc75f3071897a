#ifndef SEACORAL_LIB_C_PROGRAM_AST_MACROS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_MACROS_H_

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "clang/Lex/Preprocessor.h"
#include "lib/c/program/ast/source.h"
#include "lib/c/program/program.h"

namespace seacoral {

// What a test that is compiled after a source, or in its place, can take from the preprocessor.

// Keeps `headers` up to date with SourceFile::headers, as far as directives show.
std::unique_ptr<clang::PPCallbacks> WatchIncludes(const clang::SourceManager& manager,
                                                  std::vector<std::string>& headers);

// Sets the macros of the file. Takes from each vocabulary what a macro no longer means at the
// file's end.
void NoteMacros(clang::Preprocessor& preprocessor, SourceFile& file);

// Whether the file's headers would be the same if another file included them, and could be linked
// with it.
bool HeadersStandAlone(const Source& source, const SourceFile& file);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_MACROS_H_
