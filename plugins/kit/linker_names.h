#ifndef SEACORAL_KIT_LINKER_NAMES_H_
#define SEACORAL_KIT_LINKER_NAMES_H_

#include <string>

#include "seacoral/model/unit_code.h"

namespace seacoral::plugin {

// Lines for a back end's header. Clang would take `&_sdata == &_edata` for false before any prover
// saw it, unless the names are weak. ir/linking.h says why the underscore counts.
inline std::string WeakenLinkerNames(const InputModel& model) {
  std::string pragmas;
  for (const Global& global : model.globals) {
    if (!global.is_defined && global.identifier.starts_with('_')) {
      pragmas += "#pragma weak " + global.identifier + "\n";
    }
  }
  return pragmas;
}

}  // namespace seacoral::plugin

#endif  // SEACORAL_KIT_LINKER_NAMES_H_
