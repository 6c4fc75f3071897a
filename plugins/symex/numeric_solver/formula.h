#ifndef SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_FORMULA_H_
#define SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_FORMULA_H_

#include <array>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "numeric_solver/operation.h"

namespace seacoral::numeric {

using NodeId = uint32_t;
using Point = std::vector<uint64_t>;  // The bits of each variable.

struct Node : Operation {
  std::array<NodeId, 3> operands = {};  // Older nodes. Those that it lacks repeat the first.
  uint64_t value = 0;                   // A constant's bits, or a variable's number.

  bool is_leaf() const { return op == Op::kConstant || op == Op::kVariable; }
};

struct Variable {
  std::string name;
  NodeId node = 0;
  bool is_float = false;  // How to search for it. Any operation may read its bits.
};

// Clauses that must all hold. Equal expressions are one node, and nothing is ever rewritten. The
// caller keeps to the widths that each operation needs.
class Formula {
 public:
  NodeId Constant(uint64_t bits, unsigned width);
  NodeId Real(double value, unsigned width) { return Constant(FromDouble(value, width), width); }
  NodeId NewVariable(std::string name, unsigned width, bool is_float);

  NodeId Unary(Op op, NodeId a, unsigned width, unsigned detail = 0);
  NodeId Binary(Op op, NodeId a, NodeId b);
  NodeId Call(uint8_t function, NodeId a, NodeId b);
  NodeId Ite(NodeId condition, NodeId then, NodeId otherwise);
  NodeId Not(NodeId a) { return Unary(Op::kNot, a, nodes_[a].width); }

  void Require(NodeId clause) { clauses_.push_back(clause); }

  const Node& operator[](NodeId id) const { return nodes_[id]; }
  NodeId size() const { return nodes_.size(); }
  const std::vector<Variable>& variables() const { return variables_; }
  const std::vector<NodeId>& clauses() const { return clauses_; }

  // The value of every node, with the real libm.
  void Evaluate(const Point& point, std::vector<uint64_t>* values) const;
  bool Holds(const Point& point) const;

 private:
  NodeId Make(Op op, unsigned width, std::array<NodeId, 3> operands, unsigned detail = 0);
  NodeId Intern(const Node& node);

  std::vector<Node> nodes_;
  std::vector<Variable> variables_;
  std::vector<NodeId> clauses_;
  absl::flat_hash_map<std::tuple<Op, uint8_t, uint8_t, std::array<NodeId, 3>, uint64_t>, NodeId>
      known_;
};

}  // namespace seacoral::numeric

#endif  // SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_FORMULA_H_
