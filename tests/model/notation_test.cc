#include <rapidcheck.h>

#include "lib/c/export/c_notation.h"
#include "seacoral/model/flat.h"
#include "seacoral/model/instance.h"
#include "seacoral/model/wire.h"
#include "tests/c/unit/fixture.h"
#include "tests/testing/scratch.h"

namespace seacoral {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class CNotation : public UnitFixture {
 protected:
  // What the lines become after reading and writing them, or the error.
  std::vector<std::string> Again(const std::string& code, const std::vector<std::string>& inputs,
                                 const std::vector<std::string>& results = {}) {
    const absl::StatusOr<CUnit> unit = Make(code);
    if (!unit.ok()) return {Message(unit.status())};
    TestText text;
    for (const std::string& line : inputs) text.inputs.push_back({line, 7});
    for (const std::string& line : results) text.results.push_back({line, 9});
    const std::unique_ptr<Notation> notation = MakeCNotation(*unit);
    const absl::StatusOr<pb::Test> test = notation->Read(text);
    if (!test.ok()) return {Message(test.status())};
    text = notation->Write(*test).value();
    std::vector<std::string> lines;
    for (const auto& part : {text.inputs, text.results}) {
      for (const TestText::Line& line : part) lines.push_back(line.text);
    }
    return lines;
  }
};

TEST_F(CNotation, AnyInputsReadBackExactly) {
  ASSERT_OK_AND_ASSIGN(const CUnit unit, MakeEveryKind());
  const std::unique_ptr<Notation> notation = MakeCNotation(unit);
  int legal = 0;
  EXPECT_TRUE(rc::check([&] {
    const auto instance =
        InstantiateFlat(unit.code.model, WithinBounds(unit.code.model, *FlatBytes()));
    if (!instance.ok()) return;
    ++legal;
    pb::Test test;
    test.set_inputs(Serialize(instance->inputs));
    const absl::StatusOr<pb::Test> read = notation->Read(notation->Write(test).value());
    RC_ASSERT(Message(read.status()) == std::string());
    RC_ASSERT(read->inputs() == Serialize(Instantiate(unit.code.model, instance->inputs)->inputs));
  }));
  EXPECT_GT(legal, 50);
}

constexpr char kList[] = R"(
    struct node { int key; struct node *next; };
    double total;
    struct node *f(struct node *list, const char *name) { total += *name; return list->next; })";

TEST_F(CNotation, ResultsReadBackExactly) {
  const std::vector<std::string> inputs = {"list = new[1]", "list->next = new[1]",
                                           "list->next->key = -3", R"(name = "a\"\377")",
                                           "::total = 0.1"};
  const std::vector<std::string> results = {
      "exits with 3",           "return == &{list->next}[0]",
      "{list->next}->key == 4", "list->next->next != NULL",
      "::total == -INFINITY",   "frees list",
      "calls send(1, &)",       "writes 0x40011000: 0x21, size 4, times 2"};
  std::vector<std::string> all = inputs;
  all.insert(all.end(), results.begin(), results.end());
  EXPECT_EQ(Again(kList, inputs, results), all);
}

TEST_F(CNotation, ATestOutlivesWhatLeavesItsMeaningAlone) {
  EXPECT_THAT(Again("int f(long wider, int renamed) { return 0; }",
                    {"wider = -1", "b = 2", "::unread = 5"}),
              ElementsAre("wider = -1", "renamed = 2"));
}

TEST_F(CNotation, AnExpectationOnWhatIsGoneKeepsItsText) {
  EXPECT_THAT(Again("int f(int a) { return a; }", {"a = 1"}, {"::gone == 5", "frees a"}),
              ElementsAre("a = 1", "::gone == 5", "frees a"));
}

TEST_F(CNotation, AMatrixAnswerWithNoRowIsOfTheFirstRow) {
  const std::string code =
      "void scan(int m[2][3]); int f(void) { int m[2][3]; scan(m); return m[0][2]; }";
  EXPECT_THAT(Again(code, {"::sc_scan_answers[0].m[2] = 5"}), ElementsAre("scan#1.m[0][2] = 5"));
}

