#include "seacoral/kit/ir/linking.h"

namespace seacoral::plugin {

void DropModuleFlags(llvm::Module& module) {
  if (llvm::NamedMDNode* flags = module.getModuleFlagsMetadata()) flags->clearOperands();
}

bool IsLaidOutByLinker(const llvm::GlobalVariable& variable) {
  const llvm::Type* type = variable.getValueType();
  if (variable.hasSection() || variable.hasImplicitSection()) return true;
  return !type->isSized() || type->isEmptyTy() ||
         (variable.isDeclaration() && variable.getName().starts_with("_"));
}

}  // namespace seacoral::plugin
