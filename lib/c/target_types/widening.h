#ifndef SEACORAL_LIB_C_TARGET_TYPES_WIDENING_H_
#define SEACORAL_LIB_C_TARGET_TYPES_WIDENING_H_

#include <map>
#include <string>

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

namespace seacoral {

// Fits code that has a target's types to this machine's libraries and to Clang's code generator,
// which both expect a 32-bit int and size_t, a 64-bit double and x87's long double.
class Widening {
 public:
  explicit Widening(clang::ASTContext& context) : context_(context) {}

  // Changes the children of the node in place, and gives what is to stand for the node itself.
  clang::Stmt* Rewrite(clang::Stmt* node);

 private:
  clang::QualType Wide(clang::QualType type) const;
  clang::Expr* Convert(clang::Expr* value, clang::QualType type) const;
  clang::Expr* WithWideResult(clang::Expr* value) const;
  bool IsOfHost(const clang::FunctionDecl& function) const;
  std::string HostName(const clang::FunctionDecl& function) const;
  clang::FunctionDecl* HostFunction(const clang::FunctionDecl& function);
  clang::Expr* RewriteCall(clang::CallExpr& call);

  clang::ASTContext& context_;
  std::map<const clang::FunctionDecl*, clang::FunctionDecl*> host_functions_;
  std::map<const clang::Stmt*, clang::Stmt*> rewritten_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_TARGET_TYPES_WIDENING_H_
