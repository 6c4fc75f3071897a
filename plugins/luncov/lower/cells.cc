#include "cells.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "address.h"
#include "calls.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "marks.h"

namespace seacoral::luncov {
namespace {

using llvm::dyn_cast;
using llvm::Instruction;
using llvm::isa;

constexpr size_t kBudget = 300000;  // Cells times writes.

using Key = std::tuple<llvm::Value*, std::vector<Address::Term>, int64_t, llvm::Type*>;

struct Cell {
  Region region;
  llvm::Type* type = nullptr;
  std::vector<llvm::LoadInst*> loads;
};

struct Write {
  Instruction* instruction = nullptr;
  std::optional<Region> region;
  Effect effect = Effect::kWrites;  // If it has no region.
};

Key KeyOf(const Address& address, llvm::Type* type) {
  return {address.base, address.terms, address.offset, type};
}

std::vector<llvm::Value*> PartsOf(const Address& address) {
  std::vector<llvm::Value*> parts = {address.base};
  for (const Address::Term& term : address.terms) parts.push_back(term.index);
  return parts;
}

Region RegionOf(Instruction& access) {
  const llvm::DataLayout& layout = access.getDataLayout();
  return {AddressOf(llvm::getLoadStorePointerOperand(&access), layout),
          layout.getTypeStoreSize(llvm::getLoadStoreType(&access))};
}

std::optional<Write> WriteOf(Instruction& instruction) {
  if (instruction.isAtomic())
    return Write{.instruction = &instruction, .effect = Effect::kAnything};
  if (isa<llvm::StoreInst>(instruction)) return Write{&instruction, RegionOf(instruction)};
  if (auto* block = dyn_cast<llvm::MemIntrinsic>(&instruction)) {
    Region region = {AddressOf(block->getRawDest(), instruction.getDataLayout()), std::nullopt};
    if (auto* size = dyn_cast<llvm::ConstantInt>(block->getLength())) {
      region.size = size->getZExtValue();
    }
    return Write{&instruction, region};
  }
  if (const auto* call = dyn_cast<llvm::CallBase>(&instruction)) {
    if (EffectOf(*call) == Effect::kReads) return std::nullopt;
    return Write{.instruction = &instruction, .effect = EffectOf(*call)};
  }
  if (isa<llvm::LoadInst>(instruction) || !instruction.mayWriteToMemory()) return std::nullopt;
  return Write{.instruction = &instruction, .effect = Effect::kAnything};
}

// What the write is known to leave in the cell, or null.
llvm::Value* ValueLeft(const Write& write, const Cell& cell) {
  if (!write.region || write.instruction->isVolatile()) return nullptr;
  const Address& written = write.region->address;
  const Address& own = cell.region.address;
  if (auto* store = dyn_cast<llvm::StoreInst>(write.instruction)) {
    llvm::Value* value = store->getValueOperand();
    return KeyOf(written, value->getType()) == KeyOf(own, cell.type) ? value : nullptr;
  }
  const auto* fill = dyn_cast<llvm::MemSetInst>(write.instruction);
  const auto* byte = fill != nullptr ? dyn_cast<llvm::ConstantInt>(fill->getValue()) : nullptr;
  const bool covers =
      written.base == own.base && written.terms == own.terms && written.offset <= own.offset &&
      own.offset - written.offset + cell.region.size.value_or(0) <= write.region->size.value_or(0);
  return covers && byte != nullptr && byte->isZero() ? llvm::Constant::getNullValue(cell.type)
                                                     : nullptr;
}

class Replacer {
 public:
  Replacer(const Surroundings& surroundings, llvm::Function* function)
      : surroundings_(surroundings), function_(*function) {}

