#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "absl/strings/str_cat.h"
#include "lib/results/report/text/summary_parts.h"
#include "lib/support/text.h"
#include "seacoral/text.h"

namespace seacoral {
namespace {

using absl::StrAppend;

constexpr size_t kMostLines = 8;

std::string HeadedLines(const std::string& heading, const std::vector<std::string>& lines) {
  std::string text = "  " + heading + (lines.empty() ? "(nothing)\n" : "");
  const std::string indent(2 + heading.size(), ' ');
  for (size_t i = 0; i < std::min(lines.size(), kMostLines); ++i)
    StrAppend(&text, i > 0 ? indent : "", OneLine(lines[i]), "\n");
  if (lines.size() > kMostLines)
    StrAppend(&text, indent, "and ", lines.size() - kMostLines, " more in report.json\n");
  return text;
}

// What a line of results is about: the last member, global or function that it names.
std::string SubjectOf(const std::string& line, const std::string& entrypoint) {
  const std::string place =
      line.substr(0, line.starts_with("calls ") ? line.find('(') : line.find(" ="));
  const size_t member = place.find_last_of(".>:");
  if (member == std::string::npos && !place.starts_with("calls ") &&
      !place.starts_with("triggers ")) {
    return entrypoint + " " + place.substr(0, place.find('['));
  }
  const std::string last = place.starts_with("triggers ") ? place : place.substr(member + 1);
  return last.substr(0, last.find_first_of("[!"));
}

// Tests whose differences are about the same things most likely have one cause.
std::set<std::string> CauseOf(const ChangedTest& test) {
  std::set<std::string> subjects;
  for (const std::string& line : test.actual) {
    if (line.starts_with("triggers ")) return {SubjectOf(line, "")};
    subjects.insert(SubjectOf(line, test.entrypoint));
  }
  for (const std::string& line : test.expected) subjects.insert(SubjectOf(line, test.entrypoint));
  return subjects;
}

// In the order in which each key first comes.
template <typename Item, typename Key>
std::vector<std::vector<const Item*>> GroupBy(const std::vector<Item>& items, const Key& key) {
  std::vector<std::vector<const Item*>> groups;
  std::map<std::invoke_result_t<Key, Item>, size_t> indexes;
  for (const Item& item : items) {
    const auto [index, is_new] = indexes.emplace(key(item), groups.size());
    (is_new ? groups.emplace_back() : groups[index->second]).push_back(&item);
  }
  return groups;
}

template <typename Item>
std::string Others(const std::vector<const Item*>& group) {
  std::vector<std::string> names;
  for (size_t i = 1; i < group.size(); ++i) names.push_back(group[i]->name);
  return names.empty() ? "" : HeadedLines("likewise: ", names);
}

}  // namespace

std::string Changes(const Report& report) {
  std::string text;
  for (const auto& group : GroupBy(report.changed, CauseOf)) {
    const ChangedTest& test = *group.front();
    StrAppend(&text, "CHANGED: ", test.name, " of `", OneLine(test.entrypoint), "'",
              group.size() > 1 ? ", and " + Count(group.size() - 1, "more test") : "", "\n",
              HeadedLines("inputs:   ", test.inputs), HeadedLines("expected: ", test.expected),
              HeadedLines("now:      ", test.actual), Others(group), "\n");
  }
  const auto cause = [](const RetiredTest& test) { return test.entrypoint + test.reason; };
  for (const auto& group : GroupBy(report.retired, cause)) {
    StrAppend(&text, "RETIRED: ", group[0]->name, ": ", OneLine(group[0]->reason), "\n",
              Others(group));
  }
  if (!text.empty()) {
    StrAppend(&text, report.retired.empty() ? "" : "\n",
              "The suite keeps its old expectations. If the code is right, `seacoral accept "
              "[TEST...]' takes\n"
              "the new results and removes retired tests.\n\n");
  }
  for (const RetiredTest& test : report.removed)
    StrAppend(&text, "REMOVED: ", test.name, ": ", OneLine(test.reason), "\n");
  for (const StaleReview& stale : report.stale_reviews) {
    StrAppend(&text, OneLine(stale.place), ": stale review of ", OneLine(stale.subject), ": ",
              OneLine(stale.reason), "\n");
  }
  return text + (report.stale_reviews.empty() && report.removed.empty() ? "" : "\n");
}

}  // namespace seacoral
