#include "address.h"

#include <algorithm>

#include "calls.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "seacoral/kit/ir/linking.h"

namespace seacoral::luncov {
namespace {

using llvm::dyn_cast;
using llvm::isa;

constexpr llvm::StringLiteral kInnerArray = "sc.inner";
// Sums of offsets below this cannot overflow. A pointer with a larger one is its own base.
constexpr int64_t kHuge = int64_t{1} << 40;

Address::Term TermOf(llvm::Value* index, int64_t scale) {
  if (auto* widened = dyn_cast<llvm::SExtInst>(index))
    return {widened->getOperand(0), false, scale};
  if (auto* widened = dyn_cast<llvm::ZExtInst>(index)) return {widened->getOperand(0), true, scale};
  return {index, false, scale};
}

void Shift(int64_t bytes, Address& address) {
  address.offset += bytes;
  // Going back from a subscript may mean that it was one past the end.
  if (bytes < 0 && !address.terms.empty()) address.most.reset();
  if (address.least) *address.least += bytes;
  if (address.most) *address.most += bytes;
}

// False if the step is not understood.
bool Advance(llvm::GEPOperator& step, const llvm::DataLayout& layout, Address& address) {
  const auto* instruction = dyn_cast<llvm::Instruction>(&step);
  const bool ends = instruction != nullptr && instruction->hasMetadata(kInnerArray);
  const llvm::ArrayType* array = nullptr;  // The one that the next index is a subscript of.
  for (auto it = llvm::gep_type_begin(step); it != llvm::gep_type_end(step); ++it) {
    const auto* constant = dyn_cast<llvm::ConstantInt>(it.getOperand());
    if (it.getOperand()->getType()->getScalarSizeInBits() > 64) return false;
    if (llvm::StructType* record = it.getStructTypeOrNull()) {
      const uint64_t bytes =
          layout.getStructLayout(record)->getElementOffset(constant->getZExtValue());
      Shift(static_cast<int64_t>(bytes), address);
    } else {
      const auto scale = static_cast<int64_t>(it.getSequentialElementStride(layout));
      int64_t bytes = 0;
      if (constant != nullptr) {
        if (__builtin_mul_overflow(constant->getSExtValue(), scale, &bytes)) return false;
        if (bytes > kHuge || bytes < -kHuge) return false;
        Shift(bytes, address);
      } else if (scale > 0) {
        address.terms.push_back(TermOf(it.getOperand(), scale));
        if (array == nullptr) address.least.reset();
        if (array == nullptr || !ends || array->getNumElements() < 2) address.most.reset();
        if (address.most)
          *address.most += scale * static_cast<int64_t>(array->getNumElements() - 1);
      }
    }
    array = dyn_cast<llvm::ArrayType>(it.getIndexedType());
  }
  return true;
}

bool IsInner(const llvm::GetElementPtrInst& subscript) {
  llvm::Type* array = subscript.getSourceElementType();
  const llvm::StructType* record = nullptr;
  uint64_t position = 0;
  if (const auto* global = dyn_cast<llvm::GlobalVariable>(subscript.getPointerOperand())) {
    record =
        dyn_cast<llvm::StructType>(global->getValueType());  // No step leads to a first member.
  } else if (const auto* member = dyn_cast<llvm::GEPOperator>(subscript.getPointerOperand());
             member != nullptr && member->getNumIndices() == 2) {
    record = dyn_cast<llvm::StructType>(member->getSourceElementType());
    if (record != nullptr) {
      position = llvm::cast<llvm::ConstantInt>(member->getOperand(2))->getZExtValue();
    }
  }
  if (record == nullptr || position + 1 >= record->getNumElements() ||
      record->getElementType(position) != array) {
    return false;
  }
  // Clang writes padding at the end as one more member, of bytes.
  llvm::Type* last = record->elements().back();
  return position + 2 < record->getNumElements() ||
         !(last->isArrayTy() ? last->getArrayElementType() : last)->isIntegerTy(8);
}

// Whether `a` ends before `b` starts, given that they have one base.
bool Precedes(const Region& a, const Region& b) {
  if (!a.size || *a.size > kHuge) return false;
  const auto size = static_cast<int64_t>(*a.size);
  if (a.address.terms == b.address.terms) return a.address.offset + size <= b.address.offset;
  return a.address.most && b.address.least && *a.address.most + size <= *b.address.least;
}

}  // namespace

Address AddressOf(llvm::Value* pointer, const llvm::DataLayout& layout) {
  if (auto* step = dyn_cast<llvm::GEPOperator>(pointer)) {
    Address address = AddressOf(step->getPointerOperand(), layout);
    if (Advance(*step, layout, address)) return address;
  }
  return {.base = pointer, .least = 0, .most = 0};
}

void NoteInnerArrays(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    const auto* subscript = dyn_cast<llvm::GetElementPtrInst>(&instruction);
    if (subscript != nullptr && IsInner(*subscript)) {
      instruction.setMetadata(kInnerArray, llvm::MDNode::get(function.getContext(), {}));
    }
  }
}

