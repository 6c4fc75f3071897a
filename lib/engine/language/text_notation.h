#ifndef SEACORAL_LIB_ENGINE_LANGUAGE_TEXT_NOTATION_H_
#define SEACORAL_LIB_ENGINE_LANGUAGE_TEXT_NOTATION_H_

#include <memory>

#include "lib/engine/language/notation.h"

namespace seacoral {

// For tests whose inputs are one line of text, and whose outcome is lines of text.
std::unique_ptr<Notation> MakeTextNotation();

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_LANGUAGE_TEXT_NOTATION_H_
