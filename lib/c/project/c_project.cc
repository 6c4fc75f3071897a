#include "lib/c/project/c_project.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lib/c/contracts/contracts.h"
#include "lib/c/contracts/frama_c.h"
#include "lib/c/export/build_files.h"
#include "lib/c/export/c_suite.h"
#include "lib/c/export/test_case.h"
#include "lib/c/program/criteria/criterion.h"
#include "lib/c/program/program.h"
#include "lib/c/unit/c_unit.h"
#include "lib/c/unit/call_graph.h"
#include "lib/c/unit/entry_points.h"
#include "lib/c/unit/invariants.h"
#include "lib/c/unit/libraries.h"
#include "lib/c/unit/step_catalog.h"
#include "lib/engine/language/stems.h"
#include "lib/support/file_digests.h"
#include "lib/support/files.h"
#include "lib/support/pattern.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

// The line of a compiler's output that says what is wrong.
std::string FirstError(const std::string& text) {
  const size_t error = text.find("error: ");
  const size_t start = error == std::string::npos ? 0 : text.rfind('\n', error) + 1;
  return text.substr(start, text.find('\n', start) - start);
}

// What the units that replace the same functions have in common.
struct Common {
  Common(const Program& program, std::set<std::string> replaced)
      : linkage(program, std::move(replaced)), steps(linkage) {}

  const Linkage linkage;
  const StepCatalog steps;
};

Settings ForMutants(Settings settings) {
  settings.project.criteria = {kMutants};
  settings.check_contracts = false;
  settings.custom_tests.clear();
  return settings;
}

class CProject : public Project {
 public:
  explicit CProject(const Settings& settings) : settings_(settings) {}

  const Settings& settings() const { return settings_; }

  absl::Status Read() {
    const Settings::Project& project = settings_.project;
    if (settings_.check_contracts) SC_RETURN_IF_ERROR(FindEAcsl().status());
    const bool is_single = !project.entrypoint.empty();
    options_ = {.files = project.files,
                .chosen = project.chosen_files,
                .fixtures = settings_.fixtures.files,
                .criteria = project.criteria,
                .entrypoint = FunctionNamed(project.entrypoint),
                .assumptions = is_single ? project.assume : Settings::Names(),
                .project_dir = settings_.project_dir,
                .keeps_going = !is_single || !project.compile_commands.empty(),
                .jobs = settings_.run.jobs};
    SC_ASSIGN_OR_RETURN(notices_, ReadBuilds(settings_, options_));
    SC_ASSIGN_OR_RETURN(program_, ReadProgram(options_));
    ResolveFolderNames(program_, settings_);
    if (project.entrypoint.empty()) options_.assumptions.clear();
    whole_ = std::make_shared<Common>(program_, std::set<std::string>());
    linkage_ = &whole_->linkage;
    linked_ = LinkedFunctions(*linkage_, settings_);
    absl::StatusOr<std::vector<Symbol>> entries = FindEntryPoints(*linkage_, settings_, &warnings_);
    if (!entries.ok()) return Blame(entries.status());
    entries_ = *std::move(entries);
    NoteUnread();
    DescribeUnits();
    DescribeSources();
    AssignStems();
    return absl::OkStatus();
  }

  absl::StatusOr<std::unique_ptr<UnitUnderTest>> Outline(size_t unit,
                                                         const Settings& settings) const override {
    return UnitUnderTestFor(settings, {.entry = entries_[unit], .outline_only = true});
  }

  absl::StatusOr<std::unique_ptr<UnitUnderTest>> Make(size_t unit,
                                                      const Settings& settings) const override {
    return UnitUnderTestFor(settings, {.entry = entries_[unit], .siblings = entries_});
  }

  absl::StatusOr<std::unique_ptr<UnitUnderTest>> MakeMutants(
      size_t unit, const Settings& settings) const override {
    // Only coverage counts in Test-Comp.
    if (!settings.test_comp.property.empty()) return nullptr;
    std::call_once(mutants_once_, [&] {
      mutants_ = std::make_unique<CProject>(ForMutants(settings_));
      mutants_status_ = mutants_->Read();
    });
    SC_RETURN_IF_ERROR(mutants_status_);
    if (!std::ranges::equal(units_, mutants_->units(), {}, &UnitInfo::name, &UnitInfo::name))
      return absl::AbortedError("the sources have changed since they were read");
    return mutants_->Make(unit, ForMutants(settings));
  }

