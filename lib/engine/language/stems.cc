#include "lib/engine/language/stems.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "lib/support/files.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

// Make reads these, or builds there, in any folder.
constexpr std::array kTakenEverywhere = {"build", "Makefile", "makefile", "GNUmakefile"};
// The output folder has these for itself, and git is told to ignore some of them.
constexpr std::array kTakenAtTop = {"seacoral",  "report",     "lcov",
                                    "test-data", "test-suite", "own-tests"};

std::string Underscored(std::string name) {
  std::ranges::replace_if(name, [](char c) { return !absl::ascii_isalnum(c); }, '_');
  return name;
}

// Escapes a name for use in a stem, so that different names stay different.
std::string Escaped(const std::string& name) {
  std::string part;
  for (const char c : name) {
    const bool is_plain = absl::ascii_isalnum(c) || c == '_' || (c == '-' && !part.empty());
    part += is_plain ? std::string(1, c) : absl::StrFormat("+%02X", static_cast<unsigned char>(c));
  }
  return part;
}

std::string Untaken(const std::string& part, bool is_at_top) {
  const bool is_taken = std::ranges::count(kTakenEverywhere, part) > 0 ||
                        (is_at_top && std::ranges::count(kTakenAtTop, part) > 0);
  return is_taken ? "_" + part : part;
}

bool IsExactPartOf(const std::string& part, const std::string& name) {
  return part == Escaped(name) || part == Untaken(Escaped(name), true);
}

bool IsPartOf(const std::string& part, const std::string& name) {
  return IsExactPartOf(part, name) || IsExactPartOf(part, Underscored(name));
}

fs::path PartsOf(const std::string& file) {
  const fs::path path = fs::path(file).replace_extension();
  return path.is_absolute() ? path.filename() : path;
}

bool HasSourceBelow(const fs::path& folder, fs::path::iterator part, fs::path::iterator end,
                    decltype(&IsPartOf) matches) {
  const bool is_last = std::next(part) == end;
  for (const fs::path& path : ListFolder(folder)) {
    if (!matches(*part, is_last ? path.stem() : path.filename())) continue;
    if (is_last ? path.has_extension() && path.extension() != ".o" && path.extension() != ".d"
                : HasSourceBelow(path, std::next(part), end, matches)) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::string StemOf(const std::string& file, const std::string& function) {
  fs::path stem;
  for (const fs::path& part : PartsOf(file)) stem /= Untaken(Escaped(part), stem.empty());
  return stem / Untaken(Underscored(function), false);
}

bool IsStemOfFile(const std::string& stem, const std::string& file) {
  return std::ranges::equal(fs::path(stem).parent_path(), PartsOf(file), IsPartOf);
}

bool HasSourceOf(const fs::path& folder, const std::string& stem) {
  const fs::path parts = fs::path(stem).parent_path();
  return !parts.empty() && HasSourceBelow(folder, parts.begin(), parts.end(), IsPartOf);
}

bool IsStemOfAnother(const fs::path& folder, const std::string& stem, const std::string& file) {
  const fs::path parts = fs::path(stem).parent_path();
  return !parts.empty() && !std::ranges::equal(parts, PartsOf(file), IsExactPartOf) &&
         HasSourceBelow(folder, parts.begin(), parts.end(), IsExactPartOf);
}

}  // namespace seacoral
