// Whole searches, with real workers, plugins and store, and a replayer that needs no compiler.
#include "lib/engine/campaign/search.h"

#include <sys/eventfd.h>

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "lib/engine/store/sqlite_store.h"
#include "lib/engine/worker/discovery.h"
#include "tests/engine/campaign/fake_replayer.h"
#include "tests/testing/scratch.h"

namespace seacoral {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

// A search that should end for another reason and does not is failed by the test's own time-out.
constexpr double kNoLimit = 3600;

class SearchTest : public ::testing::Test {
 protected:
  using Scripts = std::map<std::string, std::string>;
  using Task = absl::StatusOr<Results> (*)(const Job&);

  SearchTest() {
    SetUnit("first", 3);
    settings_.run.time = settings_.rte.time = kNoLimit;
    observer_.on_log = [this](Level level, const std::string& text) {
      absl::StrAppend(level <= Level::kWarning ? &warnings_ : &log_, text, "\n");
    };
  }

  void SetUnit(const std::string& fingerprint, uint32_t labels) {
    unit_.Clear();
    unit_.set_entrypoint("f");
    unit_.set_language("c");
    unit_.set_fingerprint(fingerprint);
    unit_.add_assumptions("what the user said");
    for (uint32_t id = 1; id <= labels; ++id) unit_.add_labels()->set_id(id);
    replayer_.label_count = labels;
  }

  absl::Status Attempt(Task task, const Scripts& scripts = {}, const std::string& strategy = "p") {
    std::vector<std::string> names = names_;
    for (const auto& [name, script] : scripts) {
      names.push_back(name);
      settings_.plugin_options[name]["script"] = script;
    }
    SC_ASSIGN_OR_RETURN(const Plan plan, MakePlan(strategy, names, tools_));
    SC_ASSIGN_OR_RETURN(const auto store, OpenStore(scratch_.path() / "store"));
    Provers provers(tools_);
    Job job = {unit_,         settings_,         plan,
               provers,       replayer_,         *store,
               observer_,     scratch_.path(),   scratch_.path(),
               cancel_.get(), /*memory_mb=*/128, quota_};
    job.take_more_time = take_more_time_;
    SC_ASSIGN_OR_RETURN(results_, task(job));
    return absl::OkStatus();
  }

  // The verdicts, one letter each; or the error.
  std::string Run(const Scripts& scripts, const std::string& strategy = "p") {
    return Verdicts(Attempt(Search, scripts, strategy));
  }

  std::string Verdicts(const absl::Status& status) const {
    if (!status.ok()) return Message(status);
    std::string letters;
    for (const Verdict& verdict : report_.verdicts)
      letters += "?cu"[static_cast<int>(verdict.kind)];
    return letters;
  }

  std::vector<std::string> Suite() const {
    std::vector<std::string> lines;
    lines.reserve(report_.tests.size());
    for (const seacoral::Test& test : report_.tests) {
      lines.push_back(absl::StrCat(test.id, " ", test.analyzer, " ", test.inputs));
    }
    return lines;
  }

  // One test of the user's, which meets these labels.
  void SetOwnTest(const std::vector<uint32_t>& labels) {
    OwnTests own;
    own.passed.emplace_back().set_file("own.c");
    own.passed.back().mutable_labels()->Assign(labels.begin(), labels.end());
    replayer_.set_own_test_runner([own](const std::filesystem::path&) { return own; });
  }

  const std::string& Reason(int label) const { return report_.verdicts.at(label - 1).reason; }
  void Cancel() const { eventfd_write(cancel_.get(), 1); }
  void Uncancel() { cancel_ = Descriptor(eventfd(0, EFD_CLOEXEC)); }

