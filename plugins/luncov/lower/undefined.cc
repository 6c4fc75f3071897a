#include "undefined.h"

#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/IntrinsicInst.h"
#include "marks.h"
#include "seacoral/kit/flags.h"
#include "seacoral/kit/ir/loose_floats.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::luncov {
namespace {

using llvm::dyn_cast;
using llvm::isa;

// Only `byval` stays, which says that the callee has a copy.
llvm::AttributeList Essential(const llvm::AttributeList& attributes, unsigned parameters,
                              llvm::LLVMContext& context) {
  llvm::AttributeList kept;
  for (unsigned i = 0; i < parameters; ++i) {
    const llvm::Attribute by_value = attributes.getParamAttr(i, llvm::Attribute::ByVal);
    if (by_value.isValid()) kept = kept.addParamAttribute(context, {i}, by_value);
  }
  return kept.addFnAttribute(context, llvm::Attribute::NoBuiltin);
}

bool IsTolerated(const Tolerated& tolerated, const llvm::Instruction& instruction) {
  if (isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction)) return tolerated.float_cast;
  if (!instruction.isShift() && !instruction.isIntDivRem()) return false;
  const auto* right = dyn_cast<llvm::ConstantInt>(instruction.getOperand(1));
  if (instruction.isShift()) {
    return tolerated.shift && (right == nullptr || right->getValue().uge(right->getBitWidth()));
  }
  return (tolerated.division || tolerated.overflow) &&
         (right == nullptr || right->isZero() || right->isMinusOne());
}

// A call yields any value as it is, and must stay for what else it does.
void ForgetLooseArithmetic(llvm::Function& function) {
  for (llvm::Instruction* instruction : InstructionsOf(function)) {
    if (!isa<llvm::CallBase>(instruction) && plugin::IsLooseFloatOperation(*instruction)) {
      Forget(*instruction);
    }
  }
}

void DefineOperands(llvm::Instruction& instruction) {
  for (llvm::Use& operand : instruction.operands()) {
    if (!isa<llvm::UndefValue>(operand.get())) continue;
    auto* join = dyn_cast<llvm::PHINode>(&instruction);
    llvm::BasicBlock* from = join != nullptr ? join->getIncomingBlock(operand) : nullptr;
    llvm::IRBuilder<> at(from != nullptr ? from->getTerminator() : &instruction);
    llvm::Value* any = AddAny(at, operand->getType());
    if (from != nullptr) join->setIncomingValueForBlock(from, any);
    operand.set(any);
  }
}

void DropFlags(const Tolerated& tolerated, llvm::Instruction& instruction) {
  const bool is_signed_arithmetic = isa<llvm::OverflowingBinaryOperator>(instruction) &&
                                    !instruction.isShift() && instruction.hasNoSignedWrap();
  instruction.dropPoisonGeneratingFlags();
  if (is_signed_arithmetic && !tolerated.overflow) instruction.setHasNoSignedWrap();
  if (isa<llvm::FPMathOperator>(instruction)) instruction.copyFastMathFlags(llvm::FastMathFlags());
  instruction.dropUnknownNonDebugMetadata();
}

// What stands for an intrinsic that is only a hint or is easily spelled out; null for the others.
llvm::Value* Spelled(llvm::IntrinsicInst& call) {
  llvm::IRBuilder<> at(&call);
  if (call.getIntrinsicID() == llvm::Intrinsic::expect) return call.getArgOperand(0);
  if (call.getIntrinsicID() != llvm::Intrinsic::abs) return nullptr;
  llvm::Value* value = call.getArgOperand(0);
  return at.CreateSelect(at.CreateIsNeg(value), at.CreateNeg(value), value);
}

void DropPromises(const Tolerated& tolerated, llvm::Instruction& instruction) {
  if (IsTolerated(tolerated, instruction)) return Forget(instruction);
  DropFlags(tolerated, instruction);
  if (auto* intrinsic = dyn_cast<llvm::IntrinsicInst>(&instruction)) {
    if (llvm::Value* value = Spelled(*intrinsic)) {
      instruction.replaceAllUsesWith(value);
      instruction.eraseFromParent();
      return;
    }
    // LLVM would fold the others, and make poison of such as __builtin_clz(0).
    if (intrinsic->isAssumeLikeIntrinsic() || intrinsic->doesNotAccessMemory()) {
      if (!instruction.getType()->isPointerTy()) return Forget(instruction);
    }
  }
  DefineOperands(instruction);
  if (auto* call = dyn_cast<llvm::CallBase>(&instruction)) {
    call->setAttributes(Essential(call->getAttributes(), call->arg_size(), call->getContext()));
  } else if (auto* variable = dyn_cast<llvm::AllocaInst>(&instruction)) {
    llvm::IRBuilder<> at(&*variable->getParent()->getFirstNonPHIOrDbgOrAlloca());
    if (variable->comesBefore(&*at.GetInsertPoint())) return FillWithAnything(at, *variable);
    at.SetInsertPoint(variable->getNextNode());
    FillWithAnything(at, *variable);
  }
}

}  // namespace

absl::StatusOr<Tolerated> ToleratedBy(const UnitCode& unit) {
  Tolerated tolerated = {.overflow = plugin::ArithmeticMayWrap(unit)};
  for (const std::string& kind : unit.ignored_kinds) {
    if (kind == "signed-integer-overflow") {
      tolerated.overflow = true;
    } else if (kind == "division-by-zero") {
      tolerated.division = true;
    } else if (kind == "invalid-shift") {
      tolerated.shift = true;
    } else if (kind == "float-cast-overflow") {
      tolerated.float_cast = true;
    } else if (!llvm::is_contained<llvm::StringRef>(
                   {"assertion-failure", "abort", "oracle-failure", "timeout", "stack-overflow",
                    "misaligned-pointer-use", "invalid-builtin-use", "invalid-null-return"},
                   kind)) {
      return absl::UnimplementedError("what follows " + kind + ", which rte.ignore lists,");
    }
  }
  return tolerated;
}

void DropPromises(const Tolerated& tolerated, llvm::Function& function) {
  if (function.isIntrinsic()) return;
  ForgetLooseArithmetic(function);
  function.setAttributes(
      Essential(function.getAttributes(), function.arg_size(), function.getContext()));
  function.addFnAttr(llvm::Attribute::NullPointerIsValid);
  for (llvm::Instruction* instruction : InstructionsOf(function)) {
    DropPromises(tolerated, *instruction);
  }
}

}  // namespace seacoral::luncov
