// The public API on real C, with plugins in plain C.
#include "seacoral/campaign.h"

#include <atomic>
#include <future>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "seacoral/gates.h"
#include "seacoral/text.h"
#include "tests/testing/scratch.h"

namespace seacoral {
namespace {

namespace fs = std::filesystem;

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr char kPlugins[] = SEACORAL_BUILD_DIR "/tests/plugins/";
constexpr char kSource[] = R"(struct point { int x, y; };
int scale;
int f(int n, struct point *p) {
  if (n > 10)
    return p->y;
  if (n == 5)
    return 100 / scale;
  return 0;
}
)";
constexpr char kCoverAll[] = "set:n=1000;p[0].y=77 set:n=5;scale=3 set:n=-9";

class CampaignTest : public ::testing::Test {
 protected:
  CampaignTest() {
    scratch_.Write("a.c", kSource);
    const absl::Status loaded = config_.Load(scratch_.Write("seacoral.toml", R"(
      project = { files = ["a.c"], entrypoint = "f", criterion = "DC" }
      run.time = 200
      mutants.enable = false
      rte.time = 200)"));
    EXPECT_EQ(Message(loaded), "");
    Set("run.plugin-dirs", absl::StrCat(kPlugins, "scripted"));
    Set("run.tools", "maker");
    observer_.on_log = [this](Level level, const std::string& text) {
      absl::StrAppend(level <= Level::kNotice ? &console_ : &log_, text, "\n");
    };
  }

  void Set(const std::string& key, const std::string& value) {
    EXPECT_EQ(Message(config_.Set(key, value)), "");
  }

  // The verdicts, one letter each; or the error.
  std::string Verdicts(const absl::StatusOr<Report>& report) {
    if (!report.ok()) return Message(report.status());
    unit_ = report->units.at(0);
    std::string letters;
    for (const Verdict& verdict : unit_.verdicts) letters += "?cu"[static_cast<int>(verdict.kind)];
    return letters;
  }

  std::string Call(absl::StatusOr<Report> (Campaign::*method)()) {
    const auto campaign = Campaign::Create(config_, observer_);
    return campaign.ok() ? Verdicts((**campaign.*method)()) : Message(campaign.status());
  }

  std::string Run(const std::string& script) {
    Set("maker.script", script);
    return Call(&Campaign::Run);
  }

  // The files of the output folder, but for the report, which has timings.
  std::map<std::string, std::string> Suite() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(scratch_.path() / "_sc/out")) {
      if (entry.is_regular_file() && entry.path().filename() != "report.json") {
        files[entry.path()] = scratch_.Read(entry.path());
      }
    }
    return files;
  }

  Scratch scratch_;
  Config config_;
  Observer observer_;
  UnitReport unit_;
  std::string console_;
  std::string log_;
};

TEST_F(CampaignTest, CreatingWritesNothingAndChecksToolsBeforeSources) {
  ASSERT_OK_AND_ASSIGN(const auto campaign, Campaign::Create(config_));
  EXPECT_EQ(Verdicts(campaign->Labels()), "????");
  EXPECT_EQ(unit_.labels[2].line, 6);
  EXPECT_FALSE(fs::exists(scratch_.path() / "_sc"));
  scratch_.Write("a.c", "not C");
  Set("run.tools", "makr");
  EXPECT_THAT(Call(&Campaign::Run), HasSubstr("did you mean `maker'?"));
}