bool IsVariable(const llvm::Value& object) {
  const auto* global = dyn_cast<llvm::GlobalVariable>(&object);
  if (global == nullptr) return isa<llvm::AllocaInst>(object);
  return !plugin::IsLaidOutByLinker(*global);
}

Usage UsageOf(const llvm::Value& variable) {
  constexpr Usage kEscapes = {.is_written = true, .escapes = true};
  Usage usage;
  llvm::SmallPtrSet<const llvm::Value*, 8> seen;
  for (std::vector<const llvm::Value*> pending = {&variable}; !pending.empty();) {
    const llvm::Value* pointer = pending.back();
    pending.pop_back();
    for (const llvm::Use& use : pointer->uses()) {
      const llvm::User* user = use.getUser();
      if (isa<llvm::GEPOperator, llvm::PHINode, llvm::SelectInst>(user)) {
        if (seen.insert(user).second) pending.push_back(user);
      } else if (isa<llvm::StoreInst>(user)) {
        if (use.getOperandNo() != llvm::StoreInst::getPointerOperandIndex()) return kEscapes;
        usage.is_written = true;
      } else if (isa<llvm::MemIntrinsic>(user)) {
        usage.is_written |= use.getOperandNo() == 0;
      } else if (const auto* call = dyn_cast<llvm::CallBase>(user)) {
        if (EffectOf(*call) != Effect::kReads || call->getType()->isPointerTy()) return kEscapes;
      } else if (!isa<llvm::LoadInst, llvm::ICmpInst>(user)) {
        return kEscapes;
      }
    }
  }
  return usage;
}

bool Aliasing::MayOverlap(const Region& a, const Region& b) {
  if (a.address.base == b.address.base) return !Precedes(a, b) && !Precedes(b, a);
  const Objects others = ObjectsOf(b.address.base);
  for (const llvm::Value* one : ObjectsOf(a.address.base)) {
    for (const llvm::Value* other : others) {
      if (one == other) return true;
      if (IsVariable(*one) && IsVariable(*other)) continue;
      if (IsExposed(one) && IsExposed(other)) return true;
    }
  }
  return false;
}

bool Aliasing::UnknownPointerMayReach(const Address& address) {
  return std::ranges::any_of(ObjectsOf(address.base),
                             [&](const llvm::Value* object) { return IsExposed(object); });
}

bool Aliasing::MayBeInGlobal(const Address& address) {
  return !std::ranges::all_of(ObjectsOf(address.base), llvm::IsaPred<llvm::AllocaInst>);
}

Aliasing::Objects Aliasing::ObjectsOf(const llvm::Value* base) {
  const auto [entry, is_new] = objects_.try_emplace(base);
  if (is_new) llvm::getUnderlyingObjects(base, entry->second, nullptr, /*MaxLookup=*/0);
  return entry->second;
}

bool Aliasing::IsExposed(const llvm::Value* object) {
  if (!IsVariable(*object)) return true;
  if (const auto* global = dyn_cast<llvm::GlobalVariable>(object)) {
    return !global->hasAttribute(kPrivate);
  }
  const auto [entry, is_new] = escapes_.try_emplace(object);
  if (is_new) entry->second = UsageOf(*object).escapes;
  return entry->second;
}

}  // namespace seacoral::luncov
