#include "code/atomics.h"

#include <vector>

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

namespace seacoral::symex {
namespace {

void Lower(llvm::Instruction* change) {
  llvm::Module& module = *change->getModule();
  llvm::IRBuilder<> builder(change);
  llvm::Value* address = change->getOperand(0);
  llvm::Value* given = change->getOperand(1);
  llvm::Value* old = builder.CreateLoad(given->getType(), address, /*isVolatile=*/true);
  if (const auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(change)) {
    builder.CreateStore(llvm::buildAtomicRMWValue(update->getOperation(), builder, old, given),
                        address, /*isVolatile=*/true);
    return change->replaceAllUsesWith(old);
  }
  // It may fail for no reason.
  if (llvm::cast<llvm::AtomicCmpXchgInst>(change)->isWeak()) {
    builder.CreateCall(module.getOrInsertFunction("sc_own_stub_atomic_compare_exchange_weak",
                                                  builder.getVoidTy()));
  }
  llvm::Value* is_equal = builder.CreateICmpEQ(old, given);
  builder.CreateStore(builder.CreateSelect(is_equal, change->getOperand(2), old), address,
                      /*isVolatile=*/true);
  for (llvm::User* user : llvm::make_early_inc_range(change->users())) {
    auto* part = llvm::cast<llvm::ExtractValueInst>(user);
    part->replaceAllUsesWith(part->getIndices()[0] == 0 ? old : is_equal);
    part->eraseFromParent();
  }
}

}  // namespace

void LowerAtomics(llvm::Module& module) {
  std::vector<llvm::Instruction*> atomics;
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction))
        atomics.push_back(&instruction);
    }
  }
  for (llvm::Instruction* change : atomics) {
    Lower(change);
    change->eraseFromParent();
  }
}

}  // namespace seacoral::symex
