#ifndef SEACORAL_LIB_ENGINE_LANGUAGE_STEMS_H_
#define SEACORAL_LIB_ENGINE_LANGUAGE_STEMS_H_

#include <filesystem>
#include <string>

namespace seacoral {

// A stem is FILE/FUNCTION. It names a function's test data, and FILE the folder of its suite. Make
// and the shell need no quotes for it. `file` is as results name it.
std::string StemOf(const std::string& file, const std::string& function);

inline std::string FunctionOfStem(const std::string& stem) {
  return std::filesystem::path(stem).filename();
}

inline std::string FolderOfStem(const std::string& stem) {
  return std::filesystem::path(stem).parent_path();
}

// Whether the stem may be that of a function of this file. Earlier releases wrote an underscore for
// each byte that is no letter or digit, and their stems match too.
bool IsStemOfFile(const std::string& stem, const std::string& file);

// Whether the folder has a file that the stem may be of.
bool HasSourceOf(const std::filesystem::path& folder, const std::string& stem);

// Whether the stem fits another file of the folder better than this one, as a_b/f fits a_b.c better
// than a-b.c.
bool IsStemOfAnother(const std::filesystem::path& folder, const std::string& stem,
                     const std::string& file);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_LANGUAGE_STEMS_H_
