#ifndef SEACORAL_PLUGINS_SYMEX_INDUCTION_OUTLINE_H_
#define SEACORAL_PLUGINS_SYMEX_INDUCTION_OUTLINE_H_

#include <map>
#include <optional>
#include <vector>

#include "code/code.h"

namespace seacoral::symex::induction {

// The loops of a function. A block goes by the place of its first instruction.
struct Outline {
  std::map<Pc, std::vector<Pc>> heads;  // Of the loops that each block is in.
};

// Nothing if a formula cannot stand for the function: it is a stub or a model of the library, has
// an instruction that is not modelled, or jumps into the middle of a loop.
std::optional<Outline> OutlineOf(const Code& code, const Function& function);

}  // namespace seacoral::symex::induction

#endif  // SEACORAL_PLUGINS_SYMEX_INDUCTION_OUTLINE_H_
