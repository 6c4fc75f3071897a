#include <map>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "seacoral/text.h"

namespace seacoral {
namespace {

std::string Shown(const std::string& text) { return Printable(OneLine(text)); }

std::string InQuotes(const std::string& text) {
  return absl::StrCat("\"", absl::StrReplaceAll(Shown(text), {{"\\", "\\\\"}, {"\"", "\\\""}}),
                      "\"");
}

std::string InferredTable(const UnitReport& unit) {
  std::string text = absl::StrCat("\n# [function.", InQuotes(unit.entrypoint), "]\n");
  std::map<std::string, std::vector<std::string>> lists;
  for (const Inference& inference : unit.inferences) {
    if (inference.key.empty()) {
      absl::StrAppend(&text, "# # ", Shown(inference.text), "\n");
    } else {
      lists[inference.key.substr(inference.key.find('.') + 1)].push_back(InQuotes(inference.value));
    }
  }
  for (const auto& [key, items] : lists) {
    absl::StrAppend(&text, "# ", key, " = [", absl::StrJoin(items, ", "), "]\n");
  }
  return text;
}

}  // namespace

std::string InferredTables(const Report& report) {
  std::string text;
  for (const UnitReport& unit : report.units) {
    if (!unit.inferences.empty()) text += InferredTable(unit);
  }
  if (text.empty()) return text;
  return "\n# What follows was inferred from the sources. It guides the tests as it is. Take a "
         "table\n"
         "# out of comments to correct it, or to state it, so that proofs may assume it too.\n" +
         text;
}

}  // namespace seacoral
