#include "marks.h"

#include <algorithm>
#include <array>

#include "llvm/IR/InstIterator.h"

namespace seacoral::luncov {
namespace {

// In the order of Mark. The guards of backend.h start with that of kAny.
constexpr std::array<llvm::StringLiteral, 6> kPrefixes = {"",
                                                          "sc_luncov_any",
                                                          "sc_luncov_hit",
                                                          "sc_luncov_assume",
                                                          "sc_luncov_only_if",
                                                          "sc_luncov_may_end"};
constexpr llvm::StringLiteral kAnything = "sc_luncov_noise";

llvm::Module& ModuleOf(llvm::IRBuilder<>& at) { return *at.GetInsertBlock()->getModule(); }
llvm::StringRef NameOf(Mark mark) { return kPrefixes[static_cast<size_t>(mark)]; }

}  // namespace

Mark MarkOf(const llvm::Value& value) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(&value);
  if (call == nullptr || call->getCalledFunction() == nullptr) return Mark::kNone;
  for (size_t i = 1; i < kPrefixes.size(); ++i) {
    if (call->getCalledFunction()->getName().starts_with(kPrefixes[i])) return static_cast<Mark>(i);
  }
  return Mark::kNone;
}

llvm::Value* AddAny(llvm::IRBuilder<>& at, llvm::Type* type) {
  std::string name = NameOf(Mark::kAny).str() + ".";
  llvm::raw_string_ostream(name) << *type;
  return at.CreateCall(ModuleOf(at).getOrInsertFunction(name, type));
}

void AddHit(llvm::IRBuilder<>& at, uint32_t label, llvm::Value* condition) {
  at.CreateCall(ModuleOf(at).getOrInsertFunction(NameOf(Mark::kHit), at.getVoidTy(),
                                                 at.getInt32Ty(), at.getInt1Ty()),
                {at.getInt32(label), condition});
}

void AddMark(llvm::IRBuilder<>& at, Mark mark, llvm::Value* condition) {
  at.CreateCall(ModuleOf(at).getOrInsertFunction(NameOf(mark), at.getVoidTy(), at.getInt1Ty()),
                {condition});
}

uint32_t LabelOf(const llvm::CallBase& hit) {
  return llvm::cast<llvm::ConstantInt>(hit.getArgOperand(0))->getZExtValue();
}

llvm::Value* ConditionOf(const llvm::CallBase& mark) {
  return mark.getArgOperand(mark.arg_size() - 1);
}

std::vector<llvm::CallBase*> MarksIn(llvm::Function& function, Mark mark) {
  std::vector<llvm::CallBase*> found;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (MarkOf(instruction) == mark) found.push_back(llvm::cast<llvm::CallBase>(&instruction));
  }
  return found;
}

void Forget(llvm::Instruction& instruction) {
  if (!instruction.use_empty()) {
    llvm::IRBuilder<> at(&instruction);
    instruction.replaceAllUsesWith(AddAny(at, instruction.getType()));
  }
  instruction.eraseFromParent();
}

void FillWithAnything(llvm::IRBuilder<>& at, llvm::AllocaInst& variable) {
  if (const auto size = variable.getAllocationSize(ModuleOf(at).getDataLayout())) {
    FillWithAnything(at, &variable, at.getInt64(size->getFixedValue()));
  }
}

void FillWithAnything(llvm::IRBuilder<>& at, llvm::Value* address, llvm::Value* size) {
  llvm::Constant* source =
      ModuleOf(at).getOrInsertGlobal(kAnything, llvm::ArrayType::get(at.getInt8Ty(), 0));
  at.CreateMemCpy(address, {}, source, {}, size);
}

bool IsSourceOfAnything(const llvm::Value& object) { return object.getName() == kAnything; }

std::vector<llvm::Instruction*> InstructionsOf(llvm::Function& function) {
  std::vector<llvm::Instruction*> all;
  for (llvm::Instruction& instruction : llvm::instructions(function)) all.push_back(&instruction);
  return all;
}

}  // namespace seacoral::luncov
