#include "lib/results/report/report_json.h"

#include <string>

#include "google/protobuf/util/json_util.h"
#include "seacoral/config.h"
#include "seacoral/report.pb.h"
#include "tests/testing/scratch.h"

namespace seacoral {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(ReportJson, WritesZeroValuedEnumsAndEmptyLists) {
  const UnitReport unit = {.entrypoint = "f",
                           .labels = {{.id = 1}},
                           .verdicts = {{.reason = "out of time"}},
                           .findings = {{.kind = "abort"}}};
  ASSERT_OK_AND_ASSIGN(const std::string json, ToJson({.units = {unit}}));
  EXPECT_THAT(
      json, AllOf(HasSubstr(R"("verdict": "UNKNOWN")"), HasSubstr(R"("grade": "DEFECT")"),
                  HasSubstr(R"("contradictions": [])"), HasSubstr(R"("tests": [])"),
                  HasSubstr(R"("reason": "out of time")"), HasSubstr(R"("version": ")" + Version()),
                  Not(HasSubstr(R"("analyzer")"))));
}

TEST(ReportJson, KeepsEveryFieldAndAnyText) {
  const std::string text = "caf\xe9 \xc3\xa9 \"</script>\" \\ \n\x01";
  const std::string read = "caf\xc3\xa9 \xc3\xa9 \"</script>\" \\ \n\x01";
  const UnitReport unit = {
      .entrypoint = text,
      .labels = {{1, text, 2, 3, text, "CC", text}, {.id = 2}, {.id = 3}},
      .verdicts = {{.kind = Verdict::Kind::kCovered, .witnesses = {4}},
                   {.kind = Verdict::Kind::kUncoverable, .analyzer = "eva", .assumptions = {text}},
                   {.reason = text}},
      .tests = {{4, "fuzz", {1}, text}},
      .findings =
          {{"abort", Finding::Grade::kPrecondition, text, 5, {{text, text, 6}}, text, text, 7}},
      .contradictions = {{1, "liar", 4}},
      .analyzers = {{"fuzz", 1.5, text}}};
  ASSERT_OK_AND_ASSIGN(const std::string json, ToJson({.units = {unit}, .cancelled = true}));

  report::Report parsed;
  ASSERT_TRUE(google::protobuf::util::JsonStringToMessage(json, &parsed).ok()) << json;
  const report::Unit& out = parsed.units(0);
  const report::Finding& finding = out.findings(0);
  for (const std::string& field :
       {out.entrypoint(), out.labels(0).file(), out.labels(0).function(), out.labels(0).predicate(),
        out.labels(1).assumptions(0), out.labels(2).reason(), out.tests(0).inputs(), finding.file(),
        finding.stack(0).function(), finding.stack(0).file(), finding.explanation(),
        finding.remedy(), out.analyzers(0).failure()}) {
    EXPECT_EQ(field, read);
  }
  EXPECT_TRUE(parsed.cancelled());
  EXPECT_EQ(out.labels(0).verdict(), report::COVERED);
  EXPECT_EQ(out.labels(0).witnesses(0), 4);
  EXPECT_EQ(out.labels(1).verdict(), report::UNCOVERABLE);
  EXPECT_EQ(out.labels(1).analyzer(), "eva");
  EXPECT_EQ(out.contradictions(0).analyzer(), "liar");
  EXPECT_EQ(finding.grade(), report::PRECONDITION);
  EXPECT_EQ(finding.test(), 7);
  EXPECT_EQ(out.analyzers(0).seconds(), 1.5);
}

TEST(ReportJson, ReadsBackWhatItWrote) {
  const Review review = {"why", "who"};
  const UnitReport unit = {
      .entrypoint = "f",
      .file = "a.c",
      .line = 2,
      .labels = {{1, "a.c", 2, 3, "f", "CC", "x", "aa"}, {.id = 2}},
      .verdicts = {{.kind = Verdict::Kind::kCovered,
                    .witnesses = {1},
                    .pair = {{1, "TF", true}},
                    .overall = Verdict::Kind::kCovered},
                   {.reason = "no time", .justification = review}},
      .tests = {{1, "fuzz", {1}, "x = 1", "own.c", "test_f"}},
      .findings = {{"abort",
                    Finding::Grade::kResource,
                    "a.c",
                    5,
                    {{"f", "a.c", 6}},
                    "e",
                    "r",
                    7,
                    {8},
                    "bb",
                    review}},
      .contradictions = {{1, "liar", 1}},
      .analyzers = {{"fuzz", 1.5, "crashed", false, AnalyzerRun::Ending::kCrashed}},
      .inferences = {{.text = "a string"}},
      .timeline = {{0.25, "fuzz", 1}}};
  const Report report = {.units = {unit},
                         .totals = {{"a.c", "f", "CC", 1, 2, 3, 1}},
                         .changed = {{"f", "test_f", {"x = 1"}, {"old"}, {"new"}}},
                         .retired = {{"f", "test_g", "misfit"}},
                         .stale_reviews = {{"r.toml:1", "abort", "gone"}},
                         .provenance = {{"tool 1"}, "LP64", {"CC"}, {{"a.c", "00", {"-DX"}}}}};
  ASSERT_OK_AND_ASSIGN(const std::string json, ToJson(report));
  ASSERT_OK_AND_ASSIGN(const Report read, ParseReport(json));
  EXPECT_EQ(ToJson(read).value(), json);
  EXPECT_TRUE(ParseReport(R"({"version": "9", "later": 1})").ok());
  EXPECT_FALSE(ParseReport("{}").ok());
}

}  // namespace
}  // namespace seacoral
