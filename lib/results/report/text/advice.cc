#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "lib/results/overall/merged.h"
#include "lib/results/report/text/summary_parts.h"
#include "lib/support/text.h"
#include "seacoral/text.h"

namespace seacoral {

std::string AdviceLines(const Advice& advice, const Report& report) {
  std::string text;
  if (const std::optional<NearestBranch>& nearest = advice.nearest) {
    absl::StrAppend(&text, "  nearest: ", OneLine(nearest->file), ":", nearest->line, ": ",
                    OneLine(nearest->predicate));
    const auto unit = std::ranges::find(report.units, nearest->entrypoint, &UnitReport::entrypoint);
    for (size_t i = 0; unit != report.units.end() && i < unit->tests.size(); ++i) {
      const Test& test = unit->tests[i];
      if (test.id == nearest->test) absl::StrAppend(&text, ", by ", OneLine(test.name + test.file));
    }
    text += "\n";
  }
  for (const NextStep& step : advice.steps) {
    absl::StrAppend(&text, "  - ", OneLine(step.text), "\n");
    const std::string lines = step.configuration + OneLine(step.command);
    if (!lines.empty())
      absl::StrAppend(&text, "      ", absl::StrReplaceAll(lines, {{"\n", "\n      "}}), "\n");
  }
  return text;
}

std::string FirstUnknowns(const Report& report) {
  constexpr size_t kMostShown = 3;
  const std::vector<MergedLabel> labels = MergeLabels(report);
  std::map<std::string, size_t> behind;
  std::vector<MergedLabel> firsts;
  size_t unknown = 0;
  for (const MergedLabel& one : labels) {
    const std::optional<Advice>& advice = one.verdict->advice;
    if (!advice.has_value() || one.verdict->justification.has_value()) continue;
    ++unknown;
    ++behind[advice->behind];
    if (advice->behind.empty()) firsts.push_back(one);
  }
  std::ranges::sort(firsts, {}, [&](const MergedLabel& one) {
    return std::tuple(unknown - behind[one.label->fingerprint], one.label->file, one.label->line,
                      one.label->id);
  });
  firsts.resize(std::min(firsts.size(), kMostShown));
  std::string text;
  for (const auto& [label, verdict] : firsts) {
    const size_t more = behind[label->fingerprint];
    unknown -= 1 + more;
    absl::StrAppend(&text, OneLine(label->file), ":", label->line,
                    ": unknown: ", OneLine(label->predicate),
                    more > 0 ? ", with " + Count(more, "label") + " behind it" : "", "\n  ",
                    OneLine(verdict->reason), "\n", AdviceLines(*verdict->advice, report), "\n");
  }
  if (unknown == 0) return text;
  return absl::StrCat(text, "For ", Count(unknown, "more unknown label"),
                      ", see report.json, or the page of --report.\n\n");
}

}  // namespace seacoral
