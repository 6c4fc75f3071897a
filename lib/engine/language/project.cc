#include "lib/engine/language/project.h"

#include <map>

#include "lib/engine/language/stems.h"

namespace seacoral {

// A function has the same stem whichever others are selected.
void Project::AssignStems() {
  std::map<Definitions::key_type, std::string> stems;
  const auto assign = [&](const Definitions::key_type& function) {
    const auto [entry, is_new] =
        stems.try_emplace(function, StemOf(function.first, function.second));
    while (is_new && !stems_.insert(entry->second).second) entry->second += "_";
    return entry->second;
  };
  for (const auto& [function, definition] : definitions_) assign(function);
  for (UnitInfo& unit : units_) unit.stem = assign({unit.file, unit.function});
}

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
