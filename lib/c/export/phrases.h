#ifndef SEACORAL_LIB_C_EXPORT_PHRASES_H_
#define SEACORAL_LIB_C_EXPORT_PHRASES_H_

#include <set>
#include <string>

#include "absl/strings/string_view.h"

namespace seacoral {

// Pieces of C as words for a test's name: in lower case, and joined by underscores.

// Such as "size_minus_1" for `ring->size - 1`, or "comma" for `','`.
std::string PhraseOfValue(absl::string_view code);

// Such as "count_is_below_size" for `!(ring->count >= size)`. Zero is "null" for the `pointers`.
std::string PhraseOfCondition(absl::string_view code, const std::set<std::string>& pointers);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_PHRASES_H_
