#include "lib/c/program/token_flow.h"

namespace seacoral {

ControlFlow TokenFlow::WithLabels(const std::vector<Site>& sites) const {
  ControlFlow labelled = flow;
  for (const Site& site : sites) {
    const auto code = blocks.lower_bound(site.token);
    if (site.is_goal || code == blocks.end()) continue;
    labelled.labels.push_back({site.place.line, site.place.column, site.predicate, code->second});
    for (const std::string& predicate : {std::string(), site.predicate}) {
      const auto way = ways.find({site.token, predicate});
      if (way != ways.end()) labelled.labels.back().way = way->second;
    }
  }
  return labelled;
}

}  // namespace seacoral
