#include "lib/results/run/run.h"

#include <optional>

#include "absl/strings/str_cat.h"
#include "lib/engine/language/stems.h"
#include "lib/results/advice/advice.h"
#include "lib/results/advice/steps.h"
#include "lib/results/committed/output_folder.h"
#include "lib/results/committed/reviews.h"
#include "lib/results/overall/causes.h"
#include "lib/results/overall/totals.h"
#include "lib/results/report/lcov.h"
#include "lib/results/report/sanitizer_messages.h"
#include "lib/results/run/new_tests.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

constexpr char kTracefile[] = "coverage.info";

// Gives the functions that have moved their tests and reviews. Returns the renames that are to be
// written.
Renames FollowMoves(const SuiteUpdate& update, const UpdatedSuites& results, TestData& data,
                    Reviews& reviews) {
  const Pass& pass = update.pass;
  std::map<OldNames::Function, std::string> moved;
  Renames renames;
  for (const auto& [index, stem] : update.moves.old_stems) {
    const UnitInfo& unit = pass.project.units()[index];
    const bool goes = update.MovesTestData() && results.settled.contains(index);
    data.Adopt(stem, goes ? unit.stem : stem);
    if (!results.settled.contains(index)) continue;
    moved[{unit.file, unit.function}] = stem;
    if (goes && update.moves.renames.contains(FunctionOfStem(stem)))
      renames[FunctionOfStem(stem)] = unit.function;
    pass.observer.on_log(
        Level::kNotice,
        absl::StrCat("the tests of ", kTestDataFolder, "/", stem, ".toml are those of ",
                     Quoted(unit.function), " in ", unit.file, " now",
                     goes ? ", and have moved" : "; `seacoral accept' moves them"));
  }
  reviews.Follow(moved, results.report);
  return renames;
}

absl::Status JoinSuites(const SuiteUpdate& update, const SuiteFolder& suites,
                        UpdatedSuites& results) {
  std::set<std::string> living = update.data.stems();
  for (const auto& [stem, orphan] : update.data.orphans()) living.erase(stem);
  for (const auto& [unit, stem] : update.moves.old_stems) living.erase(stem);
  std::set<std::string> changed;
  for (const auto& [stem, files] : results.test_data) {
    if (files.contains(".toml")) changed.insert(stem);
  }
  const Pass& pass = update.pass;
  return suites.Join(pass.project, pass.settings, pass.folder.scratch() / "suites", living, changed,
                     results.suites);
}

Provenance ProvenanceOf(const Project& project, const std::vector<Tool>& tools) {
  Provenance provenance = project.provenance();
  provenance.tools.insert(provenance.tools.begin(), "SeaCoral " + Version());
  for (const Tool& tool : tools) {
    if (!tool.unavailable.empty()) continue;
    provenance.tools.push_back(absl::StrCat(tool.name, " ", tool.version,
                                            tool.program.empty() ? "" : ", with ", tool.program));
  }
  return provenance;
}

absl::StatusOr<LineCoverage> WriteLineCoverage(const Pass& pass, const SourceIndex& sources,
                                               UpdatedSuites& results) {
  const Settings& settings = pass.settings;
  const std::filesystem::path& folder = settings.reports.lcov_folder;
  Report& report = results.report;
  std::vector<std::string> troubles;
  SC_ASSIGN_OR_RETURN(
      LineCoverage coverage,
      MeasureSuites(pass.project, results.suites.PartsByFolder(), settings,
                    pass.folder.scratch() / "lcov", sources, pass.cancel, troubles));
  for (const std::string& trouble : troubles) pass.observer.on_log(Level::kWarning, trouble);
  OutputFiles files = {{kTracefile, WriteLcov(coverage, report, settings.project_dir)}};
  if (settings.reports.lcov_text) files["coverage.txt"] = WriteLcovText(coverage, report);
  SC_RETURN_IF_ERROR(WriteOutput(folder, files));
  for (const auto& [name, text] : files) report.documents.push_back(folder / name);
  const absl::Status pages = coverage.empty() ? absl::NotFoundError("no test has run")
                                              : RunGenhtml(folder / kTracefile, report,
                                                           pass.folder.scratch(), pass.cancel);
  if (pages.ok()) {
    report.documents.push_back(folder / "html/index.html");
  } else {
    pass.observer.on_log(
        Level::kWarning,
        absl::StrCat("genhtml, of the package lcov, wrote no pages: ", pages.message()));
  }
  return coverage;
}

