#ifndef SEACORAL_PLUGINS_SYMEX_CODE_LONG_DOUBLES_H_
#define SEACORAL_PLUGINS_SYMEX_CODE_LONG_DOUBLES_H_

#include "llvm/IR/Module.h"

namespace seacoral::symex {

// Has each operation on x87 long doubles computed in doubles, which serves tests and no proof. The
// values keep their format, and are converted by the functions of libc/long_double.c.
void LowerLongDoubles(llvm::Module& module);

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_CODE_LONG_DOUBLES_H_
