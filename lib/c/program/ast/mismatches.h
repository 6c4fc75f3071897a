#ifndef SEACORAL_LIB_C_PROGRAM_AST_MISMATCHES_H_
#define SEACORAL_LIB_C_PROGRAM_AST_MISMATCHES_H_

#include <vector>

#include "lib/c/program/ast/source.h"
#include "lib/c/program/ast/views.h"
#include "lib/c/program/file_build.h"
#include "lib/c/program/parsed_file.h"

namespace seacoral {

// Marks the functions and globals that may mean something else in the user's build than in ours.
void NoteMismatches(const Source& source, const FileBuild& build,
                    const std::vector<Divergence>& divergences, ParsedFile& parsed);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_MISMATCHES_H_
