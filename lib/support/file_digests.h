#ifndef SEACORAL_LIB_SUPPORT_FILE_DIGESTS_H_
#define SEACORAL_LIB_SUPPORT_FILE_DIGESTS_H_

#include <string>

#include "absl/strings/string_view.h"

namespace seacoral {

// In lower-case hex.
std::string Sha256(absl::string_view bytes);

// Sixteen hex digits that tell a changed file from the old one. It reads megabytes in no time.
std::string QuickDigest(absl::string_view bytes);

}  // namespace seacoral

#endif  // SEACORAL_LIB_SUPPORT_FILE_DIGESTS_H_
