#include "numeric_solver/formula.h"

#include <algorithm>
#include <utility>

namespace seacoral::numeric {

NodeId Formula::Constant(uint64_t bits, unsigned width) {
  return Intern({{Op::kConstant, static_cast<uint8_t>(width)}, {}, bits & Ones(width)});
}

NodeId Formula::NewVariable(std::string name, unsigned width, bool is_float) {
  const NodeId node = Intern({{Op::kVariable, static_cast<uint8_t>(width)}, {}, variables_.size()});
  variables_.push_back({std::move(name), node, is_float});
  return node;
}

NodeId Formula::Unary(Op op, NodeId a, unsigned width, unsigned detail) {
  return Make(op, width, {a, a, a}, detail);
}

NodeId Formula::Binary(Op op, NodeId a, NodeId b) {
  const unsigned width = nodes_[a].width + (op == Op::kConcat ? nodes_[b].width : 0);
  return Make(op, IsComparison(op) ? 1 : width, {a, b, a});
}

NodeId Formula::Call(uint8_t function, NodeId a, NodeId b) {
  return Make(Op::kCall, nodes_[a].width, {a, b, a}, function);
}

NodeId Formula::Ite(NodeId condition, NodeId then, NodeId otherwise) {
  return Make(Op::kIte, nodes_[then].width, {condition, then, otherwise});
}

NodeId Formula::Make(Op op, unsigned width, std::array<NodeId, 3> operands, unsigned detail) {
  return Intern(
      {{op, static_cast<uint8_t>(width), nodes_[operands[0]].width, static_cast<uint8_t>(detail)},
       operands});
}

NodeId Formula::Intern(const Node& node) {
  const auto [entry, is_new] =
      known_.try_emplace({node.op, node.width, node.detail, node.operands, node.value}, size());
  if (is_new) nodes_.push_back(node);
  return entry->second;
}

void Formula::Evaluate(const Point& point, std::vector<uint64_t>* values) const {
  std::vector<uint64_t>& of = *values;
  of.resize(size());
  for (NodeId id = 0; id < size(); ++id) {
    const Node& node = nodes_[id];
    const auto [a, b, c] = node.operands;
    if (node.is_leaf()) {
      of[id] = node.op == Op::kConstant ? node.value : point[node.value];
    } else {
      of[id] = Apply(node, of[a], of[b], of[c]);
    }
  }
}

bool Formula::Holds(const Point& point) const {
  std::vector<uint64_t> values;
  Evaluate(point, &values);
  return std::ranges::all_of(clauses_, [&](NodeId clause) { return values[clause] != 0; });
}

}  // namespace seacoral::numeric
