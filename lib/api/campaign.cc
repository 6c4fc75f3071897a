#include "seacoral/campaign.h"

#include <sys/eventfd.h>

#include <algorithm>
#include <cerrno>
#include <functional>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "lib/api/config_impl.h"
#include "lib/c/project/c_project.h"
#include "lib/c/test_comp/task.h"
#include "lib/engine/campaign/search.h"
#include "lib/engine/campaign/strategy.h"
#include "lib/engine/language/project.h"
#include "lib/engine/language/served_project.h"
#include "lib/engine/pass/languages.h"
#include "lib/engine/store/work_folder.h"
#include "lib/results/committed/acceptance.h"
#include "lib/results/committed/output_folder.h"
#include "lib/results/committed/packed_results.h"
#include "lib/results/committed/reviews.h"
#include "lib/results/run/outline.h"
#include "lib/results/run/run.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {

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
    SC_ASSIGN_OR_RETURN(outline_,
                        OutlineProject(*project_, settings_, std::bind_front(&Impl::Remark, this)));
    return absl::OkStatus();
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
    return ImportTestData(results, settings_, folder->scratch() / "import");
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
    absl::StatusOr<Report> report =
        RunProject({*project_, settings_, plan_, tools_, observer_, *folder, cancel_.get(), purpose,
                    acceptance, std::bind_front(&Impl::ReadProject, this)});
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

  // There is no log yet, so the text is kept, to be repeated at the head of each log.
  void Remark(Level level, const std::string& text) {
    remarks_.emplace_back(level, text);
    if (observer_.on_log) observer_.on_log(level, text);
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
  return PackTestData(output);
}

}  // namespace seacoral
