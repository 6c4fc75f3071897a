// Labelled code must do what the original does: the same output, and the same faults on the same
// lines. GTEST_RANDOM_SEED chooses other programs.

#include <algorithm>
#include <regex>
#include <set>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "lib/c/program/criteria/criterion.h"
#include "tests/c/criteria/random_code.h"
#include "tests/c/program/fixture.h"

namespace seacoral {
namespace {

using Lines = std::vector<std::string>;
using testing::Contains;
using testing::IsEmpty;
using testing::StartsWith;

constexpr char kBackEnd[] = SEACORAL_SOURCE_DIR "/tests/c/program/";
constexpr int kFunctions = 10;
constexpr size_t kGroups = 3;

uint32_t Seed(size_t offset) { return (1000 * GTEST_FLAG_GET(random_seed)) + offset; }

class BehaviourTest : public ProgramFixture {
 protected:
  // What the program prints. A report becomes "fault LINE KIND", with no operands or addresses.
  Lines Run(Lines arguments) {
    arguments.insert(
        arguments.begin(),
        {SEACORAL_CLANG, "-w", "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
         "-ftrivial-auto-var-init=pattern", "-fuse-ld=lld", ("-I" SEACORAL_SOURCE_DIR "/include")});
    const Completed built = scratch_.Run(arguments);
    EXPECT_TRUE(built.exit.ok()) << built.output;
    const Completed ran =
        scratch_.Run({"sh", "-c", "ASAN_OPTIONS=symbolize=0:detect_leaks=0 ./a.out >log 2>&1"});
    EXPECT_TRUE(ran.exit.ok());
    const std::regex report(R"(a\.c:(\d+):\d+: runtime error: (\S+ ?[a-z]*))");
    Lines lines = absl::StrSplit(scratch_.Read("log"), '\n', absl::SkipEmpty());
    std::erase_if(lines, [](const std::string& line) { return line.starts_with("SUMMARY"); });
    for (std::string& line : lines) {
      std::smatch found;
      if (line[0] != '@' && std::regex_search(line, found, report)) {
        // In `*p += 1` it is the load that faults first, which UBSan reports as the store.
        const std::string kind = found.str(2) == "store to" ? "load of" : found.str(2);
        line = absl::StrCat("fault ", found.str(1), " ", kind);
      }
    }
    return lines;
  }

  Lines RunLabelled(const SourceFile& file) {
    scratch_.Write("labelled.c", file.labelled);
    return Run({"-include", absl::StrCat(kBackEnd, "backend.h"),
                "-DTEST_LABELS=sc_labels_" + file.id, "labelled.c",
                absl::StrCat(kBackEnd, "driver.c")});
  }

  void ExpectSameBehaviour(uint32_t seed, const std::vector<Lines>& choices) {
    const std::string code = RandomCode(seed, kFunctions);
    scratch_.Write("a.c", code);
    const Lines original = Run({"a.c"});
    ASSERT_THAT(original, Contains(StartsWith("ended")));
    for (const Lines& criteria : choices) {
      SCOPED_TRACE(absl::StrCat(absl::StrJoin(criteria, ","), ", seed ", seed));
      options_.criteria = criteria;
      const SourceFile file = Read(code);
      Lines labelled = RunLabelled(file);
      const size_t hits =
          std::erase_if(labelled, [](const std::string& line) { return line[0] == '@'; });
      // As text, which is shown as a diff.
      EXPECT_EQ(absl::StrJoin(labelled, "\n"), absl::StrJoin(original, "\n"));
      EXPECT_TRUE(hits > 0 || file.sites.empty() || file.sites.front().needs_fault);
    }
  }
};

// The criteria of a group share a program, so that the original is built only once for them.
class EachCriterionTest : public BehaviourTest, public testing::WithParamInterface<size_t> {};

TEST_P(EachCriterionTest, ChangesNothing) {
  const Lines names = CriterionNames();
  std::vector<Lines> choices;
  for (size_t i = GetParam(); i < names.size(); i += kGroups) choices.push_back({names[i]});
  ExpectSameBehaviour(Seed(GetParam()), choices);
}

INSTANTIATE_TEST_SUITE_P(Registry, EachCriterionTest, testing::Range<size_t>(0, kGroups));

TEST_F(BehaviourTest, AllCriteriaAtOnceChangeNothing) {
  const Lines names = CriterionNames();
  ExpectSameBehaviour(Seed(100), {names, {names.rbegin(), names.rend()}});
}

TEST_F(BehaviourTest, RteLabelIsMetExactlyBeforeEachFault) {
  options_.criteria = {"RTE"};
  const SourceFile file = Read(RandomCode(Seed(102), 4 * kFunctions));
  std::set<uint32_t> met;  // Lines, since the last call began.
  int faults = 0;
  for (const std::string& line : RunLabelled(file)) {
    absl::string_view rest = line;
    uint32_t number = 0;
    if (absl::ConsumePrefix(&rest, "@") && absl::SimpleAtoi(rest, &number)) {
      met.insert(file.sites.at(number).place.line);
    } else if (absl::ConsumePrefix(&rest, "fault ") &&
               absl::SimpleAtoi(rest.substr(0, rest.find(' ')), &number)) {
      EXPECT_EQ(std::exchange(met, {}), std::set{number}) << line;
      ++faults;
    } else {
      EXPECT_THAT(std::exchange(met, {}), IsEmpty()) << line;
    }
  }
  EXPECT_GT(faults, 10);
}

// mutants.h is a system header here, so only the operators that are given to it get labels.
TEST_F(BehaviourTest, WmLabelIsMetExactlyWhenItsMutantDiffers) {
  options_.criteria = {"WM"};
  options_.build.flags = {"-isystem", SEACORAL_SOURCE_DIR "/tests/c/criteria"};
  const SourceFile file = Read("#include <mutants.h>\nCHECK_MUTANTS(+, -, *, /, <<, >>)\n");
  std::set<std::string> met;
  std::set<std::string> expected;
  int checked = 0;
  for (const std::string& line : RunLabelled(file)) {
    size_t site = 0;
    if (line[0] == '@' && absl::SimpleAtoi(line.substr(1), &site)) {
      met.insert(file.sites.at(site).predicate);
    } else if (line.starts_with("a ")) {
      expected.insert(line);
    } else {
      ASSERT_EQ(std::exchange(met, {}), std::exchange(expected, {})) << line;
      ++checked;
    }
  }
  EXPECT_GT(checked, 1000);
}

}  // namespace
}  // namespace seacoral
