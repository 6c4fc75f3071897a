#ifndef SEACORAL_PLUGINS_SYMEX_CODE_BUILD_H_
#define SEACORAL_PLUGINS_SYMEX_CODE_BUILD_H_

#include "seacoral/model/unit_code.h"
#include "seacoral/plugin/analyzer.h"

namespace seacoral::symex {

// How a unit is compiled for the engine.
plugin::Build BitcodeBuild(const UnitCode& unit);

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_CODE_BUILD_H_
