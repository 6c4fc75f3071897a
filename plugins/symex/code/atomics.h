#ifndef SEACORAL_PLUGINS_SYMEX_CODE_ATOMICS_H_
#define SEACORAL_PLUGINS_SYMEX_CODE_ATOMICS_H_

#include "llvm/IR/Module.h"

namespace seacoral::symex {

// Turns each atomic change into a volatile read and write. A test has one thread, and for a proof
// another may have written anything.
void LowerAtomics(llvm::Module& module);

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_CODE_ATOMICS_H_
