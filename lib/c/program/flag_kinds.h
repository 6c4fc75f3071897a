#ifndef SEACORAL_LIB_C_PROGRAM_FLAG_KINDS_H_
#define SEACORAL_LIB_C_PROGRAM_FLAG_KINDS_H_

#include <string>

#include "absl/strings/string_view.h"

namespace seacoral {

// What is known of gcc's and Clang's flags. A flag that is in no list here is handed to Clang if
// Clang obeys it, and refused if not.

// Whether a program means the same without it, but perhaps for some predefined macro.
bool IsHarmless(const std::string& flag);

// Whether Clang takes it, though tests could not run with it or it would not have its effect.
bool CannotBeHonoured(const std::string& flag);

// Whether it makes float results depend on the compiler, so that tests cannot pin them down.
bool LoosensFloats(const std::string& flag);

// Whether it matches any of the globs, which spaces part.
bool MatchesAny(absl::string_view globs, const std::string& flag);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_FLAG_KINDS_H_
