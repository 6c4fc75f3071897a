#ifndef SEACORAL_PLUGINS_LUNCOV_LOWER_CONTEXT_H_
#define SEACORAL_PLUGINS_LUNCOV_LOWER_CONTEXT_H_

#include "absl/status/statusor.h"
#include "load.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::luncov {

struct Context {
  llvm::Function* run = nullptr;   // A whole run, on any inputs that fit what the user stated.
  llvm::Function* init = nullptr;  // What it calls first, and where labels do not count.
};

// On a load that only states a fact, and so does not show that its pointer is not null.
inline constexpr llvm::StringLiteral kStatement = "sc.statement";

absl::StatusOr<Context> BuildContext(const UnitCode& unit, const Loaded& loaded);

}  // namespace seacoral::luncov

#endif  // SEACORAL_PLUGINS_LUNCOV_LOWER_CONTEXT_H_