  bool Run() {
    for (Instruction* instruction : InstructionsOf(function_)) {
      if (std::optional<Write> write = WriteOf(*instruction)) writes_.push_back(std::move(*write));
      if (auto* load = dyn_cast<llvm::LoadInst>(instruction)) Sort(*load);
    }
    if (cells_.empty() && unknown_.empty()) return false;

    // Whether an address escapes is asked before the code changes.
    std::vector<std::vector<const Write*>> touching;
    const size_t most = kBudget / (writes_.size() + 1);
    for (const Cell& cell : cells_) {
      if (touching.size() < most) {
        touching.push_back(WritesThatMayTouch(cell));
      } else {
        unknown_.insert(unknown_.end(), cell.loads.begin(), cell.loads.end());
      }
    }
    std::vector<llvm::AllocaInst*> variables;
    variables.reserve(touching.size());
    for (size_t i = 0; i < touching.size(); ++i)
      variables.push_back(Mirror(cells_[i], touching[i]));
    for (llvm::LoadInst* load : unknown_) Forget(*load);
    llvm::DominatorTree dominators(function_);
    llvm::PromoteMemToReg(variables, dominators);
    return true;
  }

 private:
  void Sort(llvm::LoadInst& load) {
    if (load.isAtomic()) return;  // It is a write too, and stays one to the end.
    Region region = RegionOf(load);
    if (load.isVolatile() || IsSourceOfAnything(*region.address.base)) {
      unknown_.push_back(&load);
    } else if (std::ranges::none_of(PartsOf(region.address), llvm::IsaPred<llvm::LoadInst>)) {
      const auto [entry, is_new] =
          numbers_.emplace(KeyOf(region.address, load.getType()), cells_.size());
      if (is_new) cells_.push_back({.region = std::move(region), .type = load.getType()});
      cells_[entry->second].loads.push_back(&load);
    }
  }

  std::vector<const Write*> WritesThatMayTouch(const Cell& cell) {
    const Address& address = cell.region.address;
    const bool is_exposed = aliasing_.UnknownPointerMayReach(address);
    const bool is_global = aliasing_.MayBeInGlobal(address);
    std::vector<const Write*> found;
    for (const Write& write : writes_) {
      const bool runs_code = write.effect == Effect::kAnything ||
                             (write.effect == Effect::kExternal && surroundings_.has_callbacks);
      if (write.region ? aliasing_.MayOverlap(*write.region, cell.region)
                       : is_exposed || (is_global && runs_code)) {
        found.push_back(&write);
      }
    }
    return found;
  }

  llvm::Value* InitialValue(const Cell& cell) const {
    const Address& address = cell.region.address;
    auto* global = dyn_cast<llvm::GlobalVariable>(address.base);
    if (!surroundings_.starts_run || global == nullptr || !global->hasAttribute(kStartsInitial) ||
        !address.terms.empty()) {
      return nullptr;
    }
    llvm::Constant* value =
        llvm::ConstantFoldLoadFromConst(global->getInitializer(), cell.type,
                                        llvm::APInt(global->getDataLayout().getPointerSizeInBits(),
                                                    address.offset, /*isSigned=*/true),
                                        function_.getDataLayout());
    return llvm::isa_and_nonnull<llvm::UndefValue>(value) ? nullptr : value;
  }

  llvm::AllocaInst* Mirror(const Cell& cell, const std::vector<const Write*>& writes) {
    llvm::IRBuilder<> at(&function_.front().front());
    llvm::AllocaInst* variable = at.CreateAlloca(cell.type);
    const auto set = [&](llvm::Value* value) {
      at.CreateStore(value != nullptr ? value : AddAny(at, cell.type), variable);
    };
    set(InitialValue(cell));
    for (llvm::Value* part : PartsOf(cell.region.address)) {
      if (auto* definition = dyn_cast<Instruction>(part)) {
        at.SetInsertPoint(isa<llvm::PHINode>(definition)
                              ? &*definition->getParent()->getFirstNonPHIIt()
                              : definition->getNextNode());
        set(nullptr);
      }
    }
    for (const Write* write : writes) {
      at.SetInsertPoint(write->instruction);
      set(ValueLeft(*write, cell));
    }
    for (llvm::LoadInst* load : cell.loads) {
      load->setOperand(llvm::LoadInst::getPointerOperandIndex(), variable);
    }
    return variable;
  }

  const Surroundings& surroundings_;
  llvm::Function& function_;
  Aliasing aliasing_;
  std::vector<Write> writes_;
  std::vector<Cell> cells_;
  std::map<Key, size_t> numbers_;
  std::vector<llvm::LoadInst*> unknown_;
};

}  // namespace

bool ReplaceLoads(const Surroundings& surroundings, llvm::Function& function) {
  return Replacer(surroundings, &function).Run();
}

}  // namespace seacoral::luncov
