#include "lib/c/program/ast/lists.h"

#include "absl/strings/str_cat.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/Builtins.h"
#include "lib/c/program/ast/body.h"
#include "lib/c/program/list_keys.h"

namespace seacoral {
namespace {

uint32_t KeyOf(clang::QualType type) {
  if (type->isIntegerType()) return kIntegerKey;
  if (type->isSpecificBuiltinType(clang::BuiltinType::Double)) return kDoubleKey;
  if (type->isPointerType() && type->getPointeeType()->isCharType()) return kTextKey;
  return KeyOfName(type.getCanonicalType().getUnqualifiedType().getAsString());
}

Wrap Hook(const clang::Expr& list, const Source& source, uint32_t key, uint64_t size) {
  const Span span = source.SpanOf(*list.IgnoreImpCasts());
  const std::string end = absl::StrCat(" SC_LIST_END(", key, "L, ", size, ")");
  // A list that is an array has become its address already.
  if (source.context().getBuiltinVaListType()->isArrayType()) return {span, "SC_LIST(0)", end};
  return {span, "(*SC_LIST(0) &(", ")" + end + ")"};
}

}  // namespace

bool IsList(clang::QualType type, const clang::ASTContext& context) {
  for (const auto* name = type->getAs<clang::TypedefType>(); name != nullptr;
       name = name->desugar()->getAs<clang::TypedefType>()) {
    if (name->getDecl() == context.getBuiltinVaListDecl()) return true;
  }
  return false;
}

std::map<uint32_t, Parameter> HookLists(const clang::FunctionDecl& function, const Source& source,
                                        TypeTable& types, std::vector<Wrap>& hooks) {
  std::map<uint32_t, Parameter> taken;
  ForEachNode(*function.getBody(), [&](const clang::Stmt& node) {
    if (const auto* take = llvm::dyn_cast<clang::VAArgExpr>(&node)) {
      const clang::QualType type = take->getType();
      taken.try_emplace(KeyOf(type), types.Describe(type));
      hooks.push_back(Hook(*take->getSubExpr(), source, KeyOf(type),
                           source.context().getTypeSizeInChars(type).getQuantity()));
    }
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&node);
    if (call != nullptr && call->getBuiltinCallee() == clang::Builtin::BI__builtin_va_start)
      hooks.push_back(Hook(*call->getArg(0), source, KeyOfName(function.getName().str()), 0));
  });
  return taken;
}

}  // namespace seacoral
