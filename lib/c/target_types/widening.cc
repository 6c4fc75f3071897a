#include "lib/c/target_types/widening.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>

#include <vector>

#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"

namespace seacoral {
namespace {

using clang::Expr;
using clang::FunctionDecl;
using clang::QualType;
using llvm::dyn_cast;

// A search of libm goes on in libc.
bool IsInCLibrary(const std::string& name) {
  return dlsym(dlopen(LIBM_SO, RTLD_LAZY), name.c_str()) != nullptr;
}

std::string PlainName(const FunctionDecl& function) {
  llvm::StringRef name = function.getName();
  name.consume_front("__builtin_");
  return name.str();
}

}  // namespace

// The type that has, on the target, the size that this one has here.
QualType Widening::Wide(QualType type) const {
  if (type->isSpecificBuiltinType(clang::BuiltinType::Double) && context_.getTypeSize(type) == 32)
    return context_.BFloat16Ty;  // See ReplayLayout.
  if (!type->isIntegerType() || context_.isPromotableIntegerType(type) ||
      context_.getTypeSize(type) != 16) {
    return type;
  }
  return type->isSignedIntegerType() ? context_.LongTy : context_.UnsignedLongTy;
}

Expr* Widening::Convert(Expr* value, QualType type) const {
  if (context_.hasSameUnqualifiedType(value->getType(), type)) return value;
  return clang::ImplicitCastExpr::Create(
      context_, type, type->isFloatingType() ? clang::CK_FloatingCast : clang::CK_IntegralCast,
      value, nullptr, clang::VK_PRValue, clang::FPOptionsOverride());
}

Expr* Widening::WithWideResult(Expr* value) const {
  const QualType own = value->getType();
  value->setType(Wide(own));
  return Convert(value, own);
}

// Whether it is of the C library, of the runtime or of a back end's header, which precedes the
// first line marker.
bool Widening::IsOfHost(const FunctionDecl& function) const {
  const llvm::StringRef name = function.getName();
  const unsigned builtin = function.getBuiltinID();
  if (function.isDefined() || !function.isExternallyVisible() ||
      llvm::is_contained({"__builtin_memcpy", "__builtin_memmove", "__builtin_memset"}, name) ||
      (builtin != 0 && context_.BuiltinInfo.hasCustomTypechecking(builtin))) {
    return false;
  }
  if (IsInCLibrary(PlainName(function))) return true;
  if (builtin != 0) return false;
  const clang::SourceManager& manager = context_.getSourceManager();
  const clang::SourceLocation place =
      manager.getExpansionLoc(function.getFirstDecl()->getLocation());
  const bool is_stub =
      name.starts_with("sc_user_") || name.starts_with("sc_own_") || name.starts_with("sc_asm_");
  return manager.getPresumedLoc(place).getFilename() == manager.getFilename(place) ||
         (name.starts_with("sc_") && !is_stub);
}

std::string Widening::HostName(const FunctionDecl& function) const {
  std::string name = PlainName(function);
  if (context_.getTypeSize(context_.IntTy) == 16 &&
      llvm::is_contained({"sprintf", "snprintf", "vsprintf", "vsnprintf"}, name)) {
    return "sc_narrow_" + name;
  }
  const auto is_long_double = [](QualType type) {
    return type->isSpecificBuiltinType(clang::BuiltinType::LongDouble);
  };
  const bool has_long_double =
      is_long_double(function.getReturnType()) ||
      (!function.param_empty() && is_long_double(function.getParamDecl(0)->getType()));
  const llvm::fltSemantics& format = context_.getTargetInfo().getLongDoubleFormat();
  if (!has_long_double || &format == &llvm::APFloat::x87DoubleExtended()) return name;
  const uint64_t bits = context_.getTypeSize(context_.LongDoubleTy);
  if (name == "strtold") return bits == 32 ? "strtof" : bits == 64 ? "strtod" : "strtof128";
  if (!name.ends_with("l")) return name;
  name.pop_back();
  return name + (bits == 32 ? "f" : bits == 64 ? "" : "f128");
}

// Null if a call of it needs no change.
FunctionDecl* Widening::HostFunction(const FunctionDecl& function) {
  const auto [known, is_new] = host_functions_.try_emplace(&function);
  const auto* own = function.getType()->getAs<clang::FunctionProtoType>();
  if (!is_new || own == nullptr || !IsOfHost(function)) return known->second;
  std::vector<QualType> types;
  for (const QualType type : own->param_types()) types.push_back(Wide(type));
  const QualType type =
      context_.getFunctionType(Wide(own->getReturnType()), types, own->getExtProtoInfo());
  const std::string name = HostName(function);
  if (context_.hasSameType(type, function.getType()) && name == PlainName(function)) return nullptr;

  FunctionDecl* wide =
      FunctionDecl::Create(context_, context_.getTranslationUnitDecl(), {}, {},
                           &context_.Idents.get(name), type, nullptr, clang::SC_Extern);
  std::vector<clang::ParmVarDecl*> parameters;
  parameters.reserve(types.size());
  for (const QualType one : types) {
    parameters.push_back(clang::ParmVarDecl::Create(context_, wide, {}, {}, nullptr, one, nullptr,
                                                    clang::SC_None, nullptr));
  }
  wide->setParams(parameters);
  if (function.hasAttr<clang::ReturnsTwiceAttr>())
    wide->addAttr(clang::ReturnsTwiceAttr::CreateImplicit(context_));
  return known->second = wide;
}

Expr* Widening::RewriteCall(clang::CallExpr& call) {
  const QualType called = call.getCallee()->getType()->getPointeeType();
  const auto* prototype = called.isNull() ? nullptr : called->getAs<clang::FunctionProtoType>();
  const FunctionDecl* callee = call.getDirectCallee();
  FunctionDecl* wide = callee != nullptr ? HostFunction(*callee) : nullptr;
  if (wide != nullptr && call.isEvaluatable(context_)) return &call;
  // A va_list may reach the C library, so each variadic integer fills its slot.
  const bool is_builtin = callee != nullptr && callee->getName().starts_with("__builtin_");
  const unsigned named = prototype != nullptr ? prototype->getNumParams() : call.getNumArgs();
  for (unsigned i = 0; i < call.getNumArgs(); ++i) {
    Expr* argument = call.getArg(i);
    if (wide != nullptr || (i >= named && !is_builtin && argument->getType()->isIntegerType()))
      call.setArg(i, Convert(argument, Wide(argument->getType())));
  }
  if (wide == nullptr) return &call;
  Expr* name = clang::DeclRefExpr::Create(context_, {}, {}, wide, false, call.getBeginLoc(),
                                          wide->getType(), clang::VK_PRValue);
  call.setCallee(clang::ImplicitCastExpr::Create(context_, context_.getPointerType(wide->getType()),
                                                 clang::CK_FunctionToPointerDecay, name, nullptr,
                                                 clang::VK_PRValue, clang::FPOptionsOverride()));
  return WithWideResult(&call);
}

clang::Stmt* Widening::Rewrite(clang::Stmt* node) {
  if (node == nullptr) return nullptr;
  // A node may have several parents.
  if (const auto done = rewritten_.find(node); done != rewritten_.end()) return done->second;
  for (clang::Stmt*& child : node->children()) child = Rewrite(child);

  clang::Stmt* result = node;
  const auto* binary = dyn_cast<clang::BinaryOperator>(node);
  const auto* size = dyn_cast<clang::UnaryExprOrTypeTraitExpr>(node);
  if (auto* call = dyn_cast<clang::CallExpr>(node)) {
    result = RewriteCall(*call);
  } else if (binary != nullptr ? binary->getOpcode() == clang::BO_Sub &&
                                     binary->getRHS()->getType()->isPointerType()
                               : size != nullptr && size->getKind() == clang::UETT_SizeOf &&
                                     size->getTypeOfArgument()->isVariableArrayType()) {
    result = WithWideResult(llvm::cast<Expr>(node));
  }
  rewritten_[result] = result;
  return rewritten_[node] = result;
}

}  // namespace seacoral