  absl::StatusOr<OutputFiles> JoinSuites(const std::string& folder, const SuiteParts& parts,
                                         const Settings& settings,
                                         const std::filesystem::path& scratch) const override {
    return WriteCSuite(folder, parts, settings, scratch);
  }

  std::string ChoiceOfFinding(const UnitInfo& unit, const std::string& test) const override {
    return absl::StrCat("SUITES=", FolderOfStem(unit.stem), " FINDING=", test);
  }

  TestCase CaseOf(const TestText& text) const override {
    return CaseOfLines(OneValuePerLine(text));
  }

  OutputFiles Index(const SuiteList& suites) const override { return WriteCMakeLists(suites); }

 private:
  // A function that cannot be found is likely to be in a file that cannot be read.
  absl::Status Blame(const absl::Status& status) const {
    if (!absl::IsNotFound(status) || program_.unread.empty()) return status;
    if (program_.unread.size() == 1) return absl::InvalidArgumentError(program_.unread[0].reason);
    std::string text = absl::StrCat(status.message(), "\nThese errors may be why:");
    for (const UnreadFile& file : program_.unread)
      absl::StrAppend(&text, "\n", FirstError(file.reason));
    return absl::InvalidArgumentError(text);
  }

  void NoteUnread() {
    const Settings::Project& project = settings_.project;
    for (const UnreadFile& file : program_.unread) {
      const std::string name = DisplayPath(file.path, settings_.project_dir);
      missed_files_.push_back(name);
      const auto names_it = [&](const std::string& pattern) { return MatchesFile(pattern, name); };
      const auto may_name_it = [&](const std::string& pattern) {
        return MatchesFunction(pattern, name, FunctionNamed(pattern));
      };
      if (std::ranges::any_of(project.exclude, names_it)) continue;
      warnings_.push_back(absl::StrCat(Quoted(name), " is left out: ", FirstError(file.reason)));
      if (file.is_given && project.entrypoint.empty() &&
          (project.selection.empty() || std::ranges::any_of(project.selection, may_name_it))) {
        unread_.push_back({name, file.reason});
      }
    }
  }

  void DescribeUnits() {
    const CallGraph graph(*linkage_, entries_);
    callees_first_ = graph.CalleesFirst();
    for (size_t i = 0; i < entries_.size(); ++i) {
      const Function& function = linkage_->function(entries_[i]);
      units_.push_back({.name = UnitName(*linkage_, settings_, entries_[i]),
                        .function = function.name,
                        .file = DisplayPath(function.place.file, settings_.project_dir),
                        .line = function.place.line,
                        .is_only = !settings_.project.entrypoint.empty(),
                        .callers = graph.CallersOf(i),
                        .only_callers = graph.OnlyCallersOf(i)});
    }
  }

  void DescribeSources() {
    const auto shown = [&](const std::filesystem::path& path) {
      return DisplayPath(path, settings_.project_dir);
    };
    std::map<std::string, std::vector<std::string>> flags;
    for (const SourceFile& file : program_.files) {
      for (const std::filesystem::path& path : file.user_files) flags[shown(path)];
      flags[shown(file.path)] = file.flags;
      texts_.insert(file.texts.begin(), file.texts.end());
      for (const Function& function : file.functions) {
        if (file.is_fixture || function.is_system) continue;
        const std::string home = shown(function.place.file);
        const auto digests = file.digests.find(function.name);
        const std::string wording = digests != file.digests.end() ? digests->second.wording : "";
        definitions_[{home, function.name}] = {function.place.line, function.last_line,
                                               wording.empty() ? "none" : Digest(wording), wording,
                                               function.flow};
      }
    }
    for (auto& [name, own] : flags) {
      const absl::StatusOr<std::string> text = ReadFile(settings_.project_dir / name);
      if (text.ok()) provenance_.sources.push_back({name, Sha256(*text), std::move(own)});
    }
    provenance_.tools = {absl::StrCat("Clang ", ClangVersion(), ", building with ",
                                      settings_.build_tools.clang.string())};
    provenance_.criteria = settings_.project.criteria;
    std::set<std::string> targets;
    std::set<std::string> data_models;
    for (const Symbol entry : entries_) {
      const Machine& machine = linkage_->file(entry).machine;
      if (machine.is_foreign()) targets.insert(machine.name);
      data_models.insert(DataModel(machine));
    }
    provenance_.target = absl::StrJoin(targets, ", ");
    provenance_.data_model = absl::StrJoin(data_models, ". ");
  }

