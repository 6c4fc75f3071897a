#ifndef SEACORAL_PLUGINS_SYMEX_INDUCTION_OPERATIONS_H_
#define SEACORAL_PLUGINS_SYMEX_INDUCTION_OPERATIONS_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "code/code.h"
#include "induction/formula.h"

namespace seacoral::symex::induction {

// The result of an instruction that only computes. Floats, and products that would cost the solver
// much and seldom tell it anything, are any value.
Term Compute(Formula* formula, const Instruction& instruction, const std::vector<Term>& operands,
             unsigned pointer_bits);

// What a constant table has at the offset. Null if that is not known.
Term ReadTable(Formula* formula, const Static& table, Term offset, unsigned width);

// What a call of the C library, or of a hook, may write.
struct Effect {
  enum class Kind : uint8_t { kNone, kOneArgument, kAnything };
  // What it puts into as many bytes as its last argument says.
  enum class Block : uint8_t { kNone, kCopy, kFill, kAny };

  Kind kind = Kind::kAnything;
  size_t argument = 0;
  Block block = Block::kNone;
};

Effect EffectOf(std::string_view function);

}  // namespace seacoral::symex::induction

#endif  // SEACORAL_PLUGINS_SYMEX_INDUCTION_OPERATIONS_H_
