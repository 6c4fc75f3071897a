#include "lib/c/export/test_comment.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lib/c/unit/c_text.h"
#include "lib/support/pattern.h"

namespace seacoral {
namespace {

using absl::StrCat;
using Lines = std::vector<std::string>;

constexpr size_t kMostListedLabels = 8;
constexpr size_t kMostListedMutants = 3;

// Such as " (TF gives false here, TT gives true in test_f_returns_1)".
std::string PairNote(const Verdict& verdict, const pb::Test& test, const SuiteContents& suite) {
  Lines halves;
  for (const Evaluation& half : verdict.pair) {
    const bool is_own = half.test == test.id();
    const auto other = suite.names.find(half.test);
    const std::string name = other != suite.names.end() ? other->second : "a test of yours";
    halves.insert(is_own ? halves.begin() : halves.end(),
                  StrCat(half.values, " gives ", half.outcome ? "true" : "false",
                         is_own ? " here" : " in " + name));
  }
  return halves.empty() ? "" : StrCat(" (", absl::StrJoin(halves, ", "), ")");
}

// Those that no other test covers, or else the rarest, and each half of a pair.
Lines LabelLines(const pb::Unit& unit, const pb::Test& test, const SuiteContents& suite,
                 bool needs_some) {
  const std::vector<SharedLabel> labels = RarestLabels(unit, test, suite.tests);
  std::map<uint32_t, std::string> chosen;
  for (const auto& [label, tests] : labels) {
    const std::string pair = PairNote(suite.verdicts.at(label->id() - 1), test, suite);
    if (pair.empty() && tests > (needs_some ? labels.front().tests : 1)) continue;
    const bool is_own = label->function() == FunctionNamed(unit.entrypoint());
    chosen[label->id()] =
        StrCat(label->predicate(), is_own ? "" : ", in " + label->function(), pair);
  }
  Lines lines;
  for (const auto& [id, line] : chosen) {
    if (std::ranges::count(lines, line) == 0) lines.push_back(line);
  }
  return lines;
}

void AddList(const std::string& heading, Lines items, size_t most, Lines& lines) {
  if (items.size() > most + 1) {
    items[most] = StrCat("and ", items.size() - most, " more");
    items.resize(most + 1);
  }
  for (const std::string& item : items) {
    lines.push_back(
        StrCat(&item == items.data() ? heading : std::string(heading.size(), ' '), " ", item));
  }
}

}  // namespace

std::vector<SharedLabel> RarestLabels(const pb::Unit& unit, const pb::Test& test,
                                      const std::vector<pb::Test>& all) {
  std::vector<size_t> counts(unit.labels_size() + 1, 1);  // By label.
  for (const pb::Test& other : all) {
    if (other.id() == test.id()) continue;
    for (const uint32_t id : other.labels()) ++counts.at(id);
  }
  std::vector<SharedLabel> labels;
  labels.reserve(test.labels_size());
  for (const uint32_t id : test.labels())
    labels.push_back({&unit.labels(static_cast<int>(id) - 1), counts.at(id)});
  const std::string function = FunctionNamed(unit.entrypoint());
  std::ranges::sort(labels, {}, [&](const SharedLabel& one) {
    return std::tuple(one.tests, one.label->function() != function, UINT32_MAX - one.label->id());
  });
  return labels;
}

std::string TestComment(const pb::Unit& unit, const pb::Test& test, const Outcome& outcome,
                        const pb::Finding* finding, const SuiteContents& suite) {
  const auto listed = [&](const std::map<std::string, Lines>& lists) {
    const auto found = lists.find(suite.names.at(test.id()));
    return found != lists.end() ? found->second : Lines();
  };
  Lines lines;
  if (finding != nullptr) {
    lines.push_back(
        StrCat("Triggers ", finding->kind(), " in ",
               finding->stack().empty() ? finding->file() : finding->stack(0).function(), "."));
    lines.push_back(StrCat(pb::Grade_Name(finding->grade()), ": ", finding->explanation(), "."));
  } else {
    const Lines mutants = listed(suite.notices);
    AddList("Covers:", LabelLines(unit, test, suite, mutants.empty()), kMostListedLabels, lines);
    AddList("Fails if:", mutants, kMostListedMutants, lines);
  }
  if (const Lines ids = listed(suite.requirements); !ids.empty())
    lines.push_back(StrCat("Requirements: ", absl::StrJoin(ids, ", "), "."));
  if (outcome.varies)
    lines.emplace_back(
        "Its results differ between runs or machines, so it only has to end cleanly.");
  for (std::string& line : lines) line = CommentText(line);
  return lines.empty() ? "" : StrCat("/* ", absl::StrJoin(lines, "\n * "), " */\n");
}

}  // namespace seacoral
