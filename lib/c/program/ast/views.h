#ifndef SEACORAL_LIB_C_PROGRAM_AST_VIEWS_H_
#define SEACORAL_LIB_C_PROGRAM_AST_VIEWS_H_

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "clang/Basic/SourceManager.h"
#include "lib/c/program/file_build.h"

namespace seacoral {

// Where the user's code comes out of the preprocessor differently under one view of a file than it
// does for SeaCoral, as after `#ifdef __arm__` or `#if __GNUC__ > 4`.
struct Divergence {
  using Line = std::pair<llvm::sys::fs::UniqueID, uint32_t>;

  // Whether any line of the range is among `lines`.
  bool Touches(clang::SourceRange range, const clang::SourceManager& manager) const;

  const FileBuild::View* view = nullptr;
  bool is_everywhere = false;  // Clang cannot take the view, or structs are packed differently.
  std::set<Line> lines;
  std::set<std::string> names;  // Used in code that only the view has.
};

// One for each of the build's views that differs. `asks_for_compiler` is whether the user's text
// names a macro that tells gcc from Clang.
std::vector<Divergence> CompareViews(const std::filesystem::path& file, const FileBuild& build,
                                     bool asks_for_compiler);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_AST_VIEWS_H_
