#ifndef SEACORAL_PLUGINS_LUNCOV_LOWER_CELLS_H_
#define SEACORAL_PLUGINS_LUNCOV_LOWER_CELLS_H_

#include "llvm/IR/Function.h"

namespace seacoral::luncov {

struct Surroundings {
  bool starts_run = false;     // Ignored globals hold their initializers on entry.
  bool has_callbacks = false;  // As in Roots.
  bool null_may_be_valid = false;
};

// Replaces loads by variables. A cell is a variable that mirrors the memory at one address, as the
// code spells it. A store to that address sets it. It takes any value after a write that may
// overlap it, and whenever a part of its address changes.
//
// Loads whose address needs another load wait for a further call. False if there was no load.
bool ReplaceLoads(const Surroundings& surroundings, llvm::Function& function);

}  // namespace seacoral::luncov

#endif  // SEACORAL_PLUGINS_LUNCOV_LOWER_CELLS_H_
