#include "lib/results/advice/approach.h"

#include <algorithm>
#include <deque>
#include <set>
#include <tuple>

namespace seacoral {

Approaches::Approaches(const Definitions& definitions, const UnitReport& unit) : unit_(unit) {
  // A macro can put equal labels at one place, so each key has them in order.
  using Key = std::tuple<const Definitions::value_type*, uint32_t, uint32_t, std::string>;
  std::map<Key, std::deque<const ControlFlow::PlacedLabel*>> placed;
  const auto note = [&](const std::string& file, const std::string& name) {
    const auto found = definitions.find({file, name});
    const Definitions::value_type* function = found != definitions.end() ? &*found : nullptr;
    if (function == nullptr || std::ranges::count(functions_, function) > 0) return function;
    functions_.push_back(function);
    for (const ControlFlow::PlacedLabel& label : function->second.flow.labels)
      placed[{function, label.line, label.column, label.predicate}].push_back(&label);
    return function;
  };
  note(unit.file, unit.entrypoint.substr(unit.entrypoint.rfind(':') + 1));
  for (size_t i = 0; i < unit.labels.size(); ++i) {
    const Label& label = unit.labels[i];
    const Definitions::value_type* function = note(label.file, label.function);
    auto& own = placed[{function, label.line, label.column, label.predicate}];
    if (own.empty()) continue;
    labels_[nodes_[i] = {function, own.front()->block}].push_back(i);
    if (const auto& fault = own.front()->fault) faults_[i] = *fault;
    own.pop_front();
  }
}

Approach Approaches::To(size_t label) const {
  Approach approach;
  if (!nodes_.contains(label)) return approach;
  const Node start = nodes_.at(label);
  if (faults_.contains(label)) approach.fault = faults_.at(label);
  std::set<Node> seen = {start};
  for (std::deque<Node> pending = {start}; !pending.empty(); pending.pop_front()) {
    const Node node = pending.front();
    const std::vector<size_t> covered = LabelsIn(node, Verdict::Kind::kCovered);
    const std::vector<size_t> unknown = LabelsIn(node, Verdict::Kind::kUnknown);
    if (covered.empty()) {
      for (const Node& earlier : Predecessors(node)) {
        if (seen.insert(earlier).second) pending.push_back(earlier);
      }
      continue;
    }
    // A branch that has nothing left to cover is the answer only if there is no other.
    if (!approach.nearest.has_value() || !unknown.empty())
      approach.nearest = ChooseFor(label, covered);
    if (unknown.empty()) continue;
    approach.is_beside = node == start;
    if (!approach.is_beside) approach.behind = ChooseFor(label, unknown);
    break;
  }
  return approach;
}

std::vector<Approaches::Node> Approaches::Predecessors(const Node& node) const {
  const auto& [name, function] = *node.first;
  std::vector<Node> nodes;
  for (const uint32_t block : function.flow.blocks[node.second].predecessors)
    nodes.emplace_back(node.first, block);
  if (node.second != function.flow.entry) return nodes;
  // A call comes before the branch that ends its block.
  for (const Definitions::value_type* caller : functions_) {
    for (const ControlFlow::Block& block : caller->second.flow.blocks) {
      if (!block.calls.contains(name.second)) continue;
      for (const uint32_t earlier : block.predecessors) nodes.emplace_back(caller, earlier);
    }
  }
  return nodes;
}

std::vector<size_t> Approaches::LabelsIn(const Node& node, Verdict::Kind kind) const {
  std::vector<size_t> labels = labels_.contains(node) ? labels_.at(node) : std::vector<size_t>();
  std::erase_if(labels, [&](size_t label) {
    const Verdict& verdict = unit_.verdicts[label];
    return verdict.overall != kind || (kind == Verdict::Kind::kUnknown && verdict.kind != kind);
  });
  return labels;
}

// Of the cases of a switch, it is the last one before the label that leads to it.
size_t Approaches::ChooseFor(size_t label, const std::vector<size_t>& choices) const {
  return std::ranges::max(choices, {}, [&](size_t choice) {
    return std::pair(unit_.labels[choice].criterion == unit_.labels[label].criterion,
                     choice < label ? choice + 1 : 0);
  });
}

}  // namespace seacoral