  // Assumptions are parsed where the entry point is, and fixtures may clash with another unit's. So
  // a unit that has its own needs a program of its own.
  absl::StatusOr<Program> ProgramFor(Symbol entry, const Settings& settings) const {
    const SourceFile& home = linkage_->file(entry);
    ProgramOptions options = options_;
    options.entrypoint = linkage_->function(entry).name;
    options.assumptions = settings.project.assume;
    options.fixtures = settings.fixtures.files;
    options.only = home.path;
    options.keeps_going = false;
    SC_ASSIGN_OR_RETURN(Program reread, ReadProgram(options));
    Program program = {.unread = program_.unread};
    std::ranges::remove_copy_if(program_.files, std::back_inserter(program.files),
                                &SourceFile::is_fixture);
    if (reread.files.empty() || reread.files[0].functions.size() != home.functions.size()) {
      return absl::AbortedError(home.path.string() + " has changed since it was read");
    }
    program.files[entry.file] = std::move(reread.files[0]);
    std::move(reread.files.begin() + 1, reread.files.end(), std::back_inserter(program.files));
    return program;
  }

  // Nearly all units replace the same functions, or none.
  std::shared_ptr<const Common> CommonWithout(std::set<std::string> replaced) const {
    if (replaced.empty()) return whole_;
    const std::scoped_lock lock(mutex_);
    if (stubbed_ == nullptr || stubbed_->linkage.replaced() != replaced) {
      stubbed_ = std::make_shared<Common>(program_, std::move(replaced));
    }
    return stubbed_;
  }

  absl::StatusOr<CUnit> UnitFor(Settings settings, UnitChoice choice) const {
    SC_ASSIGN_OR_RETURN(const Settings::Names invariants,
                        AssumptionsFor(*linkage_, choice.entry, settings.project.invariants));
    settings.project.assume.insert(settings.project.assume.begin(), invariants.begin(),
                                   invariants.end());
    std::set<std::string> replaced = ReplacedFor(*linkage_, settings, choice.entry);
    choice.linked = linked_;
    if (settings.project.assume == options_.assumptions &&
        settings.fixtures.files == options_.fixtures) {
      const std::shared_ptr<const Common> common = CommonWithout(std::move(replaced));
      choice.steps = &common->steps;
      return MakeCUnit(common->linkage, settings, choice);
    }
    SC_ASSIGN_OR_RETURN(const Program program, ProgramFor(choice.entry, settings));
    return MakeCUnit(Linkage(program, std::move(replaced)), settings, choice);
  }

  absl::StatusOr<std::unique_ptr<UnitUnderTest>> UnitUnderTestFor(const Settings& settings,
                                                                  const UnitChoice& choice) const {
    SC_ASSIGN_OR_RETURN(CUnit made, UnitFor(settings, choice));
    if (settings.check_contracts && !choice.outline_only) {
      const auto remake = [&](const Settings& guided) { return UnitFor(guided, choice); };
      SC_ASSIGN_OR_RETURN(made, WithContracts(std::move(made), settings, remake));
    }
    return MakeCUnitUnderTest(std::move(made), settings);
  }

  Settings settings_;
  ProgramOptions options_;
  Program program_;
  std::shared_ptr<const Common> whole_;
  const Linkage* linkage_ = nullptr;
  std::set<std::string> linked_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const Common> stubbed_;
  std::vector<Symbol> entries_;
  // The same project with its mutants, which is read when they are first wanted.
  mutable std::once_flag mutants_once_;
  mutable std::unique_ptr<CProject> mutants_;
  mutable absl::Status mutants_status_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Project>> ReadCProject(Settings& settings) {
  auto project = std::make_unique<CProject>(settings);
  SC_RETURN_IF_ERROR(project->Read());
  settings = project->settings();
  return project;
}

}  // namespace seacoral
