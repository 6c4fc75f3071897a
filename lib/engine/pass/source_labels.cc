#include "lib/engine/pass/source_labels.h"

#include <map>

namespace seacoral {

std::vector<SourceLabel> SourceLabels(const std::vector<Label>& labels) {
  std::vector<SourceLabel> keys;
  keys.reserve(labels.size());
  std::map<SourceLabel, uint32_t> repeats;
  for (const Label& label : labels) {
    SourceLabel& key = keys.emplace_back(label.file, label.line, label.column, label.function,
                                         label.criterion, label.predicate, 0);
    const uint32_t earlier = repeats[key]++;
    std::get<6>(key) = earlier;
  }
  return keys;
}

bool IsOwn(const Label& label, const UnitInfo& unit) {
  return label.function == unit.function && label.file == unit.file;
}

}  // namespace seacoral
