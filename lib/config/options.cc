#include "lib/config/options.h"

#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <optional>
#include <type_traits>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "lib/config/suite_formats.h"

namespace seacoral {
namespace {

using enum Option::Type;
using enum Meaning;
using S = Settings;

// The type's own check has passed by now.
double Number(const std::string& item) {
  double value = 0;
  return absl::SimpleAtod(item, &value) ? value : 0;
}

const char* Between(const std::string& item, double least, double most, const char* expected) {
  return Number(item) >= least && Number(item) <= most ? nullptr : expected;
}

const char* IsLevel(const std::string& item) { return Between(item, 0, 5, "0 to 5"); }
const char* IsJobs(const std::string& item) { return Between(item, 1, 4096, "1 to 4096"); }
const char* IsBound(const std::string& item) { return Between(item, 0, 1e6, "0 to 1000000"); }
const char* IsCalls(const std::string& item) { return Between(item, 1, 64, "1 to 64"); }
const char* IsSeed(const std::string& item) { return Number(item) < 0 ? "0 or more" : nullptr; }

const char* IsTime(const std::string& item) {
  return Between(item, 0, 1e8, "0 to 100000000 seconds");
}

const char* IsTimeout(const std::string& item) {
  return Between(item, 0.001, 86400, "0.001 to 86400 seconds");
}

const char* IsName(const std::string& item) {
  return absl::StripAsciiWhitespace(item).empty() ? "a name" : nullptr;
}

const char* IsFormat(const std::string& item) {
  static const std::string& names =
      *new std::string("one of " + absl::StrJoin(kSuiteFormats, ", ",
                                                 [](std::string* text, const SuiteFormat& format) {
                                                   *text += format.name;
                                                 }));
  return FindSuiteFormat(item) != nullptr ? nullptr : names.c_str();
}

const char* IsDefine(const std::string& item) {
  const std::string name = item.substr(0, item.find_first_of("=("));
  const auto in_name = [](char c) {
    return absl::ascii_isalnum(c) || c == '_' || c == '$' || !absl::ascii_isascii(c);
  };
  const bool valid =
      !name.empty() && !absl::ascii_isdigit(name[0]) && std::ranges::all_of(name, in_name);
  return valid ? nullptr : "NAME or NAME=VALUE";
}

bool ReadShard(const std::string& item, S::Run& run) {
  const std::vector<std::string> parts = absl::StrSplit(item, '/');
  if (parts.size() != 2 || !absl::SimpleAtoi(parts[0], &run.shard) ||
      !absl::SimpleAtoi(parts[1], &run.shards)) {
    return false;
  }
  --run.shard;
  return run.shard < run.shards;
}

const char* IsShard(const std::string& item) {
  S::Run run;
  return ReadShard(item, run) ? nullptr : "I/N, with I from 1 to N";
}

void LandShard(const Items& value, Settings& settings) {
  if (!value.empty()) ReadShard(value[0], settings.run);
}

template <typename Field>
void Assign(const Items& value, Field& field) {
  if constexpr (std::is_same_v<Field, S::Names> || std::is_same_v<Field, S::Paths>) {
    field.assign(value.begin(), value.end());
  } else if (value.empty()) {
    return;
  } else if constexpr (std::is_same_v<Field, bool>) {
    field = value[0] == "true";
  } else if constexpr (std::is_same_v<Field, double>) {
    field = Number(value[0]);
  } else if constexpr (std::is_same_v<Field, std::optional<uint32_t>>) {
    Assign(value, field.emplace());
  } else if constexpr (std::is_integral_v<Field>) {
    if (!absl::SimpleAtoi(value[0], &field)) field = 0;
  } else {
    field = value[0];
  }
}

// Lands a value in the member that a chain of member pointers leads to.
template <auto... kMembers>
void Into(const Items& value, Settings& settings) {
  Assign(value, (settings.*....*kMembers));
}

constexpr Declaration Foreign(const char* key, Option::Type type) {
  return {.key = key, .type = type, .help = "Only OCamlPro's SeaCoral needs it.", .inert = true};
}

constexpr auto kDeclarations = std::to_array<Declaration>({
    {.key = "project.files",
     .type = kList,
     .meaning = kPath,
     .help = "The C files under test, each a translation unit of its own.",
     .land = Into<&S::project, &S::Project::files>},
    {.key = "project.compile-commands",
     .meaning = kPath,
     .help = "A compile_commands.json, or its folder, which lists the C files and their flags. "
             "If `files` is set too, only their functions are tested.",
     .land = Into<&S::project, &S::Project::compile_commands>},
    {.key = "project.target",
     .help = "The machine that the code is for: a triple such as `arm-none-eabi`, or `avr`. Unset: "
             "that of the compilation database, or else the host.",
     .land = Into<&S::project, &S::Project::target>},
    {.key = "project.entrypoint",
     .type = kList,
     .help = "The functions to test: NAME, FILE or FILE:NAME, with or without globs. Unset: all.",
     .check = IsName,
     .land = Into<&S::project, &S::Project::selection>},
    {.key = "project.stubs",
     .type = kList,
     .help = "Functions to replace with stubs, besides those that no source defines and those that "
             "reach outside the process.",
     .check = IsName,
     .land = Into<&S::project, &S::Project::stubs>},
    {.key = "project.max-calls",
     .type = kInteger,
     .help = "The most steps in a test, where each builds an object, changes it or calls the entry "
             "point. 1 allows the call alone. Unset: 5.",
     .check = IsCalls,
     .land = Into<&S::project, &S::Project::max_calls>},
    {.key = "project.exclude",
     .type = kList,
     .help = "Functions, files and folders, written as for `entrypoint`, that get no tests and no "
             "labels. They can still be called.",
     .check = IsName,
     .land = Into<&S::project, &S::Project::exclude>},
    {.key = "project.criterion",
     .type = kList,
     .default_value = "branch",
     .help = "The coverage criteria, in any letter case: branch, DC, CC, MCC, NCC, GACC, GICC, "
             "MCDC, CACC, RACC, STMT, FC, FCC, LIMIT, IOB, CB, BC, IDP, ELO, SLO, WM, RTE or "
             "custom.",
     .check = IsName,
     .land = Into<&S::project, &S::Project::criteria>},
    {.key = "project.functions-to-cover",
     .type = kList,
     .help = "The functions that get labels: names, or `*` for all. Unset: all that the entry "
             "point reaches.",
     .check = IsName,
     .land = Into<&S::project, &S::Project::functions_to_cover>},
    {.key = "project.include-dirs",
     .alias = "-I",
     .type = kList,
     .meaning = kPath,
     .help = "Folders to search for headers.",
     .land = Into<&S::project, &S::Project::include_dirs>},
    {.key = "project.defines",
     .alias = "-D",
     .type = kList,
     .help = "Macros to define, as `NAME` or `NAME=VALUE`.",
     .check = IsDefine,
     .land = Into<&S::project, &S::Project::defines>},
    {.key = "project.ignored-globals",
     .type = kList,
     .help = "Globals that are not inputs, and keep their initial values.",
     .check = IsName,
     .land = Into<&S::project, &S::Project::ignored_globals>},
    {.key = "project.closed",
     .type = kBool,
     .default_value = "false",
     .help = "The sources are the whole program: no other code writes a global, replaces a weak "
             "function or sets the locale.",
     .land = Into<&S::project, &S::Project::is_closed>},
    {.key = "project.external-libs",
     .type = kList,
     .help = "Libraries to link, named as for `-l`.",
     .check = IsName,
     .land = Into<&S::project, &S::Project::external_libs>},
    {.key = "project.assume",
     .type = kList,
     .help = "C expressions over the inputs that hold on entry, as with `sc_assume`.",
     .land = Into<&S::project, &S::Project::assume>},
    {.key = "project.invariants",
     .type = kList,
     .help = "C expressions that hold of each struct of a type on entry to any function, such as "
             "`{struct ring}.head < 8`.",
     .land = Into<&S::project, &S::Project::invariants>},
    {.key = "project.preconditions-file",
     .meaning = kPath,
     .default_value = "seacoral-preconditions.toml",
     .help = "The file that `seacoral assume` writes. It need not exist.",
     .land = Into<&S::project, &S::Project::preconditions_file>},
    {.key = "project.name",
     .help = "A name for the project.",
     .land = Into<&S::project, &S::Project::name>},
    {.key = "project.review-file",
     .meaning = kPath,
     .default_value = "seacoral-review.toml",
     .help = "The file of accepted findings and justified labels. It need not exist.",
     .land = Into<&S::project, &S::Project::review_file>},

    {.key = "run.time",
     .type = kNumber,
     .default_value = "30",
     .help = "Seconds for each entry point, builds aside. With several, the default is 5.",
     .check = IsTime,
     .land = Into<&S::run, &S::Run::time>},
    {.key = "run.total-time",
     .type = kNumber,
     .help = "Seconds for all entry points together. They go where labels are still being decided. "
             "Unset: no limit.",
     .check = IsTime,
     .land = Into<&S::run, &S::Run::total_time>},
    {.key = "run.tools",
     .type = kList,
     .default_value = "*",
     .help = "The analyzers to run: names, or `*` for every one available.",
     .check = IsName,
     .land = Into<&S::run, &S::Run::tools>},
    {.key = "run.strategy",
     .default_value = "adaptive",
     .help = "How analyzers share the time: adaptive, cycle, select, parallel (p), sequential (s), "
             "optimized (o), or an expression over their names with `~>` (then), `//` (side by "
             "side) and parentheses.",
     .check = IsName,
     .land = Into<&S::run, &S::Run::strategy>},
    {.key = "run.test-timeout",
     .type = kNumber,
     .default_value = "1.0",
     .help = "Seconds after which one run of the code under test is a time-out.",
     .check = IsTimeout,
     .land = Into<&S::run, &S::Run::test_timeout>},
    {.key = "run.jobs",
     .type = kInteger,
     .help = "How many entry points are searched at once. Unset: one for each core.",
     .check = IsJobs,
     .land = Into<&S::run, &S::Run::jobs>},
    {.key = "run.shard",
     .help = "`I/N`: work on the I-th of every N entry points only. `seacoral merge` joins the "
             "results.",
     .check = IsShard,
     .land = LandShard},
    {.key = "run.seed",
     .type = kInteger,
     .default_value = "0",
     .help = "The seed of the analyzers' random choices.",
     .check = IsSeed,
     .land = Into<&S::run, &S::Run::seed>},
    {.key = "run.workdir",
     .meaning = kPath,
     .default_value = "_sc",
     .help = "The folder for stored results, builds and logs.",
     .land = Into<&S::run, &S::Run::workdir>},
    {.key = "run.output",
     .meaning = kPath,
     .help = "The folder for the suite and report.json. Unset: `out` in the work folder.",
     .land = Into<&S::run, &S::Run::output>},
    {.key = "run.clean-start",
     .type = kBool,
     .default_value = "false",
     .help = "Search afresh, and drop the generated tests that pass and that nobody has worked on.",
     .land = Into<&S::run, &S::Run::clean_start>},
    {.key = "run.plugin-dirs",
     .type = kList,
     .meaning = kPath,
     .help = "Folders to search for plugins, besides the bundled one and `$SEACORAL_PLUGIN_PATH`.",
     .land = Into<&S::run, &S::Run::plugin_dirs>},

    {.key = "pointer-handling.treat-pointer-as-array",
     .type = kList,
     .help = "Pointers to several elements: `p`, a path such as `x->y` or `argv[_]`, or "
             "`{struct T}.field` for that field of every T.",
     .check = IsName,
     .land = Into<&S::pointers, &S::Pointers::arrays>},
    {.key = "pointer-handling.treat-pointer-as-string",
     .type = kList,
     .help = "Pointers to strings that end in a zero.",
     .check = IsName,
     .land = Into<&S::pointers, &S::Pointers::strings>},
    {.key = "pointer-handling.array-size-mapping",
     .type = kList,
     .help = "Arrays and the integers that hold their lengths, as `pointer:size` or "
             "`{struct T}:pointer:size`.",
     .check = IsName,
     .land = Into<&S::pointers, &S::Pointers::size_mappings>},
    {.key = "pointer-handling.non-null",
     .type = kList,
     .help = "Pointers that are never NULL.",
     .check = IsName,
     .land = Into<&S::pointers, &S::Pointers::non_null>},
    {.key = "pointer-handling.max-ptr-array-length",
     .type = kInteger,
     .help = "The most elements in an input array. Unset: it grows while labels stay unknown.",
     .check = IsBound,
     .land = Into<&S::pointers, &S::Pointers::max_array_length>},
    {.key = "pointer-handling.max-cstring-length",
     .type = kInteger,
     .help = "The most characters in an input string. Unset: it grows while labels stay unknown.",
     .check = IsBound,
     .land = Into<&S::pointers, &S::Pointers::max_string_length>},
    {.key = "pointer-handling.max-non-nil-ptr-depth",
     .type = kInteger,
     .help = "The depth at which input pointers are NULL; parameters and globals are at 0. "
             "Unset: it grows from 3.",
     .check = IsBound,
     .land = Into<&S::pointers, &S::Pointers::max_depth>},
    {.key = "pointer-handling.empty-blocks",
     .type = kBool,
     .default_value = "false",
     .help = "Let any input pointer point to a block of no bytes, as an array may.",
     .land = Into<&S::pointers, &S::Pointers::empty_blocks>},

    {.key = "fixtures.files",
     .type = kList,
     .meaning = kPath,
     .help = "C files that hold the fixtures. They get no labels.",
     .land = Into<&S::fixtures, &S::Fixtures::files>},
    {.key = "fixtures.init",
     .help = "A function `void init(void)` to call before the entry point.",
     .land = Into<&S::fixtures, &S::Fixtures::init>},
    {.key = "fixtures.oracle",
     .help = "A function `int oracle(parameters..., result)` to call after the entry point. "
             "Zero is failure.",
     .land = Into<&S::fixtures, &S::Fixtures::oracle>},
    {.key = "fixtures.seek-oracle-failures",
     .alias = "--seek-oracle-failures",
     .type = kBool,
     .default_value = "false",
     .help = "Report a failing oracle as a finding.",
     .land = Into<&S::fixtures, &S::Fixtures::seek_oracle_failures>},

    {.key = "rte.ignore",
     .type = kList,
     .help = "Kinds of finding that are neither reported nor held against a test.",
     .check = IsName,
     .land = Into<&S::rte, &S::Rte::ignore>},
    {.key = "rte.trust",
     .type = kList,
     .help =
         "Parameters, globals and stubs, or `allocations`, that the code may rely on in ways that "
         "`assume` cannot state. A PRECONDITION that is blamed on one is not reported.",
     .check = IsName,
     .land = Into<&S::rte, &S::Rte::trust>},
    {.key = "rte.time",
     .type = kNumber,
     .default_value = "1",
     .help = "Once every label is decided, the search for runtime errors ends after this many "
             "seconds with nothing new.",
     .check = IsTime,
     .land = Into<&S::rte, &S::Rte::time>},

    {.key = "mutants.enable",
     .type = kBool,
     .default_value = "true",
     .help = "Add tests for the small changes to the code that no test would notice, and report "
             "the share that is noticed.",
     .land = Into<&S::tries_mutants>},

    {.key = "build-tools.clang-path",
     .meaning = kProgram,
     .help = "The Clang that builds the code under test. Unset: the one found when SeaCoral was "
             "built.",
     .land = Into<&S::build_tools, &S::BuildTools::clang>},
    {.key = "build-tools.c-pre-processor-flags",
     .type = kList,
     .meaning = kCompilerFlags,
     .help = "More flags for reading and compiling the sources.",
     .land = Into<&S::build_tools, &S::BuildTools::preprocessor_flags>},
    {.key = "build-tools.ignored-flags",
     .type = kList,
     .help = "Flags of the compilation database, with or without globs, that SeaCoral refuses and "
             "that change nothing in your code. Proofs list them as assumptions.",
     .check = IsName,
     .land = Into<&S::build_tools, &S::BuildTools::ignored_flags>},
    {.key = "build-tools.c-linker-flags",
     .type = kList,
     .meaning = kCompilerFlags,
     .help = "More flags for linking.",
     .land = Into<&S::build_tools, &S::BuildTools::linker_flags>},

    {.key = "eacsl.enable",
     .alias = "--eacsl",
     .type = kBool,
     .default_value = "false",
     .help = "Check the sources' ACSL contracts on each test, with Frama-C's E-ACSL.",
     .land = Into<&S::check_contracts>},

    {.key = "test-runner.custom-tests",
     .type = kList,
     .meaning = kPath,
     .help = "Your own tests: C files, each with a `main`. They run first, and only what they miss "
             "is generated.",
     .land = Into<&S::custom_tests>},

    {.key = "export.split-suite",
     .type = kBool,
     .default_value = "false",
     .help = "Write one file for each test.",
     .land = Into<&S::split_suite>},
    {.key = "export.format",
     .default_value = "plain",
     .help = "The suite's framework: plain (a process for each test), bare (ISO C alone, for a "
             "target), cmocka, unity or gtest.",
     .check = IsFormat,
     .land = Into<&S::format>},

    {.key = "report.enable",
     .alias = "--report",
     .type = kBool,
     .default_value = "false",
     .help = "Write the HTML report, and SARIF, JUnit and Cobertura files.",
     .land = Into<&S::reports, &S::Reports::documents>},
    {.key = "report.output-dir",
     .meaning = kPath,
     .help = "The folder for them. Unset: `report` in the output folder.",
     .land = Into<&S::reports, &S::Reports::folder>},

    {.key = "lcov.enable",
     .alias = "--lcov-report",
     .type = kBool,
     .default_value = "false",
     .help = "Run the exported suite, and write its line, function and branch coverage as an LCOV "
             "file and as genhtml's pages.",
     .land = Into<&S::reports, &S::Reports::lcov>},
    {.key = "lcov.output-directory",
     .meaning = kPath,
     .help = "The folder for them. Unset: `lcov` in the output folder.",
     .land = Into<&S::reports, &S::Reports::lcov_folder>},
    {.key = "lcov.text-report",
     .type = kBool,
     .default_value = "false",
     .help = "Also write the figures of each file as text.",
     .land = Into<&S::reports, &S::Reports::lcov_text>},

    {.key = "test-comp.property",
     .alias = "--test-comp",
     .meaning = kPath,
     .help =
         "A Test-Comp property file. The sources are then a task, and its suite is also written "
         "as XML. This sets the entry point and the criterion.",
     .land = Into<&S::test_comp, &S::TestComp::property>},
    {.key = "test-comp.suite",
     .meaning = kPath,
     .help = "A folder of Test-Comp's XML tests to start from.",
     .land = Into<&S::test_comp, &S::TestComp::suite>},

    // The library prints nothing, so the host reads this one for itself.
    {.key = "logs.console-level",
     .type = kInteger,
     .default_value = "3",
     .help = "What goes to standard error: 0 only what stops the run, 1 errors, 2 warnings, "
             "3 notices and progress, 4 details, 5 debugging.",
     .check = IsLevel},

    Foreign("run.max-validation-concurrency", kInteger),
    Foreign("run.verbose-validation", kBool),
    Foreign("run.force-preprocess", kBool),
    Foreign("run.enable-syntax-check", kBool),
    Foreign("run.display-outcomes", kBool),
    Foreign("build-tools.clangxx-path", kText),
    Foreign("build-tools.ld-path", kText),
    Foreign("build-tools.objcopy-path", kText),
    Foreign("export.malloc-heapside-memory", kBool),
    Foreign("test-runner.max-concurrency", kInteger),
    Foreign("lreplay.enable", kBool),
    Foreign("eacsl.mode", kText),
    Foreign("eacsl.path", kText),
    Foreign("lcov.report-in-logs", kBool),
    Foreign("lcov.include-testsuite", kBool),
    Foreign("lcov.*-path", kText),
    Foreign("report.format", kText),
});

// The sections whose flags do not start with the section's name.
constexpr std::array kMainSections = {"logs", "run", "project", "pointer-handling", "build-tools"};

}  // namespace

std::span<const Declaration> Declarations() { return kDeclarations; }

const Declaration* FindDeclaration(const std::string& key) {
  for (const Declaration& declaration : kDeclarations) {
    if (fnmatch(declaration.key, key.c_str(), 0) == 0) return &declaration;
  }
  return nullptr;
}

Option ToOption(const Declaration& declaration) {
  Option option = {.key = declaration.key,
                   .type = declaration.type,
                   .default_value = declaration.default_value,
                   .help = declaration.help,
                   .inert = declaration.inert};
  const std::string section = SectionOf(option.key);
  const std::string name = NameOf(option.key);
  if (std::ranges::find(kMainSections, section) != kMainSections.end()) {
    option.flags.push_back("--" + name);
  } else if (name.find('*') == std::string::npos) {
    option.flags.push_back(absl::StrCat("--", section, "-", name));
  }
  if (*declaration.alias != '\0') option.flags.emplace_back(declaration.alias);
  return option;
}

std::string SectionOf(absl::string_view key) {
  const size_t dot = key.find('.');
  return dot == absl::string_view::npos ? "" : std::string(key.substr(0, dot));
}

std::string NameOf(absl::string_view key) { return std::string(key.substr(key.find('.') + 1)); }

}  // namespace seacoral
