#include "seacoral/kit/ir/initializers.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace seacoral::plugin {
namespace {

using llvm::dyn_cast;

constexpr size_t kMostGaps = 4096;  // Of one object. With more, all of it is unspecified.
// Newer versions of Clang put zeros where an initializer says nothing, but gcc does not.
constexpr bool kClangFillsGaps = LLVM_VERSION_MAJOR >= 20;
// Up to this size, Clang clears an object only if the initializer sets each of its unions in full.
constexpr uint64_t kLargestExactClear = kClangFillsGaps ? 0 : 16;

struct Gap {
  uint64_t begin = 0;
  uint64_t end = 0;
};

// Clang gives a constant whose gaps it has filled a type of its own, where they are bytes of zero.
bool MayBeFilledGap(const llvm::StructType* record, const llvm::Constant* member) {
  if (!kClangFillsGaps || record == nullptr || !record->isLiteral() || member == nullptr)
    return false;
  const llvm::Type* type = member->getType();
  return member->isNullValue() &&
         (type->isArrayTy() ? type->getArrayElementType() : type)->isIntegerTy(8);
}

// Finds the unspecified bytes in a part of an object.
class GapFinder {
 public:
  GapFinder(const llvm::DataLayout& layout, Gap part, bool doubts_unions)
      : layout_(layout), part_(part), doubts_unions_(doubts_unions) {}

  // `value` is what the object is initialized with, or null if that is not known.
  std::vector<Gap> Find(llvm::Type* type, const llvm::Constant* value) && {
    Visit(type, value, 0);
    return gaps_.size() > kMostGaps ? std::vector{part_} : std::move(gaps_);
  }

 private:
  void Add(uint64_t begin, uint64_t end) {
    const Gap gap = {std::max(begin, part_.begin), std::min(end, part_.end)};
    if (gap.begin < gap.end) gaps_.push_back(gap);
  }

  void Visit(llvm::Type* type, const llvm::Constant* value, uint64_t offset) {
    const uint64_t end = offset + layout_.getTypeAllocSize(type);
    auto* record = dyn_cast<llvm::StructType>(type);
    const bool is_union =
        record != nullptr && record->hasName() && record->getName().starts_with("union.");
    if (llvm::isa_and_nonnull<llvm::UndefValue>(value) || (is_union && doubts_unions_)) {
      return Add(offset, end);
    }
    if (!type->isAggregateType()) return Add(offset + layout_.getTypeStoreSize(type), end);
    if (record == nullptr && type->getArrayElementType()->isIntegerTy()) return;
    const uint64_t count =
        record != nullptr ? record->getNumElements() : type->getArrayNumElements();
    uint64_t reached = offset;
    for (unsigned i = 0; i < count && gaps_.size() <= kMostGaps; ++i) {
      llvm::Type* element = type->getContainedType(record != nullptr ? i : 0);
      const uint64_t start = record != nullptr
                                 ? offset + layout_.getStructLayout(record)->getElementOffset(i)
                                 : reached;
      Add(reached, start);
      reached = start + layout_.getTypeAllocSize(element);
      const llvm::Constant* member = value != nullptr ? value->getAggregateElement(i) : nullptr;
      if (MayBeFilledGap(record, member)) {
        Add(start, reached);
      } else {
        Visit(element, member, start);
      }
    }
    Add(reached, end);
  }

