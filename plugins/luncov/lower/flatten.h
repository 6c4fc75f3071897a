#ifndef SEACORAL_PLUGINS_LUNCOV_LOWER_FLATTEN_H_
#define SEACORAL_PLUGINS_LUNCOV_LOWER_FLATTEN_H_

#include <vector>

#include "absl/status/statusor.h"
#include "context.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::luncov {

// Functions that between them hold every site that a run can reach, once for each way there. All
// but the first, the run itself, must be analysed for any arguments and any memory.
struct Roots {
  std::vector<llvm::Function*> functions;
  bool has_callbacks = false;  // Code outside the sources may call one of them.
};

// Inlines calls, short of recursion and within a budget. What is left is a root, as is each
// function that may be called through a pointer. Unimplemented if an obstacle can be reached.
absl::StatusOr<Roots> Flatten(const UnitCode& unit, const Loaded& loaded, const Context& context);

}  // namespace seacoral::luncov

#endif  // SEACORAL_PLUGINS_LUNCOV_LOWER_FLATTEN_H_
