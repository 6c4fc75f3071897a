#include "seacoral/campaign.h"

#include <sys/eventfd.h>

#include <algorithm>
#include <cerrno>
#include <functional>
#include <map>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "lib/api/acceptance.h"
#include "lib/api/config_impl.h"
#include "lib/api/languages.h"
#include "lib/api/other_suites.h"
#include "lib/api/output_folder.h"
#include "lib/api/pass.h"
#include "lib/api/project.h"
#include "lib/api/reports.h"
#include "lib/api/suite_folder.h"
#include "lib/api/test_data.h"
#include "lib/api/work_folder.h"
#include "lib/campaign/search.h"
#include "lib/campaign/strategy.h"
#include "lib/lifecycle/parcel.h"
#include "lib/lifecycle/reviews.h"
#include "lib/lifecycle/stems.h"
#include "lib/report/report_json.h"
#include "lib/support/files.h"
#include "lib/support/pattern.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "lib/test_comp/task.h"

namespace seacoral {
namespace {

constexpr char kReportFile[] = "report.json";

// Gives the functions that have moved their tests and reviews. Returns the renames that are to be
// written.
Renames FollowMoves(const Pass& pass, const PassResults& results, TestData& data,
                    Reviews& reviews) {
  std::map<OldNames::Function, std::string> moved;
  Renames renames;
  for (const auto& [index, stem] : pass.moves.old_stems) {
    const UnitInfo& unit = pass.project.units()[index];
    const bool goes = MovesTestData(pass) && results.settled.contains(index);
    data.Adopt(stem, goes ? unit.stem : stem);
    if (!results.settled.contains(index)) continue;
    moved[{unit.file, unit.function}] = stem;
    if (goes && pass.moves.renames.contains(FunctionOfStem(stem)))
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

}  // namespace

class Campaign::Impl {
 public:
  Impl(Settings settings, std::optional<Tool> supplier, Plan plan, std::vector<Tool> tools,
       Observer observer)
      : settings_(std::move(settings)),
        supplier_(std::move(supplier)),
        plan_(std::move(plan)),
        tools_(std::move(tools)),
        observer_(std::move(observer)) {}

  absl::Status ReadSources() {
    if (!cancel_.valid()) return SystemError("make an event descriptor");
    for (const std::string& notice : settings_.notices) Remark(Level::kNotice, notice);
    for (const Tool& tool : plan_.missed) {
      Remark(Level::kNotice, absl::StrCat("the analyzer ", Quoted(tool.name), " is unavailable: ",
                                          tool.unavailable.substr(0, tool.unavailable.find('\n'))));
    }
    SC_ASSIGN_OR_RETURN(project_, ReadProject(settings_));
    for (const std::string& notice : project_->notices()) Remark(Level::kNotice, notice);
    for (const std::string& warning : project_->warnings()) Remark(Level::kWarning, warning);
    return OutlineUnits();
  }

  const Report& Labels() const { return outline_; }

  absl::StatusOr<std::string> AddReview(const std::string& subject, const Review& review) const {
    SourceIndex sources(settings_.project_dir, project_->definitions());
    SC_ASSIGN_OR_RETURN(Reviews reviews, Reviews::Read(settings_.project.review_file, sources));
    const absl::StatusOr<Report> report = LoadReport(settings_.run.output / kReportFile);
    if (!report.ok())
      return absl::FailedPreconditionError(
          absl::StrCat(report.status().message(), "; generate or replay first"));
    return reviews.Add(*report, subject, review);
  }

  absl::Status Import(const std::string& results) const {
    SC_ASSIGN_OR_RETURN(const auto folder, WorkFolder::Open(settings_.run.workdir));
    return MergeParcel(results, settings_, folder->scratch() / "import");
  }

  absl::StatusOr<Report> Perform(Purpose purpose, Acceptance* acceptance = nullptr) {
    const absl::Cleanup forget_cancel = [&] {
      eventfd_t count = 0;
      eventfd_read(cancel_.get(), &count);
    };
    // These files show a clash before any time is spent.
    SC_RETURN_IF_ERROR(CheckOutput(settings_.run.output, {{kReportFile, ""}, {"Makefile", ""}}));
    SC_ASSIGN_OR_RETURN(const auto folder, WorkFolder::Open(settings_.run.workdir));
    log_file_ = folder->log_file();
    const std::vector<UnitInfo>& units = project_->units();
    folder->Log(Level::kInfo,
                absl::StrCat("SeaCoral ", Version(), " on ",
                             units.size() == 1 ? Quoted(units[0].name)
                                               : absl::StrCat(units.size(), " functions"),
                             ", seed ", settings_.run.seed, ", plan: ", plan_.root.ToString()));
    for (const auto& [level, text] : remarks_) folder->Log(level, text);
    absl::StatusOr<Report> report = PerformIn(*folder, purpose, acceptance);
    if (!report.ok()) folder->Log(Level::kError, std::string(report.status().message()));
    return report;
  }

  void Cancel() const {
    const int interrupted = errno;  // This may be a signal handler.
    eventfd_write(cancel_.get(), 1);
    errno = interrupted;
  }

  const Settings& settings() const { return settings_; }
  const std::filesystem::path& log_file() const { return log_file_; }

 private:
  absl::StatusOr<std::unique_ptr<Project>> ReadProject(Settings& settings) const {
    return supplier_.has_value() ? ReadServedProject(settings, *supplier_) : ReadCProject(settings);
  }

  // Said once, before there is a log, and repeated at the head of each log.
  void Remark(Level level, const std::string& text) {
    remarks_.emplace_back(level, text);
    if (observer_.on_log) observer_.on_log(level, text);
  }

  absl::Status OutlineUnits() {
    const std::vector<UnitInfo>& units = project_->units();
    std::map<std::string, size_t> counts;
    absl::Status first_failure;
    size_t made = 0;
    for (size_t i = 0; i < units.size(); ++i) {
      const auto subject = project_->Outline(i, SettingsFor(settings_, units[i]));
      outline_.units.push_back(BlankReport(units[i], subject));
      first_failure.Update(subject.status());
      if (!subject.ok()) continue;
      ++made;
      for (const std::string& warning : (*subject)->warnings()) {
        // A name that is set for all units need not fit each of them.
        const bool is_only = units.size() == 1;
        Remark(is_only || HasOwnSettings(units[i]) ? Level::kWarning : Level::kInfo,
               is_only ? warning : absl::StrCat(units[i].name, ": ", warning));
        if (!is_only) ++counts[warning.substr(0, warning.find("; did you mean"))];
      }
    }
    if (made == 0) return first_failure;
    for (const auto& [warning, count] : counts) {
      if (count >= made) Remark(Level::kWarning, warning);
    }
    SourceIndex sources(settings_.project_dir, project_->definitions());
    Complete(*project_, settings_, sources, outline_);
    return absl::OkStatus();
  }

  bool HasOwnSettings(const UnitInfo& unit) const {
    return std::ranges::any_of(settings_.overrides, [&](const Settings::Override& own) {
      return NamesOneFunction(own.pattern) &&
             MatchesFunction(own.pattern, unit.file, unit.function);
    });
  }

  Provenance Origins() const {
    Provenance provenance = project_->provenance();
    provenance.tools.insert(provenance.tools.begin(), "SeaCoral " + Version());
    for (const Tool& tool : tools_) {
      if (!tool.unavailable.empty()) continue;
      provenance.tools.push_back(absl::StrCat(tool.name, " ", tool.version,
                                              tool.program.empty() ? "" : ", with ", tool.program));
    }
    return provenance;
  }

  absl::StatusOr<Report> PerformIn(WorkFolder& folder, Purpose purpose,
                                   Acceptance* acceptance) const {
    SourceIndex sources(settings_.project_dir, project_->definitions());
    SC_ASSIGN_OR_RETURN(Reviews reviews, Reviews::Read(settings_.project.review_file, sources));
    SC_ASSIGN_OR_RETURN(TestData data, TestData::Survey(*project_, settings_));
    Observer observer = observer_;
    observer.on_log = [&](Level level, const std::string& text) {
      folder.Log(level, text);
      if (observer_.on_log) observer_.on_log(level, text);
    };
    Provers provers(tools_);
    provers.Learn(data.refutations());
    SC_ASSIGN_OR_RETURN(const Moves moves,
                        FindMoves(*project_, settings_, data, folder, cancel_.get()));
    Pass pass = {.project = *project_,
                 .settings = settings_,
                 .plan = plan_,
                 .provers = provers,
                 .purpose = purpose,
                 .data = data,
                 .moves = moves,
                 .units = UnitsOfShard(*project_, settings_),
                 .observer = observer,
                 .folder = folder,
                 .cancel = cancel_.get()};
    if (acceptance != nullptr) pass.consent = std::bind_front(&Acceptance::Of, acceptance);
    SC_ASSIGN_OR_RETURN(PassResults results, RunPass(pass));
    Report& report = results.report;
    report.provenance = Origins();
    Complete(*project_, settings_, sources, report);
    const Renames renames = FollowMoves(pass, results, data, reviews);
    data.RetireOrphans(report.cancelled ? nullptr : pass.consent, report);
    reviews.ApplyTo(report, data.UnchosenOrphans());
    if (!results.has_output && report.retired.empty() && report.removed.empty())
      return std::move(report);

    const SuiteFolder suites(settings_.run.output);
    SC_RETURN_IF_ERROR(
        AddOtherSuites(pass, std::bind_front(&Impl::ReadProject, this), suites, results));
    SC_RETURN_IF_ERROR(CheckOutput(settings_.run.output, results.files));
    if (acceptance != nullptr) {
      SC_ASSIGN_OR_RETURN(const std::string outcome, acceptance->Outcome(report));
      observer.on_log(Level::kNotice, outcome);
    }
    for (auto& [stem, files] : results.test_data) {
      for (auto& [extension, text] : files) data.Set(stem, extension, std::move(text));
    }
    report.output = settings_.run.output;
    SC_ASSIGN_OR_RETURN(results.files[kReportFile], ReportJson(report, Version()));
    if (MovesTestData(pass)) SC_RETURN_IF_ERROR(reviews.SaveIfChanged());
    SC_RETURN_IF_ERROR(data.Write(renames));
    SC_RETURN_IF_ERROR(suites.Write(*project_, results.files, results.folders, data.stems()));
    folder.Log(Level::kInfo, "wrote " + report.output.string());
    SC_RETURN_IF_ERROR(WriteReports(pass, sources, results));
    return std::move(report);
  }

  Settings settings_;
  const std::optional<Tool> supplier_;
  const Plan plan_;
  const std::vector<Tool> tools_;
  const Observer observer_;
  const Descriptor cancel_{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
  std::unique_ptr<const Project> project_;
  Report outline_;
  std::vector<std::pair<Level, std::string>> remarks_;
  std::filesystem::path log_file_;
};

absl::StatusOr<std::unique_ptr<Campaign>> Campaign::Create(const Config& config,
                                                           Observer observer) {
  SC_ASSIGN_OR_RETURN(Settings settings, config.impl_->Resolve());
  SC_RETURN_IF_ERROR(AdaptToTestComp(settings));
  SC_ASSIGN_OR_RETURN(const std::optional<Tool> supplier,
                      FindSupplier(settings, config.impl_->Tools()));
  SC_ASSIGN_OR_RETURN(Plan plan, PlanFor(settings, supplier, config.impl_->Tools()));
  auto impl = std::make_unique<Impl>(std::move(settings), supplier, std::move(plan),
                                     config.impl_->Tools(), std::move(observer));
  SC_RETURN_IF_ERROR(impl->ReadSources());
  return std::unique_ptr<Campaign>(new Campaign(std::move(impl)));
}

Campaign::Campaign(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Campaign::~Campaign() = default;

Report Campaign::Labels() const { return impl_->Labels(); }
absl::StatusOr<Report> Campaign::Run() { return impl_->Perform(Purpose::kSearch); }
absl::StatusOr<Report> Campaign::Replay() { return impl_->Perform(Purpose::kReplay); }

absl::StatusOr<Report> Campaign::Accept(const std::vector<std::string>& tests) {
  Acceptance acceptance(tests);
  return impl_->Perform(Purpose::kReplay, &acceptance);
}

absl::StatusOr<Report> Campaign::RunAndAccept(const std::vector<std::string>& tests) {
  Acceptance acceptance(tests);
  return impl_->Perform(Purpose::kSearch, &acceptance);
}

absl::StatusOr<std::string> Campaign::AddReview(const std::string& subject, const Review& review) {
  return impl_->AddReview(subject, review);
}

absl::StatusOr<Report> Campaign::Export() { return impl_->Perform(Purpose::kExport); }
absl::Status Campaign::Import(const std::string& results) { return impl_->Import(results); }
void Campaign::Cancel() { impl_->Cancel(); }
std::filesystem::path Campaign::output_folder() const { return impl_->settings().run.output; }
std::filesystem::path Campaign::log_file() const { return impl_->log_file(); }

absl::StatusOr<std::string> PackResults(const std::filesystem::path& output) {
  return MakeParcel(output);
}

}  // namespace seacoral
