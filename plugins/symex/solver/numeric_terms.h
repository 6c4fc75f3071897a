#ifndef SEACORAL_PLUGINS_SYMEX_SOLVER_NUMERIC_TERMS_H_
#define SEACORAL_PLUGINS_SYMEX_SOLVER_NUMERIC_TERMS_H_

#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "numeric_solver/formula.h"
#include "solver/stage.h"

namespace seacoral::symex {

// Some conditions as a formula for the floating-point solver. Those that need more than 64 bits are
// left out, so a model of the formula may not be one of the conditions.
class CoralTerms {
 public:
  explicit CoralTerms(const std::vector<Term>& conditions);

  const numeric::Formula& formula() const { return formula_; }
  const std::vector<Term>& calls() const { return calls_; }  // Of libm, in the formula.
  numeric::NodeId NodeOf(Term term) const { return nodes_.at(term); }

  numeric::Point PointIn(const Model& model) const;
  Assignment ValuesAt(const numeric::Point& point) const;

 private:
  std::optional<numeric::NodeId> Translate(Term term, bool is_float);
  std::optional<numeric::NodeId> Overflows(Op op, numeric::NodeId a, numeric::NodeId b);

  numeric::Formula formula_;
  absl::flat_hash_map<Term, numeric::NodeId> nodes_;
  std::vector<Term> variables_;
  std::vector<Term> calls_;
};

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_SOLVER_NUMERIC_TERMS_H_
