#include "code/ctype_tables.h"

#include <array>

#include "llvm/IR/IRBuilder.h"

namespace seacoral::symex {
namespace {

struct Table {
  const char* getter;
  unsigned width;     // Of an entry.
  const char* model;  // Takes the entry and its index.
};

constexpr std::array kTables = {Table{"__ctype_b_loc", 16, "sc_symex_any_classes"},
                                Table{"__ctype_tolower_loc", 32, "sc_symex_any_lower"},
                                Table{"__ctype_toupper_loc", 32, "sc_symex_any_upper"}};

template <typename Kind>
Kind* OnlyUser(llvm::Value* value) {
  return value != nullptr && value->hasOneUse() ? llvm::dyn_cast<Kind>(value->user_back())
                                                : nullptr;
}

void Rewrite(const Table& table, llvm::CallInst& call) {
  llvm::Module& module = *call.getModule();
  llvm::IRBuilder<> at(&call);
  llvm::Type* type = at.getIntNTy(table.width);
  // The macros say (*getter())[c].
  auto* address = OnlyUser<llvm::GetElementPtrInst>(OnlyUser<llvm::LoadInst>(&call));
  auto* entry = OnlyUser<llvm::LoadInst>(address);
  if (entry == nullptr || entry->getType() != type || address->getSourceElementType() != type) {
    at.CreateCall(
        module.getOrInsertFunction("sc_symex_needs_c_locale", at.getVoidTy(), at.getInt32Ty()),
        {at.getInt32(1)});
    return;
  }
  at.SetInsertPoint(entry->getNextNode());
  llvm::CallInst* any =
      at.CreateCall(module.getOrInsertFunction(table.model, type, type, at.getInt32Ty()),
                    {entry, at.CreateSExtOrTrunc(address->getOperand(1), at.getInt32Ty())});
  entry->replaceUsesWithIf(any, [&](const llvm::Use& use) { return use.getUser() != any; });
}

}  // namespace

void AllowOtherLocales(llvm::Module& module) {
  for (const Table& table : kTables) {
    llvm::Function* getter = module.getFunction(table.getter);
    if (getter == nullptr || !getter->isDeclaration()) continue;
    if (getter->hasAddressTaken()) {
      // Its calls cannot all be found, so it gets a name that has no model.
      getter->setName(getter->getName() + " in any locale");
      continue;
    }
    for (llvm::User* user : getter->users()) {
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(user)) Rewrite(table, *call);
    }
  }
}

}  // namespace seacoral::symex
