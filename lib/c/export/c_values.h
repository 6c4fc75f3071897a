#ifndef SEACORAL_LIB_C_EXPORT_C_VALUES_H_
#define SEACORAL_LIB_C_EXPORT_C_VALUES_H_

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "seacoral/c_unit.pb.h"

namespace seacoral {

// Scalars and lvalues in the text of tests. They look like C, and read back exactly.

std::string ScalarText(const pb::Type& type, absl::string_view bits);

// Nothing unless the text is a value of this type.
std::optional<std::string> ScalarBits(const pb::Type& type, absl::string_view text);

// Whether it could be a value of some type.
bool LooksLikeScalar(absl::string_view text);

// The bytes of a C string literal at the start of `text`, which loses it.
std::optional<std::string> TakeString(absl::string_view& text);

// Where an lvalue leads.
struct Destination {
  enum class Kind : uint8_t {
    kFound,
    kUnseen,  // It goes through a pointer whose target the model does not know, or only guesses.
    kMisfit,
    kMalformed,
  };

  Kind kind = Kind::kFound;
  uint32_t type = 0;
};

// Follows `before` ROOT `after`, as in pb::COutcome::Place, from a root of this type.
Destination Follow(const pb::InputModel& model, uint32_t root, absl::string_view before,
                   absl::string_view after);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_C_VALUES_H_
