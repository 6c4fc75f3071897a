// The summary and the gates, on reports that no bundled analyzer could produce on demand.

#include "seacoral/text.h"

#include "lib/support/text.h"
#include "seacoral/gates.h"
#include "tests/testing/scratch.h"

namespace seacoral {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

void AddLabel(UnitReport& unit, const Verdict& verdict) {
  const uint32_t id = unit.labels.size() + 1;
  unit.labels.push_back({.id = id,
                         .file = "q.c",
                         .line = 50 + id,
                         .predicate = "n > 0",
                         .fingerprint = "l" + std::to_string(id)});
  unit.verdicts.push_back(verdict);
  unit.verdicts.back().overall = verdict.kind;
}

// Two labels covered, one uncoverable and one unknown, and a finding that is no defect.
Report Sample() {
  UnitReport unit = {.entrypoint = "pop",
                     .tests = {{.id = 1, .labels = {1, 3}}, {.id = 2, .inputs = "q = NULL"}},
                     .findings = {{.kind = "invalid-memory-address",
                                   .grade = Finding::Grade::kPrecondition,
                                   .file = "q.c",
                                   .line = 58,
                                   .explanation = "q is NULL",
                                   .remedy = "non-null = [\"q\"]",
                                   .test = 2,
                                   .fingerprint = "f1"}}};
  AddLabel(unit, {.kind = Verdict::Kind::kCovered});
  AddLabel(unit, {.kind = Verdict::Kind::kUncoverable, .analyzer = "prover"});
  AddLabel(unit, {.kind = Verdict::Kind::kCovered});
  AddLabel(unit, {.reason = "out of time"});
  return {.units = {unit},
          .totals = {{.file = "q.c", .covered = 2, .uncoverable = 1, .unknown = 1}}};
}

TEST(Summary, StartsWithTheLinesThatScriptsRead) {
  EXPECT_THAT(Summary(Sample()),
              StartsWith("Test 1: covering labels {1, 3}\n"
                         "Test 2: triggering invalid-memory-address at q.c:58\n"
                         "Coverage statistics for `pop': cov: 2 (50.0%) uncov: 1 (25.0%) "
                         "unkwn: 1 (25.0%) with 1 test\n"
                         "Covered labels: {1, 3}\n"
                         "Uncoverable labels: {2}\n"
                         "Crash statistics: rte: 1 test\n"));
}

TEST(Summary, SaysWhatToActOn) {
  Report report = Sample();
  report.output = "/my tests";
  report.units[0].contradictions = {{.label = 3, .analyzer = "prover", .test = 1}};
  report.units[0].analyzers = {{.analyzer = "fuzz", .failure = "it hung"}, {.analyzer = "fine"}};
  const std::string text = Summary(report);
  EXPECT_THAT(text, HasSubstr("q.c:58: PRECONDITION: invalid-memory-address (test 2) [f1]\n"
                              "  q is NULL\n"
                              "  inputs: q = NULL\n"
                              "  to rule it out: non-null = [\"q\"]\n"));
  EXPECT_THAT(text, HasSubstr("Unknown: out of time\n  q.c:54: label 4: n > 0 [l4]\n"));
  EXPECT_THAT(text, HasSubstr("WRONG PROOF: prover called label 3 uncoverable"));
  EXPECT_THAT(text, HasSubstr("Analyzer fuzz failed:\n  it hung\n"));
  EXPECT_THAT(text, Not(HasSubstr("fine")));
  EXPECT_THAT(text, HasSubstr("make -C '/my tests' findings"));
}

TEST(Summary, ShowsPairsAndEachCriterion) {
  EXPECT_THAT(Summary(Sample()), Not(HasSubstr("By criterion")));
  Report report = Sample();
  UnitReport& unit = report.units[0];
  for (Label& label : unit.labels) label.criterion = label.id <= 2 ? "MCDC" : "branch";
  unit.verdicts[0].pair = {{1, "TT", true}, {3, "F-", false}};
  unit.verdicts[1].reason = "no pair exists";
  const std::string text = Summary(report);
  EXPECT_THAT(text, HasSubstr("  MCDC: cov: 1 (50.0%) uncov: 1 (50.0%) unkwn: 0 (0.0%)\n"
                              "  branch: cov: 1 (50.0%) uncov: 0 (0.0%) unkwn: 1 (50.0%)\n"));
  EXPECT_THAT(text, HasSubstr("  q.c:51: label 1 (MCDC): n > 0\n"
                              "    TT gives true in test 1, F- gives false in test 3\n"));
  EXPECT_THAT(text, HasSubstr("Uncoverable: no pair exists; proved by prover\n  q.c:52: label 2"));
}

TEST(LabelList, MarksTheSource) {
  const Scratch scratch;
  scratch.Write("a.c", "\n\tif (/* é */ a)\r\n");
  const UnitReport unit = {.entrypoint = "f",
                           .labels = {{1, "a.c", 2, 15, "f", "CC", "a"},
                                      {2, "a.c", 2, 15, "f", "CC", "!a"},
                                      {3, "gone.c", 7, 4, "g", "DC", "b"}}};
  EXPECT_EQ(LabelList({.units = {unit}}, scratch.path()),
            "`f' has 3 labels\n"
            "\na.c:2: in `f'\n"
            "  | \tif (/* é */ a)\n"
            "  | \t            ^ 1 (CC): a\n"
            "  | \t            ^ 2 (CC): !a\n"
            "\ngone.c:7: in `g'\n"
            "  | column 4: 3 (DC): b\n");
}

TEST(Summary, ShortensLongListsOfUnknownLabels) {
  Report report = Sample();
  for (int i = 0; i < 100; ++i) AddLabel(report.units[0], {.reason = "out of time"});
  EXPECT_THAT(Summary(report), HasSubstr("  and 89 more in report.json\n"));
}

TEST(Summary, AFileNameCannotForgeALine) {
  Report report = Sample();
  report.units[0].findings[0].file = "a\nCovered labels: {9}.c";
  EXPECT_THAT(Summary(report), Not(HasSubstr("\nCovered labels: {9}")));
}

TEST(Text, OnlyTheWholeIsAHundredPercent) {
  EXPECT_EQ(Percent(9999, 10000), "99.9%");
  EXPECT_EQ(Percent(3, 3), "100.0%");
  EXPECT_EQ(Percent(0, 0), "0.0%");
}

TEST(Text, EscapesWhatATerminalWouldObey) {
  EXPECT_EQ(Printable("\033[2J\a\r\x7F"), "\\x1b[2J\\x07\\x0d\\x7f");
  EXPECT_EQ(Printable("\xC2\x9B \xE9 \xE2\x82"), "\\xc2\\x9b \\xe9 \\xe2\\x82");
  EXPECT_EQ(Printable("café €\t😀\r\n"), "café €\t😀\n");
}

std::vector<std::string> Failures(const std::string& fail_on, const std::string& coverage) {
  Gates gates;
  EXPECT_EQ(Message(gates.FailOn(fail_on)), "");
  EXPECT_EQ(Message(gates.RequireCoverage(coverage)), "");
  return gates.Failures(Sample());
}

TEST(Gates, FailOnlyOnWhatWasAsked) {
  EXPECT_THAT(Failures("defect", "0"), IsEmpty());
  EXPECT_THAT(Failures("finding,unknown", "0"),
              ElementsAre("--fail-on finding: 1 finding\n  q.c:58: invalid-memory-address [f1]",
                          "--fail-on unknown: 1 unknown label\n  q.c:54: n > 0 [l4]"));
}

TEST(Gates, CoverageLeavesOutUncoverableLabels) {
  EXPECT_THAT(Failures("", "66.6%"), IsEmpty());
  EXPECT_THAT(Failures("", "67"), ElementsAre("--min-coverage 67: 2 of 3 labels covered (66.7%)"));
}

}  // namespace
}  // namespace seacoral
