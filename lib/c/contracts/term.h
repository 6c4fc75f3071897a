#ifndef SEACORAL_LIB_C_CONTRACTS_TERM_H_
#define SEACORAL_LIB_C_CONTRACTS_TERM_H_

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/strings/string_view.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

using Tokens = std::span<const std::string>;

std::vector<std::string> Tokenize(absl::string_view acsl);

// Without the parentheses that enclose all of it.
Tokens Unwrapped(Tokens tokens);

// Where these binary operators stand outside any bracket.
std::vector<size_t> FindOperators(Tokens tokens, const std::vector<absl::string_view>& operators);

// An ACSL term as a C expression of exactly the same value.
struct Term {
  enum class Kind : uint8_t { kInteger, kReal, kPointer, kOther };

  Kind kind = Kind::kOther;
  std::string text;
  absl::int128 least = 0;  // Of an integer.
  absl::int128 greatest = 0;
  const Type* type = nullptr;         // Of an lvalue.
  std::vector<std::string> followed;  // The pointers that must not be NULL, in order.
};

// Nothing unless it is made of the entry point's inputs, constants and arithmetic that fits.
std::optional<Term> ReadTerm(Tokens tokens, const UnitCode& unit);

// The comparison in C, with the result that it has in ACSL. Terms must be defined.
std::optional<std::string> Compare(const Term& left, const std::string& relation,
                                   const Term& right);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_CONTRACTS_TERM_H_
