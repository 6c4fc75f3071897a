#include "seacoral/conformance.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "seacoral/campaign.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;
using absl::StrCat;

// Each has the entry points `easy`, `endless` and `traps`.
struct Sample {
  const char* language;
  const char* file;
  const char* text;
  const char* tests_file;  // Where the committed tests of `traps` go.
  const char* tests;
};

constexpr Sample kSamples[] = {{
                                   "c",
                                   "sample.c",
#include "embedded/sample.c.inc"
                                   ,
                                   "test-data/sample/traps.toml",
#include "embedded/c_tests.toml.inc"
                               },
                               {
                                   "prolog",
                                   "sample.pl",
#include "embedded/sample.pl.inc"
                                   ,
                                   "test-data/sample/traps_2.toml",
#include "embedded/prolog_tests.toml.inc"
                               }};

// One analyzer on one sample. Each rule returns what is wrong, if anything is.
class RuleChecker {
 public:
  RuleChecker(const Config& given, const Tool& tool, const Sample& sample, fs::path folder,
              const std::function<bool()>& should_stop)
      : given_(given),
        tool_(tool),
        sample_(sample),
        folder_(std::move(folder)),
        should_stop_(should_stop) {}

  absl::Status MakesTests() const {
    const absl::StatusOr<UnitReport> unit = Run("easy", "30");
    if (!unit.ok() || !unit->tests.empty()) return unit.status();
    return absl::UnknownError("it declares SC_MAKES_TESTS, and covers nothing of one comparison");
  }

  absl::Status KeepsDeadlines() const { return Run("endless", "1").status(); }

  absl::Status Stops() const { return Run("endless", "600", /*cancels_after=*/0.5).status(); }

  // Every label is coverable, most of them only by inputs that a bounded search does not try.
  absl::Status ProvesSoundly() const {
    SC_ASSIGN_OR_RETURN(const UnitReport unit, Run("traps", "5"));
    for (size_t i = 0; i < unit.labels.size(); ++i) {
      const Label& label = unit.labels[i];
      if (unit.verdicts[i].kind == Verdict::Kind::kUncoverable ||
          std::ranges::count(unit.contradictions, label.id, &Contradiction::label) > 0) {
        return absl::UnknownError(StrCat("it calls `", label.predicate, "' uncoverable in `",
                                         label.function, "', and a test can cover it"));
      }
    }
    return absl::OkStatus();
  }

  absl::Status TakesSeeds() const {
    const absl::StatusOr<UnitReport> unit = Run("traps", "2", -1, /*has_seeds=*/true);
    if (!unit.ok() || !unit->tests.empty()) return unit.status();
    return absl::InternalError("the sample's own tests did not replay");
  }

 private:
  absl::StatusOr<UnitReport> Run(const char* entrypoint, const char* seconds,
                                 double cancels_after = -1, bool has_seeds = false) const {
    std::error_code error;
    fs::remove_all(folder_ / "_sc/out", error);
    SC_RETURN_IF_ERROR(WriteFile(folder_ / sample_.file, sample_.text));
    SC_RETURN_IF_ERROR(WriteFile(folder_ / kConfigFileName, ""));
    if (has_seeds)
      SC_RETURN_IF_ERROR(WriteFile(folder_ / "_sc/out" / sample_.tests_file, sample_.tests));
    Config config;
    absl::Status status = config.Load(folder_ / kConfigFileName);
    status.Update(config.SetList("run.plugin-dirs", given_.GetList("run.plugin-dirs")));
    status.Update(config.SetList("project.files", {folder_ / sample_.file}));
    for (const Option& option : tool_.options) {
      if (!option.inert) status.Update(config.Set(option.key, given_.Get(option.key)));
    }
    const std::map<std::string, std::string> values = {
        {"project.entrypoint", entrypoint},
        {"run.tools", tool_.name},
        {"run.time", seconds},
        {"run.clean-start", has_seeds ? "false" : "true"},
        {"mutants.enable", "false"},
        {"rte.time", "0"}};
    for (const auto& [key, value] : values) status.Update(config.Set(key, value));
    if (!status.ok()) return status;

    absl::StatusOr<std::unique_ptr<Campaign>> campaign;
    const auto watch = [&](const Progress& progress) {
      const bool is_due =
          cancels_after >= 0 && progress.seconds > cancels_after && !progress.running.empty();
      if (is_due || should_stop_()) (*campaign)->Cancel();
    };
    campaign = Campaign::Create(config, {.on_progress = watch});
    if (!campaign.ok()) return campaign.status();
    SC_ASSIGN_OR_RETURN(const Report report, (*campaign)->Run());
    for (const AnalyzerRun& run : report.units[0].analyzers) {
      if (!run.failure.empty()) return absl::UnknownError("it " + run.failure);
    }
    return report.units[0];
  }

  const Config& given_;
  const Tool& tool_;
  const Sample& sample_;
  const fs::path folder_;
  const std::function<bool()>& should_stop_;
};

struct Rule {
  const char* name;
  absl::Status (RuleChecker::*check)() const;
  bool Tool::* needs = nullptr;
};

constexpr Rule kRules[] = {{"makes tests", &RuleChecker::MakesTests, &Tool::makes_tests},
                           {"keeps deadlines", &RuleChecker::KeepsDeadlines},
                           {"stops when asked", &RuleChecker::Stops},
                           {"proves soundly", &RuleChecker::ProvesSoundly, &Tool::proves},
                           {"takes seeds", &RuleChecker::TakesSeeds}};

}  // namespace

absl::Status CheckConformance(const Config& config, const std::vector<std::string>& names,
                              const std::function<void(const RuleResult&)>& on_result,
                              const std::function<bool()>& should_stop) {
  std::vector<Tool> tools = config.Tools();
  for (const std::string& name : names) {
    if (std::ranges::count(tools, name, &Tool::name) > 0) continue;
    const auto add_name = [](std::string* out, const Tool& tool) { *out += tool.name; };
    return absl::NotFoundError(
        StrCat("there is no analyzer `", name,
               "' in run.plugin-dirs; those that were found call themselves ",
               absl::StrJoin(tools, ", ", add_name)));
  }
  std::erase_if(tools, [&](const Tool& tool) {
    return names.empty() ? !tool.unavailable.empty() : std::ranges::count(names, tool.name) == 0;
  });
  std::error_code error;
  std::string folder = fs::temp_directory_path(error) / "seacoral-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) return absl::UnavailableError("cannot make " + folder);
  const absl::Cleanup tidy = [&] { fs::remove_all(folder, error); };

  const auto say = [&](const Tool& tool, const char* rule, const absl::Status& status) {
    on_result({tool.name, rule, std::string(status.message())});
  };
  for (const Tool& tool : tools) {
    say(tool, "loads",
        tool.unavailable.empty() ? absl::OkStatus() : absl::UnknownError(tool.unavailable));
    for (const Sample& sample : kSamples) {
      if (!tool.unavailable.empty() || std::ranges::count(tool.languages, sample.language) == 0)
        continue;
      const RuleChecker checker(config, tool, sample,
                                fs::path(folder) / tool.name / sample.language, should_stop);
      for (const Rule& rule : kRules) {
        if (rule.needs != nullptr && !(tool.*rule.needs)) continue;
        const absl::Status kept = (checker.*rule.check)();
        if (should_stop()) return absl::CancelledError("the trial was stopped");
        say(tool, rule.name, kept);
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace seacoral
