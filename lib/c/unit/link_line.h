#ifndef SEACORAL_LIB_C_UNIT_LINK_LINE_H_
#define SEACORAL_LIB_C_UNIT_LINK_LINE_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace seacoral {

// The linker's command, from what `clang -###` prints. To start Clang takes as long as the link, so
// it is asked once for all the links that differ only in their files.
absl::StatusOr<std::vector<std::string>> ReadLinkLine(absl::string_view printed);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_LINK_LINE_H_
