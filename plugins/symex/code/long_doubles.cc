#include "code/long_doubles.h"

#include <map>
#include <vector>

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

namespace seacoral::symex {
namespace {

using llvm::Value;

bool IsLong(const Value* value) { return value->getType()->isX86_FP80Ty(); }

// An intrinsic or a function of libm, if all that it takes and gives are long doubles.
llvm::Function* MathCalledBy(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  const bool is_math = callee != nullptr && callee->isDeclaration() && !call->arg_empty() &&
                       (callee->isIntrinsic() || callee->getName().ends_with("l")) &&
                       IsLong(call) && llvm::all_of(call->args(), IsLong);
  return is_math ? callee : nullptr;
}

bool ComputesWithLong(const llvm::Instruction& instruction) {
  if (MathCalledBy(instruction) != nullptr) return true;
  if (llvm::isa<llvm::BitCastInst>(instruction) ||
      !llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::FCmpInst, llvm::CastInst>(
          instruction)) {
    return false;
  }
  return IsLong(&instruction) || IsLong(instruction.getOperand(0));
}

class LongDoubleLowerer {
 public:
  explicit LongDoubleLowerer(llvm::Module& module)
      : module_(module), builder_(module.getContext()) {}

  void Lower(llvm::Instruction& operation) {
    builder_.SetInsertPoint(&operation);
    builder_.CreateCall(
        module_.getOrInsertFunction("sc_own_stub_long double", builder_.getVoidTy()));
    Value* result = InDoubles(operation);
    operation.replaceAllUsesWith(IsLong(&operation) ? Widen(result) : result);
    operation.eraseFromParent();
  }

 private:
  Value* Convert(const char* function, llvm::ArrayRef<Value*> arguments) {
    const std::vector<llvm::Type*> types(arguments.size(), builder_.getInt64Ty());
    return builder_.CreateCall(
        module_.getOrInsertFunction(function, llvm::FunctionType::get(types[0], types, false)),
        arguments);
  }

  Value* Narrow(Value* value) {
    if (!IsLong(value)) return value;
    if (const auto known = doubles_.find(value); known != doubles_.end()) return known->second;
    if (llvm::isa<llvm::ConstantFP>(value))
      return builder_.CreateFPTrunc(value, builder_.getDoubleTy());
    Value* bits = builder_.CreateBitCast(value, builder_.getIntNTy(80));
    Value* head = builder_.CreateTrunc(builder_.CreateLShr(bits, 64), builder_.getInt64Ty());
    Value* digits = builder_.CreateTrunc(bits, builder_.getInt64Ty());
    return builder_.CreateBitCast(Convert("sc_symex_double_of", {head, digits}),
                                  builder_.getDoubleTy());
  }

  Value* Widen(Value* value) {
    Value* bits = builder_.CreateBitCast(value, builder_.getInt64Ty());
    llvm::Type* wide = builder_.getIntNTy(80);
    Value* head = builder_.CreateZExt(Convert("sc_symex_long_head", {bits}), wide);
    Value* digits = builder_.CreateZExt(Convert("sc_symex_long_digits", {bits}), wide);
    Value* whole = builder_.CreateBitCast(builder_.CreateOr(builder_.CreateShl(head, 64), digits),
                                          llvm::Type::getX86_FP80Ty(module_.getContext()));
    doubles_[whole] = value;
    return whole;
  }

  Value* InDoubles(llvm::Instruction& operation) {
    llvm::Type* type = IsLong(&operation) ? builder_.getDoubleTy() : operation.getType();
    if (llvm::Function* math = MathCalledBy(operation)) {
      std::vector<Value*> arguments;
      for (Value* argument : llvm::cast<llvm::CallInst>(operation).args())
        arguments.push_back(Narrow(argument));
      if (math->isIntrinsic())
        return builder_.CreateIntrinsic(type, math->getIntrinsicID(), arguments);
      const std::vector<llvm::Type*> types(arguments.size(), type);
      return builder_.CreateCall(
          module_.getOrInsertFunction(math->getName().drop_back(),
                                      llvm::FunctionType::get(type, types, false)),
          arguments);
    }
    if (llvm::isa<llvm::FPExtInst, llvm::FPTruncInst>(operation))
      return builder_.CreateFPCast(Narrow(operation.getOperand(0)), type);
    llvm::Instruction* copy = operation.clone();
    copy->mutateType(type);
    for (llvm::Use& operand : copy->operands()) operand.set(Narrow(operand));
    return builder_.Insert(copy);
  }

  llvm::Module& module_;
  llvm::IRBuilder<> builder_;
  std::map<Value*, Value*> doubles_;  // What each long double was made of.
};

}  // namespace

void LowerLongDoubles(llvm::Module& module) {
  std::vector<llvm::Instruction*> operations;
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (ComputesWithLong(instruction)) operations.push_back(&instruction);
    }
  }
  LongDoubleLowerer lowerer(module);
  for (llvm::Instruction* operation : operations) lowerer.Lower(*operation);
}

}  // namespace seacoral::symex
