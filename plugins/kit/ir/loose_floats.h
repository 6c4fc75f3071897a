#ifndef SEACORAL_KIT_IR_LOOSE_FLOATS_H_
#define SEACORAL_KIT_IR_LOOSE_FLOATS_H_

#include "llvm/IR/Instruction.h"

namespace seacoral::plugin {

// Whether it computes with floats, and a flag or a pragma lets the compiler give another result
// than IEEE 754's: -ffast-math or a part of it, flushed denormals, x87 registers or fused
// multiply-add.
bool IsLooseFloatOperation(const llvm::Instruction& instruction);

}  // namespace seacoral::plugin

#endif  // SEACORAL_KIT_IR_LOOSE_FLOATS_H_
