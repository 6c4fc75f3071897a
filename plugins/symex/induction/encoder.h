#ifndef SEACORAL_PLUGINS_SYMEX_INDUCTION_ENCODER_H_
#define SEACORAL_PLUGINS_SYMEX_INDUCTION_ENCODER_H_

#include <memory>

#include "code/code.h"
#include "code/reach.h"
#include "induction/formula.h"

namespace seacoral::symex::induction {

// The formula of every call of the entry point, on any arguments and memory. It has all the guards
// of the `wanted` labels. Null if it cannot be made.
std::unique_ptr<Formula> Encode(const Code& code, unsigned pointer_bits, Reach* reach,
                                const LabelSet& wanted);

}  // namespace seacoral::symex::induction

#endif  // SEACORAL_PLUGINS_SYMEX_INDUCTION_ENCODER_H_
