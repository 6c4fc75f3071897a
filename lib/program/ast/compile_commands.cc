#include "lib/program/compile_commands.h"

#include <algorithm>
#include <array>
#include <set>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "lib/program/ast/target.h"
#include "lib/support/files.h"
#include "lib/support/limits.h"
#include "lib/support/status.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// A flag is kept only if it is listed here, so that none can break the build or write a file.
constexpr std::array kFolderFlags = {"-I", "-isystem", "-iquote", "-idirafter"};
constexpr std::array kFileFlags = {"-include", "-imacros"};
constexpr std::array kMacroFlags = {"-D", "-U"};
constexpr std::array kLanguageFlags = {"-ansi",
                                       "-funsigned-char",
                                       "-fsigned-char",
                                       "-fno-signed-char",
                                       "-fno-unsigned-char",
                                       "-fshort-enums",
                                       "-fno-short-enums",
                                       "-fms-extensions",
                                       "-fgnu89-inline",
                                       "-fwrapv",
                                       "-fno-strict-aliasing",
                                       "-fdollars-in-identifiers",
                                       "-trigraphs"};
// They enable intrinsics, and the macros that announce them.
constexpr std::array kHostFeatures = {"-msse",    "-mssse3", "-mavx", "-mbmi",
                                      "-mpopcnt", "-mlzcnt", "-maes", "-mpclmul",
                                      "-msha",    "-mf16c",  "-mfma", "-march="};
// Dropped together with the next word.
constexpr std::array kFlagsWithValues = {"-o",        "-MF",       "-MT",          "-MQ",
                                         "-Xclang",   "-Xlinker",  "-Xassembler",  "-Xpreprocessor",
                                         "--sysroot", "-isysroot", "-include-pch", "-target"};
// Errors to Clang, and mere warnings to the compilers that most projects were written for.
constexpr std::array kLeniencies = {"-Wno-implicit-function-declaration", "-Wno-implicit-int",
                                    "-Wno-int-conversion", "-Wno-incompatible-pointer-types",
                                    "-Wno-return-type"};

template <size_t N>
const char* PrefixAmong(const std::array<const char*, N>& prefixes, const std::string& word) {
  const auto* const found = std::ranges::find_if(
      prefixes, [&](const char* prefix) { return absl::StartsWith(word, prefix); });
  return found != prefixes.end() ? *found : nullptr;
}

bool Exists(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

class FlagFilter {
 public:
  FlagFilter(const Words& command, fs::path directory, const Machine& target)
      : command_(command),
        directory_(std::move(directory)),
        is_foreign_(target.is_foreign),
        kept_(target.implied_flags) {}

  Words Run() && {
    for (; at_ < command_.size(); ++at_) Consider(command_[at_]);
    kept_.insert(kept_.end(), kLeniencies.begin(), kLeniencies.end());
    return std::move(kept_);
  }

 private:
  // Joined to the flag, or the next word.
  std::string ValueOf(absl::string_view flag) {
    if (command_[at_].size() > flag.size()) return command_[at_].substr(flag.size());
    return ++at_ < command_.size() ? command_[at_] : "";
  }

  void Consider(const std::string& word) {
    if (std::ranges::count(kFlagsWithValues, word) > 0) {
      ++at_;
    } else if (const char* flag = PrefixAmong(kFolderFlags, word)) {
      KeepFolder(flag, (directory_ / ValueOf(flag)).lexically_normal());
    } else if (const char* flag = PrefixAmong(kFileFlags, word)) {
      const std::string name = ValueOf(flag);
      const fs::path near = (directory_ / name).lexically_normal();
      kept_.insert(kept_.end(), {flag, Exists(near) ? near.string() : name});
    } else if (const char* flag = PrefixAmong(kMacroFlags, word)) {
      const std::string macro = ValueOf(flag);
      // The checked functions that it brings in would hide faults from the sanitizers.
      if (!macro.empty() && !macro.starts_with("_FORTIFY_SOURCE")) kept_.push_back(flag + macro);
    } else if (word == "-pthread") {
      kept_.emplace_back("-D_REENTRANT");
    } else if (IsLanguageFlag(word) ||
               (!is_foreign_ && PrefixAmong(kHostFeatures, word) != nullptr)) {
      kept_.push_back(word);
    }
  }

  static bool IsLanguageFlag(const std::string& word) {
    return std::ranges::count(kLanguageFlags, word) > 0 || word.starts_with("-fpack-struct") ||
           (word.starts_with("-std=") && !absl::StrContains(word, "++"));
  }

  void KeepFolder(const std::string& flag, const fs::path& folder) {
    // Tests link with the host's C library, so they need its headers and not the target's.
    if (is_foreign_ && (Exists(folder / "stdio.h") || Exists(folder / "stddef.h"))) return;
    if (flag == "-I") return kept_.push_back(flag + folder.string());
    kept_.insert(kept_.end(), {flag, folder});
  }

  const Words& command_;
  const fs::path directory_;
  const bool is_foreign_;
  Words kept_;
  size_t at_ = 1;
};

bool IsC(const clang::tooling::CompileCommand& entry) {
  const Words& words = entry.CommandLine;
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "-x" && i + 1 < words.size()) return words[i + 1] == "c";
    if (words[i].starts_with("-xc")) return words[i] == "-xc";
  }
  return entry.Filename.ends_with(".c");
}

