#include "lib/c/export/build_files.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "lib/engine/language/suite.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
using absl::StrAppend;
using absl::StrCat;
using Words = Recipe::Words;

constexpr char kMakefile[] =
#include "embedded/suite.mk.inc"
    ;

constexpr char kCMakeHead[] =
#include "embedded/head.cmake.inc"
    ;

bool IsPlain(const std::string& word) {
  return !word.empty() && std::ranges::all_of(word, [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("-_=+./,:", c);
  });
}

// For a make variable, which the shell is to see as these words.
std::string ForMake(const Words& words) {
  return absl::StrJoin(words, " ", [](std::string* out, const std::string& word) {
    *out +=
        IsPlain(word)
            ? word
            : StrCat("'",
                     absl::StrReplaceAll(word, {{"'", R"('\'')"}, {"$", "$$"}, {"#", "$(HASH)"}}),
                     "'");
  });
}

// CMake compiles in another folder, so what is relative to the suite's has to say so.
std::string ForCMake(const Words& words) {
  std::string text;
  for (const std::string& word : words) {
    const size_t option = word.starts_with("-I") || word.starts_with("-L") ? 2 : 0;
    const bool is_relative = word.compare(option, 1, ".") == 0;
    const std::string rest = absl::StrReplaceAll(
        word.substr(option),
        {{"\\", "\\\\"}, {"\"", "\\\""}, {"$<", "$<1:$><"}, {"$", "\\$"}, {";", "$<SEMICOLON>"}});
    StrAppend(&text, " ",
              IsPlain(word) && !is_relative
                  ? word
                  : StrCat("\"", word.substr(0, option),
                           is_relative ? "${CMAKE_CURRENT_SOURCE_DIR}/" : "", rest, "\""));
  }
  return text;
}

std::string Top(const Recipe& recipe) {
  return fs::path("/").lexically_relative("/" / fs::path(recipe.subfolder));
}

Words Objects(const Words& files) {
  Words objects;
  for (const fs::path file : files) objects.push_back("seacoral" / file.stem());
  return objects;
}

std::string Makefile(const Recipe& recipe) {
  Words tests;
  for (const auto& [program, names] : recipe.tests) tests.push_back(program);
  std::string flags = ForMake(recipe.flags);
  for (const auto& [source, own] : recipe.own_flags) {
    StrAppend(&flags, "\nbuild/%/", source, ".o: SOURCE_FLAGS := ", ForMake(own));
  }
  return absl::StrReplaceAll(kMakefile,
                             {{"@TOP@", Top(recipe)},
                              {"@TESTS@", ForMake(tests)},
                              {"@FINDINGS@", ForMake(recipe.findings)},
                              {"@SOURCES@", ForMake(recipe.sources)},
                              {"@SOURCE_FLAGS@", flags},
                              {"@LIBRARIES@", ForMake(recipe.link_flags)},
                              {"@REPLACED@", ForMake(recipe.replaced)},
                              {"@SUPPORT@", ForMake(Objects(recipe.support))},
                              {"@SUPPORT_FLAGS@", ForMake(recipe.support_flags)},
                              {"@RUNNER@", ForMake(Objects(recipe.runner))},
                              {"@RUNNER_LIBRARIES@", ForMake(recipe.runner_link_flags)}});
}

std::string CMakeLists(const Recipe& recipe) {
  std::string text = StrCat(
      kCMakeHead, "include(", Top(recipe), "/seacoral/suite.cmake)\n\nseacoral_suite(",
      recipe.subfolder.empty() ? recipe.name : absl::StrReplaceAll(recipe.subfolder, {{"/", "."}}));
  const auto add = [&](const char* keyword, const Words& words, const Words& more = {}) {
    if (!words.empty() || !more.empty())
      StrAppend(&text, "\n  ", keyword, ForCMake(words), ForCMake(more));
  };
  add("SUPPORT", recipe.support, recipe.runner);
  add("SUPPORT_FLAGS", recipe.support_flags);
  add("REPLACED", recipe.replaced);
  add("LIBRARIES", recipe.link_flags, recipe.runner_link_flags);
  text += ")\n";
  for (const std::string& source : recipe.sources) {
    const auto own = recipe.own_flags.find(source);
    StrAppend(&text, "seacoral_source(", source,
              ForCMake(own != recipe.own_flags.end() ? own->second : recipe.flags), ")\n");
  }
  for (const auto& [program, names] : recipe.tests) {
    StrAppend(&text, "seacoral_program(", program);
    add("FLAGS", recipe.flags);
    StrAppend(&text, "\n  TESTS\n    ", absl::StrJoin(names, "\n    "), "\n)\n");
  }
  return text;
}

}  // namespace

absl::StatusOr<BuildFiles> WriteBuildFiles(const Recipe& recipe) {
  std::vector<const Words*> lists = {&recipe.flags, &recipe.link_flags};
  for (const auto& [source, flags] : recipe.own_flags) lists.push_back(&flags);
  for (const Words* list : lists) {
    for (const std::string& flag : *list) {
      if (!absl::StrContains(flag, '\n')) continue;
      return absl::InvalidArgumentError("the exported suite cannot name the flag " +
                                        CStringLiteral(flag));
    }
  }
  return BuildFiles{{"Makefile", Makefile(recipe)}, {"CMakeLists.txt", CMakeLists(recipe)}};
}

BuildFiles WriteProjectBuildFiles(const std::vector<std::string>& subfolders) {
  std::string cmake = kCMakeHead;
  for (const std::string& subfolder : subfolders) {
    cmake += subfolder == kFirstSuite ? "include(first.cmake)\n"
                                      : StrCat("add_subdirectory(", subfolder, ")\n");
  }
  return {{"CMakeLists.txt", cmake}};
}

}  // namespace seacoral