TEST_F(CampaignTest, AHostObservesTestsFindingsAndVerdicts) {
  std::vector<std::string> events;
  observer_.on_test = [&](const seacoral::Test& test) { events.push_back(test.analyzer); };
  observer_.on_finding = [&](const Finding& finding) { events.push_back(finding.kind); };
  observer_.on_verdict = [&](const Label& label, const Verdict&) {
    events.push_back(absl::StrCat("line ", label.line));
  };
  Set("maker.script", "list set:n=1000;p[0].y=77 set:n=5 set:m=1 set:p[0].z=1 set:p=1");
  ASSERT_OK_AND_ASSIGN(const auto campaign, Campaign::Create(config_, observer_));
  EXPECT_EQ(Verdicts(campaign->Run()), "c???");

  EXPECT_THAT(events, ElementsAre("maker", "line 4", "division-by-zero"));
  EXPECT_THAT(unit_.tests.at(0).inputs, HasSubstr("n = 11"));
  EXPECT_THAT(unit_.verdicts[2].reason, HasSubstr("division-by-zero at a.c:7"));
  EXPECT_THAT(log_, AllOf(HasSubstr("input n: kind 2, 4 bytes"), HasSubstr("input scale: kind 2"),
                          HasSubstr("there is no input `m'"), HasSubstr("there is no member `z'"),
                          HasSubstr("cannot set `p': it is not an integer")));
  EXPECT_THAT(scratch_.Read(campaign->log_file()), HasSubstr("maker found division-by-zero"));
  EXPECT_THAT(scratch_.Read("_sc/out/report.json"), HasSubstr(R"("kind": "division-by-zero")"));
  EXPECT_TRUE(fs::is_empty(scratch_.path() / "_sc/scratch"));
}

TEST_F(CampaignTest, AnotherThreadCancelsAndTheNextRunResumes) {
  std::atomic<bool> found = false;
  observer_.on_test = [&](const seacoral::Test&) { found = true; };
  Set("maker.script", "set:n=0 wait");
  ASSERT_OK_AND_ASSIGN(const auto campaign, Campaign::Create(config_, observer_));
  auto running = std::async(std::launch::async, [&] { return campaign->Run(); });
  while (!found && running.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
  }
  observer_ = {};
  EXPECT_THAT(Call(&Campaign::Run), HasSubstr("another run is using the work folder"));
  campaign->Cancel();

  const absl::StatusOr<Report> report = running.get();
  ASSERT_EQ(Verdicts(report), "?c?c");
  EXPECT_TRUE(report->cancelled);
  EXPECT_THAT(unit_.verdicts[0].reason, HasSubstr("cancelled"));
  EXPECT_FALSE(campaign->Export()->cancelled);
  EXPECT_EQ(Run("set:n=1000;p[0].y=77 set:n=5;scale=3"), "cccc");
}

TEST_F(CampaignTest, ARerunReplayOrExportChangesNoByteOfTheSuite) {
  EXPECT_THAT(Call(&Campaign::Export), HasSubstr("nothing is stored"));
  ASSERT_EQ(Run(absl::StrCat(kCoverAll, " set:n=5")), "cccc");
  const auto suite = Suite();
  fs::remove_all(scratch_.path() / "_sc/out");
  EXPECT_EQ(Call(&Campaign::Export), "cccc");
  EXPECT_EQ(Suite(), suite);
  EXPECT_EQ(Run("set:n=2000;p[0].x=1 set:n=5"), "cccc");
  EXPECT_EQ(Suite(), suite);
  EXPECT_EQ(Call(&Campaign::Replay), "cccc");
  EXPECT_EQ(Suite(), suite);

  scratch_.Write("a.c", absl::StrCat("/* moved */\n", kSource));
  EXPECT_THAT(Call(&Campaign::Export), HasSubstr("have changed"));
  EXPECT_EQ(Run(""), "cccc");
  EXPECT_EQ(unit_.findings.at(0).line, 8);
}

