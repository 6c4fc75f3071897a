#include "lib/c/program/compile_commands.h"

#include <algorithm>
#include <array>
#include <set>
#include <system_error>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "clang/Tooling/JSONCompilationDatabase.h"
#include "lib/c/program/ast/command_line.h"
#include "lib/c/program/ast/target.h"
#include "lib/c/program/flag_kinds.h"
#include "lib/support/files.h"
#include "lib/support/limits.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// Errors to Clang, and mere warnings to the compilers that most projects were written for.
constexpr std::array kLeniencies = {"-Wno-implicit-function-declaration", "-Wno-implicit-int",
                                    "-Wno-int-conversion", "-Wno-incompatible-pointer-types",
                                    "-Wno-return-type"};

// The flags that bear on more than the preprocessor.
std::set<std::string> LanguageFlags(const FileBuild& build) {
  std::set<std::string> flags(build.unhonoured.begin(), build.unhonoured.end());
  std::ranges::copy_if(build.flags, std::inserter(flags, flags.end()),
                       [](const std::string& flag) { return MatchesAny("-f*", flag); });
  if (build.machine.is_foreign()) flags.insert("--target=" + build.machine.name);
  return flags;
}

// A file's first build is the one that is tested. A proof must hold for its others too.
void AddOtherBuild(const FileBuild& other, FileBuild& first) {
  Words rivals;
  std::ranges::set_symmetric_difference(LanguageFlags(first), LanguageFlags(other),
                                        std::back_inserter(rivals));
  if (!rivals.empty()) first.rival_flag = rivals.front();
  first.machine.rounding = std::max(first.machine.rounding, other.machine.rounding);
  std::vector<FileBuild::View> views = other.views;
  if (views.empty()) views.push_back({.flags = other.ReadingFlags()});
  for (FileBuild::View& view : views) {
    const auto is_same = [&](const FileBuild::View& known) {
      return known.flags == view.flags && known.gcc == view.gcc;
    };
    if (is_same({.flags = first.ReadingFlags()}) || std::ranges::any_of(first.views, is_same))
      continue;
    first.views.push_back({"another build of the file", view.flags, false, view.gcc});
  }
}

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

// A file that is not listed, such as a fixture, is for the machine of most of those that are.
void AdoptMachine(CompileCommands& commands) {
  std::map<std::string, size_t> counts;
  const FileBuild* usual = &commands.listed.begin()->second;
  for (const auto& [path, build] : commands.listed) {
    if (const size_t count = ++counts[build.machine.name]; count > counts[usual->machine.name])
      usual = &build;
  }
  if (!usual->machine.is_foreign()) return;
  FileBuild& other = commands.other;
  other.machine = usual->machine;
  other.views.clear();
  std::ranges::copy_if(usual->flags, std::back_inserter(other.flags), [](const std::string& flag) {
    return MatchesAny("-f*signed-char -f*short-enums", flag);
  });
}

absl::Status AddEntries(const fs::path& file, const AddedFlags& added, CompileCommands& commands) {
  SC_ASSIGN_OR_RETURN(const auto entries, ReadEntries(file));
  size_t others = 0;
  for (const clang::tooling::CompileCommand& entry : entries) {
    if (!IsC(entry)) {
      ++others;
      continue;
    }
    const fs::path directory = file.parent_path() / entry.Directory;
    FileBuild build = ReadCommandLine(entry.CommandLine, directory, added);
    const auto [first, is_new] =
        commands.listed.try_emplace((directory / entry.Filename).lexically_normal(), build);
    if (!is_new) AddOtherBuild(build, first->second);
  }
  if (commands.listed.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(file.string(), " lists no C file"));
  }
  AdoptMachine(commands);
  for (auto& [path, build] : commands.listed) {
    build.flags.insert(build.flags.end(), kLeniencies.begin(), kLeniencies.end());
  }
  if (others > 0) {
    commands.notices.push_back(absl::StrCat(file.filename().string(), ": ", others,
                                            others == 1 ? " entry is" : " entries are",
                                            " not C, and left out"));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<CompileCommands> ReadCompileCommands(const fs::path& path, AddedFlags added) {
  if (!added.target.empty()) added.flags.push_back("--target=" + added.target);
  CompileCommands commands = {.other = ReadCommandLine({}, {}, added)};
  if (!added.target.empty() && commands.other.machine.is_foreign() &&
      commands.other.machine.int_bits == 0) {
    return absl::InvalidArgumentError(
        absl::StrCat("project.target: Clang knows no machine ", Quoted(added.target),
                     "; give a triple such as arm-none-eabi, riscv32-unknown-elf or avr"));
  }
  if (!path.empty()) {
    std::error_code error;
    SC_RETURN_IF_ERROR(AddEntries(
        fs::is_directory(path, error) ? path / "compile_commands.json" : path, added, commands));
  }
  std::set<std::string> differences;
  const auto note = [&](const Machine& machine) {
    if (machine.is_foreign()) differences.insert(DescribeDifferences(machine));
  };
  note(commands.other.machine);
  for (const auto& [file, build] : commands.listed) note(build.machine);
  differences.erase("");
  for (const std::string& difference : differences) {
    commands.notices.push_back(
        absl::StrCat("tests run on this machine, and what differs on the target is neither proved "
                     "nor asserted: ",
                     difference));
  }
  return commands;
}

}  // namespace seacoral
