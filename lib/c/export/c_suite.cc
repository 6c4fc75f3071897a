#include "lib/c/export/c_suite.h"

#include <algorithm>
#include <array>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "lib/c/export/program_files.h"
#include "lib/c/unit/c_text.h"
#include "lib/support/files.h"
#include "lib/support/process.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

constexpr std::array kSupportFiles = {
    "answers.h",    "blocks.c",         "call_log.c",       "call_log.h",     "calls.c",
    "checks.c",     "confine.c",        "contain.c",        "contain.h",      "contain_calls.h",
    "interrupts.c", "life.c",           "main.c",           "programs.cmake", "programs.mk",
    "registers.c",  "register_calls.h", "register_traps.h", "run_forked.c",   "run_in_place.c",
    "runner.h",     "sc_exits.h",       "sc_prelude.h",     "sc_stubs.h",     "sc_suite.c",
    "sc_suite.h",   "stream_state.h",   "streams.c",        "streams.h",      "real_streams.c",
    "write_guard.c"};
// These are copied only if a file names them.
constexpr std::array kRareSupportFiles = {"local_entries.h", "no_assembly.h"};
constexpr std::array kTargetSupportFiles = {"machine.mk",       "on_simulator.c",
                                            "run_on_target.sh", "target_tokens.awk",
                                            "tokens.awk",       "register_calls.awk"};
constexpr absl::Duration kTrialPatience = absl::Minutes(2);

// CMocka and GoogleTest are libraries of the host's.
std::string FormatFor(const Machine& machine, const Settings& settings) {
  const bool needs_host = settings.format == "cmocka" || settings.format == "gtest";
  return needs_host && machine.is_reproduced() ? "plain" : settings.format;
}

class SuiteWriter {
 public:
  SuiteWriter(const std::string& folder, const Machine& machine, const Settings& settings,
              const fs::path& scratch)
      : folder_(folder),
        settings_(settings),
        scratch_(scratch),
        format_(*FindSuiteFormat(FormatFor(machine, settings))),
        dialect_(DialectOf(format_.name)),
        is_cxx_(dialect_.extension != absl::string_view(".c")),
        paths_{settings.project_dir, settings.run.output} {}

  absl::StatusOr<OutputFiles> Run(const std::vector<const TestProgram*>& functions) && {
    // Those that can be written in the framework's idiom, and those that cannot.
    std::array<std::vector<TestProgram>, 2> covering;
    std::vector<TestProgram> failing;
    for (const TestProgram* function : functions) {
      // Nothing outside a function can put its static locals back.
      const bool is_split =
          settings_.split_suite ||
          ((format_.is_in_place || function->machine.is_foreign()) && function->has_static_locals);
      if (!function->tests.empty())
        Add(*function, &TestProgram::tests, is_split, covering[SuitsFramework(*function) ? 0 : 1]);
      if (!function->findings.empty())
        Add(*function, &TestProgram::findings, settings_.split_suite, failing);
    }
    for (const TestProgram& program : covering[0])
      SC_RETURN_IF_ERROR(WriteCovering(program, dialect_));
    for (const TestProgram& program : covering[1])
      SC_RETURN_IF_ERROR(WriteCovering(program, PlainDialect()));
    for (const TestProgram& program : failing) {
      SC_RETURN_IF_ERROR(Write(program, program.findings,
                               {folder_, NameFor("findings_", program, program.findings),
                                FindSuiteFormat("plain"), &PlainDialect()}));
    }
    SC_RETURN_IF_ERROR(AddSupport());
    SC_RETURN_IF_ERROR(AddBuildFiles(folder_, recipes_, files_));
    return std::move(files_);
  }

 private:
  // Puts the function's tests of one kind into the first program that can take them.
  static void Add(TestProgram function, std::vector<CTest> TestProgram::* kind, bool is_split,
                  std::vector<TestProgram>& programs) {
    std::vector<CTest> tests = std::exchange(function.*kind, {});
    function.tests = function.findings = {};
    if (!is_split) {
      function.*kind = std::move(tests);
      const auto takes_it = [&](TestProgram& program) { return program.Join(function); };
      if (std::ranges::none_of(programs, takes_it)) programs.push_back(std::move(function));
      return;
    }
    for (CTest& test : tests) {
      TestProgram& alone = programs.emplace_back(function);
      alone.linking = alone.function = test.name;
      alone.*kind = {std::move(test)};
    }
  }

  std::string NameFor(const std::string& prefix, const TestProgram& program,
                      const std::vector<CTest>& tests) {
    const std::string first = prefix + Identifier(fs::path(program.file).stem());
    const bool is_alone = program.function == tests.front().name;
    std::string name =
        !is_alone ? first : prefix + program.function.substr(program.function.find('_') + 1);
    if (!is_alone && names_.contains(name))
      absl::StrAppend(&name, "_", Identifier(program.function));
    while (!names_.insert(name).second) name += "_too";
    return name;
  }

