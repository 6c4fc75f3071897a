#ifndef SEACORAL_MODEL_BITS_H_
#define SEACORAL_MODEL_BITS_H_

#include <cstdint>
#include <string>

#include "absl/numeric/int128.h"
#include "absl/strings/string_view.h"
#include "seacoral/model/type.h"

namespace seacoral {

// Scalars as raw little-endian bytes. A bit-field's value has the size of its declared type.

bool IsZero(absl::string_view bits);

absl::int128 ToInteger(absl::string_view bits, bool is_signed);
std::string FromInteger(absl::int128 value, size_t size);

long double ToReal(absl::string_view bits);
std::string FromReal(long double value, size_t size);

// The valid value of this type, and bit-field width if not 0, that the harness makes of `bits`.
std::string Normalize(const Type& type, uint32_t width, absl::string_view bits);

// The value at this bit offset of `memory`.
std::string Extract(absl::string_view memory, uint64_t offset, const Type& type, uint32_t width);

}  // namespace seacoral

#endif  // SEACORAL_MODEL_BITS_H_
