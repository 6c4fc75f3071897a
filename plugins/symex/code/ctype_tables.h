#ifndef SEACORAL_PLUGINS_SYMEX_CODE_CTYPE_TABLES_H_
#define SEACORAL_PLUGINS_SYMEX_CODE_CTYPE_TABLES_H_

#include "llvm/IR/Module.h"

namespace seacoral::symex {

// glibc's <ctype.h> has macros that read tables, and the models' tables are those of the "C"
// locale. This passes each entry that is read through the model that says what another locale may
// have there. Any other use of a table bars proofs. The models are linked afterwards.
void AllowOtherLocales(llvm::Module& module);

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_CODE_CTYPE_TABLES_H_