  // Whether Clang accepts the file of tests in this form.
  bool Compiles(const TestProgram& program, const Dialect& dialect, bool uses_headers) const {
    OutputFiles files;
    const ProgramForm form = {
        "trial", "tests", &format_, &dialect, uses_headers, IsInPlace(dialect), true};
    const absl::StatusOr<Recipe> recipe =
        WriteProgram(program, program.tests, form, {paths_.project, scratch_}, files);
    if (!recipe.ok()) return false;
    const Recipe::File& tests = recipe->files.front();
    Command command = {.arguments = {settings_.build_tools.clang, "-fsyntax-only", tests.path,
                                     "-I" + (PrivateDirectory() / "suite").string(),
                                     "-I" + (PrivateDirectory() / "include").string()},
                       .directory = scratch_};
    std::ranges::copy(program.machine.reading_flags, std::back_inserter(command.arguments));
    std::ranges::remove_copy(tests.flags, std::back_inserter(command.arguments), "-w");
    if (uses_headers) {
      command.arguments.insert(command.arguments.end(),
                               {"-Werror=implicit-function-declaration", "-Werror=visibility",
                                "-Werror=incompatible-pointer-types", "-Werror=vla-extension",
                                "-Werror=c99-extensions", "-Werror=undefined-internal"});
    }
    if (!WriteFile(scratch_ / tests.path, files[tests.path]).ok()) return false;
    const absl::StatusOr<Completed> run = RunToEnd(command, kTrialPatience);
    return run.ok() && run->exit.ok();
  }

  bool IsInPlace(const Dialect& dialect) const {
    return format_.is_in_place || &dialect != &PlainDialect();
  }

  // A framework's own tests share a process, where a host has no reason to give up isolation.
  bool SuitsFramework(const TestProgram& function) const {
    if (IsInPlace(dialect_) && !format_.is_in_place &&
        (function.has_static_locals || !function.stays_in_process))
      return false;
    if (!is_cxx_) return true;
    const auto changes_layouts = [](const std::string& flag) {
      return flag.starts_with("-f") || flag.starts_with("-m");
    };
    return !function.headers.empty() && function.home.before.empty() &&
           std::ranges::none_of(function.home.flags, changes_layouts) &&
           std::ranges::all_of(function.tests,
                               [](const CTest& test) { return test.elsewhere.empty(); }) &&
           Compiles(function, dialect_, true);
  }

  absl::Status WriteCovering(const TestProgram& program, const Dialect& wanted) {
    ProgramForm form = {folder_, NameFor("test_", program, program.tests), &format_, &wanted};
    // Ceedling would link the source of a header that a test includes, a second time.
    form.uses_headers = (is_cxx_ && &wanted == &dialect_) ||
                        (&wanted != &DialectOf("unity") && !program.headers.empty() &&
                         Compiles(program, wanted, true));
    // The source may have names of its own that the framework's header also has.
    if (!form.uses_headers && &wanted != &PlainDialect() && !Compiles(program, wanted, false))
      form.dialect = &PlainDialect();
    form.is_in_place = IsInPlace(*form.dialect);
    return Write(program, program.tests, form);
  }

  absl::Status Write(const TestProgram& program, const std::vector<CTest>& tests,
                     const ProgramForm& form) {
    SC_ASSIGN_OR_RETURN(recipes_.emplace_back(),
                        WriteProgram(program, tests, form, paths_, files_));
    return absl::OkStatus();
  }

  absl::Status AddLibcHeaders() {
    const fs::path root = PrivateDirectory() / "target_headers";
    for (std::error_code error;
         const auto& entry : fs::recursive_directory_iterator(root / "libc", error)) {
      if (entry.path().extension() != ".h") continue;
      SC_ASSIGN_OR_RETURN(files_[kSupportFolder + entry.path().lexically_relative(root).string()],
                          ReadFile(entry));
    }
    return absl::OkStatus();
  }

  absl::Status AddSupport() {
    std::set<std::string> names(kSupportFiles.begin(), kSupportFiles.end());
    names.insert({format_.main, format_.library_source, format_.header});
    names.erase("");
    for (const char* name : kRareSupportFiles) {
      const auto names_it = [&](const auto& file) { return absl::StrContains(file.second, name); };
      if (std::ranges::any_of(files_, names_it)) names.insert(name);
    }
    for (const Recipe& recipe : recipes_) {
      if (recipe.machine.is_foreign())
        names.insert(kTargetSupportFiles.begin(), kTargetSupportFiles.end());
      if (!recipe.machine.libc.empty()) SC_RETURN_IF_ERROR(AddLibcHeaders());
      for (const Recipe::File& file : recipe.files) {
        if (!file.replaced.empty()) names.insert("replace.awk");
      }
    }
    for (const std::string& name : names) {
      SC_ASSIGN_OR_RETURN(files_[kSupportFolder + name],
                          ReadFile(PrivateDirectory() / "suite" / name));
    }
    for (const std::string name : {"seacoral/annots.h", "seacoral/custom-labels.h"}) {
      SC_ASSIGN_OR_RETURN(files_[name], ReadFile(PrivateDirectory() / "include" / name));
    }
    return absl::OkStatus();
  }

  const std::string& folder_;
  const Settings& settings_;
  const fs::path& scratch_;
  const SuiteFormat& format_;
  const Dialect& dialect_;
  const bool is_cxx_;
  const SuitePaths paths_;
  std::set<std::string> names_;  // Of the programs.
  std::vector<Recipe> recipes_;
  OutputFiles files_;
};

}  // namespace

absl::StatusOr<OutputFiles> WriteCSuite(const std::string& folder, const SuiteParts& parts,
                                        const Settings& settings, const fs::path& scratch) {
  // In the order of the source.
  std::multimap<std::pair<std::string, uint32_t>, const TestProgram*> by_place;
  for (const auto& part : parts) {
    const auto& function = static_cast<const TestProgram&>(*part);
    by_place.emplace(std::pair(function.file, function.line), &function);
  }
  std::vector<const TestProgram*> functions;
  functions.reserve(parts.size());
  for (const auto& [place, function] : by_place) functions.push_back(function);
  return SuiteWriter(folder, functions.empty() ? Machine() : functions.front()->machine, settings,
                     scratch)
      .Run(functions);
}

}  // namespace seacoral
