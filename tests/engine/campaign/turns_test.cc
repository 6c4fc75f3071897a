#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "lib/engine/campaign/analyzer_order.h"
#include "lib/engine/campaign/time_slicer.h"

namespace seacoral {
namespace {

using absl::Seconds;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::vector<Tool> kTools = {
    {.name = "bmc",
     .makes_tests = true,
     .is_costly = true,
     .technique = "model-checking",
     .strengths = {"!loop"}},
    {.name = "eva", .proves = true, .is_costly = true, .technique = "static-proof"},
    {.name = "fuzz", .makes_tests = true, .technique = "fuzzing"},
    {.name = "heavy", .makes_tests = true, .is_costly = true, .technique = "symbolic-execution"},
    {.name = "num",
     .makes_tests = true,
     .is_costly = true,
     .technique = "numeric-search",
     .strengths = {"float"}},
    {.name = "sym", .makes_tests = true, .proves = true, .technique = "symbolic-execution"}};

// Each analyzer with its first turn out of 900 s, and after a `<` the one that it follows.
std::string Entrants(const std::string& strategy, const std::string& letters,
                     const std::vector<std::string>& names = {}) {
  pb::Unit unit;
  for (const char* feature : {"array", "struct", "float", "loop"}) {
    if (letters.find(feature[0]) != std::string::npos) unit.add_features(feature);
  }
  const Plan plan = MakePlan(strategy, names, kTools).value();
  const AnalyzerOrder order = OrderAnalyzers(plan, unit, Seconds(900));
  std::string text;
  for (const PlannedAnalyzer& one : order.analyzers) {
    absl::StrAppend(&text, one.tool->name, ":", absl::ToDoubleSeconds(one.turn),
                    one.follows ? "<" + order.analyzers[*one.follows].tool->name : "", " ");
  }
  return text + order.why;
}

TEST(Select, FollowsThePublishedTableInEachOfItsRows) {
  const std::string proof = " eva:80<sym ";
  const std::map<std::string, std::string> rows = {{"", "fuzz:20 sym:80 bmc:80<sym"},
                                                   {"l", "fuzz:20 sym:80" + proof},
                                                   {"f", "num:250 bmc:250 "},
                                                   {"fl", "num:250 bmc:250 "},
                                                   {"s", "fuzz:250 sym:250 eva:250<sym"},
                                                   {"sl", "fuzz:250 sym:250 eva:250<sym"},
                                                   {"sf", "num:20 sym:80" + proof},
                                                   {"sfl", "num:20 sym:80 fuzz:80<sym"},
                                                   {"a", "fuzz:20 bmc:80 "},
                                                   {"al", "fuzz:20 sym:80" + proof},
                                                   {"af", "num:10 sym:10 eva:10<sym"},
                                                   {"afl", "num:10 bmc:10 "},
                                                   {"as", "fuzz:20 sym:80" + proof},
                                                   {"asl", "fuzz:20 sym:80" + proof},
                                                   {"asf", "num:20 sym:80" + proof},
                                                   {"asfl", "num:20 sym:80" + proof}};
  for (const auto& [letters, start] : rows) {
    const std::string analyzers = Entrants("select", letters);
    EXPECT_THAT(analyzers, StartsWith(start)) << letters;
    for (const Tool& tool : kTools) EXPECT_THAT(analyzers, HasSubstr(tool.name + ":")) << letters;
  }
}

TEST(Select, SaysWhatIsMissingAndUsesTheRest) {
  const std::string analyzers = Entrants("select", "a", {"sym", "fuzz"});
  EXPECT_THAT(analyzers, StartsWith("fuzz:20 sym:80 the unit has array"));
  EXPECT_THAT(analyzers, HasSubstr("no analyzer here does model-checking"));
}

TEST(Adaptive, OrdersByWhatPluginsDeclare) {
  EXPECT_THAT(Entrants("adaptive", "fl"), StartsWith("fuzz:4 sym:4 num:4 heavy:4 eva:4 bmc:2 "));
  EXPECT_THAT(Entrants("adaptive", ""), StartsWith("fuzz:4 sym:4 bmc:4 heavy:4 eva:4 num:2 "));
  EXPECT_THAT(Entrants("adaptive", "f"), HasSubstr("num is for float, so it comes early"));
}

TEST(TimeSlicer, MovesTimeToProgressAsPublished) {
  TimeSlicer slicer(1, Seconds(10));
  slicer.Join(0, Seconds(20));
  slicer.Join(1, Seconds(80));
  EXPECT_FALSE(slicer.Spend(0, Seconds(19), 6));
  EXPECT_FALSE(slicer.IsRunning(1));
  EXPECT_TRUE(slicer.Spend(0, Seconds(1), 0));
  EXPECT_TRUE(slicer.IsRunning(1));
  EXPECT_TRUE(slicer.Spend(1, Seconds(80), 8));
  EXPECT_NEAR(absl::ToDoubleSeconds(slicer.turn(0)), 70, 1e-6);
  EXPECT_NEAR(absl::ToDoubleSeconds(slicer.turn(1)), 30, 1e-6);
}

TEST(TimeSlicer, ChangesNothingWithoutProgressAndUnseatsNobodyForAnEmptyQueue) {
  TimeSlicer slicer(1, Seconds(10));
  slicer.Join(0, Seconds(20));
  slicer.Join(1, Seconds(80));
  EXPECT_TRUE(slicer.Spend(0, Seconds(20), 0));
  EXPECT_EQ(slicer.turn(1), Seconds(80));
  slicer.Leave(1);
  EXPECT_FALSE(slicer.Spend(0, Seconds(100), 0));
  EXPECT_TRUE(slicer.IsRunning(0));
}

}  // namespace
}  // namespace seacoral
