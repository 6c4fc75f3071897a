#ifndef SEACORAL_LIB_RESULTS_ADVICE_APPROACH_H_
#define SEACORAL_LIB_RESULTS_ADVICE_APPROACH_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "lib/engine/language/project.h"
#include "seacoral/report.h"

namespace seacoral {

// How near the tests of all units come to a label. Labels are indexes into those of one unit.
struct Approach {
  std::optional<size_t> nearest;  // A covered one.
  bool is_beside = false;         // It is in the label's own block.
  std::optional<size_t> behind;   // An unknown one beside the nearest, which leads on to the label.
  std::optional<ControlFlow::CertainFault> fault;
};

class Approaches {
 public:
  // Both must outlive it.
  Approaches(const Definitions& definitions, const UnitReport& unit);

  Approach To(size_t label) const;

 private:
  using Node = std::pair<const Definitions::value_type*, uint32_t>;  // A function and its block.

  std::vector<Node> Predecessors(const Node& node) const;
  std::vector<size_t> LabelsIn(const Node& node, Verdict::Kind kind) const;
  size_t ChooseFor(size_t label, const std::vector<size_t>& choices) const;

  const UnitReport& unit_;
  std::vector<const Definitions::value_type*> functions_;  // Those with labels in the unit.
  std::map<size_t, Node> nodes_;                           // By label.
  std::map<size_t, ControlFlow::CertainFault> faults_;
  std::map<Node, std::vector<size_t>> labels_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_ADVICE_APPROACH_H_
