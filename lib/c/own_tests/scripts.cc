#include "lib/c/own_tests/scripts.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "lib/c/unit/c_text.h"
#include "lib/support/files.h"
#include "lib/support/text.h"
#include "seacoral/c_unit.pb.h"
#include "seacoral/model/unit_code.h"
#include "seacoral/model/wire.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

constexpr char kFolder[] = "own-tests/";

constexpr char kBothMakefile[] =
#include "embedded/both.mk.inc"
    ;

constexpr char kOwnMakefile[] =
#include "embedded/own_tests.mk.inc"
    ;

constexpr char kSteps[] =
#include "embedded/steps.sh.inc"
    ;

std::string Word(const std::string& text) {
  return absl::StrCat(" '", absl::StrReplaceAll(text, {{"'", R"('\'')"}}), "'");
}

// Commands run in the project's folder, which can so be moved with its suite.
std::string Flags(const std::vector<std::string>& flags, const fs::path& project) {
  std::string words;
  for (const std::string& flag : flags) {
    const size_t option = flag.starts_with("-I") || flag.starts_with("-L") ? 2 : 0;
    const fs::path path = flag.substr(option);
    words += Word(path.is_absolute() ? flag.substr(0, option) + DisplayPath(path, project) : flag);
  }
  return words;
}

std::string Script(const std::string& name, const UnitCode& recipe, const fs::path& output) {
  const fs::path project = recipe.project_dir;
  std::error_code error;
  fs::path way = fs::relative(project, output / kFolder, error);
  if (error || fs::path(DisplayPath(output, project)).is_absolute()) way = project;
  const bool wraps = std::ranges::count(recipe.ignored_kinds, "signed-integer-overflow") > 0;
  std::string text =
      absl::StrCat("# Written by SeaCoral.\n. ./steps.sh\nbegin", Word(name), Word(way));
  for (const CSource& source : recipe.sources) {
    absl::StrAppend(&text, "\ncompile", Word(DisplayPath(source.path, project)),
                    Flags(source.flags, project), wraps ? " -fwrapv" : "");
  }
  return absl::StrCat(text, "\nlink", Flags(recipe.link_flags, project), "\nrun",
                      Word(DisplayPath(recipe.sources[0].path, project)), "\n");
}

}  // namespace

absl::StatusOr<std::map<std::string, std::string>> WriteOwnTestScripts(
    const std::vector<pb::Test>& tests, const fs::path& output) {
  std::map<std::string, std::string> files;
  for (const pb::Test& test : tests) {
    pb::CUnit recipe;
    if (!recipe.ParseFromString(test.outcome()) || recipe.sources().empty()) {
      return absl::DataLossError("what is stored of " + Quoted(test.file()) + " is malformed");
    }
    const std::string name = absl::StrCat("test-", Identifier(fs::path(test.file()).stem()), "-",
                                          Digest(test.file()).substr(0, 8));
    files[absl::StrCat(kFolder, name, ".sh")] = Script(name, *ReadUnitCode(recipe), output);
  }
  if (files.empty()) return files;
  files["GNUmakefile"] = kBothMakefile;
  files[absl::StrCat(kFolder, "Makefile")] = kOwnMakefile;
  files[absl::StrCat(kFolder, "steps.sh")] = kSteps;
  return files;
}

}  // namespace seacoral
