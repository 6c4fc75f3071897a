#ifndef SEACORAL_PLUGINS_LUNCOV_LOWER_UNDEFINED_H_
#define SEACORAL_PLUGINS_LUNCOV_LOWER_UNDEFINED_H_

#include "absl/status/statusor.h"
#include "llvm/IR/Function.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::luncov {

// The undefined behaviour that a proof may not assume away, since rte.ignore lists it or a flag
// defines it.
struct Tolerated {
  bool overflow = false;
  bool division = false;
  bool shift = false;
  bool float_cast = false;
};

// Unimplemented if the unit ignores a kind of fault after which anything may happen.
absl::StatusOr<Tolerated> ToleratedBy(const UnitCode& unit);

// Takes from the function every promise that LLVM could draw conclusions from, except that signed
// arithmetic does not overflow. Unset variables and tolerated faults yield any value.
void DropPromises(const Tolerated& tolerated, llvm::Function& function);

}  // namespace seacoral::luncov

#endif  // SEACORAL_PLUGINS_LUNCOV_LOWER_UNDEFINED_H_