  std::vector<std::string> names_ = {"test-runner"};  // Besides those with scripts.
  std::vector<Tool> tools_ = DiscoverTools({SEACORAL_BUILD_DIR "/tests/plugins/scripted"});
  Scratch scratch_;
  pb::Unit unit_;
  Settings settings_;
  FakeReplayer replayer_;
  Job::Quota quota_;
  std::function<double(double)> take_more_time_;
  Observer observer_;
  Descriptor cancel_{eventfd(0, EFD_CLOEXEC)};
  Results results_;
  const UnitReport& report_ = results_.report;
  std::string log_;
  std::string warnings_;
};

TEST_F(SearchTest, CreditsOnlyWhatIsConfirmedThenReducesAndShrinks) {
  EXPECT_EQ(Run({{"maker", "offer:1 offer:3~ offer:_1_2 offer:2 offer:o_"}}), "cc?");
  EXPECT_THAT(Suite(), ElementsAre("1 maker o", "2 maker 12"));
  EXPECT_THAT(report_.verdicts[0].witnesses, ElementsAre(2));
  EXPECT_EQ(warnings_, "");
}

TEST_F(SearchTest, TheUsersTestStaysAndMakesOthersRedundant) {
  EXPECT_EQ(Run({{"maker", "offer:1 offer:2 offer:3"}}), "ccc");
  SetOwnTest({1});
  EXPECT_EQ(Run({{"maker", "offer:123"}}), "ccc");
  EXPECT_THAT(Suite(), ElementsAre("1 test-runner ", "2 maker 2", "3 maker 3"));
  SetOwnTest({3});
  EXPECT_EQ(Verdicts(Attempt(ReplayStored)), "?cc");
  EXPECT_THAT(Suite(), ElementsAre("1 test-runner ", "2 maker 2"));
}

TEST_F(SearchTest, OnlyAGeneratedTestRefutesAProof) {
  EXPECT_EQ(Run({{"prover", "prove:1 prove:2"}}), "uu?");
  SetOwnTest({1});
  EXPECT_EQ(Run({}), "cu?");
  EXPECT_THAT(report_.contradictions, IsEmpty());

  EXPECT_EQ(Run({{"maker", "offer:1"}}), "c??");
  EXPECT_EQ(Run({}), "c??");
  ASSERT_EQ(report_.contradictions.size(), 1);
  EXPECT_EQ(report_.contradictions[0].test, 2);
}

TEST_F(SearchTest, AnAnalyzerLearnsWhenNoMoreSeedsCanCome) {
  EXPECT_EQ(Run({{"maker", "wait:1 offer:2"}, {"solver", "offer:1 outlast list"}}), "cc?");
  EXPECT_THAT(log_, HasSubstr("label 2 of f at line 0 is decided"));
}

TEST_F(SearchTest, ACostlyAnalyzerJoinsOnlyWhenTheOthersStall) {
  tools_ = DiscoverTools(
      {SEACORAL_BUILD_DIR "/tests/plugins/scripted", SEACORAL_BUILD_DIR "/tests/plugins/costly"});
  std::erase_if(tools_,
                [](const Tool& tool) { return tool.name != "maker" && tool.name != "heavy"; });
  settings_.plugin_options["heavy"]["script"] = "prove:3";
  names_ = {"*"};
  settings_.rte.time = 0;
  EXPECT_EQ(Run({{"maker", "offer:123 wait"}}, "adaptive"), "ccc");
  EXPECT_EQ(report_.analyzers.size(), 1);

  settings_.run.clean_start = true;
  EXPECT_EQ(Run({{"maker", "ready offer:12 wait"}}, "adaptive"), "ccu");
  EXPECT_THAT(log_, HasSubstr("heavy joins: the quick analyzers have stalled (open labels: 1)"));
  EXPECT_EQ(Run({{"maker", "offer:12"}}, "adaptive"), "ccu");
}

TEST_F(SearchTest, OnOneCoreNobodyStartsBesideASolverThatFinishesTheUnit) {
  quota_.cores = 1;
  EXPECT_EQ(Run({{"maker", "wait"}, {"solver", "offer:123 exhaust"}}, "adaptive"), "ccc");
  EXPECT_EQ(report_.analyzers.size(), 1);

  settings_.run.clean_start = true;
  settings_.rte.time = 0;
  EXPECT_EQ(Run({{"maker", "offer:3"}, {"solver", "offer:12 wait"}}, "adaptive"), "ccc");
}

TEST_F(SearchTest, AStalledFuzzerEndsOnceTheSolverHasFollowedEveryPath) {
  settings_.run.time = 10;
  EXPECT_EQ(Run({{"maker", "ready wait"}, {"solver", "offer:12 exhaust"}}, "adaptive"), "cc?");
  EXPECT_THAT(Reason(3), AllOf(HasSubstr("tried every path"), Not(HasSubstr("out of time"))));
}

TEST_F(SearchTest, NobodyWorksOnALabelWhoseProofOnlyHoldsForThisBuild) {
  unit_.mutable_labels(2)->set_unprovable("a macro");
  settings_.rte.time = 0;
  EXPECT_EQ(Run({{"maker", "offer:12 wait"}, {"prover", "prove:3"}}), "cc?");
  EXPECT_THAT(Reason(3), AllOf(HasSubstr("as it is built here"), HasSubstr("a macro")));
}

TEST_F(SearchTest, OnlyASearchWhoseLabelsStillFallAsksForMoreTime) {
  int requests = 0;
  take_more_time_ = [&](double wanted) {
    ++requests;
    return wanted;
  };
  settings_.run.time = 2;
  EXPECT_EQ(Run({{"maker", "ready wait"}}), "???");
  EXPECT_EQ(requests, 0);
  EXPECT_EQ(Run({{"maker", "ready late:1 wait"}}), "c??");
  EXPECT_GT(requests, 0);
}

TEST_F(SearchTest, InACycleOneThatPausesGoesOnAndAnotherStartsAgain) {
  tools_ = DiscoverTools(
      {SEACORAL_BUILD_DIR "/tests/plugins/scripted", SEACORAL_BUILD_DIR "/tests/plugins/pausing"});
  settings_.run.time = 60;
  settings_.rte.time = 0;
  SetUnit("four", 4);
  // The maker finds label 3 only from a seed, and the sleeper label 4 only after that.
  EXPECT_EQ(
      Run({{"maker", "offer:1 echo:3"}, {"sleeper", "ready offer:2 wait:3 offer:4 wait"}}, "cycle"),
      "cccc");
  std::vector<std::string> started;
  started.reserve(report_.analyzers.size());
  for (const AnalyzerRun& run : report_.analyzers) started.push_back(run.analyzer);
  EXPECT_THAT(started, ElementsAre("maker", "sleeper", "maker"));
  EXPECT_THAT(log_, AllOf(HasSubstr("sleeper pauses"), HasSubstr("maker cannot pause")));
}

TEST_F(SearchTest, AStalledUnitLeavesItsTimeWhenOthersAreShortOfIt) {
  quota_.seconds = 10;
  EXPECT_EQ(Run({{"maker", "ready offer:1 wait"}}, "adaptive"), "c??");
  EXPECT_THAT(Reason(2), HasSubstr("left its time to other units"));
}

TEST_F(SearchTest, ASearchInWhichAnAnalyzerFailedIsMadeOnceMore) {
  quota_.key = "the same each time";
  const auto searches = [&](const std::string& script) {
    EXPECT_EQ(Run({{"maker", script}}), "c??");
    return !report_.analyzers.empty();
  };
  EXPECT_TRUE(searches("offer:1 crash"));
  EXPECT_TRUE(searches("offer:1 crash"));
  EXPECT_FALSE(searches("offer:1 crash"));
  quota_.key = "another";
  EXPECT_TRUE(searches("offer:1"));
  EXPECT_FALSE(searches("offer:1"));
}

TEST_F(SearchTest, AFailureThatOnlyAQuickRunShowsIsNoFinding) {
  EXPECT_EQ(Run({{"maker", "offer:1^"}}), "c??");
  EXPECT_THAT(report_.findings, IsEmpty());
}

TEST_F(SearchTest, OnePlaceIsOneFindingWithTheWorstGrade) {
  std::vector<Finding::Grade> grades;
  observer_.on_finding = [&](const Finding& finding) { grades.push_back(finding.grade); };
  EXPECT_EQ(Run({{"maker", "offer:1 offer:2P offer:P offer:D offer:P offer:D_"}}), "c??");
  EXPECT_THAT(grades, ElementsAre(Finding::Grade::kPrecondition, Finding::Grade::kDefect));
  EXPECT_EQ(replayer_.diagnoses, 3);
  EXPECT_THAT(Suite(), ElementsAre("1 maker 1", "2 maker D"));
  ASSERT_EQ(report_.findings.size(), 1);
  EXPECT_EQ(report_.findings[0].test, 2);
  EXPECT_EQ(Reason(2), "met only by runs that then fail: overflow at a.c:10; one such run has 2P");
}

TEST_F(SearchTest, DiagnosisIsNotRepeatedWithoutEnd) {
  std::string script = "offer:T offer:U";
  for (int i = 0; i < 50; ++i) script += " offer:P";
  EXPECT_EQ(Run({{"maker", script}}), "???");
  EXPECT_EQ(replayer_.diagnoses, 1 + 30);
  EXPECT_EQ(Run({{"maker", "offer:W offer:W"}}), "???");
  EXPECT_EQ(replayer_.diagnoses, 1 + 30 + 1);
  ASSERT_EQ(report_.findings.size(), 2);
  EXPECT_EQ(report_.findings[0].grade, Finding::Grade::kDefect);
  EXPECT_EQ(report_.findings[1].kind, "timeout");
}

TEST_F(SearchTest, AnIncidentalFindingIsReportedOnlyWhileItExplainsALabel) {
  EXPECT_EQ(Run({{"maker", "offer:1I"}}), "???");
  EXPECT_EQ(report_.findings.size(), 1);
  EXPECT_EQ(Run({{"maker", "offer:1"}}), "c??");
  EXPECT_THAT(report_.findings, IsEmpty());
  EXPECT_EQ(Run({{"maker", "offer:P"}}), "c??");
  ASSERT_EQ(report_.findings.size(), 1);
  EXPECT_EQ(report_.findings[0].grade, Finding::Grade::kPrecondition);
}

TEST_F(SearchTest, AnAnalyzerLearnsWhichFindingItsOfferIs) {
  Run({{"maker", "ask:W"}});
  EXPECT_THAT(log_, HasSubstr("offer 7 is overflow at a.c:10, grade 1"));
}

TEST_F(SearchTest, AProofListsItsAssumptions) {
  EXPECT_EQ(Run({{"prover", "prove:2 prove:9"}, {"maker", "prove:3"}}), "?u?");
  EXPECT_EQ(report_.verdicts[1].analyzer, "prover");
  EXPECT_THAT(report_.verdicts[1].assumptions,
              ElementsAre("what the user said", "its own assumption"));
  EXPECT_THAT(warnings_,
              AllOf(HasSubstr("no such label"), HasSubstr("does not declare SC_PROVES")));
}

TEST_F(SearchTest, AFailingRunBarsAProofInEitherOrder) {
  EXPECT_EQ(Run({{"solver", "prove:1 offer:12X prove:2 prove:3"}}), "??u");
  EXPECT_EQ(Reason(1), "met only by runs that then fail: the oracle failed");
  EXPECT_THAT(report_.contradictions, IsEmpty());
  EXPECT_EQ(Verdicts(Attempt(Recall)), "??u");
}

// Label 1 takes goals 2 and 3, or 4 and 5, or at a pinch 2 and 5. Goal 6 is in no pairing.
class PairTest : public SearchTest {
 protected:
  PairTest() {
    SetUnit("first", 6);
    for (int i = 1; i < 6; ++i) {
      unit_.mutable_labels(i)->set_is_goal(true);
      unit_.mutable_labels(i)->set_predicate(absl::StrCat("goal ", i + 1));
    }
    for (const auto& [first, second] : {std::pair(2, 3), {4, 5}, {2, 5}}) {
      pb::Label::Pairing& pairing = *unit_.mutable_labels(0)->add_pairings();
      pairing.add_firsts(first);
      pairing.add_seconds(second);
      pairing.set_is_fallback(second != first + 1);
    }
  }

