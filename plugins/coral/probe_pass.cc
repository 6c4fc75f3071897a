// A plugin for Clang that reports each comparison's operands to the search.
//
// Labelled text keeps the operands only of conditions that are labels themselves. Compiled code has
// them all: inside compound decisions, custom labels, assumptions and switches, and in statements
// that only set a flag.
#include <cstddef>
#include <vector>

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "probe.h"

#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

namespace seacoral {
namespace {

using llvm::BasicBlock;
using llvm::Constant;
using llvm::dyn_cast;
using llvm::Instruction;
using llvm::Value;

constexpr size_t kMostBlocksToLabel = 32;
constexpr unsigned kMostCases = 512;

bool IsSanitizers(const Instruction& instruction) {
  return instruction.hasMetadata(llvm::LLVMContext::MD_nosanitize);
}

// The place in the table of labels that the block's first SC_HIT reads, if it has one.
Constant* LabelIn(BasicBlock& block) {
  for (Instruction& instruction : block) {
    const auto* call = dyn_cast<llvm::CallInst>(&instruction);
    if (call == nullptr || call->getCalledOperand()->getName() != "sc_fuzz_hit") continue;
    if (auto* load = dyn_cast<llvm::LoadInst>(call->getArgOperand(0))) {
      return dyn_cast<Constant>(load->getPointerOperand());
    }
  }
  return nullptr;
}

std::vector<Constant*> FirstLabelsFrom(BasicBlock* start) {
  std::vector<Constant*> labels;
  llvm::SetVector<BasicBlock*> blocks;
  if (start != nullptr) blocks.insert(start);
  for (size_t i = 0; i < blocks.size() && i < kMostBlocksToLabel; ++i) {
    BasicBlock* block = blocks[i];
    if (Constant* label = LabelIn(*block)) {
      labels.push_back(label);
    } else {
      blocks.insert(llvm::succ_begin(block), llvm::succ_end(block));
    }
  }
  return labels;
}

// Where the code goes once `condition` has this outcome.
BasicBlock* Sequel(Instruction& condition, bool outcome) {
  const auto* branch = dyn_cast<llvm::BranchInst>(condition.getParent()->getTerminator());
  if (branch != nullptr && branch->isConditional() && branch->getCondition() == &condition) {
    return branch->getSuccessor(outcome ? 0 : 1);
  }
  return condition.getParent();
}

uint64_t RelationOf(const llvm::CmpInst& comparison) {
  // LLVM numbers its floating-point predicates by the same bits.
  if (comparison.isFPPredicate()) {
    return comparison.getPredicate() & (PROBE_EQUAL | PROBE_GREATER | PROBE_LESS);
  }
  const llvm::CmpInst::Predicate predicate = comparison.getPredicate();
  const bool differs = predicate == llvm::CmpInst::ICMP_NE;
  const bool greater = llvm::ICmpInst::isGT(predicate) || llvm::ICmpInst::isGE(predicate);
  const bool less = llvm::ICmpInst::isLT(predicate) || llvm::ICmpInst::isLE(predicate);
  return (comparison.isTrueWhenEqual() ? PROBE_EQUAL : 0) |
         (greater || differs ? PROBE_GREATER : 0) | (less || differs ? PROBE_LESS : 0) |
         (comparison.isUnsigned() ? PROBE_UNSIGNED : 0);
}

class Prober {
 public:
  explicit Prober(llvm::Module& module) : module_(module), builder_(module.getContext()) {}

  void Visit(Instruction& instruction) {
    if (auto* choice = dyn_cast<llvm::SwitchInst>(&instruction)) return ProbeCases(*choice);
    if (!instruction.getType()->isIntegerTy(1)) return;
    if (auto* reals = dyn_cast<llvm::FCmpInst>(&instruction)) return ProbeReals(*reals);
    auto* integers = dyn_cast<llvm::ICmpInst>(&instruction);
    if (integers != nullptr && IsWord(*integers->getOperand(0))) return ProbeIntegers(*integers);
    // A _Bool, a comparison of pointers, isnan and the like.
    if (integers != nullptr || Sequel(instruction, true) != instruction.getParent()) {
      ProbeTruth(instruction);
    }
  }

 private:
  static bool IsWord(const Value& value) {
    return value.getType()->isIntegerTy() && value.getType()->getIntegerBitWidth() <= 64;
  }

  // As struct sc_probe.
  Constant* Probe(uint64_t relation, int64_t constant, BasicBlock* if_false, BasicBlock* if_true) {
    std::vector<Constant*> fields = {builder_.getInt64(relation), builder_.getInt64(constant)};
    for (BasicBlock* sequel : {if_false, if_true}) {
      std::vector<Constant*> labels = FirstLabelsFrom(sequel);
      labels.resize(PROBE_LEADS, Constant::getNullValue(builder_.getPtrTy()));
      fields.insert(fields.end(), labels.begin(), labels.end());
    }
    return llvm::ConstantStruct::getAnon(fields);
  }

  Value* Define(const std::vector<Constant*>& probes) {
    auto* type = llvm::ArrayType::get(probes.front()->getType(), probes.size());
    auto* global = new llvm::GlobalVariable(module_, type, false, llvm::GlobalValue::PrivateLinkage,
                                            llvm::ConstantArray::get(type, probes), "sc_probe");
    global->setSection("sc_probes");
    global->setAlignment(llvm::Align(alignof(sc_probe)));
    return global;
  }

