// The parts of a campaign that need no search: discovery, strategies and reduction.
#include <rapidcheck.h>

#include <set>
#include <string>
#include <vector>

#include "lib/engine/campaign/reduce.h"
#include "lib/engine/campaign/strategy.h"
#include "lib/engine/worker/discovery.h"
#include "tests/engine/campaign/fake_replayer.h"
#include "tests/testing/scratch.h"

namespace seacoral {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::filesystem::path kPlugins = SEACORAL_BUILD_DIR "/tests/plugins";

Tool Find(const std::vector<Tool>& tools, const std::string& name) {
  const auto found = std::ranges::find(tools, name, &Tool::name);
  return found != tools.end() ? *found : Tool{.unavailable = "not found"};
}

TEST(Discovery, DescribesAPlugin) {
  const Tool tool = Find(DiscoverTools({"/no/such/folder", kPlugins / "scripted"}), "maker");
  EXPECT_EQ(tool.unavailable, "");
  EXPECT_EQ(tool.version, "1.2");
  EXPECT_TRUE(tool.makes_tests && tool.takes_seeds && !tool.proves);
  ASSERT_EQ(tool.options.size(), 2);
  EXPECT_EQ(tool.options[1].key, "maker.timeout");
  EXPECT_THAT(tool.options[1].flags, ElementsAre("--maker-timeout"));
  EXPECT_EQ(tool.options[1].type, Option::Type::kNumber);
  EXPECT_EQ(tool.options[1].default_value, "0");
}

TEST(Discovery, SaysWhatIsWrongWithEachBadPlugin) {
  const Scratch scratch;
  scratch.Write("text.so", "not a library");
  const std::vector<Tool> tools =
      DiscoverTools({kPlugins / "unloadable", kPlugins / "wrong-abi", scratch.path()});
  EXPECT_THAT(Find(tools, "wrong-abi").unavailable,
              AllOf(HasSubstr("wrong-abi.so"), HasSubstr("ABI version 2"), HasSubstr("version 1")));
  EXPECT_THAT(Find(tools, "no-symbol").unavailable, HasSubstr("does not export seacoral_plugin"));
  EXPECT_THAT(Find(tools, "load-crash").unavailable,
              HasSubstr("crashed: it was killed by SIGSEGV"));
  EXPECT_THAT(Find(tools, "bad-name").unavailable, HasSubstr("`Bad Name' is not made of"));
  EXPECT_THAT(Find(tools, "text").unavailable, HasSubstr("text.so failed"));
  EXPECT_EQ(Find(tools, "needy").unavailable, "it needs a crystal ball; buy one");
}

TEST(Discovery, GivesUpOnAPluginThatHangs) {
  const std::vector<Tool> tools = DiscoverTools({kPlugins / "load-hang"}, absl::Milliseconds(200));
  EXPECT_THAT(Find(tools, "load-hang").unavailable, HasSubstr("hung"));
}

TEST(Discovery, TheFirstWorkingPluginOfANameWins) {
  const Scratch scratch;
  scratch.Write("maker.so", "not a library");
  std::filesystem::copy(kPlugins / "scripted/prover.so", scratch.path() / "mine.so");
  const std::vector<Tool> tools = DiscoverTools({scratch.path(), kPlugins / "scripted"});
  EXPECT_EQ(Find(tools, "prover").path, scratch.path() / "mine.so");
  EXPECT_EQ(Find(tools, "maker").path, kPlugins / "scripted/maker.so");
}

const std::vector<Tool> kTools = {{.name = "eva", .proves = true},
                                  {.name = "fuzz", .makes_tests = true},
                                  {.name = "klee", .unavailable = "install it"},
                                  {.name = "symex", .makes_tests = true, .proves = true}};

// The plan as an expression, or the error.
std::string Planned(const std::string& strategy, const std::vector<std::string>& names = {}) {
  const absl::StatusOr<Plan> plan = MakePlan(strategy, names, kTools);
  return plan.ok() ? plan->root.ToString() : Message(plan.status());
}

TEST(Strategy, NamedOnesArrangeTheAvailableTools) {
  EXPECT_EQ(Planned("adaptive"), "eva // fuzz // symex");
  EXPECT_EQ(Planned("p", {"*"}), "eva // fuzz // symex");
  EXPECT_EQ(Planned("sequential", {"symex", "test-runner", "eva", "symex"}), "symex ~> eva");
  EXPECT_EQ(Planned("o"), "(fuzz // symex) ~> eva");
  EXPECT_EQ(Planned("optimized", {"fuzz"}), "fuzz");
  EXPECT_EQ(Planned("parallel", {"test-runner"}), "");
}

TEST(Strategy, OperatorsBindEquallyAndGroupToTheRight) {
  EXPECT_EQ(Planned("fuzz ~> symex // eva"), "fuzz ~> (symex // eva)");
  EXPECT_EQ(Planned("fuzz//symex~>eva"), "fuzz // (symex ~> eva)");
  EXPECT_EQ(Planned(" ( fuzz // symex ) ~> eva ~> fuzz "), "(fuzz // symex) ~> eva ~> fuzz");
  EXPECT_EQ(Planned("test-runner ~> ((eva))"), "eva");
}

TEST(Strategy, TheToolListNarrowsAnExpression) {
  EXPECT_EQ(Planned("fuzz ~> klee // eva", {"eva", "fuzz"}), "fuzz ~> eva");
  EXPECT_THAT(Planned("fuzz ~> eva", {"symex"}), HasSubstr("names none of the tools in run.tools"));
}

TEST(Strategy, ErrorsNameTheKeyAndTheCause) {
  EXPECT_EQ(Planned("p", {"fuz"}), "run.tools: unknown tool `fuz'; did you mean `fuzz'?");
  EXPECT_EQ(Planned("p", {"klee"}), "run.tools: `klee' is unavailable: install it");
  EXPECT_EQ(Planned("eva // klee"), "run.strategy: `klee' is unavailable: install it");
  EXPECT_THAT(Planned("paralel"), HasSubstr("did you mean `parallel'?"));
  EXPECT_THAT(Planned("eva // simex"), HasSubstr("did you mean `symex'?"));
  EXPECT_THAT(Planned("eva ~>"), HasSubstr("expected a tool at the end"));
  EXPECT_THAT(Planned("(eva // fuzz"), HasSubstr("expected `)' at the end"));
  EXPECT_THAT(Planned("eva fuzz"), HasSubstr("expected `~>' or `//' before `fuzz'"));
  EXPECT_THAT(Planned(std::string(100000, '(')), HasSubstr("nests too deeply"));
}

TEST(Strategy, OnlyToolsThatWouldHaveRunAreMissed) {
  EXPECT_EQ(MakePlan("p", {}, kTools)->missed.size(), 1);
  EXPECT_EQ(MakePlan("p", {"fuzz"}, kTools)->missed.size(), 0);
}

using Suite = std::vector<Ledger::Entry>;

Suite RandomSuite() {
  const auto inputs = rc::gen::resize(
      6, rc::gen::container<std::string>(rc::gen::elementOf(std::string("123456789o_"))));
  Suite suite;
  for (const std::string& text : *rc::gen::container<std::vector<std::string>>(inputs)) {
    suite.push_back({FakeReplayer().Confirm(text)->test});
  }
  return suite;
}

std::vector<std::string> Inputs(const Suite& suite) {
  std::vector<std::string> inputs;
  for (const Ledger::Entry& entry : suite) inputs.push_back(entry.test.inputs());
  return inputs;
}

std::set<char> Goals(const Suite& suite) {
  const std::string all = absl::StrJoin(Inputs(suite), "");
  std::set<char> goals(all.begin(), all.end());
  goals.erase('_');
  return goals;
}

TEST(Reduction, KeepsEveryGoalAndNoRedundantTest) {
  EXPECT_TRUE(rc::check([] {
    const Suite suite = RandomSuite();
    const Suite reduced = Reduce(suite);
    RC_ASSERT(Goals(reduced) == Goals(suite));
    RC_ASSERT(Inputs(Reduce(reduced)) == Inputs(reduced));
    RC_ASSERT(reduced.empty() == suite.empty());
    for (size_t i = 0; i < reduced.size() && reduced.size() > 1; ++i) {
      Suite fewer = reduced;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      RC_ASSERT(Goals(fewer) != Goals(suite));
    }
  }));
}

TEST(Reduction, PolishingLosesNothingAndIsDoneOnce) {
  EXPECT_TRUE(rc::check([] {
    FakeReplayer replayer;
    const auto polish = [&](const Suite& suite) {
      return *Polish(suite, replayer, absl::Hours(1), [] { return false; });
    };
    const Suite suite = RandomSuite();
    const Suite polished = polish(suite);
    RC_ASSERT(Goals(polished) == Goals(suite));
    RC_ASSERT(absl::StrJoin(Inputs(polished), "").size() == Goals(suite).size());
    replayer.shrinks = 0;
    RC_ASSERT(Inputs(polish(polished)) == Inputs(polished));
    RC_ASSERT(replayer.shrinks == 0);
  }));
}

TEST(Reduction, AShrunkTestThatIsNotConfirmedGivesWayToTheOriginal) {
  FakeReplayer replayer;
  replayer.after_shrinking = "~";
  const Suite suite = {{replayer.Confirm("1__")->test}};
  ASSERT_OK_AND_ASSIGN(const Suite polished,
                       Polish(suite, replayer, absl::Hours(1), [] { return false; }));
  EXPECT_THAT(Inputs(polished), ElementsAre("1__"));
}

}  // namespace
}  // namespace seacoral
