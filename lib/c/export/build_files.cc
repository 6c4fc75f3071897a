#include "lib/c/export/build_files.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "lib/c/unit/c_text.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
using absl::StrAppend;
using absl::StrCat;
using Words = Recipe::Words;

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

std::string NameOf(const Recipe::File& file) { return fs::path(file.path).replace_extension(); }

// Sets `id` to a name that no other machine has, and gives the variables that machine.mk reads.
std::string MachineLines(const Machine& machine, std::string& id) {
  std::vector<std::pair<const char*, Words>> variables = {{"name", {machine.name}},
                                                          {"compiler", {machine.compiler}},
                                                          {"flags", machine.compiler_flags}};
  if (!machine.simulator.empty()) variables.emplace_back("simulator", Words{machine.simulator});
  if (!machine.libc.empty()) variables.emplace_back("libc", Words{machine.libc});
  Words macros = machine.is_reproduced() ? MacroFlags(machine) : Words();
  if (!machine.is_reproduced()) {
    variables.emplace_back("host", Words{"64"});
  } else if (machine.has_16_bit_int()) {
    std::erase_if(macros, [](const std::string& flag) { return !flag.starts_with("-D__AVR_AT"); });
    variables.emplace_back("part", macros);
  } else {
    const Target& types = machine.types;
    if (types.long_long_alignment == 8) macros.emplace_back("-malign-double");
    if (!types.has_x87_long_double)
      macros.push_back(StrCat("-mlong-double-", 8 * types.long_double_size));
    variables.emplace_back("host", Words{"32"});
    variables.emplace_back("likeness", macros);
  }
  std::string text;
  for (const auto& [key, words] : variables)
    StrAppend(&text, "$0.", key, " := ", ForMake(words), "\n");
  id = StrCat(Identifier(machine.name), "_", Digest(text).substr(0, 4));
  return StrCat("\nMACHINES += ", id, "\n", absl::StrReplaceAll(text, {{"$0.", id + "."}}));
}

std::string MakeLines(const Recipe& recipe, const std::string& machine_id,
                      std::set<std::string>& described) {
  const std::string program = NameOf(recipe.files.front());
  std::string text = StrCat("\n", machine_id, machine_id.empty() ? "" : ".",
                            recipe.has_findings ? "FINDINGS" : "TESTS", " += ", program, "\n");
  const auto add = [&](const std::string& name, const char* key, const Words& words) {
    if (!words.empty()) StrAppend(&text, name, ".", key, " := ", ForMake(words), "\n");
  };
  Words objects;
  std::transform(recipe.files.begin() + 1, recipe.files.end(), std::back_inserter(objects), NameOf);
  add(program, "objects", objects);
  add(program, "libraries", recipe.link_flags);
  for (const Recipe::File& file : recipe.files) {
    if (!described.insert(file.path).second) continue;
    add(NameOf(file), "flags", file.flags);
    add(NameOf(file), "replaced", file.replaced);
    if (file.is_rewritten) add(NameOf(file), "rewritten", {"yes"});
  }
  return text;
}

std::string CMakeLines(const Recipe& recipe) {
  const auto listed = [](const char* keyword, const Words& words) {
    return words.empty() ? "" : StrCat(" ", keyword, ForCMake(words));
  };
  std::string text = "\n";
  Words paths;
  for (const Recipe::File& file : recipe.files) paths.push_back(file.path);
  if (std::ranges::any_of(paths, [](const std::string& path) { return path.ends_with(".cc"); }))
    text += "enable_language(CXX)\n";
  for (const Recipe::File& file : recipe.files) {
    if (file.flags.empty() && file.replaced.empty()) continue;
    StrAppend(&text, "sc_add_object(", file.path, listed("FLAGS", file.flags),
              listed("REPLACED", file.replaced), ")\n");
  }
  return StrCat(text, "sc_add_program(", NameOf(recipe.files.front()), "\n ",
                listed("FILES", paths), listed("LIBRARIES", recipe.link_flags), ")\n");
}

absl::Status CheckFlags(const Words& flags) {
  for (const std::string& flag : flags) {
    if (!absl::StrContains(flag, '\n')) continue;
    return absl::InvalidArgumentError("the exported suite cannot name the flag " +
                                      CStringLiteral(flag));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status AddBuildFiles(const std::string& folder, const std::vector<Recipe>& recipes,
                           OutputFiles& files) {
  constexpr char kHeading[] = "# Written by SeaCoral, and replaced on its next run.\n";
  std::string& make = files[StrCat(folder, "/", kJoinedMakefile)] = kHeading;
  std::string& cmake = files[folder + "/suite.cmake"] = kHeading;
  std::set<std::string> described;
  // All the tests of a source are for one machine.
  std::string machine_id;
  if (!recipes.empty() && recipes[0].machine.is_foreign()) {
    make += MachineLines(recipes[0].machine, machine_id);
    StrAppend(&cmake, "\nsc_add_made_suite(", folder, ")\n");
  }
  for (const Recipe& recipe : recipes) {
    SC_RETURN_IF_ERROR(CheckFlags(recipe.link_flags));
    for (const Recipe::File& file : recipe.files) SC_RETURN_IF_ERROR(CheckFlags(file.flags));
    make += MakeLines(recipe, machine_id, described);
    if (!recipe.has_findings && machine_id.empty()) cmake += CMakeLines(recipe);
  }
  return absl::OkStatus();
}

OutputFiles WriteCMakeLists(const SuiteList& suites) {
  std::string cmake = kCMakeHead;
  if (!suites.joined.empty()) cmake += "include(seacoral/support/programs.cmake)\n";
  for (const std::string& folder : suites.joined)
    StrAppend(&cmake, "include(", folder, "/suite.cmake)\n");
  for (const std::string& folder : suites.single)
    cmake += folder == kFirstSuite ? "include(first.cmake)\n"
                                   : StrCat("add_subdirectory(", folder, ")\n");
  return {{"CMakeLists.txt", cmake}};
}

}  // namespace seacoral