  Value* Call(const char* hook, llvm::Type* result, const std::vector<Value*>& arguments) {
    std::vector<llvm::Type*> types;
    types.reserve(arguments.size());
    for (const Value* argument : arguments) types.push_back(argument->getType());
    return builder_.CreateCall(
        module_.getOrInsertFunction(hook, llvm::FunctionType::get(result, types, false)),
        arguments);
  }

  Value* Report(Instruction& condition, uint64_t relation, Value* left, Value* right) {
    const bool is_real = left->getType()->isDoubleTy();
    Value* probe = Define({Probe(relation, 0, Sequel(condition, false), Sequel(condition, true))});
    return Call(is_real ? "sc_coral_reals" : "sc_coral_integers",
                is_real ? builder_.getInt32Ty() : builder_.getVoidTy(),
                {probe, left, right, builder_.CreateZExt(&condition, builder_.getInt32Ty())});
  }

  void MovePast(Instruction& instruction) {
    builder_.SetInsertPoint(*instruction.getInsertionPointAfterDef());
  }

  void ProbeReals(llvm::FCmpInst& comparison) {
    const std::vector<llvm::User*> users(comparison.user_begin(), comparison.user_end());
    MovePast(comparison);
    Value* left = builder_.CreateFPCast(comparison.getOperand(0), builder_.getDoubleTy());
    Value* right = builder_.CreateFPCast(comparison.getOperand(1), builder_.getDoubleTy());
    Value* outcome =
        builder_.CreateIsNotNull(Report(comparison, RelationOf(comparison), left, right));
    for (llvm::User* user : users) user->replaceUsesOfWith(&comparison, outcome);
  }

  void ProbeIntegers(llvm::ICmpInst& comparison) {
    MovePast(comparison);
    llvm::Type* word = builder_.getInt64Ty();
    Value* left = builder_.CreateIntCast(comparison.getOperand(0), word, !comparison.isUnsigned());
    Value* right = builder_.CreateIntCast(comparison.getOperand(1), word, !comparison.isUnsigned());
    Report(comparison, RelationOf(comparison), left, right);
    ProbeWordPair(comparison);
  }

  // `((high - c) | low) == 0` asks whether a double is some value. The low word drowns the high one
  // in that `|`, so a second probe has them side by side, which is the distance in ULPs.
  void ProbeWordPair(llvm::ICmpInst& comparison) {
    const auto* both = dyn_cast<llvm::BinaryOperator>(comparison.getOperand(0));
    const auto* other = dyn_cast<Constant>(comparison.getOperand(1));
    if (!comparison.isEquality() || both == nullptr || both->getOpcode() != Instruction::Or ||
        !both->getType()->isIntegerTy(32) || other == nullptr || !other->isNullValue()) {
      return;
    }
    llvm::Type* word = builder_.getInt64Ty();
    Value* high = builder_.CreateShl(builder_.CreateZExt(both->getOperand(0), word), 32);
    Value* pair = builder_.CreateOr(high, builder_.CreateZExt(both->getOperand(1), word));
    Report(comparison, RelationOf(comparison), pair, builder_.getInt64(0));
  }

  void ProbeTruth(Instruction& condition) {
    MovePast(condition);
    Report(condition, PROBE_GREATER, builder_.CreateZExt(&condition, builder_.getInt64Ty()),
           builder_.getInt64(0));
  }

  void ProbeCases(llvm::SwitchInst& choice) {
    if (!IsWord(*choice.getCondition()) || choice.getNumCases() == 0) return;
    std::vector<Constant*> probes;
    for (const auto& arm : choice.cases()) {
      if (probes.size() == kMostCases) break;
      probes.push_back(
          Probe(PROBE_EQUAL, arm.getCaseValue()->getSExtValue(), nullptr, arm.getCaseSuccessor()));
    }
    builder_.SetInsertPoint(&choice);
    Call("sc_coral_cases", builder_.getVoidTy(),
         {Define(probes), builder_.getInt64(probes.size()),
          builder_.CreateSExt(choice.getCondition(), builder_.getInt64Ty())});
  }

  llvm::Module& module_;
  llvm::IRBuilder<> builder_;
};

struct ProbePass : llvm::PassInfoMixin<ProbePass> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) {
    std::vector<Instruction*> instructions;
    for (llvm::Function& function : module) {
      // The harness and the glue are compiled without sanitizers.
      if (!function.hasFnAttribute(llvm::Attribute::SanitizeAddress)) continue;
      for (Instruction& instruction : llvm::instructions(function)) {
        if (!IsSanitizers(instruction)) instructions.push_back(&instruction);
      }
    }
    Prober prober(module);
    for (Instruction* instruction : instructions) prober.Visit(*instruction);
    return llvm::PreservedAnalyses::none();
  }

  static bool isRequired() { return true; }
};

}  // namespace
}  // namespace seacoral

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "seacoral-probes", "1", [](llvm::PassBuilder& builder) {
            builder.registerPipelineStartEPCallback(
                [](llvm::ModulePassManager& passes, llvm::OptimizationLevel) {
                  passes.addPass(seacoral::ProbePass());
                });
          }};
}