TEST_F(CampaignTest, BadPluginsAreEachReportedAndTheCampaignFinishes) {
  Set("run.plugin-dirs", absl::StrCat(kPlugins, "scripted,", kPlugins, "wrong-abi"));
  Set("run.tools", "*");
  Set("rte.time", "0.2");
  Set("solver.script", "crash");
  Set("prover.script", "hang");
  EXPECT_EQ(Run(kCoverAll), "cccc");
  std::map<std::string, std::string> failures;
  for (const AnalyzerRun& run : unit_.analyzers) failures[run.analyzer] = run.failure;
  EXPECT_THAT(failures["solver"], HasSubstr("crashed"));
  EXPECT_THAT(failures["prover"], HasSubstr("hung"));
  EXPECT_THAT(failures["wrong-abi"], HasSubstr("ABI version 2"));
  EXPECT_THAT(failures["maker"], IsEmpty());
  EXPECT_THAT(console_, AllOf(HasSubstr("`solver' crashed"), HasSubstr("`prover' hung"),
                              HasSubstr("`wrong-abi' is unavailable")));
}

TEST_F(CampaignTest, APluginInCppCompilesConvertsAndMayThrow) {
  ASSERT_EQ(Run("set:n=5;scale=3"), "?cc?");
  Set("run.plugin-dirs", absl::StrCat(kPlugins, "scripted,", kPlugins, "wrapped"));
  Set("run.tools", "wrapped");
  Set("wrapped.mark", "a mark");
  EXPECT_EQ(Call(&Campaign::Run), "?ccc");
  EXPECT_THAT(log_, AllOf(HasSubstr("the seed survives its flat form"),
                          HasSubstr("the source holds a mark")));
  EXPECT_EQ(unit_.analyzers.at(0).failure, "failed: uncaught exception: thrown on purpose");
}

TEST_F(CampaignTest, OnlyOurOwnFilesAreReplacedOrRemoved) {
  scratch_.Write("_sc/out/Makefile", "mine");
  EXPECT_THAT(Run(kCoverAll), HasSubstr("Makefile was not written by SeaCoral"));
  EXPECT_THAT(log_, Not(HasSubstr("starting")));
  EXPECT_EQ(scratch_.Read("_sc/out/Makefile"), "mine");

  fs::rename(scratch_.path() / "_sc/out/Makefile", scratch_.path() / "_sc/out/notes");
  scratch_.Write("_sc/out/stale.c", "");
  scratch_.Write("_sc/out/.seacoral-files", "stale.c\n../../a.c\n");
  scratch_.Write("_sc/scratch/mine", "mine");
  for (int i = 0; i < 30; ++i)
    scratch_.Write(absl::StrCat("_sc/logs/seacoral-1999", i, ".log"), "");
  EXPECT_EQ(Run(kCoverAll), "cccc");
  EXPECT_FALSE(fs::exists(scratch_.path() / "_sc/out/stale.c"));
  EXPECT_EQ(scratch_.Read("_sc/out/notes"), "mine");
  EXPECT_EQ(scratch_.Read("_sc/scratch/mine"), "mine");
  EXPECT_EQ(scratch_.Read("a.c"), kSource);
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch_.path() / "_sc/logs"), {}), 20);
}

TEST_F(CampaignTest, AHostHasTheGatesAndTheFiguresOfTheCommand) {
  scratch_.Write("deep/er/b.c", "");
  EXPECT_TRUE(fs::equivalent(FindConfigFile(scratch_.path() / "deep/er"),
                             scratch_.path() / kConfigFileName));
  Set("maker.script", "set:n=-9");
  ASSERT_OK_AND_ASSIGN(const auto campaign, Campaign::Create(config_));
  ASSERT_OK_AND_ASSIGN(const Report report, campaign->Run());
  EXPECT_EQ(CoverageOf(report).begin()->second.percent(), 50);
  EXPECT_THAT(Summary(report), HasSubstr("cov: 2 (50.0%)"));
  Gates gates;
  ASSERT_EQ(Message(gates.RequireCoverage("50")), "");
  EXPECT_THAT(gates.Failures(report), IsEmpty());
  ASSERT_EQ(Message(gates.RequireCoverage("51")), "");
  EXPECT_THAT(gates.Failures(report), ElementsAre(HasSubstr("2 of 4 labels")));
}

}  // namespace
}  // namespace seacoral
