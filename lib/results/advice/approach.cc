#include "lib/results/advice/approach.h"

#include <algorithm>
#include <deque>
#include <set>
#include <tuple>

namespace seacoral {

Approaches::Approaches(const Definitions& definitions, const UnitReport& unit)
    : definitions_(definitions), unit_(unit) {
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
    if (const auto& way = own.front()->way) ways_[i] = *way;
    own.pop_front();
  }
}

Approach Approaches::To(size_t label) const {
  Approach approach;
  if (!nodes_.contains(label)) return approach;
  if (ways_.contains(label)) approach.fault = ways_.at(label).fault;
  const auto& [function, block] = nodes_.at(label);
  approach.calls = function->second.flow.blocks[block].calls;
  if (!approach.calls.empty()) {
    for (const auto& [name, definition] : definitions_) approach.calls.erase(name.second);
  }
  const std::string& criterion = unit_.labels[label].criterion;
  approach.nearest = CoveredIn(nodes_.at(label), criterion);
  approach.is_beside = approach.nearest.has_value();
  if (approach.is_beside) return approach;
  approach.closed_by = ClosedBy(nodes_.at(label));
  std::set<Node> seen;
  for (std::deque<Node> pending = {nodes_.at(label)}; !pending.empty(); pending.pop_front()) {
    for (const Edge& edge : EdgesInto(pending.front())) {
      const std::optional<size_t> covered = CoveredIn(edge.first, criterion);
      if (!covered.has_value()) {
        if (seen.insert(edge.first).second) pending.push_back(edge.first);
        continue;
      }
      // A branch whose way here is decided is the answer only if there is no other.
      approach.behind = UnknownOn(edge);
      if (approach.behind.has_value() || !approach.nearest.has_value()) approach.nearest = covered;
      if (approach.behind.has_value()) return approach;
    }
  }
  return approach;
}

std::vector<Approaches::Edge> Approaches::EdgesInto(const Node& node) const {
  std::vector<Edge> edges;
  const auto add = [&](const Definitions::value_type* function, uint32_t block) {
    for (const uint32_t earlier : function->second.flow.blocks[block].predecessors)
      edges.push_back({{function, earlier}, block});
  };
  add(node.first, node.second);
  if (node.second != node.first->second.flow.entry) return edges;
  // A call comes before the branch that ends its block.
  for (const Definitions::value_type* caller : functions_) {
    const std::vector<ControlFlow::Block>& blocks = caller->second.flow.blocks;
    for (uint32_t block = 0; block < blocks.size(); ++block) {
      if (blocks[block].calls.contains(node.first->first.second)) add(caller, block);
    }
  }
  return edges;
}

std::optional<size_t> Approaches::CoveredIn(const Node& node, const std::string& criterion) const {
  std::optional<size_t> found;
  if (!labels_.contains(node)) return found;
  for (const size_t label : labels_.at(node)) {
    if (unit_.verdicts[label].overall != Verdict::Kind::kCovered) continue;
    if (!found.has_value() || unit_.labels[label].criterion == criterion) found = label;
  }
  return found;
}

std::optional<ControlFlow::Constant> Approaches::ClosedBy(const Node& node) {
  const ControlFlow& flow = node.first->second.flow;
  std::optional<ControlFlow::Constant> first;
  std::set<uint32_t> seen = {node.second};
  for (std::vector<uint32_t> pending = {node.second}; !pending.empty();) {
    const ControlFlow::Block& block = flow.blocks[pending.back()];
    pending.pop_back();
    if (const auto& constant = block.closed_by;
        constant && (!first || constant->line < first->line))
      first = constant;
    for (const uint32_t earlier : block.predecessors) {
      if (earlier == flow.entry) return std::nullopt;
      if (seen.insert(earlier).second) pending.push_back(earlier);
    }
  }
  return first;
}

std::optional<size_t> Approaches::UnknownOn(const Edge& edge) const {
  for (const size_t label : labels_.at(edge.first)) {
    if (IsUnknown(unit_.verdicts[label]) && ways_.contains(label) &&
        ways_.at(label).next_block == edge.second)
      return label;
  }
  return std::nullopt;
}

}  // namespace seacoral