  std::vector<std::string> Pair() const {
    std::vector<std::string> halves;
    for (const Evaluation& half : report_.verdicts.at(0).pair) {
      halves.push_back(absl::StrCat(half.values, half.outcome ? " T " : " F ", "by ", half.test));
    }
    return halves;
  }
};

TEST_F(PairTest, OnlyThePairIsKeptAndNoGoalIsShown) {
  EXPECT_EQ(Run({{"maker", "offer:6 offer:2 offer:4_6 offer:5"}}), "c");
  for (const Task task : {Recall, ReplayStored, Search}) {
    EXPECT_EQ(Verdicts(Attempt(task)), "c");
    EXPECT_THAT(Suite(), ElementsAre("1 maker 4", "2 maker 5"));
    EXPECT_THAT(Pair(), ElementsAre("goal 4 T by 1", "goal 5 F by 2"));
    EXPECT_THAT(report_.tests.at(0).labels, ElementsAre(1));
  }
}

TEST_F(PairTest, OneTestMayGiveBothHalves) {
  EXPECT_EQ(Run({{"maker", "offer:2 offer:23"}}), "c");
  EXPECT_THAT(Pair(), ElementsAre("goal 2 T by 1", "goal 3 F by 1"));
  EXPECT_THAT(report_.verdicts[0].witnesses, ElementsAre(1));
}

TEST_F(PairTest, AFallbackCountsAndTheSearchGoesOn) {
  EXPECT_EQ(Run({{"maker", "offer:2 offer:5"}, {"prover", "prove:4"}}), "c");
  EXPECT_EQ(Run({{"maker", "list offer:3"}}), "c");
  for (int label = 1; label <= 6; ++label) {
    const char* state = label == 3 || label == 6 ? "open" : "decided";
    EXPECT_THAT(log_, HasSubstr(absl::StrCat("label ", label, " of f at line 0 is ", state)));
  }
  EXPECT_THAT(Suite(), ElementsAre("1 maker 2", "2 maker 3"));
}

TEST_F(PairTest, AHalfWaitsForTheNextRun) {
  EXPECT_EQ(Run({{"maker", "offer:4 offer:5I"}}), "?");
  EXPECT_EQ(Reason(1), "met only by runs that then fail: overflow at a.c:10");
  EXPECT_EQ(Verdicts(Attempt(Recall)), "?");
  EXPECT_EQ(report_.findings.size(), 1);
  EXPECT_EQ(Run({{"maker", "offer:5"}}), "c");
  EXPECT_THAT(report_.findings, IsEmpty());
}

TEST_F(PairTest, NoPairExistsOnceEachPairingLacksASide) {
  EXPECT_EQ(Run({{"prover", "prove:1 prove:3 prove:4"}}), "?");
  EXPECT_EQ(Run({{"solver", "offer:2 prove:5"}}), "u");
  EXPECT_EQ(report_.verdicts[0].analyzer, "prover, solver");
  EXPECT_THAT(Suite(), SizeIs(1));  // It shows that a call can end cleanly.
}

TEST_F(PairTest, ARefutedProofOfAGoalStaysRefuted) {
  EXPECT_EQ(Run({{"prover", "prove:3 prove:5 prove:6"}, {"maker", "offer:6"}}, "prover ~> maker"),
            "?");
  EXPECT_EQ(Verdicts(Attempt(Recall)), "?");
  ASSERT_EQ(report_.contradictions.size(), 1);
  EXPECT_EQ(report_.contradictions[0].label, 1);
}

TEST_F(SearchTest, ATestRefutesAProofInEitherOrder) {
  settings_.run.clean_start = true;
  for (const char* strategy : {"prover ~> maker", "maker ~> prover"}) {
    SetUnit("first", 4);
    warnings_.clear();
    const Scripts scripts = {
        {"prover", "prove:2 prove:1 prove:3"}, {"maker", "offer:1"}, {"solver", "prove:3"}};
    EXPECT_EQ(Run(scripts, absl::StrCat("solver ~> ", strategy)), "c?u?");
    ASSERT_EQ(report_.contradictions.size(), 1);
    EXPECT_EQ(report_.contradictions[0].label, 1);
    EXPECT_EQ(report_.contradictions[0].analyzer, "prover");
    EXPECT_EQ(report_.contradictions[0].test, 1);
    EXPECT_THAT(warnings_, HasSubstr("CONTRADICTION: `prover' called label 1"));
    EXPECT_THAT(Reason(2), HasSubstr("the proof by `prover' was withdrawn"));
    EXPECT_EQ(Verdicts(Attempt(Recall)), "c?u?");
    EXPECT_EQ(report_.contradictions.size(), 1);
  }
}

TEST_F(SearchTest, TestsAndVerdictsReachOtherAnalyzersWhileTheyRun) {
  settings_.rte.time = 0;
  EXPECT_EQ(Run({{"maker", "offer:1 wait"}, {"solver", "echo:2"}, {"prover", "wait:2 prove:3"}}),
            "ccu");
  EXPECT_THAT(Suite(), ElementsAre("1 solver 12"));
  EXPECT_THAT(log_, Not(HasSubstr("seed 12")));
}

TEST_F(SearchTest, APluginSeesTheJobAndRunsChildren) {
  Run({{"maker", "offer:2 wait:2 list child:false child:/no/such/program"}});
  EXPECT_THAT(log_, AllOf(HasSubstr("label 1 of f at line 0 is open"),
                          HasSubstr("label 2 of f at line 0 is decided"),
                          HasSubstr("false exited with 1"), HasSubstr("start /no/such/program")));
}

TEST_F(SearchTest, EveryUnknownLabelHasAReason) {
  EXPECT_EQ(Run({}), "???");
  EXPECT_THAT(Reason(1), HasSubstr("no analyzer could run"));
  EXPECT_EQ(Run({{"maker", "explain:0:general explain:2:special"}}), "???");
  EXPECT_EQ(Reason(1), "general");
  EXPECT_EQ(Reason(2), "special");
  unit_.add_limitations("`p' is not modelled");
  settings_.run.time = 0.2;
  EXPECT_EQ(Run({{"maker", "wait"}}), "???");
  EXPECT_EQ(Reason(1), "out of time after 0.2 s; raise run.time; `p' is not modelled");
}

TEST_F(SearchTest, OnceLabelsAreDecidedExhaustionOrQuietEndsTheSearch) {
  EXPECT_EQ(Run({{"solver", "offer:123 offer:D exhaust"}, {"maker", "wait"}}), "ccc");
  EXPECT_EQ(report_.findings.size(), 1);
  settings_.rte.time = 0.1;
  EXPECT_EQ(Run({{"maker", "ready wait"}, {"prover", "hang"}}), "ccc");
  ASSERT_EQ(report_.analyzers.size(), 1);
  EXPECT_GE(report_.analyzers[0].seconds, 0.1);
}

TEST_F(SearchTest, AProverIsStoppedWhenNoLabelIsOpen) {
  EXPECT_EQ(Run({{"prover", "wait"}, {"maker", "offer:123"}}), "ccc");
  EXPECT_EQ(warnings_, "");
}

TEST_F(SearchTest, TheHostEnforcesAnAnalyzersTimeout) {
  settings_.plugin_options["maker"]["timeout"] = "0.1";
  EXPECT_EQ(Run({{"maker", "wait"}, {"solver", "offer:1"}}, "maker ~> solver"), "c??");
  EXPECT_THAT(Reason(2), HasSubstr("maker.timeout"));
}

TEST_F(SearchTest, StepsOfASequenceShareTheTime) {
  settings_.run.time = 2;
  EXPECT_EQ(Run({{"maker", "wait"}, {"solver", "offer:1"}}, "s"), "c??");
}

TEST_F(SearchTest, AFloodStarvesNeitherOthersNorTheDeadlineNorCancel) {
  settings_.run.time = 1;
  EXPECT_EQ(Run({{"maker", "flood:1"}, {"solver", "offer:2"}}), "cc?");
  settings_.run.time = kNoLimit;
  observer_.on_progress = [&](const Progress& progress) {
    if (progress.seconds > 0.2) Cancel();
  };
  EXPECT_EQ(Run({{"maker", "flood:1"}}), "cc?");
  EXPECT_TRUE(results_.cancelled);
  EXPECT_THAT(Reason(3), HasSubstr("cancelled"));
  EXPECT_EQ(warnings_, "");
}

TEST_F(SearchTest, ABadPluginIsReportedAndTheSearchGoesOn) {
  settings_.run.clean_start = true;
  const std::map<std::string, std::string> failures = {
      {"crash", "crashed: it was killed by SIGSEGV; its last output was:\nlast words"},
      {"hang", "hung"},
      {"eat", "too much memory"},
      {"print", "MB of messages"},
      {"shout", "MB of messages"},
      {"garble", "stray bytes"},
      {"fail", "failed: the script said so"}};
  for (const auto& [script, failure] : failures) {
    warnings_.clear();
    settings_.plugin_options["maker"]["timeout"] = script == "hang" ? "0.2" : "0";
    EXPECT_EQ(Run({{"maker", "offer:1 " + script}, {"solver", "offer:2"}}, "s"), "cc?") << script;
    EXPECT_THAT(report_.analyzers.at(0).failure, HasSubstr(failure));
    EXPECT_EQ(report_.analyzers.at(1).failure, "");
    EXPECT_THAT(warnings_, HasSubstr("the analyzer `maker' " + report_.analyzers[0].failure));
    EXPECT_LT(warnings_.size(), 10000);
  }
}

TEST_F(SearchTest, ASearchIsMadeAgainOnlyAfterAnAccident) {
  quota_.key = "the same tools";
  EXPECT_EQ(Run({{"maker", "offer:1 die"}}), "c??");
  EXPECT_EQ(Run({{"maker", "offer:2 fail"}}), "cc?");
  EXPECT_EQ(Run({{"maker", "offer:3"}}), "cc?");
}

TEST_F(SearchTest, AnUnchangedUnitResumesWithNoReplay) {
  EXPECT_EQ(Run({{"solver", "offer:2_ offer:1_ offer:D prove:3"}}), "ccu");
  const std::vector<std::string> suite = Suite();
  replayer_ = FakeReplayer();
  replayer_.prepared = absl::InternalError("nothing should be built");
  settings_.rte.time = 0;
  EXPECT_EQ(Run({{"maker", "crash"}}), "ccu");
  EXPECT_EQ(Suite(), suite);
  EXPECT_EQ(replayer_.runs + replayer_.shrinks + replayer_.diagnoses, 0);
  EXPECT_THAT(report_.analyzers, IsEmpty());
}

TEST_F(SearchTest, StoredTestsAreSeeds) {
  EXPECT_EQ(Run({{"maker", "offer:1"}}), "c??");
  settings_.rte.time = 0;
  EXPECT_EQ(Run({{"solver", "echo:23"}}), "ccc");
}

TEST_F(SearchTest, ResultsAreStoredAsTheyAreFound) {
  class DyingJudge : public FakeReplayer {
    absl::StatusOr<Trial> Try(const std::string& inputs) override {
      return inputs == "2" ? absl::InternalError("died") : FakeReplayer::Try(inputs);
    }
  } dying;
  settings_.plugin_options["maker"]["script"] = "offer:1_ offer:2";
  ASSERT_OK_AND_ASSIGN(const Plan plan, MakePlan("maker", {}, tools_));
  Provers provers(tools_);
  EXPECT_EQ(Message(Search({unit_, settings_, plan, provers, dying,
                            **OpenStore(scratch_.path() / "store"), observer_, scratch_.path(),
                            scratch_.path()})
                        .status()),
            "died");
  EXPECT_EQ(Run({}), "c??");
  EXPECT_THAT(Suite(), ElementsAre("1 maker 1"));
}

TEST_F(SearchTest, AChangedUnitLosesItsProofsAndNoTest) {
  EXPECT_EQ(Run({{"solver", "offer:1 offer:3 offer:D prove:2"}}), "cuc");
  const std::vector<std::string> suite = Suite();
  SetUnit("second", 2);
  EXPECT_THAT(Verdicts(Attempt(Recall)), HasSubstr("have changed"));
  EXPECT_EQ(Run({}), "c?");
  EXPECT_EQ(report_.findings.size(), 1);
  SetUnit("first", 3);
  EXPECT_EQ(Run({}), "c?c");
  EXPECT_EQ(Suite(), suite);
}

TEST_F(SearchTest, ABuildErrorOrAnEarlyCancelLosesNothing) {
  EXPECT_EQ(Run({{"solver", "offer:1 prove:2"}}), "cu?");
  SetUnit("second", 3);
  Cancel();
  EXPECT_EQ(Run({{"maker", "wait"}}), "???");
  EXPECT_TRUE(results_.provisional);
  Uncancel();
  replayer_.prepared = absl::InvalidArgumentError("a.c:1: error");
  EXPECT_EQ(Run({{"maker", "fail"}}), "a.c:1: error");
  SetUnit("first", 3);
  settings_.run.clean_start = true;
  EXPECT_EQ(Run({{"maker", "fail"}}), "a.c:1: error");
  EXPECT_EQ(warnings_, "");
  EXPECT_EQ(Verdicts(Attempt(Recall)), "cu?");
  replayer_.prepared = absl::OkStatus();
  EXPECT_EQ(Run({}), "???");
}

TEST_F(SearchTest, RejudgingKeepsProofsAndReasonsOfAnUnchangedUnit) {
  EXPECT_THAT(Verdicts(Attempt(ReplayStored)), HasSubstr("nothing is stored for `f'"));
  EXPECT_EQ(Run({{"solver", "offer:1 offer:D prove:2 explain:3:bound"}}), "cu?");
  const std::vector<std::string> suite = Suite();
  replayer_.runs = 0;
  EXPECT_EQ(Verdicts(Attempt(ReplayStored)), "cu?");
  EXPECT_GT(replayer_.runs, 0);
  EXPECT_EQ(Suite(), suite);
  EXPECT_EQ(Reason(3), "bound");
}

}  // namespace
}  // namespace seacoral
