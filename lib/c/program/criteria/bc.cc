// BC: IOB, then CB.

#include "lib/c/program/criteria/labeller.h"
#include "lib/support/status.h"

namespace seacoral {

absl::Status LabelAllBounds(const Body& body, Labeller& labeller) {
  SC_RETURN_IF_ERROR(LabelInterfaceBounds(body, labeller));
  return LabelConditionBounds(body, labeller);
}

}  // namespace seacoral
