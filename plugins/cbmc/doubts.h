#ifndef SEACORAL_PLUGINS_CBMC_DOUBTS_H_
#define SEACORAL_PLUGINS_CBMC_DOUBTS_H_

#include <map>
#include <string>

#include "cbmc/flow.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::cbmc {

// The places where a real run may do what CBMC's model cannot, and no check of CBMC's would fail.
// Each key names a construct. Nothing that may follow one of them can be proved.
std::map<std::string, Places> FindDoubts(const Flow& flow, const UnitCode& unit);

}  // namespace seacoral::cbmc

#endif  // SEACORAL_PLUGINS_CBMC_DOUBTS_H_
