#ifndef SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_NARROWER_H_
#define SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_NARROWER_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "numeric_solver/domain.h"
#include "numeric_solver/formula.h"
#include "numeric_solver/image.h"

namespace seacoral::numeric {

using Box = std::vector<Domain>;  // For each node, the values that it may have in a model.

// Nothing if the formula has no model. `should_stop` may be null; stopping leaves a wider box.
std::optional<Box> InferDomains(const Formula& formula, Trust trust,
                                const std::function<bool()>& should_stop);

// Whether halving the variables' domains again and again shows that the box holds no model. `work`
// is a count of operations on intervals.
bool Refute(const Formula& formula, Trust trust, Box box, uint64_t work,
            const std::function<bool()>& should_stop);

}  // namespace seacoral::numeric

#endif  // SEACORAL_PLUGINS_SYMEX_NUMERIC_SOLVER_NARROWER_H_