// LLVM's parser recurses with no limit of its own.
bool NestsTooDeeply(absl::string_view json) {
  uint64_t depth = 0;
  bool in_string = false;
  for (size_t i = 0; i < json.size() && depth <= limits::kDataNesting; ++i) {
    const char c = json[i];
    if (c == '\\') ++i;
    if (c == '"') in_string = !in_string;
    if (!in_string && (c == '[' || c == '{')) ++depth;
    if (!in_string && (c == ']' || c == '}') && depth > 0) --depth;
  }
  return depth > limits::kDataNesting;
}

absl::StatusOr<std::vector<clang::tooling::CompileCommand>> ReadEntries(const fs::path& file) {
  SC_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(file));
  const absl::string_view text = absl::StripPrefix(bytes, "\xEF\xBB\xBF");
  const auto malformed = [&](const std::string& why) {
    return absl::InvalidArgumentError(
        absl::StrCat(file.string(), " is not a compilation database: ", why));
  };
  if (NestsTooDeeply(text))
    return malformed(absl::StrCat("it nests deeper than ", limits::kDataNesting));
  // Clang reads it as YAML, which prints its complaints and lets a truncated file pass.
  llvm::Expected<llvm::json::Value> json =
      llvm::json::parse(llvm::json::isUTF8({text.data(), text.size()})
                            ? std::string(text)
                            : llvm::json::fixUTF8({text.data(), text.size()}));
  if (!json) return malformed(llvm::toString(json.takeError()));
  std::string error;
  std::unique_ptr<clang::tooling::CompilationDatabase> database =
      clang::tooling::JSONCompilationDatabase::loadFromBuffer(
          {text.data(), text.size()}, error, clang::tooling::JSONCommandLineSyntax::Gnu);
  if (database == nullptr) return malformed(error);
  return clang::tooling::expandResponseFiles(std::move(database),
                                             llvm::vfs::createPhysicalFileSystem().release())
      ->getAllCompileCommands();
}

}  // namespace

absl::StatusOr<CompileCommands> ReadCompileCommands(const fs::path& path) {
  std::error_code error;
  const fs::path file = fs::is_directory(path, error) ? path / "compile_commands.json" : path;
  SC_ASSIGN_OR_RETURN(const auto entries, ReadEntries(file));
  CompileCommands commands;
  std::set<std::string> differences;
  size_t others = 0;
  for (const clang::tooling::CompileCommand& entry : entries) {
    if (!IsC(entry)) {
      ++others;
      continue;
    }
    const fs::path directory = file.parent_path() / entry.Directory;
    const Machine target = MachineOf(entry.CommandLine);
    if (!target.differences.empty()) differences.insert(target.differences);
    // Of two builds of one file, the first counts.
    commands.flags.emplace((directory / entry.Filename).lexically_normal(),
                           FlagFilter(entry.CommandLine, directory, target).Run());
  }
  if (commands.flags.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(file.string(), " lists no C file"));
  }
  for (const std::string& difference : differences) {
    commands.notices.push_back(
        absl::StrCat("tests and proofs are for this machine's types, but ", difference));
  }
  if (others > 0) {
    commands.notices.push_back(absl::StrCat(file.filename().string(), ": ", others,
                                            others == 1 ? " entry is" : " entries are",
                                            " not C, and left out"));
  }
  return commands;
}

}  // namespace seacoral
