#ifndef SEACORAL_LIB_SUPPORT_ACCIDENT_H_
#define SEACORAL_LIB_SUPPORT_ACCIDENT_H_

#include <algorithm>
#include <array>

#include "absl/strings/match.h"
#include "absl/strings/string_view.h"

namespace seacoral {

// Whether a failure came from outside, so that the same work may well succeed when tried again. It
// goes by the message, since that is all that compilers and other tools pass on.
inline bool IsAccident(absl::string_view failure) {
  constexpr std::array kSigns = {"SIGKILL",    "Killed",        "SIGTERM",
                                 "Terminated", "No space left", "Disk quota exceeded"};
  return std::ranges::any_of(kSigns,
                             [&](const char* sign) { return absl::StrContains(failure, sign); });
}

}  // namespace seacoral

#endif  // SEACORAL_LIB_SUPPORT_ACCIDENT_H_
