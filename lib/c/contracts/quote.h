#ifndef SEACORAL_LIB_C_CONTRACTS_QUOTE_H_
#define SEACORAL_LIB_C_CONTRACTS_QUOTE_H_

#include <cstdint>
#include <filesystem>
#include <string>

#include "absl/strings/string_view.h"

namespace seacoral {

// The text with each run of white space as one space.
std::string JoinLines(absl::string_view text);

// The clause that starts with `keyword` and whose predicate starts on this line of `source`, on one
// line. Empty unless there is just one.
std::string ClauseAt(absl::string_view source, uint32_t line, absl::string_view keyword);

// What the annotation says on this line of the file, in quotes.
std::string QuoteLine(const std::filesystem::path& file, uint32_t line);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_CONTRACTS_QUOTE_H_
