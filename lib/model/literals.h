#ifndef SEACORAL_MODEL_LITERALS_H_
#define SEACORAL_MODEL_LITERALS_H_

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "seacoral/model/type.h"

namespace seacoral {

// The scalar as a C expression: an enumerator, a character, or a number that reads back exactly.
std::string Literal(const Type& type, absl::string_view bits);

// The same for test data, which needs no suffixes or casts.
std::string ScalarText(const Type& type, absl::string_view bits);

// The other way. Nothing unless the text is a value of this type.
std::optional<std::string> ScalarBits(const Type& type, absl::string_view text);

// Whether it could be a value of some type.
bool LooksLikeScalar(absl::string_view text);

// The bytes of a C string literal at the start of `text`, which loses it.
std::optional<std::string> TakeString(absl::string_view& text);

}  // namespace seacoral

#endif  // SEACORAL_MODEL_LITERALS_H_
