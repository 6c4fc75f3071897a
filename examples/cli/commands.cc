#include "commands.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "help.h"
#include "interrupt.h"
#include "seacoral/campaign.h"
#include "seacoral/conformance.h"
#include "seacoral/text.h"

namespace seacoral::cli {
namespace {

absl::StatusOr<ExitStatus> Finish(Console& console, const absl::StatusOr<std::string>& output) {
  if (!output.ok()) return output.status();
  if (absl::Status status = console.Print(*output); !status.ok()) return status;
  return kFinished;
}

absl::Status WriteNewFile(const std::filesystem::path& path, const std::string& text) {
  const auto failure = [&] {
    const char* reason = errno == EEXIST ? "it exists already" : std::strerror(errno);
    return absl::UnavailableError(absl::StrCat("cannot write ", path.string(), ": ", reason));
  };
  std::FILE* file = std::fopen(path.c_str(), "wx");
  if (file == nullptr) return failure();
  const bool written = std::fputs(text.c_str(), file) >= 0;
  if (std::fclose(file) == 0 && written) return absl::OkStatus();
  absl::Status status = failure();
  std::remove(path.c_str());
  return status;
}

void WarnOfUnreadFiles(const Report& report, Console& console) {
  bool is_any = false;
  for (const UnitReport& unit : report.units) {
    if (unit.failure.empty() || !unit.entrypoint.empty()) continue;
    is_any = true;
    console.Log(Level::kWarning, absl::StrCat(ShellPath(unit.file), " does not compile: ",
                                              unit.failure.substr(0, unit.failure.find('\n'))));
  }
  if (!is_any) return;
  console.Log(Level::kWarning,
              "if your build gives the compiler more, set `defines' and `include-dirs' in the new "
              "file, or `compile-commands'");
}

absl::StatusOr<ExitStatus> Init(const Invocation& invocation, Console& console) {
  const std::filesystem::path& file = invocation.config_file;
  std::string text = invocation.config.ToToml(file.has_parent_path() ? file.parent_path() : ".");
  const bool complete = !invocation.config.Get("project.files").empty() ||
                        !invocation.config.Get("project.compile-commands").empty();
  if (complete) {
    // The file is where a missing include folder gets added, so it is written all the same.
    const absl::StatusOr<std::unique_ptr<Campaign>> campaign = Campaign::Create(invocation.config);
    if (campaign.ok()) {
      const Report report = (*campaign)->Labels();
      text += InferredTables(report);
      WarnOfUnreadFiles(report, console);
    } else {
      console.Log(Level::kNotice,
                  absl::StrCat("nothing is inferred: ", campaign.status().message()));
    }
  }
  if (absl::Status status = WriteNewFile(file, text); !status.ok()) return status;
  return Finish(console, absl::StrCat("Wrote ", ShellPath(file), ". ",
                                      complete ? "Next, run " : "Set its `files', then run ",
                                      "`seacoral check'.\n"));
}

std::string GitUserName() {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> git(
      popen("git config user.name 2>/dev/null", "r"), pclose);
  std::array<char, 256> name = {};
  if (git == nullptr || std::fgets(name.data(), name.size(), git.get()) == nullptr) return "";
  return std::string(absl::StripAsciiWhitespace(name.data()));
}

absl::StatusOr<ExitStatus> AddReviews(const Invocation& invocation, Campaign& campaign,
                                      Console& console) {
  Review review = invocation.review;
  if (review.author.empty()) review.author = GitUserName();
  const bool only_approves = review.reason.empty() && !review.approver.empty();
  if (invocation.subjects.empty() ||
      (!only_approves && (review.reason.empty() || review.author.empty()))) {
    return absl::InvalidArgumentError(
        "`review' needs a fingerprint or FILE:LINE, --reason, and --author unless git knows your "
        "name");
  }
  for (const std::string& subject : invocation.subjects) {
    const absl::StatusOr<std::string> added = campaign.AddReview(subject, review);
    if (!added.ok()) return added.status();
    if (absl::Status status = console.Print(OneLine(*added) + "\n"); !status.ok()) return status;
  }
  return kFinished;
}

absl::StatusOr<ExitStatus> Conform(const Invocation& invocation, Console& console) {
  bool passes = true;
  absl::Status printed;
  const absl::Status checked =
      CheckConformance(invocation.config, invocation.subjects, [&](const RuleResult& result) {
        const bool is_kept = result.failure.empty();
        passes &= is_kept;
        printed.Update(console.Print(
            absl::StrCat(is_kept ? "ok   " : "FAIL ", OneLine(result.analyzer), " ", result.rule,
                         is_kept ? "" : ": ", OneLine(result.failure), "\n")));
      });
  printed.Update(checked);
  if (!printed.ok()) return printed;
  return passes ? kFinished : kGateFailed;
}

absl::StatusOr<Report> Merge(const std::vector<std::string>& folders, Campaign& campaign) {
  if (folders.empty())
    return absl::InvalidArgumentError("`merge' needs the shards' output folders");
  std::vector<std::string> shards;
  for (const std::string& folder : folders) {
    absl::StatusOr<std::string> results = PackResults(folder);
    if (!results.ok()) return results.status();
    shards.push_back(*std::move(results));
  }
  for (const std::string& results : shards) {
    if (absl::Status status = campaign.Import(results); !status.ok()) return status;
  }
  return campaign.Replay();
}

absl::StatusOr<Report> RunCampaign(const Invocation& invocation, Campaign& campaign) {
  const std::string& command = invocation.command;
  const CancelOnSignal guard(campaign);
  if (command == "accept") return campaign.Accept(invocation.subjects);
  if (invocation.accepts) return campaign.RunAndAccept(invocation.subjects);
  if (command == "merge") return Merge(invocation.subjects, campaign);
  if (command == "replay") return campaign.Replay();
  if (command == "export") return campaign.Export();
  return campaign.Run();
}

absl::StatusOr<ExitStatus> RunAndReport(const Invocation& invocation, Campaign& campaign,
                                        Console& console) {
  const absl::StatusOr<Report> report = RunCampaign(invocation, campaign);
  std::string output = report.ok() ? Summary(*report) : "";
  if (!campaign.log_file().empty()) output += "Log: " + ShellPath(campaign.log_file()) + "\n";
  const absl::Status printed = console.Print(output);
  if (!report.ok()) return report.status();
  if (!printed.ok()) return printed;
  if (report->cancelled) {
    return absl::CancelledError("interrupted; what was found is kept, and the next run resumes");
  }
  const std::vector<std::string> failures = invocation.gates.Failures(*report);
  for (const std::string& failure : failures) console.Fail(failure);
  return failures.empty() ? kFinished : kGateFailed;
}

}  // namespace

absl::StatusOr<ExitStatus> Execute(const Invocation& invocation, Console& console) {
  const std::string& command = invocation.command;
  const Config& config = invocation.config;
  if (command == "help") return Finish(console, Help(config.Options()));
  if (command == "version") return Finish(console, "seacoral " + Version() + "\n");
  if (command == "config doc") return Finish(console, ConfigurationPage(config.Options()));
  if (command == "tools") return Finish(console, ToolList(config.Tools()));
  if (command == "conform") return Conform(invocation, console);
  if (command == "init") return Init(invocation, console);

  // A file further up is easy to forget.
  const bool remote = invocation.config_file.string().starts_with("..");
  if (remote) console.Log(Level::kNotice, "using " + invocation.config_file.string());
  const absl::StatusOr<std::unique_ptr<Campaign>> campaign = Campaign::Create(
      config,
      {.on_log = [&](Level level, const std::string& message) { console.Log(level, message); },
       .on_progress = [&](const Progress& progress) { console.Show(progress); },
       .on_unit = [&](const UnitReport& unit) { console.Show(unit); }});
  if (!campaign.ok()) return campaign.status();
  console.ExpectUnits(
      std::ranges::count_if((*campaign)->Labels().units,
                            [](const UnitReport& unit) { return !unit.entrypoint.empty(); }));
  if (command == "check") return Finish(console, OutlineSummary((*campaign)->Labels()));
  if (command == "review") return AddReviews(invocation, **campaign, console);
  if (command == "assume") {
    const absl::StatusOr<std::string> added = (*campaign)->AssumePreconditions();
    return Finish(console, added.ok() ? OneLine(*added) + "\n" : added);
  }
  if (command == "labels") {
    return Finish(console, LabelList((*campaign)->Labels(), invocation.config_file.parent_path()));
  }
  return RunAndReport(invocation, **campaign, console);
}

}  // namespace seacoral::cli
