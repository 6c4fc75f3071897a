#include "seacoral/campaign.h"

#include <sys/eventfd.h>

#include <cerrno>
#include <functional>
#include <map>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lib/api/config_impl.h"
#include "lib/c/project/c_project.h"
#include "lib/c/test_comp/task.h"
#include "lib/engine/campaign/search.h"
#include "lib/engine/campaign/strategy.h"
#include "lib/engine/language/project.h"
#include "lib/engine/language/served_unit.h"
#include "lib/engine/pass/languages.h"
#include "lib/engine/store/work_folder.h"
#include "lib/results/committed/acceptance.h"
#include "lib/results/committed/output_folder.h"
#include "lib/results/committed/packed_results.h"
#include "lib/results/committed/preconditions.h"
#include "lib/results/committed/reviews.h"
#include "lib/results/run/outline.h"
#include "lib/results/run/run.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

// Analyzers that are missing for one reason share a notice.
std::vector<std::string> NoticesOf(const std::vector<Tool>& missed) {
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const Tool& tool : missed) {
    by_reason[tool.unavailable.substr(0, tool.unavailable.find('\n'))].push_back(Quoted(tool.name));
  }
  std::vector<std::string> notices;
  notices.reserve(by_reason.size());
  for (const auto& [reason, names] : by_reason) {
    const bool is_one = names.size() == 1;
    notices.push_back(absl::StrCat(is_one ? "the analyzer " : "the analyzers ",
                                   absl::StrJoin(names, ", "), is_one ? " is" : " are",
                                   " unavailable: ", reason));
  }
  return notices;
}

}  // namespace

class Campaign::Impl {
 public:
  absl::Status ReadSources() {
    for (const std::string& notice : settings.notices) Remark(Level::kNotice, notice);
    for (const std::string& notice : NoticesOf(plan.missed)) Remark(Level::kNotice, notice);
    SC_ASSIGN_OR_RETURN(project, ReadProject(settings));
    for (const std::string& notice : project->notices()) Remark(Level::kNotice, notice);
    for (const std::string& warning : project->warnings()) Remark(Level::kWarning, warning);
    SC_ASSIGN_OR_RETURN(outline,
                        OutlineProject(*project, settings, std::bind_front(&Impl::Remark, this)));
    return absl::OkStatus();
  }

  absl::StatusOr<Report> Perform(Purpose purpose, Acceptance* acceptance = nullptr,
                                 std::span<const NewTest> new_tests = {}) {
    const absl::Cleanup forget_cancel = [&] {
      eventfd_t count = 0;
      eventfd_read(cancel.get(), &count);
    };
    // Checking these two files first finds a clash in the output folder before time is spent.
    SC_RETURN_IF_ERROR(CheckOutput(settings.run.output, {{kReportFile, ""}, {"Makefile", ""}}));
    SC_ASSIGN_OR_RETURN(const auto folder, WorkFolder::Open(settings.run.workdir));
    log_file = folder->log_file();
    const std::vector<UnitInfo>& units = project->units();
    folder->Log(Level::kInfo,
                absl::StrCat("SeaCoral ", Version(), " on ",
                             units.size() == 1 ? Quoted(units[0].name)
                                               : absl::StrCat(units.size(), " functions"),
                             ", seed ", settings.run.seed, ", plan: ", plan.root.ToString()));
    for (const auto& [level, text] : remarks) folder->Log(level, text);
    absl::StatusOr<Report> report =
        RunProject({*project, settings, plan, tools, observer, *folder, cancel.get(), purpose,
                    acceptance, std::bind_front(&Impl::ReadProject, this), new_tests});
    if (!report.ok()) folder->Log(Level::kError, std::string(report.status().message()));
    return report;
  }

  absl::StatusOr<std::unique_ptr<Project>> ReadProject(Settings& chosen) const {
    return supplier.has_value() ? ReadServedProject(chosen, *supplier) : ReadCProject(chosen);
  }

  absl::StatusOr<Report> LastReport() const {
    absl::StatusOr<Report> report = LoadReport(settings.run.output / kReportFile);
    if (report.ok()) return report;
    return absl::FailedPreconditionError(
        absl::StrCat(report.status().message(), "; generate or replay first"));
  }

  // There is no log yet, so the text is kept, to be repeated at the head of each log.
  void Remark(Level level, const std::string& text) {
    remarks.emplace_back(level, text);
    if (observer.on_log) observer.on_log(level, text);
  }

  Settings settings;
  std::optional<Tool> supplier;
  Plan plan;
  std::vector<Tool> tools;
  Observer observer;
  Descriptor cancel;
  std::unique_ptr<const Project> project;
  Report outline;
  std::vector<std::pair<Level, std::string>> remarks;
  std::filesystem::path log_file;
};

absl::StatusOr<std::unique_ptr<Campaign>> Campaign::Create(const Config& config,
                                                           Observer observer) {
  auto impl = std::make_unique<Impl>();
  SC_ASSIGN_OR_RETURN(impl->settings, config.impl_->Resolve());
  SC_RETURN_IF_ERROR(AdaptToTestComp(impl->settings));
  impl->tools = config.Tools();
  SC_ASSIGN_OR_RETURN(impl->supplier, FindSupplier(impl->settings, impl->tools));
  SC_ASSIGN_OR_RETURN(impl->plan, PlanFor(impl->settings, impl->supplier, impl->tools));
  impl->observer = std::move(observer);
  impl->cancel = Descriptor(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
  if (!impl->cancel.valid()) return SystemError("make an event descriptor");
  SC_RETURN_IF_ERROR(impl->ReadSources());
  return std::unique_ptr<Campaign>(new Campaign(std::move(impl)));
}

Campaign::Campaign(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Campaign::~Campaign() = default;

Report Campaign::Labels() const { return impl_->outline; }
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

absl::StatusOr<Report> Campaign::AddTests(const std::vector<NewTest>& tests) {
  return impl_->Perform(Purpose::kReplay, nullptr, tests);
}

absl::StatusOr<std::string> Campaign::AddReview(const std::string& subject, const Review& review) {
  SourceIndex sources(impl_->settings.project_dir, impl_->project->definitions());
  SC_ASSIGN_OR_RETURN(Reviews reviews, Reviews::Read(impl_->settings.project.review_file, sources));
  SC_ASSIGN_OR_RETURN(const Report report, impl_->LastReport());
  return reviews.Add(report, subject, review);
}

absl::StatusOr<std::string> Campaign::AssumePreconditions() {
  SC_ASSIGN_OR_RETURN(const Report report, impl_->LastReport());
  return seacoral::AssumePreconditions(report, impl_->settings);
}

absl::StatusOr<Report> Campaign::Export() { return impl_->Perform(Purpose::kExport); }

absl::Status Campaign::Import(const std::string& results) {
  SC_ASSIGN_OR_RETURN(const auto folder, WorkFolder::Open(impl_->settings.run.workdir));
  return ImportTestData(results, impl_->settings, folder->scratch() / "import");
}

void Campaign::Cancel() {
  const int interrupted = errno;  // This may be a signal handler.
  eventfd_write(impl_->cancel.get(), 1);
  errno = interrupted;
}

std::filesystem::path Campaign::output_folder() const { return impl_->settings.run.output; }
std::filesystem::path Campaign::log_file() const { return impl_->log_file; }

absl::StatusOr<std::string> PackResults(const std::filesystem::path& output) {
  return PackTestData(output);
}

}  // namespace seacoral
