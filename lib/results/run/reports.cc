#include "lib/results/run/reports.h"

#include <optional>

#include "absl/strings/str_cat.h"
#include "lib/results/committed/output_folder.h"
#include "lib/results/report/lcov.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

constexpr char kTracefile[] = "coverage.info";

absl::StatusOr<LineCoverage> WriteLineCoverage(const Pass& pass, const SourceIndex& sources,
                                               UpdatedSuites& results) {
  const Settings& settings = pass.settings;
  const std::filesystem::path& folder = settings.reports.lcov_folder;
  Report& report = results.report;
  std::vector<std::string> troubles;
  SC_ASSIGN_OR_RETURN(LineCoverage coverage,
                      MeasureSuites(settings, {results.folders.begin(), results.folders.end()},
                                    sources, pass.cancel, troubles));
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

}  // namespace

absl::Status WriteReports(const Pass& pass, SourceIndex& sources, UpdatedSuites& results) {
  const Settings& settings = pass.settings;
  std::optional<LineCoverage> measured;
  if (settings.reports.lcov && !results.report.cancelled) {
    SC_ASSIGN_OR_RETURN(measured, WriteLineCoverage(pass, sources, results));
  }
  if (!settings.reports.documents) return absl::OkStatus();
  const Material material = {.report = results.report,
                             .version = Version(),
                             .title = settings.project.name.empty()
                                          ? settings.project_dir.filename().string()
                                          : settings.project.name,
                             .sources = sources,
                             .code = results.code,
                             .measured = measured.has_value() ? &*measured : nullptr};
  OutputFiles files;
  for (const Document& document : kDocuments) {
    SC_ASSIGN_OR_RETURN(files[document.name], document.write(material));
    results.report.documents.push_back(settings.reports.folder / document.name);
  }
  return WriteOutput(settings.reports.folder, files);
}

}  // namespace seacoral
