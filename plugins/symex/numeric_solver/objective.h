#ifndef SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_OBJECTIVE_H_
#define SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_OBJECTIVE_H_

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "numeric_solver/axis.h"
#include "numeric_solver/formula.h"
#include "numeric_solver/narrower.h"

namespace seacoral::numeric {

// How far a false comparison is from being true.
enum class Metric : uint8_t {
  kDifference,  // As published: the difference, up to 100, as a share of that.
  kUlps,        // The logarithm of the number of values between its sides.
};

// A formula as a function to minimize, and the budget for doing so.
class Objective {
 public:
  // With a box it is optimized: variables keep to their domains, those that a clause equates with
  // an expression are computed, and only what varies is evaluated.
  Objective(const Formula& formula, const Box* box, Metric metric, uint64_t budget,
            const std::function<bool()>& should_stop);

  const Formula& formula() const { return formula_; }
  const std::vector<Axis>& axes() const { return axes_; }

  // The sum of the clauses' distances, which is 0 only for a model.
  double Try(const Point& point);

  // At the last point tried. A distance is known only for outcomes that some clause may need.
  uint64_t ValueOf(NodeId id) const { return values_[id]; }
  double DistanceOf(NodeId id, bool outcome = true) const { return distances_[id][outcome]; }

  // It has a model, or has spent its budget, or was told to stop.
  bool is_over() const { return is_over_; }
  const std::optional<Point>& model() const { return model_; }
  uint64_t evaluations() const { return evaluations_; }

 private:
  struct Step {
    Operation operation;
    NodeId result;
    std::array<NodeId, 3> operands;
  };

  void Compile(const std::vector<NodeId>& definitions);
  void ListTests();
  void Measure(NodeId id);
  double Gap(const Node& comparison, bool outcome) const;

  const Formula& formula_;
  const bool is_compiled_;
  const Metric metric_;
  const uint64_t budget_;
  const std::function<bool()>& should_stop_;
  std::vector<Axis> axes_;
  std::vector<Step> steps_;
  std::vector<NodeId> tests_;    // The truth values that clauses are made of, operands first.
  std::vector<uint8_t> wanted_;  // By node, a bit for each outcome that a clause may need.
  std::vector<uint64_t> values_;
  std::vector<std::array<double, 2>> distances_;
  std::optional<Point> model_;
  uint64_t evaluations_ = 0;
  uint64_t work_since_poll_ = 0;
  bool is_over_;
};

// Whether the node makes a truth value of truth values.
inline bool IsConnective(const Node& node) {
  return node.width == 1 && (node.op == Op::kNot || node.op == Op::kAnd || node.op == Op::kOr ||
                             node.op == Op::kXor || node.op == Op::kIte);
}

}  // namespace seacoral::numeric

#endif  // SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_OBJECTIVE_H_
