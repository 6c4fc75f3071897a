// How a unit shares out its budget: what waits, what is never dropped, and what is left for others.
#include <string>
#include <vector>

#include "absl/time/clock.h"
#include "lib/engine/campaign/fault_queue.h"
#include "lib/engine/campaign/test_queue.h"
#include "lib/engine/campaign/track_record.h"
#include "lib/engine/pass/spare_time.h"
#include "tests/engine/campaign/fake_replayer.h"
#include "tests/testing/scratch.h"

namespace seacoral {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

pb::Unit UnitOfThreeLabels() {
  pb::Unit unit;
  for (uint32_t id = 1; id <= 3; ++id) unit.add_labels()->set_id(id);
  return unit;
}

class FaultQueueTest : public ::testing::Test {
 protected:
  void Offer(const std::vector<std::string>& all) {
    for (const std::string& inputs : all) {
      const auto note = [this, inputs](const pb::Finding&) { answered_.push_back(inputs); };
      ASSERT_OK(
          queue_.Add({{"maker", inputs}, *replayer_.Try(inputs), note}, absl::InfiniteFuture()));
    }
  }

  void DiagnoseRest(absl::Time deadline) {
    ASSERT_OK(queue_.DiagnoseRest(deadline, [] { return false; }));
  }

  const pb::Unit unit_ = UnitOfThreeLabels();
  const Observer observer_;
  FakeReplayer replayer_;
  Ledger ledger_{unit_};
  EventReporter events_{ledger_, observer_};
  OfferChecker checker_{replayer_, ledger_, events_, nullptr};
  FaultQueue queue_{checker_, ledger_, absl::Hours(1)};
  std::vector<std::string> answered_;
};

TEST_F(FaultQueueTest, ACleanTestIsCreditedWhileAnEarlierFaultWaits) {
  Offer({"D"});
  ASSERT_OK(checker_.Consider({"maker", "1"}, absl::InfiniteFuture()).status());
  EXPECT_EQ(ledger_.KindOf(1), Verdict::Kind::kCovered);
  EXPECT_THAT(ledger_.findings(), IsEmpty());
  DiagnoseRest(absl::InfiniteFuture());
  EXPECT_EQ(ledger_.findings().size(), 1);
}

TEST_F(FaultQueueTest, ANewPlaceOrLabelComesBeforeARepeat) {
  Offer({"D", "D_", "T", "D2"});
  DiagnoseRest(absl::InfiniteFuture());
  EXPECT_THAT(answered_, ElementsAre("D", "T", "D2", "D_"));
}

TEST_F(FaultQueueTest, OnlyNewsGoesAheadOfFurtherOffers) {
  EXPECT_FALSE(queue_.IsDue());
  Offer({"D", "D_"});
  EXPECT_TRUE(queue_.IsDue());
  ASSERT_OK(queue_.DiagnoseNext(absl::InfiniteFuture()));
  EXPECT_FALSE(queue_.IsDue() || !queue_.HasWork(absl::InfiniteFuture()));
}

TEST_F(FaultQueueTest, PastTheDeadlineOnlyRepeatsAreDropped) {
  Offer({"D", "D_", "T"});
  DiagnoseRest(absl::Now() - absl::Seconds(1));
  EXPECT_THAT(answered_, ElementsAre("D", "T"));
}

TEST_F(FaultQueueTest, OnlyTheFirstSlowRunIsSatThroughUnlessTimeIsAmple) {
  for (const std::string inputs : {"1", "2"}) {
    const Trial cut = {.ending = Trial::Ending::kFailed, .is_cut_short = true};
    ASSERT_OK(queue_.Add({{"maker", inputs}, cut, [](const pb::Finding&) {}}, absl::Now()));
  }
  DiagnoseRest(absl::Now() + absl::Hours(1));
  EXPECT_EQ(ledger_.Count(Verdict::Kind::kCovered), 1);
  DiagnoseRest(absl::Now() + absl::Hours(3));
  EXPECT_EQ(ledger_.Count(Verdict::Kind::kCovered), 2);
}

TEST_F(FaultQueueTest, AFailingRunBarsAProofEvenPastTheDeadline) {
  pb::Proof proof;
  proof.set_label(3);
  proof.set_analyzer("prover");
  ASSERT_OK(checker_.AcceptProof(proof));
  ASSERT_EQ(ledger_.KindOf(3), Verdict::Kind::kUncoverable);
  Offer({"D", "D3"});
  DiagnoseRest(absl::Now() - absl::Seconds(1));
  EXPECT_EQ(ledger_.KindOf(3), Verdict::Kind::kUnknown);
}

class TestQueueTest : public FaultQueueTest {
 protected:
  void Add(TestQueue& tests, const std::string& analyzer, const std::string& inputs) {
    tests.Add({{analyzer, inputs}, *replayer_.Try(inputs), [](const pb::Finding&) {}});
  }

