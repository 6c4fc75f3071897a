#ifndef SEACORAL_LIB_RESULTS_ADVICE_APPROACH_H_
#define SEACORAL_LIB_RESULTS_ADVICE_APPROACH_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "lib/engine/language/project.h"
#include "seacoral/report.h"

namespace seacoral {

// In its unit, and overall.
inline bool IsUnknown(const Verdict& verdict) {
  return verdict.kind == Verdict::Kind::kUnknown && verdict.overall == Verdict::Kind::kUnknown;
}

// How near the tests of all units come to a label. Labels are indexes into those of one unit.
struct Approach {
  std::optional<size_t> nearest;  // A covered one.
  bool is_beside = false;         // It is in the label's own block.
  std::optional<size_t> behind;   // An unknown one beside the nearest, which leads on to the label.
  std::optional<ControlFlow::CertainFault> fault;
  std::optional<ControlFlow::Constant>
      closed_by;  // If no way leads to it from its function's start.
  std::set<std::string>
      calls;  // Since the last branch, of functions that the sources do not define.
};

class Approaches {
 public:
  // Both must outlive it.
  Approaches(const Definitions& definitions, const UnitReport& unit);

  Approach To(size_t label) const;

 private:
  using Node = std::pair<const Definitions::value_type*, uint32_t>;  // A function and its block.

  using Edge = std::pair<Node, uint32_t>;  // A block, and the one of its function that follows.

  std::vector<Edge> EdgesInto(const Node& node) const;
  std::optional<size_t> CoveredIn(const Node& node, const std::string& criterion) const;
  static std::optional<ControlFlow::Constant> ClosedBy(const Node& node);
  std::optional<size_t> UnknownOn(const Edge& edge) const;

  const Definitions& definitions_;
  const UnitReport& unit_;
  std::vector<const Definitions::value_type*> functions_;  // Those with labels in the unit.
  std::map<size_t, Node> nodes_;                           // By label.
  std::map<size_t, ControlFlow::Way> ways_;
  std::map<Node, std::vector<size_t>> labels_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_ADVICE_APPROACH_H_
