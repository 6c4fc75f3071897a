#include "seacoral/kit/ir/loose_floats.h"

#include <algorithm>

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

namespace seacoral::plugin {
namespace {

bool IsFloat(const llvm::Value* value) { return value->getType()->isFPOrFPVectorTy(); }

bool ComputesWithFloats(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  const bool computes =
      (callee != nullptr && callee->isDeclaration()) ||
      llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::FCmpInst, llvm::CastInst>(
          instruction);
  return computes &&
         (IsFloat(&instruction) || std::ranges::any_of(instruction.operand_values(), IsFloat));
}

bool HasFeature(const llvm::Function& function, llvm::StringRef feature) {
  return llvm::is_contained(
      llvm::split(function.getFnAttribute("target-features").getValueAsString(), ','), feature);
}

}  // namespace

bool IsLooseFloatOperation(const llvm::Instruction& instruction) {
  if (!ComputesWithFloats(instruction)) return false;
  if (llvm::isa<llvm::FPMathOperator>(instruction) && instruction.getFastMathFlags().any()) {
    return true;
  }
  // Conversions and tests such as isnan carry no flags of their own.
  const llvm::Function& function = *instruction.getFunction();
  for (const char* licence : {"unsafe-fp-math", "no-nans-fp-math", "no-infs-fp-math",
                              "no-signed-zeros-fp-math", "approx-func-fp-math"}) {
    if (function.getFnAttribute(licence).getValueAsString() == "true") return true;
  }
  if (function.getDenormalModeRaw() != llvm::DenormalMode::getIEEE() ||
      HasFeature(function, "-sse2")) {
    return true;
  }
  // Where the processor can, compilers fuse a product with a sum unasked, and round only once.
  const unsigned code = instruction.getOpcode();
  return (code == llvm::Instruction::FAdd || code == llvm::Instruction::FSub) &&
         (HasFeature(function, "+fma") || HasFeature(function, "+fma4"));
}

}  // namespace seacoral::plugin