  std::vector<std::string> ConfirmAll(TestQueue& tests) {
    while (!tests.empty()) EXPECT_TRUE(tests.ConfirmNext(checker_, absl::InfiniteFuture()).ok());
    std::vector<std::string> credited;
    for (const Ledger::Entry& entry : ledger_.tests()) credited.push_back(entry.test.inputs());
    return credited;
  }
};

TEST_F(TestQueueTest, TheBestCandidateMakesThoseBeforeItNeedless) {
  TestQueue tests(ledger_, /*keeps_order=*/false);
  for (const char* inputs : {"1", "3", "12"}) Add(tests, "maker", inputs);
  EXPECT_THAT(ConfirmAll(tests), ElementsAre("12", "3"));
}

TEST_F(TestQueueTest, ALoneAnalyzersOrderIsKept) {
  TestQueue tests(ledger_, /*keeps_order=*/true);
  for (const char* inputs : {"1", "3", "12"}) Add(tests, "maker", inputs);
  EXPECT_THAT(ConfirmAll(tests), ElementsAre("1", "3", "12"));
}

TEST_F(TestQueueTest, OthersLeaveALabelAloneOnlyWhileItsCandidateWaits) {
  TestQueue tests(ledger_, /*keeps_order=*/false);
  Add(tests, "maker", "2~");
  EXPECT_THAT(tests.ClaimsAgainst("other"), ElementsAre(false, false, true, false));
  EXPECT_THAT(tests.ClaimsAgainst("maker"), ElementsAre(false, false, false, false));
  EXPECT_THAT(ConfirmAll(tests), IsEmpty());
  EXPECT_THAT(tests.ClaimsAgainst("other"), ElementsAre(false, false, false, false));
}

TEST(TrackRecord, AnAnalyzerSitsOutAfterThreeVainTurnsUnlessMoreIsOpen) {
  TrackRecord record;
  for (int turn = 0; turn < 3; ++turn) {
    EXPECT_FALSE(record.SitsOut("slow", 5));
    record.NoteVainTurn("slow", 5);
  }
  EXPECT_FALSE(record.SitsOut("other", 5));
  EXPECT_FALSE(record.SitsOut("slow", 6));
  EXPECT_TRUE(record.SitsOut("slow", 5));
  EXPECT_FALSE(record.SitsOut("slow", 5));
  record.NoteVainTurn("slow", 5);
  record.NoteSuccess("slow");
  EXPECT_FALSE(record.SitsOut("slow", 5));
}

TEST(SpareTime, GivesWhatIsThereUpToTheMostAndNothingBelowTheLeast) {
  SpareTime spare;
  spare.Give(5);
  EXPECT_EQ(spare.Take(1, 3), 3);
  EXPECT_EQ(spare.Take(2.5, 3), 0);
  EXPECT_EQ(spare.Take(1, 3), 2);
}

TEST(SpareTime, AnOverrunIsPaidBackFirst) {
  SpareTime spare;
  spare.Give(-2);
  EXPECT_EQ(spare.Take(0, 3), 0);
  spare.Give(3);
  EXPECT_EQ(spare.Take(0, 3), 1);
}

}  // namespace
}  // namespace seacoral
