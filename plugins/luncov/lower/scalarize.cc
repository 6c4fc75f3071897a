#include "scalarize.h"

#include <algorithm>

#include "address.h"
#include "context.h"
#include "late_assume.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "marks.h"
#include "tables.h"

namespace seacoral::luncov {
namespace {

using llvm::Instruction;
using llvm::isa;

constexpr int kRounds = 5;  // How long a chain such as a->b->c is followed.
constexpr int64_t kNullPage = 4096;

// Only SROA and EarlyCSE run. Neither moves arithmetic to where it might overflow, nor removes what
// comes before undefined behaviour.
template <typename Pass>
void Apply(Pass pass, llvm::Function& function) {
  llvm::FunctionAnalysisManager analyses;
  analyses.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
  analyses.registerPass([] { return llvm::DominatorTreeAnalysis(); });
  analyses.registerPass([] { return llvm::AssumptionAnalysis(); });
  analyses.registerPass([] { return llvm::TargetIRAnalysis(); });
  analyses.registerPass([] { return llvm::TargetLibraryAnalysis(); });
  pass.run(function, analyses);
}

void SplitVariables(llvm::Function& function) {
  Apply(llvm::SROAPass(llvm::SROAOptions::PreserveCFG), function);
  // Before EarlyCSE takes two of these for the same.
  for (Instruction* instruction : InstructionsOf(function)) {
    auto* load = llvm::dyn_cast<llvm::LoadInst>(instruction);
    if (load != nullptr &&
        IsSourceOfAnything(*AddressOf(load->getPointerOperand(), function.getDataLayout()).base)) {
      Forget(*load);
    }
  }
}

void Simplify(llvm::Function& function) {
  Apply(llvm::EarlyCSEPass(), function);
  for (llvm::BasicBlock& block : function) llvm::ConstantFoldTerminator(&block);
  llvm::EliminateUnreachableBlocks(function);
}

// What lies at an address that is a number may be a register, however the code declares it.
void MakeFixedAddressesVolatile(llvm::Function& function) {
  for (Instruction* instruction : InstructionsOf(function)) {
    auto* load = llvm::dyn_cast<llvm::LoadInst>(instruction);
    if (load == nullptr) continue;
    const llvm::Value* base = AddressOf(load->getPointerOperand(), function.getDataLayout()).base;
    if (isa<llvm::ConstantPointerNull>(base) ||
        llvm::Operator::getOpcode(base) == Instruction::IntToPtr) {
      load->setVolatile(true);
    }
  }
}

// A run that goes on after an access through a pointer did not have a null one.
void AssumeAccessesSucceed(llvm::Function& function) {
  for (Instruction* access : InstructionsOf(function)) {
    llvm::Value* pointer = llvm::getLoadStorePointerOperand(access);
    if (pointer == nullptr || access->isVolatile() || access->hasMetadata(kStatement)) continue;
    const Address address = AddressOf(pointer, function.getDataLayout());
    if (isa<llvm::Constant>(address.base) || !address.terms.empty() || address.offset < 0 ||
        address.offset >= kNullPage ||
        std::ranges::none_of(address.base->users(), llvm::IsaPred<llvm::ICmpInst>)) {
      continue;
    }
    llvm::IRBuilder<> at(access);
    AddMark(at, Mark::kOnlyIf, at.CreateIsNotNull(address.base));
  }
}

void RemoveMemoryAndCalls(llvm::Function& function) {
  for (Instruction* instruction : InstructionsOf(function)) {
    if (MarkOf(*instruction) == Mark::kNone &&
        (instruction->mayReadOrWriteMemory() || isa<llvm::CallBase>(instruction))) {
      Forget(*instruction);
    }
  }
}

void BranchOnConditions(llvm::Function& function) {
  for (llvm::CallBase* mark : MarksIn(function, Mark::kOnlyIf)) {
    llvm::BasicBlock* failure = nullptr;
    llvm::SplitBlockAndInsertIfThenElse(ConditionOf(*mark), mark, nullptr, &failure,
                                        /*UnreachableThen=*/false, /*UnreachableElse=*/true);
    mark->eraseFromParent();
  }
}

// Keeps what branches and hits depend on.
void RemoveUnused(llvm::Function& function) {
  const std::vector<Instruction*> all = InstructionsOf(function);
  llvm::DenseSet<const Instruction*> used;
  std::vector<const Instruction*> pending;
  for (const Instruction* instruction : all) {
    if (instruction->isTerminator() || MarkOf(*instruction) == Mark::kHit) {
      pending.push_back(instruction);
    }
  }
  while (!pending.empty()) {
    const Instruction* next = pending.back();
    pending.pop_back();
    if (!used.insert(next).second) continue;
    for (const llvm::Value* operand : next->operand_values()) {
      if (const auto* source = llvm::dyn_cast<Instruction>(operand)) pending.push_back(source);
    }
  }
  for (Instruction* instruction : all) {
    if (!used.contains(instruction)) instruction->dropAllReferences();
  }
  for (Instruction* instruction : all) {
    if (!used.contains(instruction)) instruction->eraseFromParent();
  }
}

}  // namespace

void Scalarize(const Surroundings& surroundings, llvm::Function& root) {
  llvm::EliminateUnreachableBlocks(root);
  DeferHits(root);
  SplitVariables(root);
  MakeFixedAddressesVolatile(root);
  if (!surroundings.null_may_be_valid) AssumeAccessesSucceed(root);
  ExpandSubscripts(root);
  SplitVariables(root);
  Simplify(root);
  for (int round = 0; round < kRounds && ReplaceLoads(surroundings, root); ++round) Simplify(root);
  RemoveMemoryAndCalls(root);
  BranchOnConditions(root);
  Simplify(root);
  for (llvm::BasicBlock& block : llvm::make_early_inc_range(root)) {
    llvm::MergeBlockIntoPredecessor(&block);
  }
  RemoveUnused(root);
}

}  // namespace seacoral::luncov