  const llvm::DataLayout& layout_;
  const Gap part_;
  const bool doubts_unions_;
  std::vector<Gap> gaps_;
};

// The type of a local, or of a result that is built in the caller's memory; otherwise null.
llvm::Type* TypeOfLocal(const llvm::Value& object) {
  if (const auto* local = dyn_cast<llvm::AllocaInst>(&object)) return local->getAllocatedType();
  const auto* result = dyn_cast<llvm::Argument>(&object);
  return result != nullptr ? result->getParamStructRetType() : nullptr;
}

// Counted from where it writes.
std::vector<Gap> GapsLeftBy(const llvm::MemIntrinsic& write) {
  const llvm::DataLayout& layout = write.getDataLayout();
  const auto* length = dyn_cast<llvm::ConstantInt>(write.getLength());
  if (length == nullptr) return {};
  const uint64_t size = length->getZExtValue();
  if (const auto* copy = dyn_cast<llvm::MemTransferInst>(&write)) {
    const auto* image = dyn_cast<llvm::GlobalVariable>(copy->getRawSource());
    if (image == nullptr || !image->hasPrivateLinkage()) return {};
    return GapFinder(layout, {0, size}, false).Find(image->getValueType(), image->getInitializer());
  }
  llvm::APInt offset(layout.getPointerSizeInBits(), 0);
  llvm::Type* type =
      TypeOfLocal(*write.getRawDest()->stripAndAccumulateConstantOffsets(layout, offset, true));
  if (type == nullptr) return {};
  const uint64_t start = offset.getZExtValue();
  std::vector<Gap> gaps =
      GapFinder(layout, {start, start + size}, size > kLargestExactClear).Find(type, nullptr);
  for (Gap& gap : gaps) gap = {gap.begin - start, gap.end - start};
  return gaps;
}

void MarkGaps(llvm::MemIntrinsic& write) {
  llvm::IRBuilder<> at(write.getNextNode());
  at.SetCurrentDebugLocation(write.getDebugLoc());
  for (const Gap& gap : GapsLeftBy(write)) {
    at.CreateCall(write.getModule()->getOrInsertFunction(kUnspecified, at.getVoidTy(),
                                                         at.getPtrTy(), at.getInt64Ty()),
                  {at.CreateInBoundsPtrAdd(write.getRawDest(), at.getInt64(gap.begin)),
                   at.getInt64(gap.end - gap.begin)});
  }
}

bool CallsLibraryMemset(const llvm::CallInst& call) {
  llvm::IRBuilder<> types(call.getContext());
  const llvm::Function* callee = call.getCalledFunction();
  return callee != nullptr && callee->isDeclaration() && callee->getName() == "memset" &&
         callee->getFunctionType() ==
             llvm::FunctionType::get(
                 types.getPtrTy(),
                 {types.getPtrTy(), types.getInt32Ty(), types.getIntPtrTy(call.getDataLayout())},
                 /*isVarArg=*/false);
}

void MakeIntrinsic(llvm::CallInst& call) {
  llvm::IRBuilder<> at(&call);
  at.CreateMemSet(call.getArgOperand(0), at.CreateTrunc(call.getArgOperand(1), at.getInt8Ty()),
                  call.getArgOperand(2), {});
  call.replaceAllUsesWith(call.getArgOperand(0));
  call.eraseFromParent();
}

void UnsetDeclaredLocals(llvm::BasicBlock& block) {
  std::vector<std::pair<llvm::AllocaInst*, llvm::Instruction*>> declared;
  for (llvm::Instruction& next : block) {
    for (llvm::DbgVariableRecord& record : llvm::filterDbgVars(next.getDbgRecordRange())) {
      if (!record.isDbgDeclare() || record.getVariable()->isParameter()) continue;
      auto* local = llvm::dyn_cast_or_null<llvm::AllocaInst>(record.getAddress());
      if (local != nullptr && local->isStaticAlloca()) declared.emplace_back(local, &next);
    }
  }
  for (const auto& [local, next] : declared) {
    llvm::IRBuilder<> at(next);
    llvm::Type* type = local->getAllocatedType();
    if (type->isSingleValueType() && llvm::isAllocaPromotable(local)) {
      at.CreateStore(llvm::PoisonValue::get(type), local);
      continue;
    }
    at.CreateCall(block.getModule()->getOrInsertFunction(kUnset, at.getVoidTy(), at.getPtrTy(),
                                                         at.getInt64Ty()),
                  {local, at.getInt64(block.getDataLayout().getTypeAllocSize(type))});
  }
}

}  // namespace

void MarkRedeclaredLocals(llvm::Module& module) {
#if LLVM_VERSION_MAJOR < 22
  module.setIsNewDbgInfoFormat(true);
#endif
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    for (auto blocks = llvm::scc_begin(&function); !blocks.isAtEnd(); ++blocks) {
      if (!blocks.hasCycle()) continue;
      for (llvm::BasicBlock* block : *blocks) UnsetDeclaredLocals(*block);
    }
  }
}

void MarkUnspecifiedBytes(llvm::Module& module) {
  std::vector<llvm::CallInst*> calls;
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (auto* call = dyn_cast<llvm::CallInst>(&instruction)) calls.push_back(call);
    }
  }
  for (llvm::CallInst* call : calls) {
    if (auto* write = dyn_cast<llvm::MemIntrinsic>(call)) {
      MarkGaps(*write);
    } else if (CallsLibraryMemset(*call)) {
      MakeIntrinsic(*call);
    }
  }
}

bool HasUndefinedPart(const llvm::Constant& initializer) {
  return llvm::isa<llvm::UndefValue>(initializer) ||
         (llvm::isa<llvm::ConstantAggregate>(initializer) &&
          std::ranges::any_of(initializer.operand_values(), [](const llvm::Value* part) {
            return HasUndefinedPart(*llvm::cast<llvm::Constant>(part));
          }));
}

}  // namespace seacoral::plugin
