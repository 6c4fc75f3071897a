#ifndef SEACORAL_KIT_DECLINE_H_
#define SEACORAL_KIT_DECLINE_H_

#include <string>

#include "seacoral/model/unit_code.h"
#include "seacoral/plugin/analyzer.h"

namespace seacoral::plugin {

// Ends the turn of an analyzer that cannot work with the types of the unit's machine.
inline Ending Decline(const Host& host, const std::string& analyzer) {
  const std::string reason = analyzer + " does not model the types of " + host.code().machine;
  host.Log(SC_LOG_INFO, reason);
  host.Explain(0, reason + "; add symex or libfuzzer to run.tools");
  return Ending::kFinished;
}

}  // namespace seacoral::plugin

#endif  // SEACORAL_KIT_DECLINE_H_
