#include <algorithm>

#include "absl/strings/str_cat.h"
#include "lib/results/report/text/summary_parts.h"
#include "lib/support/text.h"
#include "seacoral/text.h"

namespace seacoral {

std::string MutationSummary(const Report& report) {
  constexpr size_t kMostSurvivors = 5;
  if (!report.mutation.has_value() || report.mutation->counted() == 0) return "";
  const MutationScore& score = *report.mutation;
  std::string text = absl::StrCat("Mutation score: ", Percent(score.noticed, score.counted()),
                                  "; the tests notice ", score.noticed, " of ",
                                  Count(score.counted(), "small change"), " to the code");
  if (score.equivalent > 0)
    absl::StrAppend(&text, ", and ", score.equivalent, " more are proved to have no effect");
  text += "\n";
  for (size_t i = 0; i < std::min(score.survivors.size(), kMostSurvivors); ++i) {
    const Survivor& survivor = score.survivors[i];
    absl::StrAppend(&text, "  ", OneLine(survivor.file), ":", survivor.line, ": not noticed\n",
                    "    - ", OneLine(survivor.before), "\n    + ", OneLine(survivor.after), "\n");
  }
  if (score.survivors.size() > kMostSurvivors)
    absl::StrAppend(&text, "  and ", score.survivors.size() - kMostSurvivors,
                    " more in report.json\n");
  return text + "\n";
}

}  // namespace seacoral
