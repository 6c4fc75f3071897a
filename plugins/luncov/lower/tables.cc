#include "tables.h"

#include <numeric>

#include "address.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "marks.h"

namespace seacoral::luncov {
namespace {

using llvm::dyn_cast;

// It starts as kAny does, and may be taken for one.
constexpr llvm::StringLiteral kLookUp = "sc_luncov_any_of.";
constexpr int64_t kLongestTable = 1024;
constexpr int64_t kMostChoices = 16;
constexpr int64_t kChoiceBudget = 1000;

// The places that an access can be at: `count` of them, `stride` bytes apart.
struct Slots {
  int64_t first = 0;
  int64_t stride = 0;
  int64_t count = 0;
};

Slots SlotsOf(const Address& address, llvm::Type* type, const llvm::DataLayout& layout) {
  uint64_t whole = 0;
  if (const auto* global = dyn_cast<llvm::GlobalVariable>(address.base)) {
    // A flexible member, or the definition, may be longer than the declared type.
    if (global->hasDefinitiveInitializer()) whole = layout.getTypeAllocSize(global->getValueType());
  } else if (const auto size =
                 llvm::cast<llvm::AllocaInst>(address.base)->getAllocationSize(layout)) {
    whole = *size;
  }
  const auto size = static_cast<int64_t>(layout.getTypeStoreSize(type));
  Slots slots;
  for (const Address::Term& term : address.terms) slots.stride = std::gcd(slots.stride, term.scale);
  slots.first = ((address.offset % slots.stride) + slots.stride) % slots.stride;
  slots.first = std::max(slots.first, address.least.value_or(0));
  const int64_t end = static_cast<int64_t>(whole) - size;
  const int64_t last = std::min(end, address.most.value_or(end));
  if (last >= slots.first && size <= slots.stride) {
    slots.count = (last - slots.first) / slots.stride + 1;
  }
  return slots;
}

// A run whose access is outside the slots has undefined behaviour, and goes no further.
llvm::Value* AddSlotNumber(llvm::IRBuilder<>& at, const Address& address, const Slots& slots) {
  llvm::Value* number = at.getInt64((address.offset - slots.first) / slots.stride);
  for (const Address::Term& term : address.terms) {
    llvm::Value* index = at.CreateIntCast(term.index, at.getInt64Ty(), !term.is_unsigned);
    number =
        at.CreateNSWAdd(at.CreateNSWMul(index, at.getInt64(term.scale / slots.stride)), number);
  }
  AddMark(at, Mark::kOnlyIf, at.CreateICmpSGE(number, at.getInt64(0)));
  AddMark(at, Mark::kOnlyIf, at.CreateICmpSLT(number, at.getInt64(slots.count)));
  return number;
}

void LookUp(llvm::LoadInst& load, const Address& address, const Slots& slots) {
  llvm::Type* type = load.getType();
  if (!type->isIntegerTy() || slots.count > kLongestTable) return;
  llvm::Module& module = *load.getModule();
  std::vector<llvm::Constant*> elements;
  for (int64_t i = 0; i < slots.count; ++i) {
    elements.push_back(llvm::ConstantFoldLoadFromConstPtr(
        llvm::cast<llvm::Constant>(address.base), type,
        llvm::APInt(module.getDataLayout().getPointerSizeInBits(), slots.first + i * slots.stride),
        module.getDataLayout()));
    if (!llvm::isa_and_nonnull<llvm::ConstantInt>(elements.back())) return;
  }
  llvm::Constant* table =
      llvm::ConstantArray::get(llvm::ArrayType::get(type, elements.size()), elements);
  llvm::IRBuilder<> at(&load);
  const std::string name = kLookUp.str() + std::to_string(type->getIntegerBitWidth());
  const llvm::FunctionCallee look_up =
      module.getOrInsertFunction(name, llvm::FunctionType::get(type, /*isVarArg=*/true));
  load.replaceAllUsesWith(at.CreateCall(look_up, {table, AddSlotNumber(at, address, slots)}));
  load.eraseFromParent();
}

void Choose(llvm::Instruction& access, const Address& address, const Slots& slots) {
  llvm::IRBuilder<> at(&access);
  llvm::Value* number = AddSlotNumber(at, address, slots);
  auto* store = dyn_cast<llvm::StoreInst>(&access);
  llvm::Value* chosen = nullptr;
  for (int64_t i = 0; i < slots.count; ++i) {
    llvm::Value* place = at.CreatePtrAdd(address.base, at.getInt64(slots.first + i * slots.stride));
    llvm::Value* held = at.CreateLoad(llvm::getLoadStoreType(&access), place);
    llvm::Value* is_here = at.CreateICmpEQ(number, at.getInt64(i));
    if (store != nullptr) {
      at.CreateStore(at.CreateSelect(is_here, store->getValueOperand(), held), place);
    } else {
      chosen = i == 0 ? held : at.CreateSelect(is_here, held, chosen);
    }
  }
  if (chosen != nullptr) access.replaceAllUsesWith(chosen);
  access.eraseFromParent();
}

}  // namespace

void ExpandSubscripts(llvm::Function& function) {
  const llvm::DataLayout& layout = function.getDataLayout();
  int64_t choices = 0;
  for (llvm::Instruction* access : InstructionsOf(function)) {
    llvm::Value* pointer = llvm::getLoadStorePointerOperand(access);
    if (pointer == nullptr || access->isVolatile() || access->isAtomic()) continue;
    const Address address = AddressOf(pointer, layout);
    llvm::Type* type = llvm::getLoadStoreType(access);
    if (address.terms.empty() || !IsVariable(*address.base) || !type->isIntegerTy()) continue;
    const Slots slots = SlotsOf(address, type, layout);
    if (slots.count == 0) continue;
    const auto* global = dyn_cast<llvm::GlobalVariable>(address.base);
    if (global != nullptr && global->isConstant()) {
      if (auto* load = dyn_cast<llvm::LoadInst>(access)) LookUp(*load, address, slots);
    } else if (slots.count <= kMostChoices && choices < kChoiceBudget) {
      choices += slots.count;
      Choose(*access, address, slots);
    }
  }
}

bool IsLookUp(const llvm::Value& value) {
  const auto* call = dyn_cast<llvm::CallBase>(&value);
  return call != nullptr && call->getCalledOperand()->getName().starts_with(kLookUp);
}

}  // namespace seacoral::luncov