// Writes what report.enable and lcov.enable ask for, and lists it in the report.
absl::Status WriteReports(const Pass& pass, SourceIndex& sources, UpdatedSuites& results) {
  const Settings& settings = pass.settings;
  std::optional<LineCoverage> measured;
  if (settings.reports.lcov && !results.report.cancelled) {
    SC_ASSIGN_OR_RETURN(measured, WriteLineCoverage(pass, sources, results));
  }
  if (!settings.reports.documents) return absl::OkStatus();
  Material material = {.report = results.report,
                       .title = settings.project.name.empty()
                                    ? settings.project_dir.filename().string()
                                    : settings.project.name,
                       .sources = sources,
                       .code = results.code,
                       .measured = measured.has_value() ? &*measured : nullptr,
                       .arguments = CommandArguments(settings)};
  if (!results.report.cancelled) {
    SC_ASSIGN_OR_RETURN(
        material.messages,
        SanitizerMessages(pass.project, results.report, results.suites.PartsByFolder(), settings,
                          pass.folder.scratch() / "findings", pass.cancel));
  }
  OutputFiles files;
  for (const Document& document : kDocuments) {
    SC_ASSIGN_OR_RETURN(files[document.name], document.write(material));
    results.report.documents.push_back(settings.reports.folder / document.name);
  }
  return WriteOutput(settings.reports.folder, files);
}

}  // namespace

absl::StatusOr<Report> RunProject(const ProjectRun& run) {
  const Project& project = run.project;
  const Settings& settings = run.settings;
  WorkFolder& folder = run.folder;
  SourceIndex sources(settings.project_dir, project.definitions());
  SC_ASSIGN_OR_RETURN(Reviews reviews, Reviews::Read(settings.project.review_file, sources));
  SC_ASSIGN_OR_RETURN(TestData data, TestData::Survey(project, settings));
  Observer observer = run.observer;
  observer.on_log = [&](Level level, const std::string& text) {
    folder.Log(level, text);
    if (run.observer.on_log) run.observer.on_log(level, text);
  };
  Provers provers(run.tools);
  provers.Learn(data.refutations());
  SC_ASSIGN_OR_RETURN(const Moves moves, FindMoves(project, settings, data, folder, run.cancel));
  if (!run.new_tests.empty()) {
    SC_RETURN_IF_ERROR(WriteNewTests(run, data, moves));
    SC_ASSIGN_OR_RETURN(data, TestData::Survey(project, settings));
  }
  std::vector<size_t> units = project.callees_first();
  std::erase_if(units, [&](size_t unit) { return !IsInShard(unit, settings); });
  SuiteUpdate update = {{project, settings, run.plan, provers, units, observer, folder, run.cancel},
                        run.purpose,
                        nullptr,
                        data,
                        moves};
  if (run.acceptance != nullptr) update.consent = std::bind_front(&Acceptance::Of, run.acceptance);
  SC_ASSIGN_OR_RETURN(UpdatedSuites results, UpdateSuites(update));
  Report& report = results.report;
  report.provenance = ProvenanceOf(project, run.tools);
  AddTotals(project, settings, sources, report);
  const Renames renames = FollowMoves(update, results, data, reviews);
  data.RetireOrphans(project, report.cancelled ? nullptr : update.consent, report);
  reviews.ApplyTo(report, data.UnchosenOrphans());
  JoinByCause(report);
  AddAdvice(project, settings, report);
  if (!results.has_output && report.retired.empty() && report.removed.empty())
    return std::move(report);

  const SuiteFolder suites(settings.run.output);
  SC_RETURN_IF_ERROR(AddOtherSuites(update, run.read_project, suites, results));
  SC_RETURN_IF_ERROR(JoinSuites(update, suites, results));
  SC_RETURN_IF_ERROR(CheckOutput(settings.run.output, results.suites.files));
  if (run.acceptance != nullptr) {
    SC_ASSIGN_OR_RETURN(const std::string outcome, run.acceptance->Outcome(report));
    observer.on_log(Level::kNotice, outcome);
  }
  for (auto& [stem, files] : results.test_data) {
    for (auto& [extension, text] : files) data.Set(stem, extension, std::move(text));
  }
  report.output = settings.run.output;
  SC_ASSIGN_OR_RETURN(results.suites.files[kReportFile], ToJson(report));
  if (update.MovesTestData()) SC_RETURN_IF_ERROR(reviews.SaveIfChanged());
  SC_RETURN_IF_ERROR(data.Write(renames));
  SC_RETURN_IF_ERROR(suites.Write(project, results.suites, data.stems()));
  folder.Log(Level::kInfo, "wrote " + report.output.string());
  SC_RETURN_IF_ERROR(WriteReports(update.pass, sources, results));
  return std::move(report);
}

}  // namespace seacoral