constexpr char kMeter[] = R"(
    #include <stdlib.h>
    struct meter { int total, limit; };
    int sample(void);
    void meter_init(struct meter *meter, int limit) { meter->total = 0; meter->limit = limit; }
    void meter_add(struct meter *meter, int x) { meter->total += x; }
    int f(struct meter *meter, unsigned char log[8]) {
      free(malloc(1));
      log[0] = sample();
      return meter->total > meter->limit;
    })";

TEST_F(CNotation, ShortFormsReadBackExactly) {
  const std::vector<std::string> inputs = {"meter = meter_init(meter = new[1], limit = 3)",
                                           "meter#2: meter_add(x = -4), 3 times",
                                           "log = new[8]",
                                           "log[1..3] = {7, 0, 9}",
                                           "sample#2 returns 5",
                                           "allocations 1 to 2 fail"};
  const std::vector<std::string> results = {"return == 0", "log[0..1] == {0, 7}"};
  std::vector<std::string> all = inputs;
  all.insert(all.end(), results.begin(), results.end());
  EXPECT_THAT(Again(kMeter, inputs, results), ::testing::UnorderedElementsAreArray(all));
}

TEST_F(CNotation, TheLongFormsOfTheFirstReleaseBecomeShort) {
  EXPECT_THAT(Again(kMeter, {"::sc_set_up.meter.meter_init.sc_again = 0",
                             "::sc_set_up.meter.meter_init.meter = new[1]",
                             "::sc_set_up.meter.meter_init.limit = 3", "meter = {}", "log = NULL",
                             "::sc_sample_answers[0].result = 5"}),
              ElementsAre("meter = meter_init(meter = new[1], limit = 3)", "log = NULL",
                          "sample#1 returns 5"));
}

TEST_F(CNotation, SaysWhyATestDoesNotFit) {
  const std::string code =
      "struct s { int x; }; int f(unsigned char a, struct s *p) { return p->x; }";
  EXPECT_THAT(Again(code, {"a = 300", "p = NULL"}),
              ElementsAre(HasSubstr("`a = 300' does not fit")));
  EXPECT_THAT(Again(code, {"a = 1.5", "p = NULL"}), ElementsAre(HasSubstr("does not fit")));
  EXPECT_THAT(Again(code, {"a = 1", "p = new[1]", "p->y = 1"}),
              ElementsAre(HasSubstr("`p->y = 1' does not fit")));
  EXPECT_THAT(Again(code, {"a = 1"}), ElementsAre(HasSubstr("from 1 to 2")));
  EXPECT_THAT(Again(code, {"a = 1", "p = NULL"}, {"return == NULL"}),
              ElementsAre(HasSubstr("does not fit")));
}

TEST_F(CNotation, AMalformedLineIsNamedByItsNumber) {
  const std::string code = "int f(int a) { return a; }";
  EXPECT_THAT(Again(code, {"a = 1 +"}), ElementsAre("7: cannot read `a = 1 +'"));
  EXPECT_THAT(Again(code, {"a = 1"}, {"return is 1"}), ElementsAre("9: cannot read `return is 1'"));
}

TEST_F(CNotation, OnlyRealDifferencesAreLeft) {
  ASSERT_OK_AND_ASSIGN(const CUnit unit,
                       Make("#include <math.h>\ndouble f(double x) { return sin(x); }"));
  const std::unique_ptr<Notation> notation = MakeCNotation(unit);
  const auto compare = [&](const std::vector<TestText::Line>& expected,
                           const std::vector<TestText::Line>& actual) {
    return *notation->Compare(*notation->Read({{{"x = 1.0"}}, expected}),
                              *notation->Read({{{"x = 1.0"}}, actual}));
  };
  const Notation::Difference near =
      compare({{"return == 0.8414709848078965"}, {"::a == 1"}, {"calls a()"}, {"calls b()"}},
              {{"::a == 1"}, {"return == 0.8414709848078966"}, {"calls a()"}, {"calls b()"}});
  EXPECT_THAT(near.expected, IsEmpty());
  EXPECT_THAT(near.actual, IsEmpty());
  EXPECT_THAT(compare({{"return == 0.84"}}, {{"return == 0.85"}}).actual,
              ElementsAre("return == 0.85"));
  EXPECT_THAT(compare({{"calls a()"}, {"calls b()"}}, {{"calls b()"}, {"calls a()"}}).actual,
              ElementsAre("calls b()", "calls a()"));
}

}  // namespace
}  // namespace seacoral
