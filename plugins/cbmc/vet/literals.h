#ifndef SEACORAL_PLUGINS_CBMC_VET_LITERALS_H_
#define SEACORAL_PLUGINS_CBMC_VET_LITERALS_H_

#include "llvm/ADT/StringRef.h"

namespace seacoral::cbmc {

// Whether CBMC is known to read this character constant or string, quotes included, as Clang does:
// it has no prefix, only ASCII and the standard's short escapes, and one character if a constant.
bool IsPlainLiteral(llvm::StringRef spelling);

}  // namespace seacoral::cbmc

#endif  // SEACORAL_PLUGINS_CBMC_VET_LITERALS_H_
